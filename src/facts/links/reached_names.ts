// The names under which the services and stores of a tree are reached. They say nothing of who calls them.
import { baseName, isInside } from "../../folder/paths.ts";
import type { Project, ReachedName } from "../../inventory/types.ts";
import { composeServices } from "../../projects/containers/compose.ts";
import { deployments } from "../../projects/containers/deployments.ts";
import { kubernetes } from "../../projects/containers/kubernetes.ts";
import { looseKey, projectsByName, serviceKey } from "../../projects/containers/owners.ts";
import { localImports } from "../../projects/local_imports.ts";
import type { GivenValue } from "./given_values.ts";
import type { LinkSources } from "./link_input.ts";
import { localPorts } from "./local_ports.ts";
import type { ProxyRoute } from "./proxies/proxy_route.ts";

export type { ReachedName };

const PROXY_IMAGE = /nginx|openresty|httpd|apache|caddy|envoy|haproxy|traefik|kong|krakend/;
const APPLICATION_NAMES = ["spring", "micronaut", "quarkus"].map((framework) => `${framework}.application.name`);

/** Of two hosts with one name, the later is the stronger. */
export function reachedNames(sources: LinkSources, routes: ProxyRoute[], values: GivenValue[]): ReachedName[] {
  const { tree, map, findings, services } = sources;
  const byName = projectsByName(map);
  return [
    ...withoutNamesakes(sources).flatMap(({ path, name }) =>
      [name, path].map((it) => reaching("folder", baseName(it), path))
    ),
    ...map.projects.flatMap(({ path }) => applicationName(sources, path).map((it) => reaching("host", it, path))),
    ...findings.serviceNames.map(({ name, project }) => reaching("host", name, byName.get(serviceKey(project)))),
    ...deployedHosts(sources),
    ...daprIds(sources),
    ...mountedProxies(sources, routes),
    ...localPorts(sources, values).map(({ port, service }) => reaching("port", String(port), service)),
    ...findings.endpoints.filter(({ protocol }) => protocol === "grpc").map(({ path, project, evidence }) =>
      reaching("rpc", path.split("/")[0]!, services.ofFile(evidence.at(-1)!.file, project))
    ),
    ...kubernetes(tree).resources.flatMap(({ data }) => data.get("metadata", "namespace").texts)
      .map((name) => reaching("namespace", name)),
  ];
}

function reaching(kind: ReachedName["kind"], name: string, project?: string): ReachedName {
  return { kind, name, owner: { project } };
}

/** The projects, but for a library such as `Ordering` that has the name of the service `Ordering.Api`. */
function withoutNamesakes({ map, findings }: LinkSources): Project[] {
  const serving = new Set(findings.endpoints.map(({ project }) => project));
  const imports = localImports(map.projects);
  const imported = new Set(imports.map(({ to }) => to));
  const programs = [...serving, ...imports.map(({ from }) => from).filter((it) => !imported.has(it))];
  const taken = new Set(programs.map((path) => looseKey(baseName(path))));
  return map.projects.filter(({ path }) =>
    serving.has(path) || !imported.has(path) || !taken.has(looseKey(baseName(path)))
  );
}

/** The name under which a project registers itself, in a list of at most one. */
export function applicationName({ configuration }: LinkSources, project: string): string[] {
  return APPLICATION_NAMES.flatMap((key) => configuration.setting(project, key)?.value ?? []).slice(0, 1);
}

function deployedHosts({ tree, map, services }: LinkSources): ReachedName[] {
  return deployments(tree, map).flatMap((deployment) => {
    const { hosts, technology } = deployment;
    const owner = technology ? { technology } : { project: services.ofDeployment(deployment) };
    return hosts.map((name): ReachedName => ({ kind: "host", name, owner }));
  });
}

// https://docs.dapr.io/reference/arguments-annotations-overview/
function daprIds({ tree, map, services }: LinkSources): ReachedName[] {
  return kubernetes(tree).workloads.flatMap(({ data, at }) =>
    data.get("spec", "template", "metadata", "annotations", "dapr.io/app-id").texts.map((name) => {
      const deployment = deployments(tree, map).find((it) => it.at === at);
      return reaching("host", name, deployment && services.ofDeployment(deployment));
    })
  );
}

/** A stock image of a proxy is the service whose routes are mounted into it. */
function mountedProxies({ tree }: LinkSources, routes: ProxyRoute[]): ReachedName[] {
  const configured = routes.filter(({ isForDevelopment }) => !isForDevelopment);
  return composeServices(tree).filter(({ image }) => PROXY_IMAGE.test(image?.name ?? "")).flatMap((service) => {
    const route = configured.find(({ at }) => service.mounts.some((path) => isInside(at.file, path)));
    if (!route || route.project === ".") return [];
    return [
      ...[service.name, ...service.aliases].map((name) => reaching("host", name, route.project)),
      ...service.ports.map(({ port, published }) => reaching("port", String(published ?? port), route.project)),
    ];
  });
}
