import { schemaText } from "../../../answers/schema_text.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import { definitionIn, referredBy, withParts } from "../../../inventory/schemas.ts";
import type { DataModel, Endpoint, Inventory, Schema } from "../../../inventory/types.ts";
import { isOpaque, outlineOf, successOf } from "../contract_words.ts";
import { subjectName } from "../subject.ts";
import { techStack } from "./slots.ts";
import type { ApiEndpoint, FileStructure, ProjectContext } from "./types.ts";

const E2E_TEST = /e2e|cypress|playwright|acceptance|\bsystem\//i;
const INTEGRATION_TEST = /^(?!.*(e2e|cypress|playwright|acceptance|\bsystem\/)).*(integration|functional|IT\.\w+$)/i;
const PAGE =
  /(^|\/)(pages|views|screens)\/.*(\.(tsx|jsx|vue|svelte|razor|astro)|page\.component\.ts)$|\/\+?page\.(tsx|jsx|svelte)$/i;

/** What a scan says for `context.json`. */
export function detectContext(inventory: Inventory, now: Date): ProjectContext {
  return {
    project_name: subjectName(inventory),
    scanned_at: timestamp(now),
    content_hash: inventory.contentHash,
    planned: false,
    tech_stack: techStack(inventory),
    file_structure: fileStructure(inventory),
    api_endpoints: inventory.endpoints.map((it) => apiEndpoint(it, inventory)),
    database_schema: databaseSchema(inventory.models),
  };
}

/** Of several projects' tables of one name, the last has that name, and one with other columns is `users (project)`. */
function databaseSchema(models: DataModel[]): ProjectContext["database_schema"] {
  return Object.fromEntries([...groupBy(models, ({ name, table }) => table ?? name)].flatMap(([table, namesakes]) => {
    const tables = [...groupBy(namesakes, ({ project }) => project)].map(([project, own]) => (
      { project, columns: [...new Set(own.flatMap(({ columns }) => columns.map(({ name }) => name)))] }
    ));
    const last = tables.at(-1)!.columns;
    const differing = tables.filter(({ columns }) => columns.toSorted().join() !== last.toSorted().join());
    return [[table, last], ...differing.map(({ project, columns }) => [`${table} (${project})`, columns])];
  }));
}

function apiEndpoint(endpoint: Endpoint, { schemas }: Inventory): ApiEndpoint {
  const { method, path, description = "", authentication, parameters } = endpoint;
  const query = parameters.filter((it) => it.in === "query").map(({ name, required }) => required ? name : `${name}?`);
  const [request, response] = [endpoint.request, successOf(endpoint)].map((it) => spelledOut(it?.schema, schemas));
  return {
    method,
    path,
    description,
    ...authentication && { authentication: authentication.state },
    ...query.length > 0 && { query: query.join(", ") },
    ...request && { request },
    ...response && { response },
  };
}

/** With the fields of the outermost named schemas in place of their names. */
function spelledOut(schema: Schema | undefined, schemas: Inventory["schemas"]): string | undefined {
  if (!schema || isOpaque(schema)) return undefined;
  const resolved = (it: Schema): Schema => {
    if (it.items || it.anyOf) return withParts(it, resolved);
    const named = it.$ref ? definitionIn(schemas, referredBy(it)!) : undefined;
    return named && !isOpaque(named) ? named : it;
  };
  return schemaText(outlineOf(resolved(schema)));
}

/** A time to the second, in UTC. */
export function timestamp(now: Date): string {
  return now.toISOString().replace(/\.\d+Z$/, "Z");
}

function fileStructure({ files, endpoints, models }: Inventory): FileStructure {
  const count = (role: string, pattern: RegExp) =>
    files.filter((it) => it.role === role && it.language && pattern.test(it.path)).length;
  const [all, e2e, integration] = [count("test", /./), count("test", E2E_TEST), count("test", INTEGRATION_TEST)];
  return {
    backend: {
      app: {
        routes: endpoints.length,
        models: models.length,
        services: count("source", /[sS]ervice(Impl)?\.\w+$|(^|\/)services\/[^/]+$/),
      },
      tests: { unit: all - e2e - integration, integration, e2e },
    },
    frontend: {
      components: count("source", /\.(tsx|jsx|vue|svelte|razor)$|\.component\.ts$|(^|\/)components\/.*\.js$/),
      pages: count("source", PAGE),
      hooks: count("source", /(^|\/)use[A-Z-][\w-]*\.[jt]sx?$/),
    },
  };
}
