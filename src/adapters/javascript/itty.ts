import type { Adapter, Api, Context } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call } from "../../code/adapter/views.ts";
import { guardsIn, perVerb, routeOf } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { NODE_REQUEST_RETURNING_DATA, ROUTE_CALL } from "./routing.ts";

function addRoute(verb: string) {
  return (self: Router, call: Call, cx: Context) =>
    void cx.routes.add(
      self,
      routeOf(call, [verb], call.at(0).texts, call.positional.slice(1), NODE_REQUEST_RETURNING_DATA),
    );
}

/** A router inside another sees the whole path, so its own `base` is its prefix, and it needs no mount. */
const router: Api<Router> = {
  madeBy: ["Router", "AutoRouter", "IttyRouter"].flatMap((it) => [`itty-router.${it}`, `itty-router/${it}.${it}`]),
  create: (cx, call) => cx.routes.router(COLON, { isApp: true, prefixes: call?.prefixes("base") }),
  methods: {
    ...perVerb(addRoute),
    all(self, call, cx) {
      // Below a wildcard stand middleware, inner routers and the answer for what is not found.
      if (!call.at(0).word?.endsWith("*")) return addRoute("ANY")(self, call, cx);
      cx.routes.use(self, { guards: guardsIn(call.positional.slice(1)), under: call.at(0).texts });
    },
  },
};

export const ittyRouter: Adapter = {
  name: "itty-router",
  docs: "https://itty.dev/itty-router/nesting",
  finds: ["endpoints"],
  packages: /^itty-router$/,
  triggers: ROUTE_CALL,
  apis: [router],
};
