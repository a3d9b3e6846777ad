// Types as values that can be compared and substituted, whatever the language that wrote them.
import { lastName, lastPartOf, LOOKUP, type Node } from "../ir/nodes.ts";
import { type Block, blockOf, type CodeSymbol, enclosing, type Origin, type SymbolOf } from "./block.ts";
import { ownType } from "./hierarchy.ts";
import { isAlias, resolveType } from "./resolve.ts";
import type { Symbols } from "./symbols.ts";

export type TypeRef =
  | { kind: "named"; target: SymbolOf<"class"> | Origin; args: TypeRef[] }
  | { kind: "parameter"; symbol: SymbolOf<"type parameter"> }
  | { kind: "list" | "nullable"; of: TypeRef }
  | { kind: "map"; key: TypeRef; value: TypeRef }
  /** A function's last part is its result. */
  | { kind: "tuple" | "union" | "function"; parts: TypeRef[] }
  | { kind: "record"; fields: Map<string, () => TypeRef> }
  | { kind: "literal"; value: string | number | boolean | null }
  /** `subject` is the value whose type is asked for. */
  | { kind: "unknown"; why: string; subject?: { node: Node; block: Block } };

/** The types that stand for some type parameters. */
export type Bindings = ReadonlyMap<CodeSymbol, TypeRef>;

export const NO_BINDINGS: Bindings = new Map();

export function unknownType(why: string): TypeRef {
  return { kind: "unknown", why };
}

export const UNDECLARED: TypeRef = unknownType("no type is declared");
export const CIRCULAR: TypeRef = unknownType("it depends on itself");

/** The type that is written somewhere. */
export function writtenType(s: Symbols, node: Node | undefined, block: Block): TypeRef {
  return node ? s.remember("written type", node, CIRCULAR, () => readType(s, node, block)) : UNDECLARED;
}

function readType(s: Symbols, node: Node, block: Block): TypeRef {
  const each = (nodes: Node[]) => nodes.map((it) => writtenType(s, it, block));
  switch (node.kind) {
    case "literal":
      return { kind: "literal", value: node.value };
    case "op":
      return node.op === "union" ? unionOf(each(node.operands)) : UNDECLARED;
    case "type":
      return node.form === "map" ? mapOf(each(node.parts)) : { kind: node.form, parts: each(node.parts) };
    case "class":
      return { kind: "named", target: block.symbolOf(node), args: [] };
    case "call":
      return writtenType(s, node.callee, block);
    case "name":
    case "member":
    case "import": {
      const type = namedType(s, node, each(node.typeArgs ?? []), block);
      if (isOpaque(type) && node.isQuery) return { kind: "unknown", why: "a value gives it", subject: { node, block } };
      if (node.kind === "member" && node.isLookup && (type.kind === "unknown" || isOfLibrary(s, node.of, block))) {
        return { kind: "named", target: { kind: "library", origin: LOOKUP }, args: each([node.of, node.key]) };
      }
      return node.isPointer ? { kind: "nullable", of: type } : type;
    }
    default:
      return unknownType("this form of type is not read");
  }
}

function isOpaque(type: TypeRef): boolean {
  return type.kind === "unknown" || (type.kind === "named" && type.target.kind === "library");
}

function isOfLibrary(s: Symbols, node: Node, block: Block): boolean {
  return isOpaque(writtenType(s, node, block));
}

/** A value and a type may share a name. */
function typeNamedLike(variable: SymbolOf<"variable">): SymbolOf<"variable"> {
  return variable.block.declared.get(variable.name)?.find(isAlias) as SymbolOf<"variable"> ?? variable;
}

function namedType(s: Symbols, node: Node, args: TypeRef[], block: Block): TypeRef {
  if (node.kind === "name" && node.name === "Array" && args.length === 1) return { kind: "list", of: args[0]! };
  const own = node.kind === "name" && node.name === "this" ? enclosing(block, "class") : undefined;
  if (own) return ownType(own);
  const target = resolveType(s, node, block);
  switch (target?.kind) {
    case "class":
      return { kind: "named", target, args };
    case "library":
      return libraryType(s, target, args);
    case "type parameter":
      return { kind: "parameter", symbol: target };
    case "variable":
      return enumOf(target) ?? aliasedType(s, "isQuery" in node ? target : typeNamedLike(target), args);
    default:
      return unknownType(`${lastName(node)} names no type that is known`);
  }
}

/** The enum that a symbol is a case of. */
export function enumOf({ node, block: { holder } }: SymbolOf<"variable" | "parameter">): TypeRef | undefined {
  const isCase = holder?.kind === "class" && holder.node.modifiers.includes("enum") &&
    node.modifiers.includes("static") && !node.modifiers.includes("field");
  return isCase ? ownType(holder) : undefined;
}

