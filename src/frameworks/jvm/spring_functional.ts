// https://docs.spring.io/spring-framework/reference/web/webflux-functional.html
import type { Text } from "../../ir/text.ts";
import type { Router } from "../../model/facts.ts";
import { guardsIn, HTTP_VERBS, perVerb, type RequestShape, routeOf } from "../../model/handlers.ts";
import { type Api, type Context, each, type Model, rule } from "../../model/model.ts";
import { BRACES } from "../../model/path_syntax.ts";
import type { Call, Operand } from "../../model/views.ts";

const REQUEST: RequestShape = {
  traced: [0],
  query: /^(queryParam|param)$/,
  header: /^headers\.\(\)\.(header|firstHeader)$/,
};

/** The verb and the paths in a predicate such as `GET("/a").and(accept(JSON))`. */
function predicateOf(operand: Operand): { verbs: string[]; paths: Text[] } {
  if (operand.kind === "text") return { verbs: ["ANY"], paths: operand.texts };
  const steps = operand.chain.flatMap((step) => step.name === "and" ? step.at(0).chain : step);
  const verb = steps.find(({ name }) => HTTP_VERBS.includes(name));
  return {
    verbs: [verb?.name ?? "ANY"],
    paths: (verb ?? steps.find(({ name }) => name === "path"))?.prefixes(0) ?? [[""]],
  };
}

function route(self: Router, call: Call, cx: Context): void {
  const { verbs, paths } = predicateOf(call.at(0));
  if (call.positional.length > 1) cx.routes.add(self, routeOf(call, verbs, paths, [call.at(1)], REQUEST));
}

/** The nested routes are a router, a function that gives one, or a block that fills one. */
function nest(self: Router, predicate: Operand, routes: Operand, cx: Context): void {
  const group = cx.routes.group(self, predicateOf(predicate).paths);
  const handle = cx.handle(builder, group);
  const nested = routes.kind === "function" ? routes.invoke([handle], handle) : routes;
  for (const child of nested.states(builder)) if (child !== group) cx.routes.mount(group, [[""]], child);
}

const builder: Api<Router> = {
  types: ["RouterFunctionDsl", "CoRouterFunctionDsl", "RouterFunctions.Builder"],
  create: (cx) => cx.routes.router(BRACES, { isApp: true }),
  methods: {
    ...perVerb((verb) => (self, call, cx) => {
      const hasHandler = call.at(-1).kind !== "text";
      if (hasHandler) cx.routes.add(self, routeOf(call, [verb], call.prefixes(0), [call.at(-1)], REQUEST));
    }, (verb) => verb),
    ...each("route andRoute", route),
    ...each("nest andNest path", (self: Router, call: Call, cx: Context) => nest(self, call.at(0), call.at(1), cx)),
    ...each(
      "and add andOther",
      (self: Router, call: Call, cx: Context) =>
        call.at(0).states(builder).forEach((child) => cx.routes.mount(self, [[""]], child)),
    ),
    filter: (self, call, cx) => cx.routes.use(self, { guards: guardsIn([call.at(0)]), toAll: true }),
    /** Kotlin's `"/a".nest { }` extends a string with a method of the block's own object. */
    "Any.nest": (self, call, cx) => nest(self, call.at(0), call.at(1), cx),
  },
};

function start(fill: (self: Router, call: Call, cx: Context) => void) {
  return (call: Call, cx: Context) => {
    const self = builder.create(cx);
    self.prefixes = [[cx.setting(cx.projectOf(cx.file), "spring.webflux.base-path") ?? ""]];
    fill(self, call, cx);
    return cx.handle(builder, self);
  };
}

/** Routes that functions declare, and the upgrade paths of WebSockets. */
export const functionalRoutes: Pick<Model, "triggers" | "apis" | "rules"> = {
  triggers: /\bRouterFunction<|\b(?:router|coRouter) \{|\.(?:addEndpoint|addHandler)\(/,
  apis: [builder],
  rules: [
    rule(/^route$|RouterFunctions\.route$/, "route", start(route)),
    rule(/^nest$|RouterFunctions\.nest$/, "nest", start((self, call, cx) => nest(self, call.at(0), call.at(1), cx))),
    rule(
      /^(org\.springframework\..*)?(router|coRouter)$/,
      "router coRouter",
      start((self, call, cx) => void call.at(0).invoke([], cx.handle(builder, self))),
    ),
    rule(/(StompEndpoint|WebSocketHandler)Registry\(\)/, "addEndpoint addHandler", (call, cx) => {
      const paths = call.positional.slice(call.name === "addHandler" ? 1 : 0).flatMap(({ texts }) => texts);
      cx.routes.add(builder.create(cx), {
        verbs: ["WS"],
        paths,
        site: call.site,
        handler: call.name === "addHandler" ? call.at(0).declaration : undefined,
      });
    }),
  ],
};
