// Which project answers at a host name.
import type { ServiceName } from "../facts/findings.ts";
import { baseName } from "../fs/paths.ts";
import type { Configuration } from "../projects/configuration.ts";
import { deployments, serviceKey } from "../projects/containers/deployments.ts";
import { dockerfiles } from "../projects/containers/dockerfile.ts";
import type { ProjectMap } from "../projects/project_map.ts";
import { recognizeImage } from "../projects/technologies/table.ts";
import type { Tree } from "../tree/tree.ts";

/** The host and the port of an address. */
export interface Address {
  host: string;
  port?: number;
  scheme?: string;
}

const URL_FORM =
  /(?:^|[\s,:=])([a-z][a-z\d+]{0,15}):\/\/(?:[^/@\s]{0,256}@)?_?(?:[a-z]+\._)?([\w.-]{1,253})(?::(\d{1,5}))?/i;
const HOST_FORM = /^([a-z][\w.-]{0,252})(?::(\d{1,5}))?$/i;
const THIS_MACHINE = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|host\.docker\.internal)$/;

/** Reads a URL, `host:port`, or a bare host. */
export function parseAddress(text: string): Address | undefined {
  const url = URL_FORM.exec(text);
  const [scheme, host, port] = url ? url.slice(1) : [undefined, ...HOST_FORM.exec(text.trim())?.slice(1) ?? []];
  return host
    ? { scheme: scheme?.toLowerCase(), host: host.toLowerCase(), port: port ? Number(port) : undefined }
    : undefined;
}

export function isThisMachine({ host }: Address): boolean {
  return THIS_MACHINE.test(host);
}

/** The names and ports under which the tree's projects and its stores can be reached. */
export class AddressBook {
  readonly #byHost = new Map<string, string>();
  /** Folder and package names, which count only where an address surely is one. */
  readonly #byName = new Map<string, string | undefined>();
  readonly #byPort = new Map<number, Set<string>>();
  readonly #technologies = new Map<string, string>();

  constructor(tree: Tree, map: ProjectMap, configuration: Configuration, names: ServiceName[]) {
    for (const { path, name } of map.projects) {
      for (const key of new Set([name.split("/").at(-1)!, baseName(path)].map(serviceKey))) {
        this.#byName.set(key, this.#byName.has(key) ? undefined : path);
      }
      const application = ["spring.application.name", "micronaut.application.name", "quarkus.application.name"].map((
        key,
      ) => configuration.setting(path, key)).find(Boolean);
      if (application) this.#byHost.set(application.value.toLowerCase(), path);
      this.#addPort(
        Number((configuration.setting(path, "server.port") ?? configuration.environment(path, "PORT"))?.value),
        path,
      );
    }
    for (const { name, project } of names) {
      const path = this.#byName.get(serviceKey(project));
      if (path) this.#byHost.set(name.toLowerCase(), path);
    }
    for (const { hosts, project, image, ports } of deployments(tree, map)) {
      const technology = !project && image ? recognizeImage(image.name)[0]?.technology.name : undefined;
      for (const host of hosts) {
        project
          ? this.#byHost.set(host.toLowerCase(), project)
          : technology && this.#technologies.set(host.toLowerCase(), technology);
      }
      for (const { port, published } of project ? ports : []) this.#addPort(published ?? port, project!);
    }
    const served = new Set([...this.#byPort.values()].flatMap((projects) => [...projects]));
    for (const { file, ports } of dockerfiles(tree)) {
      for (const { port } of served.has(map.projectOf(file)) ? [] : ports) this.#addPort(port, map.projectOf(file));
    }
  }

  #addPort(port: number, project: string): void {
    if (port > 0) this.#byPort.set(port, (this.#byPort.get(port) ?? new Set<string>()).add(project));
  }

  /** The project at an address. On this machine only the port can tell, and only if one project has it. */
  projectAt(address: Address): string | undefined {
    if (isThisMachine(address)) {
      const [only, other] = this.#byPort.get(address.port ?? 0) ?? [];
      return other ? undefined : only;
    }
    const host = address.host.replace(/\.[\w-]+\.svc(\.cluster\.local)?$|\.default$/, "");
    const isSure = (address.scheme !== undefined || address.port !== undefined) && !host.includes(".") &&
      !this.#technologies.has(host);
    return this.#byHost.get(host) ?? (isSure ? this.#byName.get(serviceKey(host)) : undefined);
  }

  /** The technology that an image from elsewhere runs at a host. */
  technologyAt({ host }: Address): string | undefined {
    return this.#technologies.get(host);
  }
}
