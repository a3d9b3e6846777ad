import { toHex } from "../hex.ts";
import { joinPath } from "../paths.ts";
import type { ObjectStore } from "./objects.ts";

const FOLDER_MODE = "40000 ";
const decoder = new TextDecoder();

/** Each name in a tree, with its mode and object, as `100644 e69de…`. Throws a `GitError`. */
export async function readTree(store: ObjectStore, tree: string): Promise<Map<string, string>> {
  const bytes = await store.read(tree);
  const entries = new Map<string, string>();
  for (let at = 0, end; (end = bytes.indexOf(0, at)) >= 0; at = end + 1 + store.hashLength) {
    const head = decoder.decode(bytes.subarray(at, end));
    const space = head.indexOf(" ") + 1;
    entries.set(head.slice(space), head.slice(0, space) + toHex(bytes.subarray(end + 1, end + 1 + store.hashLength)));
  }
  return entries;
}

/** The tree that an entry names, if it is a folder. */
export function subtreeOf(entry: string | undefined): string | undefined {
  return entry?.startsWith(FOLDER_MODE) ? entry.slice(FOLDER_MODE.length) : undefined;
}

/** A commit's tree. Throws a `GitError`. */
export async function treeOfCommit(store: ObjectStore, commit: string): Promise<string> {
  return /^tree (\w+)/.exec(decoder.decode(await store.read(commit)))?.[1] ?? "";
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
