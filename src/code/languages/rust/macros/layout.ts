// Writes an expansion on the lines of its invocation, so that each fact keeps the line that spells it.
import { CLOSERS, type Token } from "./tokens.ts";

const STAYS_BEHIND = /^[)\]},;]$/;
const OPERATOR = /^([-+/%]|==|!=|&&|\|\||as)$/;
const DOC_COMMENT = /^\s*\/\/\//;

/** Each bracket as a token of its own. A parsed fragment gets parentheses where it has an operator. */
function flattened(tokens: Token[], into: Token[] = []): Token[] {
  for (const token of tokens) {
    const opener = token.text || (token.inner?.some(({ text }) => OPERATOR.test(text)) && isValue(token) ? "(" : "");
    into.push({ ...token, text: opener });
    if (!token.inner) continue;
    const [first, ...rest] = token.inner;
    flattened(first && !token.text ? [{ ...first, isSpaced: false }, ...rest] : token.inner, into);
    if (opener) into.push({ text: CLOSERS[opener]!, isSpaced: false });
  }
  return into;
}

function isValue({ inner }: Token): boolean {
  return !/^(dyn|impl)$/.test(inner![0]!.text);
}

/** What a definition contributes goes on the line of the next token that the invocation gave. */
function withLines(tokens: Token[]): Token[] {
  let coming: number | undefined;
  for (const token of tokens.toReversed()) {
    if (STAYS_BEHIND.test(token.text)) token.line = undefined;
    else coming = token.line ??= coming;
  }
  return tokens;
}

/** The text of some tokens, with as many lines as `written`, which starts on `firstLine` and gives the doc comments. */
export function layOut(tokens: Token[], written: string, firstLine: number): string {
  const lines = written.split("\n");
  let [text, at, last] = ["", 0, ""];
  for (const { text: word, isSpaced, line = firstLine } of withLines(flattened(tokens))) {
    const wanted = Math.min(line - firstLine, lines.length - 1);
    if (at >= wanted && (isSpaced || (/\w/.test(last) && /^\w/.test(word)))) text += " ";
    while (at < wanted) text += ++at < wanted && DOC_COMMENT.test(lines[at]!) ? `\n${lines[at]}` : "\n";
    const breaks = word.split("\n").length - 1;
    const fits = at === wanted && at + breaks < lines.length;
    text += fits ? word : word.replaceAll("\n", " ");
    if (fits) at += breaks;
    last = word.at(-1) ?? last;
  }
  return text + "\n".repeat(lines.length - 1 - at);
}

/** Tokens on one line, as `stringify!` gives them. */
export function spelled(tokens: Token[]): string {
  return layOut(tokens, "", 1).trim();
}
