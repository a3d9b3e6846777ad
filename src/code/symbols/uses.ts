// Finds the places that use a symbol, such as the callers of a function.
import { baseName, folderOf, stemOf } from "../../folder/paths.ts";
import { lastName, type Node } from "../ir/nodes.ts";
import { type CodeSymbol, enclosing, isSymbol, type Referent } from "./block.ts";
import { mayBeA, ownerOf, supertypesOf } from "./hierarchy.ts";
import { resolve } from "./resolve.ts";
import { around, offsetsOf, type Spot, spotsIn } from "./spots.ts";
import type { Symbols } from "./symbols.ts";
import { typeName } from "./types.ts";

/** The stems of files that are imported by the name of their folder. */
const FOLDER_MODULE = /^(index|__init__|mod|lib)$/;
const IMPORT = /\b(?:require|import|from|include|require_once|include_once)\b/;
const SHORTEST_RARE_NAME = 9;

/**
 * Each place that names a symbol, under any name that an import gives it. A member of an object whose type is not known
 * counts where its name is rare, or where the file speaks of the symbol's class or module.
 */
export function usesOf(s: Symbols, symbol: CodeSymbol): Spot[] {
  return s.remember("uses", symbol, [], () => candidateFiles(s, symbol).flatMap((file) => usesIn(s, file, symbol)));
}

/** At least the uses that call a symbol with arguments. Files whose text has no such call are not parsed. */
export function callsWithArguments(s: Symbols, symbol: CodeSymbol): Spot[] {
  const name = symbol.name.replace(/\W/g, ".");
  const opening = s.language.id === "ruby" ? "[( ]" : "(?:\\?\\.|::)?(?:<[^()]{0,200}>|\\[[^()]{0,80}\\])?\\((?!\\))";
  const call = `${name}(?<!(?:function|def|fun|fn|func) ${name})(?:\\.new)?${opening}`;
  const hint = new RegExp(`${call}|${name}(?: as |: \\w{1,60} ?[,}])|= ?[\\w.]{0,80}${name};?$`, "m");
  const importPath = importPathOf(s, symbol);
  return candidateFiles(s, symbol).flatMap((file) => {
    const text = s.sources.text(file);
    return hint.test(text) || importPath?.test(text) ? usesIn(s, file, symbol) : [];
  });
}

function isRare(name: string): boolean {
  return name.length >= SHORTEST_RARE_NAME && name !== name.toLowerCase();
}

function isExtension(s: Symbols, symbol: CodeSymbol): boolean {
  return symbol.kind === "function" && symbol.node.receiver !== undefined && !s.language.detachedMethods;
}

/** The names by which other files reach a symbol's class or its module. */
function qualifiersOf(s: Symbols, symbol: CodeSymbol): string[] {
  const owner = s.language.detachedMethods ? undefined : ownerOf(s, symbol);
  if (owner) return [owner.name, ...supertypesOf(s, owner).map(typeName)].filter(Boolean);
  const folder = baseName(folderOf(symbol.block.file));
  return [stemOf(symbol.block.file), ...folder === "." ? [] : [folder]];
}

/** The files whose text could use a symbol. */
function candidateFiles(s: Symbols, symbol: CodeSymbol): string[] {
  const { name, block: { file: home } } = symbol;
  if (enclosing(symbol.block, "function") && symbol.block.holder?.kind !== "class") return [home];
  const qualifiers = qualifiersOf(s, symbol);
  const importPath = importPathOf(s, symbol);
  // The callers of an extension name neither its class nor its file.
  const standsApart = isExtension(s, symbol) && s.names.extensions !== undefined;
  const isNear = (file: string) =>
    folderOf(file) === folderOf(home) || qualifiers.some((it) => s.sources.text(file).includes(it));
  const naming = filesWithText(s, name).filter((file) => isRare(name) || standsApart || isNear(file));
  if (!importPath) return naming;
  const known = new Set(naming);
  return s.sources.files.filter((file) => known.has(file) || importPath.test(s.sources.text(file)));
}

function filesWithText(s: Symbols, text: string): string[] {
  const search = () => s.sources.files.filter((file) => s.sources.text(file).includes(text));
  return text ? s.remember("files with text", text, [], search) : [];
}

