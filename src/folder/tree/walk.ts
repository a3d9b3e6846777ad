import { InputError } from "../../inventory/input_error.ts";
import { compareText } from "../../inventory/order.ts";
import type { ScanGap } from "../../inventory/gaps.ts";
import { orExclude } from "../../inventory/remedies.ts";
import type { Source } from "../../inventory/types.ts";
import { type DirectoryEntry, type FileSystem, ReadError } from "../file_system.ts";
import { isSubmodule } from "../git/commit_folder.ts";
import { type IndexEntry, readIndex } from "../git/index_file.ts";
import { isBare, isGitFolder, isWorktreeOf, submodulePaths } from "../git/layouts.ts";
import { findRepository, GitError, openRepository, type Repository } from "../git/repository.ts";
import { sourceOf } from "../git/source.ts";
import { folderOf, foldersUpFrom, isInside, joinPath, relativeTo } from "../paths.ts";
import { listOptional, readOptionalText } from "../read_optional.ts";
import { subFolder } from "../sub_folder.ts";
import { Absences, type Scope } from "./absences.ts";
import { IgnoreRules } from "./ignore_rules.ts";
import { holdsInstalledPackages, isSkippedFolder } from "./skipped_folders.ts";

const MAX_FILES = 1_000_000;
const MAX_DEPTH = 100;

/** What a walk may do beside listing. */
export interface WalkOptions extends Scope {
  gap(gap: ScanGap): void;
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
  tracked: Pick<Set<string>, "has">;
  /** The repository, where the scan covers files that it tracks. */
  repository?: Repository;
  /** Whether rules ignore the folder, so that only tracked files count in it. Most folders hold no others. */
  isIgnored(): boolean;
}

/** What a walk found. */
export interface Listing {
  /** The regular files that git would not ignore, sorted. */
  paths: string[];
  /** The files whose merge git knows to be unfinished. */
  unmerged: Set<string>;
  source?: Source;
}

/** Lists a folder. Links are never followed. Throws an `InputError` for a repository without a working tree. */
export async function walk(fileSystem: FileSystem, options: WalkOptions): Promise<Listing> {
  const entries = await fileSystem.list(".");
  if (await holdsOnlyGitData(fileSystem, entries)) {
    throw new InputError(
      `${fileSystem.name} is a bare repository or a .git folder: scan a commit of it, as with --ref HEAD`,
    );
  }
  const walker = new Walker(fileSystem, options);
  const root = await walker.rootPlace();
  await walker.visit(root, 0);
  walker.absences.gaps().forEach(options.gap);
  const source = root.repository && await sourceOf(root.repository, root.gitPath);
  return { paths: walker.files.sort(compareText), unmerged: walker.unmerged, source };
}

async function holdsOnlyGitData(folder: FileSystem, entries: DirectoryEntry[]): Promise<boolean> {
  const repository = entries.length === 1 && entries[0]!.name === ".git" && await openRepository(folder);
  return repository ? isBare(repository) : isGitFolder(folder, entries);
}

class Walker {
  readonly files: string[] = [];
  readonly unmerged = new Set<string>();
  readonly absences: Absences;

