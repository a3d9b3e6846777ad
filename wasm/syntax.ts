// Syntax trees, read straight from the parser's memory. The library's own nodes cross into WebAssembly for each
// property, which costs as much as parsing. The offsets are those of `subtree.h` and `parser.h` in the pinned version,
// and a test compares every node of the fixtures with the library's.
import type { Language, Tree } from "npm:web-tree-sitter@0.27.2";

const SUBTREE_BYTES = 8;
const BYTES_PER_CHARACTER = 2;
/** A small token is held in place of the pointer, whose lowest bit then says so. */
const INLINE = { symbol: 1, padding: 6, size: 7 };
const HEAP = { padding: 4, size: 16, errorCost: 32, childCount: 36, symbol: 40, flags: 44, production: 66 };
const FLAG = { visible: 1, named: 2, extra: 4 };
const LANGUAGE = { aliasesPerProduction: 36, fieldSlices: 64, fieldEntries: 68, metadata: 72, aliases: 84 };
const MAX_HIDDEN_DEPTH = 1000;
const NO_CHILDREN: Syntax[] = [];

/** Where parsed text stands in its file, which it may be only a part of. */
export interface Placement {
  /** The offset in the file of an offset in the parsed text. */
  offsetOf(index: number): number;
  lineAt(offset: number): number;
}

/** The parser's memory. Its views are renewed when it has grown. */
export class Heap {
  bytes = new Uint8Array();
  shorts = new Uint16Array();
  words = new Uint32Array();

  constructor(private readonly memory: WebAssembly.Memory) {}

  refreshed(): this {
    if (this.bytes.length > 0) return this;
    const { buffer } = this.memory;
    return Object.assign(this, {
      bytes: new Uint8Array(buffer),
      shorts: new Uint16Array(buffer),
      words: new Uint32Array(buffer),
    });
  }
}

/** What the nodes of one tree share. */
interface Origin {
  heap: Heap;
  language: Language;
  /** The address of the grammar's tables. */
  tables: number;
  placement: Placement;
}

/** A node of a syntax tree. It can be read for as long as its tree lives. */
export class Syntax {
  // Declared fields are set once, in the constructor. Any other kind is defined first, and there are many nodes.
  declare readonly type: string;
  declare readonly parent: Syntax | undefined;
  /** Gives the children, for a node whose text was left out of the parse. */
  declare expand: (() => Syntax[]) | undefined;
  declare private readonly origin: Origin;
  /** Zero for a small token. */
  declare private readonly address: number;
  declare private readonly firstByte: number;
  declare private readonly size: number;
  declare private readonly flags: number;
  /** The field that it fills, and the one that a hidden node around it fills. */
  declare private field: string | undefined;
  declare private outerField: string | undefined;
  declare private known: Syntax[] | undefined;

  private constructor(at: Syntax | Origin, address: number, byte: number, size: number, symbol: number, flags: number) {
    this.parent = at instanceof Syntax ? at : undefined;
    this.origin = at instanceof Syntax ? at.origin : at;
    this.type = this.origin.language.types[symbol] ?? "ERROR";
    this.address = address;
    this.firstByte = byte;
    this.size = size;
    this.flags = flags;
    this.field =
      this.outerField =
      this.known =
      this.expand =
        undefined;
  }

  static rootOf(tree: Tree, heap: Heap, placement: Placement): Syntax {
    const { rootNode, language } = tree;
    const origin = { heap, language, tables: (language as unknown as number[])[0]!, placement };
    const address = heap.refreshed().words[rootNode.id >> 2]!;
    const [start, end] = [rootNode.startIndex * BYTES_PER_CHARACTER, rootNode.endIndex * BYTES_PER_CHARACTER];
    return new Syntax(origin, address, start, end - start, rootNode.typeId, FLAG.named);
  }

  get startIndex(): number {
    return this.origin.placement.offsetOf(this.firstByte / BYTES_PER_CHARACTER);
  }

  get endIndex(): number {
    return this.origin.placement.offsetOf((this.firstByte + this.size) / BYTES_PER_CHARACTER);
  }

  get line(): number {
    return this.origin.placement.lineAt(this.startIndex);
  }

  get isNamed(): boolean {
    return (this.flags & FLAG.named) !== 0;
  }

  /** Whether it may stand anywhere, as a comment may. */
  get isExtra(): boolean {
    return (this.flags & FLAG.extra) !== 0;
  }

  get hasError(): boolean {
    return this.address !== 0 && this.origin.heap.refreshed().words[(this.address + HEAP.errorCost) >> 2]! > 0;
  }

