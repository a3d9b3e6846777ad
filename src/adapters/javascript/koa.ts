// Koa and Oak, which took Koa's design to Deno.
import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import {
  guardsIn,
  isPath,
  pathsIn,
  perVerb,
  type RequestShape,
  routeOf,
  statesWithin,
  verbsIn,
} from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { bodiesBy } from "./contracts/bodies.ts";
import { withValidation } from "./contracts/validators.ts";
import { addUnknownRoute, isPathArgument, passesOn, reportRewriting, ROUTE_CALL, servesFiles } from "./routing.ts";
import { BY_MIDDLEWARE } from "./security/middleware.ts";

const REQUEST: RequestShape = {
  traced: [0],
  query: /^(request\.)?(query|url\.searchParams)$/,
  header: /^(request\.)?(headers?|get)$/,
  method: /^(request\.)?method$/,
  contract: bodiesBy({ assignsBody: true }),
};

function add(self: Router, verbs: string[], args: Operand[], call: Call, cx: Context): void {
  // A route may have a name before its path.
  const [path, ...handlers] = args.slice(args[1] && isPath(args[1]) ? 1 : 0);
  const last = handlers.at(-1);
  if (!path || (last && servesFiles(last))) return;
  const paths = pathsIn(path);
  if (last && verbs[0] === "ANY" && passesOn(last, paths, 1)) {
    cx.routes.use(self, { guards: guardsIn(handlers), under: paths });
  } else cx.routes.add(self, withValidation(routeOf(call, verbs, paths, handlers, REQUEST), cx));
}

const addRoute = (verb: string) => (self: Router, call: Call, cx: Context) =>
  add(self, [verb], call.positional, call, cx);

const router: Api<Router> = {
  madeBy: [
    "koa",
    "koa-router",
    "koa-joi-router",
    "@koa/router",
    "@koa/router.Router",
    "oak.Router",
    "oak.Application",
    "oak/router.Router",
    "oak/application.Application",
  ],
  types: ["koa", "koa-router", "@koa/router", "oak.Router", "oak.Application"],
  create: (cx, call, origin = "") =>
    cx.routes.router(COLON, { isApp: !/router$/i.test(origin), prefixes: call?.prefixes("prefix") }),
  methods: {
    ...perVerb(addRoute),
    del: addRoute("DELETE"),
    all: addRoute("ANY"),
    "": addUnknownRoute,
    redirect(self, call, cx) {
      // The source may also be the name of a route.
      if (call.at(0).word?.startsWith("/")) add(self, ["ANY"], [call.at(0)], call, cx);
    },
    add: (self, call, cx) => add(self, verbsIn(call.at(0)), call.positional.slice(1), call, cx),
    register: (self, call, cx) => add(self, verbsIn(call.at(1)), [call.at(0), call.at(2)], call, cx),
    // Of koa-joi-router. Koa's own router looks a route up by this method.
    route(self, call, cx) {
      for (const it of call.at(0).items.filter(({ kind }) => kind === "object")) {
        add(self, verbsIn(it.get("method")), [it.get("path"), ...it.get("handler").items], call, cx);
      }
    },
    prefix: (self, call) => void (self.prefixes = call.prefixes(0)),
    ...each("routes middleware", (self: Router, _: Call, cx: Context): Operand => cx.handle(router, self)),
    allowedMethods: (_self, _call, cx) => cx.value(),
    use(self, call, cx) {
      const hasPath = isPath(call.at(0)) ||
        (call.positional.length > 1 && call.at(0).call !== undefined && isPathArgument(call.at(0)));
      for (const argument of call.positional.slice(Number(hasPath))) {
        const children = statesWithin(argument, router);
        for (const child of children) cx.routes.mount(self, call.prefixes(0), child);
        const isGuard = children.length === 0 && argument.name !== "allowedMethods";
        if (isGuard) {
          if (self.isApp) reportRewriting(argument, "ctx.path ctx.url", cx);
          cx.routes.use(self, { guards: guardsIn([argument]), under: hasPath ? call.prefixes(0) : undefined });
        }
      }
    },
  },
};

const triggers = new RegExp(`\\bnew (?:Koa|Application|\\w*Router)\\b|\\.routes\\(\\)|${ROUTE_CALL.source}`);

export const koa: Adapter = {
  name: "Koa",
  docs: "https://github.com/koajs/router/blob/master/API.md",
  finds: ["endpoints"],
  security: BY_MIDDLEWARE,
  covers: ["Koa", "koa-joi-router"],
  packages: /^(koa|koa-(joi-)?router|@koa\/router)$/,
  imports: /["'](koa|koa-router|@koa\/router)["']/,
  triggers,
  apis: [router],
  rules: [
    rule(/^koa-route\./, "get post put patch delete del all", (call, cx) => {
      const own = cx.routes.router(COLON);
      router.methods[call.name]!(own, call, cx);
      return cx.handle(router, own);
    }),
    rule(/^koa-mount$/, "koa-mount", (call, cx) => {
      const outer = cx.routes.router(COLON);
      for (const child of statesWithin(call.at(-1), router)) cx.routes.mount(outer, call.prefixes(0), child);
      return cx.handle(router, outer);
    }),
  ],
};

export const oak: Adapter = {
  name: "Oak",
  docs: "https://oakserver.org/",
  finds: ["endpoints"],
  security: BY_MIDDLEWARE,
  packages: /^(@oak(server)?\/)?oak$/,
  imports: /\/oak[@/"']/,
  triggers,
  apis: [router],
};
