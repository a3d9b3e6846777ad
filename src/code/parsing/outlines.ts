import type { Parsers } from "../../../wasm/parser.ts";
import type { Placement, Syntax } from "../../../wasm/syntax.ts";
import { extensionOf } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { internalGap } from "../../inventory/gaps.ts";
import { orAccept, orExclude } from "../../inventory/remedies.ts";
import type { Language } from "../ir/language.ts";
import type { Outline } from "../ir/nodes.ts";
import { parseSkeleton, syntaxAround } from "./skeleton.ts";

const STALLS = "Not parsed: this text stalls or exhausts the grammar";
const MAX_ERRORS_A_FILE = 3;
const MAX_ERRORS_READ = 200;
/** An error on so many lines may have swallowed a declaration. */
const LONG_ERROR_LINES = 3;
const ANNOTATION = /^\s*(@|#\[|\[[A-Z])/;

/** Parses and lowers the files of one language as the evaluator asks for them. */
export class Outlines {
  filesParsed = 0;
  charactersParsed = 0;

  constructor(
    readonly tree: Pick<Tree, "text" | "gap">,
    readonly language: Language,
    readonly parsers: Parsers,
    readonly triggers: RegExp[],
  ) {}

  /** A file that cannot be parsed has no statements, and a gap. */
  of(path: string): Outline {
    try {
      return this.#lower(path) ?? { body: [] };
    } catch (error) {
      this.tree.gap(internalGap(error, { file: path }));
      return { body: [] };
    }
  }

  #lower(path: string): Outline | undefined {
    const source = this.tree.text(path);
    if (source === undefined) return undefined;
    const text = this.language.simplify?.(source, path) ?? source;
    const refuse = (message: string, advice: string) =>
      void this.tree.gap({ kind: "limit", message, remedy: orExclude(advice, path), file: path });
    if (this.parsers.isFull) {
      return refuse("Not parsed: some 30 MB of this language have been parsed already", "Scan each project alone");
    }
    if (this.language.overruns?.(text)) return refuse(STALLS, "Simplify this code");
    this.filesParsed++;
    const grammar = this.language.grammars[extensionOf(path)]!;
    const part = (piece: string, placement: Placement) => {
      this.charactersParsed += piece.length;
      return this.parsers.parse(grammar, piece, placement);
    };
    const whole = (placement: Placement) => {
      const root = part(text, placement);
      if (root?.hasError) this.#reportErrors(root, text, path);
      return root ?? refuse(STALLS, "Simplify this code");
    };
    const root = parseSkeleton(text, this.language.bodies?.[grammar], { part, whole });
    const lower = (syntax: Syntax) => this.language.lower(syntax, text, path);
    return root && {
      ...lower(root),
      *fragmentsAt(offset) {
        for (const syntax of syntaxAround(root, offset)) yield lower(syntax).body;
      },
    };
  }

  /** Only an error that may hide a fact is a gap. Grammars lag behind their languages, so others are common. */
  #reportErrors(root: Syntax, text: string, file: string): void {
    const costly = errorsIn(root).filter(({ startIndex, endIndex }) => {
      const lineEnd = text.indexOf("\n", endIndex);
      const lines = text.slice(text.lastIndexOf("\n", startIndex) + 1, lineEnd < 0 ? undefined : lineEnd).split("\n");
      return lines.length >= LONG_ERROR_LINES ||
        lines.some((line) => ANNOTATION.test(line) || this.triggers.some((it) => it.test(line)));
    });
    for (const { line } of costly.slice(0, MAX_ERRORS_A_FILE)) {
      const remedy = orAccept("Mend the line if it is wrong", "syntax", file);
      const message = "This code could not be parsed, so a fact may be missing";
      this.tree.gap({ kind: "syntax", message, remedy, file, line });
    }
  }
}

/** The first errors of a tree, in order. */
function errorsIn(root: Syntax): Syntax[] {
  const errors: Syntax[] = [];
  const open = [root];
  for (let node; (node = open.pop()) && errors.length < MAX_ERRORS_READ;) {
    if (node.type === "ERROR") errors.push(node);
    for (const child of node.children.toReversed()) if (child.hasError) open.push(child);
  }
  return errors;
}
