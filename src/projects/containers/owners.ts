import { baseName, folderOf, isInside, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import type { ProjectMap } from "../project_map.ts";
import { recognizeImage } from "../technologies/table.ts";
import { type ComposeService, composeServices } from "./compose.ts";
import { dockerfiles } from "./dockerfile.ts";
import { type ImageReference, isRuntime, storeIn } from "./image_reference.ts";
import { skaffoldArtifacts } from "./skaffold.ts";

/** What a container runs. A folder that only fills a database's image with tables is both. */
export interface Owner {
  project?: string;
  /** The name of what is made elsewhere, such as PostgreSQL. */
  technology?: string;
}

/** A name without case and separators, as services are compared: `Cart.API` and `cart-api` are one. */
export function serviceKey(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, "");
}

/** The same without a last word that only says what it is: `cart-svc` and `CartService` are one. */
export function looseKey(name: string): string {
  return serviceKey(name).replace(/(?<=.)((micro)?service|svc|srv|app|api|depl(oyment)?)$/, "");
}

/** The project of each folder name and package name, by `serviceKey`. A name that several have gives none. */
export function projectsByName({ projects }: ProjectMap): Map<string, string | undefined> {
  const byName = new Map<string, string | undefined>();
  for (const { path, name } of projects) {
    for (const key of new Set([baseName(name), baseName(path)].map(serviceKey).filter(Boolean))) {
      byName.set(key, byName.has(key) ? undefined : path);
    }
  }
  return byName;
}

/** Finds what is behind a build or an image. */
export class Owners {
  readonly #byImage = new Map<string, Owner>();
  readonly #byService = new Map<string, Owner>();
  readonly #byName: Map<string, string | undefined>;
  readonly #paths: Set<string>;
  /** The store that each Dockerfile builds on, if it does. */
  readonly #stores: Map<string, string | undefined>;

  constructor(tree: Tree, readonly map: ProjectMap) {
    this.#byName = projectsByName(map);
    this.#paths = new Set(map.projects.map(({ path }) => path));
    this.#stores = new Map(dockerfiles(tree).map(({ file, base }) => [file, storeIn(base)]));
    for (const { image, build, name } of composeServices(tree)) {
      if (build) this.#byService.set(name, this.#ofBuild(build, name));
      if (build && image) this.#byImage.set(image.name, this.#ofBuild(build, name));
    }
    for (const artifact of skaffoldArtifacts(tree)) {
      this.#byImage.set(artifact.image, this.#ofBuild(artifact, baseName(artifact.image)));
    }
    for (const service of composeServices(tree)) {
      if (service.image && !this.#byService.has(service.name)) {
        this.#byService.set(service.name, this.ofService(service));
      }
    }
  }

  /** A service with neither a build nor an image adds to one of its name in another file. */
  ofService({ name, build, image, mounts }: ComposeService): Owner {
    if (build) return this.#withMounted(this.#ofBuild(build, name), name, mounts);
    if (!image) return this.#byService.get(name) ?? this.ofImage(image, name);
    const mounted = isRuntime(image) ? mounts.filter((path) => this.#paths.has(path)) : [];
    return mounted.length > 0 ? { project: this.#named(name) ?? mounted[0] } : this.ofImage(image, name);
  }

  /** An image that is built here, else a well-known one, else one that is named after a project. */
  ofImage(image: ImageReference | undefined, service?: string): Owner {
    if (!image) return { project: service && this.#named(service) };
    const built = this.#byImage.get(image.name) ?? this.#byImage.get(baseName(image.name));
    if (built) return built;
    const [known] = recognizeImage(image.name);
    if (known && this.#named(baseName(image.name)) !== ".") return { technology: known.technology.name };
    const isNamedAlike = service && serviceKey(image.name).includes(serviceKey(service)) && /[/-]/.test(image.name);
    const project = this.#named(baseName(image.name)) ?? (isNamedAlike ? this.#named(service) : undefined) ??
      this.#looselyNamed(image, service);
    return { project, technology: project && this.#stores.get(joinPath(project, "Dockerfile")) };
  }

  #ofBuild({ context, dockerfile }: { context: string; dockerfile: string }, name: string): Owner {
    const [technology, folder] = [this.#stores.get(dockerfile), folderOf(dockerfile)];
    if (technology) return { technology, project: folder !== "." && this.#paths.has(folder) ? folder : undefined };
    return { project: this.#builtProject(context, dockerfile, name) };
  }

  /** A recipe that lies in no project runs the code that is mounted into it. */
  #withMounted(owner: Owner, name: string, mounts: string[]): Owner {
    if (owner.project !== "." || mounts.includes(".")) return owner;
    const named = this.#named(name.replace(/[-_][^-_]{0,20}$/, ""));
    const holdsNamed = named && mounts.some((path) => isInside(named, path));
    return holdsNamed ? { project: named } : owner;
  }

  /** The Dockerfile's own project, else the context's. With one recipe for many projects, the name decides. */
  #builtProject(context: string, dockerfile: string, name: string): string {
    const [ofRecipe, ofContext] = [this.map.projectOf(dockerfile), this.map.projectOf(`${context}/.`)];
    if (ofRecipe !== "." && ofRecipe === folderOf(dockerfile)) return ofRecipe;
    if (ofContext !== ".") return ofContext;
    const [only, other] = context === "." ? [] : this.map.projects.filter(({ path }) => isInside(path, context));
    return this.#named(name) ?? (only && !other ? only.path : ofRecipe);
  }

  /** The one project that both a service and its image are named after, but for a word such as `service`. */
  #looselyNamed(image: ImageReference, service = ""): string | undefined {
    const key = looseKey(service);
    if (!key || !/[/-]/.test(image.name) || !serviceKey(baseName(image.name)).includes(key)) return undefined;
    const [only, other] = this.map.projects.filter(({ path }) => looseKey(baseName(path)) === key);
    return other ? undefined : only?.path;
  }

  #named(name: string): string | undefined {
    return this.#byName.get(serviceKey(name));
  }
}
