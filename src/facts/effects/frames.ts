// One frame for each function and each set of facts about a call that can change what the function does.
import { among } from "../../code/adapter/effects.ts";
import { type CallNode, lastName, type Node } from "../../code/ir/nodes.ts";
import { type Block, blockOf, type CodeSymbol, enclosing, type SymbolOf } from "../../code/symbols/block.ts";
import { resultsOf } from "../../code/symbols/flow.ts";
import { type ClassSymbol, filesOfHeirs, ownerOf } from "../../code/symbols/hierarchy.ts";
import { argumentBindings } from "../../code/symbols/infer.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";
import {
  type Bindings,
  NO_BINDINGS,
  substitute,
  typeName,
  type TypeRef,
  withoutNull,
  writtenType,
} from "../../code/symbols/types.ts";
import { beside, type Code, type Frame, type Held, type Place, type Reading } from "./held.ts";
import { classOf, ofType } from "./typed.ts";
import { heldBy } from "./values.ts";

/** Further calls of a function share a frame that knows nothing of them, so that the work stays linear. */
const MAX_FRAMES = 600;
/** Objects that are made of each other, and closures of closures, give frames without end. */
const MAX_NESTING = 6;
const MAX_TYPE_DEPTH = 4;
export const NAMES_TABLE = /table|collection|entity|model/i;
/** Types that hold neither a model nor one of the project's objects. */
const isPlainName = among(
  "string String str int Integer long Long int64 uint i32 i64 error bool boolean Boolean number float double void Unit Guid UUID CancellationToken Context",
);
const NO_ARGS: Frame["args"] = new Map();

export class Frames {
  readonly #frames = new Map<CodeSymbol, Map<string, Frame>>();
  readonly #ids = new Map<unknown, number>();
  #count = 0;

  constructor(private readonly s: Symbols) {}

  of(code: Code, args = NO_ARGS, verb?: string): Frame {
    const { symbol } = code;
    const known = this.#frames.get(symbol) ?? this.#frames.set(symbol, new Map()).get(symbol)!;
    const outer = frameAround(code.outer, symbol.block);
    const self = this.#telling(code.self) ?? outer?.self;
    const types = concreteAmong(outer?.types, code.types);
    let key = `${verb}|${outer?.id}|${this.#keyOf(self)}|`;
    types.forEach((type, parameter) => key += `${this.#idOf(parameter)}=${this.#keyOfType(type)},`);
    args.forEach((held, { name }) => key += `|${name}=${this.#keyOf(held)}`);
    const same = known.get(key);
    if (same) return same;
    const parts = [self, ...args.values()].flatMap((it) => [it?.made, it?.record?.frame, it?.code?.outer]);
    const nesting = 1 + Math.max(...[outer, ...parts].map((it) => it?.nesting ?? 0));
    const isFull = (known.size >= MAX_FRAMES || nesting > MAX_NESTING) && verb === undefined;
    if (isFull && known.has("")) return known.get("")!;
    const given = isFull ? { args: NO_ARGS, nesting: 1 } : { self, types, outer, args, verb, nesting };
    const frame = { id: this.#count++, symbol, values: undefined, result: undefined, vertex: undefined, ...given };
    known.set(isFull ? "" : key, frame);
    return frame;
  }

  /** An object without what makes no difference to its methods. */
  #telling(self: Held | undefined): Held | undefined {
    const type = classOf(self);
    if (!self || (!type && !self.model && !self.record)) return undefined;
    const { isClass, made, model, form, record } = self;
    const isExact = self.isExact && type !== undefined && hasHeirs(this.s, type);
    return { type: self.type && withoutNull(self.type), isClass, isExact, made, model, form, record };
  }

  #idOf(thing: unknown): number {
    return this.#ids.get(thing) ?? this.#ids.set(thing, this.#ids.size).get(thing)!;
  }

  #keyOf(held: Held | undefined): string {
    if (!held) return "";
    const { type, isClass, isExact, made, model, form, isGuess, text, record, code } = held;
    if (code) return `${this.#idOf(code.symbol)}/${code.outer?.id}/${this.#keyOf(this.#telling(code.self))}`;
    const flags = (isClass ? "c" : "") + (isExact ? "e" : "") + (isGuess ? "g" : "");
    const literal = record && `${this.#idOf(record.node)}/${record.frame?.id}`;
    const typed = type && (classOf(held) || type.kind === "list") && this.#keyOfType(type);
    return [typed, flags, made?.id, model && this.#idOf(model), form, text, literal].join();
  }

  #keyOfType(whole: TypeRef, depth = 0): string {
    const type = withoutNull(whole);
    if (depth > MAX_TYPE_DEPTH) return "";
    if (type.kind === "list") return `[${this.#keyOfType(type.of, depth + 1)}]`;
    if (type.kind !== "named") return "";
    const args = type.args.map((it) => this.#keyOfType(it, depth + 1)).join(";");
    return `${type.target.kind === "class" ? this.#idOf(type.target) : ""}<${args}>`;
  }
}

