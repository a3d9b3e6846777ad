// https://doc.rust-lang.org/reference/tokens.html
import type { LineFinder } from "../../../../formats/lines.ts";

/** One token, or a group in brackets. */
export interface Token {
  /** A group's is its opening bracket. That of a fragment which a macro has parsed is empty. */
  text: string;
  isSpaced: boolean;
  inner?: Token[];
  /** Absent for what a macro's definition contributes. */
  line?: number;
}

export const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
export const IDENTIFIER = /^(r#)?[A-Za-z_]\w*$/;
const MAX_NESTING = 100;
const TOKEN = new RegExp(
  [
    String.raw`(\s+|//[^\n]*|/\*[\s\S]*?(?:\*/|$))`,
    String.raw`b?r(#{0,9})"[\s\S]*?(?:"\2|$)`,
    String.raw`b?"(?:[^"\\]|\\[\s\S])*"?`,
    String.raw`b?'(?:[^'\\]|\\.[^']{0,8})'`,
    String.raw`\d\w*(?:\.\d\w*)?`,
    String.raw`(?:r#|')?\w+`,
    String.raw`::|->|=>|[=!<]=|\.\.[.=]?|&&|\|\||[\s\S]`,
  ].join("|"),
  "y",
);

/** The group that opens at an offset, and the offset after it. Undefined where it does not close. */
export function groupAt(text: string, start: number, lineAt?: LineFinder): [Token, number] | undefined {
  const open: Token[] = [];
  let isSpaced = false;
  TOKEN.lastIndex = start;
  for (let match; (match = TOKEN.exec(text)) && open.length < MAX_NESTING;) {
    const [written, blank] = match;
    if (/^[)\]}]$/.test(written)) {
      const closed = open.pop()!;
      if (open.length === 0) return [closed, TOKEN.lastIndex];
    } else if (!blank) {
      const token: Token = { text: written, isSpaced, line: lineAt?.(match.index) };
      open.at(-1)?.inner?.push(token);
      if (Object.hasOwn(CLOSERS, written)) open.push(Object.assign(token, { inner: [] }));
    }
    isSpaced = blank !== undefined;
  }
}

/** Tokens that stand in the place of another, with its space before them. */
export function inPlaceOf({ isSpaced }: Token, [first, ...rest]: Token[]): Token[] {
  return first ? [{ ...first, isSpaced }, ...rest] : [];
}
