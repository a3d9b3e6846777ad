import { Data, FormatError } from "../../formats/data.ts";
import { parseDocuments } from "../../formats/documents.ts";
import type { ScanGap } from "../../inventory/gaps.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { orExclude } from "../../inventory/remedies.ts";
import type { FileEntry, Source } from "../../inventory/types.ts";
import { folderOf } from "../paths.ts";
import { NO_RECALL, type Recall } from "../recall.ts";
import { type Resolution, withoutConflicts } from "./conflicts.ts";
import type { FileTexts } from "./file_texts.ts";
import { fixedFolderOf, globMatcher } from "./glob.ts";
import type { Tree, TreeCopy } from "./tree.ts";

export class FolderTree implements Tree {
  readonly recall: Recall;
  readonly #byPath: Map<string, FileEntry>;
  readonly #byFolder: Map<string, FileEntry[]>;
  readonly #documents = new Map<string, Data[]>();
  readonly #made = new Map<unknown, unknown>();
  readonly #resolutions = new Map<string, Resolution>();

  constructor(
    readonly name: string,
    readonly source: Source | undefined,
    readonly files: FileEntry[],
    readonly gaps: ScanGap[],
    private readonly readable: Set<string>,
    private readonly texts: Pick<FileTexts, "get" | "recall">,
    private readonly unmerged: Set<string>,
  ) {
    this.recall = texts.recall;
    this.#byPath = new Map(files.map((file) => [file.path, file]));
    this.#byFolder = groupBy(files, ({ path }) => folderOf(path));
  }

  file(path: string): FileEntry | undefined {
    return this.#byPath.get(path);
  }

  filesIn(folder: string): readonly FileEntry[] {
    return this.#byFolder.get(folder) ?? [];
  }

  filesBelow(folder: string): readonly FileEntry[] {
    // `0` is the character after `/`.
    return folder === "." ? this.files : this.files.slice(this.#indexOf(`${folder}/`), this.#indexOf(`${folder}0`));
  }

  #indexOf(path: string): number {
    let [low, high] = [0, this.files.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.files[middle]!.path < path) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  glob(pattern: string): FileEntry[] {
    if (!/[*?[{(!\\]/.test(pattern)) return [this.file(pattern) ?? []].flat();
    const matches = globMatcher(pattern);
    return this.filesBelow(fixedFolderOf(pattern)).filter((file) => matches(file.path));
  }

  text(path: string, { quietly = false } = {}): string | undefined {
    if (!this.readable.has(path)) return undefined;
    const outcome = this.texts.get(path);
    if (typeof outcome !== "string") {
      if (!quietly) this.gap({ kind: outcome.kind, message: outcome.message, remedy: outcome.remedy, file: path });
      return undefined;
    }
    if (!this.#resolutions.has(path)) {
      this.#resolutions.set(path, withoutConflicts(this.file(path)!, outcome, this.unmerged.has(path)));
    }
    const { text, gap } = this.#resolutions.get(path)!;
    if (gap && !quietly) this.gap(gap);
    return text;
  }

  data(path: string): Data {
    return this.documents(path)[0] ?? Data.NONE;
  }

  documents(path: string): Data[] {
    if (!this.#documents.has(path)) {
      this.#documents.set(
        path,
        this.parse(path, (text) => this.recall.of(text, `documents ${path}`, () => parseDocuments(path, text))) ?? [],
      );
    }
    return this.#documents.get(path)!;
  }

  parse<T>(path: string, parser: (text: string) => T): T | undefined {
    const text = this.text(path);
    try {
      return text === undefined ? undefined : parser(text);
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      const remedy = orExclude("Mend the file", path);
      this.gap({ kind: "syntax", message: error.message, remedy, file: path, line: error.line });
    }
  }

  gap(gap: ScanGap): void {
    this.gaps.push(gap);
  }

  once<T>(make: (tree: Tree) => T): T {
    if (!this.#made.has(make)) this.#made.set(make, make(this));
    return this.#made.get(make) as T;
  }

  copy(): TreeCopy {
    const { name, files, unmerged } = this;
    const paths = [...this.readable].filter((path) => this.file(path)!.role !== "documentation");
    return { name, files, unmerged, texts: new Map(paths.map((path) => [path, this.texts.get(path)])) };
  }
}

/** The tree that a copy was made of, without its gaps. */
export function treeOfCopy({ name, files, texts, unmerged }: TreeCopy): Tree {
  const get = (path: string) => texts.get(path)!;
  return new FolderTree(name, undefined, files, [], new Set(texts.keys()), { get, recall: NO_RECALL }, unmerged);
}
