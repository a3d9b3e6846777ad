// https://docs.rs/paste
import { pascalCase, snakeCase } from "../../../../formats/inflection.ts";
import type { Token } from "./tokens.ts";

const CASES = new Map<string, (word: string) => string>([
  ["lower", (word) => word.toLowerCase()],
  ["upper", (word) => word.toUpperCase()],
  ["snake", snakeCase],
  ["camel", pascalCase],
]);

/** Makes one name of each `[<a b>]`. */
export function pasted(tokens: Token[]): Token[] {
  return tokens.map((token) => {
    const { text, inner, isSpaced } = token;
    if (!inner) return token;
    if (text !== "[" || inner[0]?.text !== "<" || inner.at(-1)!.text !== ">") return { ...token, inner: pasted(inner) };
    return { text: nameFrom(inner.slice(1, -1)), isSpaced, line: inner.find(({ line }) => line)?.line };
  });
}

function nameFrom(pieces: Token[]): string {
  const words: string[] = [];
  pieces.forEach(({ text }, at) => {
    const change = pieces[at - 1]?.text === ":" ? CASES.get(text) : undefined;
    if (change) words.push(change(words.pop() ?? ""));
    else if (text !== ":") words.push(text.replace(/^r#|\W/g, ""));
  });
  return words.join("");
}
