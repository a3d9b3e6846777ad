// Adds the routes that no adapter claimed to the tree of routes, as far as their shapes show them.
import { handlerIn, verbsIn } from "../../adapters/shared/handlers.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import type { Machine } from "../../code/evaluator/machine.ts";
import type { Value } from "../../code/evaluator/values.ts";
import { viewOfCall } from "../../code/evaluator/views/args.ts";
import { valueIn } from "../../code/evaluator/views/operand.ts";
import { viewOfWritten, viewOfWrittenCall } from "../../code/evaluator/views/unrun.ts";
import { type CallNode, lastName, namePath, type Node } from "../../code/ir/nodes.ts";
import type { Text } from "../../code/ir/text.ts";
import { mappingOf } from "../../code/sites/declarations.ts";
import type { RouteShape, Site } from "../../code/sites/site.ts";
import { type CodeSymbol, enclosing } from "../../code/symbols/block.ts";
import { implementersOf, overridesOf } from "../../code/symbols/hierarchy.ts";
import { resolve } from "../../code/symbols/resolve.ts";
import type { Spot } from "../../code/symbols/spots.ts";
import { usesOf } from "../../code/symbols/uses.ts";
import { isRouter, type RouteTree } from "../endpoints/route_tree.ts";
import type { Claims } from "./claims.ts";
import { ANY_SYNTAX, chainOf, isSameRoute, prefixOf, routeFrom } from "./infer_route.ts";
import { whyNoRoute } from "./not_routes.ts";
import { dismissed, type Outcome } from "./outcome.ts";

type SiteOf<Form extends Site["form"]> = Extract<Site, { form: Form }>;

const CLASS_PREFIX = /^(RequestMapping|Route|RoutePrefix|Path|\w*Controller|HttpExchange)$/;
const CLIENT_CLASS = /Client/;
const DEGRADED: Outcome = { state: "degraded", reason: "no adapter claimed it, so it is inferred from its shape" };
const SAME_PATH: Outcome = {
  state: "claimed",
  reason: "an endpoint that is declared elsewhere has its verb and its path",
};

export class DegradedRoutes {
  /** The router that stands for each object of a library without an adapter. */
  readonly #routers = new Map<Value, Router>();
  readonly #computed: Route[];

  constructor(
    private readonly m: Machine,
    private readonly tree: RouteTree,
    private readonly claims: Claims,
    sites: Site[],
  ) {
    this.#computed = claims.computedRoutes(sites);
  }

  /** Undefined for a site that can give no route by itself. */
  add(site: Site): Outcome | undefined {
    switch (site.form) {
      case "route call":
        return this.#best(this.#callsAt(site.spot).map((call) => this.#addCall(site, call)));
      case "route annotation":
        return this.#addAnnotated(site);
      case "route entry":
        return this.#addEntry(site);
      case "mount":
        return this.#best(this.#callsAt(site.spot).map((call) => this.#addMount(site, call)));
    }
  }