/** What a named type stands for, as `[]User` does in `type Users []User`. Any other type is itself. */
export function underlying(s: Symbols, type: TypeRef): TypeRef {
  if (type.kind !== "named" || type.target.kind !== "class") return type;
  const { modifiers, bases: [base] } = type.target.node;
  if (!modifiers.includes("named")) return type;
  const content = substitute(writtenType(s, base, blockOf(type.target)), bind(s, type.target, type.args));
  return modifiers.includes("list") ? { kind: "list", of: content } : content;
}

/** A library's type. The language's own lists, maps and promises are what they hold. */
export function libraryType(s: Symbols, target: Origin, args: TypeRef[]): TypeRef {
  const container = args[0] && s.containers.get(target.origin.slice(target.origin.lastIndexOf(".") + 1));
  if (!container) return { kind: "named", target, args };
  return container === "same" ? args[0]! : container === "map" ? mapOf(args) : { kind: container, of: args[0]! };
}

export function aliasedType(s: Symbols, alias: SymbolOf<"variable">, args: TypeRef[]): TypeRef {
  const { value, typeParams, type } = alias.node;
  // A field or a variable in the place of a type, as in `User["id"]` and `typeof user`, stands for its own type.
  if (type && !value) return writtenType(s, type, alias.block);
  const isType = isAlias(alias) || value?.kind === "op" || (value && "typeArgs" in value && value.typeArgs);
  if (!isType) return unknownType(`${alias.name} is worked out at run time`);
  return substitute(writtenType(s, value, typeParams ? blockOf(alias) : alias.block), bind(s, alias, args));
}

function mapOf([key = UNDECLARED, value = UNDECLARED]: TypeRef[]): TypeRef {
  return { kind: "map", key, value };
}

/** A choice of types. Null among them makes the rest nullable. */
export function unionOf(types: TypeRef[]): TypeRef {
  const parts = [...new Set(types)].filter((it) => it.kind !== "literal" || it.value !== null);
  if (parts.length === 0) return types[0] ?? UNDECLARED;
  const choice: TypeRef = parts.length === 1 ? parts[0]! : { kind: "union", parts };
  return parts.length < new Set(types).size && choice.kind !== "nullable" ? { kind: "nullable", of: choice } : choice;
}

export function withoutNull(type: TypeRef): TypeRef {
  return type.kind === "nullable" ? withoutNull(type.of) : type;
}

/** Pairs the type parameters of a declaration with some arguments. One that has none takes its fallback. */
export function bind(s: Symbols, generic: SymbolOf<"class" | "function" | "variable">, args: TypeRef[]): Bindings {
  if (!generic.node.typeParams) return NO_BINDINGS;
  const inner = blockOf(generic);
  return new Map(inner.signature.flatMap((symbol, position) => {
    if (symbol.kind !== "type parameter") return [];
    const type = args[position] ?? (symbol.node.fallback && writtenType(s, symbol.node.fallback, inner));
    return type ? [[symbol, type]] : [];
  }));
}

export function substitute(type: TypeRef, bindings: Bindings): TypeRef {
  if (bindings.size === 0) return type;
  const inner = (part: TypeRef) => substitute(part, bindings);
  switch (type.kind) {
    case "parameter":
      return bindings.get(type.symbol) ?? type;
    case "named":
      return { ...type, args: type.args.map(inner) };
    case "list":
    case "nullable":
      return { ...type, of: inner(type.of) };
    case "map":
      return mapOf([inner(type.key), inner(type.value)]);
    case "tuple":
    case "union":
    case "function":
      return { ...type, parts: type.parts.map(inner) };
    case "record":
      return { ...type, fields: new Map([...type.fields].map(([key, field]) => [key, () => inner(field())])) };
    default:
      return type;
  }
}

/** A type in one notation for all languages. */
export function typeLabel(type: TypeRef): string {
  const listed = (types: TypeRef[], separator = ", ") => types.map(typeLabel).join(separator);
  switch (type.kind) {
    case "named":
      return typeName(type) + (type.args.length > 0 ? `<${listed(type.args)}>` : "");
    case "parameter":
      return type.symbol.name;
    case "list":
      return `${typeLabel(type.of)}[]`;
    case "nullable":
      return `${typeLabel(type.of)}?`;
    case "map":
      return `Map<${listed([type.key, type.value])}>`;
    case "tuple":
      return `(${listed(type.parts)})`;
    case "union":
      return listed(type.parts, " | ");
    case "function":
      return `(${listed(type.parts.slice(0, -1))}) => ${listed(type.parts.slice(-1))}`;
    case "record":
      return `{${[...type.fields.keys()].join(", ")}}`;
    case "literal":
      return type.value === null ? "null" : typeof type.value;
    case "unknown":
      return "?";
  }
}

/** The name of a class, or the last name of a library's type. Empty for any other type. */
export function typeName(type: TypeRef): string {
  if (type.kind !== "named") return "";
  return type.target.kind === "class" ? type.target.name : lastPartOf(type.target.origin);
}
