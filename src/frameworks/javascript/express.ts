import type { Text } from "../../ir/text.ts";
import type { Router } from "../../model/facts.ts";
import { guardsIn, isPath, pathsIn, perVerb, type RequestShape, routeOf, statesWithin } from "../../model/handlers.ts";
import type { Api, Context, Model } from "../../model/model.ts";
import { COLON } from "../../model/path_syntax.ts";
import type { Call } from "../../model/views.ts";

export const NODE_REQUEST: RequestShape = {
  traced: [0],
  query: /^query$/,
  header: /^(headers|get|header)$/,
  method: /^method$/,
};

/** A call that declares a route in the style of Express, whatever its receiver is called. */
export const ROUTE_CALL =
  /\.(?:use|route|all|get|post|put|patch|delete)(?:<[^()]{0,200}>)?\(\s*\[?["'`]\/|\b(?:app|\w*[rR]outer)\.(?:use|route|all|get|post|put|patch|delete)\(/;

/** Whether a call has a path and then a function, as only the declaration of a route has. */
export function looksLikeRoute(call: Call): boolean {
  return call.positional.length > 1 && /^\//.test(call.at(0).words[0] ?? "") && call.at(-1).kind !== "object" &&
    (call.at(-1).kind === "function" || call.at(-1).states(expressRouter).length > 0);
}

function addRoute(verb: string) {
  return (self: Router, call: Call, cx: Context) => {
    // With one argument, `get` reads a setting.
    if (call.positional.length < 2) return cx.value();
    cx.routes.add(self, routeOf(call, [verb], pathsIn(call.at(0)), call.positional.slice(1), NODE_REQUEST));
  };
}

/** What `route(path)` gives. Middleware that `all` is given applies to the verbs after it. */
const chain: Api<{ router: Router; paths: Text[] }> = {
  create: (cx) => ({ router: cx.routes.router(COLON), paths: [] }),
  methods: {
    ...perVerb((verb) => ({ router, paths }, call, cx) =>
      void cx.routes.add(router, routeOf(call, [verb], paths, call.positional, NODE_REQUEST))
    ),
    all: ({ router }, call, cx) => cx.routes.use(router, { guards: guardsIn(call.positional) }),
  },
};

export const expressRouter: Api<Router> = {
  madeBy: ["express", "express.Router", "express-promise-router"],
  types: [
    "express.Express",
    "express.Application",
    "express.Router",
    "express.IRouter",
    "express-serve-static-core.Express",
  ],
  create: (cx, _, origin = "Router") => cx.routes.router(COLON, { isApp: !/router$/i.test(origin) }),
  adopts: looksLikeRoute,
  methods: {
    ...perVerb(addRoute),
    all: addRoute("ANY"),
    ws: addRoute("WS"),
    route: (self, call, cx) => cx.handle(chain, { router: cx.routes.group(self, [[""]]), paths: pathsIn(call.at(0)) }),
    use(self, call, cx) {
      const [first] = call.positional;
      const hasPath = first !== undefined && call.positional.length > 1 &&
        (isPath(first) || (first.kind === "unknown" && !first.call));
      const prefixes = hasPath ? pathsIn(first) : [[""]];
      for (const argument of call.positional.slice(Number(hasPath))) {
        const children = statesWithin(argument, expressRouter).filter((child) => child !== self);
        for (const child of children) cx.routes.mount(self, prefixes, child);
        if (children.length === 0) {
          cx.routes.use(self, { guards: guardsIn([argument]), under: hasPath ? prefixes : undefined });
        }
      }
    },
  },
};

export const express: Model = {
  name: "Express",
  docs: "https://expressjs.com/en/5x/api.html",
  finds: ["endpoints"],
  packages: /^express$/,
  imports: /["'](npm:)?express(@[^"']*)?["']/,
  triggers: new RegExp(`\\bexpress(?:["']\\))?\\(\\)|\\bRouter\\(|${ROUTE_CALL.source}`),
  apis: [expressRouter, chain],
};
