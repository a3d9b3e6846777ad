// Parses a file without the bodies of its functions, each of which is parsed when its children are first asked for.
import type { Placement, Syntax } from "../../../wasm/syntax.ts";
import { lineFinder } from "../../formats/lines.ts";
import type { Bodies, Body } from "../ir/language.ts";

const MAX_PIECE_LENGTH = 1000;
const MAX_PIECES = 8;

/** Parses a file's text, or a part of it. */
export interface FileParser {
  part(text: string, placement: Placement): Syntax | undefined;
  /** Reports what is wrong with the file, which `part` does not. */
  whole(placement: Placement): Syntax | undefined;
}

/** The file's tree. Wherever a part does not parse cleanly, the whole file is parsed instead. */
export function parseSkeleton(text: string, rules: Bodies | undefined, parser: FileParser): Syntax | undefined {
  const lineAt = lineFinder(text);
  let parsed: [Syntax | undefined] | undefined;
  const whole = () => (parsed ??= [parser.whole({ offsetOf: (index) => index, lineAt })])[0];
  const bodies = rules?.find(text) ?? [];
  if (!rules || bodies.length === 0) return whole();

  const blockIn = (root: Syntax | undefined, { start }: Body) => root && blockAt(root, start, rules.kinds);
  const clean = (root: Syntax | undefined) => root?.hasError ? undefined : root;
  const root = clean(parser.part(withStubs(text, bodies, rules.stub), { offsetOf: pastStubs(bodies), lineAt }));
  for (const body of bodies) {
    const { start, end, prefix } = body;
    const block = blockIn(root, body);
    if (block?.endIndex !== end) return whole();
    block.expand = () => {
      const placement = { offsetOf: (index: number) => index - prefix.length + start, lineAt };
      const alone = clean(parser.part(`${prefix}${text.slice(start, end)}\n`, placement));
      return (blockIn(alone, body) ?? blockIn(whole(), body))?.children ?? [];
    };
  }
  return root;
}

function withStubs(text: string, bodies: Body[], stub: string): string {
  const between = bodies.map(({ start }, index) => text.slice(bodies[index - 1]?.end ?? 0, start));
  return [...between, text.slice(bodies.at(-1)!.end)].join(stub);
}

/** Maps offsets in the text with stubs, each two characters long, to offsets in the file. */
function pastStubs(bodies: Body[]): (index: number) => number {
  const leftOut = [0];
  const cuts = bodies.map(({ start, end }, index) => {
    leftOut.push(leftOut[index]! + end - start - 2);
    return start - leftOut[index]! + 1;
  });
  let passed = 0;
  // Offsets are asked for nearly in order.
  return (index) => {
    if (index < (cuts[passed - 1] ?? 0) || index >= (cuts[passed] ?? Infinity)) {
      passed = countUpTo(cuts.length, (at) => cuts[at]!, index);
    }
    return index + leftOut[passed]!;
  };
}

/** The outermost node of some kinds that starts at an offset. */
function blockAt(root: Syntax, start: number, kinds: string[]): Syntax | undefined {
  let node: Syntax | undefined = root;
  while (node && !(node.startIndex === start && kinds.includes(node.type))) {
    const children: Syntax[] = node.children;
    node = children[countUpTo(children.length, (at) => children[at]!.startIndex, start) - 1];
  }
  return node;
}

/** The small pieces of syntax that hold an offset, the widest first. */
export function syntaxAround(root: Syntax, offset: number): Syntax[] {
  const around: Syntax[] = [];
  for (let node: Syntax | undefined = root; node && offset < node.endIndex;) {
    if (node.endIndex - node.startIndex <= MAX_PIECE_LENGTH) around.push(node);
    const children: Syntax[] = node.children;
    node = children[countUpTo(children.length, (at) => children[at]!.startIndex, offset) - 1];
  }
  return around.slice(-MAX_PIECES);
}

/** How many of some ascending numbers are at most a limit. */
function countUpTo(length: number, numberAt: (index: number) => number, limit: number): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    if (numberAt(middle) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
