import type { Adapter, Api } from "../../code/adapter/adapter.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import { HOLE } from "../../code/ir/text.ts";
import { guardsIn, handlerIn, perVerb } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { addRoute, addUnknown, use, verbsGiven } from "./routers.ts";

const builder: Api<Route> = {
  create: (cx) => ({ verbs: ["ANY"], paths: [HOLE], site: { file: cx.file, line: 1 } }),
  methods: {
    Path: (self, call) => void (self.paths = call.at(0).texts),
    To: (self, call) => void (self.handler = handlerIn(call.at(0)).handler),
    Doc: (self, call) => void (self.description = call.at(0).word),
    Filter: (self, call) => void (self.guards = [...self.guards ?? [], ...guardsIn(call.positional)]),
    Deprecate: (self) => void (self.deprecated = true),
  },
};

/** A service has its whole path, so it does not matter which container serves it. */
const service: Api<Router> = {
  madeBy: ["go-restful.WebService"],
  types: ["go-restful.WebService"],
  create: (cx, call) => cx.routes.router(BRACES, { isApp: call !== undefined }),
  methods: {
    ...perVerb<Api<Router>["methods"][string]>(
      (verb) => (_, call, cx) => cx.handle(builder, { verbs: [verb], paths: call.at(0).texts, site: call.site }),
      (verb) => verb,
    ),
    Method(_, call, cx) {
      const verbs = verbsGiven(call.at(0));
      return cx.handle(builder, { verbs: verbs.length > 0 ? verbs : ["ANY"], paths: [[""]], site: call.site });
    },
    Path: (self, call) => void (self.prefixes = call.at(0).texts),
    Filter: (self, call, cx) => use(self, call, cx, true),
    Route(self, call, cx) {
      const routes = call.at(0).states(builder);
      for (const route of routes) addRoute(self, route, cx);
      if (routes.length === 0) addUnknown(self, call, cx);
    },
  },
};

export const restful: Adapter = {
  name: "go-restful",
  docs: "https://pkg.go.dev/github.com/emicklei/go-restful/v3#WebService",
  finds: ["endpoints"],
  packages: /^github\.com\/emicklei\/go-restful(\/v\d+)?$/,
  triggers: /\brestful\.WebService\b/,
  apis: [service, builder],
};