  constructor(readonly fileSystem: FileSystem, readonly options: WalkOptions) {
    this.absences = new Absences(options);
  }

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
    const place = await this.#enterRepository(".", found.repository, found.prefix);
    for (const folder of foldersUpFrom(found.prefix).reverse().slice(1)) {
      const text = await readOptionalText(found.repository.workTree, joinPath(folderOf(folder), ".gitignore"));
      if (text) place.rules = place.rules.with(folderOf(folder), text, () => {});
      if (place.rules.ignores(folder, true)) return { ...place, rules: IgnoreRules.NONE };
    }
    return place;
  }

  /** `gitPath` is the path in the working tree of the folder at `path`. */
  async #enterRepository(path: string, repository: Repository, gitPath = "."): Promise<Place> {
    if (repository.commit) {
      return {
        path,
        gitPath,
        rules: IgnoreRules.NONE,
        tracked: { has: () => true },
        isIgnored: () => false,
        repository,
      };
    }
    const index = await this.#readIndex(path, repository);
    const tracked = new Set<string>();
    const notable: IndexEntry[] = [];
    for (const entry of index ?? []) {
      for (let file = entry.path; !tracked.has(file); file = folderOf(file)) tracked.add(file);
      if ((entry.isSkipped || entry.isSubmodule || entry.isUnmerged) && isInside(entry.path, gitPath)) {
        notable.push({ ...entry, path: joinPath(path, relativeTo(entry.path, gitPath)) });
      }
    }
    for (const entry of notable) if (entry.isUnmerged) this.unmerged.add(entry.path);
    await this.absences.expectEntries(repository, notable);
    if (index?.length === 0 && gitPath === "." && !isBare(repository)) await this.absences.expectHead(repository, path);
    const excluded = await readOptionalText(repository.common, "info/exclude") ?? "";
    const rules = /^[^#\s]/m.test(excluded) ? IgnoreRules.NONE.with(".", excluded, () => {}) : IgnoreRules.NONE;
    return { path, gitPath, rules, tracked, isIgnored: () => false, ...tracked.has(gitPath) && { repository } };
  }

  async #readIndex(path: string, repository: Repository): Promise<IndexEntry[] | undefined> {
    try {
      return await readIndex(repository);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      const message = `${error.message}, so tracked files that match an ignore rule were left out`;
      this.options.gap({ kind: "unreadable", message, remedy: "Scan a fresh clone.", file: joinPath(path, ".git") });
    }
  }

  async visit(outer: Place, depth: number): Promise<void> {
    await this.options.checkpoint(this.files.length);
    const entries = await this.#list(outer.path, depth);
    const place = entries && await this.#enter(outer, entries);
    if (!place) return;
    this.absences.noteListing(place.path, entries);
    for (const { name } of entries.filter(isSubmodule)) this.absences.expectSubmodule(joinPath(place.path, name));

    for (const { name, kind } of entries) {
      const path = place.path === "." ? name : `${place.path}/${name}`;
      const gitPath = place.gitPath === "." ? name : `${place.gitPath}/${name}`;
      const isTracked = place.tracked.has(gitPath);
      if (name === ".git" || this.options.excludes(path)) continue;
      if (kind === "directory" && isSkippedFolder(name, entries, isTracked)) continue;
      const isVendorFolder = kind === "directory" && name === "vendor";
      if (isVendorFolder && holdsInstalledPackages(await listOptional(this.fileSystem, path), entries)) continue;
      let verdict: boolean | undefined;
      const isIgnored = () => verdict ??= place.isIgnored() || place.rules.ignores(gitPath, kind === "directory");
      if (!isTracked && isIgnored()) continue;
      if (kind === "directory") await this.visit({ ...place, path, gitPath, isIgnored }, depth + 1);
      else if (kind === "file") this.files.push(path);
      else this.#skip(path, kind);
    }
  }

  /** A place under the git files that it holds itself. Undefined for a folder that is not to be scanned. */
  async #enter(place: Place, entries: DirectoryEntry[]): Promise<Place | undefined> {
    const has = (name: string) => entries.some((entry) => entry.name === name);
    const folder = subFolder(this.fileSystem, place.path);
    if (await holdsOnlyGitData(folder, entries)) return void this.#skipBare(place.path, entries);
    if (place.path !== "." && has(".git")) {
      if (place.repository && await isWorktreeOf(place.repository, folder)) return undefined;
      const nested = await openRepository(folder);
      if (nested) place = await this.#enterRepository(place.path, nested);
    }
    // An index knows its submodules better than `.gitmodules`, which may name some that were removed.
    const hasIndex = place.repository && place.gitPath === ".";
    if (has(".gitmodules") && !hasIndex) {
      for (const path of await submodulePaths(folder)) this.absences.expectSubmodule(joinPath(place.path, path));
    }
    return has(".gitignore") ? this.#withIgnoreFile(place) : place;
  }

  #skipBare(folder: string, entries: DirectoryEntry[]): void {
    const servesWorktrees = /(^|\/)\.bare$/.test(folder) && entries.some(({ name }) => name === "worktrees");
    if (servesWorktrees || !this.options.wantsFolder(folder)) return;
    this.options.gap({
      kind: "skipped",
      message: "This is a bare repository, which has no files checked out",
      remedy: "Scan it by itself with `--ref HEAD`, or exclude it.",
      file: folder,
    });
  }

  async #list(folder: string, depth: number): Promise<DirectoryEntry[] | undefined> {
    const refuse = (kind: string, message: string, advice = "Scan this folder alone") =>
      void this.options.gap({ kind, message, remedy: orExclude(advice, folder), file: folder });
    if (depth > MAX_DEPTH) return refuse("limit", `Folders more than ${MAX_DEPTH} deep are not scanned`);
    if (this.files.length > MAX_FILES) return refuse("limit", `Not scanned: the scan has over ${MAX_FILES} files`);
    try {
      return (await this.fileSystem.list(folder)).sort((a, b) => compareText(a.name, b.name));
    } catch (error) {
      if (depth === 0) throw error;
      if (!(error instanceof ReadError)) {
        return refuse("unreadable", "This folder cannot be listed", "Check its permissions");
      }
      this.options.gap({ kind: "unreadable", message: error.message, remedy: error.remedy, file: folder });
    }
  }

  async #withIgnoreFile(place: Place): Promise<Place> {
    const file = joinPath(place.path, ".gitignore");
    const text = await readOptionalText(this.fileSystem, file) ?? "";
    return { ...place, rules: place.rules.with(place.gitPath, text, (gap) => this.options.gap({ ...gap, file })) };
  }

  #skip(file: string, kind: "link" | "other"): void {
    const message = kind === "link" ? "Symbolic links are not followed" : "Pipes, sockets and devices are not read";
    this.options.gap({ kind: "skipped", message, remedy: orExclude("Put a copy in its place", file), file });
  }
}
