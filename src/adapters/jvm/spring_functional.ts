// https://docs.spring.io/spring-framework/reference/web/webflux-functional.html
import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import { joinText, type Text } from "../../code/ir/text.ts";
import { guardsIn, HTTP_VERBS, perVerb, type RequestShape, routeOf, verbsIn } from "../shared/handlers.ts";
import { STRICT_BRACES } from "../shared/path_syntax.ts";
import { ownSettings, prefixFrom } from "./modules.ts";
import { givesBean } from "./spring_beans.ts";
import { CONTEXT_PATHS } from "./spring_prefixes.ts";
import { FUNCTIONAL_CONTRACT } from "./wire/context_calls.ts";
import { describedContract } from "./wire/springdoc_builders.ts";

const REQUEST: RequestShape = {
  traced: [0],
  contract: FUNCTIONAL_CONTRACT,
  query: /^(queryParam|param)$/,
  header: /^headers\.\(\)\.(header|firstHeader)$/,
};

/** What a request has to match. */
interface Match {
  verbs: string[];
  paths: Text[];
}

/** The alternatives of a predicate. In Kotlin's blocks it knows its router, and can nest routes or take a handler. */
interface Predicate {
  matches: Match[];
  router: Router;
}

const ANYTHING: Match = { verbs: ["ANY"], paths: [[""]] };
const MAX_ALTERNATIVES = 32;

function both(first: Match[], second: Match[]): Match[] {
  const join = (a: Match, b: Match) => ({
    verbs: a.verbs[0] === "ANY" ? b.verbs : a.verbs,
    paths: a.paths.flatMap((head) => b.paths.map((tail) => joinText(head, tail))),
  });
  return first.flatMap((a) => second.map((b) => join(a, b))).slice(0, MAX_ALTERNATIVES);
}

function matchOf(call: Args): Match {
  if (call.name === "method") return { ...ANYTHING, verbs: verbsIn(call.at(0), ["ANY"]) };
  const isVerb = HTTP_VERBS.includes(call.name);
  return { verbs: [isVerb ? call.name : "ANY"], paths: isVerb || call.name === "path" ? call.prefixes(0) : [[""]] };
}

/** What a predicate matches after one more call of its chain. */
function withStep(matches: Match[], call: Args): Match[] {
  if (call.name === "or") return [...matches, ...matchesOf(call.at(0))];
  return both(matches, call.name === "and" ? matchesOf(call.at(0)) : [matchOf(call)]);
}

/** The verbs and the paths in a predicate such as `GET("/a").and(accept(JSON))`. */
function matchesOf(operand: Operand): Match[] {
  if (operand.kind === "text") return [{ ...ANYTHING, paths: operand.texts }];
  return operand.states(predicate)[0]?.matches ?? operand.chain.reduce(withStep, [ANYTHING]);
}

function firstFunction(call: Call): Operand {
  return call.positional.find(({ kind }) => kind === "function") ?? call.at(-1);
}

function add(self: Router, matches: Match[], call: Call, cx: Context): void {
  if (call.caller?.name === "getRoutingFunction") return cx.dismiss(call.site, "it renders the errors of other routes");
  const [, description] = call.positional.filter(({ kind }) => kind === "function");
  const shape = description ? { ...REQUEST, contract: describedContract(description.declaration!) } : REQUEST;
  for (const { verbs, paths } of matches) {
    contentsOf(self, cx).push(cx.routes.add(self, routeOf(call, verbs, paths, [firstFunction(call)], shape)));
  }
}

const newContents = () => new Map<Router, (Route | Router)[]>();

/** The routes and the routers directly below a router. */
function contentsOf(router: Router, cx: Context): (Route | Router)[] {
  const all = cx.state(newContents);
  return all.get(router) ?? all.set(router, []).get(router)!;
}

/** The verbs of an enclosing predicate hold for the routes that name none. */
function restrict(group: Router, verbs: string[], cx: Context): void {
  const below = new Set<Route | Router>([group]);
  for (const it of below) {
    if (!("verbs" in it)) contentsOf(it, cx).forEach((inner) => below.add(inner));
    else if (it.verbs[0] === "ANY") it.verbs = verbs;
  }
}

/** A verb's method takes a path, a predicate or both before the handler. */
function addByVerb(self: Router, call: Call, cx: Context): void {
  const predicates = call.positional.slice(0, 2).filter((it) => it.kind === "library" && it.call !== undefined);
  add(self, predicates.map(matchesOf).reduce(both, [matchOf(call)]), call, cx);
}

function route(self: Router, call: Call, cx: Context): void {
  if (call.positional.length > 1) add(self, matchesOf(call.at(0)), call, cx);
}

/** The context path stands only before the outermost router. */
function include(parent: Router, child: Router, cx: Context): void {
  child.prefixes = [[""]];
  cx.routes.mount(parent, [[""]], child);
  contentsOf(parent, cx).push(child);
}

/** The nested routes are a router, a function that gives one, or a block that fills one. */
function nest(self: Router, matches: Match[], routes: Operand, cx: Context): void {
  const group = cx.routes.group(self, matches.flatMap(({ paths }) => paths));
  const handle = cx.handle(builder, group);
  // Only Kotlin's blocks have the builder as their object.
  const nested = routes.kind === "function"
    ? routes.invoke([handle], cx.file.endsWith(".kt") ? handle : undefined)
    : routes;
  for (const child of nested.states(builder)) if (child !== group) include(group, child, cx);
  contentsOf(self, cx).push(group);
  const verbs = [...new Set(matches.flatMap((it) => it.verbs))];
  if (!verbs.includes("ANY")) restrict(group, verbs, cx);
}

