// What Go's routers share. Any of them is an `http.Handler`, so each can be mounted on any other.
import type { Api, Context } from "../../code/adapter/adapter.ts";
import type { Guard } from "../../code/adapter/contract.ts";
import type { PathSyntax, Route, Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import { HOLE, type Text } from "../../code/ir/text.ts";
import { capitalized, guardsIn, HTTP_VERBS, perVerb, routeOf, verbsAccepted, verbsIn } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { contractOf } from "./contract/mod.ts";
import { isGeneratedWrapper, wrappedRoutes } from "./oapi_codegen.ts";
import { addRouterApi, reachedBy, routersIn, servesFiles, type Wrapped } from "./wrapped_routers.ts";

export type Methods = Api<Router>["methods"];

/** Where a handler finds the request's verb: in its context, or in the request that follows its writer. */
const VERB_READ = { traced: [0, 1], method: /^(Request\.(\(\)\.)?)?Method$/ };

/** `:id` and `*rest`, where a hyphen is part of the name. */
export const COLON_TO_SLASH: PathSyntax = {
  convert: (piece) => COLON.convert(piece.replace(/(?<=\/):(\w+-[\w-]+)(?=\/|$)/g, "{$1}")),
};

/** `?:id` is optional, and `:id:int` has a type. */
export const TYPED_COLON: PathSyntax = {
  convert: (piece) => COLON.convert(piece.replace(/(:\w+):(?:int|string)\b/g, "$1").replace(/\?(:\w+)/g, "$1?")),
};

/** The parent of each group, and the middleware that the group has so far. */
const groups = () => new Map<Router, { parent: Router; guards: Guard[] }>();

/** A library's router. A constructed one is the application unless it is mounted; a stand-in only if `appTypes` has it. */
export function routerApi(
  syntax: PathSyntax,
  { madeBy, appTypes = [], groupTypes = [] }: { madeBy: string[]; appTypes?: string[]; groupTypes?: string[] },
  methods: (api: Api<Router>) => Methods,
): Api<Router> {
  const api: Api<Router> = {
    madeBy,
    types: [...appTypes, ...groupTypes],
    create: (cx, call, origin = "") =>
      cx.routes.router(syntax, { isApp: call !== undefined || appTypes.some((type) => origin.endsWith(type)) }),
    methods: {},
  };
  api.methods = {
    ServeHTTP: (router, call) => void reachedBy(call)?.push({ api, router, stripped: [], guards: [] }),
    ...methods(api),
  };
  addRouterApi(api);
  return api;
}

export function groupOf(parent: Router, prefixes: Text[], middleware: Operand[], cx: Context): Router {
  const guards = guardsIn(middleware);
  const group = cx.routes.group(parent, prefixes, { guards });
  cx.state(groups).set(group, { parent, guards });
  return group;
}

/** The method `Group(prefix, middleware...)`. */
export function grouping(api: Api<Router>): Methods[string] {
  return (self, call, cx) => cx.handle(api, groupOf(self, call.at(0).texts, call.positional.slice(1), cx));
}

/** The method `Group(prefix, func(group))`. */
export function filling(api: Api<Router>): Methods[string] {
  return (self, call, cx) => {
    const group = cx.handle(api, groupOf(self, call.at(0).texts, [], cx));
    call.at(1).invoke([group]);
    return group;
  };
}

export function use(self: Router, call: Call, cx: Context, toAll = false): void {
  const [group, guards] = [cx.state(groups).get(self), guardsIn(call.positional)];
  if (group) group.guards = [...group.guards, ...guards];
  cx.routes.use(self, { guards, toAll });
}

function rootOf(router: Router, cx: Context): Router {
  const group = cx.state(groups).get(router);
  return group ? rootOf(group.parent, cx) : router;
}

/** Mounts a router that sees the whole path, so that it keeps its own prefixes and gains none from `on`. */
export function mountWhole(on: Router, child: Wrapped, cx: Context, verbs?: string[]): void {
  const group = cx.state(groups).get(on);
  if (group) mountWhole(group.parent, { ...child, guards: [...group.guards, ...child.guards] }, cx, verbs);
  else cx.routes.mount(on, [child.stripped], rootOf(child.router, cx), { guards: child.guards, verbs });
}

/** A route of which nothing is known makes the evaluator look at the callers, and is a gap if they say no more. */
export function addUnknown(self: Router, call: Call, cx: Context): Route {
  return cx.routes.add(self, { verbs: ["ANY"], paths: [HOLE], site: call.site });
}

/** The verbs in an argument. Any word will do, as those of WebDAV. */
export function verbsGiven(operand: Operand): string[] {
  return verbsIn(operand, operand.words.filter((word) => /^[A-Z]+$/.test(word)));
}

/** The verbs that a wrapper is given beside the handler, as in `only("POST", handler)`. */
function verbsOfWrapper({ call }: Operand): string[] {
  const isVerb = ({ name }: Operand) => /method|verb|^(GET|POST|PUT|PATCH|DELETE)$/i.test(name);
  const given = call && call.positional.length > 1 ? call.positional.filter(isVerb) : [];
  const verbs = given.flatMap(({ words }) => words).filter((word) => HTTP_VERBS.includes(word));
  return verbs.length > 0 ? verbs : ["ANY"];
}

function isMiddleware({ declaration }: Operand): boolean {
  const [only, other] = declaration?.parameters ?? [];
  return !other && /^Handler(Func)?$/.test(only?.type.name ?? "");
}

/** A method of a function's type, as in `Handler(list).toEcho()`, only converts it. */
function unconverted(last: Operand): Operand {
  const { call, holder } = last;
  const isFunction = ({ kind }: Operand) => kind === "function";
  const converts = call?.positional.length === 0 && holder &&
    [holder, ...holder.call?.positional ?? []].some(isFunction);
  return converts ? holder : last;
}

/** The middleware and then the handler of a call that takes both, as `chain(handler, auth, logging)` does. */
function unchained(last: Operand): Operand[] {
  const given = last.call?.positional.flatMap((it) => it.kind === "list" ? it.items : it) ?? [];
  const [handler, other] = (last.call?.positional.length ?? 0) > 1 ? given.filter((it) => !isMiddleware(it)) : [];
  return handler?.kind === "function" && !other ? [...given.filter(isMiddleware), handler] : [last];
}

/** What a call says about a route. The last of `handlers` answers, and the others are middleware. */
interface Registration {
  verbs: string[];
  paths: Text[];
  handlers: Operand[];
}

/** Adds a route, unless its handler serves files, or is a router and is mounted instead. */
export function addHandler(self: Router, given: Registration, call: Call, cx: Context): Route | undefined {
  const { verbs, paths, handlers } = given;
  const last = handlers.at(-1) ?? cx.value();
  const isSubtree = paths.some((path) => /(\/|\*\w*|\.\.\.\})$/.test(String(path.at(-1))));
  const children = routersIn(last, isSubtree ? cx : undefined).filter(({ router }) => router !== self);
  for (const child of children) mountWhole(self, child, cx, verbs.length > 0 ? verbs : undefined);
  if (children.length > 0 || servesFiles(last)) return undefined;
  if (verbs.length === 0) return addUnknown(self, call, cx);
  const route = routeOf(call, verbs[0] === "ANY" ? verbsOfWrapper(last) : verbs, paths, [
    ...handlers.slice(0, -1),
    ...unchained(unconverted(last)),
  ]);
  if (route.verbs[0] === "ANY") route.verbs = verbsAccepted(route.handler, VERB_READ);
  if (isGeneratedWrapper(route)) cx.state(wrappedRoutes).push(route);
  return addRoute(self, route, cx);
}

