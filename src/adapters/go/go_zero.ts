import { type Adapter, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { guardsIn, routeOf } from "../shared/handlers.ts";
import { addRoute, addUnknown, COLON_TO_SLASH, optionNamed, routerApi, use, verbsGiven } from "./routers.ts";

/** `rest.WithMiddlewares` gives routes back, each behind the middleware. */
function withMiddleware(call: Call, cx: Context): Operand {
  const [middleware, ...routes] = call.positional;
  return cx.value(new Map([["middleware", middleware ?? cx.value([])], ["routes", cx.value(routes)]]));
}

function addAll(router: Router, routes: Operand, call: Call, cx: Context): void {
  for (const route of routes.items) {
    const verbs = verbsGiven(route.get("Method"));
    if (route.get("routes").exists) {
      const guards = guardsIn(route.get("middleware").items);
      addAll(cx.routes.group(router, [[""]], { guards }), route.get("routes"), call, cx);
    } else if (verbs.length === 0) addUnknown(router, call, cx);
    else addRoute(router, routeOf(route.call ?? call, verbs, route.get("Path").texts, [route.get("Handler")]), cx);
  }
}

function addRoutes(self: Router, call: Call, cx: Context): void {
  const guards = guardsIn(call.positional.slice(1).filter(({ name }) => /^With(Jwt|Signature)/.test(name)));
  const prefixes = optionNamed(call, "WithPrefix")?.texts ?? [[""]];
  addAll(cx.routes.group(self, prefixes, { guards }), call.at(0), call, cx);
}

export const goZero: Adapter = {
  name: "go-zero",
  docs: "https://pkg.go.dev/github.com/zeromicro/go-zero/rest",
  finds: ["endpoints"],
  packages: /^github\.com\/(zeromicro|tal-tech)\/go-zero$/,
  triggers: /\brest\.(?:(?:Must)?NewServer\(|Server\b)/,
  apis: [
    routerApi(COLON_TO_SLASH, {
      madeBy: ["go-zero/rest.MustNewServer", "go-zero/rest.NewServer"],
      appTypes: ["go-zero/rest.Server"],
    }, () => ({ ...each("AddRoute AddRoutes", addRoutes), Use: (self, call, cx) => use(self, call, cx, true) })),
  ],
  rules: [rule(/go-zero\/rest\.\w+$/, "WithMiddleware WithMiddlewares", withMiddleware)],
};
