// Which technology fills each part of a system's stack.
import { isHealthCheck } from "../../../answers/resources.ts";
import { foldersUpFrom } from "../../../folder/paths.ts";
import { CATEGORY, isServerFramework } from "../../../inventory/categories.ts";
import type { Inventory, Project, Technology } from "../../../inventory/types.ts";
import { constraintsOf } from "../stack/checklist.ts";
import { ProjectStacks } from "./project_stack.ts";
import type { Service, TechStack } from "./types.ts";

const SCREEN = /\.(tsx|jsx|vue|svelte|razor|astro|dart|xaml|html)$|(^|\/)(pages|components)\/.*\.js$/;
const TEMPLATE =
  /(^|\/)(templates?|views)\/.*\.(html?|erb|ejs|hbs|haml|slim|pug|twig|jinja|j2|njk|liquid|gohtml|phtml|cshtml|php)$/i;
const MAIL = /mail/i;
/** Such a project has screens, but they are not the product's. */
const BESIDE_THE_PRODUCT = /(^|[/._-])(docs?|documentation|examples?|samples?|storybook|e?mails?)($|[/._-])/i;
const NATIVE = /^(\.NET MAUI|React Native|Expo|Flutter|Android|Jetpack Compose|Avalonia|JavaFX|Qt)$/;
const BUILT_IN_TEMPLATES: Record<string, string> = {
  "Django": "Django templates",
  "Ruby on Rails": "Rails views",
  "ASP.NET Core": "Razor",
};
const RUNS_WORKERS = /^(Spring Boot|Quarkus|Micronaut|NestJS)$/;
const FEWEST_TEMPLATES = 2;
const KINDS: Service["kind"][] = ["server", "web", "serverless", "worker"];

/** The project that users see, and the back end with the most endpoints. */
export function mainProjects(inventory: Inventory): { frontend?: string; backend?: string } {
  const stacks = new ProjectStacks(inventory);
  return { frontend: frontendProject(stacks), backend: backendProject(stacks) };
}

export function techStack(inventory: Inventory): TechStack {
  const stacks = new ProjectStacks(inventory);
  const main = backendProject(stacks);
  const services = servicesIn(stacks);
  return {
    frontend: frontend(stacks),
    backend: backend(stacks, main),
    database: database(stacks, main ?? frontendProject(stacks) ?? "."),
    ...services.length > 1 && { services },
    additional: [],
  };
}

/** Each project that runs, the one with the most endpoints first. */
export function servicesOf(inventory: Inventory): Service[] {
  return servicesIn(new ProjectStacks(inventory));
}

function servicesIn(stacks: ProjectStacks): Service[] {
  const imported = new Set(stacks.inventory.links.filter(({ kind }) => kind === "imports").map(({ to }) => to));
  const kindOf = ({ path, entryPoints }: Project): Service["kind"] | undefined => {
    const serves = stacks.endpoints(path).some((it) => !isHealthCheck(it.path));
    const kind = KINDS.find((kind) => entryPoints.some(({ type }) => type === kind));
    // A server without endpoints only hands out its front end.
    if (kind === "server" && !serves && stacks.frontEnd(path) && !stacks.backEnd(path)) return "web";
    return kind ?? (serves && !imported.has(path) ? "server" : undefined);
  };
  return stacks.projects.flatMap((project) => {
    const kind = kindOf(project);
    return kind ? serviceAt(stacks, project.path, kind) : [];
  }).sort((a, b) => stacks.endpoints(b.project).length - stacks.endpoints(a.project).length);
}

function serviceAt(stacks: ProjectStacks, project: string, kind: Service["kind"]): Service {
  const [endpoint] = stacks.endpoints(project);
  const isOnlyScreens = kind === "web" && !endpoint;
  const ofHandlers = kind === "server" && handlerLanguage(stacks, project);
  return {
    project,
    kind,
    language: kind === "web" ? screenLanguage(stacks, project) : ofHandlers || stacks.language(project),
    framework: frameworkOf(stacks, project, kind)?.name ?? (endpoint?.protocol === "grpc" ? "gRPC" : null),
    stores: isOnlyScreens ? [] : [...new Set(stacks.stores(project).map(({ name }) => name))],
    orm: isOnlyScreens ? null : stacks.dataAccess(project),
    auth: isOnlyScreens ? null : stacks.authentication(project),
  };
}

function frameworkOf(stacks: ProjectStacks, project: string, kind: Service["kind"]): Technology | undefined {
  if (kind === "web") return stacks.frontEnd(project);
  if (kind === "worker") return stacks.running(project).find(({ name }) => RUNS_WORKERS.test(name));
  return stacks.backEnd(project);
}

function backendProject(stacks: ProjectStacks): string | undefined {
  const hasServer = ({ path }: Project) =>
    stacks.own(path).some((it) => isServerFramework(it) && it !== stacks.frontEnd(path));
  return stacks.servers[0] ?? stacks.projects.find(hasServer)?.path;
}

