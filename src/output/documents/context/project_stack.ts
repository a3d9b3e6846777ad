// What one project is built with: its own technologies, and those that reach it from a library or a parent.
import { filesByProject } from "../../../answers/project_kinds.ts";
import { isInside } from "../../../folder/paths.ts";
import { CATEGORY, isDataStore, isLanguage, isServerFramework, isUiFramework } from "../../../inventory/categories.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import { memoized } from "../../../inventory/memoized.ts";
import type { Endpoint, Evidence, FileEntry, Inventory, Project, Technology } from "../../../inventory/types.ts";
import { recognize } from "../../../projects/technologies/table.ts";
import { productEndpoints, sideProjects } from "../side_projects.ts";

/** Frameworks that render pages on a server, and may serve an API too. */
const FULL_STACK = /^(Next\.js|Nuxt|SvelteKit|Remix|Astro|TanStack Start|SolidStart)$/;
/** Each is built on those after it, and is the one that people name. */
const FRONT_ENDS = [
  FULL_STACK,
  /^(Gatsby|Expo)$/,
  /^(React Native|Flutter)$/,
  /^(React|Vue|Angular|Svelte|Solid|Blazor)/,
];
const BACK_ENDS = [/^(NestJS|Spring Boot|Quarkus|Dropwizard|FastAPI|Django|Flask|Laravel)$/, FULL_STACK];
const DESCRIBES_AN_API = /OpenAPI|Swagger|AsyncAPI/i;
const DATA_ACCESS = [/^(Spring Data JPA|SQLModel|Entity Framework Core)$/];
const BUILT_IN_ORMS: Record<string, string> = {
  "Django": "Django ORM",
  "Ruby on Rails": "Active Record",
  "Laravel": "Eloquent",
};
/** A token format serves many purposes, so what signs users in says more. The spec names the protocols. */
const AUTHENTICATION = [
  /^(Devise|django-allauth|Flask-Login|Laravel Sanctum|NextAuth|Auth\.js|Better Auth)/,
  /^(JWT|OAuth 2\.0|OpenID Connect)$/,
];
/** These bundle what they import, so their projects list it among the development dependencies. */
const BUNDLES_ITS_PACKAGES = /^(SvelteKit|Nuxt)$/;

/** The technologies of a scan, asked for by project. */
export class ProjectStacks {
  /** Those of the product. */
  readonly projects: Project[];
  readonly #files: Map<string, FileEntry[]>;
  readonly #technologies: Map<string, Technology[]>;
  readonly #endpoints: Map<string, Endpoint[]>;
  readonly #imports: Map<string, { to: string }[]>;

