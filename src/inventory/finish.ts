import { contentHashOf } from "./content_hash.ts";
import { oneForEachCause } from "./gaps.ts";
import { groupBy } from "./group_by.ts";
import type { GuardLevel } from "./guard.ts";
import { mergeFacts } from "./merge_facts.ts";
import { sanitize } from "./sanitize.ts";
import type { Call, EnvVar, Gap, Inventory, Link, Project } from "./types.ts";

/** The facts as the steps of a scan found them: unsorted, with repeats. */
export type Draft = Omit<Inventory, "schemaVersion" | "contentHash">;

/** Merges, sorts, cleans and hashes a draft, so that the same tree gives the same bytes. */
export async function finishInventory(draft: Draft, guard: GuardLevel, judged = (gap: Gap) => gap): Promise<Inventory> {
  const redactions: Gap[] = [];
  const { name, gaps, ...facts } = sanitize(
    {
      ...draft,
      projects: draft.projects.map(finishProject),
      workspaces: mergeFacts(draft.workspaces, (it) => [it.path, it.tool]),
      technologies: mergeFacts(draft.technologies, (it) => [it.project, it.name]),
      endpoints: mergeFacts(draft.endpoints, (it) => [it.project, it.protocol, it.path, it.method]),
      calls: draft.calls && mergeFacts(draft.calls, keyOfCall),
      models: mergeFacts(draft.models, (it) => [it.project, it.name, it.table]),
      events: mergeFacts(draft.events, (it) => [it.project, it.name, it.direction, it.transport]),
      envVars: mergeEnvVars(draft.envVars),
      links: mergeLinks(draft.links),
    },
    guard,
    (gap) => redactions.push(gap),
  );
  const rest = { ...facts, gaps: oneForEachCause([...gaps, ...redactions].map(judged)) };
  return { schemaVersion: 1, name, contentHash: await contentHashOf({ schemaVersion: 1, name, ...rest }), ...rest };
}

/** The same request is a call of its own in each file that spells or sends it. */
function keyOfCall({ project, path, method, host, base, endpoint, evidence }: Call): (string | undefined)[] {
  return [project, path, method, host, base, endpoint?.project, ...new Set(evidence.map(({ file }) => file))];
}

function finishProject(project: Project): Project {
  return {
    ...project,
    dependencies: mergeFacts(project.dependencies, (it) => [it.ecosystem, it.name, it.scope, it.constraint]),
    entryPoints: mergeFacts(project.entryPoints, (it) => [it.file, it.type]),
    runtimes: mergeFacts(project.runtimes, (it) => [it.name, it.constraint]),
    commands: mergeFacts(project.commands, (it) => [it.command]),
    images: mergeFacts(project.images, (it) => [it.name, it.tag]),
    ports: mergeFacts(project.ports, (it) => [String(it.port).padStart(5, "0")]),
    schedules: mergeFacts(project.schedules, (it) => [it.expression, it.handler]),
  };
}

/** A variable has a default only if every place that reads it gives one. */
function mergeEnvVars(variables: EnvVar[]): EnvVar[] {
  const requiredFirst = variables.toSorted((a, b) => Number(a.hasDefault) - Number(b.hasDefault));
  return mergeFacts(requiredFirst, (it) => [it.project, it.name]);
}

/** One link for each pair of ends and kind, sorted. */
export function mergeLinks(links: Link[]): Link[] {
  const keyOf = (link: Link) => [link.from, link.to, link.kind];
  const groups = groupBy(links, (link) => keyOf(link).join("\0"));
  return mergeFacts(links, keyOf).map((link) => {
    const via = groups.get(keyOf(link).join("\0"))!.flatMap((equal) => equal.via);
    return { ...link, via: [...new Set(via)].sort() };
  });
}
