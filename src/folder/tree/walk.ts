import { compareText } from "../../inventory/order.ts";
import type { Gap } from "../../inventory/types.ts";
import type { DirectoryEntry, FileSystem } from "../file_system.ts";
import { trackedPaths } from "../git/index_file.ts";
import { findRepository, GitError, openRepository, type Repository } from "../git/repository.ts";
import { folderOf, foldersUpFrom, joinPath } from "../paths.ts";
import { readOptionalText } from "../read_optional.ts";
import { subFolder } from "../sub_folder.ts";
import { IgnoreRules } from "./ignore_rules.ts";
import { isSkippedFolder } from "./skipped_folders.ts";

const MAX_FILES = 1_000_000;
const MAX_DEPTH = 100;

/** What a walk may do beside listing. */
export interface WalkOptions {
  /** Whether the user has left out a file or a folder. */
  excludes(path: string): boolean;
  gap(gap: Gap): void;
  /** Awaited for each folder, with the number of files so far. */
  checkpoint(files: number): void | Promise<void>;
}

/** A folder, and what git knows about it. */
interface Place {
  path: string;
  /** Its path in the working tree. */
  gitPath: string;
  rules: IgnoreRules;
  /** The tracked files and the folders above them. */
  tracked: Set<string>;
  /** Whether rules ignore the folder, so that only tracked files count in it. Most folders hold no others. */
  isIgnored(): boolean;
}

/** The paths of the regular files that git would not ignore, sorted. Links are never followed. */
export async function walk(fileSystem: FileSystem, options: WalkOptions): Promise<string[]> {
  const walker = new Walker(fileSystem, options);
  await walker.visit(await walker.rootPlace(), 0);
  return walker.files.sort(compareText);
}

class Walker {
  readonly files: string[] = [];

  constructor(readonly fileSystem: FileSystem, readonly options: WalkOptions) {}

  /** The scanned folder, under the rules of the folders above it, unless those ignore it: the user asked for it. */
  async rootPlace(): Promise<Place> {
    const alone = {
      path: ".",
      gitPath: ".",
      rules: IgnoreRules.NONE,
      tracked: new Set<string>(),
      isIgnored: () => false,
    };
    const found = await findRepository(this.fileSystem);
    if (!found) return alone;
    const place = { ...await this.#enterRepository(".", found.repository), gitPath: found.prefix };
    for (const folder of foldersUpFrom(found.prefix).reverse().slice(1)) {
      const text = await readOptionalText(found.repository.workTree, joinPath(folderOf(folder), ".gitignore"));
      if (text) place.rules = place.rules.with(folderOf(folder), text, () => {});
      if (place.rules.ignores(folder, true)) return { ...place, rules: IgnoreRules.NONE };
    }
    return place;
  }

  async #enterRepository(path: string, repository: Repository): Promise<Place> {
    const tracked = new Set<string>();
    try {
      for (let file of await trackedPaths(repository)) {
        for (; !tracked.has(file); file = folderOf(file)) tracked.add(file);
      }
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      const message = `${error.message}, so tracked files that match an ignore rule were left out`;
      this.options.gap({ kind: "unreadable", message, file: joinPath(path, ".git") });
    }
    const excluded = await readOptionalText(repository.common, "info/exclude") ?? "";
    const rules = /^[^#\s]/m.test(excluded) ? IgnoreRules.NONE.with(".", excluded, () => {}) : IgnoreRules.NONE;
    return { path, gitPath: ".", rules, tracked, isIgnored: () => false };
  }

  async visit(place: Place, depth: number): Promise<void> {
    await this.options.checkpoint(this.files.length);
    const entries = await this.#list(place.path, depth);
    const has = (name: string) => entries.some((entry) => entry.name === name);
    const nested = depth > 0 && has(".git") && await openRepository(subFolder(this.fileSystem, place.path));
    if (nested) place = await this.#enterRepository(place.path, nested);
    if (has(".gitignore")) place = await this.#withIgnoreFile(place);

    for (const { name, kind } of entries) {
      const path = place.path === "." ? name : `${place.path}/${name}`;
      const gitPath = place.gitPath === "." ? name : `${place.gitPath}/${name}`;
      const isTracked = place.tracked.has(gitPath);
      if (name === ".git" || this.options.excludes(path)) continue;
      if (kind === "directory" && isSkippedFolder(name, entries, isTracked)) continue;
      let verdict: boolean | undefined;
      const isIgnored = () => verdict ??= place.isIgnored() || place.rules.ignores(gitPath, kind === "directory");
      if (!isTracked && isIgnored()) continue;
      if (kind === "directory") await this.visit({ ...place, path, gitPath, isIgnored }, depth + 1);
      else if (kind === "file") this.files.push(path);
      else this.#skip(path, kind);
    }
  }

  async #list(folder: string, depth: number): Promise<DirectoryEntry[]> {
    const refuse = (kind: string, message: string) => (this.options.gap({ kind, message, file: folder }), []);
    if (depth > MAX_DEPTH) return refuse("limit", `Folders more than ${MAX_DEPTH} deep are not scanned`);
    if (this.files.length > MAX_FILES) return refuse("limit", `Not scanned: the scan has over ${MAX_FILES} files`);
    try {
      return (await this.fileSystem.list(folder)).sort((a, b) => compareText(a.name, b.name));
    } catch (error) {
      if (depth === 0) throw error;
      return refuse("unreadable", "This folder cannot be listed");
    }
  }

  async #withIgnoreFile(place: Place): Promise<Place> {
    const file = joinPath(place.path, ".gitignore");
    const text = await readOptionalText(this.fileSystem, file) ?? "";
    return { ...place, rules: place.rules.with(place.gitPath, text, (gap) => this.options.gap({ ...gap, file })) };
  }

  #skip(file: string, kind: "link" | "other"): void {
    const message = kind === "link" ? "Symbolic links are not followed" : "Pipes, sockets and devices are not read";
    this.options.gap({ kind: "skipped", message, file });
  }
}