function nestUnderFirst(self: Router, call: Call, cx: Context): void {
  nest(self, matchesOf(call.at(0)), firstFunction(call), cx);
}

function asPredicate(router: Router, call: Call, cx: Context): Operand {
  return cx.handle(predicate, { matches: [matchOf(call)], router });
}

const predicate: Api<Predicate> = {
  create: (cx) => ({ matches: [ANYTHING], router: newApplication(cx) }),
  methods: {
    ...each(
      "and or",
      (self: Predicate, call: Call, cx: Context) =>
        cx.handle(predicate, { ...self, matches: withStep(self.matches, call) }),
    ),
    nest: (self, call, cx) => nest(self.router, self.matches, call.at(0), cx),
    ...each("invoke ()", (self: Predicate, call: Call, cx: Context) => add(self.router, self.matches, call, cx)),
  },
};

const builder: Api<Router> = {
  types: ["RouterFunctionDsl", "CoRouterFunctionDsl", "RouterFunctions.Builder"],
  create: newApplication,
  methods: {
    ...perVerb(
      () => (self, call, cx) => call.at(-1).kind === "text" ? asPredicate(self, call, cx) : addByVerb(self, call, cx),
      (verb) => verb,
    ),
    ...each("accept contentType headers method queryParam pathExtension", asPredicate),
    ...each("route andRoute", route),
    ...each("nest andNest", nestUnderFirst),
    path: (self, call, cx) => (call.positional.length > 1 ? nestUnderFirst : asPredicate)(self, call, cx),
    ...each(
      "and add andOther",
      (self: Router, call: Call, cx: Context) =>
        call.at(0).states(builder).forEach((child) => include(self, child, cx)),
    ),
    filter: (self, call, cx) => cx.routes.use(self, { guards: guardsIn([call.at(0)]), toAll: true }),
    // Kotlin's `"/a".nest { }` extends a string with a method of the block's own object.
    "Any.nest": nestUnderFirst,
    "Any.and": (router, call, cx) =>
      cx.handle(predicate, { matches: call.positional.map(matchesOf).reduce(both), router }),
  },
};

function newApplication(cx: Context): Router {
  const prefixes = [prefixFrom(ownSettings(cx), cx.projectOf(cx.file), CONTEXT_PATHS)];
  return cx.routes.router(STRICT_BRACES, { isApp: true, prefixes });
}

function start(fill: (self: Router, call: Call, cx: Context) => void) {
  return (call: Call, cx: Context) => {
    const self = builder.create(cx);
    // What implements an interface of the project's own is served by the code that collects those.
    if (call.caller && call.caller.lineage.length > 1 && !call.caller.annotation("Bean")) self.isApp = false;
    fill(self, call, cx);
    return cx.handle(builder, self);
  };
}

/** The keys and the values of a map: of Kotlin's pairs, of `Map.of`, or of what the function puts into one. */
function pairsIn(map: Operand, { caller }: Call): Operand[][] {
  const given = map.call?.positional ?? [];
  if (given.length === 0) return caller?.calls("put").map(({ positional }) => positional) ?? [];
  if (given[0]!.kind === "list") return given.map(({ elements }) => elements);
  return given.flatMap((key, index) => index % 2 === 0 ? [[key, ...given.slice(index + 1, index + 2)]] : []);
}

function addUrlMap(call: Call, cx: Context): void {
  if (!call.at(0).exists) return;
  const pairs = pairsIn(call.at(0), call).filter(({ length }) => length === 2);
  if (pairs.length === 0) cx.gap("computed routes", "The paths of this mapping are not known", call.site);
  for (const [path, target] of pairs) {
    const handler = target!.declaration ?? target!.staticType.declaration;
    const isSocket = handler ? handler.base("WebSocketHandler") : target!.staticType.name === "WebSocketHandler";
    // A library's other handlers serve files.
    if (!isSocket && !handler) continue;
    const route = { verbs: [isSocket ? "WS" : "ANY"], paths: path!.texts, site: path!.site, handler };
    cx.routes.add(newApplication(cx), route);
  }
}

/** Routes that functions declare, and the upgrade paths of WebSockets. */
export const functionalRoutes: Pick<Adapter, "triggers" | "apis" | "rules"> = {
  triggers: /\bRouterFunction<|\b(?:router|coRouter) \{|\.(?:addEndpoint|addHandler)\(|\bSimpleUrlHandlerMapping\(/,
  apis: [builder],
  rules: [
    rule(/^route$|RouterFunctions\.route$/, "route", start(route)),
    // springdoc's builder takes a description after each handler, and only a bean is known to be served as it is.
    rule(
      /SpringdocRouteBuilder\.route$/,
      "route",
      start((self, call, cx) => (self.isApp = !!call.caller && givesBean(call.caller, cx))),
    ),
    rule(/^nest$|RouterFunctions\.nest$/, "nest", start(nestUnderFirst)),
    rule(
      /^(org\.springframework\..*)?(router|coRouter)$/,
      "router coRouter",
      start((self, call, cx) => void call.at(0).invoke([], cx.handle(builder, self))),
    ),
    rule(/SimpleUrlHandlerMapping/, "SimpleUrlHandlerMapping setUrlMap urlMap=", addUrlMap),
    rule(/(StompEndpoint|WebSocketHandler)Registry\(\)/, "addEndpoint addHandler", (call, cx) => {
      const paths = call.positional.slice(call.name === "addHandler" ? 1 : 0).flatMap(({ texts }) => texts);
      cx.routes.add(newApplication(cx), {
        verbs: ["WS"],
        paths,
        site: call.site,
        handler: call.name === "addHandler" ? call.at(0).declaration : undefined,
      });
    }),
  ],
};