/** A default export is imported under any name, so its users are known by the end of the path that they import. */
function importPathOf(s: Symbols, symbol: CodeSymbol): RegExp | undefined {
  const { file } = symbol.block;
  if (symbol.block.parent || !s.outline(file).exports || resolveDefault(s, file) !== symbol) return undefined;
  const stem = FOLDER_MODULE.test(stemOf(file)) ? baseName(folderOf(file)) : stemOf(file);
  return new RegExp(`/${stem.replace(/\W/g, ".")}(?:/index)?(?:\\.\\w{2,3})?["'\`]`);
}

function resolveDefault(s: Symbols, file: string): Referent | undefined {
  const from: Node = { kind: "literal", line: 1, value: `./${baseName(file)}` };
  const key: Node = { kind: "literal", line: 1, value: "default" };
  return resolve(s, { kind: "member", line: 1, of: { kind: "import", line: 1, from }, key }, s.top(file));
}

function usesIn(s: Symbols, file: string, symbol: CodeSymbol): Spot[] {
  const text = s.sources.text(file);
  const isImportedWhole = file !== symbol.block.file && importPathOf(s, symbol)?.test(text) === true;
  const names = new Set([symbol.name, ...localNamesOf(s, file, symbol, isImportedWhole)].filter(Boolean));
  const words = [...names].map((name) => `\\b${name.replace(/\W/g, ".")}\\b`);
  const offsets = offsetsOf(
    new RegExp([...words, ...isImportedWhole ? [IMPORT.source] : []].join("|") || "(?!)", "g"),
    text,
  );
  if (offsets.length === 0) return [];
  return spotsIn(s, file, around(s, file, offsets), (spot) => {
    const { node } = spot;
    const isNamed = node.kind === "import" ? isImportedWhole || names.has(lastName(node)) : names.has(lastName(node));
    return (node.kind === "name" || node.kind === "member" || node.kind === "import") && isNamed &&
      refersTo(s, spot, symbol);
  });
}

/** The other names that a file's imports give a symbol. */
function localNamesOf(s: Symbols, file: string, symbol: CodeSymbol, isImportedWhole: boolean): string[] {
  if (symbol.block.parent || file === symbol.block.file) return [];
  const top = s.top(file);
  const mayLeadToIt = (value: Node) =>
    lastName(value) === symbol.name || (isImportedWhole && importsStemOf(value, symbol.block.file));
  return top.statements().flatMap((node) =>
    node.kind === "bind" && node.value && mayLeadToIt(node.value) && resolve(s, node.value, top) === symbol
      ? node.name
      : []
  );
}

function importsStemOf(node: Node, file: string): boolean {
  if (node.kind === "member") return importsStemOf(node.of, file);
  const from = node.kind === "import" ? lastName(node.from) : "";
  return from.includes(stemOf(file)) || (from !== "" && FOLDER_MODULE.test(stemOf(file)));
}

function refersTo(s: Symbols, { node, block }: Spot, symbol: CodeSymbol): boolean {
  const referent = resolve(s, node, block);
  if (referent === symbol) return true;
  if (isSymbol(referent) && referent.kind !== "parameter" && referent.kind !== "variable") {
    return areOneMethod(s, referent, symbol);
  }
  const owner = ownerOf(s, symbol);
  if (node.kind !== "member") {
    return (isExtension(s, symbol) || s.language.implicitThis === true) && referent?.kind === "library";
  }
  // A library's container or factory may hand out one of the project's objects.
  const isOpen = referent === undefined || referent.kind === "library";
  if (owner || isExtension(s, symbol)) return isOpen;
  return isOpen && (isRare(symbol.name) || qualifiersOf(s, symbol).some((it) => resembles(lastName(node.of), it)));
}

/** Whether a call of one method may run another: an overload, an override, or what that overrides. */
function areOneMethod(s: Symbols, one: CodeSymbol, other: CodeSymbol): boolean {
  if (one.name !== other.name || extendDifferentTypes(s, one, other)) return false;
  const [a, b] = [ownerOf(s, one), ownerOf(s, other)];
  return a && b ? mayBeA(s, a, b) || mayBeA(s, b, a) : one.block === other.block;
}

function extendDifferentTypes(s: Symbols, ...functions: CodeSymbol[]): boolean {
  const extended = functions.map((it) =>
    it.kind === "function" && isExtension(s, it) && s.names.extensions && lastName(it.node.receiver!.type)
  );
  return extended.every(Boolean) && extended[0] !== extended[1];
}

function resembles(name: string, qualifier: string): boolean {
  const letters = (text: string) => text.toLowerCase().replace(/[^a-z\d]/g, "");
  return letters(name) !== "" && letters(name).includes(letters(qualifier));
}
