import { type Commit, Commits } from "./commits.ts";
import type { ObjectStore } from "./objects.ts";
import { headCommit, type Repository, requireRefFiles } from "./repository.ts";
import { isSameEntry, readTree, subtreeOf, type TreeEntry } from "./trees.ts";

/** The commits that changed a path. */
export interface Changes {
  /** The committers' dates, in seconds. */
  times: number[];
  /** Whether a shallow clone ends before the commit that added the path. */
  isCut: boolean;
}

/** Paths as a tree of their segments. */
interface Wanted {
  path?: string;
  below: Map<string, Wanted>;
}

const MAX_CACHED_TREES = 4096;

/**
 * For each path, the commits that `git log -- PATH` lists. Throws a `GitError`.
 * All paths walk the history together. At a merge, each follows the first parent that has the same version of it.
 */
export async function changesOf(repository: Repository, paths: string[]): Promise<Map<string, Changes>> {
  const changes = new Map(paths.map((path): [string, Changes] => [path, { times: [], isCut: false }]));
  if (!repository.commit) requireRefFiles(repository);
  const head = await headCommit(repository);
  if (!head || paths.length === 0) return changes;
  const history = await Commits.open(repository);
  const commits = await history.reachableFrom([head]);
  const trees = new TreeComparer(history.store, paths);
  const following = new Map([[head, new Set(paths)]]);
  const handOn = (parent: string, moving: Set<string>) => {
    const [large, small] = [moving, following.get(parent) ?? new Set<string>()].sort((a, b) => b.size - a.size);
    for (const path of small!) large!.add(path);
    following.set(parent, large!);
  };

  for (const [name, commit] of childrenFirst(commits, head)) {
    let open = following.get(name);
    following.delete(name);
    if (!open?.size) continue;
    for (const parent of commit.parents.length > 0 ? commit.parents : [undefined]) {
      const changed: string[] = await trees.changes(commit.tree, parent && commits.get(parent)!.tree);
      const unchanged: Set<string> = open;
      open = new Set(changed.filter((path) => unchanged.delete(path)));
      if (parent) handOn(parent, unchanged);
    }
    for (const path of open) {
      if (commit.isCut) changes.get(path)!.isCut = true;
      else changes.get(path)!.times.push(commit.time);
    }
    for (const parent of commit.parents) handOn(parent, new Set(open));
  }
  return changes;
}

function* childrenFirst(commits: Map<string, Commit>, head: string): Generator<[string, Commit]> {
  const children = new Map<string, number>();
  for (const { parents } of commits.values()) {
    for (const parent of parents) children.set(parent, (children.get(parent) ?? 0) + 1);
  }
  for (const ready = [head]; ready.length > 0;) {
    const name = ready.pop()!;
    yield [name, commits.get(name)!];
    for (const parent of commits.get(name)!.parents) {
      children.set(parent, children.get(parent)! - 1);
      if (children.get(parent) === 0) ready.push(parent);
    }
  }
}

/** Finds which of some paths differ between two trees, without entering subtrees that are equal. */
class TreeComparer {
  readonly #wanted: Wanted = { below: new Map() };
  readonly #trees = new Map<string, Map<string, TreeEntry>>();

  constructor(readonly store: ObjectStore, paths: string[]) {
    for (const path of paths) {
      let node = this.#wanted;
      for (const segment of path.split("/")) {
        if (!node.below.has(segment)) node.below.set(segment, { below: new Map() });
        node = node.below.get(segment)!;
      }
      node.path = path;
    }
  }

  async changes(a?: string, b?: string, wanted = this.#wanted, found: string[] = []): Promise<string[]> {
    if (a === b) return found;
    const [left, right] = [await this.#entries(a), await this.#entries(b)];
    for (const [name, node] of wanted.below) {
      const [one, other] = [left.get(name), right.get(name)];
      if (isSameEntry(one, other)) continue;
      if (node.path) found.push(node.path);
      else await this.changes(subtreeOf(one), subtreeOf(other), node, found);
    }
    return found;
  }

  async #entries(tree: string | undefined): Promise<Map<string, TreeEntry>> {
    if (tree === undefined) return new Map();
    if (this.#trees.has(tree)) return this.#trees.get(tree)!;
    if (this.#trees.size > MAX_CACHED_TREES) this.#trees.clear();
    const entries = await readTree(this.store, tree);
    this.#trees.set(tree, entries);
    return entries;
  }
}
