import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { accessAnnotations, guardsIn, HTTP_VERBS, perVerb, type RequestShape, verbsIn } from "../shared/handlers.ts";
import { STRICT_BRACES } from "../shared/path_syntax.ts";
import { decoratedContract } from "./contracts/decorated.ts";
import { decorating, verbsAnswered } from "./libraries.ts";
import { KNOWN_GUARDS, unreadChecks } from "./security/libraries.ts";

const REQUEST: RequestShape = { traced: [0], query: /^(rel_url\.)?query$/, header: /^headers$/, cookie: /^cookies$/ };
const DECLARERS = [...HTTP_VERBS.map((verb) => verb.toLowerCase()), "route", "view"];

/** Adds a function, or a class with a method for each verb. */
function addHandler(self: Router, verbs: string[], paths: Text[], given: Operand, call: Call, cx: Context): void {
  const target = given.declaration;
  const answered = verbsAnswered(target);
  const allowed = answered.filter((verb) => verbs.includes(verb) || verbs.includes("ANY"));
  for (const verb of answered.length > 0 ? allowed : verbs) {
    const handler = answered.length > 0 ? target!.member(verb.toLowerCase()) : target;
    cx.routes.add(self, {
      verbs: [verb === "GET" && handler?.calls("WebSocketResponse").length ? "WS" : verb],
      paths,
      site: call.site,
      handler: handler ?? given.label,
      guards: handler && accessAnnotations(handler),
      ...decoratedContract(REQUEST),
      checks: unreadChecks,
    });
  }
}

/** Answers `get`, `route` and `view`, with or without `add_`. Without a handler, the call is a decorator. */
function declare(self: Router, call: Call, cx: Context): Operand | void {
  const name = call.name.replace("add_", "");
  const first = name === "route" ? 1 : 0;
  const verbs = first ? verbsIn(call.at("method", 0), ["ANY"]) : [name === "view" ? "ANY" : name.toUpperCase()];
  const add = (handler: Operand) => addHandler(self, verbs, call.at("path", first).texts, handler, call, cx);
  const given = call.at("handler", first + 1);
  return given.exists ? add(given) : decorating(add, cx);
}

function mountAll(self: Router, prefixes: Text[], children: Operand, cx: Context): void {
  for (const child of children.items.flatMap((it) => it.states(router))) cx.routes.mount(self, prefixes, child);
}

/** What `add_resource` gives: a path that waits for its verbs. */
const resource: Api<Router> = {
  create: (cx) => cx.routes.router(STRICT_BRACES),
  methods: {
    add_route: (self, call, cx) =>
      addHandler(self, verbsIn(call.at("method", 0), ["ANY"]), [[""]], call.at("handler", 1), call, cx),
  },
};

const router: Api<Router> = {
  madeBy: ["aiohttp.web.Application", "aiohttp.web.RouteTableDef"],
  types: ["aiohttp.web.Application", "aiohttp.web.UrlDispatcher"],
  create(cx, call, origin = "") {
    const self = cx.routes.router(STRICT_BRACES, { isApp: origin.endsWith("Application") });
    cx.routes.use(self, { guards: guardsIn(call?.at("middlewares").items ?? []) });
    return self;
  },
  fields: { router: (self, cx) => cx.handle(router, self) },
  methods: {
    ...perVerb(() => declare, (verb) => `add_${verb.toLowerCase()}`),
    ...each("add_route add_view", declare),
    // An application is also a map, whose `get` takes no path.
    ...each(
      DECLARERS.join(" "),
      (self: Router, call: Call, cx: Context) => self.isApp ? cx.value() : declare(self, call, cx),
    ),
    add_routes: (self, call, cx) => mountAll(self, [[""]], call.at("routes", 0), cx),
    add_subapp: (self, call, cx) => mountAll(self, call.prefixes("prefix", 0), call.at("subapp", 1), cx),
    add_resource: (self, call, cx) => cx.handle(resource, cx.routes.group(self, call.at("path", 0).texts)),
  },
};

export const aiohttp: Adapter = {
  name: "aiohttp",
  docs: "https://docs.aiohttp.org/en/stable/web_quickstart.html",
  finds: ["endpoints"],
  imports: /^(from aiohttp import .{0,80}\bweb\b|(from|import) aiohttp\.web\b)/,
  triggers:
    /\bweb\.(?:Application\b|RouteTableDef\(|(?:get|post|put|patch|delete|route|view)\()|\.add_(?:get|post|put|patch|delete|routes?|view|subapp)\(|@\w{0,40}routes\.\w+\(/,
  apis: [router],
  security: KNOWN_GUARDS,
  rules: [rule(/^aiohttp\.web\.\w+$/, DECLARERS.join(" "), (call, cx) => {
    const holder = cx.routes.router(STRICT_BRACES);
    declare(holder, call, cx);
    return cx.handle(router, holder);
  })],
};
