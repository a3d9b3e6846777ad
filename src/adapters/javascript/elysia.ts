import type { Adapter, Api, Context } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import { guardsIn, perVerb, routeOf } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { withDeclared } from "./contracts/declared.ts";
import { partsIn } from "./contracts/validators.ts";
import { anyVerbsIn, defaultOf, NODE_REQUEST, RETURNS_DATA, ROUTE_CALL } from "./routing.ts";
import { addProcedures } from "./trpc.ts";
import { unseen } from "./security/middleware.ts";

function add(
  self: Router,
  verbs: string[],
  call: Call,
  cx: Context,
  [path, handler, hooks = cx.value()]: Operand[] = call.positional,
): void {
  if (!path || !handler) return;
  const route = routeOf(
    call,
    verbs,
    path.texts,
    handler.kind === "function" || handler.call ? [handler] : [],
    { ...NODE_REQUEST, contract: RETURNS_DATA },
  );
  const described = {
    ...route,
    guards: guardsIn([hooks.get("beforeHandle")]),
    description: hooks.get("detail").get("summary").word,
  };
  cx.routes.add(self, withDeclared(described, () => [{ ...partsIn(hooks), responses: hooks.get("response") }], cx));
}

function nest(self: Router, call: Call, cx: Context): void {
  const guards = guardsIn([call.at("beforeHandle")]);
  if (call.at(-1).kind === "function") {
    call.at(-1).invoke([cx.handle(app, cx.routes.group(self, call.prefixes(0), { guards }))]);
  } else cx.routes.use(self, { guards });
}

function addTrpc(self: Router, plugin: Args, cx: Context): void {
  const prefixes = plugin.at(1).get("endpoint").exists ? plugin.at(1).get("endpoint").texts : [["/trpc"]];
  addProcedures(cx.routes.group(self, prefixes), plugin.at(0), cx);
}

const app: Api<Router> = {
  madeBy: ["elysia", "elysia.Elysia"],
  types: ["elysia", "elysia.Elysia"],
  create: (cx, call) => cx.routes.router(COLON, { isApp: call !== undefined, prefixes: call?.prefixes("prefix") }),
  methods: {
    ...perVerb((verb) => (self, call, cx) => add(self, [verb], call, cx)),
    all: (self, call, cx) => add(self, ["ANY"], call, cx),
    ws: (self, call, cx) => add(self, ["WS"], call, cx),
    route: (self, call, cx) => add(self, anyVerbsIn(call.at(0)), call, cx, call.positional.slice(1)),
    mount(self, call, cx) {
      const below = cx.routes.group(self, call.positional.length > 1 ? call.prefixes(0) : [[""]]);
      cx.routes.add(below, routeOf(call, ["ANY"], [["/*"]], [call.at(-1)]));
    },
    group: nest,
    guard: nest,
    onBeforeHandle: (self, call, cx) => cx.routes.use(self, { guards: guardsIn([call.at(-1)]) }),
    use(self, call, cx) {
      for (const plugin of call.at(0).items.map(defaultOf)) {
        if (plugin.is("@elysiajs/trpc.trpc")) addTrpc(self, plugin.call!, cx);
        const result = plugin.kind === "function" ? plugin.invoke([cx.handle(app, self)]) : plugin;
        for (const child of result.states(app)) if (child !== self) cx.routes.mount(self, [[""]], child);
      }
    },
  },
};

export const elysia: Adapter = {
  name: "Elysia",
  docs: "https://elysiajs.com/essential/route.html",
  finds: ["endpoints"],
  security: unseen("Elysia's plugins and macros"),
  packages: /^elysia$/,
  imports: /["']elysia["']/,
  triggers: new RegExp(`\\bnew Elysia\\b|\\.group\\(|${ROUTE_CALL.source}`),
  apis: [app],
};
