// Answers from a merged file that read only the repositories which they need.
import type { MergedFile } from "../../inventory/merged_file.ts";
import { repositoryOf } from "../../inventory/sections.ts";
import type { MergedRepository } from "../../inventory/types.ts";
import { type FindResult, rankProjects } from "../find.ts";
import { impact } from "../impact/impact.ts";
import type { Impact } from "../impact/types.ts";
import { holdersOf, likeliestFor } from "./lookup.ts";

export async function findInParts(file: MergedFile, ticket: string): Promise<FindResult[]> {
  return rankProjects(await file.part(likeliestFor(ticket, await repositoriesOf(file))), ticket);
}

/** An impact leaves a repository only for one of its peers, so it is whole once those of all that it reaches are read. */
export async function impactInParts(file: MergedFile, target: string): Promise<Impact> {
  const repositories = await repositoriesOf(file);
  const numbers = new Map(repositories.map(({ name }, number) => [name, number]));
  const read = new Set(holdersOf(target, repositories));
  const keep = new Map();
  while (true) {
    const result = impact(await file.part([...read].sort((a, b) => a - b), undefined, keep), target);
    const reached = new Set(result.projects.map(({ path }) => repositoryOf(path)));
    const peers = repositories.filter(({ name }) => reached.has(name)).flatMap(({ peers }) => peers);
    const unread = peers.flatMap((name) => numbers.get(name) ?? []).filter((number) => !read.has(number));
    if (unread.length === 0) return result;
    for (const number of unread) read.add(number);
  }
}

async function repositoriesOf(file: MergedFile): Promise<MergedRepository[]> {
  return (await file.part(file.all, ["repositories"])).repositories!;
}
