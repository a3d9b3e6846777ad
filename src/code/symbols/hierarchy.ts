// A class's members and supertypes, and who implements or overrides what.
import {
  type BindNode,
  childrenOf,
  type FunctionNode,
  lastName,
  namePath,
  type Node,
  type Param,
} from "../ir/nodes.ts";
import { type Block, blockOf, type CodeSymbol, type Origin, type SymbolOf } from "./block.ts";
import { isAlias, lookUp, resolveType } from "./resolve.ts";
import type { Symbols } from "./symbols.ts";
import { bind, type Bindings, substitute, typeName, type TypeRef, withoutNull, writtenType } from "./types.ts";
import { usesOf } from "./uses.ts";

export type ClassSymbol = SymbolOf<"class">;
export type NamedType = Extract<TypeRef, { kind: "named" }>;

/** A member, and the types that stand for the type parameters of the class that declares it. */
export interface Inherited {
  symbol: CodeSymbol;
  bindings: Bindings;
}

/** The declarations that make up a class. */
export function partsOf(s: Symbols, type: ClassSymbol): ClassSymbol[] {
  if (!isPartial(type)) return [type];
  const files = s.names.parts?.(type.name, type.block.file) ?? [];
  const isPart = (it: ClassSymbol) => it !== type && it.name === type.name && it.node.boundAs === type.node.boundAs;
  return [type, ...files.flatMap((file) => classesIn(s, file).filter(isPart))];
}

function isPartial({ node }: ClassSymbol): boolean {
  return node.modifiers.includes("partial");
}

/** The classes of a file, nested ones too. */
export function classesIn(s: Symbols, file: string): ClassSymbol[] {
  const within = (block: Block): ClassSymbol[] =>
    [...block.declared.values()].flat().flatMap((it) => it.kind === "class" ? [it, ...within(blockOf(it))] : []);
  return s.remember("classes", file, [], () => within(s.top(file)));
}

/** The members that a class declares itself. A field that only its methods assign is one. */
export function ownMembers(s: Symbols, type: ClassSymbol, name: string): CodeSymbol[] {
  const named = isPartial(type)
    ? partsOf(s, type).flatMap((part) => blockOf(part).declared.get(name) ?? [])
    : blockOf(type).declared.get(name);
  const declared = named?.filter(({ kind }) => kind !== "type parameter");
  if (declared?.length) return declared;
  const further = s.language.detachedMethods ? detachedMethod(s, type, name) : assignedField(s, type, name);
  return further ? [further] : [];
}

export function detachedMethod(s: Symbols, type: ClassSymbol, name: string): CodeSymbol | undefined {
  // A file may import all members of the very type, which leads back here.
  const found = s.rememberMember("method", type, name, () => lookUp(s, `${type.name}.${name}`, type.block, 0));
  return found?.kind === "function" || (found?.kind === "variable" && isAlias(found)) ? found : undefined;
}

export function assignedField(s: Symbols, type: ClassSymbol, name: string): CodeSymbol | undefined {
  if (s.language.overloads) return undefined;
  return s.rememberMember("assigned field", type, name, () => {
    const stores = methodsAssigning(s, type, name).flatMap((method) => {
      const target = `${method.node.receiver?.name ?? "this"},${name}`;
      return assignmentsIn(blockOf(method).statements()).filter((it) => namePath(it.target).join() === target)
        .map(({ value }) => ({ value, body: blockOf(method) }));
    });
    const store = stores.find(({ value }) => value.kind !== "literal" || value.value !== null) ?? stores[0];
    return store?.body.symbolFor(name, store.value);
  });
}

const ASSIGNED_NAME = /\b\w{1,120}(?=\$?(?::[^=\n]{1,200})? ?[|?]{0,2}=(?![=>~]))/g;

