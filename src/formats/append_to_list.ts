// Adds items to a list in a JSON or YAML file that a person keeps. Only a null is ever taken out of the text.
import { jsonLayout } from "./json.ts";
import type { Layout } from "./layout.ts";
import { yamlLayout } from "./yaml_layout.ts";

/** Text to put at an offset, in the stead of `length` characters. Edits are listed in the text's order. */
type Edit = [offset: number, text: string, length?: number];

/** What follows the last item of a bracket that has one item a line: perhaps a comma, perhaps a comment. */
const AFTER_ITEM = /^(,?) ?(?:#|\/\/|\/\*.*\*\/$|$)/;

/**
 * The text with more items in the list under a top-level key, which may be absent, null or a lone scalar. Throws a
 * `FormatError`. Rare forms, such as an alias, come out wrong, so the caller has to parse the result.
 */
export function appendToList(text: string, syntax: "json" | "yaml", key: string, items: string[]): string {
  const edits = (syntax === "json" ? jsonEdits : yamlEdits)(text, key, items.map(quoted));
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  return edits.reduceRight(
    (result, [offset, added, length = 0]) =>
      result.slice(0, offset) + added.replaceAll("\n", lineEnd) + result.slice(offset + length),
    text,
  );
}

/** A string for both formats. YAML refuses raw control characters, and `{{` would be read as a template's. */
function quoted(item: string): string {
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(item).replace(/[\x7f-\x9f\u2028\u2029\ue000-\uf8ff\ufffe\uffff]|\{(?=\{)/g, escape);
}

function jsonEdits(text: string, key: string, items: string[]): Edit[] {
  const root = jsonLayout(text);
  if (root) return flowMapEdits(text, root, key, items);
  return [asLastLines(text, `{\n  ${quoted(key)}: [\n    ${items.join(",\n    ")}\n  ]\n}`)];
}

function yamlEdits(text: string, key: string, items: string[]): Edit[] {
  const root = yamlLayout(text);
  if (root?.form === "flow") return flowMapEdits(text, root, key, items);
  const indent = root ? indentAt(text, root.start) : "";
  const lines = (margin: string) => items.map((item) => `\n${margin}- ${item}`).join("");
  const [name, value] = entryOf(root, key);
  if (!name || !value) return [atDocumentEnd(text, root, `${indent}${key}:${lines(`${indent}  `)}`)];
  const afterValue = endOfLine(text, value.end);
  switch (value.form) {
    case "flow":
      return appendInBrackets(text, value, items);
    case "block":
      return [[afterValue, lines(indentAt(text, value.start))]];
    case "nothing":
      return [[value.start, "", value.end - value.start], [afterValue, lines(`${indent}  `)]];
    case "scalar":
      // A dash at the key's own indentation leaves that of the scalar's further lines right.
      return [[text.indexOf(":", name.end) + 1, `\n${indent}-`], [afterValue, lines(indent)]];
  }
}

function flowMapEdits(text: string, root: Layout, key: string, items: string[]): Edit[] {
  const [, value] = entryOf(root, key);
  const list = `[${items.join(", ")}]`;
  if (!value) return appendInBrackets(text, root, [`${quoted(key)}: ${list}`]);
  if (value.form === "flow") return appendInBrackets(text, value, items);
  if (value.form === "scalar") return [[value.start, "["], [value.end, `, ${items.join(", ")}]`]];
  return [[value.start, value.end > value.start ? list : ` ${list}`, value.end - value.start]];
}

/** Follows the bracket's own style: one item a line or not, and a comma after the last or not. */
function appendInBrackets(text: string, { start, children, isMap }: Layout, entries: string[]): Edit[] {
  const last = children.at(-1);
  if (!last) return [[start + 1, entries.join(", ")]];
  const entryStart = children.at(isMap ? -2 : -1)!.start;
  const indent = indentAt(text, entryStart);
  const lineEnd = endOfLine(text, last.end);
  const startsLine = startOfLine(text, entryStart) + indent.length === entryStart;
  const comma = AFTER_ITEM.exec(text.slice(last.end, lineEnd).trim().replace(/\s+/g, " "))?.[1];
  if (!startsLine || comma === undefined) return [[last.end, `, ${entries.join(", ")}`]];
  return [[last.end, comma ? "" : ","], [lineEnd, entries.map((it) => `\n${indent}${it}`).join(",") + comma]];
}

/** Of keys that repeat, the last counts. */
function entryOf(map: Layout | undefined, key: string): Layout[] {
  const index = map?.children.findLastIndex(({ text }, place) => place % 2 === 0 && text === key) ?? -1;
  return index < 0 ? [] : map!.children.slice(index, index + 2);
}

function atDocumentEnd(text: string, root: Layout | undefined, lines: string): Edit {
  const marker = root ? text.slice(root.end).search(/[\r\n](---|\.\.\.)(\s|$)/) : -1;
  return marker < 0 ? asLastLines(text, lines) : [root!.end + marker + 1, `${lines}\n`];
}

function asLastLines(text: string, lines: string): Edit {
  const isAtLineStart = startOfLine(text, text.length) === text.length;
  return [text.length, `${isAtLineStart ? "" : "\n"}${lines}\n`];
}

function startOfLine(text: string, offset: number): number {
  const before = text.slice(0, offset);
  return Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r")) + 1;
}

function endOfLine(text: string, offset: number): number {
  return offset + text.slice(offset).search(/[\r\n]|$/);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(startOfLine(text, offset), offset))![0];
}
