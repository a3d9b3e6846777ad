// The type of an expression, from what is declared and from the code right beside it.
import { type CallNode, childrenOf, lastName, type Node } from "../ir/nodes.ts";
import { type Block, blockOf, type CodeSymbol, enclosing, isSymbol, type Referent, type SymbolOf } from "./block.ts";
import { resultOfCollectionMethod, typeFromCaller } from "./callbacks.ts";
import { extendedBy } from "./extensions.ts";
import {
  assignedField,
  findMember,
  type Inherited,
  libraryAbove,
  lineageOf,
  type NamedType,
  ownerOf,
  ownType,
  supertypesOf,
} from "./hierarchy.ts";
import { memberOf, resolve } from "./resolve.ts";
import { objectOfBlock, resultOfScopeFunction } from "./scope_functions.ts";
import type { Symbols } from "./symbols.ts";
import {
  bind,
  type Bindings,
  CIRCULAR,
  enumOf,
  libraryType,
  NO_BINDINGS,
  substitute,
  typeLabel,
  type TypeRef,
  UNDECLARED,
  underlying,
  unionOf,
  unknownType,
  withoutNull,
  writtenType,
} from "./types.ts";

/** What a name refers to, and the types that stand for the type parameters around it. */
interface Reached {
  referent: Referent;
  bindings: Bindings;
}

const MAX_TUPLE_LENGTH = 6;
const UNTYPED = unknownType("the type of such an expression is not worked out");
const TEXT: TypeRef = { kind: "literal", value: "" };

export function typeOf(s: Symbols, node: Node, block: Block): TypeRef {
  return s.remember("type", node, CIRCULAR, () => infer(s, node, block));
}

function infer(s: Symbols, node: Node, block: Block): TypeRef {
  switch (node.kind) {
    case "literal":
      return { kind: "literal", value: node.value };
    case "name":
      return node.name === "this" || node.name === "super" ? selfType(s, node.name, block) : typeOfName(s, node, block);
    case "import":
      return typeOfName(s, node, block);
    case "assign":
      return typeOf(s, node.value, block);
    case "member":
      return typeOfMember(s, node, block);
    case "call":
      if (makesOwnClass(s, node, block)) return selfType(s, "this", block);
      return resultOfScopeFunction(s, node, block) ?? resultOfCollectionMethod(s, node, block) ??
        typeOfCall(s, node, block);
    case "cast":
      return writtenType(s, node.type, block);
    case "list":
      return typeOfList(s, node, block);
    case "record":
      return typeOfRecord(s, node, block);
    case "op":
      return typeOfOperation(node, (operand) => typeOf(s, operand, block));
    case "branch":
      return firstKnown([node.then, node.else].flatMap((arm) => arm.slice(-1)).map((it) => typeOf(s, it, block)));
    case "function":
      return typeOfSymbol(s, block.symbolOf(node));
    case "class":
      return ownType(block.symbolOf(node));
    default:
      return UNTYPED;
  }
}

/** A list has the type of its first item. A short one whose items differ is a tuple, as several results are. */
function typeOfList(s: Symbols, { items }: Extract<Node, { kind: "list" }>, block: Block): TypeRef {
  const mayBeTuple = items.length <= MAX_TUPLE_LENGTH && !items.some(({ spread }) => spread);
  const parts = (mayBeTuple ? items : items.slice(0, 1)).map(({ value }) => typeOf(s, value, block));
  if (new Set(parts.map(typeLabel)).size > 1) return { kind: "tuple", parts };
  const [first = UNDECLARED] = parts;
  return { kind: "list", of: items[0]?.spread && first.kind === "list" ? first.of : first };
}

function typeOfOperation({ op, operands }: Extract<Node, { kind: "op" }>, of: (node: Node) => TypeRef): TypeRef {
  if (op === "address" || op === "and") return of(operands.at(-1)!);
  if (op === "either") return withoutNull(firstKnown(operands.map(of)));
  if (op !== "concat") return op === "union" ? UNTYPED : { kind: "literal", value: true };
  return operands.some((it) => it.kind === "literal" && typeof it.value === "string") ? TEXT : of(operands[0]!);
}

/** The first type that is known. It is nullable if another is null. */
function firstKnown(types: TypeRef[]): TypeRef {
  const isNull = (type: TypeRef) => type.kind === "literal" && type.value === null;
  const known = types.find((it) => it.kind !== "unknown" && !isNull(it));
  return known ? unionOf([known, ...types.filter(isNull)]) : types.find((it) => !isNull(it)) ?? types[0] ?? UNDECLARED;
}

