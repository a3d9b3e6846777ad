// https://git-scm.com/docs/gitrevisions
import type { Commit, Commits } from "./commits.ts";
import { short } from "./objects.ts";
import { GitError, refTarget, type Repository, requireRefFiles } from "./repository.ts";

/** Where git looks for a ref of a short name, in order. */
const REF_PLACES = ["%", "refs/%", "refs/tags/%", "refs/heads/%", "refs/remotes/%", "refs/remotes/%/HEAD"];
const STEP = /\^\{(?:commit)?\}|([~^])(\d{0,9})/g;
/** A short hash, alone or as `git describe` ends with it. */
const SHORT_HASH = /(?:^|-\d{1,9}-g)([0-9a-f]{4,64})$/i;
const MAX_NESTED_TAGS = 16;
const decoder = new TextDecoder();

/** What to do about commits that a shallow clone lacks. */
export const UNSHALLOW = "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.";

/** The commit that a branch, a tag or a hash names, with any `~N` and `^N` after it. Throws a `GitError`. */
export async function resolveRevision(repository: Repository, commits: Commits, revision: string): Promise<Commit> {
  const start = revision.split(/[~^]/, 1)[0]!;
  const steps = revision.slice(start.length);
  if (start === "" || /@\{|:|\.\./.test(start) || steps.replace(STEP, "") !== "") {
    const remedy = "Give one branch, tag or hash, with any ~N or ^N after it.";
    throw new GitError(`The form of the revision "${revision}" is not read`, remedy);
  }
  let commit = await commitNamed(repository, commits, start === "@" ? "HEAD" : start);
  for (const [, sign, digits] of steps.matchAll(STEP)) {
    const number = sign ? Number(digits || 1) : 0;
    const [generations, position] = sign === "~" ? [number, 0] : [Math.min(number, 1), number - 1];
    for (let done = 0; done < generations; done++) commit = await parentOf(commits, commit, position, revision);
  }
  return commit;
}

function parentOf(commits: Commits, { name, parents, isCut }: Commit, position: number, revision: string) {
  if (isCut) throw new GitError(`This shallow clone ends before "${revision}"`, UNSHALLOW);
  const parent = parents[position];
  if (parent) return commits.get(parent);
  throw new GitError(`There is no revision "${revision}": ${short(name)} has no such parent`, "See `git log --graph`.");
}

async function commitNamed(repository: Repository, commits: Commits, name: string): Promise<Commit> {
  const isFullHash = name.length === repository.hashLength * 2 && /^[0-9a-f]+$/i.test(name);
  const target = isFullHash ? undefined : await firstRef(repository, name);
  const hash = SHORT_HASH.exec(name)?.[1]?.toLowerCase();
  const objects = target ? [target] : hash ? await commits.store.namesStartingWith(hash) : [];
  // A damaged pack may be why a hash is not found, and reading the object says so.
  if (objects.length === 0 && isFullHash && commits.store.hasDamagedIndex) objects.push(hash!);
  if (objects.length === 0) {
    const remedy = commits.isShallow ? `This clone is shallow. ${UNSHALLOW}` : "Check its spelling, or fetch it.";
    throw new GitError(`There is no revision "${name}"`, remedy);
  }
  const found = new Set<string>();
  for (const object of objects) for (const commit of await commitBehind(commits, object)) found.add(commit);
  if (found.size === 1) return commits.get([...found][0]!);
  if (found.size === 0) throw new GitError(`"${name}" names no commit`, "Give a commit, not a tree or a file.");
  throw new GitError(`The short hash "${name}" is ambiguous: ${[...found].map(short).join(", ")}`, "Give more digits.");
}

async function firstRef(repository: Repository, name: string): Promise<string | undefined> {
  requireRefFiles(repository);
  for (const place of REF_PLACES) {
    const target = await refTarget(repository, place.replace("%", () => name));
    if (target) return target;
  }
}

/** The commit that an object is, or that annotated tags point to; none for a tree or a blob. */
async function commitBehind({ store }: Commits, name: string | undefined): Promise<string[]> {
  for (let depth = 0; name && depth < MAX_NESTED_TAGS; depth++) {
    const { type, content } = await store.read(name);
    if (type === "commit") return [name];
    name = type === "tag" ? /^object (\w+)/.exec(decoder.decode(content))?.[1] : undefined;
  }
  return [];
}
