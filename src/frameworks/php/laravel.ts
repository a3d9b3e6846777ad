import { singular } from "../../formats/inflection.ts";
import { joinPath } from "../../fs/paths.ts";
import { joinText, type Text } from "../../ir/text.ts";
import type { Route, Router } from "../../model/facts.ts";
import { HTTP_VERBS, inputsRead, perVerb, verbsIn } from "../../model/handlers.ts";
import { type Api, type Context, each, type Model, rule } from "../../model/model.ts";
import { BRACES } from "../../model/path_syntax.ts";
import type { Call, Declaration, Operand } from "../../model/views.ts";

const RESOURCE_ACTIONS = [
  ["index", ["GET"], false, ""],
  ["create", ["GET"], false, "create"],
  ["store", ["POST"], false, ""],
  ["show", ["GET"], true, ""],
  ["edit", ["GET"], true, "edit"],
  ["update", ["PUT", "PATCH"], true, ""],
  ["destroy", ["DELETE"], true, ""],
] as const;

/** The attributes that a chain such as `Route::prefix("a")->middleware("b")` has gathered, and the routes that it made. */
interface Registrar {
  router: Router;
  controller?: Declaration;
  namespace?: string;
  routes: (Route & { action?: string })[];
}

/** The groups that are open. The facade has no object to keep them in. */
const openGroups = new WeakMap<Context, Registrar[]>();

function current(cx: Context): Registrar {
  const open = openGroups.get(cx)?.at(-1);
  // A route file that nothing was seen to load may have a prefix, unless it is the web's.
  return {
    ...open ?? { router: cx.routes.router(BRACES, { isApp: !/(^|\/)routes\/(?!web\.php)/.test(cx.file) }) },
    routes: [],
  };
}

function runGroup(self: Registrar, body: Operand, cx: Context): void {
  openGroups.set(cx, [...openGroups.get(cx) ?? [], self]);
  for (const item of body.items) {
    if (item.kind === "function") item.invoke([cx.handle(facade, {})]);
    else if (item.word) cx.include(joinPath(item.word));
  }
  openGroups.get(cx)!.pop();
}

function classNamed(name: string, self: Registrar, cx: Context): Declaration | undefined {
  return [name, `${self.namespace}\\${name}`, `App\\Http\\Controllers\\${name}`].map((it) =>
    cx.import(it, cx.file).declaration
  ).find(Boolean);
}

/** An action is a closure, `[Class, "method"]`, `"Class@method"`, an invokable class, or a method of the group's controller. */
function handlerOf(action: Operand, self: Registrar, cx: Context): Declaration | string | undefined {
  const [first, second] = (action.get("uses").exists ? action.get("uses") : action).elements;
  const [name, method] = first?.word?.split("@") ?? [];
  if (!name) {
    return first?.kind === "class"
      ? first.declaration!.member(second?.word ?? "__invoke") ?? `${first.name}.${second?.word}`
      : first?.declaration ?? first?.name;
  }
  return (method || !self.controller
    ? classNamed(name, self, cx)?.member(method ?? "__invoke")
    : self.controller.member(name)) ?? first!.word;
}

function add(
  self: Registrar,
  verbs: string[],
  paths: Text[],
  handler: Declaration | string | undefined,
  call: Call,
  cx: Context,
  action?: string,
): void {
  const parameters = typeof handler === "object" ? handler.parameters : [];
  const position = parameters.findIndex(({ type }) => /Request$/.test(type.name));
  const shape = {
    traced: [position],
    query: verbs.includes("GET") ? /^(query|get|input|integer|boolean|string)$/ : /^query$/,
    header: /^header$/,
  };
  const form = parameters[position]?.type;
  const inputs = () => ({
    parameters: position < 0 ? [] : inputsRead(handler, shape).parameters,
    body: form?.declaration?.name,
  });
  self.routes.push(
    Object.assign(cx.routes.add(self.router, { verbs, paths, site: call.site, handler, guards: [], inputs }), {
      action,
    }),
  );
}

function addVerb(self: Registrar, verbs: string[], [path, action]: Operand[], call: Call, cx: Context): void {
  if (path) add(self, verbs, path.texts, action && handlerOf(action, self, cx), call, cx);
  if (action?.get("middleware").exists) guard(self, action.get("middleware").items, cx);
}

