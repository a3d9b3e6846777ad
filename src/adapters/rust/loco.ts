import { type Adapter, type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { isUnread } from "./handlers.ts";
import { addMethodRouter, layerName, SYNTAX } from "./method_routers.ts";
import { security } from "./security.ts";

const MONITORING = ["/_health", "/_ping", "/_readiness"];

function attach(parent: Router, prefixes: Text[], call: Call, cx: Context): void {
  for (const item of call.at(-1).items) {
    for (const child of item.states(routes)) cx.routes.mount(parent, prefixes, child);
    if (isUnread(item) && item.states(routes).length === 0) {
      cx.gap("computed routes", "The routes that are attached here are not known", call.site);
    }
  }
}

const routes: Api<Router> = {
  madeBy: ["Routes.new", "Routes.at"],
  types: ["controller.Routes"],
  create: (cx, call) => cx.routes.router(SYNTAX, { prefixes: call?.prefixes(0) }),
  methods: {
    add: addMethodRouter,
    prefix: (self, call) => void (self.prefixes = call.at(0).texts),
    nest: (self, call, cx) => attach(self, call.at(0).texts, call, cx),
    ...each("merge merge_all", (self: Router, call: Call, cx: Context) => attach(self, [[""]], call, cx)),
    layer: (self, call, cx) => cx.routes.use(self, { guards: layerName(call), toAll: true }),
  },
};

/** A prefix applies to the routes that are added after it. */
interface Application {
  root: Router;
  current: Router;
}

const application: Api<Application> = {
  madeBy: ["AppRoutes.with_default_routes", "AppRoutes.empty"],
  types: ["AppRoutes"],
  create(cx, call) {
    const root = cx.routes.router(SYNTAX, { isApp: true });
    if (call?.name === "with_default_routes") {
      const paths = MONITORING.map((path) => [path]);
      cx.routes.add(root, { verbs: ["GET"], paths, site: call.site, description: "Health check" });
    }
    return { root, current: root };
  },
  methods: {
    prefix: (self, call, cx) => void (self.current = cx.routes.group(self.root, call.at(0).texts)),
    nest_prefix: (self, call, cx) => void (self.current = cx.routes.group(self.current, call.at(0).texts)),
    ...each(
      "add_route add_routes nest_route nest_routes",
      ({ current }: Application, call: Call, cx: Context) =>
        attach(current, call.name.startsWith("nest") ? call.at(0).texts : [[""]], call, cx),
    ),
  },
};

export const loco: Adapter = {
  name: "Loco",
  docs: "https://loco.rs/docs/the-app/controller/",
  finds: ["endpoints"],
  packages: /^loco-rs$/,
  triggers: /\bRoutes::(?:new|at)\(|\bAppRoutes::/,
  apis: [routes, application],
  security,
};