/** The constructor, then each method whose text could assign a field. The others' bodies need no parse. */
function methodsAssigning(s: Symbols, type: ClassSymbol, name: string): SymbolOf<"function">[] {
  const word = name.match(/\w+/g)?.at(-1);
  const { constructors, others } = s.remember("assigning methods", type, undefined!, () => {
    const text = s.sources.text(type.block.file);
    const methods = [...blockOf(type).declared.values()].flat().filter((it) => it.kind === "function");
    return {
      constructors: methods.filter((it) => it.name === "constructor"),
      others: methods.filter((it) => it.name !== "constructor").map((method) => ({
        method,
        assigned: new Set(text.slice(method.node.start, method.node.end).match(ASSIGNED_NAME)),
      })),
    };
  });
  return [...constructors, ...others.filter(({ assigned }) => !word || assigned.has(word)).map(({ method }) => method)];
}

function assignmentsIn(nodes: Node[]): Extract<Node, { kind: "assign" }>[] {
  return nodes.flatMap((node) => {
    if (node.kind === "assign") return node;
    return node.kind === "branch" || node.kind === "opaque" ? assignmentsIn(childrenOf(node)) : [];
  });
}

/** The class that declares a member, also where a method stands apart from it. */
export function ownerOf(s: Symbols, member: CodeSymbol): ClassSymbol | undefined {
  if (member.block.holder?.kind === "class") return member.block.holder;
  const receiver = member.kind === "function" && s.language.detachedMethods ? member.node.receiver?.type : undefined;
  const type = receiver && resolveType(s, receiver, member.block);
  return type?.kind === "class" ? type : undefined;
}

/** A class as a type, with its own type parameters as its arguments. */
export function ownType(type: ClassSymbol): NamedType {
  if (!type.node.typeParams) return { kind: "named", target: type, args: [] };
  const args = blockOf(type).signature.flatMap((symbol): TypeRef[] =>
    symbol.kind === "type parameter" ? [{ kind: "parameter", symbol }] : []
  );
  return { kind: "named", target: type, args };
}

/** All that a class extends or implements, the nearest first, in terms of its own type parameters. */
export function supertypesOf(s: Symbols, type: ClassSymbol): NamedType[] {
  // The base of a named list is the type of its items.
  if (type.node.modifiers.includes("list")) return [];
  return s.remember("supertypes", type, [], () => {
    const written = partsOf(s, type).flatMap((part) => part.node.bases.map((base) => baseType(s, part, base)));
    const direct = [...written, ...implementedElsewhere(s, type)]
      .filter((base): base is NamedType => base.kind === "named" && base.target !== type);
    const further = direct.flatMap((base) => lineageOf(s, base).slice(1));
    const all = [...direct, ...further];
    // A base that is reached on two ways counts once.
    return all.filter(({ target }, index) => all.findIndex((other) => other.target === target) === index);
  });
}

/** The tree's own interfaces that other files implement for a type. */
function implementedElsewhere(s: Symbols, type: ClassSymbol): TypeRef[] {
  const files = s.language.detachedImplementations ? s.names.parts?.(type.name, type.block.file) ?? [] : [];
  return files.filter((file) => file !== type.block.file).map((file) => s.top(file)).flatMap((top) =>
    top.statements().flatMap((node) =>
      isImplementation(node) && resolveType(s, node.value!, top) === type ? writtenType(s, node.type, top) : []
    )
  ).filter((it) => it.kind === "named" && it.target.kind === "class");
}

function isImplementation(node: Node | undefined): node is BindNode {
  return node?.kind === "bind" && node.modifiers.includes("implementation");
}

/** A base sees the type parameters of its class, but not its members. */
function baseType(s: Symbols, type: ClassSymbol, base: Node): TypeRef {
  const named = base.kind === "call" ? base.callee : base;
  // `class Endpoint : Endpoint<Request>` extends another class of its own name.
  const isNamesake = lastName(named) === type.name && resolveType(s, named, type.block) === type;
  if (!isNamesake) return withoutNull(writtenType(s, named, type.node.typeParams ? blockOf(type) : type.block));
  const args = ("typeArgs" in named && named.typeArgs || []).map((it) => writtenType(s, it, blockOf(type)));
  return { kind: "named", target: { kind: "library", origin: type.name }, args };
}

/** A type, then its supertypes, each with the arguments that the type gives it. */
export function lineageOf(s: Symbols, type: NamedType): NamedType[] {
  if (type.target.kind !== "class") return [type];
  const bindings = bind(s, type.target, type.args);
  const above = supertypesOf(s, type.target);
  return [type].concat(bindings.size === 0 ? above : above.map((it) => substitute(it, bindings) as NamedType));
}