function selfType(s: Symbols, name: "this" | "super", block: Block): TypeRef {
  for (let inner: Block | undefined = block; inner?.holder; inner = inner.parent) {
    const object = objectOf(s, inner);
    if (object) return object;
    if (inner.holder.kind === "class") {
      return name === "this" ? ownType(inner.holder) : supertypesOf(s, inner.holder)[0] ?? UNDECLARED;
    }
  }
  return unknownType("it stands in no class");
}

/** The object that a function has as `this`, where that is not one of the class around it. */
export function objectOf(s: Symbols, { holder }: Block): TypeRef | undefined {
  if (holder?.kind !== "function") return undefined;
  return holder.node.receiver?.name === "this" ? extendedBy(s, holder) : objectOfBlock(s, holder);
}

function typeOfRecord(s: Symbols, { of, entries }: Extract<Node, { kind: "record" }>, block: Block): TypeRef {
  if (of) return of.kind === "call" ? typeOf(s, of, block) : writtenType(s, of, block);
  const keyed = entries.filter(({ key }) => key?.kind === "literal");
  return {
    kind: "record",
    fields: new Map(keyed.map(({ key, value }) => [lastName(key), () => typeOf(s, value, block)])),
  };
}

/** What a name or a member refers to. One that is reached through an object has that object's type arguments. */
function reach(s: Symbols, node: Node, block: Block): Reached | undefined {
  const referent = resolve(s, node, block);
  if (!referent || !("node" in referent) || !ownerOf(s, referent)?.node.typeParams) {
    return referent && { referent, bindings: NO_BINDINGS };
  }
  const object = node.kind === "member" ? typeOf(s, node.of, block) : selfType(s, "this", block);
  return { referent, bindings: memberOfType(s, object, lastName(node))?.bindings ?? NO_BINDINGS };
}

function typeOfName(s: Symbols, node: Node, block: Block): TypeRef {
  const { referent, bindings } = reach(s, node, block) ?? {};
  if (referent?.kind === "library") return { kind: "named", target: referent, args: [] };
  if (!referent || referent.kind === "module") return unknownType(`${lastName(node)} is not known`);
  return substitute(typeOfSymbol(s, referent), bindings!);
}

function typeOfMember(s: Symbols, node: Extract<Node, { kind: "member" }>, block: Block): TypeRef {
  const key = node.key.kind === "literal" ? node.key.value : undefined;
  if (typeof key === "string" && resolve(s, node, block)) return typeOfName(s, node, block);
  const whole = withoutNull(typeOf(s, node.of, block));
  const holder = node.isResult ? whole : underlying(s, whole);
  if (holder.kind === "tuple") return holder.parts[Number(key)] ?? UNTYPED;
  if (node.isResult && key === 0 && holder.kind !== "list") return holder;
  if (holder.kind === "map") return (typeof key === "string" && partOfMap(s, holder, key)) || holder.value;
  if (holder.kind === "list" && (typeof key !== "string" || /^\d+$/.test(key))) return holder.of;
  const field = holder.kind === "record" ? holder.fields.get(String(key)) : undefined;
  return field?.() ?? (holder.kind === "unknown" ? holder : unknownType(`${key ?? "the member"} is not known`));
}

/** The keys or the values of a map, where those are its properties. */
function partOfMap(s: Symbols, { key, value }: Extract<TypeRef, { kind: "map" }>, name: string): TypeRef | undefined {
  if (!s.language.standard.mapMethods || !/^(values|keys)$/i.test(name)) return undefined;
  return { kind: "list", of: name.toLowerCase() === "keys" ? key : value };
}

/** A member of the values of a type. One that no class of the tree declares is that of the library's type above them. */
export function memberOfType(s: Symbols, given: TypeRef, name: string): Reached | undefined {
  const type = withoutNull(given);
  if (type.kind === "parameter") {
    return memberOfBound(s, writtenType(s, type.symbol.node.bound, type.symbol.block), name);
  }
  if (type.kind === "union") return type.parts.map((part) => memberOfType(s, part, name)).find(Boolean);
  if (type.kind !== "named") return undefined;
  const inherited = findMember(s, type, name) ?? fieldBehind(s, type, name);
  if (inherited) return { referent: inherited.symbol, bindings: withReceiver(s, inherited, type) };
  const wrapped = s.language.dereferences && type.target.kind === "library" && type.args.length === 1
    ? memberOfType(s, type.args[0]!, name)
    : undefined;
  if (wrapped && wrapped.referent.kind !== "library") return wrapped;
  const library = libraryAbove(s, type);
  return library && { referent: memberOf(s, library, name)!, bindings: NO_BINDINGS };
}

