// What a name, or a chain of names, refers to.
import type { Target } from "../ir/language.ts";
import { lastName, namePath, type Node } from "../ir/nodes.ts";
import {
  type Block,
  blockOf,
  type CodeSymbol,
  enclosing,
  isModule,
  isSymbol,
  type Referent,
  type SymbolOf,
} from "./block.ts";
import { exportNamed, wholeExport } from "./exports.ts";
import { extensionOf } from "./extensions.ts";
import { detachedMethod, findMember } from "./hierarchy.ts";
import { memberOfType, objectOf, typeOf } from "./infer.ts";
import type { Symbols } from "./symbols.ts";
import { aliasedType, type TypeRef, UNDECLARED } from "./types.ts";

/** What an expression names, through imports and aliases. Undefined for a value without a name, or one not known. */
export function resolve(s: Symbols, node: Node, block: Block): Referent | undefined {
  switch (node.kind) {
    case "name":
    case "member":
    case "import":
      return s.remember("referent", node, undefined, () => followed(s, resolveOnce(s, node, block)));
    case "function":
    case "class":
      return block.symbolOf(node);
    case "cast":
      return resolve(s, node.value, block);
  }
}

function resolveOnce(s: Symbols, node: Node, block: Block): Referent | undefined {
  if (node.kind === "name") return lookUp(s, node.name, block, node.line);
  if (node.kind === "import") {
    if (node.from.kind !== "literal") return undefined;
    return ofTarget(s, s.names.import(lastName(node.from), block.file, node.typeArgs?.length));
  }
  if (node.kind !== "member" || node.key.kind !== "literal" || node.isResult) return undefined;
  const name = lastName(node.key);
  const holder = resolve(s, node.of, block);
  // What a file exports as a whole is its default too.
  if (name === "default" && node.of.kind === "import" && holder?.kind !== "module") return holder;
  // A name that nothing declares may be a member of a block's object, such as Ktor's `call`, and be extended.
  const isOfBlock = s.language.scopeFunctions && holder?.kind === "library" &&
    /^[a-z]\w*(\.[a-z]\w*)?$/.test(holder.origin);
  const extension = isOfBlock ? extensionOf(s, UNDECLARED, name, block.file) : undefined;
  const member = extension ?? (holder && memberOf(s, holder, name)) ??
    memberOfValue(s, typeOf(s, node.of, block), name, block.file);
  const owner = node.isMethod && member?.kind === "variable" ? member.block.holder : undefined;
  return owner?.kind === "class" ? detachedMethod(s, owner, name) : member;
}

/** A member that the project declares comes first, then its extension, then a library's member. */
function memberOfValue(s: Symbols, type: TypeRef, name: string, file: string): Referent | undefined {
  const member = memberOfType(s, type, name)?.referent;
  return isSymbol(member) ? member : extensionOf(s, type, name, file) ?? member;
}

/** What a bare name refers to on a line. One that the tree does not declare belongs to a library. */
export function lookUp(s: Symbols, name: string, from: Block, line: number): Referent | undefined {
  if (name === "this" || name === "super") return undefined;
  let early: CodeSymbol | undefined;
  for (let block: Block | undefined = from; block; block = block.parent) {
    const found = declaredIn(s, block, name, from, line) ?? memberOfObject(s, block, name);
    if (found && s.language.blockScoped && block === from && isStillToCome(found, line)) early = found;
    else if (found) return found;
  }
  return fromWildcards(s, name, from) ?? ofTarget(s, s.names.name?.(name, from.file)) ?? early ??
    { kind: "library", origin: name };
}

/** A local variable hides another name only below its declaration, so `config := config.Load()` calls the package. */
function isStillToCome({ kind, node, block }: CodeSymbol, line: number): boolean {
  if (kind !== "variable" || !block.parent || block.holder?.kind === "class") return false;
  return node.line === line ? !node.modifiers.includes("pattern") : node.line > line && !node.hoisted;
}

