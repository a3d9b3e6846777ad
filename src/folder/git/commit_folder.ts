import type { DirectoryEntry, FileSystem, MaybePromise } from "../file_system.ts";
import { baseName, folderOf } from "../paths.ts";
import { perform, type Steps } from "../steps.ts";
import type { Commit } from "./commits.ts";
import type { ObjectStore } from "./objects.ts";
import { type CommitFolder, GitError, type Repository } from "./repository.ts";
import { parseTree, type TreeEntry } from "./trees.ts";

/** A few trees that name each other many times can spell billions of paths. */
const MAX_PATHS = 2_000_000;
const MAX_FILE_BYTES = 128 * 2 ** 20;
/** Names that git refuses to check out. */
const FORBIDDEN_NAME = /^(\.{0,2}|\.git)$|\//i;
const KINDS = { folder: "directory", submodule: "directory", file: "file", link: "link" } as const;

/** Whether an entry of a commit's folder is a submodule. It is listed as an empty folder, as a checkout has it. */
export function isSubmodule(entry: DirectoryEntry): boolean {
  return "isSubmodule" in entry;
}

/** A commit as the folder that checking it out would make. It answers at once where the repository's folder does. */
export async function commitFolder(
  repository: Repository,
  store: ObjectStore,
  commit: Commit,
  name: string,
): Promise<FileSystem> {
  const files = new CommitFiles(store, commit.tree);
  const probe = repository.common.list(".");
  await probe;
  // A reader that got one answer at once expects all at once, so a cached answer has to wait like the others.
  const answer = <T>(steps: Steps<T>): MaybePromise<T> =>
    probe instanceof Promise ? probe.then(() => perform(steps)) : perform(steps);
  const folder: CommitFolder = {
    name,
    list: (path) => answer(files.list(path)),
    read: (path) => answer(files.read(path)),
    readRange: (path, offset, length) => answer(files.readRange(path, offset, length)),
    stat: (path) => answer(files.stat(path, commit.time * 1000)),
    get repository() {
      return { ...repository, workTree: folder, commit: commit.name };
    },
  };
  return folder;
}

class CommitFiles {
  readonly #folders = new Map<string, Map<string, TreeEntry>>();
  #paths = 0;

  constructor(private readonly store: ObjectStore, private readonly root: string) {}

  *list(folder: string): Steps<DirectoryEntry[]> {
    return Array.from(yield* this.#entriesOf(folder), ([name, { kind }]) => (
      { name, kind: KINDS[kind], ...kind === "submodule" && { isSubmodule: true } }
    ));
  }

  *read(path: string): Steps<Uint8Array> {
    const { size, content } = yield* this.#blobAt(path, MAX_FILE_BYTES);
    if (content.length < size) throw new GitError(`${path} is over 128 MiB`, "Read it in a checkout.");
    return content;
  }

  *readRange(path: string, offset: number, length: number): Steps<Uint8Array> {
    return (yield* this.#blobAt(path, offset + length)).content.subarray(offset, offset + length);
  }

  *stat(path: string, modified: number) {
    const isFile = (yield* this.#entryAt(path)).kind === "file";
    return { size: isFile ? (yield* this.#blobAt(path, 1)).size : 0, modified };
  }

  *#blobAt(path: string, wanted: number) {
    const { kind, object } = yield* this.#entryAt(path);
    if (kind !== "file") throw new Error(`Not a file: ${path}`);
    return yield* this.store.reading(object, wanted);
  }

  *#entryAt(path: string): Steps<TreeEntry> {
    if (path === ".") return { kind: "folder", object: this.root };
    const entry = (yield* this.#entriesOf(folderOf(path))).get(baseName(path));
    if (!entry) throw new Error(`No such file or directory: ${path}`);
    return entry;
  }

  *#entriesOf(folder: string): Steps<Map<string, TreeEntry>> {
    const known = this.#folders.get(folder);
    if (known) return known;
    const { kind, object } = yield* this.#entryAt(folder);
    if (kind === "submodule") return new Map();
    if (kind !== "folder") throw new Error(`Not a directory: ${folder}`);
    if (this.#paths > MAX_PATHS) throw new GitError(`The commit has over ${MAX_PATHS} paths`, "Scan a folder of it.");
    const entries = parseTree(yield* this.store.reading(object), this.store.hashLength);
    for (const name of entries.keys()) if (FORBIDDEN_NAME.test(name)) entries.delete(name);
    this.#paths += entries.size;
    this.#folders.set(folder, entries);
    return entries;
  }
}
