import type { McpServer } from "npm:@modelcontextprotocol/sdk@1.32.3/server/mcp.js";
import * as z from "npm:zod@4.6.7/mini";
import { explain } from "../../answers/explain.ts";
import { allFacts, type AnyFact, searchFacts } from "../../answers/facts.ts";
import { filterInventory, projectsNamed } from "../../answers/filter.ts";
import { findIn } from "../../api/find.ts";
import { sourceLines } from "../../api/source_lines.ts";
import { InputError } from "../../inventory/input_error.ts";
import type { Inventory } from "../../inventory/types.ts";
import { renderExplanations } from "../../output/formats/explanations.ts";
import { renderSummary } from "../../output/formats/summary.ts";
import type { Scan } from "../../scan.ts";

const PAGE_SIZE = 50;
const optionalText = (description: string) => z.optional(z.string().check(z.describe(description)));
const text = (description: string) => z.string().check(z.minLength(1), z.describe(description));
const PAGING = {
  offset: z.optional(z.int().check(z.gte(0), z.describe("How many results to skip"))),
  limit: z.optional(
    z.int().check(z.gte(1), z.lte(500), z.describe(`How many results to give; ${PAGE_SIZE} by default`)),
  ),
};
const FILTERS = {
  project: optionalText("A project's path or name"),
  contains: optionalText("Words that each result must hold"),
  ...PAGING,
};

interface Filters {
  project?: string;
  contains?: string;
  offset?: number;
  limit?: number;
}

function inProject(inventory: Inventory, project: string | undefined): Inventory {
  const projects = project ? projectsNamed(inventory, project) : undefined;
  if (projects?.length === 0) throw new InputError(`There is no project ${project}. The tool overview lists them.`);
  return filterInventory(inventory, { projects });
}

function page(facts: AnyFact[], { offset = 0, limit = PAGE_SIZE }: Filters): string {
  const lines = facts.slice(offset, offset + limit).map(({ title, detail, project, uncertain, steps: [at] }) =>
    [title, project !== "." && project, detail.slice(0, 400), uncertain?.join(", "), at && `${at.file}:${at.line}`]
      .filter(Boolean).join(" | ")
  );
  const end = offset + lines.length;
  if (facts.length === 0) return "None.";
  const footer = end < facts.length
    ? `${end} of ${facts.length}. Use offset ${end} for more.`
    : `${facts.length} in all.`;
  return [...lines, footer].join("\n");
}

function list({ inventory }: Scan, kinds: AnyFact["kind"][], filters: Filters, keep = (_: AnyFact) => true): string {
  const facts = allFacts(inProject(inventory, filters.project)).filter((it) => kinds.includes(it.kind) && keep(it));
  return page(searchFacts(facts, filters.contains ?? ""), filters);
}

/** What would be affected by a change to a project, a model or an event. */
function dependents({ inventory }: Scan, name: string): AnyFact[] {
  const named = projectsNamed(inventory, name);
  const projects = new Set([...named, name]);
  const models = new Set(inventory.models.filter((it) => [it.name, it.table].includes(name)).map((it) => it.name));
  const isKnown = named.length > 0 || models.size > 0 ||
    inventory.events.some((it) => it.name === name) || inventory.links.some(({ to }) => to === name);
  if (!isKnown) throw new InputError(`There is no project, model or event ${name}. The tool search finds names.`);
  return allFacts({
    ...filterInventory(inventory, { only: [] }),
    projects: [],
    links: inventory.links.filter(({ from, to, kind }) => projects.has(kind === "event" ? from : to)),
    models: inventory.models.filter(({ relations }) => relations.some(({ target }) => models.has(target))),
    endpoints: inventory.endpoints.filter(({ body }) => body !== undefined && models.has(body)),
    events: inventory.events.filter((it) => it.name === name),
  });
}

/** Every tool only reads, and only the served folder. */
export function registerTools(server: McpServer, currentScan: () => Promise<Scan>): void {
  function tool<Shape extends Record<string, z.ZodMiniType>>(
    name: string,
    description: string,
    shape: Shape,
    answer: (scan: Scan, input: z.infer<z.ZodMiniObject<Shape>>) => string,
  ) {
    const settings = {
      description,
      inputSchema: z.strictObject(shape),
      annotations: { readOnlyHint: true, openWorldHint: false },
    };
    const respond = async (input: never) => ({
      content: [{ type: "text" as const, text: answer(await currentScan(), input) }],
    });
    server.registerTool(name, settings as never, respond as never);
  }

  tool(
    "overview",
    "What the repository is made of: languages, frameworks, projects, and counts of endpoints, models, events and gaps. Start here.",
    { project: FILTERS.project },
    ({ inventory }, { project }) => renderSummary(inProject(inventory, project), {}).replace(/\nAll facts: .*\n$/, ""),
  );
  tool(
    "list_endpoints",
    "HTTP, GraphQL, gRPC and WebSocket endpoints, with full path, handler, guards and file:line.",
    { method: optionalText("Such as GET, QUERY or RPC"), ...FILTERS },
    (scan, input) =>
      list(
        scan,
        ["endpoint"],
        input,
        ({ title }) => !input.method || title.startsWith(`${input.method.toUpperCase()} `),
      ),
  );
  tool(
    "list_models",
    "Stored entities and tables, with their columns and file:line.",
    FILTERS,
    (scan, input) => list(scan, ["model"], input),
  );
  tool(
    "list_events",
    "Messages that projects emit or consume, and schedules, with transport and file:line.",
    FILTERS,
    (scan, input) => list(scan, ["event", "schedule"], input),
  );
  tool(
    "list_links",
    "Which project calls, sends events to, imports or uses what, with file:line.",
    FILTERS,
    (scan, input) => list(scan, ["link"], input),
  );
  tool(
    "search",
    "Finds facts of every kind by words, dependencies, environment variables and gaps too. Also says which projects the words point to.",
    { query: text("Words, or the text of a ticket"), ...PAGING },
    (scan, input) =>
      `Projects: ${findIn(scan, input.query).slice(0, 3).map(({ project }) => project).join(", ") || "none"}\n${
        page(searchFacts(allFacts(scan.inventory), input.query), input)
      }`,
  );
  tool(
    "explain",
    "Why a fact is reported: each source line that led to it.",
    { query: text('A name such as "GET /users", a file, file:line, or "gaps"') },
    (scan, { query }) =>
      renderExplanations(explain(scan.inventory, query, sourceLines(scan)), 10).trim() || "No fact matches.",
  );
  tool(
    "list_dependents",
    "What depends on a project, a model or an event: its callers, importers and listeners, or the models related to it.",
    { name: text("A project's path or name, a model, or an event"), ...PAGING },
    (scan, input) => page(dependents(scan, input.name), input),
  );
}