  get children(): Syntax[] {
    if (this.known) return this.known;
    if (this.expand) return this.known = this.expand();
    if (this.address === 0) return NO_CHILDREN;
    this.origin.heap.refreshed();
    const found: Syntax[] = [];
    this.collect(found, this.address, this.firstByte, undefined, undefined, 0);
    // A list that has grown keeps room for many more, and its copy does not.
    return this.known = found.slice();
  }

  /** Lets the nodes below go, which are read again on demand. Those that stand for text left out have to stay. */
  release(): void {
    const isWhole = () => this.endIndex - this.startIndex === this.size / BYTES_PER_CHARACTER;
    if (this.known && isWhole()) this.known = undefined;
  }

  get namedChildren(): Syntax[] {
    return this.children.filter((child) => child.isNamed);
  }

  childForFieldName(name: string): Syntax | undefined {
    const { children } = this;
    for (let index = 0; index < children.length; index++) {
      const child = children[index]!;
      if (child.field === name || child.outerField === name) return child;
    }
  }

  childrenForFieldName(name: string): Syntax[] {
    return this.children.filter((child) => child.field === name);
  }

  /** Adds the visible nodes below a subtree. A hidden child stands for its own children. */
  private collect(into: Syntax[], address: number, byte: number, inner?: string, outer?: string, depth = 0): void {
    const { origin } = this;
    const { bytes, shorts, words } = origin.heap;
    const count = words[(address + HEAP.childCount) >> 2]!;
    const production = count > 0 ? shorts[(address + HEAP.production) >> 1]! : 0;
    for (let index = 0, position = 0; index < count; index++) {
      const slot = address - (count - index) * SUBTREE_BYTES;
      const child = bytes[slot]! & 1 ? 0 : words[slot >> 2]!;
      let flags = child ? bytes[child + HEAP.flags]! : bytes[slot]! >> 1;
      const size = child ? words[(child + HEAP.size) >> 2]! : bytes[slot + INLINE.size]!;
      if (index > 0) byte += child ? words[(child + HEAP.padding) >> 2]! : bytes[slot + INLINE.padding]!;
      const isExtra = (flags & FLAG.extra) !== 0;
      const alias = isExtra || production === 0 ? 0 : aliasAt(origin, production, position);
      const own = isExtra || production === 0 ? undefined : fieldAt(origin, production, position);
      const field = isExtra ? undefined : own ?? inner;
      const outermost = isExtra ? undefined : outer ?? own;
      if (alias) flags = FLAG.visible | (isNamedSymbol(origin, alias) ? FLAG.named : 0);
      if (flags & FLAG.visible) {
        const symbol = alias || (child ? shorts[(child + HEAP.symbol) >> 1]! : bytes[slot + INLINE.symbol]!);
        const node = new Syntax(this, child, byte, size, symbol, flags);
        node.field = field;
        node.outerField = outermost;
        into.push(node);
      } else if (child && depth < MAX_HIDDEN_DEPTH) this.collect(into, child, byte, field, outermost, depth + 1);
      if (!isExtra) position++;
      byte += size;
    }
  }
}

function aliasAt({ heap: { shorts, words }, tables }: Origin, production: number, position: number): number {
  const width = shorts[(tables + LANGUAGE.aliasesPerProduction) >> 1]!;
  return shorts[(words[(tables + LANGUAGE.aliases) >> 2]! >> 1) + production * width + position]!;
}

/** A symbol's metadata is three bytes: whether it is visible, named and a supertype. */
function isNamedSymbol({ heap: { bytes, words }, tables }: Origin, symbol: number): boolean {
  return bytes[words[(tables + LANGUAGE.metadata) >> 2]! + symbol * 3 + 1] === 1;
}

/** A production has a slice of entries. Each is four bytes: the field, the child, and whether it lies deeper. */
function fieldAt({ heap, tables, language }: Origin, production: number, position: number): string | undefined {
  const { bytes, shorts, words } = heap;
  const slice = (words[(tables + LANGUAGE.fieldSlices) >> 2]! >> 1) + production * 2;
  const first = words[(tables + LANGUAGE.fieldEntries) >> 2]! + shorts[slice]! * 4;
  for (let entry = first, end = first + shorts[slice + 1]! * 4; entry < end; entry += 4) {
    if (bytes[entry + 2] === position && !bytes[entry + 3]) return language.fields[shorts[entry >> 1]!]!;
  }
}
