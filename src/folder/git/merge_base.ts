// https://git-scm.com/docs/git-merge-base
import type { Commit, Commits } from "./commits.ts";

const FROM_ONE = 1;
const FROM_OTHER = 2;
const FROM_BOTH = FROM_ONE | FROM_OTHER;
const BELOW_COMMON = 4;

/** The common ancestors that are no ancestor of another, newest first. Criss-cross merges leave several. */
export async function mergeBases(commits: Commits, one: Commit, other: Commit): Promise<Commit[]> {
  const common = await nearestCommon(commits, one, other);
  if (common.length < 2) return common;
  // Where clocks were wrong, the walk by date can meet an ancestor before its descendant.
  const older = await commits.reachableFrom(common.flatMap(({ parents }) => parents));
  return common.filter(({ name }) => !older.has(name)).sort((a, b) => b.time - a.time);
}

/** Walks down from both commits, newest first, until only ancestors of common commits are left. */
async function nearestCommon(commits: Commits, one: Commit, other: Commit): Promise<Commit[]> {
  const marks = new Map<string, number>();
  const markOf = ({ name }: Commit) => marks.get(name) ?? 0;
  const isBelowCommon = (commit: Commit) => (markOf(commit) & BELOW_COMMON) !== 0;
  const queue: Commit[] = [];
  const reach = (commit: Commit, mark: number) => {
    if ((markOf(commit) & mark) === mark) return;
    marks.set(commit.name, markOf(commit) | mark);
    queue.splice(queue.findLastIndex(({ time }) => time >= commit.time) + 1, 0, commit);
  };
  reach(one, FROM_ONE);
  reach(other, FROM_OTHER);
  const common = new Set<Commit>();
  while (!queue.every(isBelowCommon)) {
    const commit = queue.shift()!;
    const isCommon = markOf(commit) === FROM_BOTH;
    if (isCommon) common.add(commit);
    for (const parent of commit.parents) {
      reach(await commits.get(parent), markOf(commit) | (isCommon ? BELOW_COMMON : 0));
    }
  }
  return [...common].filter((commit) => !isBelowCommon(commit));
}
