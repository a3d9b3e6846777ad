import { baseName, folderOf, isInside } from "../../fs/paths.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Evidence } from "../../inventory/types.ts";
import type { Tree } from "../../tree/tree.ts";
import type { ProjectMap } from "../project_map.ts";
import { type ComposeService, composeServices } from "./compose.ts";
import type { ImageReference } from "./image_reference.ts";
import { kubernetes, type Service, type Workload } from "./kubernetes.ts";
import { skaffoldArtifacts } from "./skaffold.ts";
import type { ContainerVariable } from "./variables.ts";

/** A container that compose or Kubernetes runs. */
export interface Deployment {
  /** The host names under which others reach it. */
  hosts: string[];
  /** The project that it runs; absent for an image from elsewhere. */
  project?: string;
  image?: ImageReference;
  command?: string;
  ports: { port: number; published?: number; at: Evidence }[];
  environment: ContainerVariable[];
  schedule?: { expression: string; at: Evidence };
  at: Evidence;
}

const found = new WeakMap<ProjectMap, Deployment[]>();

/** Every deployed container, tied to the project that it is built from. */
export function deployments(tree: Tree, map: ProjectMap): Deployment[] {
  if (!found.has(map)) {
    const owners = new Owners(tree, map);
    const { workloads, services } = kubernetes(tree);
    const byLabel = groupBy(services, ({ selector }) => [...selector][0]?.join("=") ?? "");
    found.set(map, [
      ...composeServices(tree).map((service) => fromCompose(service, tree, owners)),
      ...workloads.flatMap((workload) => fromWorkload(workload, byLabel, owners)),
    ]);
  }
  return found.get(map)!;
}

function fromCompose(service: ComposeService, tree: Tree, owners: Owners): Deployment {
  const { name, aliases, image, build, command, ports, at } = service;
  const fromFiles = service.envFiles.flatMap((file) =>
    /(^|[./])env($|[.-])/.test(file)
      ? tree.data(file).entries.map(([name, { text, line }]) => ({ name, value: text, at: { file, line } }))
      : []
  );
  const project = build ? owners.ofBuild(build, name) : owners.ofImage(image?.name, name);
  return {
    hosts: [name, ...aliases],
    project,
    image,
    command,
    ports,
    environment: [...service.environment, ...fromFiles],
    at,
  };
}

function fromWorkload(workload: Workload, services: Map<string, Service[]>, owners: Owners): Deployment[] {
  const { name, labels, schedule, at } = workload;
  const hosts = [...labels].flatMap((label) => services.get(label.join("=")) ?? [])
    .filter(({ selector }) => [...selector].every(([key, value]) => labels.get(key) === value))
    .map((service) => service.name);
  return workload.containers.map(({ image, command, ports, environment }, index) => {
    const project = owners.ofImage(image?.name, index === 0 ? name : undefined);
    return { hosts: index === 0 ? [...hosts, name] : [], project, image, command, ports, environment, schedule, at };
  });
}

/** A name without case and separators, as services are compared: `Cart.API` and `cart-api` are one. */
export function serviceKey(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, "");
}

/** Finds the project behind a build or an image. */
class Owners {
  readonly #byImage = new Map<string, string>();
  readonly #byName = new Map<string, Set<string>>();

  constructor(readonly tree: Tree, readonly map: ProjectMap) {
    for (const { path, name } of map.projects) {
      for (const key of [name.split("/").at(-1)!, baseName(path)].map(serviceKey).filter(Boolean)) {
        this.#byName.set(key, (this.#byName.get(key) ?? new Set<string>()).add(path));
      }
    }
    for (const { image, build, name } of composeServices(tree)) {
      if (image && build) this.#byImage.set(image.name, this.ofBuild(build, name));
    }
    for (const artifact of skaffoldArtifacts(tree)) {
      this.#byImage.set(artifact.image, this.ofBuild(artifact, baseName(artifact.image)));
    }
  }

  /** The Dockerfile's own project, else the context's. With one recipe for many projects, the name decides. */
  ofBuild({ context, dockerfile }: { context: string; dockerfile: string }, name: string): string {
    const [ofRecipe, ofContext] = [this.map.projectOf(dockerfile), this.map.projectOf(`${context}/.`)];
    if (ofRecipe !== "." && ofRecipe === folderOf(dockerfile)) return ofRecipe;
    if (ofContext !== ".") return ofContext;
    const [only, other] = context === "." ? [] : this.map.projects.filter(({ path }) => isInside(path, context));
    return this.#named(name) ?? (only && !other ? only.path : ofRecipe);
  }

  /** An image that is built here, else one that is named after a project. Official images have no owner's name. */
  ofImage(image: string | undefined, service?: string): string | undefined {
    if (image === undefined) return service ? this.#named(service) : undefined;
    const own = this.#byImage.get(image) ?? this.#byImage.get(baseName(image)) ?? this.#named(baseName(image));
    const isNamedAlike = service !== undefined && serviceKey(image).includes(serviceKey(service)) && /[/-]/.test(image);
    return own ?? (isNamedAlike ? this.#named(service) : undefined);
  }

  #named(name: string): string | undefined {
    const paths = this.#byName.get(serviceKey(name));
    return paths?.size === 1 ? [...paths][0] : undefined;
  }
}
