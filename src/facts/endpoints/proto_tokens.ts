// https://protobuf.dev/reference/protobuf/proto3-spec/#lexical_elements
import { lineFinder } from "../../formats/lines.ts";
import { capped } from "../../inventory/guard.ts";

const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|[\w.]+|[{};]/g;
const MAX_COMMENT_LENGTH = 400;

/** A name, a number, a string, a brace or a semicolon. Other signs are dropped. */
export interface Token {
  text: string;
  line: number;
  /** How many braces are open. */
  depth: number;
  /** The comment that ends on the line above. */
  comment?: string;
}

export function tokenize(source: string): Token[] {
  const lineAt = lineFinder(source);
  const tokens: Token[] = [];
  let depth = 0;
  let comment = { text: "", lastLine: -1 };
  for (const { 0: text, index } of source.matchAll(TOKEN)) {
    const line = lineAt(index);
    const above = comment.lastLine === line - 1 ? comment.text : "";
    if (!text.startsWith("/")) {
      if (text === "}") depth = Math.max(0, depth - 1);
      tokens.push({ text, line, depth, comment: above ? capped(above) : undefined });
      if (text === "{") depth++;
    } else if (tokens.at(-1)?.line !== line) {
      const words = text.slice(0, MAX_COMMENT_LENGTH).replace(/^\/[/*]+|\*\/$|^[ \t]{0,40}\*(?!\/)/gm, "");
      const joined = `${above} ${words}`.replace(/\s+/g, " ").trim().slice(0, MAX_COMMENT_LENGTH);
      comment = { text: joined, lastLine: lineAt(index + text.length - 1) };
    }
  }
  return tokens;
}
