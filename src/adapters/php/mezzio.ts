import type { Adapter, Api, Context, Program } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import type { Evidence } from "../../inventory/types.ts";
import { guardsIn, perVerb, verbsIn } from "../shared/handlers.ts";
import { BRACES_AND_BRACKETS, keepingSlash } from "../shared/path_syntax.ts";
import { handlerOf } from "./callables.ts";
import { PHP_CONTRACT } from "./contract/mod.ts";

const SYNTAX = keepingSlash(BRACES_AND_BRACKETS);
/** A route takes a handler, or a list of middleware that ends in one. */
function addRoute(self: Router, verbs: string[], [path, middleware]: Operand[], site: Evidence, cx: Context): void {
  const pipeline = middleware!.elements;
  const handler = handlerOf(pipeline.at(-1) ?? cx.value(), cx, "handle");
  const guards = guardsIn(pipeline.slice(0, -1));
  cx.routes.add(self, { ...PHP_CONTRACT, verbs, paths: path!.texts, handler, guards, site });
}

function add(self: Router, verbs: string[], call: Call, cx: Context): void {
  addRoute(self, verbs, [call.at(0), call.at(1)], call.site, cx);
}

/** https://docs.mezzio.dev/mezzio/v3/cookbook/autowiring-routes-and-pipelines/ */
function addConfigured(program: Program, cx: Context): void {
  const namesRoutes = (file: string) => /["']routes["'] {0,40}=>/.test(cx.text(file));
  for (const routes of program.within(namesRoutes).valuesOf("routes")) {
    const router = cx.routes.router(SYNTAX, { isApp: true, site: routes.site });
    const entries = routes.kind === "object" ? routes.entries.map(([, it]) => it) : routes.items;
    for (const entry of entries) {
      const parts = [entry.get("path"), entry.get("middleware")];
      if (entry.kind === "unknown") cx.gap("computed routes", "A route of this list is not known", routes.site);
      else if (parts.every(({ exists }) => exists)) {
        addRoute(router, verbsIn(entry.get("allowed_methods"), ["ANY"]), parts, entry.site, cx);
      }
    }
  }
}

const application: Api<Router> = {
  types: ["Mezzio.Application", "Expressive.Application", "Router.RouteCollector", "Router.RouteCollectorInterface"],
  create: (cx) => cx.routes.router(SYNTAX, { isApp: true }),
  methods: {
    ...perVerb((verb) => (self, call, cx) => add(self, [verb], call, cx)),
    any: (self, call, cx) => add(self, ["ANY"], call, cx),
    route: (self, call, cx) => add(self, verbsIn(call.at(2), ["ANY"]), call, cx),
    pipe: () => {},
  },
};

export const mezzio: Adapter = {
  name: "Mezzio",
  docs: "https://docs.mezzio.dev/mezzio/v3/features/router/intro/",
  finds: ["endpoints"],
  packages: /^(mezzio\/mezzio|zendframework\/zend-expressive)$/,
  triggers: /\$app->(?:get|post|put|patch|delete|any|route)\(/,
  apis: [application],
  scan: addConfigured,
};
