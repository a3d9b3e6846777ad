// Some manifests are programs. They are never run: these helpers read the literal parts of their text.
import { type Line, type LineFinder, lineFinder } from "../../formats/lines.ts";

const STRING = /(?<!\\)(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/g;
const COMMENTS = {
  "#": new RegExp(`${STRING.source}|#.*`, "g"),
  "//": new RegExp(`${STRING.source}|//.*|/\\*[^]*?(?:\\*/|$)`, "g"),
};
const STRING_OR_BRACKET = new RegExp(`${STRING.source}|[()[\\]{}]`, "g");

/** A build script without its comments. Offsets and lines are those of the file. */
export class ScriptText {
  readonly text: string;
  readonly lineAt: LineFinder;

  constructor(source: string, commentMark: "#" | "//") {
    this.text = source.replace(COMMENTS[commentMark], (it) => /^["']/.test(it) ? it : it.replace(/[^\n]/g, " "));
    this.lineAt = lineFinder(this.text);
  }

  /** The first group of the first match. */
  find(pattern: RegExp): { text: string | undefined; line: number } {
    const match = pattern.exec(this.text);
    return { text: match?.slice(1).find(Boolean), line: this.lineAt(match?.index ?? 0) };
  }

  /** The offset of the bracket that closes the one at `start`. */
  closingBracket(start: number): number {
    let depth = 0;
    STRING_OR_BRACKET.lastIndex = start;
    for (let token; (token = STRING_OR_BRACKET.exec(this.text));) {
      if ("([{".includes(token[0])) depth++;
      else if (")]}".includes(token[0]) && --depth === 0) return token.index;
    }
    return this.text.length;
  }

  /** The contents of the string literals between two offsets. */
  strings(start: number, end: number): (Line & { end: number })[] {
    return [...this.text.slice(start, end).matchAll(STRING)].map(({ 0: literal, index }) => (
      { text: literal.slice(1, -1), line: this.lineAt(start + index), end: start + index + literal.length }
    ));
  }
}
