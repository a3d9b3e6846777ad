import { groupBy } from "../inventory/group_by.ts";
import { schemasUsedBy } from "../inventory/schemas.ts";
import type { Authentication, FileEntry, Inventory, LanguageShare, Project } from "../inventory/types.ts";
import { callersIn } from "./contract.ts";
import { nearestProject } from "./project_reach.ts";

/** The kinds of fact that a filter can keep. */
export const FACT_KINDS = [
  "files",
  "languages",
  "projects",
  "dependencies",
  "technologies",
  "endpoints",
  "schemas",
  "calls",
  "models",
  "events",
  "envVars",
  "links",
  "agentComponents",
  "gaps",
] as const;

/** One of `FACT_KINDS`. */
export type FactKind = typeof FACT_KINDS[number];

/** Which part of an Inventory to keep. */
export interface Filter {
  /** Project paths, as `projectsNamed` gives them. */
  projects?: readonly string[];
  only?: readonly FactKind[];
  /** Keeps the endpoints in this state. */
  authentication?: Authentication["state"];
  /** Keeps the endpoints that no call reaches. */
  uncalled?: boolean;
  /** Keeps the calls that no endpoint answers. */
  unanswered?: boolean;
}

const SHORT_NAMES = new Map<string, FactKind>([["env", "envVars"], ["components", "agentComponents"]]);

/** The kind that a user means by `endpoints`, `env-vars` or `components`. */
export function factKindNamed(name: string): FactKind | undefined {
  const plain = name.toLowerCase().replace(/[\s_-]/g, "");
  return FACT_KINDS.find((kind) => kind.toLowerCase() === plain) ?? SHORT_NAMES.get(plain);
}

/** What a quick scan has less of. A project's schedules have effects, calls add links, and each has gaps. */
const NEED_FULL_SCAN: FactKind[] = ["endpoints", "schemas", "calls", "events", "projects", "links", "gaps"];

/** Whether a quick scan gives all of some kinds of fact. */
export function isQuickEnough(only: Filter["only"]): boolean {
  return only?.every((kind) => !NEED_FULL_SCAN.includes(kind)) ?? false;
}

/** The paths of the projects in a folder, else of those with that name. `.` is the root project alone. */
export function projectsNamed({ projects }: Pick<Inventory, "projects">, pathOrName: string): string[] {
  const folder = pathOrName.split(/[\\/]/).filter((segment) => segment !== "" && segment !== ".").join("/") || ".";
  const inside = projects.filter(({ path }) => path === folder || path.startsWith(`${folder}/`));
  return (inside.length > 0 ? inside : projects.filter(({ name }) => name === pathOrName)).map(({ path }) => path);
}

/** A part of an Inventory, in the same shape. `contentHash` stays that of the whole scan. */
export function filterInventory(inventory: Inventory, filter: Filter): Inventory {
  const { projects, only } = filter;
  const chosen = withChosen(inventory, filter);
  const narrowed = projects ? withProjects(chosen, new Set(projects)) : chosen;
  const part = only ? withKinds(narrowed, new Set(only)) : narrowed;
  if (part === inventory) return part;
  // These speak of the whole.
  const { ends: _ends, notes: _notes, repositories: _repositories, ...facts } = part;
  return part.schemas ? { ...facts, schemas: schemasUsedBy(only?.includes("schemas") ? narrowed : part) } : facts;
}

function withChosen(inventory: Inventory, { authentication, uncalled, unanswered }: Filter): Inventory {
  if (!authentication && !uncalled && !unanswered) return inventory;
  const callersOf = callersIn(inventory);
  return {
    ...inventory,
    endpoints: inventory.endpoints
      .filter((it) => !authentication || (it.authentication?.state ?? "unknown") === authentication)
      .filter((it) => !uncalled || callersOf(it).length === 0),
    calls: inventory.calls?.filter(({ endpoint }) => !unanswered || !endpoint),
  };
}

function withProjects(inventory: Inventory, kept: Set<string>): Inventory {
  const all = new Set(inventory.projects.map(({ path }) => path));
  const holds = (file: string) => kept.has(nearestProject(file, all));
  const own = <T extends { project: string }>(facts: T[]) => facts.filter(({ project }) => kept.has(project));
  const files = inventory.files.filter(({ path }) => holds(path));
  return {
    ...inventory,
    files,
    languages: sharesAmong(files, inventory.languages, holds),
    projects: inventory.projects.filter(({ path }) => kept.has(path)),
    workspaces: inventory.workspaces.filter(({ path, members }) => [path, ...members].some((one) => kept.has(one))),
    technologies: own(inventory.technologies),
    endpoints: own(inventory.endpoints),
    ...inventory.calls && {
      calls: inventory.calls.filter(({ project, endpoint }) => kept.has(project) || kept.has(endpoint?.project ?? "")),
    },
    models: own(inventory.models),
    events: own(inventory.events),
    envVars: own(inventory.envVars),
    links: inventory.links.filter(({ from, to }) => kept.has(to) || holds(from)),
    agentComponents: inventory.agentComponents.filter(({ path }) => holds(path)),
    gaps: inventory.gaps.filter(({ file }) => file === undefined || holds(file)),
  };
}

function sharesAmong(
  files: FileEntry[],
  languages: LanguageShare[],
  holds: (file: string) => boolean,
): LanguageShare[] {
  const code = groupBy(files.filter(({ role }) => role === "source" || role === "test"), (file) => file.language ?? "");
  const present = languages.filter(({ name }) => code.has(name));
  const total = present.reduce((sum, { name }) => sum + code.get(name)!.length, 0);
  return present.map(({ name, configFiles }) => {
    const count = code.get(name)!.length;
    const percent = Math.round(1000 * count / total) / 10;
    return { name, files: count, percent, configFiles: configFiles.filter(holds) };
  }).sort((a, b) => b.files - a.files);
}

/** Gaps always stay, as they say what the kept lists may lack. So do the projects' names, which other facts refer to. */
function withKinds(inventory: Inventory, kinds: Set<FactKind>): Inventory {
  const keep = <T>(kind: FactKind, facts: T[]) => kinds.has(kind) ? facts : [];
  const trim = (project: Project): Project => ({
    ...project,
    dependencies: keep("dependencies", project.dependencies),
    entryPoints: keep("projects", project.entryPoints),
    runtimes: keep("projects", project.runtimes),
    commands: keep("projects", project.commands),
    images: keep("projects", project.images),
    ports: keep("projects", project.ports),
    schedules: keep("projects", project.schedules),
  });
  return {
    ...inventory,
    files: keep("files", inventory.files),
    languages: keep("languages", inventory.languages),
    projects: inventory.projects.map(trim),
    workspaces: keep("projects", inventory.workspaces),
    technologies: keep("technologies", inventory.technologies),
    endpoints: keep("endpoints", inventory.endpoints),
    ...inventory.calls && { calls: keep("calls", inventory.calls) },
    models: keep("models", inventory.models),
    events: keep("events", inventory.events),
    envVars: keep("envVars", inventory.envVars),
    links: keep("links", inventory.links),
    agentComponents: keep("agentComponents", inventory.agentComponents),
  };
}
