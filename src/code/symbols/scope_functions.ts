// Methods of any object that run a block on it: https://kotlinlang.org/docs/scope-functions.html
import { type CallNode, lastName } from "../ir/nodes.ts";
import type { Block, SymbolOf } from "./block.ts";
import { resultOfClosure } from "./callbacks.ts";
import { typeOf } from "./infer.ts";
import { spotOf } from "./spot_index.ts";
import type { Symbols } from "./symbols.ts";
import type { TypeRef } from "./types.ts";

const GIVE_RESULT = ["let", "run"];
const GIVE_OBJECT = ["also", "apply", "takeIf", "takeUnless"];
const TAKE_THIS = ["run", "apply"];

/** The object of a call such as `user.let { }`. Undefined for any other call. */
export function scopedObject(s: Symbols, { callee, args }: CallNode, block: Block): TypeRef | undefined {
  const closure = args[0]?.value;
  const isBlock = closure?.kind === "function" && closure.yieldsLast;
  if (!s.language.scopeFunctions || callee.kind !== "member" || !isBlock) return undefined;
  return [...GIVE_RESULT, ...GIVE_OBJECT].includes(lastName(callee)) ? typeOf(s, callee.of, block) : undefined;
}

export function resultOfScopeFunction(s: Symbols, call: CallNode, block: Block): TypeRef | undefined {
  const object = scopedObject(s, call, block);
  return object && GIVE_RESULT.includes(lastName(call)) ? resultOfClosure(s, call, block) : object;
}

/** The object that a block has as `this`, as in `user.apply { }`. */
export function objectOfBlock(s: Symbols, { node, block }: SymbolOf<"function">): TypeRef | undefined {
  const call = s.language.scopeFunctions && node.yieldsLast ? spotOf(s, block.file, node)?.parent?.node : undefined;
  return call?.kind === "call" && TAKE_THIS.includes(lastName(call)) ? scopedObject(s, call, block) : undefined;
}
