// The types that a closure's parameters get from the call that it is handed to, and those that a list's methods give.
import { type CallNode, lastName } from "../ir/nodes.ts";
import type { Block, SymbolOf } from "./block.ts";
import { typeOf } from "./infer.ts";
import { spotOf } from "./spots.ts";
import type { Symbols } from "./symbols.ts";
import { type TypeRef, UNDECLARED, withoutNull } from "./types.ts";

function isAmong(names: string | undefined, { callee }: CallNode): boolean {
  return names?.split(" ").includes(lastName(callee)) ?? false;
}

/** The list or the map whose method a call runs, with the type of the values in it. */
function collectionOf(s: Symbols, { callee }: CallNode, block: Block): { whole: TypeRef; item: TypeRef } | undefined {
  const whole = callee.kind === "member" ? withoutNull(typeOf(s, callee.of, block)) : undefined;
  return whole?.kind === "list"
    ? { whole, item: whole.of }
    : whole?.kind === "map"
    ? { whole, item: whole.value }
    : undefined;
}

/** What a method of the language's own lists and maps gives. Undefined for any other call. */
export function resultOfCollectionMethod(s: Symbols, call: CallNode, block: Block): TypeRef | undefined {
  const methods = s.language.standard.collectionMethods;
  const collection = methods && collectionOf(s, call, block);
  if (!collection) return undefined;
  if (isAmong(methods.same, call)) return collection.whole;
  if (isAmong(methods.item, call)) return { kind: "nullable", of: withoutNull(collection.item) };
  if (isAmong(methods.items, call)) return { kind: "list", of: collection.item };
  const closure = call.args.find(({ value }) => value.kind === "function");
  const mapper = closure && isAmong(methods.maps, call) ? typeOf(s, closure.value, block) : undefined;
  return mapper?.kind === "function" ? { kind: "list", of: mapper.parts.at(-1)! } : undefined;
}

/** The type of a closure's parameter that declares none: an item of a collection, or what the callee declares. */
export function typeFromCaller(s: Symbols, { node, block }: SymbolOf<"parameter">): TypeRef {
  const closure = block.holder?.node;
  if (closure?.kind !== "function" || closure.name) return UNDECLARED;
  const { node: call, block: outer } = spotOf(s, block.file, closure)?.parent ?? {};
  if (call?.kind !== "call") return UNDECLARED;
  const position = closure.params.indexOf(node);
  const argument = call.args.findIndex(({ key, value }) => !key && value === closure);
  if (position === 0 && isAmong(s.language.standard.collectionMethods?.visits, call)) {
    const collection = collectionOf(s, call, outer!);
    if (collection) return collection.item;
  }
  const callee = argument < 0 ? undefined : typeOf(s, call.callee, outer!);
  const expected = callee?.kind === "function" ? callee.parts.slice(0, -1)[argument] : undefined;
  const signature = expected && withoutNull(expected);
  return (signature?.kind === "function" && signature.parts.slice(0, -1)[position]) || UNDECLARED;
}