/** A method that stands apart from its type has type parameters of its own, which its receiver gives. */
function withReceiver(s: Symbols, { symbol, bindings }: Inherited, object: NamedType): Bindings {
  if (!s.language.detachedMethods || symbol.kind !== "function" || !symbol.node.typeParams) return bindings;
  const owner = ownerOf(s, symbol);
  const actual = lineageOf(s, object).find(({ target }) => target === owner);
  if (!actual) return bindings;
  const found = new Map(bindings);
  match(writtenType(s, symbol.node.receiver?.type, blockOf(symbol)), actual, found);
  // The default method of a generic interface has that interface's parameters, by their names.
  for (const [{ name }, type] of bindings) {
    const own = blockOf(symbol).signature.find((it) => it.kind === "type parameter" && it.name === name);
    if (own && !found.has(own) && owner?.node.modifiers.includes("interface")) found.set(own, type);
  }
  return found;
}

/** The field that a generated getter reads. */
function fieldBehind(s: Symbols, type: NamedType, name: string): Inherited | undefined {
  const [, first, rest] = s.language.generatedGetters && /^(?:get|is)([A-Z])(.*)/.exec(name) || [];
  return first ? findMember(s, type, first.toLowerCase() + rest) : undefined;
}

function memberOfBound(s: Symbols, bound: TypeRef, name: string): Reached | undefined {
  return bound.kind === "named" || bound.kind === "union" ? memberOfType(s, bound, name) : undefined;
}

/** The type of a variable, a parameter or a function. A class stands for its objects. */
export function typeOfSymbol(s: Symbols, symbol: CodeSymbol): TypeRef {
  switch (symbol.kind) {
    case "class":
      return ownType(symbol);
    case "type parameter":
      return { kind: "parameter", symbol };
    case "function": {
      if (symbol.node.modifiers.includes("getter")) return resultOf(s, symbol);
      const params = symbol.node.params.map(({ type }) => writtenType(s, type, blockOf(symbol)));
      return { kind: "function", parts: [...params, resultOf(s, symbol)] };
    }
    default:
      return isUntypedParameter(symbol) ? typeFromCaller(s, symbol) : typeOfVariable(s, symbol);
  }
}

function isUntypedParameter(symbol: CodeSymbol): symbol is SymbolOf<"parameter"> {
  const holder = symbol.block.holder?.node;
  if (symbol.kind !== "parameter" || holder?.kind !== "function" || holder.receiver === symbol.node) return false;
  return !symbol.node.type && !symbol.node.value && !symbol.node.rest;
}

function typeOfVariable(s: Symbols, symbol: SymbolOf<"variable" | "parameter">): TypeRef {
  const { node, block, block: { holder } } = symbol;
  const ofEnum = enumOf(symbol);
  if (ofEnum) return ofEnum;
  const assigned = holder?.kind === "class" && !node.type && !node.value && assignedField(s, holder, node.name);
  if (assigned) return typeOfSymbol(s, assigned);
  if (holder?.kind === "function" && holder.node.receiver === node && !node.type) {
    const owner = enclosing(block, "class");
    if (owner) return ownType(owner);
  }
  const type = node.type ? writtenType(s, node.type, block) : node.value ? typeOf(s, node.value, block) : UNDECLARED;
  if ("rest" in node && node.rest === "named") return { kind: "map", key: TEXT, value: type };
  return "rest" in node && node.rest === "positional" && type.kind !== "list" ? { kind: "list", of: type } : type;
}

/** A function's declared result, or else the type of what it returns. */
export function resultOf(s: Symbols, symbol: SymbolOf<"function">): TypeRef {
  const body = blockOf(symbol);
  if (symbol.node.type) return writtenType(s, symbol.node.type, body);
  return s.remember("result", symbol, CIRCULAR, () => {
    const statements = body.statements();
    const results = [...returnedIn(statements), ...symbol.node.yieldsLast ? statements.slice(-1) : []];
    return firstKnown(results.map((it) => typeOf(s, it, body)));
  });
}

/** The values of the `return` statements among some, without those of closures. */
export function returnedIn(nodes: Node[]): Node[] {
  return nodes.flatMap((node) => {
    if (node.kind === "return") return node.value ?? [];
    return node.kind === "branch" || node.kind === "loop" || node.kind === "opaque" ? returnedIn(childrenOf(node)) : [];
  });
}

