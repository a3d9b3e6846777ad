// The arguments of macros and attributes are only tokens. These are the expressions that can be read from them.
import type { Arg, Node } from "../../ir/nodes.ts";
import type { Syntax } from "../lowerer.ts";
import type { RustLowerer } from "./lower.ts";

const MAX_DEPTH = 16;

/** The pieces between commas: literals, paths, calls and `key = value`. */
export function tokenArguments(l: RustLowerer, tree: Syntax | undefined, depth = 0): Arg[] {
  const pieces: Syntax[][] = [[]];
  for (const token of depth < MAX_DEPTH ? tree?.children.slice(1, -1) ?? [] : []) {
    if (l.source[token.startIndex] === ",") pieces.push([]);
    else if (!token.isExtra && l.source[token.startIndex] !== "&") pieces.at(-1)!.push(token);
  }
  return pieces.filter(({ length }) => length > 0).map((tokens) => {
    const isNamed = tokens.length > 2 && l.text(tokens[1]) === "=";
    return isNamed
      ? l.entry(tokens[0]!, expressionOf(l, tokens.slice(2), depth))
      : { value: expressionOf(l, tokens, depth) };
  });
}

function expressionOf(l: RustLowerer, tokens: Syntax[], depth: number): Node {
  const first = tokens[0]!;
  let next = 1;
  const path = [l.text(first)];
  for (; l.text(tokens[next]) === "::"; next += 2) path.push(l.text(tokens[next + 1]));
  let node = first.type === "token_tree"
    ? l.list(first, tokenArguments(l, first, depth + 1))
    : first.type.endsWith("literal")
    ? l.one(first)
    : l.pathOf(first, path);
  for (; next < tokens.length; next++) {
    const token = tokens[next]!;
    if (token.type === "token_tree") node = l.call(node, tokenArguments(l, token, depth + 1));
    else if (l.text(token) === ".") node = l.member(node, tokens[++next]);
    else if (l.text(token) !== "!") return l.unknown(token);
  }
  return node;
}
