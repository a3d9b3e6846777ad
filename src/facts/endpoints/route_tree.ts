import type { Passage, PathSyntax, Route, Router, Routes } from "../../code/adapter/facts.ts";
import type { Condition } from "../../code/evaluator/scope.ts";
import type { Text } from "../../code/ir/text.ts";
import type { Evidence } from "../../inventory/types.ts";

/** The circumstances under which a fact was found. */
export interface Stamp {
  site: Evidence;
  condition: Condition | undefined;
  /** The same for all that one run found. */
  run: object;
  /** False once the run that found it has been replaced by a better one. */
  isLive(): boolean;
  /** Asks for the callers of the function that was run, since the fact is incomplete without them. */
  needCallers(): void;
  /** The calls that led here. */
  callers(): Evidence[];
}

export interface RouterNode extends Router {
  syntax: PathSyntax;
  stamp: Stamp;
  mounts: Mount[];
  middleware: Middleware[];
}

/** `order` says which middleware came before. */
export interface Mount extends Passage {
  parent: RouterNode;
  prefixes: Text[];
  stamp: Stamp;
  order: number;
}

export interface Middleware extends Passage {
  under?: Text[];
  stamp: Stamp;
  order: number;
}

export interface PlacedRoute {
  router: RouterNode;
  route: Route;
  /** The line that gives its path, then each of the project's wrappers down to the library's call. */
  sites: [Evidence, ...Evidence[]];
  stamp: Stamp;
  order: number;
  /** Whether only its shape shows it to be a route. */
  isInferred?: boolean;
}

/** Whether what an adapter keeps for an object is a router. */
export function isRouter(state: unknown): state is RouterNode {
  return typeof state === "object" && state !== null && "mounts" in state && "middleware" in state;
}

/** What the tree needs to know of the running code. */
export interface Whereabouts {
  stamp(site?: Evidence): Stamp;
  /** The calls that handed the end of a path down to here, the outermost first. */
  handingDown(path: Text): Evidence[];
}

/** Collects routers, mounts and routes as adapters declare them. */
export class RouteTree implements Routes {
  readonly placed: PlacedRoute[] = [];
  #order = 0;

  constructor(private readonly now: Whereabouts) {}

  router(syntax: PathSyntax, options: Partial<Router> & { site?: Evidence } = {}): RouterNode {
    const { prefixes = [[""]], isApp = false, site } = options;
    return { prefixes, isApp, syntax, stamp: this.now.stamp(site), mounts: [], middleware: [] };
  }

  group(parent: Router, prefixes: Text[], passage: Passage & { site?: Evidence } = {}): Router {
    const child = this.router((parent as RouterNode).syntax, { site: passage.site });
    this.mount(parent, prefixes, child, passage);
    return child;
  }

  mount(parent: Router, prefixes: Text[], child: Router, passage: Passage & { site?: Evidence } = {}): void {
    const stamp = this.now.stamp(passage.site);
    (child as RouterNode).mounts.push({
      ...passage,
      parent: parent as RouterNode,
      prefixes,
      stamp,
      order: this.#order++,
    });
  }

  use(router: Router, { toAll, ...passage }: Passage & { under?: Text[]; toAll?: boolean }): void {
    if (!passage.guards?.length && !passage.parameters?.length) return;
    (router as RouterNode).middleware.push({ ...passage, stamp: this.now.stamp(), order: toAll ? -1 : this.#order++ });
  }

  add(router: Router, route: Route): Route {
    const [outermost = route.site, ...inner] = [...this.now.handingDown(route.paths[0] ?? []), route.site];
    const sites: PlacedRoute["sites"] = [outermost, ...inner];
    const stamp = this.now.stamp(route.site);
    this.placed.push({ router: router as RouterNode, route, sites, stamp, order: this.#order++ });
    return route;
  }

  addInferred(router: Router, route: Route): void {
    this.add(router, route);
    this.placed.at(-1)!.isInferred = true;
  }
}
