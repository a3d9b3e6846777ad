// Where gateways and proxies pass a path on to.
import { groupBy } from "../../inventory/group_by.ts";
import type { Address } from "../links/address.ts";
import type { AddressBook } from "../links/match_calls.ts";
import { joined, type ProxyRoute } from "../links/proxies/proxy_route.ts";
import { segmentsOf } from "./paths.ts";

/** A request as it arrives behind a proxy. */
export interface Forwarded {
  /** Absent where it is not known who has the address. */
  project?: string;
  path: string;
  /** False where the rewrite is not understood, and the path is what follows the route's prefix. */
  isExact: boolean;
  /** The first proxy that is a service of its own. */
  gateway?: string;
}

const MAX_HOPS = 3;
const MAX_ROUTES = 32;

export class Forwarding {
  readonly #byProject: Map<string, ProxyRoute[]>;
  readonly #byStart: Map<string, ProxyRoute[]>;
  readonly #byHost: Map<string, ProxyRoute[]>;

  constructor(routes: ProxyRoute[], private readonly book: AddressBook) {
    this.#byProject = groupBy(routes, ({ project }) => project);
    this.#byStart = groupBy(routes.filter((it) => !it.isForDevelopment), ({ prefix }) => startOf(prefix));
    this.#byHost = groupBy(routes.filter(({ host }) => host), ({ host }) => host!);
  }

  of(project: string): ProxyRoute[] {
    return this.#byProject.get(project) ?? [];
  }

  /** The routes of a cluster's entrance that answer under a host. */
  entering({ host }: Address): ProxyRoute[] {
    return this.#byHost.get(host) ?? [];
  }

  /** The routes of any gateway whose prefix starts like a path. */
  starting(path: string): ProxyRoute[] {
    const routes = startOf(path) ? this.#byStart.get(startOf(path)) ?? [] : [];
    return routes.length > MAX_ROUTES ? [] : routes;
  }

  /** Of the routes of one proxy, those with the longest prefix take a path. */
  follow(routes: ProxyRoute[], path: string, hops = 1): Forwarded[] {
    const taking = routes.map((route) => filledIn(route, path)).filter(({ prefix }) =>
      `${path}/`.toLowerCase().startsWith(prefix.toLowerCase())
    );
    return [...groupBy(taking, ({ at }) => at.file).values()].flatMap((same) => {
      const longest = Math.max(...same.map(({ prefix }) => prefix.length));
      return same.filter(({ prefix }) => prefix.length === longest).slice(0, MAX_ROUTES);
    }).flatMap((route) => {
      const { project, technology } = this.book.ownerAt(route.address);
      if (technology || (!project && isOutside(route.address))) return [];
      const rest = path.slice(route.prefix.length);
      const forwarded = joined(route.forwardedAs ?? "", rest).replace(/^\/?/, "/");
      const gateway = route.isForDevelopment || route.isEntrance ? undefined : route.project;
      const further = project && project !== route.project && hops < MAX_HOPS
        ? this.follow(this.of(project), forwarded, hops + 1)
        : [];
      return [{ project, path: forwarded, isExact: route.forwardedAs !== undefined }, ...further].map((it) => ({
        ...it,
        gateway: gateway ?? (it as Forwarded).gateway,
      }));
    });
  }
}

/** A route with the segments of a path in the places of its parameters. */
function filledIn(route: ProxyRoute, path: string): ProxyRoute {
  if (!route.prefix.includes("{")) return route;
  const sent = path.split("/");
  const values = new Map(route.prefix.split("/").map((segment, index) => [segment, sent[index]]));
  const filled = (template: string) =>
    template.split("/").map((it) => it.startsWith("{") ? values.get(it) ?? it : it).join("/");
  return { ...route, prefix: filled(route.prefix), forwardedAs: route.forwardedAs && filled(route.forwardedAs) };
}

function isOutside({ host }: Address): boolean {
  return /\.[a-z]{2,}$/.test(host) && !/\.(svc|local|internal|localhost)$/.test(host);
}

/** The first segment after `/api`, since that alone tells no gateway from another. */
function startOf(path: string): string {
  const [first = "", second] = segmentsOf(path);
  return first === "api" && second && !/^(v\d|v?\{)/.test(second) ? second : first;
}
