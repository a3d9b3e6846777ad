import { type Adapter, type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Annotation, Declaration, Operand } from "../../code/adapter/views.ts";
import { HOLE } from "../../code/ir/text.ts";
import type { Parameter } from "../../inventory/types.ts";
import { guardsIn, HTTP_VERBS, verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { litestarContract } from "./contracts/litestar.ts";
import { ALL_GUARDS } from "./security/libraries.ts";
import { noteMiddleware } from "./security/middleware.ts";
import { typedInputs } from "./typed_inputs.ts";

const SOCKET_DECORATORS = ["websocket", "websocket_listener", "websocket_stream"];
const DECORATORS = [...HTTP_VERBS.map((verb) => verb.toLowerCase()), "route", "asgi", ...SOCKET_DECORATORS];
const RESERVED_PARAMETERS = ["data", "state", "headers", "query", "cookies", "scope", "socket", "body"];

/** The names of the dependencies that any layer provides. A parameter of such a name is no input. */
const provided: Api<string[]> = { create: () => [], methods: {} };
const registered: Api<Declaration> = { create: () => undefined!, methods: {} };

const namesIn = (dependencies: Operand) => dependencies.entries.map(([name]) => name);

function verbsOf(mapping: Annotation): string[] {
  if (mapping.name === "route" || mapping.name === "asgi") return verbsIn(mapping.at("http_method"), ["ANY"]);
  return [SOCKET_DECORATORS.includes(mapping.name) ? "WS" : mapping.name.toUpperCase()];
}

function addHandler(parent: Router, handler: Declaration, inherited: string[], cx: Context): void {
  for (const mapping of handler.annotated(...DECORATORS)) {
    const injected = [...RESERVED_PARAMETERS, ...inherited, ...namesIn(mapping.at("dependencies"))];
    const isInput = ({ name }: Parameter) => ![injected, ...cx.statesOf(provided)].some((it) => it.includes(name));
    cx.routes.add(parent, {
      ...litestarContract(mapping),
      verbs: verbsOf(mapping),
      paths: mapping.prefixes("path", 0),
      site: mapping.site,
      handler,
      guards: guardsIn(mapping.at("guards").items),
      description: mapping.at("summary", "description").word,
      deprecated: mapping.at("deprecated").flag,
      inputs: (names) => ({
        parameters: typedInputs(handler, names, { hasBody: false }).parameters.filter((it) =>
          it.in === "path" || isInput(it)
        ),
        body: handler.parameters.find(({ name }) => name === "data")?.type.label,
      }),
    });
  }
}

function addController(parent: Router, type: Declaration, cx: Context): void {
  const { value, site } = type;
  const paths = value.get("path").exists ? value.get("path").texts : [[""]];
  const group = cx.routes.group(parent, paths, { guards: guardsIn(value.get("guards").items), site });
  if (type.base("WebsocketListener")) cx.routes.add(group, { verbs: ["WS"], paths: [[""]], site, handler: type });
  for (const method of type.methods) addHandler(group, method, namesIn(value.get("dependencies")), cx);
}

/** A route handler is a function, a controller's class, or a router. */
function register(parent: Router, handlers: Operand, cx: Context): void {
  for (const item of handlers.items) {
    for (const child of item.states(router)) cx.routes.mount(parent, [[""]], child);
    const target = item.declaration;
    if (target) cx.handle(registered, target);
    // A route with nothing known of its path is a gap, and has the callers looked at.
    if (item.kind === "unknown") cx.routes.add(parent, { verbs: ["ANY"], paths: [HOLE], site: item.site });
    if (target?.kind === "function") addHandler(parent, target, [], cx);
    if (target?.kind === "class") addController(parent, target, cx);
  }
}

const router: Api<Router> = {
  madeBy: ["litestar.Litestar", "litestar.Router", "litestar.router.Router", "litestar.app.Litestar"],
  types: ["litestar.Litestar", "litestar.Router", "litestar.config.app.AppConfig", "litestar.config.AppConfig"],
  create(cx, call, origin = "") {
    const isApp = !origin.endsWith("Router");
    const self = cx.routes.router(BRACES, {
      isApp,
      prefixes: isApp ? call?.prefixes("path") : call?.prefixes("path", 0),
    });
    cx.routes.use(self, { guards: guardsIn(call?.at("guards").items ?? []) });
    for (const it of call?.at("middleware").items ?? []) noteMiddleware(it, cx);
    if (call) cx.handle(provided, namesIn(call.at("dependencies")));
    if (call) register(self, call.at("route_handlers", isApp ? 0 : 1), cx);
    return self;
  },
  fields: { route_handlers: (self, cx) => cx.handle(router, self) },
  methods: each("register append extend route_handlers=", (self, call, cx) => register(self, call.at(0), cx)),
};

export const litestar: Adapter = {
  name: "Litestar",
  docs: "https://docs.litestar.dev/latest/usage/routing/overview.html",
  finds: ["endpoints"],
  packages: /^litestar$/i,
  imports: /^from litestar\b/,
  triggers: /\b(?:Litestar|Router)\(|\.route_handlers\b|\bon_app_init\(self/,
  apis: [router],
  security: ALL_GUARDS,
  scan(program, cx) {
    const known = new Set(cx.statesOf(registered).flatMap(({ lineage }) => lineage));
    for (const type of program.classesExtending("Controller").filter((it) => !known.has(it))) {
      if (type.base("Controller")?.origin?.startsWith("litestar")) {
        addController(cx.routes.router(BRACES, { site: type.site }), type, cx);
      }
    }
  },
};