export function isPlainType(type: TypeRef): boolean {
  return type.kind === "named" && type.target.kind === "library" && isPlainName(typeName(type));
}

/** Whether a type is a class of the project that is no model, and that no other class can stand for. */
export function isPlainClass(r: Reading, type: TypeRef): boolean {
  if (
    type.kind !== "named" || type.target.kind !== "class" || !r.s.language.overloads && !r.s.language.detachedMethods
  ) return false;
  const { target } = type;
  return r.s.remember(
    "plain class",
    target,
    false,
    () =>
      !target.node.typeParams && blockOf(target).declared.size > 0 && !hasHeirs(r.s, target) && !ofType(r, type).model,
  );
}

function concreteAmong(outer = NO_BINDINGS, own = NO_BINDINGS): Bindings {
  if (outer.size + own.size === 0) return NO_BINDINGS;
  return new Map([...outer, ...own].filter(([, { kind }]) => kind !== "parameter" && kind !== "unknown"));
}

export function hasHeirs(s: Symbols, type: ClassSymbol): boolean {
  if (!s.language.classHeader) return type.node.modifiers.includes("interface");
  return s.remember("has heirs", type, false, () => filesOfHeirs(s, [type.name]).files.length > 0);
}

/** Of a frame and those around it, the one whose function holds a block. */
export function frameAround(frame: Frame | undefined, block: Block): Frame | undefined {
  for (let holder = enclosing(block, "function"); frame && holder; holder = enclosing(holder.block, "function")) {
    for (let it: Frame | undefined = frame; it; it = it.outer) if (it.symbol === holder) return it;
  }
}

/** The frame of a call. */
export function frameOfCall(r: Reading, code: Code, call: Place<CallNode>): Frame {
  const { symbol } = code;
  if (symbol.kind !== "function") return r.frames.of(code);
  const { node, block, frame } = call;
  const args = new Map<CodeSymbol, Held>();
  const positional = node.args.filter(({ key, spread }) => !key && !spread).map(({ value }) => value);
  const isMethod = ownerOf(r.s, symbol) !== undefined;
  for (const parameter of blockOf(symbol).signature) {
    if (parameter.kind !== "parameter") continue;
    const isReceiver = parameter.node === symbol.node.receiver;
    const named = node.args.find(({ key }) => key && lastName(key) === parameter.name)?.value;
    const given = isReceiver ? undefined : named ?? positional.shift();
    const declared = withoutNull(writtenType(r.s, parameter.node.type, parameter.block));
    if (isPlainType(declared) ? !NAMES_TABLE.test(parameter.name) : isPlainClass(r, declared)) continue;
    const held = given ? heldBy(r, beside(call, given)) : isReceiver && !isMethod ? code.self : undefined;
    const callback = held?.code;
    const telling = callback && makesFunction(r.s, symbol)
      ? { code: callback }
      : tellingArgument(parameter.name, declared, held);
    if (telling) args.set(parameter, telling);
  }
  if (!symbol.node.typeParams) return r.frames.of(code, args);
  const written = ("typeArgs" in node.callee && node.callee.typeArgs || []).map((it) => writtenType(r.s, it, block));
  const own = [...argumentBindings(r.s, symbol, node, written, block)]
    .map(([parameter, type]) => [parameter, frame?.types ? substitute(type, frame.types) : type] as const);
  return r.frames.of({ ...code, types: new Map([...own, ...code.types ?? []]) }, args);
}

/** A function that is handed to any other is read where it is handed over. One that is wrapped runs only later. */
function makesFunction(s: Symbols, symbol: SymbolOf<"function">): boolean {
  const isFunction = (node: Node) =>
    node.kind === "function" ||
    (node.kind === "call" && node.args.length === 1 && node.args[0]!.value.kind === "function");
  return s.remember("makes function", symbol, false, () => resultsOf(symbol).some(({ node }) => isFunction(node)));
}

/** What an argument adds to its parameter's declared type. */
function tellingArgument(name: string, declared: TypeRef, held: Held | undefined): Held | undefined {
  const isOwnType = declared.kind === "named" && declared.target.kind === "class";
  if (!held) return undefined;
  const { type, isClass, isExact, made, model, form, isGuess, text } = held;
  if (text !== undefined) return NAMES_TABLE.test(name) && /^[\w.]+$/.test(text) ? { text } : undefined;
  const own = classOf(held);
  const isAsDeclared = isOwnType && (!own || declared.target === own) && form !== "query" && form !== "new" && !made;
  if (isAsDeclared || (!model && !own)) return undefined;
  return { type, isClass, isExact, made, model, form, isGuess };
}
