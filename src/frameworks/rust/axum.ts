import type { Router } from "../../model/facts.ts";
import { guardsIn, HTTP_VERBS, verbsIn } from "../../model/handlers.ts";
import { type Api, type Context, each, type Model, rule } from "../../model/model.ts";
import { BRACES, COLON } from "../../model/path_syntax.ts";
import type { Call } from "../../model/views.ts";
import { handledBy } from "./inputs.ts";

/** Axum wrote `:id` before 0.8, and writes `{id}` since. */
const SYNTAX = { convert: (piece: string) => (piece.includes("{") ? BRACES : COLON).convert(piece) };

const projects = new WeakMap<Router, string>();

function newRouter(isApp: boolean, cx: Context): Router {
  const made = cx.routes.router(SYNTAX, { isApp });
  return projects.set(made, cx.projectOf(cx.file)), made;
}

function layerName(call: Pick<Call, "at">): string[] {
  const layer = call.at(0);
  return guardsIn([layer.call?.name.startsWith("from_fn") ? layer.call.at(-1) : layer]);
}

/** A method router is a chain such as `get(list).post(create)`. */
function route(self: Router, call: Call, cx: Context): void {
  const { chain } = call.at(1);
  const layers = chain.filter(({ name }) => name.endsWith("layer")).flatMap(layerName);
  for (const step of chain) {
    const name = step.name.replace(/_with$/, "").toUpperCase();
    const verbs = name === "ON" ? verbsIn(step.at(0)) : name === "ANY" || HTTP_VERBS.includes(name) ? [name] : [];
    const handled = handledBy(step.at(name === "ON" ? 1 : 0));
    const upgrades = typeof handled.handler === "object" &&
      handled.handler.parameters.some(({ type }) => type.name === "WebSocketUpgrade");
    if (verbs.length > 0) {
      cx.routes.add(self, {
        ...handled,
        guards: [...layers, ...handled.guards!],
        verbs: upgrades ? ["WS"] : verbs,
        paths: call.at(0).texts,
        site: step.site,
      });
    }
  }
}

// https://docs.rs/utoipa-axum
function documentedRoutes(self: Router, call: Call, cx: Context): void {
  for (const handler of call.at(0).chain[0]?.positional ?? []) {
    const path = handler.declaration?.annotation("path");
    const verbs = path?.positional.flatMap((it) => it.name === "method" ? it.call?.positional ?? [] : it).flatMap((
      { name },
    ) => verbsIn(cx.value(name)));
    if (path) {
      cx.routes.add(self, { ...handledBy(handler), verbs: verbs!, paths: path.at("path").texts, site: path.site });
    }
  }
}

const router: Api<Router> = {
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
    ...each("route api_route api_route_with", route),
    route_service: (self, call, cx) =>
      void cx.routes.add(self, { verbs: ["ANY"], paths: call.at(0).texts, site: call.site }),
    routes: documentedRoutes,
    ...each("nest nest_service nest_api_service merge", (self: Router, call: Call, cx: Context) => {
      const prefixes = call.name === "merge" ? [[""]] : call.at(0).texts;
      for (const child of call.at(-1).states(router)) cx.routes.mount(self, prefixes, child);
      if (call.at(-1).kind === "unknown") cx.gap("The router that is attached here is not known", call.site);
    }),
    // A layer wraps the routes so far, so those that come later go to a new router around this one.
    ...each("layer route_layer", (self: Router, call: Call, cx: Context) => {
      const outer = newRouter(self.isApp, cx);
      cx.routes.mount(outer, [[""]], self, { guards: layerName(call) });
      return cx.handle(router, outer);
    }),
  },
};

/** What a project hands to a server. Without routers, that is not known. */
const served: Api<{ project: string; routers: Router[] }> = {
  create: () => ({ project: "", routers: [] }),
  methods: {},
};

/** Any router may be an application, until some are seen to be served. The others then lack a parent. */
function demoteUnserved(cx: Context): void {
  const servers = cx.statesOf(served);
  for (const it of cx.statesOf(router)) {
    const own = servers.filter(({ project }) => project === projects.get(it));
    if (own.length === 0 || own.some(({ routers }) => routers.length === 0)) continue;
    it.isApp = own.some(({ routers }) => routers.includes(it));
  }
}

export const axum: Model = {
  name: "Axum",
  docs: "https://docs.rs/axum/latest/axum/struct.Router.html",
  finds: ["endpoints"],
  packages: /^axum$/,
  imports: /\buse axum\b/,
  triggers:
    /Router(?:::<[^()]{0,80}>)?::(?:new|default|with_openapi)\(|\.(?:(?:api_)?route(?:_with)?|nest)\(\s*"|\bserve\(\w{1,40},/,
  apis: [router],
  rules: [
    rule(
      /./,
      "serve",
      (call, cx) => void cx.handle(served, { project: cx.projectOf(cx.file), routers: call.at(-1).states(router) }),
    ),
  ],
  scan: (_, cx) => demoteUnserved(cx),
};
