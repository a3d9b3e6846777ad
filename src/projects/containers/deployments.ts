import type { Tree } from "../../folder/tree/tree.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Evidence } from "../../inventory/types.ts";
import { perTree } from "../memo.ts";
import type { ProjectMap } from "../project_map.ts";
import { type ComposeService, composeServices } from "./compose.ts";
import type { ImageReference } from "./image_reference.ts";
import { kubernetes, type Service, type Workload } from "./kubernetes.ts";
import { type Owner, Owners } from "./owners.ts";
import { type ContainerVariable, variablesOfFile } from "./variables.ts";

/** A container that compose or Kubernetes runs. */
export interface Deployment extends Owner {
  /** The host names under which others reach it. */
  hosts: string[];
  image?: ImageReference;
  ports: { port: number; published?: number; at: Evidence }[];
  environment: ContainerVariable[];
  /** The words of the command that it is started with. They may hold secrets. */
  arguments: ComposeService["arguments"];
  /** The services that compose starts before it. */
  dependsOn: ComposeService["dependsOn"];
  schedule?: { expression: string; at: Evidence };
  at: Evidence;
}

const foundIn = perTree((): { deployments?: Deployment[] } => ({}));

/** Every deployed container, tied to the project that it is built from. */
export function deployments(tree: Tree, map: ProjectMap): Deployment[] {
  return foundIn(tree).deployments ??= readDeployments(tree, new Owners(tree, map));
}

/** Those that run no database or other product from elsewhere. */
export function ownDeployments(tree: Tree, map: ProjectMap): Deployment[] {
  return deployments(tree, map).filter(({ technology }) => !technology);
}

function readDeployments(tree: Tree, owners: Owners): Deployment[] {
  const { workloads, services } = kubernetes(tree);
  const byLabel = groupBy(services, ({ selector }) => [...selector][0]?.join("=") ?? "");
  const links = groupBy(composeServices(tree).flatMap((it) => it.links), ({ name }) => name);
  return [
    ...composeServices(tree).map((service) => fromCompose(service, links.get(service.name) ?? [], tree, owners)),
    ...workloads.flatMap((workload) => fromWorkload(workload, byLabel, owners)),
  ];
}

function fromCompose(service: ComposeService, links: ComposeService["links"], tree: Tree, owners: Owners): Deployment {
  const { name, aliases, image, ports, dependsOn, at } = service;
  const environment = [...service.environment, ...service.envFiles.flatMap((file) => variablesOfFile(tree, file))];
  const linked = links.filter(({ alias }) => alias !== name);
  return {
    ...owners.ofService(service),
    hosts: [name, ...aliases, ...linked.map(({ alias }) => alias)],
    image,
    ports,
    environment,
    arguments: service.arguments,
    dependsOn,
    at,
  };
}

function fromWorkload(workload: Workload, services: Map<string, Service[]>, owners: Owners): Deployment[] {
  const { name, labels, schedule, at } = workload;
  const hosts = [...labels].flatMap((label) => services.get(label.join("=")) ?? [])
    .filter(({ selector }) => [...selector].every(([key, value]) => labels.get(key) === value))
    .map((service) => service.name);
  return workload.containers.map((container, index) => ({
    ...container,
    ...owners.ofImage(container.image, index === 0 ? name : undefined),
    hosts: index === 0 ? [...hosts, name] : [],
    dependsOn: [],
    schedule,
    at,
  }));
}
