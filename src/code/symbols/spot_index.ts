// Finds where a given node stands. Only the declarations around its line are entered, and each of them once.
import type { LineFinder } from "../../formats/lines.ts";
import type { Declared, Node } from "../ir/nodes.ts";
import { type Block, blockOf, type CodeSymbol, isModule } from "./block.ts";
import { headOf, linesOf, partsOf, type Spot } from "./spots.ts";
import type { Symbols } from "./symbols.ts";

const LINES_PER_PAGE = 32;

/** A part of a declaration that no search has entered yet. */
interface Closed {
  first: number;
  last: number;
  open: (() => void) | undefined;
}

class SpotIndex {
  readonly #known = new Map<Node, Spot>();
  /** By each page that they have lines on. */
  readonly #closed: Closed[][] = [];

  constructor(top: Block, private readonly lineAt: LineFinder) {
    this.#note(top.statements(), top, undefined);
  }

  find(node: Node): Spot | undefined {
    // What is opened adds to this list.
    for (const part of this.#closed[pageOf(node.line)] ?? []) {
      if (this.#known.has(node)) break;
      const { first, last, open } = part;
      if (!open || node.line < first || last < node.line) continue;
      part.open = undefined;
      open();
    }
    return this.#known.get(node);
  }

  #note(nodes: Node[], block: Block, parent: Spot | undefined): void {
    for (const node of nodes) {
      if (this.#known.has(node)) continue;
      const spot = { node, block, parent };
      this.#known.set(node, spot);
      if (node.kind === "function" || node.kind === "class") {
        // The head comes apart, so that finding an annotation parses no body.
        this.#defer(node, () => {
          this.#note(node.annotations, block, spot);
          this.#note(headOf(node), blockOf(block.symbolOf(node)), spot);
          this.#defer(node, () => this.#noteBody(node, spot));
        });
      } else if (node.kind === "bind" && isModule(node)) this.#defer(node, () => this.#noteBody(node, spot));
      else if (node.kind === "bind" && node.value?.kind !== "function") {
        this.#defer(node, () => this.#note(partsOf(node), block, spot));
      } else this.#note(partsOf(node), block, spot);
    }
  }

  #noteBody(node: Declaration, spot: Spot): void {
    const inner = blockOf(spot.block.symbolOf(node));
    this.#note(inner.statements(), inner, spot);
  }

  #defer({ start, end }: Declared, open: () => void): void {
    // A declaration that a lowering made up has no lines of its own.
    if (start === undefined || end === undefined || end <= start) return open();
    const part = { first: this.lineAt(start), last: this.lineAt(end), open };
    for (let page = pageOf(part.first); page <= pageOf(part.last); page++) (this.#closed[page] ??= []).push(part);
  }
}

function pageOf(line: number): number {
  return Math.floor(line / LINES_PER_PAGE);
}

type Declaration = Extract<Node, { kind: "function" | "class" | "bind" }>;

/** Where a node stands in its file. */
export function spotOf(s: Symbols, file: string, node: Node): Spot | undefined {
  return s.remember("spot index", file, undefined, () => new SpotIndex(s.top(file), linesOf(s, file)))?.find(node);
}

/** The symbol of a declaration, given its file. */
export function symbolAt(s: Symbols, file: string, node: Declaration): CodeSymbol | undefined {
  return spotOf(s, file, node)?.block.symbolOf(node);
}
