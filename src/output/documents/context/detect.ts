import {
  CATEGORY,
  isAuthentication,
  isLanguage,
  isServerFramework,
  isUiFramework,
} from "../../../inventory/categories.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import type { Inventory, Technology } from "../../../inventory/types.ts";
import { constraintsOf } from "../stack/checklist.ts";
import { subjectName } from "../subject.ts";
import type { FileStructure, ProjectContext, TechStack } from "./types.ts";

/** A framework that is built on another, and is the one that people name. */
const OUTRANKS =
  /^(NestJS|Spring Boot|Quarkus|Dropwizard|FastAPI|Django|Flask|Laravel|Next\.js|Nuxt|SvelteKit|Spring Data JPA|SQLModel)$/;
/** A token format serves many purposes, so what signs users in says more. The spec names the protocols. */
const AUTHENTICATION = [
  /^(Devise|django-allauth|Flask-Login|Laravel Sanctum|NextAuth|Auth\.js)/,
  /^(JWT|OAuth 2\.0|OpenID Connect)$/,
  /./,
];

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

function techStack(inventory: Inventory): TechStack {
  const { technologies, endpoints, links, files } = inventory;
  const inCategory = (category: string) => (it: Technology) => it.category === category;
  const matching = (test: (it: Technology) => boolean, project?: string) =>
    technologies.filter(test).toSorted((a, b) =>
      Number(b.project === project) - Number(a.project === project) ||
      Number(OUTRANKS.test(b.name)) - Number(OUTRANKS.test(a.name))
    );
  const within = (project: string) => (it: Technology) => it.project === project || it.project === ".";
  const frameworkOf = (project: string) =>
    matching(
      (it) => within(project)(it) && (isServerFramework(it) || /^(Spring Boot|Quarkus)$/.test(it.name)),
      project,
    )[0] ?? matching((it) => it.project === project && it.category === CATEGORY.api)[0];
  const languageOf = (project: string, wanted = /./) => {
    const counts = groupBy(
      files.filter(({ path, role }) => role === "source" && (project === "." || path.startsWith(`${project}/`))),
      (it) => it.language!,
    );
    return [...counts].filter(([name]) =>
      wanted.test(name) && technologies.some((it) => isLanguage(it) && it.name === name)
    ).sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? null;
  };

  const served = [...groupBy(endpoints, ({ project }) => project)].sort(([, a], [, b]) => b.length - a.length);
  const [main = matching(isServerFramework)[0]?.project, ...others] = served.map(([project]) => project);
  const backend = main === undefined ? undefined : frameworkOf(main);
  const handlerFile = served[0]?.[1][0]?.handlerAt?.file ?? served[0]?.[1][0]?.evidence[0]?.file;
  const language =
    files.find(({ path, language }) => path === handlerFile && !/GraphQL|Protocol/.test(language ?? ""))?.language ??
      (main === undefined ? null : languageOf(main));
  const [frontend] = matching(isUiFramework).sort((a, b) =>
    Number(/^(React|Vue|Angular|Svelte|Blazor)/.test(b.name)) -
    Number(/^(React|Vue|Angular|Svelte|Blazor)/.test(a.name))
  );
  const uses = (it: Technology) => links.filter(({ to }) => to === it.name).length + it.evidence.length;
  const databases = matching(inCategory(CATEGORY.database)).sort((a, b) => uses(b) - uses(a));
  const rank = ({ name }: Technology) => AUTHENTICATION.findIndex((pattern) => pattern.test(name));
  const authentication = matching(isAuthentication, main).sort((a, b) => rank(a) - rank(b));
  // Without a framework in the browser, the front end is the server's templates.
  const templates = frontend
    ? undefined
    : matching(inCategory(CATEGORY.templating), main).find(({ role }) =>
      /^Template engine/.test(role) && files.some(({ path }) => /(^|\/)(templates|views)\/(?!.*mail)/i.test(path))
    );
  const nameIn = (category: string, project?: string) => matching(inCategory(category), project)[0]?.name ?? null;
  return {
    frontend: {
      framework: (frontend ?? templates)?.name ?? null,
      version: (frontend ?? templates)?.version ?? null,
      language: frontend
        ? languageOf(frontend.project, frontend.name === "Blazor" ? /C#/ : /Script|Dart|Kotlin/)
        : null,
      state_management: nameIn(CATEGORY.stateManagement, frontend?.project),
      css: nameIn(CATEGORY.styling, frontend?.project),
    },
    backend: {
      framework: backend?.name ?? null,
      version: backend?.version ?? null,
      language,
      version_required: (language && constraintsOf(language, inventory)[0]?.constraint) || null,
      orm: nameIn(CATEGORY.orm, main),
      auth: authentication[0]?.name ?? null,
      others: others.flatMap((project) => ({
        project,
        framework: frameworkOf(project)?.name ?? languageOf(project) ?? "",
      })),
    },
    database: {
      engine: databases[0]?.name ?? null,
      version: databases.find((it) => it.name === databases[0]!.name && it.version)?.version ?? null,
      migration_tool: nameIn(CATEGORY.migrations, main),
      others: [...new Set(databases.map(({ name }) => name))].slice(1),
    },
    additional: [],
  };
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
