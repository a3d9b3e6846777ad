// The types that a closure's parameters get from the call that it is handed to, and those that a list's methods give.
import type { CollectionMethods } from "../ir/language.ts";
import { type CallNode, lastName } from "../ir/nodes.ts";
import { type Block, isSymbol, type SymbolOf } from "./block.ts";
import { resultOf, typeOf } from "./infer.ts";
import { resolve } from "./resolve.ts";
import { scopedObject } from "./scope_functions.ts";
import { spotOf } from "./spot_index.ts";
import type { Symbols } from "./symbols.ts";
import { type TypeRef, UNDECLARED, withoutNull } from "./types.ts";

function isAmong(names: string | undefined, { callee }: CallNode): boolean {
  return names?.split(" ").includes(lastName(callee)) ?? false;
}

interface Collection {
  whole: TypeRef;
  item: TypeRef;
  methods: CollectionMethods;
}

function asCollection({ language: { standard } }: Symbols, whole: TypeRef): Collection | undefined {
  const { collectionMethods = {}, mapMethods = collectionMethods, optionalMethods = {} } = standard;
  if (whole.kind === "map") return { whole, item: whole.value, methods: mapMethods };
  if (whole.kind === "list") return { whole, item: whole.of, methods: collectionMethods };
  return whole.kind === "nullable" ? { whole, item: whole.of, methods: optionalMethods } : undefined;
}

/** The list, the map or the optional value whose method a call runs, with the type of the values in it. */
function collectionOf(s: Symbols, call: CallNode, block: Block): Collection | undefined {
  if (call.callee.kind !== "member" || !s.language.standard.collectionMethods) return undefined;
  const type = typeOf(s, call.callee.of, block);
  // Of an optional list, `get()` takes the list and `get(0)` an item.
  const types = call.args.length === 0 ? [type, withoutNull(type)] : [withoutNull(type), type];
  const found = types.flatMap((it) => asCollection(s, it) ?? [])
    .find(({ methods }) => Object.values(methods).some((names) => isAmong(names, call)));
  // A method that the project gives to the type itself comes before that of an optional value.
  return found?.whole.kind === "nullable" && isSymbol(resolve(s, call.callee, block)) ? undefined : found;
}

/** What a method of the language's own lists and maps gives. Undefined for any other call. */
export function resultOfCollectionMethod(s: Symbols, call: CallNode, block: Block): TypeRef | undefined {
  const collection = collectionOf(s, call, block);
  if (!collection) return undefined;
  const { whole, item, methods } = collection;
  if (isAmong(methods.same, call)) return whole;
  if (isAmong(methods.certain, call)) return item;
  if (isAmong(methods.item, call)) return { kind: "nullable", of: withoutNull(item) };
  if (isAmong(methods.items, call)) return { kind: "list", of: item };
  if (isAmong(methods.flattens, call)) return resultOfClosure(s, call, block);
  const result = isAmong(methods.maps, call) ? resultOfClosure(s, call, block) : undefined;
  return result && { kind: whole.kind === "nullable" ? "nullable" : "list", of: result };
}

/** What the closure that a call is given returns. */
export function resultOfClosure(s: Symbols, { args }: CallNode, block: Block): TypeRef | undefined {
  const closure = args.map(({ value }) => value).find((it) => it.kind === "function");
  return closure && resultOf(s, block.symbolOf(closure));
}

/** The type of a closure's parameter that declares none: an item of a collection, or what the callee declares. */
export function typeFromCaller(s: Symbols, { node, block }: SymbolOf<"parameter">): TypeRef {
  const closure = block.holder?.node;
  if (closure?.kind !== "function" || closure.name) return UNDECLARED;
  const { node: call, block: outer } = spotOf(s, block.file, closure)?.parent ?? {};
  if (call?.kind !== "call") return UNDECLARED;
  const position = closure.params.indexOf(node);
  const argument = call.args.findIndex(({ key, value }) => !key && value === closure);
  if (position === 0) {
    const object = scopedObject(s, call, outer!);
    if (object) return withoutNull(object);
    const collection = collectionOf(s, call, outer!);
    if (collection && isAmong(collection.methods.visits, call)) return collection.item;
  }
  const callee = argument < 0 ? undefined : typeOf(s, call.callee, outer!);
  const expected = callee?.kind === "function" ? callee.parts.slice(0, -1)[argument] : undefined;
  const signature = expected && withoutNull(expected);
  return (signature?.kind === "function" && signature.parts.slice(0, -1)[position]) || UNDECLARED;
}
