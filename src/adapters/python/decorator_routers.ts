// The frameworks whose routers only take decorated functions and other routers.
import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { PathSyntax, Router } from "../../code/adapter/facts.ts";
import type { Call, Operand, Where } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { joinPath } from "../../folder/paths.ts";
import { HTTP_VERBS, perVerb, type RequestShape, verbsIn } from "../shared/handlers.ts";
import { ANGLES, BRACES, COLON, keepingSlash } from "../shared/path_syntax.ts";
import { decorating, reportUnseenRoutes } from "./libraries.ts";
import { NAME_THEN_TYPE } from "./regex_paths.ts";
import { addView, type Place } from "./routes.ts";
import { unreadChecks } from "./security/libraries.ts";
import { reportStrippedPrefix } from "./stripped_prefixes.ts";

const DECORATED = /@[\w.]+\.(?:route|get|post|put|patch|delete)\(/;

interface Shape {
  /** The origins of applications, and of the routers that need one. */
  apps: string[];
  routers?: string[];
  syntax: PathSyntax;
  /** The argument of a router's constructor that gives its prefix. */
  prefix?: Where[];
  /** The keyword of `route` for its verbs, which otherwise follow the path. */
  verbs: string;
  /** The methods that attach a router, with the arguments for it and for its prefix. */
  mounts: Record<string, { child: Where[]; prefix: Where[] }>;
  request: RequestShape;
  /** The keywords of a route that make it ask for credentials. */
  protectedBy?: string[];
  /** The keyword of an application for the prefixes that it takes off a path, where the path has one. */
  strips?: string;
}

/** A function without a path is served under its name, with its required parameters, and with each further one. */
function derivedPaths({ name, declaration }: Operand): Text[] {
  const parameters = declaration?.parameters.filter((it) => !it.has("rest")) ?? [];
  const required = parameters.filter(({ value }) => !value.exists).length;
  const segments = [name.replaceAll("__", "/"), ...parameters.map((it) => `<${it.name}>`)];
  return segments.map((_, last) => [segments.slice(0, last + 1).join("/")]).slice(required);
}

/** A route is a decorator, unless it is handed its function. */
function declare(
  { verbs: keyword, request, protectedBy = [] }: Shape,
  self: Router,
  call: Call,
  cx: Context,
): Operand | void {
  const own = call.name === "websocket" ? "WS" : call.name.toUpperCase();
  const verbs = call.name === "route" ? verbsIn(call.at(keyword, 1), ["GET"]) : [own];
  const path = call.at("path", "rule", "endpoint", 0);
  const by = protectedBy.find((it) => call.at(it).kind !== "absent" && call.at(it).flag !== false);
  const checks: Place["checks"] = by ? () => [{ verdict: "requires", by }] : unreadChecks;
  const add = (view: Operand) =>
    addView(
      self,
      view,
      { verbs, paths: path.exists ? path.texts : derivedPaths(view), site: call.site, checks },
      request,
      cx,
    );
  const given = call.at("callback", 2);
  return given.kind === "function" ? add(given) : decorating(add, cx);
}

function routerApi(shape: Shape): Api<Router> {
  const { apps, routers = [], syntax, prefix = [], mounts } = shape;
  const mount = (self: Router, call: Call, cx: Context) => {
    const where = mounts[call.name]!;
    const given = call.at(...where.child);
    for (const child of given.states(api)) cx.routes.mount(self, call.prefixes(...where.prefix), child);
    if (given.kind === "library" && given.states(api).length === 0) reportUnseenRoutes(given, call.site, cx);
  };
  const api: Api<Router> = {
    madeBy: [...apps, ...routers],
    types: apps,
    create(cx, call, origin = "") {
      for (const it of shape.strips ? call?.at(shape.strips).items ?? [] : []) reportStrippedPrefix(it, cx);
      const isApp = !routers.includes(origin);
      return cx.routes.router(syntax, { isApp, prefixes: isApp ? undefined : call?.prefixes(...prefix) });
    },
    methods: {
      ...perVerb(() => (self, call, cx) => declare(shape, self, call, cx)),
      ...each("route websocket", (self: Router, call: Call, cx: Context) => declare(shape, self, call, cx)),
      add_route(self, call, cx) {
        const place = {
          verbs: verbsIn(call.at("route_type", 0)),
          paths: call.at("endpoint", 1).texts,
          site: call.site,
        };
        if (place.verbs.length > 0) addView(self, call.at("handler", 2), place, shape.request, cx);
      },
      ...each(Object.keys(mounts).join(" "), mount),
      "*": (_self, _call, cx) => cx.value(),
    },
  };
  return api;
}

const BOTTLE: Shape = {
  apps: ["bottle.Bottle", "bottle.default_app", "bottle.app"],
  syntax: keepingSlash(NAME_THEN_TYPE),
  verbs: "method",
  mounts: { mount: { child: ["app", 1], prefix: ["prefix", 0] }, merge: { child: ["routes", 0], prefix: [] } },
  request: {
    traced: ["request"],
    query: /^request\.(query|GET)$/,
    cookie: /^request\.(cookies|get_cookie)$/,
    header: /^request\.(headers|get_header)$/,
  },
};
const bottleApp = routerApi(BOTTLE);

export const bottle: Adapter = {
  name: "Bottle",
  docs: "https://bottlepy.org/docs/dev/routing.html",
  finds: ["endpoints"],
  packages: /^bottle$/i,
  imports: /^(from|import) bottle\b/,
  triggers: /\bBottle\(|\.(?:route|mount|merge)\(|@[\w.]{0,80}\b(?:route|get|post|put|patch|delete)\(/,
  apis: [bottleApp],
  // The module's own functions are those of the default application.
  rules: [
    rule(
      /^bottle\.\w+$/,
      `route ${HTTP_VERBS.join(" ").toLowerCase()}`,
      (call, cx) => declare(BOTTLE, bottleApp.create(cx), call, cx),
    ),
    rule(/^bottle\.mount$/, "mount", (call, cx) => bottleApp.methods.mount!(bottleApp.create(cx), call, cx)),
  ],
};

export const chalice: Adapter = {
  name: "Chalice",
  docs: "https://aws.github.io/chalice/topics/routing.html",
  finds: ["endpoints"],
  packages: /^chalice$/i,
  imports: /^(from|import) chalice\b/,
  triggers: /\b(?:Chalice|Blueprint)\(|\.register_blueprint\(|@[\w.]+\.route\(/,
  apis: [routerApi({
    apps: ["chalice.Chalice", "chalice.app.Chalice"],
    routers: ["chalice.Blueprint", "chalice.app.Blueprint"],
    syntax: BRACES,
    verbs: "methods",
    mounts: { register_blueprint: { child: ["blueprint", 0], prefix: ["url_prefix", 2] } },
    protectedBy: ["authorizer", "api_key_required"],
    request: { traced: ["app"], query: /current_request\.query_params$/ },
  })],
};

const HANDLERS = "aws_lambda_powertools.event_handler";

export const powertools: Adapter = {
  name: "Powertools for AWS Lambda",
  docs: "https://docs.powertools.aws.dev/lambda/python/latest/core/event_handler/api_gateway/",
  finds: ["endpoints"],
  imports: /^from aws_lambda_powertools\.event_handler\b/,
  triggers: new RegExp(`(?:Resolver|Router)\\(|\\.include_router\\(|${DECORATED.source}`),
  apis: [routerApi({
    apps: ["APIGatewayRest", "APIGatewayHttp", "ApiGateway", "ALB", "LambdaFunctionUrl", "VPCLattice", "VPCLatticeV2"]
      .map((it) => `${it}Resolver`),
    routers: ["api_gateway.Router", "router.Router", "router.APIGatewayRouter", "router.APIGatewayHttpRouter"]
      .map((it) => `${HANDLERS}.${it}`),
    syntax: ANGLES,
    verbs: "method",
    mounts: { include_router: { child: ["router", 0], prefix: ["prefix", 1] } },
    strips: "strip_prefixes",
    request: { traced: ["app", "router"], query: /current_event\.(query_string_parameters|get_query_string_value)$/ },
  })],
};

const robynApp = routerApi({
  apps: ["robyn.Robyn"],
  routers: ["robyn.SubRouter"],
  syntax: COLON,
  prefix: ["prefix", 1],
  protectedBy: ["auth_required"],
  verbs: "methods",
  mounts: { include_router: { child: ["router", 0], prefix: [] } },
  request: { traced: [0], query: /^query_params$/, header: /^headers$/ },
});

export const robyn: Adapter = {
  name: "Robyn",
  docs: "https://robyn.tech/documentation/en/api_reference/getting_started",
  finds: ["endpoints"],
  packages: /^robyn$/i,
  imports: /^from robyn\b/,
  triggers: new RegExp(
    `\\b(?:Robyn|SubRouter|WebSocket)\\(|\\.(?:include_router|add_route|websocket)\\(|${DECORATED.source}`,
  ),
  apis: [robynApp],
  rules: [rule(/^robyn\./, "WebSocket", (call, cx) => {
    for (const app of call.at(0).states(robynApp)) {
      cx.routes.add(app, { verbs: ["WS"], paths: call.at("endpoint", 1).texts, site: call.site });
    }
  })],
};

/** All functions of an application are served under the prefix in its `host.json`. */
const functionApp: Api<Router> = {
  madeBy: ["FunctionApp", "Blueprint"].map((it) => `azure.functions.${it}`).concat("durable_functions.DFApp"),
  create(cx, _call, origin = "") {
    if (origin.endsWith("Blueprint")) return cx.routes.router(BRACES);
    const project = cx.projectOf(cx.file);
    const host = cx.files(project, "host.json").length > 0 ? cx.data(joinPath(project, "host.json")) : undefined;
    const prefix = host?.get("extensions", "http", "routePrefix").text ?? "api";
    return cx.routes.router(BRACES, { isApp: true, prefixes: [[prefix]] });
  },
  methods: {
    route: (self, call, cx) =>
      decorating((view) => {
        const name = view.declaration?.annotation("function_name")?.at("name", 0).word ?? view.name;
        const paths = call.at("route", 0).exists ? call.at("route", 0).texts : [[name]];
        const place = { verbs: verbsIn(call.at("methods"), ["ANY"]), paths, site: call.site };
        addView(self, view, place, { traced: [0], query: /^params$/, header: /^headers$/ }, cx);
      }, cx),
    ...each("register_functions register_blueprint", (self: Router, call: Call, cx: Context) => {
      for (const child of call.at(0).states(functionApp)) cx.routes.mount(self, [[""]], child);
    }),
    "*": (_self, _call, cx) => decorating(() => {}, cx),
  },
};

export const azureFunctions: Adapter = {
  name: "Azure Functions",
  docs: "https://learn.microsoft.com/en-us/azure/azure-functions/functions-bindings-http-webhook-trigger",
  finds: ["endpoints"],
  imports: /^(from|import) azure\.(durable_)?functions\b/,
  triggers: /\b(?:FunctionApp|DFApp|Blueprint)\(|\.register_(?:functions|blueprint)\(|@[\w.]+\.route\(/,
  apis: [functionApp],
};
