import { Language, Parser, type Tree } from "npm:web-tree-sitter@0.27.2";
import type { Grammar } from "./grammars.ts";
import { findWasm } from "./load.ts";
import { Heap, type Placement, Syntax } from "./syntax.ts";

const PAGES = { initial: 512, maximum: 16384 };
const CHUNK_LENGTH = 4096;
/** The parser reports progress every hundred steps. Real code makes a report for every 70 to 300 characters. */
const CHARACTERS_PER_REPORT = 50;
/** What the denser texts of one language share, such as tables of numbers. */
const SPARE_REPORTS = 20_000;
/** A report stands for some 3 kB of tree. An instance that runs out of memory stays broken, so it never may. */
const MAX_REPORTS = 200_000;
const MAX_REPORTS_IN_ERROR = 100;
/** Real code is read about twice. */
const MAX_READS_OF_TEXT = 20;

/** The trees that one language may keep for the next scan, while other languages need their room too. */
const MAX_KEPT_REPORTS = 20_000;

interface Parse {
  tree?: Tree;
  reports: number;
  excess: number;
}

/** Keeps trees from one scan to the next, and says when one is no longer needed. */
interface Keeper {
  of(text: string, grammar: string, parse: () => Parse, drop: (parse: Parse) => void): Parse;
}

let runtime: Promise<Heap> | undefined;
/** The parser's memory never shrinks, so trees are freed only when it is wanted again. */
let discarded: Tree[] = [];
const languages = new Map<Grammar, Language>();

async function startRuntime(): Promise<Heap> {
  const [wasmBinary, wasmMemory] = [(await findWasm("runtime"))(), new WebAssembly.Memory(PAGES)];
  await Parser.init({ wasmBinary, wasmMemory, locateFile: () => "", printErr() {} });
  return new Heap(wasmMemory);
}

/** Parses text within bounds that are counts, never time. Trees live until `close`. */
export class Parsers {
  /** The trees so far, as the library sees them. */
  readonly trees: Tree[] = [];
  #parser: Parser | undefined;
  #reports = 0;
  #spare = SPARE_REPORTS;

  private constructor(
    private readonly heap: Heap,
    private readonly readers: Map<Grammar, () => BufferSource>,
    private readonly keeper: Keeper | undefined,
  ) {}

  static async open(grammars: Grammar[], keeper?: Keeper): Promise<Parsers> {
    const readers = Promise.all(grammars.map(async (grammar) => [grammar, await findWasm(grammar)] as const));
    return new Parsers(await (runtime ??= startRuntime()), new Map(await readers), keeper);
  }

  /** Whether the trees so far take all the memory that they may. */
  get isFull(): boolean {
    return this.#reports > MAX_REPORTS;
  }

  /** The root of the text's tree; undefined for text that stalls or exhausts the grammar. */
  parse(grammar: Grammar, text: string, placement: Placement): Syntax | undefined {
    const language = this.#languageOf(grammar);
    try {
      while (discarded.length > 0) discarded.pop()!.delete();
      const parser = this.#parser ??= new Parser();
      if (parser.language !== language) parser.setLanguage(language);
      const { tree, reports, excess, isKept } = this.#parseOnce(parser, grammar, text);
      this.#spare = Math.max(0, this.#spare - excess);
      if (tree) this.#reports += reports;
      if (tree && !isKept) this.trees.push(tree);
      return tree && Syntax.rootOf(tree, this.heap, placement);
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
      this.#parser = undefined;
    }
  }

  /** A kept tree is what parsing would give only while the bounds stand as they did. */
  #parseOnce(parser: Parser, grammar: Grammar, text: string): Parse & { isKept?: boolean } {
    const parse = () => boundedParse(parser, text, this.#spare);
    if (!this.keeper || this.#spare < SPARE_REPORTS || this.#reports > MAX_KEPT_REPORTS) return parse();
    return { ...this.keeper.of(text, grammar, parse, ({ tree }) => void (tree && discarded.push(tree))), isKept: true };
  }

  /** A grammar is compiled at its first use, because most of a tree's languages need no parsing. */
  #languageOf(grammar: Grammar): Language {
    if (!languages.has(grammar)) {
      languages.set(grammar, Language.loadSync(new WebAssembly.Module(this.readers.get(grammar)!())));
    }
    return languages.get(grammar)!;
  }

  close(): void {
    discarded = discarded.concat(this.trees.splice(0));
    this.#parser?.delete();
  }
}

/** The text always ends in a line break, also where it is cut short: Kotlin's scanner looks for one, and never gives up. */
function boundedParse(parser: Parser, source: string, spare: number): Parse {
  const text = source.endsWith("\n") ? source : `${source}\n`;
  let charactersLeft = text.length * MAX_READS_OF_TEXT + 2 ** 16;
  let [reports, excess] = [0, 0];
  let reportsInError = 0;
  const read = (index: number) => {
    if (charactersLeft < 0) return "";
    const chunk = text.slice(index, index + CHUNK_LENGTH);
    return (charactersLeft -= chunk.length) < 0 ? "\n" : chunk;
  };
  const progressCallback = ({ hasError, currentOffset: bytes }: { hasError: boolean; currentOffset: number }) => {
    excess = Math.max(0, ++reports - bytes / 2 / CHARACTERS_PER_REPORT - 100);
    return excess > spare || (hasError && ++reportsInError > MAX_REPORTS_IN_ERROR);
  };
  const tree = parser.parse(read, null, { progressCallback });
  if (tree && charactersLeft >= 0) return { tree, reports, excess };
  tree?.delete();
  // Without this, the next parse would resume this one.
  parser.reset();
  return { reports, excess };
}
