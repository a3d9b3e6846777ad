// A `context.json` of version 1 has no checksums. A value in it is ours when the rules of that version give it, so
// these rules never change. `slots.ts` has those by which a stack is written.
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
import type { TechStack } from "./types.ts";

/** A framework that is built on another, and is the one that people name. */
const OUTRANKS =
  /^(NestJS|Spring Boot|Quarkus|Dropwizard|FastAPI|Django|Flask|Laravel|Next\.js|Nuxt|SvelteKit|Spring Data JPA|SQLModel)$/;
/** A token format serves many purposes, so what signs users in says more. The spec names the protocols. */
const AUTHENTICATION = [
  /^(Devise|django-allauth|Flask-Login|Laravel Sanctum|NextAuth|Auth\.js)/,
  /^(JWT|OAuth 2\.0|OpenID Connect)$/,
  /./,
];

export function stackOfVersion1(inventory: Inventory): TechStack {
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
