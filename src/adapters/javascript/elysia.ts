import type { Adapter, Api, Context } from "../../code/adapter/adapter.ts";
import type { Check, Target } from "../../code/adapter/contract.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import { guardsIn, perVerb, routeOf } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { type Declared, withDeclared } from "./contracts/declared.ts";
import { defaultOf } from "./operands.ts";
import { anyVerbsIn, NODE_REQUEST_RETURNING_DATA, ROUTE_CALL } from "./routing.ts";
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
  const paths = path.texts;
  const handlers = handler.kind === "function" || handler.call ? [handler] : [];
  const route = routeOf(call, verbs, paths, handlers, NODE_REQUEST_RETURNING_DATA);
  const described = {
    ...route,
    guards: [...guardsIn([hooks.get("beforeHandle")]), ...route.guards!],
    description: hooks.get("detail").get("summary").word,
  };
  // The schemas of a guard hold for the routes after it, unless they have their own.
  const all = [hooks, ...cx.state(newGuards).get(self) ?? []];
  const checks = (cx: Context, target: Target) => [
    ...all.flatMap((it) => macrosIn(it, cx, target)),
    ...route.checks?.(cx, target) ?? [],
  ];
  cx.routes.add(self, withDeclared({ ...described, checks }, () => declaredIn(all, cx), cx));
}

const newGuards = () => new Map<Router, Operand[]>();
const newModels = () => new Map<string, Operand>();

/** A schema may be given by the name of a model. https://elysiajs.com/essential/validation.html */
function declaredIn(all: Operand[], cx: Context): Declared[] {
  const part = (key: string) => {
    const given = all.map((it) => it.get(key)).find(({ exists }) => exists);
    return given?.kind === "text" ? cx.state(newModels).get(given.word ?? "") : given;
  };
  return [{
    body: part("body"),
    query: part("query"),
    path: part("params"),
    header: part("headers"),
    cookie: part("cookie"),
    responses: part("response"),
  }];
}

/** A macro that is switched on is known only by its name. */
function macrosIn(hooks: Operand, cx: Context, target: Target): Check[] {
  return hooks.entries.filter(([, { flag }]) => flag).map(([name]) => cx.judge(name, target));
}

function nest(self: Router, call: Call, cx: Context): void {
  const guards = guardsIn([call.at("beforeHandle")]);
  const isScoped = call.at(-1).kind === "function";
  const scope = isScoped ? cx.routes.group(self, call.prefixes(0), { guards }) : self;
  const inForce = cx.state(newGuards);
  inForce.set(scope, [...call.positional.filter(({ kind }) => kind === "object"), ...inForce.get(self) ?? []]);
  if (isScoped) call.at(-1).invoke([cx.handle(app, scope)]);
  else cx.routes.use(self, { guards });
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
    model(_self, call, cx) {
      const entries = call.at(0).word === undefined ? call.at(0).entries : [[call.at(0).word!, call.at(1)] as const];
      for (const [name, schema] of entries) cx.state(newModels).set(name, schema);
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
