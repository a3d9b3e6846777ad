// Which project answers at a host name.
import type { Tree } from "../../folder/tree/tree.ts";
import type { Evidence, Link } from "../../inventory/types.ts";
import { type Configuration, configuredPorts } from "../../projects/configuration/configuration.ts";
import { deployments } from "../../projects/containers/deployments.ts";
import { dockerfiles } from "../../projects/containers/dockerfile.ts";
import { storeIn } from "../../projects/containers/image_reference.ts";
import { kubernetes } from "../../projects/containers/kubernetes.ts";
import { type Owner, projectsByName, serviceKey } from "../../projects/containers/owners.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import { recognize, storeShownBy } from "../../projects/technologies/table.ts";
import type { ServiceName } from "../findings.ts";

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
const APPLICATION_NAMES = ["spring", "micronaut", "quarkus"].map((framework) => `${framework}.application.name`);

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
  readonly #byHost = new Map<string, Owner>();
  /** Folder and package names, which count only where an address surely is one. */
  readonly #byName: Map<string, string | undefined>;
  readonly #byPort = new Map<number, Set<string>>();
  readonly #namespaces: Set<string | undefined>;

  constructor(tree: Tree, map: ProjectMap, configuration: Configuration, names: ServiceName[]) {
    this.#byName = projectsByName(map);
    this.#namespaces = new Set([
      "default",
      ...kubernetes(tree).resources.map(({ data }) => data.get("metadata", "namespace").text),
    ]);
    for (const { path } of map.projects) this.#addSettings(path, configuration);
    for (const { name, project } of names) this.#addHost(name, { project: this.#byName.get(serviceKey(project)) });
    for (const { hosts, project, technology, ports } of deployments(tree, map)) {
      for (const host of hosts) this.#addHost(host, technology ? { technology } : { project });
      if (project && !technology) {
        for (const { port, published } of ports) this.#addPort(published ?? port, project);
      }
    }
    const served = new Set([...this.#byPort.values()].flatMap((projects) => [...projects]));
    for (const { file, ports, base } of dockerfiles(tree)) {
      if (served.has(map.projectOf(file)) || storeIn(base)) continue;
      for (const { port } of ports) this.#addPort(port, map.projectOf(file));
    }
  }

  #addSettings(project: string, configuration: Configuration): void {
    const application = APPLICATION_NAMES.map((key) => configuration.setting(project, key)).find(Boolean);
    if (application) this.#addHost(application.value, { project });
    const ports = configuredPorts(configuration, project).map(({ port }) => port);
    if (ports.length === 0) ports.push(Number(configuration.environment(project, "PORT")?.value));
    for (const port of ports) this.#addPort(port, project);
  }

  /** Where files disagree on a host, a project outranks an image from elsewhere. */
  #addHost(host: string, owner: Owner): void {
    const key = host.toLowerCase();
    if (owner.project || (owner.technology && !this.#byHost.get(key)?.project)) this.#byHost.set(key, owner);
  }

  #addPort(port: number, project: string): void {
    if (port > 0) this.#byPort.set(port, (this.#byPort.get(port) ?? new Set<string>()).add(project));
  }

  /** What answers at an address. On this machine only the port can tell, and only if one project has it. */
  ownerAt(address: Address): Owner {
    if (isThisMachine(address)) {
      const [only, other] = this.#byPort.get(address.port ?? 0) ?? [];
      return { project: other ? undefined : only };
    }
    const host = this.#withoutNamespace(address.host);
    const isSure = (address.scheme !== undefined || address.port !== undefined) && !host.includes(".");
    return this.#byHost.get(host) ?? { project: isSure ? this.#byName.get(serviceKey(host)) : undefined };
  }

  /** The link from a project to what answers at an address, if that is known. */
  link(from: string, address: Address | undefined, at: Evidence): Link[] {
    if (!address) return [];
    const { project, technology } = this.ownerAt(address);
    const used = technology ?? (project && storeShownBy(recognize("scheme", address.scheme ?? "")));
    if (used) return [{ from, to: used, kind: "uses", via: [], evidence: [at] }];
    const via = address.scheme ? [address.scheme.replace(/^(http.*|lb)$/, "http")] : [];
    return project && project !== from ? [{ from, to: project, kind: "calls", via, evidence: [at] }] : [];
  }

  // https://kubernetes.io/docs/concepts/services-networking/dns-pod-service/
  #withoutNamespace(host: string): string {
    const parts = host.replace(/\.cluster\.local\.?$/, "").split(".");
    if (parts.length > 2 && parts.at(-1) === "svc") return parts.at(-3)!;
    return parts.length === 2 && this.#namespaces.has(parts[1]) ? parts[0]! : host;
  }
}
