import { Language, type Node, Parser, type Tree } from "npm:web-tree-sitter@0.27.2";
import type { Grammar } from "./grammars.ts";
import { loadWasm } from "./load.ts";

/** A node of a syntax tree. */
export type Syntax = Node;

const PAGES = { initial: 512, maximum: 16384 };
const CHUNK_LENGTH = 4096;
/** The parser reports progress every hundred steps. Real code makes a report for every few hundred characters. */
const CHARACTERS_PER_REPORT = 12;
const MAX_REPORTS_IN_ERROR = 100;
/** Real code is read about twice. */
const MAX_READS_OF_TEXT = 20;

let runtime: Promise<void> | undefined;
const languages = new Map<Grammar, Language>();

function startRuntime(): Promise<void> {
  const [wasmBinary, wasmMemory] = [loadWasm("runtime"), new WebAssembly.Memory(PAGES)];
  return Parser.init({ wasmBinary, wasmMemory, locateFile: () => "", printErr() {} });
}

/** A grammar is compiled at its first use, because most of a tree's languages need no parsing. */
function languageOf(grammar: Grammar): Language {
  if (!languages.has(grammar)) languages.set(grammar, Language.loadSync(new WebAssembly.Module(loadWasm(grammar))));
  return languages.get(grammar)!;
}

/** Parses text within bounds that are counts, never time. Trees live until `close`. */
export class Parsers {
  readonly #trees: Tree[] = [];
  #parser: Parser | undefined;

  private constructor() {}

  static async open(): Promise<Parsers> {
    await (runtime ??= startRuntime());
    return new Parsers();
  }

  /** The root of the text's tree; undefined for text that stalls or exhausts the grammar. */
  parse(grammar: Grammar, text: string): Syntax | undefined {
    const language = languageOf(grammar);
    try {
      const tree = boundedParse((this.#parser ??= new Parser()).setLanguage(language), text);
      if (tree) this.#trees.push(tree);
      return tree?.rootNode;
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
      this.#parser = undefined;
    }
  }

  close(): void {
    for (const tree of this.#trees.splice(0)) tree.delete();
    this.#parser?.delete();
  }
}

function boundedParse(parser: Parser, text: string): Tree | undefined {
  let charactersLeft = text.length * MAX_READS_OF_TEXT + 2 ** 16;
  let reportsLeft = text.length / CHARACTERS_PER_REPORT + 100;
  let reportsInError = 0;
  const read = (index: number) => {
    const chunk = text.slice(index, index + CHUNK_LENGTH);
    return (charactersLeft -= chunk.length) < 0 ? "" : chunk;
  };
  const progressCallback = ({ hasError }: { hasError: boolean }) =>
    --reportsLeft < 0 || (hasError && ++reportsInError > MAX_REPORTS_IN_ERROR);
  const tree = parser.parse(read, null, { progressCallback });
  if (tree && charactersLeft >= 0) return tree;
  tree?.delete();
  // Without this, the next parse would resume this one.
  parser.reset();
}
