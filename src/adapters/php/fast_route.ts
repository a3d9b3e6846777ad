import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { perVerb, verbsIn } from "../shared/handlers.ts";
import { BRACES_AND_BRACKETS, keepingSlash } from "../shared/path_syntax.ts";
import { handlerOf } from "./callables.ts";
import { PHP_CONTRACT } from "./contract/mod.ts";

const SYNTAX = keepingSlash(BRACES_AND_BRACKETS);

function add(self: Router, verbs: string[], [path, handler]: Operand[], { site }: Call, cx: Context): void {
  if (path && handler) {
    cx.routes.add(self, { ...PHP_CONTRACT, verbs, paths: path.texts, site, handler: handlerOf(handler, cx) });
  }
}

const collector: Api<Router> = {
  madeBy: ["FastRoute.RouteCollector"],
  types: ["FastRoute.RouteCollector", "FastRoute.ConfigureRoutes"],
  create: (cx) => cx.routes.router(SYNTAX, { isApp: true }),
  methods: {
    ...perVerb((verb) => (self, call, cx) => add(self, [verb], call.positional, call, cx)),
    any: (self, call, cx) => add(self, ["ANY"], call.positional, call, cx),
    addRoute: (self, call, cx) => add(self, verbsIn(call.at(0), ["ANY"]), call.positional.slice(1), call, cx),
    addGroup: (self, call, cx) =>
      void call.at(1).invoke([cx.handle(collector, cx.routes.group(self, call.at(0).texts))]),
  },
};

export const fastRoute: Adapter = {
  name: "FastRoute",
  docs: "https://github.com/nikic/FastRoute#usage",
  finds: ["endpoints"],
  packages: /^nikic\/fast-route$/,
  imports: /\bFastRoute\\/,
  triggers: /\b(?:simple|cached)Dispatcher\(|::recommendedSettings\(|\b(?:RouteCollector|ConfigureRoutes) \$/,
  apis: [collector],
  rules: [
    rule(/\b(FastRoute\.|^)\w+$/, "simpleDispatcher cachedDispatcher recommendedSettings", (call, cx) => {
      call.at(0).invoke([cx.handle(collector, collector.create(cx))]);
    }),
  ],
};
