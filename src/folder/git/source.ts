import type { Source } from "../../inventory/types.ts";
import { headCommit, remoteAddress, type Repository } from "./repository.ts";

/** What git says of where a folder of its working tree comes from; undefined when it says nothing. */
export async function sourceOf(repository: Repository, folder: string): Promise<Source | undefined> {
  const [remote, commit] = [remoteAddress(repository), await headCommit(repository)];
  if (!remote && !commit) return undefined;
  return { ...remote && { remote }, ...commit && { commit }, ...folder !== "." && { folder } };
}
