// Markdown as the pieces that can belong to different authors: headings, paragraphs, items, rows and fenced blocks.
import { checksum } from "./checksum.ts";

/** What a document's record holds of a piece. */
export interface Mark {
  /** Changes with any edit, but not with a formatter's work. */
  wording: string;
  /** Changes only with the facts. Empty for a piece that states none. */
  facts: string;
  isHeading: boolean;
}

export interface Piece extends Mark {
  text: string;
  kind: "heading" | "row" | "item" | "fence" | "prose";
  /** The line ends between the piece before and this one. */
  gap: string;
}

const KINDS: [Piece["kind"], RegExp][] = [
  ["heading", /^#{1,6} /],
  ["row", /^\|/],
  ["item", /^ {0,8}(?:[-*+]|\d{1,9}[.)]) /],
  ["fence", /^(?:```|~~~)/],
];
const MAX_WRAPPED_LINES = 30;
/** Joining lines is dear, so a document has a budget for it that no real one exhausts. */
const MAX_CHARACTERS_JOINED = 5_000_000;

// These two follow the wording of the documents. What they match changes with any file that is added.
const STATES_NO_FACT = [
  /^None identified\.$/,
  /^```text\n[├└]── /,
  /^- \d+ (?:test files?:|environment files?:|places? that the scan )/,
  // A language that nothing configures.
  /^\| [^|]{1,40} \| \d+ \| [\d.]+% \| — \|$/,
];
const COUNTS_AND_DATES =
  /\b\d{1,9} (?:migration )?files?\b(?:, mainly in [^,]{1,99}(?:, (?!with )[^,]{1,99}){0,9})?|\| \d{1,9} \| [\d.]{1,5}% |(?<=^_Extracted on )[\d-]+/g;

/** Text without the choices that formatters make: wrapping, padding, escapes, and the marks of lists and emphasis. */
export function unformatted(text: string): string {
  return text
    .replace(/^ {0,8}(?:[-*+]|\d{1,9}[.)]) /, "-")
    .replace(/[\s\\]+/g, "")
    .replace(/[-`]+/g, (run) => run.replace(/(.)\1+/g, "$1"))
    .replaceAll("*", "_")
    .replaceAll("'", '"');
}

export function markOf(text: string): Mark {
  const wording = checksum(unformatted(text));
  const facts = STATES_NO_FACT.some((pattern) => pattern.test(text))
    ? ""
    : checksum(unformatted(text.replace(COUNTS_AND_DATES, "")));
  return { wording, facts, isHeading: kindOf(text) === "heading" };
}

function kindOf(text: string): Piece["kind"] {
  return KINDS.find(([, pattern]) => pattern.test(text))?.[0] ?? "prose";
}

/** Whether a piece goes on with the list or table before it. */
export function continuesBlock(piece: Piece | undefined): boolean {
  return piece?.gap === "\n";
}

/** Each line is a piece, but for fenced blocks and for the lines into which a formatter wrapped a `known` piece. */
export function piecesOf(markdown: string, known: Mark[] = []): Piece[] {
  const lines = markdown.split("\n");
  const fenceEnds = fencesIn(lines);
  const wrappedEnd = wrappingFinder(lines, known);
  const pieces: Piece[] = [];
  let gap = "\n\n";
  for (let start = 0; start < lines.length; start++) {
    if (lines[start]!.trim() === "") {
      if (pieces.length > 0) gap += "\n";
      continue;
    }
    const end = fenceEnds.get(start) ?? wrappedEnd(start);
    const text = lines.slice(start, end + 1).join("\n");
    pieces.push({ ...markOf(text), text, kind: kindOf(text), gap });
    [start, gap] = [end, "\n"];
  }
  return pieces;
}

/** The closing line of each fenced block, by its opening line. */
function fencesIn(lines: string[]): Map<number, number> {
  const ends = new Map<number, number>();
  let open: { at: number; fence: string } | undefined;
  for (const [at, line] of lines.entries()) {
    const fence = /^(?:`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[0];
    if (!fence) continue;
    if (!open) open = { at, fence };
    else if (fence.startsWith(open.fence) && line.trim() === fence) {
      ends.set(open.at, at);
      open = undefined;
    }
  }
  return ends;
}

/** Gives the last line of the known piece that starts at a line, or else that line. */
function wrappingFinder(lines: string[], known: Mark[]): (start: number) => number {
  const wordings = new Set(known.map(({ wording }) => wording));
  let budget = MAX_CHARACTERS_JOINED;
  return (start) => {
    let text = lines[start]!;
    for (let end = start + 1; end < start + MAX_WRAPPED_LINES && budget > 0; end++) {
      const line = lines[end] ?? "";
      if (line.trim() === "" || kindOf(line) !== "prose") break;
      text += `\n${line}`;
      budget -= text.length;
      if (wordings.has(checksum(unformatted(text)))) return end;
    }
    return start;
  };
}
