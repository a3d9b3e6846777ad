// Flask, with Flask-RESTful and Flask-RESTX. Quart has the same interface.
import type { Text } from "../../ir/text.ts";
import type { Router } from "../../model/facts.ts";
import {
  accessAnnotations,
  guardsIn,
  HTTP_VERBS,
  inputsRead,
  perVerb,
  type RequestShape,
  verbsIn,
} from "../../model/handlers.ts";
import { type Api, type Context, each, type Model } from "../../model/model.ts";
import { ANGLES } from "../../model/path_syntax.ts";
import type { Args, Call, Declaration, Operand } from "../../model/views.ts";

const REQUEST: RequestShape = { traced: ["request"], query: /^request\.args$/, header: /^request\.headers$/ };

/** A prefix that is given at registration replaces a blueprint's or a namespace's own. */
interface Holder {
  router: Router;
  ownPrefixes: Text[];
}

/** Adds a view: a function, or a class with a method for each verb. */
function addView({ router }: Holder, call: Args, paths: Text[], view: Operand, cx: Context, verbs?: string[]): void {
  const made = view.call as Call | undefined;
  const holder = made?.name === "as_view" ? made.receiver : view;
  const target = holder.declaration;
  const allowed = verbs ?? verbsIn(call.at("methods").exists ? call.at("methods") : holder.get("methods"));
  const add = (verbs: string[], handler?: Declaration) =>
    cx.routes.add(router, {
      verbs,
      paths,
      site: call.site,
      handler: handler ?? holder.written,
      guards: [
        ...guardsIn([...holder.get("decorators").items, ...holder.get("method_decorators").items]),
        ...handler ? accessAnnotations(handler) : [],
      ],
      inputs: () => inputsRead(handler, REQUEST),
    });
  const methods = target?.kind === "class"
    ? target.methods.filter(({ name }) => HTTP_VERBS.includes(name.toUpperCase()))
    : [];
  if (methods.length === 0) {
    return void add(allowed.length > 0 ? allowed : ["GET"], target?.member("dispatch_request") ?? target);
  }
  for (const method of methods) {
    if (allowed.length === 0 || allowed.includes(method.name.toUpperCase())) add([method.name.toUpperCase()], method);
  }
}

function decorator(verbs?: string[]) {
  return (self: Holder, call: Call, cx: Context) =>
    cx.callback((target) => {
      const paths = call.positional.length > 0 ? call.positional.flatMap(({ texts }) => texts) : call.at("rule").texts;
      addView(self, call, paths, target.at(0), cx, verbs);
      return target.at(0);
    });
}

function attach(parent: Holder, child: Operand, given: Operand, cx: Context): void {
  for (const { router, ownPrefixes } of child.states(holder)) {
    cx.routes.mount(parent.router, given.kind === "absent" ? ownPrefixes : given.texts, router);
  }
}

/** A namespace without a path is served under its name. */
function namespacePrefixes(call: Call): Text[] {
  return call.at("path", 2).exists ? call.prefixes("path", 2) : call.prefixes("name", 0);
}

const holder: Api<Holder> = {
  madeBy: [
    "Flask",
    "Quart",
    "APIFlask",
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
    const ownPrefixes = !call
      ? [[""]]
      : origin.endsWith("Namespace")
      ? namespacePrefixes(call)
      : call.prefixes("url_prefix", "prefix");
    const self = { router: cx.routes.router(ANGLES, { isApp: /(Flask|Quart)$/.test(origin) }), ownPrefixes };
    if (origin.endsWith("Api")) {
      for (const parent of call?.at("app", 0).states(holder) ?? []) {
        cx.routes.mount(parent.router, ownPrefixes, self.router);
      }
    }
    return self;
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
    register_blueprint: (self, call, cx) => attach(self, call.at("blueprint", 0), call.at("url_prefix"), cx),
    add_namespace: (self, call, cx) => attach(self, call.at("ns", 0), call.at("path", 1), cx),
    namespace: (self, call, cx) =>
      cx.handle(holder, { router: cx.routes.group(self.router, namespacePrefixes(call)), ownPrefixes: [[""]] }),
    init_app(self, call, cx) {
      for (const parent of call.at("app", 0).states(holder)) {
        cx.routes.mount(parent.router, self.ownPrefixes, self.router);
      }
    },
    before_request: (
      self,
      call,
      cx,
    ) => (cx.routes.use(self.router, { guards: [call.at(0).name], toAll: true }), call.at(0)),
    "*": (_self, _call, cx) => cx.value(),
  },
};

export const flask: Model = {
  name: "Flask",
  docs: "https://flask.palletsprojects.com/en/stable/blueprints/",
  finds: ["endpoints"],
  covers: ["Flask", "Flask-RESTful", "Flask-RESTX", "Quart"],
  packages: /^(flask|quart|apiflask)$/i,
  imports: /^(from|import) (flask|quart)/,
  triggers:
    /\b(?:Flask|Quart|Api|Namespace)\(|Blueprint\(|\.(?:register_blueprint|add_url_rule|add_resource|add_namespace)\(|\bapi\.init_app\(|@[\w.]+\.(?:route|get|post|put|patch|delete|resource)\(/,
  apis: [holder],
};
