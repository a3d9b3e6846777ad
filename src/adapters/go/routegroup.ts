import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { addPattern } from "./net_http.ts";
import { addHandler, groupOf, routerApi, use, verbsGiven } from "./routers.ts";
import { routerIn } from "./wrapped_routers.ts";

const bundle: Api<Router> = routerApi(BRACES, { madeBy: [], groupTypes: ["routegroup.Bundle"] }, (api) => ({
  ...each("Handle HandleFunc", addPattern),
  ...each("HandleRoot HandleRootFunc", (self: Router, call: Call, cx: Context) => {
    const verbs = call.at(0).word === "" ? ["ANY"] : verbsGiven(call.at(0));
    addHandler(self, { verbs, paths: [[""]], handlers: [call.at(1)] }, call, cx);
  }),
  Mount: (self, call, cx) => cx.handle(api, groupOf(self, call.at(0).texts, [], cx)),
  ...each(
    "Group With",
    (self: Router, call: Call, cx: Context) => cx.handle(api, groupOf(self, [[""]], call.positional, cx)),
  ),
  Route: (self, call, cx) => void call.at(0).invoke([cx.handle(api, groupOf(self, [[""]], [], cx))]),
  Use: use,
}));

/** A bundle adds its routes to the mux that it is given. */
function onMux(call: Call, cx: Context): Operand {
  return cx.handle(bundle, groupOf(routerIn(call.at(0), cx), call.prefixes(1), [], cx));
}

export const routegroup: Adapter = {
  name: "routegroup",
  docs: "https://pkg.go.dev/github.com/go-pkgz/routegroup",
  finds: ["endpoints"],
  packages: /^github\.com\/go-pkgz\/routegroup$/,
  triggers: /\broutegroup\.(?:New\(|Mount\(|Bundle\b)/,
  apis: [bundle],
  rules: [rule(/\/routegroup\.\w+$/, "New Mount", onMux)],
};