/** The library's type that a type is or extends. The line of first bases comes before mixins and interfaces. */
export function libraryAbove(s: Symbols, type: NamedType): Origin | undefined {
  const line = new Set([type.target]);
  for (const target of line) {
    if (target.kind === "library") return target;
    const [first] = supertypesOf(s, target);
    if (first) line.add(first.target);
  }
  return lineageOf(s, type).map(({ target }) => target).find((it): it is Origin => it.kind === "library");
}

/** The member of a name in the nearest class that has one. */
export function findMember(s: Symbols, type: ClassSymbol | NamedType, name: string): Inherited | undefined {
  const start = type.kind === "class" ? ownType(type) : type;
  const inherit = ({ target, args }: NamedType) => {
    const symbol = target.kind === "class" ? ownMembers(s, target, name)[0] : undefined;
    return symbol && { symbol, bindings: bind(s, target as ClassSymbol, args) };
  };
  // The bases' files are parsed only for a member that the class itself lacks.
  const own = inherit(start);
  if (own) return own;
  for (const base of lineageOf(s, start).slice(1)) {
    const found = inherit(base);
    if (found) return found;
  }
}

/** The files that may declare a class which extends one of these names, at any depth. They are found by their text. */
export function filesOfHeirs(s: Symbols, names: string[]): { files: string[]; classNames: Set<string> } {
  const index = heirsByBase(s);
  const [classNames, files] = [new Set(names), new Set<string>()];
  for (const name of classNames) {
    for (const heir of index.get(name) ?? []) {
      classNames.add(heir.name);
      files.add(heir.file);
    }
  }
  return { files: [...files].sort(), classNames };
}

/** The words in the headers of classes that have an ending. The names of bases are among them. */
export function headerWordsEnding(s: Symbols, ending: string): string[] {
  return [...heirsByBase(s).keys()].filter((word) => word.endsWith(ending));
}

function heirsByBase(s: Symbols): Map<string, Heir[]> {
  return s.remember("heirs by base", s, new Map(), () => indexOfHeirs(s));
}

interface Heir {
  name: string;
  file: string;
}

/** An import under another name: `Base as Parent`, or `using Parent = A.Base`. */
const RENAMED = /(?<=(\w{1,80})) as (?=([A-Z]\w{0,80})\b)|\busing (\w{1,80}) = (?:\w{1,80}\.){0,12}(\w{1,80})/g;

function indexOfHeirs({ language: { classHeader }, sources }: Symbols): Map<string, Heir[]> {
  const index = new Map<string, Heir[]>();
  const add = (base: string, heir: Heir) => index.get(base)?.push(heir) ?? index.set(base, [heir]);
  for (const file of classHeader ? sources.files : []) {
    const text = sources.text(file);
    let originals: Map<string, string> | undefined;
    for (const [, name, header] of text.matchAll(classHeader!)) {
      for (const word of header?.match(/\w+/g) ?? []) {
        add(word, { name: name!, file });
        const original = (originals ??= renamedIn(text)).get(word);
        if (original) add(original, { name: name!, file });
      }
    }
  }
  return index;
}

function renamedIn(text: string): Map<string, string> {
  const head = text.slice(0, 4000);
  const matches = head.includes(" as ") || head.includes("using ") ? [...head.matchAll(RENAMED)] : [];
  return new Map(matches.map((match) => match[1] ? [match[2]!, match[1]] : [match[3]!, match[4]!]));
}

/** The classes that extend or implement a class, at any depth. */
export function implementersOf(s: Symbols, type: ClassSymbol): ClassSymbol[] {
  return s.remember("implementers", type, [], () => {
    if (s.language.detachedImplementations) return statedImplementers(s, type);
    if (!s.language.classHeader) return implementersByMethods(s, type);
    const { files, classNames } = filesOfHeirs(s, [type.name]);
    return files.flatMap((file) => classesIn(s, file))
      .filter((it) => classNames.has(it.name) && supertypesOf(s, it).some(({ target }) => target === type));
  });
}

