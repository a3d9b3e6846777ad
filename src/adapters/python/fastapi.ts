import { type Adapter, type Api, type Context, each, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Passage, Route, Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import {
  accessAnnotations,
  HTTP_VERBS,
  perVerb,
  type RequestShape,
  statesWithin,
  verbsIn,
} from "../shared/handlers.ts";
import { concatenating, STRICT_BRACES } from "../shared/path_syntax.ts";
import { decoratedContract } from "./contracts/decorated.ts";
import { fastApiContract, resultOf } from "./contracts/fastapi.ts";
import { flaskApps } from "./flask.ts";
import { constructedClass, decorating, reportUnseenRoutes } from "./libraries.ts";
import { addListed, fastApiLibraryRoutes } from "./library_routes.ts";
import { fastApiChecks } from "./security/fastapi.ts";
import { ALL_GUARDS } from "./security/libraries.ts";
import { noteMiddleware } from "./security/middleware.ts";
import { reportStrippedPrefix } from "./stripped_prefixes.ts";
import { callableOf, dependenciesOf, libraryParameters, typedInputs } from "./typed_inputs.ts";

const SYNTAX = concatenating(STRICT_BRACES);
/** Files are no endpoints, and a search among the members of a module also meets its logger. */
const HAS_NO_ROUTES = /static|^(logging|loguru|structlog)\./i;
const SCRIPT = /(^|\/)(scripts?|tools|bin|docs)\/|(generate|export|dump|extract)\w{0,40}\.py$/;
const MAX_MIDDLEWARE = 6;
const HANDED_OVER = /^(get|post|put|patch|delete|websocket)$/;
const REQUEST: RequestShape = { traced: [0], query: /^query_params$/, header: /^headers$/, cookie: /^cookies$/ };

/** A prefix that a library works out is not known, which is not the same as none. */
function prefixOf(call: Args): Text[] {
  return call.at("prefix").kind === "absent" ? [[""]] : call.at("prefix").texts;
}

function passageOf(call: Args | undefined): Passage {
  const dependencies = (call?.at("dependencies").items ?? []).map((it) => it.call?.at(0, "dependency") ?? it);
  return {
    guards: dependencies,
    parameters: dependencies.flatMap((it) => typedInputs(callableOf(it), []).parameters),
  };
}

const prefixedRouters = () => new Map<Router, Router>();

/** Where a router adds routes at present. Its `prefix` may be assigned later, and applies from then on. */
function underPrefix(self: Router, cx: Context): Router {
  return cx.state(prefixedRouters).get(self) ?? self;
}

function setPrefix(self: Router, prefixes: Text[], cx: Context): void {
  cx.state(prefixedRouters).set(self, Object.assign(cx.routes.group(self, [[""]]), { prefixes }));
}

function addTyped(self: Router, verbs: string[], call: Args, endpoint: Operand, cx: Context): void {
  const handler = endpoint.declaration;
  const own = passageOf(call);
  cx.routes.add(underPrefix(self, cx), {
    ...fastApiContract(call),
    verbs,
    paths: call.at("path", 0).texts,
    site: call.site,
    handler: handler ?? endpoint.label,
    guards: [...own.guards!, ...handler ? [...accessAnnotations(handler), ...dependenciesOf(handler)] : []],
    description: call.at("summary", "description").word,
    deprecated: call.at("deprecated").flag,
    inputs(names) {
      const { parameters, body } = typedInputs(handler, names);
      const result = resultOf(call, handler);
      const ofPage = result?.name.endsWith("Page") ? libraryParameters(result) : [];
      return {
        parameters: [...own.parameters!, ...parameters, ...ofPage].filter((it) =>
          it.in === "path" || !names.includes(it.name)
        ),
        body,
      };
    },
  });
}

function decorator(verbsOf: (call: Call) => string[]) {
  return (self: Router, call: Call, cx: Context) =>
    decorating((endpoint) => addTyped(self, verbsOf(call), call, endpoint, cx), cx);
}

const methodsOf = (call: Args) => verbsIn(call.at("methods", call.name === "route" ? 1 : 2), ["GET"]);

/** The routes of a Starlette endpoint: a function, or a class with a method for each verb. */
function plainRoutes(call: Args, paths: Text[], endpoint: Operand): Route[] {
  const target = endpoint.declaration;
  const isSocket = /websocket/i.test(call.name);
  const allowed = verbsIn(call.at("methods", 2), HTTP_VERBS);
  const methods = target?.kind === "class" && !isSocket
    ? target.methods.filter(({ name }) => allowed.includes(name.toUpperCase()))
    : undefined;
  const verbs = isGraphqlApp(endpoint) ? ["GET", "POST"] : methodsOf(call);
  return (methods ?? [target]).map((handler) => ({
    verbs: isSocket ? ["WS"] : methods ? [handler!.name.toUpperCase()] : verbs,
    paths,
    site: call.site,
    handler: handler ?? endpoint.label,
    guards: handler && accessAnnotations(handler),
    ...decoratedContract(REQUEST),
    checks: fastApiChecks,
  }));
}

/** The applications in a value, also inside the middleware that wraps them, be that a library's or the project's. */
function routersIn(app: Operand, depth = 0): Router[] {
  const own = [...statesWithin(app, router), ...flaskApps(app)];
  const inner = own.length === 0 && depth < MAX_MIDDLEWARE ? app.call?.at("app", "other_asgi_app", 0) : undefined;
  return inner?.exists ? routersIn(inner, depth + 1) : own;
}

function mountAll(parent: Router, prefixes: Text[], children: Operand, cx: Context, passage?: Passage): void {
  for (const item of children.items) {
    const routers = routersIn(item);
    for (const child of routers) cx.routes.mount(parent, prefixes, child, passage);
    const isMadeByLibrary = routers.length === 0 && item.kind === "library" && item.call;
    if (!isMadeByLibrary || HAS_NO_ROUTES.test(item.origin!)) continue;
    const listed = fastApiLibraryRoutes(item);
    if (listed) addListed(cx.routes.group(parent, prefixes, passage), listed, item, cx);
    else if (isGraphqlApp(item)) addGraphqlRoute(parent, prefixes, item, cx);
    else reportUnseenRoutes(item, item.site, cx);
  }
}

const isGraphqlApp = (app: Operand) => app.is("GraphQLRouter", "GraphQL", "GraphQLApp");

function addGraphqlRoute(parent: Router, prefixes: Text[], app: Operand, cx: Context): void {
  const paths = app.is("GraphQLRouter") ? app.call!.prefixes("path", 1) : [[""]];
  cx.routes.add(cx.routes.group(parent, prefixes), {
    verbs: ["GET", "POST"],
    paths,
    site: app.site,
    handler: app.name,
  });
}

/** Applies the project's own decorators that are handed a router's method, as in `@guarded(router.get, "/a")`. */
function scan(program: Program): void {
  for (const handler of program.triggered.functionsAnnotated("*")) {
    for (const { value, positional: [first] } of handler.annotations) {
      const isMethod = first?.isName && HANDED_OVER.test(first.name);
      if (isMethod && first.kind === "library" && !first.origin) value.invoke([handler.value]);
    }
  }
}

/** Whether the current file is a script that builds an application for its OpenAPI document, and does not serve it. */
function onlyWritesDocument(cx: Context): boolean {
  const { file } = cx;
  if (!SCRIPT.test(file)) return false;
  const uses = (names: string) =>
    cx.programIn(cx.projectOf(file)).within((it) => it === file).callsOf(names).length > 0;
  return uses("openapi get_openapi") && !uses("uvicorn.run uvicorn.Server serve");
}

const router: Api<Router> = {
  madeBy: [
    "FastAPI",
    "FastAPIOffline",
    "APIRouter",
    "InferringRouter",
    "cadwyn.Cadwyn",
    "cadwyn.VersionedAPIRouter",
    "Starlette",
    "starlette.routing.Router",
  ],
  types: ["FastAPI", "APIRouter", "Starlette"],
  create(cx, call, origin = "") {
    const self = cx.routes.router(SYNTAX, { isApp: !origin.endsWith("Router") && !onlyWritesDocument(cx) });
    cx.routes.use(self, passageOf(call));
    for (const it of call?.at("middleware").items ?? []) noteMiddleware(it, cx);
    if (call) reportStrippedPrefix(call.at("root_path"), cx);
    if (call?.at("prefix").exists) setPrefix(self, prefixOf(call), cx);
    if (call) mountAll(self, [[""]], call.at("routes", origin.endsWith("Router") ? 0 : 1), cx);
    return self;
  },
  fields: {
    router: (self, cx) => cx.handle(router, self),
    routes: (self, cx) => cx.handle(router, self),
    prefix: (self, cx) => cx.value({ text: underPrefix(self, cx).prefixes[0] ?? [""] }),
  },
  methods: {
    ...perVerb((verb) => decorator(() => [verb])),
    ...each("api_route route", decorator(methodsOf)),
    ...each("websocket websocket_route", decorator(() => ["WS"])),
    add_api_route: (self, call, cx) => addTyped(self, methodsOf(call), call, call.at("endpoint", 1), cx),
    add_api_websocket_route: (self, call, cx) => addTyped(self, ["WS"], call, call.at("endpoint", 1), cx),
    ...each("add_route add_websocket_route", (self: Router, call: Call, cx: Context) => {
      for (const route of plainRoutes(call, call.at("path", 0).texts, call.at("route", "endpoint", 1))) {
        cx.routes.add(underPrefix(self, cx), route);
      }
    }),
    "prefix=": (self, call, cx) => setPrefix(self, call.prefixes(0), cx),
    include_router: (self, call, cx) =>
      mountAll(underPrefix(self, cx), prefixOf(call), call.at("router", 0), cx, passageOf(call)),
    ...each("append extend", (self: Router, call: Call, cx: Context) => mountAll(self, [[""]], call.at(0), cx)),
    generate_and_include_versioned_routers: (self, call, cx) => mountAll(self, [[""]], cx.value(call.positional), cx),
    insert: (self, call, cx) => mountAll(self, [[""]], call.at(1), cx),
    mount: (self, call, cx) => mountAll(self, call.prefixes("path", 0), call.at("app", 1), cx),
    host: (self, call, cx) => mountAll(self, [[""]], call.at("app", 1), cx),
    add_middleware: (_self, call, cx) => noteMiddleware(call.at("middleware_class", 0), cx),
    middleware: (_self, _call, cx) => decorating((it) => noteMiddleware(it, cx), cx),
    // These are decorators too. Returning the application would hand it to the decorated function's callers.
    ...each("exception_handler on_event", (_self: Router, _call: Call, cx: Context) => cx.value()),
  },
};

// https://gitlab.com/companionlabs-opensource/classy-fastapi
const routable: Api<Router> = {
  madeBy: ["classy_fastapi.Routable", "classy_fastapi.routable.Routable"],
  create(cx, call) {
    const self = router.create(cx, call, "APIRouter");
    for (const method of (call && constructedClass(call, cx))?.methods ?? []) {
      for (const route of method.annotated("api_route", ...HTTP_VERBS.map((verb) => verb.toLowerCase()))) {
        const verbs = route.name === "api_route" ? methodsOf(route) : [route.name.toUpperCase()];
        addTyped(self, verbs, route, method.value, cx);
      }
    }
    return self;
  },
  fields: { router: (self, cx) => cx.handle(router, self) },
  methods: {},
};

export const fastApi: Adapter = {
  name: "FastAPI and Starlette",
  docs: "https://fastapi.tiangolo.com/tutorial/bigger-applications/",
  finds: ["endpoints"],
  covers: ["FastAPI", "Starlette"],
  packages: /^(fastapi|starlette)$/i,
  imports: /^(from|import) (fastapi|starlette)\b/,
  triggers:
    /\b(?:FastAPI|Starlette|Route|Mount)\(|Router\(|(?:FastAPIOffline|VersionedFastAPI|Cadwyn)\(|_versioned_routers\(|\.(?:get|post|put|patch|delete|api_route)\(.{0,300}\)\(\w|\)\.expose\(|\.(?:include_router|(?:add_)?middleware|add_(?:api_)?(?:websocket_)?route|mount)\(|@[\w.]+\.(?:get|post|put|patch|delete|head|options|api_route|route|websocket|websocket_route)\(|@\w+\(\s{0,80}\w+\.(?:get|post|put|patch|delete|websocket),/,
  apis: [router, routable],
  security: ALL_GUARDS,
  scan,
  rules: [
    rule(/^(starlette|fastapi)\./, "Route WebSocketRoute APIRoute APIWebSocketRoute", (call, cx) => {
      const holder = cx.routes.router(SYNTAX);
      for (const route of plainRoutes(call, call.at("path", 0).texts, call.at("endpoint", 1))) {
        cx.routes.add(holder, route);
      }
      return cx.handle(router, holder);
    }),
    rule(
      /^fastapi_versioning\./,
      "VersionedFastAPI",
      (call, cx) =>
        cx.gap("prefix", "The routes of this application are listed without the prefixes of their versions", call.site),
    ),
    // https://github.com/trallnag/prometheus-fastapi-instrumentator
    rule(/^prometheus_fastapi_instrumentator\./, "expose", (call, cx) => {
      const paths = call.at("endpoint").exists ? call.at("endpoint").texts : [["/metrics"]];
      for (const app of call.at("app", 0).states(router)) {
        cx.routes.add(app, { verbs: ["GET"], paths, site: call.site, handler: "metrics" });
      }
    }),
    rule(/^(starlette|fastapi)\./, "Mount Host", (call, cx) => {
      const holder = cx.routes.router(SYNTAX);
      const prefixes = call.name === "Host" ? [[""]] : call.prefixes("path", 0);
      mountAll(holder, prefixes, call.at("routes", "app", 1, 2), cx);
      return cx.handle(router, holder);
    }),
  ],
};