  constructor(readonly inventory: Inventory) {
    this.#files = filesByProject(inventory);
    const aside = sideProjects(inventory, this.#files);
    this.projects = inventory.projects.filter(({ path }) => !aside.has(path));
    this.#technologies = groupBy(inventory.technologies, ({ project }) => project);
    this.#endpoints = groupBy(productEndpoints(inventory, aside), ({ project }) => project);
    this.#imports = groupBy(inventory.links.filter(({ kind }) => kind === "imports"), ({ from }) => from);
  }

  /** The projects that have endpoints, the one with the most first. */
  get servers(): string[] {
    return [...this.#endpoints].sort(([, a], [, b]) => b.length - a.length).map(([project]) => project);
  }

  endpoints(project: string): Endpoint[] {
    return this.#endpoints.get(project) ?? [];
  }

  sources(project: string): FileEntry[] {
    const files = this.#files.get(project) ?? (project === "." ? this.inventory.files : []);
    return files.filter(({ role }) => role === "source");
  }

  own(project: string): Technology[] {
    return this.#technologies.get(project) ?? [];
  }

  /** With those of the folders above, where these declare its packages. */
  declared(project: string): Technology[] {
    const hasPackages = this.inventory.projects.some((it) => it.path === project && it.dependencies.length > 0);
    const parents = [...this.#technologies.keys()].filter((it) => it !== project && isInside(project, it));
    return [project, ...hasPackages ? [] : parents].flatMap((it) => this.own(it));
  }

  /** With those of the libraries that it imports, and without what only its tests need. */
  running(project: string): Technology[] {
    const reached = new Set([project]);
    for (const path of reached) for (const { to } of this.#imports.get(path) ?? []) reached.add(to);
    const libraries = [...reached].slice(1).flatMap((it) => this.own(it));
    return [...this.declared(project), ...libraries].filter((it) => !this.#isForDevelopment(it));
  }

  frontEnd(project: string): Technology | undefined {
    return best(this.declared(project).filter((it) => isUiFramework(it) || FULL_STACK.test(it.name)), FRONT_ENDS);
  }

  backEnd(project: string): Technology | undefined {
    const serves = (it: Technology) => isServerFramework(it) || /^(Spring Boot|Quarkus)$/.test(it.name);
    const declared = this.declared(project);
    return best(declared.filter(serves), BACK_ENDS) ?? best(this.running(project).filter(serves), BACK_ENDS) ??
      declared.find(({ category, name }) => category === CATEGORY.api && !DESCRIBES_AN_API.test(name));
  }

  /** The main language with the most files. */
  language(project: string, wanted = /./): string | null {
    const isMain = (name: string) => this.inventory.technologies.some((it) => isLanguage(it) && it.name === name);
    return [...groupBy(this.sources(project), ({ language }) => language!)]
      .filter(([name]) => wanted.test(name) && isMain(name))
      .sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? null;
  }

  /** The stores that a project uses, the best attested first. One may be listed more than once. */
  stores(project: string): Technology[] {
    const { links, technologies } = this.inventory;
    const linked = new Set(links.filter(({ from, kind }) => from === project && kind === "uses").map(({ to }) => to));
    const unused = new Set(this.own(project).filter((it) => this.#isForDevelopment(it)).map(({ name }) => name));
    // What the deployment files of a lone back end start is that back end's.
    const deployed = this.servers.length === 1 && this.servers[0] === project ? this.running(".") : [];
    const found = [
      ...this.running(project),
      ...technologies.filter(({ name }) => linked.has(name) && !unused.has(name)),
      ...deployed,
    ].filter(isDataStore);
    const byName = groupBy([...new Set(found)], ({ name }) => name);
    const weightOf = (same: Technology[]) =>
      same.flatMap(({ evidence }) => evidence).length + Number(linked.has(same[0]!.name));
    return [...byName.values()].sort((a, b) => weightOf(b) - weightOf(a)).flat();
  }

  dataAccess(project: string): string | null {
    const libraries = this.running(project).filter(reachesStores);
    const hasModels = this.inventory.models.some((it) => it.project === project);
    const builtIn = hasModels ? BUILT_IN_ORMS[this.backEnd(project)?.name ?? ""] : undefined;
    return builtIn ?? best(libraries, DATA_ACCESS)?.name ?? null;
  }

  /** A library that many projects share authenticates only for those whose endpoints have a guard. */
  authentication(project: string): string | null {
    const found = this.running(project).filter(({ category }) => category === CATEGORY.authentication);
    const declared = new Set(this.declared(project));
    const isGuarded = this.endpoints(project).some(({ guards }) => guards.length > 0);
    const own = found.filter((it) => declared.has(it));
    return best(own.length > 0 || !isGuarded ? own : found, AUTHENTICATION)?.name ?? null;
  }

  readonly #isForDevelopment = memoized(({ name, project, evidence }: Technology): boolean => {
    if (this.own(project).some((it) => BUNDLES_ITS_PACKAGES.test(it.name))) return false;
    const dependencies = this.inventory.projects.find(({ path }) => path === project)?.dependencies ?? [];
    const showing = dependencies.filter((it) =>
      recognize(it.ecosystem, it.name).some(({ technology }) => technology.name === name)
    );
    const isDeclaredAt = ({ file }: Evidence) => showing.some((it) => it.evidence[0]!.file === file);
    return evidence.every(isDeclaredAt) && showing.every(({ scope }) => scope === "development");
  });
}

/** Whether it is a way to a store, which a cache inside the process is not. */
export function reachesStores({ category, role }: Technology): boolean {
  return category === CATEGORY.orm && !/cach/i.test(role);
}

/** The technology that the earliest of some patterns names, else the first. */
function best(technologies: Technology[], order: RegExp[]): Technology | undefined {
  return order.flatMap((pattern) => technologies.filter(({ name }) => pattern.test(name)))[0] ?? technologies[0];
}
