// A project that has no code yet is described by a seed: its name, and the parts of its stack that are decided.
import type { Data } from "../../../formats/data.ts";
import { InputError } from "../../../inventory/input_error.ts";
import { timestamp } from "./detect.ts";
import type { ProjectContext } from "./types.ts";

const DEFAULTS = { frontend: "React", backend: "Python/FastAPI", database: "PostgreSQL", auth: "JWT" };
const LANGUAGE =
  /^(python|java|kotlin|scala|go|golang|c#|f#|c\+\+|ruby|php|javascript|typescript|rust|elixir|swift|dart)( \d[\d.]*)?$/i;
const LAYOUTS: [RegExp, language: string, folders: string[]][] = [
  [/django/i, "Python", ["config/", "apps/", "templates/", "tests/"]],
  [/python|fastapi|flask/i, "Python", [
    "app/routes/",
    "app/models/",
    "app/services/",
    "tests/unit/",
    "tests/integration/",
  ]],
  [/kotlin|ktor/i, "Kotlin", jvmFolders("kotlin")],
  [/java\b|spring|quarkus/i, "Java", jvmFolders("java")],
  [/\b(go|gin|echo|chi)\b/i, "Go", ["cmd/", "internal/handlers/", "internal/models/", "internal/services/"]],
  [/c#|\.net/i, "C#", ["src/Controllers/", "src/Models/", "src/Services/", "tests/"]],
  [/ruby|rails/i, "Ruby", ["app/controllers/", "app/models/", "config/", "db/migrate/", "test/"]],
  [/php|laravel|symfony/i, "PHP", ["app/Http/Controllers/", "app/Models/", "routes/", "tests/"]],
  [/node|script|express|nest|fastify/i, "TypeScript", ["src/routes/", "src/models/", "src/services/", "tests/"]],
];

function jvmFolders(language: string): string[] {
  const code = ["controller", "model", "service"].map((folder) => `src/main/${language}/${folder}/`);
  return [...code, "src/main/resources/", `src/test/${language}/`];
}

/** The context of a planned project. It invents no endpoint and no table. Throws an `InputError`. */
export function seededContext(seed: Data, fallbackName: string, now: Date): ProjectContext {
  if (!(seed.value instanceof Map)) throw new InputError('A seed is a map with "project_name" and "tech_stack".');
  const part = (key: keyof typeof DEFAULTS) => {
    const given = seed.get("tech_stack", key);
    const named = [given.get("language").text, given.get("framework").text ?? given.get("engine").text].filter(Boolean)
      .join("/");
    if (Array.isArray(given.value)) {
      throw new InputError(`"tech_stack.${key}" of the seed must be a name, such as "${DEFAULTS[key]}".`);
    }
    return given.text ?? (named || DEFAULTS[key]);
  };
  const [last = "", before] = part("backend").split("/").map((it) => it.trim()).reverse();
  const isLanguage = LANGUAGE.test(last) || last === seed.get("tech_stack", "backend", "language").text;
  const [language, framework = null] = isLanguage ? [last, before] : [before, last];
  const [, usual = null, folders = ["src/", "tests/"]] = LAYOUTS.find(([pattern]) => pattern.test(part("backend"))) ??
    [];
  return {
    project_name: seed.get("project_name").text ?? fallbackName,
    scanned_at: timestamp(now),
    content_hash: null,
    planned: true,
    tech_stack: {
      frontend: { framework: part("frontend"), version: null, language: null, state_management: null, css: null },
      backend: {
        framework,
        version: null,
        language: language ?? usual,
        version_required: null,
        orm: null,
        auth: part("auth"),
        others: [],
      },
      database: { engine: part("database"), version: null, migration_tool: null, others: [] },
      additional: [],
    },
    file_structure: {
      backend: { app: { routes: 0, models: 0, services: 0 }, tests: { unit: 0, integration: 0, e2e: 0 } },
      frontend: { components: 0, pages: 0, hooks: 0 },
      expected_layout: folders,
    },
    api_endpoints: [],
    database_schema: {},
  };
}