/** Whether a static method constructs its own class: with a bare `new`, or by calling the class that it receives. */
function makesOwnClass(s: Symbols, { callee }: CallNode, block: Block): boolean {
  const method = callee.kind === "name" ? enclosing(block, "function")?.node : undefined;
  if (!method?.modifiers.includes("static")) return false;
  const name = lastName(callee);
  return name === method.receiver?.name || (name === "new" && resolve(s, callee, block)?.kind === "library");
}

function typeOfCall(s: Symbols, call: CallNode, block: Block): TypeRef {
  const { callee } = call;
  const args = ("typeArgs" in callee && callee.typeArgs || []).map((it) => writtenType(s, it, block));
  const made = callee.kind === "member" && lastName(callee) === "new" ? resolve(s, callee.of, block) : undefined;
  const { referent, bindings = NO_BINDINGS } = reach(s, callee, block) ?? {};
  const target = made?.kind === "class" && referent?.kind !== "function" ? made : overloadFor(s, referent, call);
  if (target?.kind === "class") return { kind: "named", target, args };
  if (target?.kind === "library") {
    if (!makesList(s, target.origin)) return libraryType(s, target, args);
    return { kind: "list", of: args[0] ?? (call.args[0] ? typeOf(s, call.args[0].value, block) : UNDECLARED) };
  }
  if (target?.kind === "function") {
    // A method whose result is `this` or `static` gives an object of the class that it is called on.
    const givesSelf = callee.kind === "member" && lastName(target.node.type) === "this";
    if (givesSelf) return withoutNull(typeOf(s, callee.of, block));
    return substitute(resultOf(s, target), new Map([...bindings, ...argumentBindings(s, target, call, args, block)]));
  }
  const isOwnClass = callee.kind === "name" && callee.name === "this";
  if (isOwnClass || (target?.kind === "variable" && enumOf(target))) return typeOf(s, callee, block);
  const type = underlying(s, withoutNull(typeOf(s, callee, block)));
  if (type.kind === "function") return type.parts.at(-1)!;
  // A generated getter, or a component of a record, is a field that is called.
  const isField = s.language.generatedGetters && target?.kind === "variable" && target.block.holder?.kind === "class";
  return isField && call.args.length === 0 ? typeOf(s, callee, block) : type.kind === "unknown" ? type : UNTYPED;
}

/** Whether a library's function makes a list of its arguments, which have one type where types are declared. */
function makesList({ language }: Symbols, origin: string): boolean {
  return language.overloads === true && language.standard.functions.list?.split(" ").includes(origin) === true;
}

/** Of the members that share a name, the method that takes as many arguments as a call gives. */
export function overloadFor(s: Symbols, referent: Referent | undefined, { args }: CallNode): Referent | undefined {
  if (!s.language.overloads || !isSymbol(referent) || referent.kind === "class") return referent;
  const fits = (it: CodeSymbol) => it.kind === "function" && it.node.params.length === args.length;
  return fits(referent) ? referent : referent.block.declared.get(referent.name)?.find(fits) ?? referent;
}

/** The type arguments of a call: those that it gives, else those that its arguments show. */
export function argumentBindings(
  s: Symbols,
  callee: SymbolOf<"function">,
  call: CallNode,
  given: TypeRef[],
  block: Block,
): Bindings {
  if (given.length > 0 || !callee.node.typeParams) return bind(s, callee, given);
  const found = new Map<CodeSymbol, TypeRef>();
  if (s.names.extensions && callee.node.receiver && call.callee.kind === "member") {
    match(extendedBy(s, callee), typeOf(s, call.callee.of, block), found);
  }
  callee.node.params.forEach(({ type }, position) => {
    const argument = call.args[position]?.value;
    if (type && argument) match(writtenType(s, type, blockOf(callee)), typeOf(s, argument, block), found);
  });
  return found;
}

/** Finds what stands in an actual type where a declared one has its parameters. */
export function match(declared: TypeRef, actual: TypeRef, found: Map<CodeSymbol, TypeRef>): void {
  const [pattern, type] = [withoutNull(declared), withoutNull(actual)];
  if (type.kind === "unknown") return;
  if (pattern.kind === "parameter" && !found.has(pattern.symbol)) found.set(pattern.symbol, type);
  else if (pattern.kind === "list" && type.kind === "list") match(pattern.of, type.of, found);
  else if (pattern.kind === "named" && type.kind === "named") {
    pattern.args.forEach((it, position) => match(it, type.args[position] ?? UNDECLARED, found));
  }
}
