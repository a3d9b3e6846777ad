import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { perVerb, type RequestShape, routeOf, verbsIn } from "../shared/handlers.ts";
import { BRACES_AND_BRACKETS } from "../shared/path_syntax.ts";
import { contractBy } from "./wire/context_calls.ts";

const REQUEST: RequestShape = {
  traced: [0],
  query: /^(query|queryParams)\.\(\)\.(get|first|all)$/,
  contract: contractBy({ decode: "as", send: "send" }),
};

/** A path, which may be left out, stands before the handlers or the services. */
function afterPath(given: Operand[]): { path?: Operand; rest: Operand[] } {
  const hasPath = given.length > 1 && !/^(function|object)$/.test(given[0]!.kind);
  return hasPath ? { path: given[0], rest: given.slice(1) } : { rest: given };
}

function add(self: Router, verbs: string[], given: Operand[], call: Call, cx: Context): void {
  const { path, rest } = afterPath(given);
  // Without a path, what takes any verb is a filter.
  if (rest.length === 0 || (!path && verbs[0] === "ANY")) return;
  cx.routes.add(self, routeOf(call, verbs, path?.texts ?? [[""]], rest, REQUEST));
}

/** The verbs come first, also in a route that `Http1Route.route` makes for one version of the protocol. */
function addRoute(self: Router, call: Call, cx: Context): void {
  const { positional: [verbs, ...rest] } = call.positional.length === 1 ? call.at(0).call ?? call : call;
  if (rest.length === 0) return cx.gap("computed routes", "The path of this route is not known", call.site);
  add(self, verbsIn(cx.value([verbs!, ...verbs!.call?.positional ?? []]), ["ANY"]), rest, call, cx);
}

/** Version 4 asks a service for its `routing`, and earlier ones to `update` the rules. */
function register(self: Router, call: Call, cx: Context): void {
  const { path, rest } = afterPath(call.positional);
  const group = cx.handle(rules, cx.routes.group(self, path?.texts ?? [[""]]));
  for (const given of rest) {
    const isSupplier = given.kind === "function" && given.declaration!.parameters.length === 0;
    const service = isSupplier ? given.invoke() : given;
    if (service.kind === "function") service.invoke([group]);
    else if (service.kind === "object") {
      service.send(service.declaration?.member("routing") ? "routing" : "update", [group]);
    }
  }
}

const rules: Api<Router> = {
  madeBy: ["HttpRouting.builder", "helidon.webserver.Routing.builder"],
  types: ["HttpRouting.Builder", "HttpRules", "Routing.Rules", "Routing.Builder"],
  create: (cx, _, origin = "") => cx.routes.router(BRACES_AND_BRACKETS, { isApp: !origin.endsWith("Rules") }),
  methods: {
    ...perVerb((verb) => (self, call, cx) => add(self, [verb], call.positional, call, cx)),
    any: (self, call, cx) => add(self, ["ANY"], call.positional, call, cx),
    trace: (self, call, cx) => add(self, ["TRACE"], call.positional, call, cx),
    ...each("route anyOf", addRoute),
    addFeature: (self, call, cx) =>
      void (call.at(0).kind === "object" && call.at(0).send("setup", [cx.handle(rules, self)])),
    register,
  },
};

export const helidon: Adapter = {
  name: "Helidon SE",
  docs: "https://helidon.io/docs/v4/se/webserver",
  finds: ["endpoints"],
  covers: ["Helidon"],
  packages: /^io\.helidon\.webserver:/,
  imports: /^import io\.helidon\.webserver\./,
  triggers: /Routing\.(?:builder\(|Builder \w|Rules \w)|\bHttpRules \w|\.routing\(/,
  apis: [rules],
  rules: [
    rule(/WebServer/, "routing", (call, cx) => {
      if (call.at(-1).kind === "function") call.at(-1).invoke([cx.handle(rules, rules.create(cx))]);
    }),
  ],
};
