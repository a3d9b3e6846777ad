// Adds the routes that no adapter claimed to the tree of routes, as far as their shapes show them.
import { handlerIn, verbsIn } from "../../adapters/shared/handlers.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import type { Machine } from "../../code/evaluator/machine.ts";
import { viewOfWritten } from "../../code/evaluator/views/unrun.ts";
import type { CallNode } from "../../code/ir/nodes.ts";
import type { Text } from "../../code/ir/text.ts";
import { ENTRY_KEYS } from "../../code/sites/declarations.ts";
import type { RouteShape, Site } from "../../code/sites/site.ts";
import { resolve } from "../../code/symbols/resolve.ts";
import type { Spot } from "../../code/symbols/spots.ts";
import type { RouteTree } from "../endpoints/route_tree.ts";
import { annotatedRoute, classPrefixes, whyNotServed } from "./annotated_routes.ts";
import type { Claims } from "./claims.ts";
import { ANY_SYNTAX, isSameRoute, prefixOf, routeFrom } from "./infer_route.ts";
import { whyNoRoute } from "./not_routes.ts";
import { dismissed, type Outcome } from "./outcome.ts";
import { ShapedRouters } from "./shaped_routers.ts";
import { callsAt, writtenCall } from "./site_calls.ts";

type SiteOf<Form extends Site["form"]> = Extract<Site, { form: Form }>;

const MOCK_FILE = /([/._-]mocks?|[a-z]Mocks?)\.\w{1,4}$/;
const DEGRADED: Outcome = { state: "degraded", reason: "no adapter claimed it, so it is inferred from its shape" };
const SAME_PATH: Outcome = {
  state: "claimed",
  reason: "an endpoint that is declared elsewhere has its verb and its path",
};

export class DegradedRoutes {
  readonly #routers: ShapedRouters;
  readonly #computed: Route[];

  constructor(
    private readonly m: Machine,
    private readonly tree: RouteTree,
    private readonly claims: Claims,
    sites: Site[],
  ) {
    this.#routers = new ShapedRouters(m, tree);
    this.#computed = claims.computedRoutes(sites);
  }

  /** Undefined for a site that can give no route by itself. */
  add(site: Site): Outcome | undefined {
    if (MOCK_FILE.test(site.at.file)) return dismissed("its file is named as a stand-in for a server");
    switch (site.form) {
      case "route call":
        return this.#best(callsAt(this.m, site.spot).map((call) => this.#addCall(site, call)));
      case "route annotation":
        return this.#addAnnotated(site);
      case "route entry":
        return this.#addEntry(site);
      case "mount":
        return this.#best(callsAt(this.m, site.spot).map((call) => this.#addMount(site, call)));
    }
  }

