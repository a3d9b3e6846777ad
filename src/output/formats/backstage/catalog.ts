// https://backstage.io/docs/features/software-catalog/descriptor-format
import { writeYaml } from "../../../formats/yaml.ts";
import { isFramework, isLanguage } from "../../../inventory/categories.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import type { EntryPoint, Inventory, Link, Project } from "../../../inventory/types.ts";
import { type Api, apisOf } from "./apis.ts";
import { ownerReference, slugOf, uniqueNames } from "./names.ts";

type Part = Pick<Project, "path" | "name" | "description" | "owners" | "entryPoints">;

/** Required, and nothing in the code says it. */
const LIFECYCLE = "unknown";
const TYPES: [EntryPoint["type"], string][] = [
  ["web", "website"],
  ["server", "service"],
  ["serverless", "service"],
  ["worker", "service"],
  ["cli", "tool"],
];

/** A `catalog-info.yaml`: a Component for each project, its APIs, and a Resource for each store and outside service. */
export function renderBackstage(inventory: Inventory): string {
  return new Catalog(inventory).entities().map((entity) => `---\n${writeYaml(entity)}`).join("");
}

class Catalog {
  readonly #parts: Map<string, Part>;
  readonly #componentNames: Map<string, string>;
  readonly #apiNames: Map<Api, string>;
  readonly #resourceNames: Map<string, string>;
  readonly #apis: Map<string, Api[]>;
  /** By the project that needs the other end. */
  readonly #needs: Map<string, Link[]>;
  readonly #uses: Map<string, Link[]>;

  constructor(private readonly inventory: Inventory) {
    const parts = this.#parts = new Map(partsOf(inventory).map((part) => [part.path, part]));
    const titleOf = (path: string) => parts.get(path)!.name;
    this.#componentNames = uniqueNames([...parts.keys()], titleOf, (path) => path === "." ? titleOf(path) : path);
    const apis = apisOf(inventory, titleOf);
    this.#apis = groupBy(apis, ({ project }) => project);
    this.#apiNames = uniqueNames(
      apis,
      ({ project, protocol }) =>
        `${slugOf(this.#componentNames.get(project)!, 50)}-${protocol === "http" ? "api" : protocol}`,
    );
    // An Inventory that was narrowed to some projects keeps links to the others.
    const links = inventory.links.filter(({ from, to, kind }) => parts.has(from) && (kind === "uses" || parts.has(to)));
    this.#needs = groupBy(links, ({ from, to, kind }) => kind === "event" ? to : from);
    this.#uses = groupBy(links.filter(({ kind }) => kind === "uses"), ({ to }) => to);
    // A catalog holds many repositories, each with a PostgreSQL of its own.
    const repository = slugOf(parts.get(".")?.name ?? inventory.name, 30);
    this.#resourceNames = uniqueNames([...this.#uses.keys()], (name) => `${repository}-${name}`);
  }

  entities(): object[] {
    const stacks = groupBy(
      this.inventory.technologies.filter((it) => isLanguage(it) || isFramework(it)),
      (it) => it.project,
    );
    return [
      ...[...this.#parts.values()].map((part) => this.#component(part, stacks.get(part.path) ?? [])),
      ...[...this.#apiNames].map(([api, name]) => this.#api(api, name)),
      ...[...this.#resourceNames].map(([title, name]) => this.#resource(title, name)),
    ];
  }

  #component({ path, name: title, description, owners, entryPoints }: Part, stack: { name: string }[]): object {
    const apis = this.#apis.get(path) ?? [];
    const needs = this.#needs.get(path) ?? [];
    const isServing = apis.some(({ protocol }) => protocol !== "events");
    const started = TYPES.find(([type]) => entryPoints.some((it) => it.type === type))?.[1];
    return entity("Component", {
      name: this.#componentNames.get(path),
      title: title || undefined,
      description,
      annotations: this.#annotations(path),
      tags: listed(stack.map(({ name }) => slugOf(name.replaceAll("#", "sharp").replaceAll("+", "p")))),
    }, {
      type: isServing && started !== "website" ? "service" : started ?? "library",
      lifecycle: LIFECYCLE,
      owner: ownerReference(owners),
      providesApis: listed(apis.map((api) => this.#apiNames.get(api)!)),
      consumesApis: listed(needs.flatMap((link) => this.#apisBehind(link)).map((api) => this.#apiNames.get(api)!)),
      dependsOn: listed(needs.filter(({ kind }) => kind !== "event").map((link) => this.#referenceTo(link))),
    });
  }

  #annotations(path: string): Record<string, string | undefined> {
    const slug = /^github\.com\/(.+)/.exec(this.inventory.source?.remote ?? "")?.[1];
    return { "github.com/project-slug": slug, "reposcan/path": path };
  }

  #referenceTo({ kind, to }: Link): string {
    return kind === "uses" ? `resource:${this.#resourceNames.get(to)}` : `component:${this.#componentNames.get(to)}`;
  }

  /** A call that names no protocol reaches an API only where the other end has just one. */
  #apisBehind({ kind, from, to, via }: Link): Api[] {
    if (kind === "event") return (this.#apis.get(from) ?? []).filter(({ protocol }) => protocol === "events");
    const served = (kind === "calls" ? this.#apis.get(to) ?? [] : []).filter(({ protocol }) => protocol !== "events");
    const named = served.filter(({ protocol }) => via.some((it) => it.toLowerCase() === protocol));
    return named.length > 0 || served.length > 1 ? named : served;
  }

  #api({ project, type, definition }: Api, name: string): object {
    const owner = ownerReference(this.#parts.get(project)!.owners);
    return entity("API", { name }, { type, lifecycle: LIFECYCLE, owner, definition });
  }

  /** It belongs to the owner of its users where they have one, else to the repository's. */
  #resource(title: string, name: string): object {
    const owners = new Set(this.#uses.get(title)!.map(({ from }) => ownerReference(this.#parts.get(from)!.owners)));
    const category = this.inventory.technologies.find((it) => it.name === title)?.category;
    return entity("Resource", { name, title }, {
      type: slugOf(category ?? "") || "outside-service",
      owner: owners.size === 1 ? [...owners][0] : ownerReference(this.#parts.get(".")?.owners ?? []),
    });
  }
}

/** The projects, and the root where facts lie in none of them. */
function partsOf({ name, projects, endpoints, events }: Inventory): Part[] {
  const paths = new Set(projects.map(({ path }) => path));
  const others = new Set([...endpoints, ...events].map(({ project }) => project).filter((path) => !paths.has(path)));
  return [...[...others].map((path) => ({ path, name, owners: [], entryPoints: [] })), ...projects];
}

function entity(kind: string, metadata: object, spec: object): object {
  return { apiVersion: "backstage.io/v1alpha1", kind, metadata, spec };
}

function listed(items: string[]): string[] | undefined {
  const list = [...new Set(items)].filter(Boolean).sort();
  return list.length > 0 ? list : undefined;
}