/** Adds a route, with the contract that its handler shows. */
export function addRoute(self: Router, route: Route, cx: Context): Route {
  return cx.routes.add(self, Object.assign(route, contractOf(route, cx)));
}

/** How a library names the methods that add a route, and what they take after the path. */
interface Spelling {
  /** The method of a verb, such as `Get` for `GET`. */
  spell?(verb: string): string;
  /** The methods that answer every verb. */
  any?: string[];
  /** The methods that take their verbs before the path. */
  withVerbs?: string[];
  /** Whether the handler comes first, and its middleware after. */
  handlerFirst?: boolean;
  /** Whether the handler's name follows it. */
  isNamed?: boolean;
  /** The type of what a method gives back, where that is the route. */
  result?: Api<Route>;
}

export function routeMethods(spelling: Spelling): Methods {
  const { spell = (verb) => verb, any = [], withVerbs = [], handlerFirst, isNamed, result } = spelling;
  const adding = (verb?: string): Methods[string] => (self, call, cx) => {
    const [path, ...rest] = call.positional.slice(verb ? 0 : 1, isNamed ? -1 : undefined);
    if (!path) return;
    const handlers = handlerFirst ? [...rest.slice(1), ...rest.slice(0, 1)] : rest;
    const verbs = handlers.at(-1)?.is("websocket.New") ? ["WS"] : verb ? [verb] : verbsGiven(call.at(0));
    const route = addHandler(self, { verbs, paths: path.texts, handlers }, call, cx);
    return result && route && cx.handle(result, route);
  };
  return Object.fromEntries([
    ...[...HTTP_VERBS, "TRACE", "CONNECT"].map((verb) => [spell(verb), adding(verb)]),
    ...any.map((name) => [name, adding("ANY")]),
    ...withVerbs.map((name) => [name, adding()]),
  ]);
}

/** The methods of an object that stands for one path, each of which adds the handler of its verb. */
export const ON_OWN_PATH: Methods = perVerb(
  (verb) => (self, call, cx) =>
    void addHandler(self, { verbs: [verb], paths: [[""]], handlers: call.positional }, call, cx),
  capitalized,
);

/** The argument of a functional option, such as `WithPrefix("/v1")`, among those of a call. */
export function optionNamed(call: Args, name: string): Operand | undefined {
  return call.positional.flatMap(({ items }) => items).findLast((it) => it.call?.name === name)?.call?.at(0);
}
