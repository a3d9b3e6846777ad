// Flask, with Flask-RESTful and Flask-RESTX. Quart has the same interface.
import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Check, Guard, Target } from "../../code/adapter/contract.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { HOLE, type Text } from "../../code/ir/text.ts";
import { accessAnnotations, guardsIn, perVerb, type RequestShape, statesWithin, verbsIn } from "../shared/handlers.ts";
import { STRICT_ANGLES } from "../shared/path_syntax.ts";
import { decoratedContract } from "./contracts/decorated.ts";
import { decorating, reportUnseenRoutes, verbsAnswered } from "./libraries.ts";
import { ALL_GUARDS, decoratorChecks, methodChecks } from "./security/libraries.ts";
import { middlewareChecks, noteMiddleware } from "./security/middleware.ts";
import { reportScriptNames } from "./stripped_prefixes.ts";

export const REQUEST: RequestShape = {
  traced: ["request"],
  query: /^request\.args$/,
  header: /^request\.headers$/,
  cookie: /^request\.cookies$/,
};
const SETTINGS_MODULES = "**/{config,settings,default_settings,config/*,configs/*,settings/*}.py";
const SETTINGS_CLASSES = ["Config", "BaseConfig", "DefaultConfig", "ProductionConfig"];

/** A prefix that is given at registration replaces a blueprint's or a namespace's own. */
interface Holder {
  router: Router;
  ownPrefixes: Text[];
  name?: Operand;
}

/** The verbs to which a rule or a view restricts itself. */
function allowedVerbs(call: Args, view: Operand): string[] {
  return verbsIn(call.at("methods"), verbsIn(view.get("methods")));
}

function flaskChecks(cx: Context, target: Target): Check[] {
  const around = methodChecks(target.handler?.owner, ["dispatch_request"], cx, target);
  return [...decoratorChecks(cx, target), ...around, ...middlewareChecks(cx, target)];
}

/** Adds a view: a function, or a class with a method for each verb. */
function addView({ router }: Holder, call: Args, paths: Text[], given: Operand, cx: Context, verbs?: string[]): void {
  const [view, wrappers] = unwrapped(given);
  const target = view.declaration;
  const allowed = verbs ?? allowedVerbs(call, view);
  const listed = view.get("method_decorators");
  const decorators = (method = "") =>
    guardsIn([...view.get("decorators").items, ...(listed.kind === "object" ? listed.get(method) : listed).items]);
  const add = (verbs: string[], handler?: Declaration) =>
    cx.routes.add(router, {
      verbs,
      paths,
      site: call.site,
      handler: handler ?? (view.exists ? view.label : call.at("endpoint", 1).word),
      guards: [...wrappers, ...decorators(handler?.name), ...handler ? accessAnnotations(handler) : []],
      ...decoratedContract(REQUEST),
      checks: flaskChecks,
    });
  const answered = verbsAnswered(target);
  if (answered.length === 0) add(allowed.length > 0 ? allowed : ["GET"], target?.member("dispatch_request") ?? target);
  for (const verb of answered.filter((it) => allowed.length === 0 || allowed.includes(it))) {
    add([verb], target!.member(verb.toLowerCase()));
  }
}

/** The class behind `as_view`, and the decorators that are called on that. */
function unwrapped(view: Operand): [view: Operand, wrappers: Guard[]] {
  const made = view.call as Call | undefined;
  if (made?.name === "as_view") return [made.receiver, []];
  const inner = made?.at(0).call as Call | undefined;
  return inner?.name === "as_view"
    ? [inner.receiver, [{ name: made!.name, label: made!.name, value: view }]]
    : [view, []];
}

function decorator(verbs?: string[]) {
  return (self: Holder, call: Call, cx: Context) =>
    decorating((view) => {
      const paths = call.positional.length > 0 ? call.positional.flatMap(({ texts }) => texts) : call.at("rule").texts;
      addView(self, call, paths, view, cx, verbs);
    }, cx);
}

/** A prefix that is read from `app.config` has the value that the project's module of settings, or other code, gives it. */
function configured(prefix: Operand, cx: Context): Text[] {
  if (prefix.kind === "text" || !prefix.path.includes("config")) return prefix.texts;
  const key = prefix.call?.at(0).word ?? prefix.name;
  const values = cx.files(cx.projectOf(cx.file), SETTINGS_MODULES).map((file) => cx.exportsOf(file))
    .flatMap((module) => [module, ...SETTINGS_CLASSES.map((name) => module.get(name))]);
  const textIn = (given: Operand[]) => given.find(({ kind }) => kind === "text")?.texts[0];
  const assigned = () => /^[A-Z\d_]+$/.test(key) ? cx.programIn(cx.projectOf(cx.file)).valuesOf(key) : [];
  const fallback = textIn(values.map((it) => it.get(key))) ?? textIn(assigned());
  return fallback ? [[{ variable: key, fallback }]] : prefix.texts;
}

function attach(parent: Holder, child: Operand, given: Operand, cx: Context): void {
  const children = child.states(holder);
  for (const { router, ownPrefixes } of children) {
    cx.routes.mount(parent.router, given.kind === "absent" ? ownPrefixes : configured(given, cx), router);
  }
  if (children.length === 0 && child.kind === "library" && !/swagger/i.test(child.origin ?? "")) {
    reportUnseenRoutes(child, child.site, cx);
  }
}

/** A namespace without a path is served under its name. */
function namespacePrefixes(call: Call): Text[] {
  const path = call.at("path", 2);
  return path.kind === "absent" || path.word === "" ? call.prefixes("name", 0) : path.texts;
}