const parameterOf = (part: string) => `{${singular(part.split("/").at(-1)!.replaceAll("-", "_"))}}`;

/** `photos.comments` nests a resource in another. A singleton has no parameter and no list. */
function addResource(self: Registrar, name: string, controller: Operand, call: Call, cx: Context): void {
  const isSingleton = /ingletons?$/.test(call.name);
  const parts = name.split(".");
  const collection = parts.map((part, index) => index < parts.length - 1 ? `${part}/${parameterOf(part)}` : part).join(
    "/",
  );
  const type = controller.declaration ?? classNamed(controller.word ?? "?", self, cx);
  for (const [action, verbs, isMember, suffix] of RESOURCE_ACTIONS) {
    if ((call.name.startsWith("api") && suffix) || (isSingleton && action === "index")) continue;
    const path = `${collection}/${isMember && !isSingleton ? parameterOf(parts.at(-1)!) : ""}/${suffix}`;
    add(
      self,
      isSingleton && /create|store|destroy/.test(action) ? [] : [...verbs],
      [[path]],
      type?.member(action) ?? `${controller.word ?? controller.name}.${action}`,
      call,
      cx,
      action,
    );
  }
  const options = call.at(call.name.endsWith("s") ? 1 : 2);
  for (const key of ["only", "except"]) if (options.get(key).exists) limit(self, key, options.get(key).words);
  renameParameters(self, options.get("parameters").entries);
}

function renameParameters({ routes }: Registrar, names: [resource: string, parameter: Operand][]): void {
  for (const [resource, { word }] of names) {
    for (const route of routes) {
      route.paths = [[String(route.paths[0]![0]).replace(parameterOf(resource), `{${word}}`)]];
    }
  }
}

/** Gives a singleton some of the routes that it lacks by default. */
function allow({ routes }: Registrar, actions: RegExp): void {
  for (const route of routes.filter(({ action }) => actions.test(action ?? ""))) {
    route.verbs = [...RESOURCE_ACTIONS.find(([action]) => action === route.action)![1]];
  }
}

function limit({ routes }: Registrar, kind: string, actions: string[]): void {
  for (const route of routes) {
    if (route.action && actions.includes(route.action) !== (kind === "only")) route.verbs = [];
  }
}

/** Middleware applies to the chain's routes if it has made any, and otherwise to what follows. */
function guard(self: Registrar, middleware: Operand[], cx: Context): void {
  const guards = middleware.flatMap(({ items }) => items).map((it) => it.word ?? it.name);
  for (const route of self.routes) route.guards!.push(...guards);
  if (self.routes.length === 0) self.router = cx.routes.group(self.router, [[""]], { guards });
}

