// https://www.doctrine-project.org/projects/doctrine-annotations/en/current/
import type { Arg, Declared, Node } from "../../ir/nodes.ts";
import type { Lowerer, Syntax } from "../lowerer.ts";

const TOKEN = /"[^"]*"|-?\d{1,20}\.\d{1,20}|-\d{1,20}|@?[\w\\]+(?:::\w+)?|[(){}=:,]/g;
const MAX_DEPTH = 24;

/**
 * The annotations in the comment before a declaration, which PHP used before it had attributes. A comment that has any
 * is a part of the declaration.
 */
export function docblockOf(
  l: Lowerer,
  syntax: Syntax,
  classNamed: (name: string) => Node,
): Pick<Declared, "annotations" | "start" | "doc"> {
  const before = l.source.slice(Math.max(0, syntax.startIndex - 40), syntax.startIndex);
  // swagger-php reads each of several comments in a row.
  const inRow = before.trimEnd().endsWith("*/") ? commentsAbove(syntax) : [];
  const comments = inRow.filter((it) => l.text(it).startsWith("/**") && /@\\?[A-Z]/.test(l.text(it)));
  if (comments.length === 0) return { annotations: [] };
  return {
    annotations: comments.flatMap((it) => annotationsIn(l, syntax, l.text(it).match(TOKEN) ?? [], classNamed)),
    start: comments[0]!.startIndex,
    doc: l.text(inRow.at(-1)).slice(3, -2).replace(/^[ \t]{0,80}\*? ?/gm, "").trim(),
  };
}

function commentsAbove({ parent, startIndex }: Syntax): Syntax[] {
  const siblings = parent?.children ?? [];
  const end = siblings.findLastIndex(({ endIndex }) => endIndex <= startIndex) + 1;
  let start = end;
  while (start > 0 && (siblings[start - 1]!.type === "comment" || !siblings[start - 1]!.isNamed)) start--;
  return siblings.slice(start, end).filter(({ isNamed }) => isNamed);
}

function annotationsIn(l: Lowerer, syntax: Syntax, tokens: string[], classNamed: (name: string) => Node): Node[] {
  let next = 0;

  function listUntil(closer: string, depth: number): Arg[] {
    const items: Arg[] = [];
    while (next < tokens.length && tokens[next++] !== closer) {
      if (tokens[next - 1] === ",") continue;
      const key = /^[=:]$/.test(tokens[next] ?? "") ? tokens[(next += 2) - 3]!.replaceAll('"', "") : undefined;
      const value = valueOf(tokens[next - 1] ?? "", depth + 1);
      items.push(key ? l.entry(syntax, value, key) : { value });
    }
    return items;
  }

  function valueOf(token: string, depth: number): Node {
    if (depth > MAX_DEPTH) return l.unknown(syntax);
    if (token === "{") {
      const items = listUntil("}", depth);
      return items.some(({ key }) => key) ? l.record(syntax, items) : l.list(syntax, items);
    }
    if (/^(true|false)$/i.test(token)) return l.literal(syntax, token.toLowerCase() === "true");
    const [, holder, constant] = /^([\w\\]+)::(\w+)$/.exec(token) ?? [];
    if (holder) return constant === "class" ? classNamed(holder) : l.member(classNamed(holder), constant);
    if (!token.startsWith("@")) return l.literal(syntax, token.replace(/^"|"$/g, ""));
    const args = tokens[next] === "(" && ++next ? listUntil(")", depth) : [];
    return l.call(classNamed(token.slice(1)), args);
  }

  const annotations: Node[] = [];
  while (next < tokens.length) if (/^@\\?[A-Z]/.test(tokens[next++]!)) annotations.push(valueOf(tokens[next - 1]!, 0));
  return annotations;
}