function declaredIn(s: Symbols, block: Block, name: string, from: Block, line: number): CodeSymbol | undefined {
  const { holder } = block;
  if (holder?.kind !== "class") return latest(block.declared.get(name) ?? [], line);
  const seesMembers = (s.language.implicitThis || block === from) && name !== holder.name;
  return block.signature.find((it) => it.name === name) ??
    (seesMembers ? findMember(s, holder, name)?.symbol : undefined);
}

/** A member of the object that an extension, or a block, has as `this`. */
function memberOfObject(s: Symbols, block: Block, name: string): CodeSymbol | undefined {
  const object = s.language.scopeFunctions ? objectOf(s, block) : undefined;
  const member = object && memberOfType(s, object, name)?.referent;
  return isSymbol(member) ? member : undefined;
}

/** Of several declarations of a name, the last one above a line. A pattern's variable counts on its own line too. */
function latest(symbols: CodeSymbol[], line: number): CodeSymbol | undefined {
  const isInForce = ({ node }: CodeSymbol) =>
    "line" in node && (node.line < line || (node.line === line && node.modifiers.includes("pattern")));
  return symbols.findLast(isInForce) ?? symbols[0];
}

/** What the name of a type refers to. No field, parameter or local variable hides a type. */
export function resolveType(s: Symbols, node: Node, from: Block): Referent | undefined {
  // A field may have the name of the class that holds its type.
  const outer = node.kind === "member" && s.language.overloads ? resolveType(s, node.of, from) : undefined;
  const nested = outer?.kind === "class" && nestedClass(s, outer, lastName(node));
  if (nested) return nested;
  if (node.kind !== "name") return resolve(s, node, startsAtImport(s, node, from) ? s.top(from.file) : from);
  let block = from;
  for (; block.parent && !isModuleBlock(block); block = block.parent) {
    const found = block.signature.find((it) => it.kind === "type parameter" && it.name === node.name) ??
      (block.holder?.kind === "class" ? nestedClass(s, block.holder, node.name) : localType(block, from, node));
    if (found) return found;
  }
  return followed(s, lookUp(s, node.name, block, node.line));
}

/** Whether a qualified name starts with what its file imports, as the type in `config *config.Config` does. */
function startsAtImport(s: Symbols, node: Node, { file }: Block): boolean {
  const first = s.top(file).declared.get(namePath(node)[0] ?? "")?.[0];
  return first?.kind === "variable" && first.node.value?.kind === "import";
}

function isModuleBlock({ holder }: Block): boolean {
  return isModule(holder?.node);
}

function nestedClass(s: Symbols, holder: SymbolOf<"class">, name: string): CodeSymbol | undefined {
  const member = findMember(s, holder, name)?.symbol;
  return member?.kind === "class" ? member : undefined;
}

/** A type in a function's signature is never one of its body, which need not be lowered to tell. */
function localType(block: Block, from: Block, { name, line }: { name: string; line: number }): CodeSymbol | undefined {
  const { node } = block.holder!;
  const lastOfSignature = node.kind === "function" ? node.type ?? node.params.at(-1) ?? node : node;
  if (block === from && line <= lastOfSignature.line) return undefined;
  return block.declared.get(name)?.find((it) => it.kind === "class" || isAlias(it));
}

export function isAlias(symbol: CodeSymbol): boolean {
  return symbol.kind === "variable" && symbol.node.modifiers.includes("type");
}

function fromWildcards(s: Symbols, name: string, from: Block | undefined): Referent | undefined {
  for (let block = from; block; block = block.parent) {
    for (const { of, into } of block.wildcards) {
      const source = into || lastName(of) === name ? undefined : resolve(s, of, block);
      // A method that stands apart, as `Type.method`, is no member of a type.
      const mayHave = source && source.kind !== "library" && !(source.kind === "class" && name.includes("."));
      const found = mayHave ? memberOf(s, source, name) : undefined;
      if (found) return found;
    }
  }
}