const registrar: Api<Registrar> = {
  create: current,
  methods: {
    ...perVerb((verb) => (self, call, cx) => addVerb(self, [verb], call.positional, call, cx)),
    any: (self, call, cx) => addVerb(self, ["ANY"], call.positional, call, cx),
    match: (self, call, cx) => addVerb(self, verbsIn(call.at(0)), call.positional.slice(1), call, cx),
    ...each(
      "view inertia livewire",
      (self: Registrar, call: Call, cx: Context) => addVerb(self, ["GET"], [call.at(0)], call, cx),
    ),
    ...each(
      "redirect permanentRedirect",
      (self: Registrar, call: Call, cx: Context) => addVerb(self, ["ANY"], [call.at(0)], call, cx),
    ),
    ...each(
      "resource apiResource singleton apiSingleton",
      (self: Registrar, call: Call, cx: Context) => addResource(self, call.at(0).word ?? "", call.at(1), call, cx),
    ),
    ...each(
      "resources apiResources singletons apiSingletons",
      (self: Registrar, call: Call, cx: Context) =>
        call.at(0).entries.forEach(([name, it]) => addResource(self, name, it, call, cx)),
    ),
    ...each(
      "only except",
      (self: Registrar, call: Call) => limit(self, call.name, call.positional.flatMap(({ words }) => words)),
    ),
    parameters: (self, call) => renameParameters(self, call.at(0).entries),
    parameter: (self, call) => renameParameters(self, [[call.at(0).word ?? "", call.at(1)]]),
    creatable: (self) => allow(self, /create|store|destroy/),
    destroyable: (self) => allow(self, /destroy/),
    shallow({ routes }) {
      for (const route of routes) {
        if (/^(show|edit|update|destroy)$/.test(route.action ?? "")) {
          route.paths = [[String(route.paths[0]![0]).replace(/^.*\}\/(?=[^/]+\/\{)/, "")]];
        }
      }
    },
    prefix(self, call, cx) {
      for (const route of self.routes) {
        route.paths = route.paths.map((path) => joinText(call.at(0).texts[0] ?? "", "/", path));
      }
      if (self.routes.length === 0) self.router = cx.routes.group(self.router, call.prefixes(0));
    },
    middleware: (self, call, cx) => guard(self, call.positional, cx),
    can: (self, call, cx) => guard(self, [cx.value(`can:${call.at(0).word}`)], cx),
    controller: (self, call) => void (self.controller = call.at(0).declaration),
    namespace: (self, call) => void (self.namespace = [self.namespace, call.at(0).word].filter(Boolean).join("\\")),
    group(self, call, cx) {
      const attributes = call.positional.length > 1 ? call.at(0) : cx.value();
      self.router = cx.routes.group(
        self.router,
        attributes.get("prefix").exists ? attributes.get("prefix").texts : [[""]],
      );
      guard(self, [attributes.get("middleware")], cx);
      self.controller = attributes.get("controller").declaration ?? self.controller;
      self.namespace = [self.namespace, attributes.get("namespace").word].filter(Boolean).join("\\");
      runGroup(self, call.at(-1), cx);
    },
  },
};

function startChain(call: Call, cx: Context): Operand {
  const self = current(cx);
  registrar.methods[call.name]?.(self, call, cx);
  return cx.handle(registrar, self);
}

const STARTERS = `${
  Object.keys(registrar.methods).filter((name) => !HTTP_VERBS.includes(name)).join(" ")
} name as domain where withoutMiddleware scopeBindings`;

/** The router as an object, which a group's closure is given. */
const facade: Api<object> = {
  types: ["Illuminate.Routing.Router", "Illuminate.Contracts.Routing.Registrar"],
  create: () => ({}),
  methods: each(STARTERS, (_self, call, cx) => startChain(call, cx)),
};

export const laravel: Model = {
  name: "Laravel",
  docs: "https://laravel.com/docs/routing",
  finds: ["endpoints"],
  packages: /^laravel\/framework$|^illuminate\/(routing|support)$/,
  imports: /Illuminate\\Support\\Facades\\Route\b/,
  triggers: /\bRoute::(?!current|has|get[A-Z]|is\()|->withRouting\(|\$router->group\(/,
  apis: [registrar, facade],
  rules: [
    rule(/(^|\.)(Route|Volt)\.\w+$/, STARTERS, startChain),
    rule(
      /base_path$/,
      "base_path",
      (call, cx) => cx.value({ text: joinText(`/${cx.projectOf(cx.file)}/`, call.at(0).texts[0] ?? "") }),
    ),
    rule(/^config$/, "config", (call, cx) => {
      const [file, ...keys] = call.at(0).word?.split(".") ?? [];
      const value = keys.reduce(
        (holder, key) => holder.get(key),
        cx.include(joinPath(cx.projectOf(cx.file), `config/${file}.php`)),
      );
      return value.exists ? value : call.at(1).exists ? call.at(1) : cx.value();
    }),
    rule(/Application\.configure\(\)/, "withRouting", (call, cx) => {
      const app = cx.routes.router(BRACES, { isApp: true });
      const under = (prefix: string, guards: string[]) => ({
        router: cx.routes.group(app, [[prefix]], { guards }),
        routes: [],
      });
      runGroup(under(call.at("apiPrefix").word ?? "api", ["api"]), call.at("api"), cx);
      runGroup(under("", ["web"]), call.at("web"), cx);
      runGroup(under("", []), call.at("using", "then", 0), cx);
      if (call.at("health").exists) {
        cx.routes.add(app, {
          verbs: ["GET"],
          paths: call.at("health").texts,
          site: call.site,
          description: "Health check",
        });
      }
    }),
  ],
};
