// https://www.php.net/manual/en/language.types.array.php#language.types.array.syntax.destructuring
import type { Node } from "../../ir/nodes.ts";
import type { Lowerer, Syntax } from "../lowerer.ts";

const MAX_DEPTH = 16;

export function isPattern(syntax: Syntax | undefined): boolean {
  return syntax?.type === "list_literal";
}

/** Gives each variable of `[$a, , $c]` or `["key" => $a]` its part of a value. */
export function destructure(l: Lowerer, pattern: Syntax, value: Node, depth = 0): Node[] {
  const whole = l.temporary();
  const nodes: Node[] = [l.bind(pattern, whole, value)];
  const tokens = depth < MAX_DEPTH ? pattern.children.filter(({ isExtra }) => !isExtra) : [];
  let position = 0;
  tokens.forEach((token, index) => {
    if (token.type === ",") position++;
    if (!token.isNamed || tokens[index + 1]?.type === "=>") return;
    const key = tokens[index - 1]?.type === "=>" ? l.one(tokens[index - 2]) : l.literal(token, position);
    const part = l.index(l.name(token, whole), key);
    if (isPattern(token)) nodes.push(...destructure(l, token, part, depth + 1));
    else if (token.type === "variable_name") nodes.push(l.bind(token, l.text(token).slice(1), part));
    else nodes.push(l.assign(l.one(token), part));
  });
  return nodes;
}
