// Finds nodes in a file without lowering all of it: only the functions around some offsets are entered.
import { type LineFinder, lineFinder } from "../../formats/lines.ts";
import type { Declared, Node } from "../ir/nodes.ts";
import { type Block, blockOf, isModule } from "./block.ts";
import type { Symbols } from "./symbols.ts";

/** A node where it stands. */
export interface Spot<N extends Node = Node> {
  node: N;
  block: Block;
  /** The node that it is a part of. */
  parent: Spot | undefined;
}

/** Whether a declaration's text is worth entering. With `fromLine`, only the text from that line on counts. */
export type Reach = (start: number, end: number, fromLine?: number) => boolean;

export const EVERYWHERE: Reach = () => true;

/** Reaches the declarations that hold one of some ascending offsets in a file. */
export function around(s: Symbols, file: string, offsets: number[]): Reach {
  return (start, end, fromLine) => {
    let [low, high] = [0, offsets.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (offsets[middle]! < end) low = middle + 1;
      else high = middle;
    }
    const last = offsets[low - 1] ?? -1;
    return last >= start && (fromLine === undefined || linesOf(s, file)(last) >= fromLine);
  };
}

export function linesOf(s: Symbols, file: string): LineFinder {
  return s.remember("lines", file, () => 0, () => lineFinder(s.sources.text(file)));
}

/** Where a global pattern matches. */
export function offsetsOf(pattern: RegExp, text: string): number[] {
  const offsets: number[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) offsets.push(match.index);
  return offsets;
}

/** Visits each node within reach, a node before its parts. */
export function visit(nodes: Node[], block: Block, reach: Reach, see: (spot: Spot) => void, parent?: Spot): void {
  for (const node of nodes) {
    const spot = { node, block, parent };
    see(spot);
    if (isLeaf(node)) continue;
    if (node.kind === "bind" && isModule(node)) {
      const inner = blockOf(block.symbolOf(node));
      if (isWithin(node, reach)) visit(inner.statements(), inner, reach, see, spot);
    } else if (node.kind !== "function" && node.kind !== "class") {
      if (node.kind !== "bind" || node.value?.kind === "function" || isWithin(node, reach)) {
        visit(partsOf(node), block, reach, see, spot);
      }
    } else if (isWithin(node, reach)) {
      const inner = blockOf(block.symbolOf(node));
      visit(node.annotations, block, reach, see, spot);
      visit(headOf(node), inner, reach, see, spot);
      // An annotation is no reason to parse the body below it.
      const isAnnotated = node.kind === "function" && node.annotations.length > 0;
      if (!isAnnotated || isWithin(node, reach, node.line)) visit(inner.statements(), inner, reach, see, spot);
    }
  }
}

/** Half of all nodes are such, and need no list of their parts. */
function isLeaf(node: Node): boolean {
  return node.kind === "literal" || (node.kind === "name" && !node.typeArgs);
}

/** A declaration that a lowering made up has no text of its own. */
function isWithin({ start, end }: Declared, reach: Reach, fromLine?: number): boolean {
  return start === undefined || end === undefined || end <= start || reach(start, end, fromLine);
}

/** What a class or a function has before its body. */
export function headOf(node: Extract<Node, { kind: "function" | "class" }>): Node[] {
  if (node.kind === "class") return node.bases;
  const params = node.params.flatMap(({ annotations, type, value }) => [...annotations, type, value]);
  return [...params, node.type].filter((it) => it !== undefined);
}

export function partsOf(node: Exclude<Node, { kind: "function" | "class" }>): Node[] {
  switch (node.kind) {
    case "name":
      return node.typeArgs ?? [];
    case "member":
      return withTypeArgs(node.key.kind === "literal" ? [node.of] : [node.of, node.key], node.typeArgs);
    case "import":
      return node.typeArgs ?? [];
    case "call":
      return withEntries([node.callee], node.args);
    case "list":
      return withEntries([], node.items);
    case "record":
      return withEntries(node.of ? [node.of] : [], node.entries);
    case "bind":
      return [...node.annotations, ...node.type ? [node.type] : [], ...node.value ? [node.value] : []];
    case "op":
      return node.operands;
    case "type":
      return node.parts;
    case "cast":
      return [node.value, node.type];
    case "wildcard":
      return [node.of];
    case "assign":
      return [node.target, node.value];
    case "branch":
      return [node.test, ...node.then, ...node.else];
    case "loop":
      return [node.over, ...node.body];
    case "return":
      return node.value ? [node.value] : [];
    case "opaque":
      return node.children;
    case "literal":
      return [];
  }
}

function withTypeArgs(parts: Node[], typeArgs: Node[] | undefined): Node[] {
  return typeArgs ? parts.concat(typeArgs) : parts;
}

function withEntries(parts: Node[], entries: { key?: Node; value: Node }[]): Node[] {
  for (const { key, value } of entries) key ? parts.push(key, value) : parts.push(value);
  return parts;
}

/** The nodes of a file that pass a test, among those within reach. */
export function spotsIn(s: Symbols, file: string, reach: Reach, test: (spot: Spot) => unknown): Spot[] {
  const spots: Spot[] = [];
  const top = s.top(file);
  visit(top.statements(), top, reach, (spot) => void (test(spot) && spots.push(spot)));
  return spots;
}

/** Reaches the declarations that have text on a line. */
export function onLine(s: Symbols, file: string, line: number): Reach {
  const lineAt = linesOf(s, file);
  return (start, end) => lineAt(start) <= line && line <= lineAt(end);
}

/** Whether a spot is what its parent calls. */
export function isCalled({ node, parent }: Spot): boolean {
  return parent?.node.kind === "call" && parent.node.callee === node;
}
