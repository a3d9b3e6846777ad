// The text with which each tool answers, as lines.
import { allFacts, type AnyFact, searchFacts } from "../../answers/facts.ts";
import { filterInventory, projectsNamed } from "../../answers/filter.ts";
import { gapsHiding } from "../../answers/gaps_hiding.ts";
import type { ImpactIndex } from "../../answers/impact/impact.ts";
import { explainIn } from "../../api/explain.ts";
import { findIn } from "../../api/find.ts";
import type { Reading } from "../../api/notes.ts";
import { InputError } from "../../inventory/input_error.ts";
import type { AffectedKind, Authentication, Gap, Inventory, Project } from "../../inventory/types.ts";
import { renderExplanations } from "../../output/formats/explanations.ts";
import { renderImpact } from "../../output/formats/impact_tree.ts";
import { renderSummary } from "../../output/formats/summary.ts";
import { gapNote } from "./gap_notes.ts";
import { clipped, page, pageOfText, type Paging } from "./paging.ts";

const MAX_NAME = 300;
const MAX_DETAIL = 1_500;
const MAX_RANKED_PROJECTS = 3;

/** The kinds of fact that each list holds, and the same as gaps name them. */
const LISTS = {
  endpoints: { kinds: ["endpoint"], affects: ["endpoints"] },
  models: { kinds: ["model"], affects: ["models"] },
  events: { kinds: ["event", "schedule"], affects: ["events", "schedules"] },
  links: { kinds: ["link"], affects: ["links"] },
} satisfies Record<string, { kinds: AnyFact["kind"][]; affects: AffectedKind[] }>;

interface Filters extends Paging {
  project?: string;
  contains?: string;
  method?: string;
  authentication?: Authentication["state"];
}

/** The summary that `scan` prints, then every project. */
export function overview({ inventory }: Reading, { project, offset = 0 }: Filters): string[] {
  const shown = filterInventory(inventory, { projects: projectsOf(inventory, project) });
  const summary = renderSummary({ ...shown, name: clipped(shown.name, MAX_NAME) }, {})
    .replace(/\nAll facts: .*\n$/, "")
    .replace(/reposcan (explain|scan --only) gaps/g, 'the tool explain, with the query "gaps"');
  const projectLine = ({ path, name }: Project) => `${clipped(path, MAX_DETAIL)} | ${clipped(name, MAX_NAME)}`;
  const projects = ["Projects, by path and name:", ...page(shown.projects, projectLine, { offset })];
  if (offset > 0) return projects;
  const rest = 'What is cut here, by "…" or "more", is whole in the tools list_*, search and explain.';
  return [summary, ...shown.projects.length > 1 ? projects : [], rest];
}

/** The facts of one list, and the gaps that could hide more of them. */
export function list({ inventory }: Reading, name: keyof typeof LISTS, filters: Filters): string[] {
  const { kinds, affects } = LISTS[name];
  const projects = projectsOf(inventory, filters.project);
  const verb = filters.method ? `${filters.method.toUpperCase()} ` : "";
  const facts = allFacts(filterInventory(inventory, { projects, authentication: filters.authentication }))
    .filter(({ kind, title }) => kinds.some((it) => it === kind) && title.startsWith(verb));
  // A link to a project is found in the code of any other.
  const gaps = gapsHiding(inventory, affects, name === "links" ? undefined : projects);
  return factPage(searchFacts(facts, filters.contains ?? ""), gaps, filters);
}

/** The projects that some words point to, and the facts that hold them. */
export async function search(scan: Reading, query: string, paging: Paging): Promise<string[]> {
  const ranked = (await findIn(scan, query)).map(({ project }) => project);
  const best = ranked.slice(0, MAX_RANKED_PROJECTS).map((project) => clipped(project, MAX_NAME, "overview"));
  const rest = ranked.length - best.length;
  const more = rest > 0 ? `, and ${rest} more that match less (overview lists all)` : "";
  return [
    `Projects: ${best.join(", ") || "none"}${more}`,
    ...factPage(searchFacts(allFacts(scan.inventory), query), gapsHiding(scan.inventory), paging),
  ];
}

/** All that is known of the facts that a query means. */
export async function explanation(scan: Reading, query: string, offset?: number): Promise<string[]> {
  const facts = await explainIn(scan, query);
  if (facts.length === 0) return ["No fact matches.", ...gapNote(gapsHiding(scan.inventory))];
  return pageOfText(renderExplanations(facts, Infinity).trimEnd(), offset);
}

/** The whole tree of an impact, a page at a time. What it amounts to comes first, so that no page has to be read for it. */
export function impactOf(index: ImpactIndex, target: string, offset?: number): string[] {
  return pageOfText(renderImpact(index.of(target), { isPaged: true }).trimEnd(), offset);
}

/** What would be affected by a change to a project, a model or an event. */
export function dependents({ inventory }: Reading, name: string, paging: Paging): string[] {
  const named = projectsNamed(inventory, name);
  const projects = new Set([...named, name]);
  const models = new Set(inventory.models.filter((it) => [it.name, it.table].includes(name)).map((it) => it.name));
  const events = inventory.events.filter((it) => it.name === name);
  const affects: AffectedKind[] = [];
  if (named.length > 0 || inventory.links.some(({ to }) => to === name)) affects.push("links");
  if (models.size > 0) affects.push("models", "endpoints");
  if (events.length > 0) affects.push("events");
  if (affects.length === 0) {
    const problem = `No project, model or event ${clipped(name, MAX_NAME)} was found. The tool search finds names.`;
    throw new InputError([problem, ...gapNote(gapsHiding(inventory, ["models", "events"]))].join("\n"));
  }
  const facts = allFacts({
    ...filterInventory(inventory, { only: [] }),
    projects: [],
    gaps: [],
    links: inventory.links.filter(({ from, to, kind }) => projects.has(kind === "event" ? from : to)),
    models: inventory.models.filter(({ relations }) => relations.some(({ target }) => models.has(target))),
    endpoints: inventory.endpoints.filter(({ body }) => body !== undefined && models.has(body)),
    events,
  });
  return factPage(facts, gapsHiding(inventory, affects), paging);
}

function projectsOf(inventory: Inventory, project: string | undefined): string[] | undefined {
  const projects = project ? projectsNamed(inventory, project) : undefined;
  if (projects?.length !== 0) return projects;
  const unread = inventory.gaps.filter(({ file }) => file !== undefined && `${project}/`.startsWith(`${file}/`));
  const problem = `There is no project ${clipped(project!, MAX_NAME)}. The tool overview lists them.`;
  throw new InputError([problem, ...gapNote(unread)].join("\n"));
}

function factPage(facts: AnyFact[], gaps: Gap[], paging: Paging): string[] {
  const nothing = gaps.length > 0 ? "None was found, but there may be some." : "None.";
  return [...facts.length > 0 ? page(facts, factLine, paging) : [nothing], ...gapNote(gaps)];
}

function factLine({ title, detail, project = ".", uncertain, steps: [at] }: AnyFact): string {
  return [
    clipped(title, MAX_NAME, "explain"),
    project !== "." && clipped(project, MAX_NAME, "explain"),
    clipped(detail, MAX_DETAIL, "explain"),
    uncertain?.join(", "),
    at && clipped(`${at.file}:${at.line}`, MAX_NAME, "explain"),
  ].filter(Boolean).join(" | ");
}