/** A project that runs comes before a library, one for browsers before a native one, and then the most screens win. */
function frontendProject(stacks: ProjectStacks): string | undefined {
  const candidates = stacks.projects.flatMap(({ path, entryPoints }) => {
    const framework = stacks.frontEnd(path);
    if (!framework) return [];
    const screens = stacks.sources(path).filter((it) => SCREEN.test(it.path)).length;
    const isNative = stacks.own(path).some(({ name }) => NATIVE.test(name));
    const runs = entryPoints.some(({ type }) => type === "web" || type === "server");
    return [{ path, screens, isNative, runs }];
  });
  const products = candidates.filter(({ path }) => !BESIDE_THE_PRODUCT.test(path));
  const [first] = products.sort((a, b) =>
    Number(b.screens > 0) - Number(a.screens > 0) || Number(b.runs) - Number(a.runs) ||
    Number(a.isNative) - Number(b.isNative) || b.screens - a.screens
  );
  return first?.path;
}

function frontend(stacks: ProjectStacks): TechStack["frontend"] {
  const project = frontendProject(stacks);
  const pages = project === undefined ? serverPages(stacks) : undefined;
  const framework = project === undefined ? pages?.engine : stacks.frontEnd(project);
  const home = project ?? pages?.project;
  const nameIn = (category: string) =>
    (home === undefined ? [] : stacks.declared(home)).find((it) => it.category === category)?.name ?? null;
  return {
    framework: framework?.name ?? null,
    version: framework?.version ?? null,
    language: project === undefined ? null : screenLanguage(stacks, project),
    state_management: nameIn(CATEGORY.stateManagement),
    css: nameIn(CATEGORY.styling),
  };
}

function screenLanguage(stacks: ProjectStacks, project: string): string | null {
  const isDotnet = /Blazor|MAUI|Avalonia/.test(stacks.frontEnd(project)?.name ?? "");
  return isDotnet ? "C#" : stacks.language(project, /Script|Dart|Kotlin/);
}

/** Without a framework in the browser, the front end is the templates of the server that has the most. */
function serverPages(
  stacks: ProjectStacks,
): { project: string; engine: Pick<Technology, "name" | "version"> } | undefined {
  const servers = stacks.projects.filter(({ path, entryPoints }) =>
    entryPoints.some(({ type }) => type === "server") || stacks.endpoints(path).length > 0
  ).filter(({ path }) => !stacks.endpoints(path).some(({ protocol }) => protocol === "grpc"));
  const countIn = (project: string) =>
    stacks.sources(project).filter(({ path }) => TEMPLATE.test(path) && !MAIL.test(path)).length;
  const [project] = servers.map(({ path }) => path).sort((a, b) => countIn(b) - countIn(a));
  if (project === undefined || countIn(project) === 0) return undefined;
  const builtIn = BUILT_IN_TEMPLATES[stacks.backEnd(project)?.name ?? ""];
  const engine = stacks.declared(project).find(({ category, role }) =>
    category === CATEGORY.templating && /^(Template engine|Typed templates)/.test(role)
  );
  if (engine && !builtIn) return { project, engine };
  return countIn(project) < FEWEST_TEMPLATES ? undefined : { project, engine: { name: builtIn ?? "HTML templates" } };
}

function backend(stacks: ProjectStacks, main: string | undefined): TechStack["backend"] {
  const framework = main === undefined ? undefined : stacks.backEnd(main);
  const language = main === undefined ? null : handlerLanguage(stacks, main) ?? stacks.language(main);
  const home = main ?? frontendProject(stacks) ?? ".";
  return {
    framework: framework?.name ?? null,
    version: framework?.version ?? null,
    language,
    version_required: (language && versionRequired(language, stacks.inventory, home)) || null,
    orm: stacks.dataAccess(home),
    auth: stacks.authentication(home),
    others: stacks.servers.slice(1).map((project) => ({ project, framework: stacks.backEnd(project)?.name ?? "" })),
  };
}

function handlerLanguage(stacks: ProjectStacks, project: string): string | undefined {
  const [endpoint] = stacks.endpoints(project);
  const file = (endpoint?.handlerAt ?? endpoint?.evidence[0])?.file;
  const language = stacks.inventory.files.find(({ path }) => path === file)?.language;
  return /GraphQL|Protocol/.test(language ?? "") ? undefined : language;
}

/** The project's own constraint, else that of a folder above it. */
function versionRequired(language: string, inventory: Inventory, project: string): string | undefined {
  const within = (path: string) =>
    constraintsOf(language, {
      ...inventory,
      projects: inventory.projects.filter((it) => it.path === path),
      technologies: inventory.technologies.filter((it) => it.project === path),
    });
  return foldersUpFrom(project).flatMap(within)[0]?.constraint;
}

function database(stacks: ProjectStacks, project: string): TechStack["database"] {
  const databases = stacks.stores(project).filter(({ category }) => category === CATEGORY.database);
  const [engine = null, ...others] = new Set(databases.map(({ name }) => name));
  const tools = [...stacks.declared(project), ...stacks.running(project)];
  return {
    engine,
    version: [...databases, ...stacks.own(".")].find(({ name, version }) => name === engine && version)?.version ??
      null,
    migration_tool: tools.find(({ category }) => category === CATEGORY.migrations)?.name ?? null,
    others,
  };
}
