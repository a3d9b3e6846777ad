import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { joinPath } from "../../folder/paths.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { perVerb, statesWithin } from "../shared/handlers.ts";
import { documentedVerbs, handledBy, isUnread, verbsOf } from "./handlers.ts";
import { addMethodRouter, layerName, servesFiles, SYNTAX } from "./method_routers.ts";
import { security } from "./security.ts";

interface AxumRouter {
  node: Router;
  project: string;
  /** Whether another router has it below a prefix. */
  isNested?: boolean;
  /** Whether it is made into a service, which a server of any library may take. */
  isService?: boolean;
}

function newRouter(isApp: boolean, cx: Context): AxumRouter {
  return { node: cx.routes.router(SYNTAX, { isApp }), project: cx.projectOf(cx.file) };
}

function addService({ node }: AxumRouter, call: Call, cx: Context): void {
  if (!servesFiles(call.at(1))) cx.routes.add(node, { verbs: ["ANY"], paths: call.at(0).texts, site: call.site });
}

function attach(self: AxumRouter, prefixes: Text[], call: Call, cx: Context): void {
  const attached = call.at(-1);
  const children = statesWithin(attached, router);
  for (const child of children) {
    child.isNested ||= call.name !== "merge";
    cx.routes.mount(self.node, prefixes, child.node);
  }
  if (children.length > 0 || servesFiles(attached)) return;
  if (isUnread(attached)) cx.gap("computed routes", "The router that is attached here is not known", call.site);
  else if (call.name === "nest_service") addService(self, call, cx);
}

// https://docs.rs/utoipa-axum
function documentedRoutes({ node }: AxumRouter, call: Call, cx: Context): void {
  for (const handler of call.at(0).chain[0]?.positional ?? [call.at(0)]) {
    const path = handler.declaration?.annotation("path");
    if (!path) {
      cx.gap("computed routes", "The path of this handler is not known", handler.site);
      continue;
    }
    const handled = handledBy(handler);
    const verbs = verbsOf(handled, documentedVerbs(handler, cx));
    cx.routes.add(node, { ...handled, verbs, paths: path.at("path").texts, site: path.site });
  }
}

// https://docs.rs/axum-extra/latest/axum_extra/routing/trait.TypedPath.html
function typedRoute({ node }: AxumRouter, verb: string, call: Call, cx: Context): void {
  const path = call.at(0).declaration?.parameters[0]?.type.declaration?.annotation("typed_path")?.at(0) ?? cx.value();
  cx.routes.add(node, { ...handledBy(call.at(0)), verbs: [verb], paths: path.texts, site: call.site });
}

const router: Api<AxumRouter> = {
  madeBy: [
    "Router.new",
    "Router.default",
    "OpenApiRouter.new",
    "OpenApiRouter.default",
    "OpenApiRouter.with_openapi",
    "ApiRouter.new",
  ],
  types: ["axum.Router", "OpenApiRouter", "ApiRouter"],
  create: (cx, call) => newRouter(call !== undefined, cx),
  methods: {
    ...each(
      "route route_with_tsr api_route api_route_with",
      ({ node }: AxumRouter, call: Call, cx: Context) => addMethodRouter(node, call, cx),
    ),
    ...each("route_service route_service_with_tsr", addService),
    ...perVerb((verb) => (self, call, cx) => typedRoute(self, verb, call, cx), (verb) => `typed_${verb.toLowerCase()}`),
    routes: documentedRoutes,
    ...each("into_service into_make_service", (self: AxumRouter) => void (self.isService = true)),
    merge: (self, call, cx) => attach(self, [[""]], call, cx),
    ...each(
      "nest nest_service nest_api_service",
      (self: AxumRouter, call: Call, cx: Context) => attach(self, call.at(0).texts, call, cx),
    ),
    // A layer wraps the routes so far, so those that come later go to a new router around this one.
    ...each("layer route_layer", (self: AxumRouter, call: Call, cx: Context) => {
      const outer = newRouter(self.node.isApp, cx);
      cx.routes.mount(outer.node, [[""]], self.node, { guards: layerName(call) });
      return cx.handle(router, outer);
    }),
  },
};

/** What a project hands to a server. Without routers, that is not known. */
const server: Api<{ project: string; routers: AxumRouter[] }> = {
  create: () => ({ project: "", routers: [] }),
  methods: {},
};

function serve(call: Call, cx: Context): void {
  const routers = statesWithin(call.at(-1), router);
  // A router that is below a prefix only under some condition also serves as it is.
  const nested = routers.filter(({ isNested }) => isNested);
  const roots = nested.map(({ node }) => {
    const root = newRouter(true, cx);
    cx.routes.mount(root.node, [[""]], node);
    return root;
  });
  cx.handle(server, { project: cx.projectOf(cx.file), routers: [...routers, ...roots] });
}

// https://doc.rust-lang.org/cargo/reference/cargo-targets.html#target-auto-discovery
function hasBinary(project: string, cx: Context): boolean {
  const found = cx.files(project, "{**/main.rs,src/bin/*.rs,examples/*.rs}");
  return found.some((file) => cx.projectOf(file) === project) ||
    cx.data(joinPath(project, "Cargo.toml")).get("bin").items.length > 0;
}

/**
 * Any router may be an application, until some are seen to be served. The others then lack a parent.
 * A library's routers are served by other crates.
 */
function demoteUnserved(cx: Context): void {
  const servers = cx.statesOf(server);
  for (const [project, made] of groupBy(cx.statesOf(router), (it) => it.project)) {
    const own = servers.filter((it) => it.project === project);
    const isLibrary = own.length === 0 && !hasBinary(project, cx);
    const serving = isLibrary ? servers : own;
    if (serving.length === 0 || serving.some(({ routers }) => routers.length === 0)) continue;
    for (const it of made) it.node.isApp = it.isService === true || servers.some(({ routers }) => routers.includes(it));
  }
}

export const axum: Adapter = {
  name: "Axum",
  docs: "https://docs.rs/axum/latest/axum/struct.Router.html",
  finds: ["endpoints"],
  packages: /^axum$/,
  imports: /\buse axum\b|\baxum::(?:\{|Router\b)/,
  triggers:
    /Router(?:::<[^()]{0,80}>)?::(?:new|default|with_openapi)\(|\.(?:(?:api_)?route(?:_with)?|nest)\(\s*"|\bserve\(\w{1,40},|\.into_make_service/,
  apis: [router],
  security,
  rules: [
    rule(/./, "serve", serve),
    rule(
      /\bResource\.named$/,
      "named",
      (call, cx) => cx.gap("unread routes", "The routes of this resource are not listed", call.site),
    ),
  ],
  scan: (_, cx) => demoteUnserved(cx),
};
