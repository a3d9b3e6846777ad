// The arguments of macros and attributes are only tokens. These are the expressions that can be read from them.
import type { Arg, Node } from "../../ir/nodes.ts";
import { captures } from "../declaration_index.ts";
import type { Syntax } from "../lowerer.ts";
import type { RustLowerer } from "./rust_lowerer.ts";

const MAX_DEPTH = 16;
const MAX_TOKENS_OF_A_TYPE = 60;
const RANGE = /^\[(\d{0,9})\.\.(?:(\d{1,9})|\w{1,60}\.len\(\) - (\d{1,9}))?\]$/;

/** The call of a macro. Its name is apart from that of any function, unless the evaluator knows it as one. */
function macroCall(l: RustLowerer, at: Syntax, name: string, args: Arg[]): Node {
  const template = args[0]?.value;
  if (name === "vec") return l.list(at, args);
  if (/^concat(cp)?$/.test(name)) return l.call(l.name(at, "concat"), args);
  if (!/^format(cp)?$/.test(name) || template?.kind !== "literal") return l.call(l.name(at, `${name}!`), args);
  const captured = captures(String(template.value), /(?<!\{)\{([A-Za-z_]\w*)\}/g);
  return l.call(l.name(at, "format"), [...args, ...captured.map((it) => l.entry(at, l.name(at, it), it))]);
}

/** A macro with its tokens. `json!` stands for the value that it spells. */
export function lowerMacro(l: RustLowerer, at: Syntax, name: string, tree: Syntax | undefined, depth = 0): Node {
  const tokens = tree?.children.slice(1, -1) ?? [];
  if (name !== "json" || tokens.length === 0) return macroCall(l, at, name, tokenArguments(l, tree, depth));
  return l.call(l.name(at, "json!"), [jsonOf(l, tokens, depth)]);
}

function jsonOf(l: RustLowerer, given: Syntax[], depth: number): Node {
  const tokens = given.filter((it) => !it.isExtra && l.source[it.startIndex] !== "&");
  const [first = given[0]!, other] = tokens;
  const opener = first.type === "token_tree" && !other ? l.source[first.startIndex] : undefined;
  if (depth >= MAX_DEPTH || tokens.length === 0) return l.unknown(first);
  if (opener !== "{" && opener !== "[") {
    return l.text(first) === "null" ? l.literal(first, null) : expressionOf(l, tokens, depth);
  }
  const isComma = (token: Syntax) => l.text(token) === ",";
  const items = splitAt(first.children.slice(1, -1).filter((it) => isComma(it) || !it.isExtra), isComma);
  if (opener === "[") return l.list(first, items.map((it) => jsonOf(l, it, depth + 1)));
  return l.record(
    first,
    items.filter((it) => it[1]?.type === ":" && it[2]).map(([key, , ...value]) => (
      { key: expressionOf(l, [key!], depth), value: jsonOf(l, value, depth + 1) }
    )),
  );
}

/** The literals, paths, calls and `key = value` in a tree of tokens. */
export function tokenArguments(l: RustLowerer, tree: Syntax | undefined, depth = 0): Arg[] {
  return piecesOf(l, depth < MAX_DEPTH ? tree?.children.slice(1, -1) ?? [] : []).map((tokens) => {
    const isNamed = tokens.length > 2 && l.text(tokens[1]) === "=";
    return isNamed
      ? l.entry(tokens[0]!, expressionOf(l, tokens.slice(2), depth), l.text(tokens[0]).replaceAll('"', ""))
      : { value: expressionOf(l, tokens, depth) };
  });
}

/** A piece ends at a comma, or at the arrow of an arm, whose block is passed over. So is a leading `label:`. */
function piecesOf(l: RustLowerer, tokens: Syntax[]): Syntax[][] {
  const pieces: Syntax[][] = [[]];
  let inTypeUntil = 0;
  tokens.forEach((token, index) => {
    const piece = pieces.at(-1)!;
    if (index >= inTypeUntil) inTypeUntil = endOfTypeArguments(l, tokens, index);
    const initial = l.source[token.startIndex];
    const [isBorrow, isArm] = [initial === "&", initial === "{" && tokens[index - 1]?.type === "=>"];
    const endsLabel = token.type === ":" && piece.length === 1;
    if (index < inTypeUntil && !isBorrow) piece.push(token);
    else if (initial === "," || token.type === "=>") pieces.push([]);
    else if (endsLabel) piece.pop();
    else if (!token.isExtra && !isArm && !isBorrow) piece.push(token);
  });
  return pieces.filter(({ length }) => length > 0);
}

/** The position after the `>` that closes a type's `<`, or 0 where none opens here. */
function endOfTypeArguments(l: RustLowerer, tokens: Syntax[], start: number): number {
  if (tokens[start]?.type !== "<") return 0;
  const name = tokens[start - (tokens[start - 1]?.type === "::" ? 2 : 1)];
  if (!/^[A-Z]/.test(l.source[name?.startIndex ?? -1] ?? "")) return 0;
  let open = 0;
  for (let next = start; next < Math.min(tokens.length, start + MAX_TOKENS_OF_A_TYPE); next++) {
    const { type } = tokens[next]!;
    open += type === "<" ? 1 : /^>+$/.test(type) ? -type.length : 0;
    if (open <= 0) return next + 1;
  }
  return 0;
}

/** The type that some tokens spell, such as `Page<Vec<User>>`. */
function typeOf(l: RustLowerer, tokens: Syntax[]): Node {
  const at = tokens[0]!;
  const withoutLifetimes = tokens.map((it) => l.text(it)).join(" ").replace(/' ?\w+ ?,?/g, "");
  const words = withoutLifetimes.match(/\w+|[<>,[\]]/g)?.slice(0, MAX_TOKENS_OF_A_TYPE) ?? [];
  let next = 0;
  function read(): Node {
    if (words[next] === "[") {
      next++;
      const item = read();
      next++;
      return l.arrayOf(at, item);
    }
    const path: string[] = [];
    while (/^\w/.test(words[next] ?? "")) path.push(words[next++]!);
    const args: Node[] = [];
    if (words[next] === "<") {
      do if (words[++next] !== ">") args.push(read()); while (words[next] === ",");
      next++;
    }
    return path.at(-1) === "Option" && args[0] ? l.nullable(at, args[0]) : l.withTypeArgs(l.pathOf(at, path), args);
  }
  return read();
}

/** A group in parentheses that has keys is a call of `(`, which keeps them. */
function groupOf(l: RustLowerer, tree: Syntax, depth: number): Node {
  const items = tokenArguments(l, tree, depth + 1);
  const hasKeys = l.source[tree.startIndex] === "(" && items.some(({ key }) => key);
  return hasKeys ? l.call(l.name(tree, "("), items) : l.list(tree, items);
}

/** Tokens that are no single expression have an unknown value, but the calls among them still count. */
function expressionOf(l: RustLowerer, tokens: Syntax[], depth: number): Node {
  if (tokens.some(({ type }) => type === "/")) return quotientOf(l, tokens, depth);
  const opener = tokens.findIndex(({ type }) => type === "<");
  if (opener > 0 && endOfTypeArguments(l, tokens, opener) === tokens.length) return typeOf(l, tokens);
  const [sign, digits, more] = tokens;
  if (sign!.type === "-" && /^(integer|float)_literal$/.test(digits?.type ?? "") && !more) {
    return l.negated(sign!, l.number(digits!));
  }
  const chains: Node[] = [];
  for (let next = 0; next < tokens.length;) {
    const [chain, end] = chainAt(l, tokens, next, depth);
    chains.push(chain);
    next = end;
  }
  if (chains.length === 1) return chains[0]!;
  return l.unknown(tokens[0]!, chains.filter(({ kind }) => kind !== "name"));
}

/** A path or a literal with the members and calls after it, and the position of the token that follows. */
function chainAt(l: RustLowerer, tokens: Syntax[], start: number, depth: number): [Node, number] {
  const first = tokens[start]!;
  let next = start + 1;
  const path = [l.text(first)];
  for (; l.text(tokens[next]) === "::"; next += 2) path.push(l.text(tokens[next + 1]));
  let node = first.type === "token_tree"
    ? groupOf(l, first, depth)
    : first.type.endsWith("literal")
    ? l.one(first)
    : l.pathOf(first, path);
  if (l.text(tokens[next]) === "!" && tokens[next + 1]?.type === "token_tree") {
    node = lowerMacro(l, first, path.at(-1)!, tokens[next + 1], depth + 1);
    next += 2;
  }
  if (!first.isNamed && path.length === 1) return [node, next];
  for (; next < tokens.length; next++) {
    const token = tokens[next]!;
    if (token.type === "token_tree") {
      node = sliceOf(l, node, token) ?? l.call(node, tokenArguments(l, token, depth + 1));
    } else if (l.text(token) === ".") node = l.member(node, tokens[++next]);
    else break;
  }
  return [node, next];
}

/** `[1..]`, or `[1..text.len() - 1]`. */
function sliceOf(l: RustLowerer, whole: Node, tree: Syntax): Node | undefined {
  const [, from, to, less] = RANGE.exec(l.text(tree)) ?? [];
  if (from === undefined) return undefined;
  const bounds = [Number(from), ...to ? [Number(to)] : less ? [-Number(less)] : []];
  return l.call(l.member(whole, "slice"), bounds.map((it) => l.literal(tree, it)));
}

/** `a / b / c` is a call of `/`, whose value is not known and whose operands can be read. */
function quotientOf(l: RustLowerer, tokens: Syntax[], depth: number): Node {
  const operands = splitAt(tokens, ({ type }) => type === "/").map((it) => expressionOf(l, it, depth));
  return l.call(l.name(tokens[0]!, "/"), operands);
}

/** The runs of tokens between separators. None is empty. */
function splitAt(tokens: Syntax[], isSeparator: (token: Syntax) => boolean): Syntax[][] {
  const runs: Syntax[][] = [[]];
  for (const token of tokens) {
    if (isSeparator(token)) runs.push([]);
    else runs.at(-1)!.push(token);
  }
  return runs.filter(({ length }) => length > 0);
}
