import { isInside } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { isBroker, isDataStore, isOutsideService } from "../../inventory/categories.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Ends, Link, Technology } from "../../inventory/types.ts";
import { deployments } from "../../projects/containers/deployments.ts";
import { localImports } from "../../projects/local_imports.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import { isForDevelopment } from "../../projects/technologies/detect.ts";
import { isThisMachine } from "./address.ts";
import { answeredLinks } from "./answered.ts";
import { notBehindGateways } from "./behind_gateways.ts";
import { requestCalls, writtenCalls } from "./calls.ts";
import { configuredCalls } from "./configured.ts";
import { eventLinks } from "./events.ts";
import { type GivenValue, givenValues } from "./given_values.ts";
import { fromUsers } from "./library_users.ts";
import type { LinkInput, LinkSources } from "./link_input.ts";
import { AddressBook, matchCalls } from "./match_calls.ts";
import { openEnds } from "./open_ends.ts";
import { overruling } from "./overruled.ts";
import type { ProxyRoute } from "./proxies/proxy_route.ts";
import { proxyRoutes } from "./proxies/proxy_routes.ts";
import { type ReachedName, reachedNames } from "./reached_names.ts";
import { Services } from "./services.ts";

/** How the services of a tree are reached, and what they are told of each other. */
export interface Surroundings {
  sources: LinkSources;
  routes: ProxyRoute[];
  values: GivenValue[];
  names: ReachedName[];
}

export function readSurroundings(input: LinkInput): Surroundings {
  const sources = { ...input, services: new Services(input.tree, input.map, input.findings) };
  const routes = proxyRoutes(sources);
  const values = givenValues(sources);
  return { sources, routes, values, names: reachedNames(sources, routes, values) };
}

/** Joins calls, events, packages and stores across the projects, and keeps the ends that lead out of the tree. */
export function findLinks(surroundings: Surroundings): { links: Link[]; ends?: Ends } {
  const { sources, routes, values, names } = surroundings;
  const { services, findings, map, isSaved } = sources;
  const book = new AddressBook(names);
  const standing = overruling(sources, values, book);
  const configured = standing(configuredCalls(sources, values));
  const written = services.areSeveral || isSaved ? standing(writtenCalls(sources)) : [];
  const requested = standing(requestCalls(sources));
  const inferred = [...matchCalls([...configured, ...services.areSeveral ? written : []], book), ...useLinks(sources)];
  const isToOwnProgram = ({ from, to, kind }: Link) =>
    kind === "calls" && services.isSplit(from) && services.isProgram(to);
  const routed = routes.flatMap((route) => routeLinks(route, book, sources));
  const running = ({ from }: { from: string }) => !services.umbrellas.has(from);
  const called = fromUsers([...matchCalls(requested, book), ...inferred.filter(running)], sources);
  const addressed = [...called, ...routed];
  // A container that is built from a folder of no project is not the folder around the projects.
  const isToUmbrella = ({ to, kind }: Link) => kind === "calls" && to === "." && services.umbrellas.has(to);
  const links = [
    ...addressed,
    ...eventLinks(findings.events),
    ...importLinks(map),
    ...notBehindGateways(answeredLinks(sources), addressed, routed, new Set(map.projects.map(({ path }) => path))),
  ].filter((link) => !isToOwnProgram(link) && !isToUmbrella(link));
  const sent = [...requested, ...[...configured, ...written].filter(running)];
  return { links, ends: isSaved ? openEnds(surroundings, sent, book) : undefined };
}

/** For a development proxy, a port on this machine that no project claims is taken for that of the only other server. */
function routeLinks(route: ProxyRoute, book: AddressBook, { findings }: LinkSources): Link[] {
  const { project: from, address, at } = route;
  // An entrance is no service, so no link starts at it.
  if (route.isEntrance) return [];
  if (route.isForDevelopment && isThisMachine(address)) {
    const servers = new Set(findings.endpoints.map(({ project }) => project));
    const [to, other] = servers.has(from) ? [] : servers;
    const owner = book.ownerAt(address).project ?? ".";
    // A container that is built above the server publishes that server's port.
    if (to && !other && owner !== to && isInside(to, owner)) {
      return [{ from, to, kind: "calls", via: ["http"], uncertain: ["assumed"], evidence: [at] }];
    }
  }
  return matchCalls([{ from, address, evidence: [at] }], book);
}

function importLinks({ projects }: ProjectMap): Link[] {
  return localImports(projects).map(({ from, to, dependency: { name, evidence } }) => (
    { from, to, kind: "imports", via: [name], evidence }
  ));
}

/** A folder that only holds a compose file starts the stores of others, and uses none. */
function useLinks({ tree, map, technologies }: LinkInput): Link[] {
  const withCode = new Set(
    tree.files.filter(({ role, language }) => role === "source" && language !== "Shell").map(({ path }) =>
      map.projectOf(path)
    ),
  );
  const isForOthers = startedForOthers(tree, map);
  return technologies.filter((it) => isDataStore(it) || isBroker(it) || isOutsideService(it))
    .filter((it) => withCode.has(it.project) && !isForDevelopment(it, map) && !isForOthers(it))
    .map(({ project, name, evidence }) => ({
      from: project,
      to: name,
      kind: "uses",
      via: [],
      evidence: [evidence[0]!],
    }));
}

/** Tells whether a store is only an image in files that deploy other projects too, and so may be there for those. */
function startedForOthers(tree: Tree, map: ProjectMap): (technology: Technology) => boolean {
  const byFile = groupBy(deployments(tree, map), ({ at }) => at.file);
  return ({ project, evidence }) =>
    evidence.every(({ file, line }) => {
      const together = byFile.get(file) ?? [];
      return together.some(({ image }) => image?.at.line === line) &&
        together.some((it) => it.project && !it.technology && it.project !== project);
    });
}