  #best(outcomes: Outcome[]): Outcome {
    return outcomes.find(({ state }) => state === "degraded") ?? outcomes[0]!;
  }

  /** A call as evaluation met it each time, or as it is written if evaluation never came to it. */
  #callsAt(spot: Spot): Call[] {
    const visits = this.m.watch.visitsOf(spot.node);
    return visits.length > 0 ? visits.map(({ call }) => viewOfCall(this.m, call)) : [this.#written(spot)];
  }

  #written({ node, ...place }: Spot): Call {
    const call: CallNode = node.kind === "call" ? node : { kind: "call", line: node.line, callee: node, args: [] };
    return viewOfWrittenCall(this.m, { ...place, node: call });
  }

  #addCall({ spot, route: shape }: SiteOf<"route call">, call: Call): Outcome {
    const handler = shape.handlerAt === undefined ? undefined : call.at(shape.handlerAt);
    const child = handler && /^(route|handle|path|re_path|url)$/i.test(call.name)
      ? this.#knownRouter(handler)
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
    return this.#addRoute(routeFrom(call, shape, next && this.#written(next)), () => this.#routerAround(spot, call));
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

  #addAnnotated({ spot, route: shape, subject }: SiteOf<"route annotation">): Outcome {
    const owner = enclosing(spot.parent!.block, "class");
    const isAbstract = (subject.kind === "function" && !subject.body) || owner?.node.modifiers.includes("abstract");
    const isClient = owner?.node.annotations.some((it) => CLIENT_CLASS.test(lastName(it)));
    if (isClient || (isAbstract && owner && implementersOf(this.m.symbols, owner).length === 0)) {
      return dismissed("no class implements it, so it describes a client");
    }
    const reason = this.#whyNotServed(spot.parent!.block.symbolOf(subject), owner !== undefined);
    if (reason) return dismissed(reason);
    const call = this.#written(spot);
    const handler = [owner?.name, subject.name].filter(Boolean).join(".");
    const route = { ...routeFrom(call, shape), handler };
    const sibling = subject.annotations.find((it) => /^(Path|Route)$/.test(lastName(it)) && it !== spot.node);
    if (sibling && shape.pathAt === undefined) {
      route.paths = this.#written({ ...spot, node: sibling }).at(0, "value").texts;
    }
    const hasVerb = (it: Node) => (mappingOf(it)?.verbs.length ?? 0) > 0;
    if (shape.verbs.length === 0 && subject.annotations.some(hasVerb)) {
      return dismissed("it only gives the path of the mapping beside it");
    }
    return this.#addRoute(route, () => {
      const marks = owner?.node.annotations.filter((it) => CLASS_PREFIX.test(lastName(it))) ?? [];
      const prefixes = marks.map((node) => this.#written({ node, block: owner!.block, parent: undefined }))
        .map((it) => it.at("path", "value", 0)).find(({ kind }) => kind === "text" || kind === "list")?.texts;
      const router = this.#routerOf(call.receiver, call);
      return prefixes ? this.tree.group(router, prefixes, { site: call.site }) : router;
    });
  }

  #whyNotServed(handler: CodeSymbol, isMethod: boolean): string | undefined {
    const { symbols, language } = this.m;
    const isHandler = ({ block, node }: CodeSymbol) =>
      "line" in node && this.claims.hasLine("handler", { file: block.file, line: node.line });
    if (isMethod) {
      return overridesOf(symbols, handler).some(isHandler)
        ? "a method with a mapping of its own overrides it"
        : undefined;
    }
    // An annotation that does not run registers nothing, so some code has to name a function that stands alone.
    return !language.runsDecorators && usesOf(symbols, handler).length === 0
      ? "no code registers this function"
      : undefined;
  }

  #addEntry({ spot, at }: Site): Outcome {
    const entry = viewOfWritten(this.m, spot.node, spot.block);
    const [method, path, handler] = [/^method$/i, /^(path|url)$/i, /^handler$/i].map((key) =>
      entry.entries.find(([name]) => key.test(name))?.[1] ?? entry.get("")
    );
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
    const child = this.#knownRouter(given) ??
      (given.kind === "library" && given.call ? this.#routerOf(given, call) : undefined);
    if (!child) return dismissed("what it attaches is not known to hold routes");
    return this.#mount(call, prefixAt === undefined ? [[""]] : call.at(prefixAt).texts, child);
  }

  #mount(call: Call, prefixes: Text[], child: Router): Outcome {
    this.tree.mount(this.#routerOf(call.receiver, call), prefixes, child, { site: call.site });
    return { state: "degraded", reason: "no adapter claimed it, so only its prefix is taken" };
  }

  /** The router that an adapter keeps for a value, or that stands for it already. */
  #knownRouter(operand: Operand): Router | undefined {
    const value = this.m.force(valueIn(operand));
    return value.kind === "handle" && isRouter(value.state) ? value.state : this.#routers.get(value);
  }

  /** The router for a receiver, below the groups that the calls which made it give. */
  #routerOf(receiver: Operand, { site }: Args): Router {
    return chainOf(receiver).reduceRight((parent: Router | undefined, link) => {
      const known = this.#knownRouter(link);
      if (known) return known;
      const prefixes = link.call && prefixOf(link.call);
      const base = parent ?? this.tree.router(ANY_SYNTAX, { site });
      const router = prefixes ? this.#group(base, prefixes, link.call!) : base;
      const value = this.m.force(valueIn(link));
      if (value.kind === "object" || (value.kind === "library" && value.call)) this.#routers.set(value, router);
      return router;
    }, undefined) ?? this.tree.router(ANY_SYNTAX, { site });
  }

  #group(parent: Router, prefixes: Text[], { site }: Args): Router {
    const group = this.tree.router(ANY_SYNTAX, { site });
    this.tree.mount(parent, prefixes, group, { site });
    return group;
  }

  /** The router of a call, inside the groups whose blocks hold it. */
  #routerAround(spot: Spot, call: Call): Router {
    const groups: Call[] = [];
    for (let inner = spot; inner.parent; inner = inner.parent) {
      const isBlock = inner.node.kind === "function" && inner.parent.node.kind === "call" &&
        namePath(inner.parent.node).length > 0;
      const outer = isBlock ? this.#callsAt(inner.parent)[0]! : undefined;
      if (outer && prefixOf(outer)) groups.unshift(outer);
    }
    if (groups.length === 0 || this.#knownRouter(call.receiver)) {
      return this.#group(this.#routerOf(call.receiver, call), [[""]], call);
    }
    const inside = (parent: Router, group: Call) => this.#group(parent, prefixOf(group)!, group);
    return groups.reduce(inside, this.#routerOf(groups[0]!.receiver, call));
  }
}
