import { toHex } from "../hex.ts";
import { joinPath } from "../paths.ts";
import type { ObjectStore } from "./objects.ts";
import type { GitObject } from "./pack.ts";
import { GitError } from "./repository.ts";

/** What a name in a tree stands for. */
export interface TreeEntry {
  kind: "file" | "folder" | "link" | "submodule";
  object: string;
  isExecutable?: boolean;
}

const KINDS_BY_MODE = new Map<number, TreeEntry["kind"]>([[0o04, "folder"], [0o12, "link"], [0o16, "submodule"]]);
const decoder = new TextDecoder();

/** Each name in a tree. Throws a `GitError`. */
export async function readTree(store: ObjectStore, tree: string): Promise<Map<string, TreeEntry>> {
  return parseTree(await store.read(tree), store.hashLength);
}

/** Throws a `GitError` for an object of another type. */
export function parseTree({ type, content }: GitObject, hashLength: number): Map<string, TreeEntry> {
  if (type !== "tree") throw new GitError("A git tree is damaged");
  const entries = new Map<string, TreeEntry>();
  for (let at = 0, end; (end = content.indexOf(0, at)) >= 0; at = end + 1 + hashLength) {
    const head = decoder.decode(content.subarray(at, end));
    const mode = parseInt(head, 8);
    entries.set(head.slice(head.indexOf(" ") + 1), {
      kind: KINDS_BY_MODE.get(mode >> 12) ?? "file",
      object: toHex(content.subarray(end + 1, end + 1 + hashLength)),
      isExecutable: (mode & 0o100) !== 0,
    });
  }
  return entries;
}

/** Whether git sees no change from one entry to the other. */
export function isSameEntry(one: TreeEntry | undefined, other: TreeEntry | undefined): boolean {
  return one?.object === other?.object && one?.kind === other?.kind && one?.isExecutable === other?.isExecutable;
}

/** The tree that an entry names, if it is a folder. */
export function subtreeOf(entry: TreeEntry | undefined): string | undefined {
  return entry?.kind === "folder" ? entry.object : undefined;
}

/** A commit's tree. Throws a `GitError`. */
export async function treeOfCommit(store: ObjectStore, commit: string): Promise<string> {
  return /^tree (\w+)/.exec(decoder.decode((await store.read(commit)).content))?.[1] ?? "";
}

/** The paths of the files in a tree that stands at `folder`; undefined past `limit` entries. Throws a `GitError`. */
export async function filesOfTree(
  store: ObjectStore,
  tree: string,
  folder: string,
  limit: number,
): Promise<string[] | undefined> {
  const files: string[] = [];
  const folders = [{ path: folder, tree }];
  for (const { path, tree } of folders) {
    if (files.length + folders.length > limit) return undefined;
    for (const [name, entry] of await readTree(store, tree)) {
      const subtree = subtreeOf(entry);
      if (subtree) folders.push({ path: joinPath(path, name), tree: subtree });
      else files.push(joinPath(path, name));
    }
  }
  return files;
}
