// Finds the nodes behind the matches of a text filter, also in code that the evaluator has no use for.
import { lineFinder } from "../../formats/lines.ts";
import type { FunctionNode, Node } from "../ir/nodes.ts";
import { hintsIn } from "./renamed_imports.ts";
import { around, EVERYWHERE, offsetsOf, type Spot, spotsIn, visit } from "./spots.ts";
import type { Symbols } from "./symbols.ts";

/** The nodes of a file's top level, and of the declarations in which a global pattern matches. Without a match, none. */
export function spotsNear(s: Symbols, file: string, hint: RegExp): Spot[] {
  const offsets = hintsIn(s, file, hint);
  return offsets.length === 0 ? [] : spotsIn(s, file, around(s, file, offsets), () => true);
}

/**
 * The nodes around the matches on lines where none of some spots passes a test. A lowering leaves out markup, what is
 * thrown, the tests of loops and the like, so these are lowered apart. Text in a string stays a literal.
 */
export function spotsLeftOut(
  s: Symbols,
  file: string,
  hint: RegExp,
  spots: Spot[],
  test: (node: Node) => boolean,
): Spot[] {
  const text = s.sources.text(file);
  const lineAt = lineFinder(text);
  const linesOf = (some: Spot[]) => some.filter(({ node }) => test(node)).map(({ node }) => node.line);
  const seen = new Set(linesOf(spots));
  return offsetsOf(hint, text).flatMap((offset) => {
    const line = lineAt(offset);
    if (seen.has(line)) return [];
    seen.add(line);
    for (const fragment of s.outline(file).fragmentsAt?.(offset) ?? []) {
      const found = spotsOfFragment(s, file, fragment, line);
      if (linesOf(found).includes(line)) return found;
    }
    return [];
  });
}

/** A fragment is read as a closure at the top of its file. */
function spotsOfFragment(s: Symbols, file: string, body: Node[], line: number): Spot[] {
  const closure: FunctionNode = {
    kind: "function",
    name: "",
    line,
    params: [],
    annotations: [],
    modifiers: [],
    body: () => body,
  };
  const spots: Spot[] = [];
  visit([closure], s.top(file), EVERYWHERE, (spot) => spots.push(spot));
  return spots;
}
