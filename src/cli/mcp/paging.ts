// Keeps an answer small enough for a model's context, and says how to get what was left out.
import { counted, printable } from "../../output/formats/terminal_text.ts";

/** The results of one page, unless the caller asks for another number. */
export const PAGE_SIZE = 50;
/** The characters of one page. What an answer says around it is bounded too, so that no answer passes 20,000. */
const PAGE_LENGTH = 12_000;
const WRAP_LENGTH = 1_000;

/** Which results a caller asks for. */
export interface Paging {
  offset?: number;
  limit?: number;
}

/** As many items as fit, one a line, then a line that says how to go on. `lineOf` has to bound its line. */
export function page<T>(items: T[], lineOf: (item: T) => string, { offset = 0, limit = PAGE_SIZE }: Paging): string[] {
  if (offset >= items.length) return [`${items.length} in all, so there is nothing at offset ${offset}.`];
  const lines: string[] = [];
  let length = 0;
  for (const item of items.slice(offset, offset + limit)) {
    const line = lineOf(item);
    length += line.length + 1;
    if (length > PAGE_LENGTH) break;
    lines.push(line);
  }
  const end = offset + lines.length;
  return [...lines, end < items.length ? `${end} of ${items.length}. Use offset ${end} for more.` : `${end} in all.`];
}

/** A page of a text's lines, of which long ones are wrapped. A text that fits is given as it is. */
export function pageOfText(text: string, offset = 0): string[] {
  const lines = text.split("\n").flatMap(wrapped);
  const shown = page(lines, (line) => line, { offset, limit: Infinity });
  const isWhole = offset === 0 && shown.length > lines.length;
  return isWhole ? lines : shown;
}

/** Breaks after a space where there is one, so that a name stays whole. */
function wrapped(line: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (line.length - start > WRAP_LENGTH) {
    const piece = startOf(line.slice(start), WRAP_LENGTH);
    pieces.push(piece);
    start += piece.length;
  }
  return [...pieces, line.slice(start)].map((piece, index) => index === 0 ? piece : `    … ${piece}`);
}

/** Scanned text on one line of bounded length. A cut is marked, with the tool that gives the rest if there is one. */
export function clipped(text: string, length: number, tool?: string): string {
  const line = printable(text);
  if (line.length <= length) return line;
  const start = startOf(line, length);
  const rest = counted(line.length - start.length, "more character");
  return `${start}… (${rest}${tool ? `: use the tool ${tool}` : ""})`;
}

/** At most `length` characters, ending at a space if one is near, and never in half a character. */
function startOf(text: string, length: number): string {
  const start = text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
  const afterSpace = start.lastIndexOf(" ") + 1;
  return afterSpace > length / 2 ? start.slice(0, afterSpace) : start;
}
