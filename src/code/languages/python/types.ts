// https://docs.python.org/3/library/typing.html
import { lastName, type Node, type TypeParam } from "../../ir/nodes.ts";
import { field, parts, type Syntax } from "../lowerer.ts";
import type { PythonLowerer } from "./lowerer.ts";

/** Outside of annotations, only a subscript of such a name gives a type its arguments. */
const GENERIC_TYPE = /^(_*[A-Z][A-Z\d_]*[a-z]\w*|list|dict|set|tuple|type|frozenset)$/;
const TYPE_PLACE = /^(type|class_definition)$/;
const MAX_QUOTED_LENGTH = 200;

/** A type, in which a string names a class that comes later. */
export function typeOf(l: PythonLowerer, syntax: Syntax | undefined): Node | undefined {
  return syntax && asType(l, syntax, l.one(syntax));
}

/** An item of a collection, or a type with arguments. */
export function lowerSubscript(syntax: Syntax, l: PythonLowerer): Node {
  const [base, keys] = [l.of(syntax, "value"), l.each(syntax.childrenForFieldName("subscript"))];
  const { parent } = syntax;
  const isType = TYPE_PLACE.test((parent?.type === "argument_list" ? parent.parent : parent)?.type ?? "");
  const isGeneric = base.kind !== "call" && (isType || GENERIC_TYPE.test(lastName(base)));
  return isGeneric ? generic(l, syntax, base, keys) : l.index(base, keys[0] ?? l.unknown(syntax));
}

/** A type with arguments. */
export function generic(l: PythonLowerer, at: Syntax, base: Node, args: Node[]): Node {
  const name = l.nameInTyping(base) || lastName(base);
  const types = name === "Literal" ? args : args.map((it) => asType(l, at, it));
  const [first, second] = types;
  if (name === "Optional" && first) return l.nullable(at, first);
  if (name === "Union") return l.op(at, "union", ...types);
  if (name === "Callable" && second) {
    const params = first!.kind === "list" ? first!.items.map(({ value }) => asType(l, at, value)) : [];
    return l.type(at, "function", [...params, second]);
  }
  if (name !== "tuple" && name !== "Tuple") return l.withTypeArgs(base, types);
  return lastName(second) === "Ellipsis" ? l.withTypeArgs(base, [first!]) : l.type(at, "tuple", types);
}

export function asType(l: PythonLowerer, at: Syntax, node: Node): Node {
  if (node.kind === "literal" && typeof node.value === "string" && node.value.length <= MAX_QUOTED_LENGTH) {
    return quotedType(l, at, node.value) ?? node;
  }
  if (l.nameInTyping(node) === "Self") return l.name(at, "this");
  const isUnion = node.kind === "op" && node.op === "union";
  return isUnion ? { ...node, operands: node.operands.map((it) => asType(l, at, it)) } : node;
}

/** Reads dotted names, their arguments, and choices of them. */
function quotedType(l: PythonLowerer, at: Syntax, text: string): Node | undefined {
  const each = (texts: string[]) => {
    const types = texts.flatMap((it) => quotedType(l, at, it.trim()) ?? []);
    return types.length === texts.length ? types : undefined;
  };
  const choices = splitOutsideBrackets(text, "|");
  if (choices.length > 1) {
    const types = each(choices);
    return types && l.op(at, "union", ...types);
  }
  if (text === "None") return l.literal(at, null);
  if (text === "...") return l.name(at, "Ellipsis");
  const [, path, inside] = /^(\w+(?:\.\w+)*)(?:\[(.+)\])?$/.exec(text) ?? [];
  const [first, ...rest] = path?.split(".") ?? [];
  if (!first) return undefined;
  const base = rest.reduce((of, name) => l.member(of, name), l.name(at, first));
  if (!inside) return asType(l, at, base);
  const args = each(splitOutsideBrackets(inside, ","));
  return args && generic(l, at, base, args);
}

function splitOutsideBrackets(text: string, separator: string): string[] {
  const pieces = [""];
  let depth = 0;
  for (const character of text) {
    depth += Number(character === "[") - Number(character === "]");
    if (character === separator && depth === 0) pieces.push("");
    else pieces[pieces.length - 1] += character;
  }
  return pieces;
}

/** Notes a variable if `TypeVar` makes it. Several constraints are a choice of bounds. */
export function noteTypeVariable(l: PythonLowerer, at: Syntax, name: string, value: Node | undefined): void {
  if (value?.kind !== "call" || !/^(TypeVar|TypeVarTuple|ParamSpec)$/.test(l.nameInTyping(value.callee) ?? "")) return;
  const given = (keyword: string) =>
    value.args.slice(1).filter(({ key }) => lastName(key) === keyword).map((it) => asType(l, at, it.value));
  const bound = given("").length > 0 ? l.op(at, "union", ...given("")) : given("bound")[0];
  l.typeVariables.set(name, { name, bound, fallback: given("default")[0] });
}

/** The parameters in the brackets after a name, as in `class Box[T: Item]`. */
export function bracketedParams(l: PythonLowerer, list: Syntax | undefined): TypeParam[] | undefined {
  return list && parts(list).flatMap(parts).map((item) => {
    const [name = item, limit] = parts(item);
    const bound = typeOf(l, limit);
    const choice = bound?.kind === "list" && l.op(item, "union", ...bound.items.map(({ value }) => value));
    return { name: l.text(name), bound: choice || bound };
  });
}

/** The file's type variables in some types, in the order of their first use. */
export function variablesIn(l: PythonLowerer, types: (Node | undefined)[]): TypeParam[] {
  return [...new Set(types.flatMap(namesIn))].flatMap((name) => l.typeVariables.get(name) ?? []);
}

function namesIn(type: Node | undefined): string[] {
  if (type?.kind === "op") return type.operands.flatMap(namesIn);
  if (type?.kind === "type") return type.parts.flatMap(namesIn);
  const inner = type && "typeArgs" in type ? type.typeArgs?.flatMap(namesIn) ?? [] : [];
  return type?.kind === "name" ? [type.name, ...inner] : inner;
}

/** A class's parameters are in its brackets, else in its `Generic` or `Protocol`, else wherever its bases have them. */
export function classParams(l: PythonLowerer, syntax: Syntax, bases: Node[]): TypeParam[] | undefined {
  const listed = bases.filter((it) => /^(Generic|Protocol)$/.test(l.nameInTyping(it) ?? ""))
    .flatMap((it) => "typeArgs" in it && it.typeArgs || []).map(lastName)
    .map((name) => l.typeVariables.get(name) ?? { name });
  return bracketedParams(l, field(syntax, "type_parameters")) ?? unlessEmpty(listed) ??
    unlessEmpty(variablesIn(l, bases));
}

export function unlessEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}