  #best(outcomes: Outcome[]): Outcome {
    return outcomes.find(({ state }) => state === "degraded") ?? outcomes[0]!;
  }

  #addCall({ spot, route: shape }: SiteOf<"route call">, call: Call): Outcome {
    const handler = shape.handlerAt === undefined ? undefined : call.at(shape.handlerAt);
    const child = handler && /^(route|handle|path|re_path|url)$/i.test(call.name)
      ? this.#routers.known(handler)
      : undefined;
    if (child) return this.#mount(call, call.at(shape.pathAt!).texts, child);
    if (handler?.path.at(-1) === "include" || (prefixOf(call) && this.#holdsSites(handler))) {
      return dismissed("it only gives a prefix to other routes");
    }
    const reason = whyNoRoute(call, shape, this.#calleeOf(spot, call)) ?? this.#whyNoServer(spot, shape);
    if (reason) return dismissed(reason);
    const next = spot.parent?.node.kind === "member" && spot.parent.parent?.node.kind === "call"
      ? spot.parent.parent
      : undefined;
    return this.#addRoute(
      routeFrom(call, shape, next && writtenCall(this.m, next)),
      () => this.#routers.around(spot, call),
    );
  }

  #whyNoServer({ node, block }: Spot, { verbs }: RouteShape): string | undefined {
    const { symbols, sources } = this.m;
    if (verbs.length === 0 && /\.[jt]sx$/.test(block.file)) return "it routes the pages of a front end";
    const { callee } = node as CallNode;
    const receiver = callee.kind === "member" && callee.of.kind === "name" ? callee.of : undefined;
    if (!receiver || !symbols.outline(block.file).exports) return undefined;
    const referent = resolve(symbols, receiver, block);
    const isUndeclared = referent?.kind === "library" && !block.declared.has(receiver.name) &&
      referent.origin === receiver.name &&
      !symbols.top(block.file).declared.has(receiver.name);
    const setsGlobal = new RegExp(`(\\bglobal(This)?\\.|^)${receiver.name.replaceAll("$", "\\$")} = `, "m");
    const isFragment = isUndeclared && !sources.files.some((file) => setsGlobal.test(sources.text(file)));
    return isFragment ? `nothing declares ${receiver.name}, so this is a fragment that cannot run` : undefined;
  }

  /** Whether a block declares routes of its own. */
  #holdsSites(block: Operand | undefined): boolean {
    return block?.kind === "function" &&
      block.declaration!.uses("get post put patch delete Get Post Put Patch Delete GET POST PUT PATCH DELETE") &&
      block.declaration!.parameters.length < 2;
  }

  /** The origin of what a call calls, or else its names. */
  #calleeOf({ node, block }: Spot, { receiver, path }: Call): string {
    const referent = resolve(this.m.symbols, (node as CallNode).callee, block);
    const known = receiver.origin ?? (referent?.kind === "library" ? referent.origin : undefined);
    return [known, receiver.declaration?.name, ...path.slice(-2, -1)].filter(Boolean).join(" ");
  }

  #addAnnotated(site: SiteOf<"route annotation">): Outcome {
    const reason = whyNotServed(this.m, site, this.claims);
    if (reason) return dismissed(reason);
    const route = annotatedRoute(this.m, site);
    // An annotation for API documents may stand on a function that exists for it alone.
    if (site.route.pathAt === "path" && this.claims.hasAddressOf(route)) return SAME_PATH;
    return this.#addRoute(route, () => {
      const [call, prefixes] = [writtenCall(this.m, site.spot), classPrefixes(this.m, site)];
      const router = this.#routers.of(call.receiver, call);
      return prefixes ? this.tree.group(router, prefixes, { site: call.site }) : router;
    });
  }

  #addEntry({ spot, at }: Site): Outcome {
    const entry = viewOfWritten(this.m, spot.node, spot.block);
    const under = (key: RegExp) => entry.entries.find(([name]) => key.test(name))?.[1] ?? entry.get("");
    const [method, path, handler] = entry.kind === "list" ? entry.elements : ENTRY_KEYS.map(under);
    const route = {
      verbs: verbsIn(method!, ["ANY"]),
      paths: path!.texts,
      handler: handlerIn(handler!).handler,
      site: at,
    };
    return this.#addRoute(route, () => this.tree.router(ANY_SYNTAX, { site: at }));
  }

  #addRoute(route: Route, router: () => Router): Outcome {
    if (this.#computed.some((known) => isSameRoute(known, route))) return SAME_PATH;
    this.tree.addInferred(router(), route);
    return DEGRADED;
  }

  #addMount({ prefixAt, childAt }: SiteOf<"mount">, call: Call): Outcome {
    const given = call.at(childAt);
    const child = this.#routers.known(given) ??
      (given.kind === "library" && given.call ? this.#routers.of(given, call) : undefined);
    if (!child) return dismissed("what it attaches is not known to hold routes");
    return this.#mount(call, prefixAt === undefined ? [[""]] : call.at(prefixAt).texts, child);
  }

  #mount(call: Call, prefixes: Text[], child: Router): Outcome {
    this.tree.mount(this.#routers.of(call.receiver, call), prefixes, child, { site: call.site });
    return { state: "degraded", reason: "no adapter claimed it, so only its prefix is taken" };
  }
}
