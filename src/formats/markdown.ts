// Pieces of Markdown in which text from a scanned folder stays text: it cannot open a link, a tag, a heading or a row.
import { REDACTED } from "../inventory/guard.ts";

// deno-lint-ignore no-control-regex
const LINE_BREAKS_AND_CONTROLS = /[\x00-\x1f\x7f-\x9f\u2028\u2029]+/g;
const DIRECTION_OVERRIDES = /[\u202a-\u202e\u2066-\u2069]/g;
/** An underscore between two letters or digits marks nothing, and neither does an ampersand that starts no entity. */
const INLINE_MARKS = /[\\`*[\]<>~$|]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w{1,32};)/gu;
/** Consumers match the redaction text exactly. Its brackets make a link only before one of these characters. */
const ESCAPED_REDACTION = new RegExp(`\\\\\\[${REDACTED.slice(1, -1)}\\\\\\](?![(:])`, "g");

function oneLine(text: string): string {
  return text.replace(DIRECTION_OVERRIDES, "").replace(LINE_BREAKS_AND_CONTROLS, " ").trim();
}

/** A run of backticks that is longer than any in the text. */
function backticksAround(text: string, atLeast: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 0);
  return "`".repeat(Math.max(atLeast, longest + 1));
}

/** Untrusted text as one line of plain prose. It is safe at the start of a line, in a heading and in a table. */
export function inlineText(text: string): string {
  return oneLine(text)
    .replace(INLINE_MARKS, "\\$&")
    .replace(ESCAPED_REDACTION, REDACTED)
    .replace(/^[#+=-]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

/** Untrusted text as a code span on one line; empty for empty text. */
export function codeSpan(text: string): string {
  const line = oneLine(text);
  if (line === "") return "";
  const ticks = backticksAround(line, 1);
  const padding = line.startsWith("`") || line.endsWith("`") ? " " : "";
  return ticks + padding + line + padding + ticks;
}

/** Untrusted text as a fenced block that it cannot close. */
export function fencedBlock(text: string, language = ""): string {
  const body = text.replace(DIRECTION_OVERRIDES, "").replace(LINE_BREAKS_AND_CONTROLS, keepLayout).trimEnd();
  const fence = backticksAround(body, 3);
  return `${fence}${language}\n${body}\n${fence}`;
}

function keepLayout(controls: string): string {
  return controls.replace(/[^\n\t]/g, "");
}

/** A table. Its cells are Markdown: pass untrusted text through `inlineText` or `codeSpan` first. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.map(cell).join(" | ")} |`).join("\n");
}

/** A pipe ends a cell even inside a code span, unless an odd number of backslashes stands before it. */
function cell(markdown: string): string {
  return oneLine(markdown).replace(/\\[^]|\|/g, (match) => match === "|" ? "\\|" : match);
}

/** A list with bullets. Its items are Markdown; an item's further lines, such as a nested list, are indented. */
export function bulletList(items: readonly string[]): string {
  return items.map((item) => `- ${item.replaceAll("\n", "\n  ")}`).join("\n");
}

/** Blocks with an empty line between them; empty and absent ones are left out. */
export function joinBlocks(blocks: readonly (string | undefined | false)[]): string {
  return blocks.filter(Boolean).join("\n\n");
}
