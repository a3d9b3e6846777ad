// Finds the bodies of functions by layout alone, so that they can be parsed when they are entered. Most never are.
// A wrong guess costs only time: it shows when the rest is parsed, and then the whole file is.
import { memoized } from "../../inventory/memoized.ts";
import type { Bodies, Body } from "../ir/language.ts";

/** A parse of its own costs more than a shorter body does. */
const MIN_LENGTH = 32;
const BEFORE_BRACE = /\)(?:[^(){};\n]{1,200}|\n[ \t]{0,80})?\{\n/g;
/** What has parentheses before its brace, and is no function. */
const NO_FUNCTION = /\b(?:class|record|struct|enum|interface|new|switch|match|impl)\b|\]\w|^\s*@\w+\(|[<:,|&] ?$/;
const BRACE = /[{}]/g;

/** Bodies in braces, whose nodes are of some kinds. `prefix` is what a file needs before a block. */
export function bodiesInBraces(kinds: string[], prefix = ""): Bodies {
  return {
    kinds,
    stub: "{}",
    find(text) {
      const bodies: Body[] = [];
      for (let header, from = 0; (header = search(BEFORE_BRACE, text, from));) {
        const start = header.index + header[0].length - 2;
        from = start;
        if (NO_FUNCTION.test(text.slice(text.lastIndexOf("\n", header.index) + 1, start))) continue;
        const end = afterClosingBrace(text, start);
        if (end === undefined) break;
        if (end - start >= MIN_LENGTH && agreesWithIndentation(text, start, end)) bodies.push({ start, end, prefix });
        from = end;
      }
      return bodies;
    },
  };
}

function search(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

function afterClosingBrace(text: string, start: number): number | undefined {
  BRACE.lastIndex = start;
  for (let depth = 0; BRACE.test(text);) {
    depth += text[BRACE.lastIndex - 1] === "{" ? 1 : -1;
    if (depth === 0) return BRACE.lastIndex;
  }
}

/** Braces in strings and comments are counted too, so the closing one has to be the first at its indentation. */
function agreesWithIndentation(text: string, start: number, end: number): boolean {
  const lastLine = text.lastIndexOf("\n", end - 1);
  const closing = text.slice(lastLine, end);
  return closing.trim() === "}" && text.indexOf(closing, start) === lastLine;
}

const DEFINITION =
  /^([ \t]*)(?:async )?def \w+\((?:.*|.*\n(?:\1[ \t].*\n){0,80}\1\).*):\n(?:[ \t]*(?:#.*)?\n){0,20}([ \t]+)/gm;
const NO_STATEMENT = /^\s*(?:#|$)/;
const lineIndentedAtMost = memoized((width: number) => new RegExp(`\\n[ \\t]{0,${width}}[^\\s#]`, "g"));

/** Python's bodies, which reach up to the next line that is indented no deeper than their `def`. */
export const INDENTED_BODIES: Bodies = {
  kinds: ["block"],
  stub: "()",
  find(text) {
    const bodies: Body[] = [];
    for (let header, from = 0; (header = search(DEFINITION, text, from));) {
      const [whole, outer, inner] = header;
      const start = header.index + whole.length;
      const next = search(lineIndentedAtMost(outer!.length), text, start)?.index ?? text.length;
      const end = withoutTrailingComments(text, start, next);
      // An odd number of long quotes means that the next line is inside a string.
      const isWhole = ['"""', "'''"].every((quote) => text.slice(start, end).split(quote).length % 2 === 1);
      if (end - start >= MIN_LENGTH && isWhole) bodies.push({ start, end, prefix: `if 1:\n${inner}` });
      from = next;
    }
    return bodies;
  },
};

function withoutTrailingComments(text: string, start: number, end: number): number {
  for (let above; (above = text.lastIndexOf("\n", end - 1)) > start && NO_STATEMENT.test(text.slice(above, end));) {
    end = above;
  }
  return end;
}