function ownPrefixesOf(call: Call, origin: string, cx: Context): Text[] {
  if (origin.endsWith("Namespace")) return namespacePrefixes(call);
  const given = origin.endsWith("flask_restful.Api") ? call.at("prefix", 1) : call.at("url_prefix", "prefix", 5);
  return given.kind === "absent" ? [[""]] : configured(given, cx);
}

function serveOn(self: Holder, app: Operand, cx: Context): void {
  for (const parent of app.states(holder)) cx.routes.mount(parent.router, self.ownPrefixes, self.router);
}

/** The applications in a value, also inside the middleware that wraps them. */
export function flaskApps(app: Operand): Router[] {
  return statesWithin(app, holder).map(({ router }) => router);
}

const holder: Api<Holder> = {
  madeBy: [
    "Flask",
    "Quart",
    "APIFlask",
    "flask_openapi3.OpenAPI",
    "flask_api.FlaskAPI",
    "Blueprint",
    "APIBlueprint",
    "flask_restful.Api",
    "flask_restx.Api",
    "flask_restplus.Api",
    "flask_smorest.Api",
    "flask_restx.Namespace",
    "flask_restplus.Namespace",
  ],
  types: ["flask.Flask", "flask.Blueprint", "quart.Quart", "flask_restful.Api", "flask_restx.Api"],
  create(cx, call, origin = "") {
    const router = cx.routes.router(STRICT_ANGLES, { isApp: /(Flask|Quart|API)$/.test(origin) });
    const self = { router, ownPrefixes: call ? ownPrefixesOf(call, origin, cx) : [[""]], name: call?.at("name", 0) };
    if (call && origin.endsWith("Api")) serveOn(self, call.at("app", 0), cx);
    cx.routes.use(router, { guards: guardsIn(call?.at("decorators").items ?? []) });
    return self;
  },
  fields: {
    wsgi_app: (self, cx) => cx.handle(holder, self),
    name: (self, cx) => self.name ?? cx.value(),
    url_prefix: (self, cx) => cx.value({ text: self.ownPrefixes[0] ?? [""] }),
  },
  adopts: (call) =>
    /^(register_blueprint|add_url_rule|add_resource)$/.test(call.name) ||
    (call.name === "route" && /^\//.test(call.at(0).word ?? "")),
  methods: {
    ...perVerb((verb) => decorator([verb])),
    ...each("route resource", decorator()),
    websocket: decorator(["WS"]),
    add_url_rule: (self, call, cx) => addView(self, call, call.at("rule", 0).texts, call.at("view_func", 2), cx),
    add_resource: (self, call, cx) =>
      addView(self, call, call.positional.slice(1).flatMap(({ texts }) => texts), call.at(0), cx),
    ...each(
      "register_blueprint register_api",
      (self: Holder, call: Call, cx: Context) =>
        attach(self, call.at("blueprint", "blp", "api", 0), call.at("url_prefix"), cx),
    ),
    "url_prefix=": (self, call, cx) => void (self.ownPrefixes = configured(call.at(0), cx)),
    add_namespace: (self, call, cx) => attach(self, call.at("ns", 0), call.at("path", 1), cx),
    namespace: (self, call, cx) =>
      cx.handle(holder, { router: cx.routes.group(self.router, namespacePrefixes(call)), ownPrefixes: [[""]] }),
    init_app: (self, call, cx) => serveOn(self, call.at("app", 0), cx),
    before_request(self, call, cx) {
      const value = call.at(0);
      cx.routes.use(self.router, { guards: [{ name: value.name, label: value.name, value }], toAll: true });
      return value;
    },
    before_app_request(_self, call, cx) {
      noteMiddleware(call.at(0), cx);
      return call.at(0);
    },
    "wsgi_app=": (_self, call, cx) => call.at(0).declaration && noteMiddleware(call.at(0), cx),
    "*": (_self, _call, cx) => cx.value(),
  },
};

/** A key that is no text goes by its origin. One from the configuration says where the application is deployed. */
function dispatchedPrefix(key: string): Text {
  if (key === "" || key.startsWith("/")) return [key];
  const [isConfigured, name = "APPLICATION_ROOT"] = /\.config\.(?:get\(\)|(\w+))$/.exec(key) ?? [];
  return isConfigured ? [{ variable: name }] : HOLE;
}

// https://flask.palletsprojects.com/en/stable/patterns/appdispatch/
const dispatcher = rule(/^werkzeug\./, "DispatcherMiddleware", (call, cx) => {
  const root = cx.routes.router(STRICT_ANGLES, { isApp: true });
  for (const [prefix, app] of call.at("mounts", 1).entries) {
    for (const child of flaskApps(app)) cx.routes.mount(root, [dispatchedPrefix(prefix)], child);
  }
});

export const flask: Adapter = {
  name: "Flask",
  docs: "https://flask.palletsprojects.com/en/stable/blueprints/",
  finds: ["endpoints"],
  covers: ["Flask", "Flask-RESTful", "Flask-RESTX", "Quart"],
  packages: /^(flask|quart|apiflask|flask-(openapi3|smorest|rest(ful|x|plus)))$/i,
  imports: /^(from|import) (flask|quart|apiflask)/,
  triggers:
    /\b(?:Flask|APIFlask|FlaskAPI|OpenAPI|Quart|Api|Namespace|DispatcherMiddleware)\(|Blueprint\(|\.(?:register_blueprint|register_api|add_url_rule|add_resource|add_namespace|route)\(|\.before_(?:app_)?request\b|\.wsgi_app = |\bapi\.init_app\(|@[\w.]+\.(?:route|get|post|put|patch|delete|resource|websocket)\(/,
  apis: [holder],
  security: ALL_GUARDS,
  rules: [dispatcher],
  scan: reportScriptNames,
};
