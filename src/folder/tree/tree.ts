import type { Data } from "../../formats/data.ts";
import type { ScanGap } from "../../inventory/gaps.ts";
import type { FileEntry, Source } from "../../inventory/types.ts";
import type { Recall } from "../recall.ts";
import type { Outcome } from "./file_texts.ts";

/** The files of the scanned folder that count, after ignore rules and filters. All access is synchronous. */
export interface Tree {
  readonly name: string;
  readonly source?: Source;
  /** Sorted by path. */
  readonly files: readonly FileEntry[];
  readonly gaps: readonly ScanGap[];
  readonly recall: Recall;
  file(path: string): FileEntry | undefined;
  /** The files directly in a folder. */
  filesIn(folder: string): readonly FileEntry[];
  /** The files in a folder, at any depth. */
  filesBelow(folder: string): readonly FileEntry[];
  /** The files whose path matches a glob. Dot files match too. */
  glob(pattern: string): FileEntry[];
  /**
   * A file's text, decoded, with `\n` line ends; read once and kept.
   * Undefined for a missing file, a test, an asset or a copy; and, with a gap, when it is unreadable or over the limit.
   * Of a merge conflict it holds our side alone, with a gap.
   */
  text(path: string, options?: { quietly: boolean }): string | undefined;
  /** A file's text through a parser. A `FormatError` becomes a gap. */
  parse<T>(path: string, parser: (text: string) => T): T | undefined;
  /** The first of `documents`, or `Data.NONE`. */
  data(path: string): Data;
  /** A JSON, YAML, TOML or properties file, parsed once. Text that cannot be parsed gives none, and a gap. */
  documents(path: string): Data[];
  /** Reports what could not be read or resolved. */
  gap(gap: ScanGap): void;
  /** What a function makes of the tree. It runs once, and its result lives as long as the tree does. */
  once<T>(make: (tree: Tree) => T): T;
  copy(): TreeCopy;
}

/** A tree as plain data, for another thread. It lacks the texts of documentation, which no adapter reads. */
export interface TreeCopy {
  name: string;
  files: FileEntry[];
  texts: Map<string, Outcome>;
  unmerged: Set<string>;
}
