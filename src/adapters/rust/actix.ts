import { type Adapter, type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { PathSyntax, Router } from "../../code/adapter/facts.ts";
import type { Annotation, Args, Operand } from "../../code/adapter/views.ts";
import { HOLE, type Text } from "../../code/ir/text.ts";
import { HTTP_VERBS, perVerb, verbsIn } from "../shared/handlers.ts";
import { STRICT_BRACES } from "../shared/path_syntax.ts";
import { handledBy, isUnread, verbsGivenTo, verbsOf } from "./handlers.ts";
import { layerName } from "./method_routers.ts";
import { security } from "./security.ts";

const MACROS = [...HTTP_VERBS.map((verb) => verb.toLowerCase()), "trace", "connect", "route"];
const MAX_DEPTH = 8;

/** `{tail}*` is one parameter, which takes the rest of the path. */
const SYNTAX: PathSyntax = { ...STRICT_BRACES, convert: (piece) => STRICT_BRACES.convert(piece.replace(/\}\*$/, "}")) };

/** An application, a scope or a resource. */
interface Service {
  node: Router;
  /** The verbs that its guards let through. It is empty where they test none. */
  verbs: string[];
}

/** The verbs that a route or a guard names: `web::get()`, `.method(Method::PUT)`, `guard::Any(guard::Get())`. */
function verbsNamed(chain: Args[], depth = 0): string[] {
  return depth > MAX_DEPTH ? [] : chain.flatMap((step) => {
    if (HTTP_VERBS.includes(step.name.toUpperCase())) return step.name.toUpperCase();
    if (/^method$/i.test(step.name)) return verbsIn(step.at(0));
    return /^(guard|Any|All|or|and)$/.test(step.name) ? verbsNamed(step.at(0).chain, depth + 1) : [];
  });
}

/** Adds a route such as `web::get().to(handler)`, or the shorthand `.get(handler)`. */
function addRoute(self: Service, paths: Text[], chain: Args[], to: Args, cx: Context): void {
  const verbs = [verbsNamed(chain), self.verbs].find(({ length }) => length > 0) ?? ["ANY"];
  const handled = handledBy(to.at(0));
  const middleware = chain.filter(({ name }) => name === "wrap").flatMap(layerName);
  const guards = [...middleware, ...handled.guards!];
  cx.routes.add(self.node, { ...handled, guards, verbs: verbsOf(handled, verbs), paths, site: to.site });
}

/** https://docs.rs/actix-web-codegen-const-routes takes `path = "crate::ROUTES.users"`, which names a constant. */
function pathsOf(macro: Annotation, cx: Context): Text[] {
  const [given, { word = "" }] = [macro.at(0, "path"), macro.at("path")];
  if (!/^\w+(::\w+|\.\w+){0,20}$/.test(word)) return given.exists ? given.texts : [HOLE];
  const [constant = "", ...fields] = word.split(".");
  const whole = cx.import(
    `${constant.includes("::") ? "" : "self."}${constant.replaceAll("::", ".")}`,
    macro.site.file,
  );
  const { texts } = fields.reduce((value, name) => value.get(name), whole);
  return texts.length > 0 ? texts : [HOLE];
}

function addMacroRoute({ node }: Service, handler: Operand, macro: Annotation, cx: Context): void {
  const verbs = macro.name === "route" ? verbsGivenTo(macro) : [macro.name.toUpperCase()];
  const scoped = handler.declaration?.annotation("scope");
  const handled = handledBy(handler);
  cx.routes.add(scoped ? cx.routes.group(node, scoped.at(0).texts, { site: scoped.site }) : node, {
    ...handled,
    guards: [...macro.at("wrap").words, ...handled.guards!],
    verbs: verbsOf(handled, verbs),
    paths: pathsOf(macro, cx),
    site: macro.site,
  });
}

/** A service is a scope, a resource, a redirect, a function under a routing macro, or a tuple of these. */
function addService(self: Service, call: Args, cx: Context): void {
  for (const item of call.at(0).items.flatMap((it) => it.is("services!") ? it.call!.positional : it)) {
    for (const child of item.states(service)) cx.routes.mount(self.node, [[""]], child.node);
    for (const macro of item.declaration?.annotated(...MACROS) ?? []) addMacroRoute(self, item, macro, cx);
    const redirect = /\b(web\.redirect|Redirect\.new)\(/.test(item.origin ?? "") && item.chain[0];
    if (redirect) cx.routes.add(self.node, { verbs: ["ANY"], paths: redirect.at(0).texts, site: redirect.site });
    if (isUnread(item)) cx.gap("computed routes", "The service that is attached here is not known", call.site);
  }
}

function addMiddleware({ node }: Service, call: Args, cx: Context): void {
  cx.routes.use(node, { guards: layerName(call), toAll: true });
}

const service: Api<Service> = {
  madeBy: [
    "App.new",
    "web.scope",
    "web.resource",
    "Scope.new",
    "Resource.new",
    "utoipa_actix_web.scope",
    "scope.scope",
  ],
  types: ["ServiceConfig", "actix_web.Scope", "actix_web.App"],
  create: (cx, call, origin = "") => ({
    node: cx.routes.router(SYNTAX, { isApp: /App(\.new)?$/.test(origin), prefixes: call?.prefixes(0) }),
    verbs: [],
  }),
  methods: {
    service: addService,
    route(self, call, cx) {
      const { chain } = call.at(-1);
      const to = chain.find(({ name }) => name === "to" || name === "service");
      if (to) addRoute(self, call.positional.length > 1 ? call.at(0).texts : [[""]], chain, to, cx);
      else cx.gap("computed routes", "The methods of this route are not known", call.site);
    },
    to: (self, call, cx) => addRoute(self, [[""]], [], call, cx),
    ...perVerb(() => (self, call, cx) => addRoute(self, [[""]], [call], call, cx)),
    guard: (self, call) => void self.verbs.push(...verbsNamed([call])),
    configure(self, call, cx) {
      if (isUnread(call.at(0))) cx.gap("computed routes", "The function that adds routes here is not known", call.site);
      call.at(0).invoke([cx.handle(service, self)]);
    },
    // utoipa-actix-web hands the application inside its own to a function.
    map: (self, call, cx) => void call.at(0).invoke([cx.handle(service, self)]),
    // The last two are ntex's.
    ...each("wrap wrap_fn middleware filter", addMiddleware),
  },
};

export const actix: Adapter = {
  name: "Actix Web",
  docs: "https://actix.rs/docs/url-dispatch/",
  finds: ["endpoints"],
  covers: ["Actix Web", "ntex"],
  packages: /^(actix-web|ntex)$/,
  imports: /\buse (actix_web|ntex::web)\b/,
  triggers: /\bApp::new\(|\bServiceConfig\b|\b(?:scope|resource)\("/,
  apis: [service],
  security,
};
