import { type Adapter, type Api, type Context, each, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { guardsIn, statesWithin } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { handledBy, isUnread, verbsGivenTo, verbsOf } from "./handlers.ts";
import { addMethodRouter, servesFiles } from "./method_routers.ts";
import { security } from "./security.ts";

const METHOD_ROUTER = /^poem\.(\w+\.)?(get|post|put|patch|delete|head|options|RouteMethod)\b|^\w+\(\)/;

/** The types that an `OpenApiService` is made of. Their operations are added once all services are known. */
interface Service {
  node: Router;
  types: Declaration[];
}

function attach(self: Router, call: Call, cx: Context): void {
  const endpoint = call.at(1);
  const children = [...statesWithin(endpoint, route), ...statesWithin(endpoint, service).map(({ node }) => node)];
  const prefixes = call.name.endsWith("nest") ? call.at(0).texts : [[""]];
  for (const child of children) cx.routes.mount(self, prefixes, child);
  if (children.length > 0 || endpoint.is("documentation") || servesFiles(endpoint)) return;
  if (METHOD_ROUTER.test(endpoint.origin ?? "")) addMethodRouter(self, call, cx);
  else if (isUnread(endpoint) && !call.name.endsWith("at")) {
    cx.gap("computed routes", "The endpoint that is attached here is not known", call.site);
  } else cx.routes.add(self, { ...handledBy(endpoint), verbs: ["ANY"], paths: call.at(0).texts, site: call.site });
}

const route: Api<Router> = {
  madeBy: ["Route.new", "Route.default"],
  types: ["poem.Route"],
  create: (cx, call) => cx.routes.router(COLON, { isApp: call !== undefined }),
  methods: {
    ...each("at try_at nest try_nest nest_no_strip try_nest_no_strip", attach),
    ...each(
      "with around before",
      (self: Router, call: Call, cx: Context) => cx.routes.use(self, { guards: guardsIn([call.at(0)]), toAll: true }),
    ),
  },
};

const DOCUMENTATION =
  "swagger_ui rapidoc redoc scalar stoplight_elements openapi_explorer spec spec_yaml spec_endpoint spec_endpoint_yaml";

const service: Api<Service> = {
  madeBy: ["OpenApiService.new"],
  create: (cx, call) => ({
    node: cx.routes.router(COLON),
    types: call?.at(0).items.flatMap(typeOf) ?? [],
  }),
  methods: each(DOCUMENTATION, (_self, _call, cx) => cx.library("documentation")),
};

/** An object's type, or that of the function which makes one, as `Default` may be derived. */
function typeOf(api: Operand): Declaration | [] {
  return api.declaration ?? (api.call as Call | undefined)?.receiver.declaration ?? [];
}

function isMethodOf(type: Declaration, method: Declaration): boolean {
  const site = type.member(method.name)?.site;
  return site?.file === method.site.file && site.line === method.site.line;
}

// https://docs.rs/poem-openapi/latest/poem_openapi/attr.OpenApi.html
function addOperations(program: Program, cx: Context): void {
  const services = cx.statesOf(service);
  for (const method of program.functionsAnnotated("OpenApi")) {
    const operation = method.annotation("oai");
    if (!operation?.at("path").exists) continue;
    const holders = services.filter(({ types }) => types.some((type) => isMethodOf(type, method)));
    const routers = holders.length > 0
      ? holders.map(({ node }) => node)
      : [cx.routes.router(COLON, { site: operation.site })];
    const handled = handledBy(method.value);
    const verbs = verbsGivenTo(operation);
    for (const router of routers) {
      const { site } = operation;
      const group = cx.routes.group(router, method.annotation("OpenApi")!.prefixes("prefix_path"), { site });
      cx.routes.add(group, { ...handled, verbs: verbsOf(handled, verbs), paths: operation.at("path").texts, site });
    }
  }
}

function serve(call: Call): void {
  for (const { node } of call.at(0).states(service)) node.isApp = true;
}

export const poem: Adapter = {
  name: "Poem",
  docs: "https://docs.rs/poem/latest/poem/struct.Route.html",
  finds: ["endpoints"],
  packages: /^poem(-openapi)?$/,
  imports: /\buse poem(_openapi)?\b/,
  triggers: /\b(?:Route|OpenApiService)::new\(|\.(?:at|nest)\(\s*"/,
  apis: [route, service],
  security,
  rules: [rule(/^poem\.Server\./, "run run_with_graceful_shutdown", serve)],
  scan: addOperations,
};
