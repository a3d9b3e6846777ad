import { HOLE } from "../../ir/text.ts";
import type { Router } from "../../model/facts.ts";
import { guardsIn, HTTP_VERBS, verbsIn } from "../../model/handlers.ts";
import type { Api, Context, Model } from "../../model/model.ts";
import { BRACES } from "../../model/path_syntax.ts";
import type { Declaration, Operand } from "../../model/views.ts";
import { typedInputs } from "./typed_inputs.ts";

const DECORATORS = [...HTTP_VERBS.map((verb) => verb.toLowerCase()), "route", "websocket", "websocket_listener"];

function addHandler(parent: Router, handler: Declaration, provided: string[], cx: Context): void {
  for (const mapping of handler.annotated(...DECORATORS)) {
    const injected = [
      ...provided,
      ...mapping.at("dependencies").entries.map(([name]) => name),
      "data",
      "state",
      "headers",
      "query",
      "cookies",
    ];
    cx.routes.add(parent, {
      verbs: mapping.name === "route"
        ? verbsIn(mapping.at("http_method"))
        : [mapping.name.startsWith("websocket") ? "WS" : mapping.name.toUpperCase()],
      paths: mapping.prefixes("path", 0),
      site: mapping.site,
      handler,
      guards: guardsIn(mapping.at("guards").items),
      description: mapping.at("summary", "description").word,
      inputs: (names) => ({
        parameters: typedInputs(handler, names).parameters?.filter(({ name }) => !injected.includes(name)),
        body: handler.parameters.find(({ name }) => name === "data")?.type.written,
      }),
    });
  }
}

const registered: Api<Declaration> = { create: () => undefined!, methods: {} };

/** A route handler is a function, a controller's class, or a router. */
function register(parent: Router, handlers: Operand, cx: Context): void {
  for (const item of handlers.items) {
    for (const child of item.states(router)) cx.routes.mount(parent, [[""]], child);
    const target = item.declaration;
    if (target) cx.handle(registered, target);
    // A route with nothing known of its path is a gap, and has the callers looked at.
    if (item.kind === "unknown") cx.routes.add(parent, { verbs: ["ANY"], paths: [HOLE], site: item.site });
    if (target?.kind === "function") addHandler(parent, target, [], cx);
    if (target?.kind !== "class") continue;
    const path = item.get("path");
    const group = cx.routes.group(parent, path.exists ? path.texts : [[""]], {
      guards: guardsIn(item.get("guards").items),
      site: target.site,
    });
    for (const method of target.methods) {
      addHandler(
        group,
        method,
        item.get("dependencies").entries.map(([name]) => name),
        cx,
      );
    }
  }
}

const router: Api<Router> = {
  madeBy: ["litestar.Litestar", "litestar.Router", "litestar.router.Router", "litestar.app.Litestar"],
  types: ["litestar.Litestar", "litestar.Router", "litestar.config.app.AppConfig"],
  create(cx, call, origin = "") {
    const isApp = !origin.endsWith("Router");
    const self = cx.routes.router(BRACES, {
      isApp,
      prefixes: isApp ? call?.prefixes("path") : call?.prefixes("path", 0),
    });
    cx.routes.use(self, { guards: guardsIn(call?.at("guards").items ?? []) });
    if (call) register(self, call.at("route_handlers", isApp ? 0 : 1), cx);
    return self;
  },
  fields: { route_handlers: (self, cx) => cx.handle(router, self) },
  methods: {
    register: (self, call, cx) => register(self, call.at(0), cx),
    append: (self, call, cx) => register(self, call.at(0), cx),
    extend: (self, call, cx) => register(self, call.at(0), cx),
  },
};

export const litestar: Model = {
  name: "Litestar",
  docs: "https://docs.litestar.dev/latest/usage/routing/overview.html",
  finds: ["endpoints"],
  packages: /^litestar$/i,
  imports: /^from litestar\b/,
  triggers: /\b(?:Litestar|Router)\(|\.route_handlers\./,
  apis: [router],
  scan(program, cx) {
    const known = new Set(cx.statesOf(registered).flatMap(({ lineage }) => lineage));
    for (const type of program.classesExtending("Controller").filter((it) => !known.has(it))) {
      if (type.base("Controller")?.origin?.startsWith("litestar")) {
        register(cx.routes.router(BRACES, { site: type.site }), type.value, cx);
      }
    }
  },
};
