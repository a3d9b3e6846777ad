// The arguments of macros and attributes are only tokens. These are the expressions that can be read from them.
import type { Arg, Node } from "../../ir/nodes.ts";
import { captures } from "../declaration_index.ts";
import type { Syntax } from "../lowerer.ts";
import type { RustLowerer } from "./rust_lowerer.ts";

const MAX_DEPTH = 16;

/** The call of a macro. Its name is apart from that of any function, unless the evaluator knows it as one. */
export function macroCall(l: RustLowerer, at: Syntax, name: string, args: Arg[]): Node {
  const template = args[0]?.value;
  if (name === "vec") return l.list(at, args);
  if (/^concat(cp)?$/.test(name)) return l.call(l.name(at, "concat"), args);
  if (!/^format(cp)?$/.test(name) || template?.kind !== "literal") return l.call(l.name(at, `${name}!`), args);
  const captured = captures(String(template.value), /(?<!\{)\{([A-Za-z_]\w*)\}/g);
  return l.call(l.name(at, "format"), [...args, ...captured.map((it) => l.entry(at, l.name(at, it), it))]);
}

/** The literals, paths, calls and `key = value` in a tree of tokens. */
export function tokenArguments(l: RustLowerer, tree: Syntax | undefined, depth = 0): Arg[] {
  return piecesOf(l, depth < MAX_DEPTH ? tree?.children.slice(1, -1) ?? [] : []).map((tokens) => {
    const isNamed = tokens.length > 2 && l.text(tokens[1]) === "=";
    return isNamed
      ? l.entry(tokens[0]!, expressionOf(l, tokens.slice(2), depth))
      : { value: expressionOf(l, tokens, depth) };
  });
}

/** A piece ends at a comma, or at the arrow of an arm, whose block is passed over. So is a leading `label:`. */
function piecesOf(l: RustLowerer, tokens: Syntax[]): Syntax[][] {
  const pieces: Syntax[][] = [[]];
  tokens.forEach((token, index) => {
    const piece = pieces.at(-1)!;
    const isArm = l.source[token.startIndex] === "{" && tokens[index - 1]?.type === "=>";
    if (l.source[token.startIndex] === "," || token.type === "=>") pieces.push([]);
    else if (token.type === ":" && piece.length === 1) piece.pop();
    else if (!token.isExtra && !isArm && l.source[token.startIndex] !== "&") piece.push(token);
  });
  return pieces.filter(({ length }) => length > 0);
}

/** Tokens that are no single expression have an unknown value, but the calls among them still count. */
function expressionOf(l: RustLowerer, tokens: Syntax[], depth: number): Node {
  if (tokens.some(({ type }) => type === "/")) return quotientOf(l, tokens, depth);
  const chains: Node[] = [];
  for (let next = 0; next < tokens.length;) {
    const [chain, end] = chainAt(l, tokens, next, depth);
    chains.push(chain);
    next = end;
  }
  if (chains.length === 1) return chains[0]!;
  return { kind: "opaque", line: tokens[0]!.line, children: chains.filter(({ kind }) => kind !== "name") };
}

/** A path or a literal with the members and calls after it, and the position of the token that follows. */
function chainAt(l: RustLowerer, tokens: Syntax[], start: number, depth: number): [Node, number] {
  const first = tokens[start]!;
  let next = start + 1;
  const path = [l.text(first)];
  for (; l.text(tokens[next]) === "::"; next += 2) path.push(l.text(tokens[next + 1]));
  let node = first.type === "token_tree"
    ? l.list(first, tokenArguments(l, first, depth + 1))
    : first.type.endsWith("literal")
    ? l.one(first)
    : l.pathOf(first, path);
  if (l.text(tokens[next]) === "!" && tokens[next + 1]?.type === "token_tree") {
    node = macroCall(l, first, path.at(-1)!, tokenArguments(l, tokens[next + 1], depth + 1));
    next += 2;
  }
  if (!first.isNamed && path.length === 1) return [node, next];
  for (; next < tokens.length; next++) {
    const token = tokens[next]!;
    if (token.type === "token_tree") node = l.call(node, tokenArguments(l, token, depth + 1));
    else if (l.text(token) === ".") node = l.member(node, tokens[++next]);
    else break;
  }
  return [node, next];
}

/** `a / b / c` is a call of `/`, whose value is not known and whose operands can be read. */
function quotientOf(l: RustLowerer, tokens: Syntax[], depth: number): Node {
  const operands: Syntax[][] = [[]];
  for (const token of tokens) token.type === "/" ? operands.push([]) : operands.at(-1)!.push(token);
  const given = operands.filter(({ length }) => length > 0).map((it) => expressionOf(l, it, depth));
  return l.call(l.name(tokens[0]!, "/"), given);
}
