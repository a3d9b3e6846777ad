import type { Inventory } from "../../../inventory/types.ts";
import { subjectName } from "../subject.ts";
import { techStack } from "./slots.ts";
import type { FileStructure, ProjectContext } from "./types.ts";

/** What a scan says for `context.json`. */
export function detectContext(inventory: Inventory, now: Date): ProjectContext {
  return {
    project_name: subjectName(inventory),
    scanned_at: timestamp(now),
    content_hash: inventory.contentHash,
    planned: false,
    tech_stack: techStack(inventory),
    file_structure: fileStructure(inventory),
    api_endpoints: inventory.endpoints.map(({ method, path, description = "" }) => ({ method, path, description })),
    database_schema: Object.fromEntries(
      inventory.models.map(({ name, table, columns }) => [table ?? name, columns.map((it) => it.name)]),
    ),
  };
}

/** A time to the second, in UTC. */
export function timestamp(now: Date): string {
  return now.toISOString().replace(/\.\d+Z$/, "Z");
}

function fileStructure({ files, endpoints, models }: Inventory): FileStructure {
  const count = (role: string, pattern: RegExp) =>
    files.filter((it) => it.role === role && it.language && pattern.test(it.path)).length;
  const [all, e2e] = [count("test", /./), count("test", /e2e|cypress|playwright|acceptance|\bsystem\//i)];
  const integration = count(
    "test",
    /^(?!.*(e2e|cypress|playwright|acceptance|\bsystem\/)).*(integration|functional|IT\.\w+$)/i,
  );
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
      pages: count(
        "source",
        /(^|\/)(pages|views|screens)\/.*(\.(tsx|jsx|vue|svelte|razor|astro)|page\.component\.ts)$|\/\+?page\.(tsx|jsx|svelte)$/i,
      ),
      hooks: count("source", /(^|\/)use[A-Z-][\w-]*\.[jt]sx?$/),
    },
  };
}
