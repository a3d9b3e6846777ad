// Patterns and the tokens of macros are no expressions, yet a server without a router spells its routes there.
import type { Node } from "../../ir/nodes.ts";
import { field, parts, type Syntax } from "../lowerer.ts";
import type { RustLowerer } from "./rust_lowerer.ts";

const MAX_DEPTH = 4;
const VERB = /^&?(?:\w{1,40}::){0,3}"?(GET|POST|PUT|PATCH|DELETE)"?$/i;
const HAS_ROW = /\b(?:GET|POST|PUT|PATCH|DELETE) {1,9}"\//;

function row(l: RustLowerer, verb: string, path: Syntax, handler: Node): Node {
  return l.list(path, [l.literal(path, verb.toUpperCase()), l.one(path), handler]);
}

const isPath = (l: RustLowerer, it: Syntax) => it.type === "string_literal" && l.source[it.startIndex + 1] === "/";

function choicesIn(pattern: Syntax | undefined, depth = 0): Syntax[] {
  if (pattern?.type !== "or_pattern" || depth > MAX_DEPTH) return pattern ? [pattern] : [];
  return parts(pattern).flatMap((it) => choicesIn(it, depth + 1));
}

/** An arm such as `(&Method::GET, "/users") => list(request)`, as a list of its verb, its path and its handler. */
export function rowsOfArm(l: RustLowerer, arm: Syntax): Node[] {
  const tuples = choicesIn(parts(field(arm, "pattern"))[0]).filter(({ type }) => type === "tuple_pattern");
  return tuples.flatMap((tuple) => {
    const items = parts(tuple).flatMap((it) => choicesIn(it));
    const verbs = items.flatMap((it) => VERB.exec(l.text(it))?.[1] ?? []);
    const called = /^(?:\w{1,60}(?:::|\.)){0,4}([a-z_]\w{0,80})\(/.exec(l.text(field(arm, "value")))?.[1];
    const handler = called ? l.name(arm, called) : l.unknown(arm);
    return items.filter((it) => isPath(l, it)).flatMap((path) => verbs.map((verb) => row(l, verb, path, handler)));
  });
}

/** The same for each `GET "/users" => list` among a macro's tokens. */
export function rowsInTokens(l: RustLowerer, tree: Syntax | undefined, depth = 0): Node[] {
  if (!tree || depth > MAX_DEPTH || !HAS_ROW.test(l.text(tree))) return [];
  return tree.children.flatMap((token, at, all) => {
    if (token.type === "token_tree") return rowsInTokens(l, token, depth + 1);
    const verb = isPath(l, token) ? VERB.exec(l.text(all[at - 1]))?.[1] : undefined;
    const handler = all.slice(at + 1, at + 3).find(({ type }) => type === "identifier");
    return verb ? row(l, verb, token, handler ? l.name(handler) : l.unknown(token)) : [];
  });
}