/** The types for which an interface is implemented apart from them, and the interfaces that extend it. */
function statedImplementers(s: Symbols, type: ClassSymbol): ClassSymbol[] {
  const direct = usesOf(s, type).flatMap(({ node, parent }): ClassSymbol | [] => {
    const { node: around, block } = parent ?? {};
    if (around?.kind === "class") return around.bases.includes(node) ? block!.symbolOf(around) : [];
    const isStated = isImplementation(around) && around.type === node;
    const stated = isStated ? resolveType(s, around.value!, block!) : undefined;
    return stated?.kind === "class" ? stated : [];
  });
  const interfaces = direct.filter(({ node }) => node.modifiers.includes("interface"));
  return [...new Set([...direct, ...interfaces.flatMap((it) => implementersOf(s, it))])];
}

/** The methods that an interface declares, or has from those that it embeds. */
function requiredBy(s: Symbols, type: ClassSymbol): FunctionNode[] {
  return lineageOf(s, ownType(type)).flatMap(({ target }) => target.kind === "class" ? target.node.members() : [])
    .filter((it): it is FunctionNode => it.kind === "function" && !it.body);
}

/** Where a type need not name its interfaces, it implements those whose methods it has. */
function implementersByMethods(s: Symbols, type: ClassSymbol): ClassSymbol[] {
  const required = requiredBy(s, type);
  // One of the two may come from an embedded struct.
  const sought = [...required.slice(0, 1), ...required.slice(-1)].map(({ name }) => name);
  const declaring = new Set(sought.flatMap((name) => filesByMethod(s).get(name) ?? []));
  const files = s.sources.files.filter((file) => declaring.has(file));
  const methods = files.flatMap((file) => [...s.top(file).declared.values()].flat())
    .filter(({ name }) => sought.includes(name));
  const has = (heir: ClassSymbol, { name, params }: FunctionNode) => {
    const own = findMember(s, heir, name)?.symbol;
    const isAlike = ({ type: given }: Param, position: number) => {
      const written = params[position]!.type;
      const wanted = written && resolveType(s, written, type.block);
      const actual = wanted?.kind === "class" && given ? resolveType(s, given, own!.block) : undefined;
      // Only the tree's own types are compared, since any other name may be an alias or a type parameter.
      return actual?.kind !== "class" || actual === wanted;
    };
    return own?.kind === "function" && own.node.params.length === params.length && own.node.params.every(isAlike);
  };
  return [...new Set(methods.flatMap((method) => ownerOf(s, method) ?? []))]
    .filter((it) => it !== type && required.every((method) => has(it, method)));
}

const DETACHED_METHOD = /func ?\([^()\n]{1,200}\) (\w{1,120})\(/g;

function filesByMethod(s: Symbols): Map<string, string[]> {
  return s.remember("files by method", s, new Map(), () => {
    const index = new Map<string, string[]>();
    for (const file of s.sources.files) {
      for (const [, name] of s.sources.text(file).matchAll(DETACHED_METHOD)) {
        if (!index.get(name!)?.push(file)) index.set(name!, [file]);
      }
    }
    return index;
  });
}

/** The methods that take the place of one in the classes below its own. */
export function overridesOf(s: Symbols, method: CodeSymbol): CodeSymbol[] {
  const owner = ownerOf(s, method);
  return owner ? implementersOf(s, owner).flatMap((heir) => ownMembers(s, heir, method.name)) : [];
}

/** Whether an object of one class can be an object of another, by inheritance or by having its methods. */
export function mayBeA(s: Symbols, type: ClassSymbol, other: ClassSymbol): boolean {
  if (type === other || supertypesOf(s, type).some(({ target }) => target === other)) return true;
  if (s.language.classHeader || !other.node.modifiers.includes("interface")) return false;
  return !s.language.detachedImplementations || implementersOf(s, other).includes(type);
}

/** The supertype with one of some names, with the arguments that a class gives it. */
export function supertypeNamed(s: Symbols, type: ClassSymbol, names: string[]): NamedType | undefined {
  return supertypesOf(s, type).find((it) => names.includes(typeName(it)));
}
