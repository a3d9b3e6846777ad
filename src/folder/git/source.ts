import type { Source } from "../../inventory/types.ts";
import { Commits } from "./commits.ts";
import { headCommit, remoteAddress, type Repository } from "./repository.ts";

const MAX_FOLLOWED = 100;

/** What git says of where a folder of its working tree comes from; undefined when it says nothing. */
export async function sourceOf(repository: Repository, folder: string): Promise<Source | undefined> {
  const [remote, commit] = [remoteAddress(repository), await headCommit(repository)];
  if (!remote && !commit) return undefined;
  // A working tree is scanned all the same where its commit cannot be read.
  const age = commit && await ageOf(repository, commit).catch(() => undefined);
  return { ...remote && { remote }, ...commit && { commit }, ...age, ...folder !== "." && { folder } };
}

async function ageOf(repository: Repository, name: string): Promise<Pick<Source, "committed" | "follows">> {
  const commits = await Commits.open(repository);
  const { time, parents } = await commits.get(name);
  let follows = 0;
  for (let [parent] = parents; parent && follows < MAX_FOLLOWED; follows++) {
    const earlier = await commits.get(parent).catch(() => undefined);
    if (!earlier || earlier.time < time) break;
    [parent] = earlier.parents;
  }
  return { committed: new Date(time * 1000).toISOString().replace(".000", ""), ...follows > 0 && { follows } };
}