/** What a target of the language's own rules for names refers to. */
export function ofTarget(s: Symbols, target: Target | undefined): Referent | undefined {
  if (!target) return undefined;
  if ("external" in target) return { kind: "library", origin: target.external };
  if ("module" in target) return { kind: "module", path: target.module };
  const [first, ...rest] = target.path;
  const file = s.top(target.file);
  const top = followed(s, file.declared.get(first!)?.at(-1)) ?? fromWildcards(s, first!, file);
  return rest.reduce((holder, name) => holder && followed(s, memberOf(s, holder, name)), top);
}

/** A member that is reached through a name: of a module, a library, a class, or a variable that holds a literal. */
export function memberOf(s: Symbols, holder: Referent, name: string): Referent | undefined {
  switch (holder.kind) {
    case "library":
      return name === "default" ? holder : { kind: "library", origin: `${holder.origin}.${name}` };
    case "module":
      return s.remember("export", `${holder.path} ${name}`, undefined, () => moduleMember(s, holder.path, name));
    case "class":
      return findMember(s, holder, name)?.symbol;
    case "variable":
      if (isModule(holder.node)) return memberOfBlock(s, blockOf(holder), name);
      return isAlias(holder)
        ? memberOfType(s, aliasedType(s, holder, []), name)?.referent
        : entryOf(s, holder.node.value, name, holder.block);
  }
}

function memberOfBlock(s: Symbols, block: Block, name: string): Referent | undefined {
  // The module around an inline one may import all of that one's names.
  const imported = () => s.rememberMember("imported", block, name, () => fromWildcards(s, name, block));
  return followed(s, block.declared.get(name)?.at(-1)) ?? imported();
}

function moduleMember(s: Symbols, path: string, name: string): Referent | undefined {
  const top = s.sources.has(path) ? s.top(path) : undefined;
  if (top && s.outline(path).exports) return exportNamed(s, top, name);
  const declared = top?.declared.get(name)?.findLast((it) => !importsFromItself(s, it));
  return followed(s, declared) ?? ofTarget(s, s.names.member?.(path, name)) ?? fromWildcards(s, name, top);
}

/** A package's own file may import one of its modules as a member of the package. */
function importsFromItself(s: Symbols, { node, block: { file }, name }: CodeSymbol): boolean {
  const value = "value" in node ? node.value : undefined;
  if (value?.kind !== "member" || value.of.kind !== "import" || lastName(value) !== name) return false;
  const source = s.names.import(lastName(value.of.from), file);
  return source !== undefined && "module" in source && source.module === file;
}

/** What an object's literal has under a key. */
export function entryOf(s: Symbols, literal: Node | undefined, key: string, block: Block): Referent | undefined {
  const value = literal?.kind === "record" && !literal.of
    ? literal.entries.findLast((entry) => lastName(entry.key) === key)?.value
    : undefined;
  return value && named(s, key, value, block);
}

/** What a value that is handed on under a name refers to: what it names, or else itself. */
export function named(s: Symbols, name: string, value: Node, block: Block): Referent {
  return resolve(s, value, block) ?? block.symbolFor(name, value);
}

/** What an import, or a variable that only gives something another name, stands for. */
function followed(s: Symbols, referent: Referent | undefined): Referent | undefined {
  if (referent?.kind === "module") return wholeExport(s, referent.path) ?? referent;
  if (referent?.kind !== "variable" || referent.node.type || referent.node.typeParams) return referent;
  const { node: { value }, block } = referent;
  const isInstantiated = value && "typeArgs" in value && value.typeArgs !== undefined;
  if (!value || isInstantiated || block.holder?.kind === "class") return referent;
  const target = resolve(s, value, block);
  if (!target) return referent;
  // Another name for a variable is a variable of its own, unless it is an import.
  const isCopy = target.kind === "parameter" || (target.kind === "variable" && isLocalTo(target, block));
  return isCopy ? referent : target;
}

function isLocalTo(variable: CodeSymbol, block: Block): boolean {
  return variable.block.file === block.file || enclosing(variable.block, "class") !== undefined;
}
