import type { Adapter, Api, Context } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Reply } from "../../inventory/types.ts";
import { guardsIn, handlerIn, HTTP_VERBS, pathsIn, type RequestShape } from "../shared/handlers.ts";
import { STRICT_BRACES } from "../shared/path_syntax.ts";
import { jsonReply } from "../shared/wire/replies.ts";
import { statusesOf } from "../shared/wire/statuses.ts";
import { REGEX } from "./regex_paths.ts";
import { routeTo } from "./routes.ts";
import { KNOWN_GUARDS } from "./security/libraries.ts";
import { failuresOf } from "./wire/replies.ts";
import { pythonWire } from "./wire/values.ts";

const REQUEST: RequestShape = {
  traced: [0],
  query: /^(get_param(_as_\w+)?|params)$/,
  header: /^(get_header|headers)$/,
  cookie: /^(cookies|get_cookie_values)$/,
};

/** A resource may be an object or a module. */
function responders(resource: Operand, suffix?: string): [verb: string, responder: Declaration][] {
  return [...HTTP_VERBS, "WEBSOCKET"].flatMap((verb) => {
    const name = ["on", verb.toLowerCase(), suffix].filter(Boolean).join("_");
    const responder = resource.declaration?.member(name) ?? resource.get(name).declaration;
    return responder ? [[verb === "WEBSOCKET" ? "WS" : verb, responder] as [string, Declaration]] : [];
  });
}

/** A responder returns nothing: it sets members of its response. */
function repliesSet(responder: Declaration, cx: Context): Reply[] {
  const statuses = responder.code?.assignedTo("status").flatMap(statusesOf) ?? [];
  const status = statuses.find((it) => it < 300) ?? 200;
  const bodies = responder.code?.assignedTo("media").map((it) => jsonReply(status, pythonWire(cx).ofValue(it))) ?? [];
  return [...bodies, ...statuses.map((status) => ({ status })), ...failuresOf(responder)];
}

function addRoute(self: Router, call: Call, cx: Context): void {
  const [paths, resource, site] = [call.at("uri_template", 0).texts, call.at("resource", 1), call.site];
  const found = responders(resource, call.at("suffix").word);
  for (const [verb, responder] of found) {
    const hooks = [resource.declaration, responder].flatMap((it) => it?.annotated("before") ?? []);
    const route = routeTo(responder, { verbs: [verb], paths, site }, REQUEST);
    cx.routes.add(self, {
      ...route,
      responses: (cx) => repliesSet(responder, cx),
      guards: [...guardsIn(hooks.map((it) => it.at(0))), ...route.guards!],
    });
  }
  if (found.length === 0) cx.routes.add(self, { verbs: ["ANY"], paths, site, handler: resource.label });
}

const application: Api<Router> = {
  madeBy: ["falcon.App", "falcon.API", "falcon.asgi.App", "falcon.app.App", "falcon.api.API"],
  types: ["falcon.App", "falcon.API", "falcon.asgi.App"],
  create(cx, call) {
    const self = cx.routes.router(STRICT_BRACES, { isApp: true });
    cx.routes.use(self, { guards: guardsIn(call?.at("middleware").items ?? []) });
    return self;
  },
  adopts: (call) => call.name === "add_route" && responders(call.at(1), call.at("suffix").word).length > 0,
  methods: {
    add_route: addRoute,
    add_middleware: (self, call, cx) => cx.routes.use(self, { guards: guardsIn(call.at(0).items), toAll: true }),
    add_sink(self, call, cx) {
      const sink = cx.routes.router(REGEX);
      const paths = call.at("prefix", 1).exists ? pathsIn(call.at("prefix", 1)) : [["/"]];
      cx.routes.mount(self, [[""]], sink);
      cx.routes.add(sink, { verbs: ["ANY"], paths, site: call.site, handler: handlerIn(call.at("sink", 0)).handler });
    },
  },
};

export const falcon: Adapter = {
  name: "Falcon",
  docs: "https://falcon.readthedocs.io/en/stable/api/routing.html",
  finds: ["endpoints"],
  packages: /^falcon$/i,
  imports: /^(from|import) falcon\b/,
  triggers: /\b(?:App|API)\(|\.add_(?:route|sink|middleware)\(/,
  apis: [application],
  security: KNOWN_GUARDS,
};
