import type { Tree } from "../folder/tree/tree.ts";

/** Makes a reader run once for each tree. */
export function perTree<T>(read: (tree: Tree) => T): (tree: Tree) => T {
  return (tree) => tree.once(read);
}

/** Makes a reader run once for each path of a tree. A path that is asked for while it is being read gives undefined. */
export function perPath<T>(read: (tree: Tree, path: string) => T): (tree: Tree, path: string) => T | undefined {
  const resultsOf = perTree(() => new Map<string, T | undefined>());
  return (tree, path) => {
    const results = resultsOf(tree);
    if (!results.has(path)) results.set(path, undefined).set(path, read(tree, path));
    return results.get(path);
  };
}
