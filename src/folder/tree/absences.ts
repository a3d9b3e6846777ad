import { groupBy } from "../../inventory/group_by.ts";
import type { ScanGap } from "../../inventory/gaps.ts";
import type { DirectoryEntry } from "../file_system.ts";
import type { IndexEntry } from "../git/index_file.ts";
import { ObjectStore } from "../git/objects.ts";
import { GitError, headCommit, type Repository } from "../git/repository.ts";
import { filesOfTree, treeOfCommit } from "../git/trees.ts";
import { baseName, folderOf, foldersUpFrom } from "../paths.ts";
import { holdsInstalledPackages, isSkippedFolder } from "./skipped_folders.ts";

/** Git's trees are read only to count what is missing, which is not worth more. */
const MAX_COUNTED_FILES = 100_000;
const LEFTOVERS = /^(\.git|\.gitkeep|\.DS_Store|Thumbs\.db|node_modules|__pycache__)$/;

/** What a scan is about. */
export interface Scope {
  /** Whether the user has left out a file or a folder. */
  excludes(path: string): boolean;
  /** Whether a file would be read, were it there. */
  wantsFile(path: string): boolean;
  /** Whether a folder may hold such files. */
  wantsFolder(path: string): boolean;
}

/** A file that git leaves out of the working tree, or a folder whose files could not be counted. */
interface Skipped {
  path: string;
  isFolder: boolean;
}

/** Compares what git says belongs in the scanned folder with what the walk found there. */
export class Absences {
  readonly #listings = new Map<string, DirectoryEntry[]>();
  readonly #names = new Map<string, Set<string>>();
  readonly #submodules = new Set<string>();
  readonly #skipped: Skipped[] = [];
  /** Repositories with a commit and no index, and that commit's files where they can be read. */
  readonly #heads = new Map<string, string[] | undefined>();
  #uncounted = MAX_COUNTED_FILES;

  constructor(private readonly scope: Scope) {}

  noteListing(folder: string, entries: DirectoryEntry[]): void {
    this.#listings.set(folder, entries);
  }

  expectSubmodule(path: string): void {
    this.#submodules.add(path);
  }

  /** Takes entries of an index, with paths in the scanned folder. */
  async expectEntries(repository: Repository, entries: IndexEntry[]): Promise<void> {
    let store: ObjectStore | undefined;
    for (const { path, isSubmodule, isSkipped, tree } of entries) {
      if (isSubmodule) this.expectSubmodule(path);
      if (!isSkipped) continue;
      const files = tree ? await this.#filesOf(store ??= await ObjectStore.open(repository), path, { tree }) : [path];
      for (const file of files ?? [path]) this.#skipped.push({ path: file, isFolder: isSubmodule || !files });
    }
  }

  /** Takes a repository without an index, as `git clone --no-checkout` leaves it. */
  async expectHead(repository: Repository, folder: string): Promise<void> {
    const commit = await headCommit(repository);
    if (commit) this.#heads.set(folder, await this.#filesOf(await ObjectStore.open(repository), folder, { commit }));
  }

  async #filesOf(store: ObjectStore, folder: string, source: { tree: string } | { commit: string }) {
    try {
      const tree = "tree" in source ? source.tree : await treeOfCommit(store, source.commit);
      const files = await filesOfTree(store, tree, folder, this.#uncounted);
      this.#uncounted = files ? this.#uncounted - files.length : 0;
      return files;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
    }
  }

  /** Called after the walk. */
  gaps(): ScanGap[] {
    return [...this.#sparseGaps(), ...this.#submoduleGaps(), ...this.#checkoutGaps()];
  }

  #sparseGaps(): ScanGap[] {
    const byPlace = groupBy(this.#skipped, ({ path }) => this.#topmostMissing(path) ?? "");
    byPlace.delete("");
    return [...byPlace].filter(([, missing]) => missing.some((it) => this.#isWanted(it))).map(([file, missing]) => {
      const isCounted = !missing.some(({ isFolder }) => isFolder);
      const what = isCounted && missing[0]!.path === file
        ? "this file"
        : `this folder${isCounted ? `, with ${filesInWords(missing.length)}` : ""}`;
      const remedy = "Run `git sparse-checkout disable`, or exclude it.";
      return { kind: "skipped", message: `A sparse checkout leaves out ${what}`, remedy, file };
    });
  }

  #submoduleGaps(): ScanGap[] {
    const skipped = new Set(this.#skipped.map(({ path }) => path));
    const isAbsent = (path: string) => this.#isEmpty(path) || (!skipped.has(path) && this.#topmostMissing(path));
    return [...this.#submodules].filter((path) => isAbsent(path) && this.#isWanted({ path, isFolder: true }))
      .map((file) => ({
        kind: "skipped",
        message: "This submodule is not checked out",
        remedy: "Run `git submodule update --init --recursive` in a clone, or exclude it.",
        file,
      }));
  }

  #checkoutGaps(): ScanGap[] {
    return [...this.#heads].flatMap(([folder, files]) => {
      const isAbsent = files
        ? files.length > 0 && files.every((path) => this.#topmostMissing(path) || this.scope.excludes(path))
        : this.#isEmpty(folder);
      if (!isAbsent || !this.scope.wantsFolder(folder)) return [];
      const message = `This repository is not checked out${files ? `: HEAD has ${filesInWords(files.length)}` : ""}`;
      return { kind: "skipped", message, remedy: "Run `git checkout HEAD` in it.", file: folder };
    });
  }

  #isWanted({ path, isFolder }: Skipped): boolean {
    return !this.scope.excludes(path) && (isFolder ? this.scope.wantsFolder(path) : this.scope.wantsFile(path));
  }

  #isEmpty(folder: string): boolean {
    return this.#listings.get(folder)?.every(({ name }) => LEFTOVERS.test(name)) ?? false;
  }

  /** The first step of a path that is not on disk. Undefined if all are, or if the walk would not go that way. */
  #topmostMissing(path: string): string | undefined {
    const step = foldersUpFrom(path).find((it) => it !== "." && this.#listings.has(folderOf(it)));
    if (!step) return undefined;
    const [folder, name] = [folderOf(step), baseName(step)];
    const siblings = this.#listings.get(folder)!;
    if (!this.#names.has(folder)) this.#names.set(folder, new Set(siblings.map((it) => it.name)));
    if (this.#names.get(folder)!.has(name) || isSkippedFolder(name, siblings, true)) return undefined;
    return name === "vendor" && holdsInstalledPackages([], siblings) ? undefined : step;
  }
}

function filesInWords(count: number): string {
  return count === 1 ? "1 file" : `${count} files`;
}
