// Finds the nodes behind the matches of a text filter, also in code that the evaluator has no use for.
import { lineFinder } from "../../formats/lines.ts";
import type { FunctionNode, Node } from "../ir/nodes.ts";
import { hintsIn } from "./renamed_imports.ts";
import { type Block, blockOf } from "./block.ts";
import { around, EVERYWHERE, offsetsOf, type Spot, spotsIn, visit } from "./spots.ts";
import type { Symbols } from "./symbols.ts";

/** Ends the text before a place in an attribute of markup. */
const IN_MARKUP = /\w=\{[^\n]{0,200}$/;
const MAX_LEAD = 200;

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
      const found = spotsOfFragment(s.top(file), fragment, line);
      if (linesOf(found).includes(line)) return found;
    }
    return [];
  });
}

/** The nodes of the declarations around some ascending offsets, with the calls there that a lowering leaves out. */
export function spotsAround(s: Symbols, file: string, offsets: number[]): Spot[] {
  if (offsets.length === 0) return [];
  const spots = spotsIn(s, file, around(s, file, offsets), () => true);
  const lineAt = lineFinder(s.sources.text(file));
  const seen = new Set(
    spots.filter(({ node }) => node.kind !== "opaque" && node.kind !== "return").map(({ node }) => node.line),
  );
  const functions = spots.filter((it): it is Spot<FunctionNode> => it.node.kind === "function");
  const leftOut = offsets.flatMap((offset) => {
    const line = lineAt(offset);
    if (seen.has(line) && !IN_MARKUP.test(s.sources.text(file).slice(Math.max(offset - MAX_LEAD, 0), offset))) {
      return [];
    }
    const inner = functions.findLast(({ node }) => node.start! <= offset && offset < node.end!);
    const block = inner ? blockOf(inner.block.symbolOf(inner.node)) : s.top(file);
    for (const fragment of s.outline(file).fragmentsAt?.(offset) ?? []) {
      const found = spotsOfFragment(block, fragment, line);
      if (found.some(({ node }) => node.kind === "call" && node.line >= line)) return found;
    }
    return [];
  });
  return [...spots, ...leftOut];
}

/** A fragment is read as a closure in a block. */
function spotsOfFragment(block: Block, body: Node[], line: number): Spot[] {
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
  visit([closure], block, EVERYWHERE, (spot) => spots.push(spot));
  return spots;
}
