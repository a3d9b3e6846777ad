// What searches the text of code must not see its comments, or a comment could change a fact.

/** How comments are written. */
export interface Comments {
  /** What starts one: `//`, `#`, `--`, or a key of `CLOSERS`. */
  openers: string[];
  /** Whether `'` starts a string, and not a character or a lifetime. */
  quotesStrings?: boolean;
  /** Comments that are code, as annotations in a docblock are. */
  code?: RegExp;
}

const CLOSERS: Record<string, string> = { "/*": "*/", "<!--": "-->", "=begin": "\n=end" };
/** Quotes are counted within a line, so that a wrong guess about a string costs no more than that line. */
const MAX_COLUMN = 2000;
/** What stands before a block comment. Anything else makes `/*` a part of a pattern or a glob. */
const BEFORE_BLOCK = /[\s(,;{[]/;
/** What makes `//` or `#` a part of an address, a pattern or an expression. */
const BEFORE_OTHER_USE = /[:\\$/?]/;

/** Makes a function that puts spaces in the place of comments. Every other character keeps its offset. */
export function commentBlanker(comments: Comments): (text: string) => string {
  const opener = new RegExp(comments.openers.map((it) => it.replace("*", "\\*")).join("|"), "g");
  return (text) => {
    let [code, copied] = ["", 0];
    opener.lastIndex = 0;
    for (let match; (match = opener.exec(text));) {
      const [start, closer] = [match.index, CLOSERS[match[0]]];
      const end = startsComment(text, start, copied, comments) ? endOfComment(text, start, closer) : undefined;
      if (end === undefined) continue;
      if (end < 0) break;
      opener.lastIndex = end;
      const comment = text.slice(start, end);
      const blank = closer ? comment.split("\n").map(spacesFor).join("\n") : spacesFor(comment);
      code += text.slice(copied, start) + (comments.code?.test(comment) ? comment : blank);
      copied = end;
    }
    return copied === 0 ? text : code + text.slice(copied);
  };
}

function spacesFor(line: string): string {
  return " ".repeat(line.length);
}

/** Negative for a block that never ends. */
function endOfComment(text: string, start: number, closer: string | undefined): number {
  if (closer) {
    const close = text.indexOf(closer, start + 2);
    return close < 0 ? close : close + closer.length;
  }
  const lineEnd = text.indexOf("\n", start);
  return lineEnd < 0 ? text.length : lineEnd;
}

/** `from` is where the last comment ended. */
function startsComment(text: string, at: number, from: number, { quotesStrings }: Comments): boolean {
  const before = text[at - 1] ?? "\n";
  if (text.startsWith("/*", at) ? !BEFORE_BLOCK.test(before) : BEFORE_OTHER_USE.test(before)) return false;
  if (text[at] === "=") return before === "\n";
  // An attribute, or a value inside a string.
  if (text[at] === "#" && (text[at + 1] === "[" || text[at + 1] === "{")) return false;
  let start = at;
  for (; start > from && text[start - 1] !== "\n"; start--) if (at - start > MAX_COLUMN) return false;
  return !endsInString(text, start, at, quotesStrings);
}

function endsInString(text: string, start: number, end: number, quotesStrings = false): boolean {
  let quote: string | undefined;
  for (let at = start; at < end; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (quote) quote = character === quote ? undefined : quote;
    else if (character === '"' || character === "`" || (character === "'" && quotesStrings)) quote = character;
    else if (character === "'" && text[at + 2] === "'") at += 2;
  }
  return quote !== undefined;
}
