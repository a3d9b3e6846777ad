import type { Parsers, Syntax } from "../../wasm/parser.ts";
import { extensionOf } from "../fs/paths.ts";
import type { Language } from "../ir/language.ts";
import type { Outline } from "../ir/nodes.ts";
import type { Tree } from "../tree/tree.ts";

/** Syntax trees take some twenty times the memory of their text, and live until a language is done. */
const MAX_PARSED_CHARACTERS = 32 * 2 ** 20;
const MAX_ERRORS_A_FILE = 3;
/** An error on so many lines may have swallowed a declaration. */
const LONG_ERROR_LINES = 3;
const ANNOTATION = /^\s*(@|#\[|\[[A-Z])/;

/** Parses and lowers the files of one language as the engine asks for them. */
export class Outlines {
  filesParsed = 0;
  charactersParsed = 0;

  constructor(
    readonly tree: Tree,
    readonly language: Language,
    readonly parsers: Parsers,
    readonly triggers: RegExp[],
  ) {}

  /** Undefined, with a gap, for a file that cannot be parsed. */
  of(path: string): Outline | undefined {
    const source = this.tree.text(path);
    if (source === undefined) return undefined;
    const text = this.language.simplify?.(source, path) ?? source;
    const refuse = (message: string) => void this.tree.gap({ kind: "limit", message, file: path });
    if (this.charactersParsed > MAX_PARSED_CHARACTERS) {
      return refuse("Not parsed: 32 MB of this language have been parsed already");
    }
    this.filesParsed++;
    this.charactersParsed += text.length;
    const root = this.parsers.parse(this.language.grammars[extensionOf(path)]!, text);
    if (!root) return refuse("Not parsed: this text stalls or exhausts the grammar");
    if (root.hasError) this.#reportErrors(root, text, path);
    return this.language.lower(root, text, path);
  }

  /** Only an error that may hide a fact is a gap. Grammars lag behind their languages, so others are common. */
  #reportErrors(root: Syntax, text: string, file: string): void {
    const lines = text.split("\n");
    const costly = root.descendantsOfType("ERROR").filter((
      { startPosition: { row: first }, endPosition: { row: last } },
    ) =>
      last - first + 1 >= LONG_ERROR_LINES ||
      lines.slice(first, last + 1).some((line) => ANNOTATION.test(line) || this.triggers.some((it) => it.test(line)))
    );
    for (const { startPosition } of costly.slice(0, MAX_ERRORS_A_FILE)) {
      this.tree.gap({
        kind: "syntax",
        message: "This code could not be parsed, so a fact may be missing",
        file,
        line: startPosition.row + 1,
      });
    }
  }
}
