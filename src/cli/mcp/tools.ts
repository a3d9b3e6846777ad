import * as z from "npm:zod@4.6.7";
import { ImpactIndex } from "../../answers/impact/impact.ts";
import type { Reading } from "../../api/notes.ts";
import { dependents, explanation, impactOf, list, overview, search } from "./answers.ts";
import { PAGE_SIZE } from "./paging.ts";
import type { McpServer } from "./sdk.ts";

const optionalText = (description: string) => z.optional(z.string().check(z.describe(description)));
const text = (description: string) => z.string().check(z.minLength(1), z.describe(description));
const skipping = (what: string) => z.optional(z.int().check(z.gte(0), z.describe(`How many ${what} to skip`)));
const PAGING = {
  offset: skipping("results"),
  limit: z.optional(
    z.int().check(z.gte(1), z.lte(500), z.describe(`How many results to give at most; ${PAGE_SIZE} by default`)),
  ),
};
const FILTERS = {
  project: optionalText("A project's path or name"),
  contains: optionalText("Words that each result must hold"),
  ...PAGING,
};

/** Each gives the facts as they are now. */
export type Readers = Record<"full" | "quick", () => Promise<Reading>>;

/** Whether an answer shows no schemas, effects or calls. The overview of one project names its callers. */
function canBeQuick(tool: string, { project }: { project?: string }): boolean {
  return tool === "overview" ? project === undefined : ["list_endpoints", "list_models", "list_events"].includes(tool);
}

/** Every tool only reads, and only the served folder. */
export function registerTools(server: McpServer, readers: Readers): void {
  const indexes = new WeakMap<Reading, ImpactIndex>();
  const indexOf = (scan: Reading) => indexes.get(scan) ?? indexes.set(scan, new ImpactIndex(scan.inventory)).get(scan)!;

  function tool<Shape extends Record<string, z.ZodType>>(
    name: string,
    description: string,
    shape: Shape,
    answer: (scan: Reading, input: z.infer<z.ZodObject<Shape>>) => string[] | Promise<string[]>,
  ) {
    const settings = {
      description,
      inputSchema: z.strictObject(shape),
      annotations: { readOnlyHint: true, openWorldHint: false },
    };
    const respond = async (input: never) => {
      const scan = await (canBeQuick(name, input) ? readers.quick : readers.full)();
      return { content: [{ type: "text" as const, text: (await answer(scan, input)).join("\n") }] };
    };
    server.registerTool(name, settings as never, respond as never);
  }

  tool(
    "overview",
    "What the repository is made of: languages, frameworks, projects, and counts of endpoints, models, events and gaps. Start here.",
    { project: FILTERS.project, offset: skipping("projects") },
    overview,
  );
  tool(
    "list_endpoints",
    "HTTP, GraphQL, gRPC and WebSocket endpoints, with full path, handler, guards and file:line. The tool explain gives the contract of one.",
    {
      method: optionalText("Such as GET, QUERY or RPC"),
      authentication: z.enum(["required", "optional", "none", "unknown"]).optional().describe(
        "Keeps the endpoints in this state",
      ),
      ...FILTERS,
    },
    (scan, input) => list(scan, "endpoints", input),
  );
  tool(
    "list_models",
    "Stored entities and tables, with their columns and file:line.",
    FILTERS,
    (scan, input) => list(scan, "models", input),
  );
  tool(
    "list_events",
    "Messages that projects emit or consume, and schedules, with transport and file:line.",
    FILTERS,
    (scan, input) => list(scan, "events", input),
  );
  tool(
    "list_links",
    "Which project calls, sends events to, imports or uses what, with file:line.",
    FILTERS,
    (scan, input) => list(scan, "links", input),
  );
  tool(
    "search",
    "Finds facts of every kind by words, dependencies, environment variables and gaps too. Also says which projects the words point to.",
    { query: text("Words, or the text of a ticket"), ...PAGING },
    (scan, input) => search(scan, input.query, input),
  );
  tool(
    "explain",
    "Why a fact is reported: each source line that led to it. For an endpoint, also its parameters, request, responses, authentication, effects and callers. For file:line, why it gives no fact. Also gives whole what a list has cut.",
    { query: text('A name such as "GET /users", a file, file:line, or "gaps"'), offset: skipping("lines") },
    (scan, { query, offset }) => explanation(scan, query, offset),
  );
  tool(
    "impact",
    "What a change reaches, across services: who calls, reads, writes or consumes the target, and what it calls, writes and emits, with file:line and owners. Ask before an edit.",
    {
      target: text('"POST /orders", a model, "Model.column", a schema, an event or a file'),
      offset: skipping("lines"),
    },
    (scan, { target, offset }) => impactOf(indexOf(scan), target, offset),
  );
  tool(
    "list_dependents",
    "What depends on a project, a model or an event: its callers, importers and listeners, or the models related to it.",
    { name: text("A project's path or name, a model, or an event"), ...PAGING },
    (scan, input) => dependents(scan, input.name, input),
  );
}
