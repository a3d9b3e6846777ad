import type { Adapter, Api, Context } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call } from "../../code/adapter/views.ts";
import { guardsIn, perVerb, verbsIn } from "../shared/handlers.ts";
import { BRACES_AND_BRACKETS, keepingSlash } from "../shared/path_syntax.ts";
import { handlerOf } from "./callables.ts";
import { PHP_CONTRACT } from "./contract/mod.ts";

const SYNTAX = keepingSlash(BRACES_AND_BRACKETS);
/** A route takes a handler, or a list of middleware that ends in one. */
function add(self: Router, verbs: string[], call: Call, cx: Context): void {
  const pipeline = call.at(1).elements;
  const handler = handlerOf(pipeline.at(-1) ?? cx.value(), cx, "handle");
  const guards = guardsIn(pipeline.slice(0, -1));
  cx.routes.add(self, { ...PHP_CONTRACT, verbs, paths: call.at(0).texts, handler, guards, site: call.site });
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
};
