import { type Adapter, type Api, type Context, each, rule } from "../../../code/adapter/adapter.ts";
import type { PathSyntax, Route, Router } from "../../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../../code/adapter/views.ts";
import { joinText, type Text } from "../../../code/ir/text.ts";
import { joinPath } from "../../../folder/paths.ts";
import { perVerb, verbsIn } from "../../shared/handlers.ts";
import { BRACES_AND_BRACKETS } from "../../shared/path_syntax.ts";
import { LARAVEL_CONTRACT } from "./contract.ts";
import { inputsOf, middlewareOf, namesOf } from "./controllers.ts";
import { helpers } from "./helpers.ts";
import { authenticationRoutes, reportPackages } from "./library_routes.ts";
import { Resource } from "./resources.ts";
import { security } from "./security.ts";

/** Lumen puts optional parts in square brackets. */
const SYNTAX: PathSyntax = { convert: BRACES_AND_BRACKETS.convert };

/** The attributes that a chain such as `Route::prefix("a")->middleware("b")` has gathered, and the routes that it made. */
interface Registrar {
  router: Router;
  controller?: Declaration;
  namespace?: string;
  guards: string[];
  /** The middleware that is taken off again. */
  excluded: string[];
  routes: Route[];
  resources: Resource[];
}

/** The groups that are open. The facade has no object to keep them in. */
const openGroups = (): Registrar[] => [];

function newRegistrar(router: Router, guards: string[] = []): Registrar {
  return { router, guards, excluded: [], routes: [], resources: [] };
}

function current(cx: Context): Registrar {
  const open = cx.state(openGroups).at(-1);
  if (open) return { ...open, routes: [], resources: [] };
  // A route file that nothing was seen to load may have a prefix, unless it is the web's.
  return newRegistrar(cx.routes.router(SYNTAX, { isApp: !/(^|\/)routes\/(?!web\.php)/i.test(cx.file) }));
}

function runGroup(self: Registrar, body: Operand, cx: Context): void {
  cx.state(openGroups).push(self);
  for (const item of body.items) {
    if (item.kind === "function") item.invoke([cx.handle(facade, {})]);
    else if (item.word) cx.include(joinPath(item.word));
  }
  cx.state(openGroups).pop();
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
  if (!name && first?.kind === "class") {
    const member = second ? second.word : "__invoke";
    return member ? first.declaration!.member(member) ?? `${first.name}.${member}` : first.name;
  }
  if (!name) return first?.declaration ?? first?.name;
  return (method || !self.controller
    ? classNamed(name, self, cx)?.member(method ?? "__invoke")
    : self.controller.member(name)) ?? first!.word;
}

function add(self: Registrar, given: Omit<Route, "guards" | "inputs">, cx: Context): Route {
  const guards = [...self.guards, ...middlewareOf(given.handler, cx)].filter((it) => !self.excluded.includes(it));
  const route: Route = cx.routes.add(self.router, {
    ...LARAVEL_CONTRACT,
    ...given,
    guards,
    inputs: () => inputsOf(route.handler),
  });
  self.routes.push(route);
  return route;
}

function addVerb(self: Registrar, verbs: string[], [path, action]: Operand[], { site }: Call, cx: Context): void {
  if (path) add(self, { verbs, paths: path.texts, site, handler: action && handlerOf(action, self, cx) }, cx);
  if (action?.get("middleware").exists) guard(self, [action.get("middleware")]);
}

function addResource(self: Registrar, name: string | undefined, controller: Operand, call: Call, cx: Context): void {
  if (name === undefined) return cx.gap("computed routes", "The name of this resource is not known", call.site);
  const type = controller.declaration ?? classNamed(controller.word ?? "?", self, cx);
  const resource = new Resource(name, call.name, (action) => {
    const handler = type?.member(action) ?? `${controller.word ?? controller.name}.${action}`;
    return add(self, { verbs: [], paths: [], site: call.site, handler }, cx);
  });
  const options = call.at(call.name.endsWith("s") ? 1 : 2);
  for (const [option, value] of options.entries) resource.set(option, [value]);
  for (const { guards } of resource.routes.values()) guards!.push(...namesOf([options.get("middleware")]));
  self.resources.push(resource);
}

/** Middleware applies to the chain's routes if it has made any, and otherwise to what follows. */
function guard(self: Registrar, middleware: Operand[]): void {
  const names = namesOf(middleware);
  for (const { guards } of self.routes) guards!.push(...names);
  self.guards = [...self.guards, ...names];
}

function exclude(self: Registrar, middleware: Operand[]): void {
  self.excluded = [...self.excluded, ...namesOf(middleware)];
  for (const route of self.routes) {
    route.guards = route.guards!.filter((it) => !self.excluded.some((name) => name === it));
  }
}

const registrar: Api<Registrar> = {
  create: current,
  methods: {
    ...perVerb((verb) => (self, call, cx) => addVerb(self, [verb], call.positional, call, cx)),
    any: (self, call, cx) => addVerb(self, ["ANY"], call.positional, call, cx),
    ...each(
      "match addRoute",
      (self, call, cx) => addVerb(self, verbsIn(call.at(0)), call.positional.slice(1), call, cx),
    ),
    ...each("view inertia livewire route", (self, call, cx) => addVerb(self, ["GET"], [call.at(0)], call, cx)),
    ...each("redirect permanentRedirect", (self, call, cx) => addVerb(self, ["ANY"], [call.at(0)], call, cx)),
    ...each(
      "resource apiResource singleton apiSingleton",
      (self, call, cx) => addResource(self, call.at(0).word, call.at(1), call, cx),
    ),
    ...each(
      "resources softDeletableResources apiResources singletons apiSingletons",
      (self, call, cx) => call.at(0).entries.forEach(([name, it]) => addResource(self, name, it, call, cx)),
    ),
    ...each("only except parameter parameters creatable destroyable shallow", (self, call) => {
      for (const resource of self.resources) resource.set(call.name, call.positional);
    }),
    middlewareFor({ resources }, call) {
      const routes = resources.flatMap(({ routes }) => call.at(0).words.flatMap((action) => routes.get(action) ?? []));
      for (const { guards } of routes) guards!.push(...namesOf([call.at(1)]));
    },
    prefix(self, call, cx) {
      for (const route of self.routes) {
        route.paths = route.paths.map((path) => joinText(call.at(0).texts[0] ?? "", "/", path));
      }
      if (self.routes.length === 0) self.router = cx.routes.group(self.router, call.prefixes(0));
    },
    middleware: (self, call) => guard(self, call.positional),
    withoutMiddleware: (self, call) => exclude(self, call.positional),
    can: (self, call, cx) => guard(self, [cx.value(`can:${call.at(0).word}`)]),
    controller: (self, call) => void (self.controller = call.at(0).declaration),
    namespace: (self, call) => void (self.namespace = [self.namespace, call.at(0).word].filter(Boolean).join("\\")),
    group(self, call, cx) {
      const attributes = call.positional.length > 1 ? call.at(0) : cx.value();
      self.router = cx.routes.group(
        self.router,
        attributes.get("prefix").exists ? attributes.get("prefix").texts : [[""]],
      );
      guard(self, [attributes.get("middleware")]);
      exclude(self, [attributes.get("excluded_middleware")]);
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

/** Attributes that change no path, and may start a chain all the same. */
const NEUTRAL =
  "name as domain missing metadata scopeBindings withoutScopedBindings where whereNumber whereUuid whereIn";
const STARTERS = `${Object.keys(registrar.methods).join(" ")} ${NEUTRAL}`;
/** Lumen has no facade: its files use `$app->router`, or the `$router` of the group that includes them. */
const LUMEN_STARTERS = "group get post put patch delete options addRoute";

/** The router as an object, which a group's closure is given. */
const facade: Api<object> = {
  types: ["Illuminate.Routing.Router", "Illuminate.Contracts.Routing.Registrar", "Laravel.Lumen.Routing.Router"],
  create: () => ({}),
  methods: each(STARTERS, (_self, call, cx) => startChain(call, cx)),
};

/** The functions that `Route::macro` is given, by project and name. */
const macros = () => new Map<string, Map<string | undefined, Operand>>();

/** A macro runs with the router as `$this`. */
function macroNamed(name: string, cx: Context): Operand | undefined {
  if (Object.hasOwn(facade.methods, name)) return undefined;
  const [project, known] = [cx.projectOf(cx.file), cx.state(macros)];
  if (!known.has(project)) {
    known.set(project, new Map());
    const calls = cx.programIn(project).callsOf("Route::macro Router::macro");
    for (const call of calls) known.get(project)!.set(call.at(0).word, call.at(1));
  }
  const macro = known.get(project)!.get(name);
  return macro && cx.callback((call) => macro.invoke(call.positional, cx.handle(facade, {})));
}

/** What `bootstrap/app.php` loads. */
function addApplication(call: Call, cx: Context): void {
  const app = cx.routes.router(SYNTAX, { isApp: true });
  const under = (prefixes: Text[], guards: string[]) => newRegistrar(cx.routes.group(app, prefixes), guards);
  runGroup(under(call.at("apiPrefix").exists ? call.at("apiPrefix").texts : [["api"]], ["api"]), call.at("api"), cx);
  runGroup(under([[""]], ["web"]), call.at("web"), cx);
  runGroup(under([[""]], []), call.at("using", "then", 0), cx);
  const health = call.at("health");
  if (health.kind === "absent") return;
  cx.routes.add(app, { verbs: ["GET"], paths: health.texts, site: call.site, description: "Health check" });
}

function addAuthentication(call: Call, cx: Context): void {
  const self = current(cx);
  const hasController = (name: string) => classNamed(name, self, cx) !== undefined;
  for (const { verb, path, action } of authenticationRoutes(call.at(0), hasController)) {
    addVerb(self, [verb], [cx.value(path), cx.value(action)], call, cx);
  }
}

// https://laravel.com/docs/10.x/broadcasting#defining-authorization-routes
function addBroadcasting(call: Call, cx: Context): void {
  const { router } = current(cx);
  const prefix = call.at(0).get("prefix");
  const guards = namesOf([call.at(0).get("middleware")]);
  cx.routes.add(cx.routes.group(router, prefix.exists ? prefix.texts : [[""]], { guards }), {
    verbs: ["GET", "POST"],
    paths: [["broadcasting/auth"]],
    handler: "BroadcastController.authenticate",
    site: call.site,
  });
}

function libraryRoutes({ path, site }: Call, cx: Context): void {
  cx.gap(
    "routes in a library",
    `The routes that ${path.slice(-2).join(".")} adds are in a library, and are not listed`,
    site,
  );
}

export const laravel: Adapter = {
  name: "Laravel",
  docs: "https://laravel.com/docs/routing",
  finds: ["endpoints"],
  covers: ["Laravel", "Lumen"],
  packages: /^laravel\/(lumen-)?framework$|^illuminate\/(routing|support)$/,
  imports: /Illuminate\\Support\\Facades\\Route\b/,
  triggers:
    /\bRoute::(?!current|has|get[A-Z]|is\()|\b(?:Auth|Broadcast)::routes\(|->(?:withRouting|loadRoutesFrom)\(|(?:\$|->)router->(?:group|get|post)\(/,
  apis: [registrar, facade],
  security,
  scan: reportPackages,
  members: { "Route": macroNamed, "Illuminate.Support.Facades.Route": macroNamed },
  rules: [
    rule(/(^|\.)(Route|Volt)\.\w+$/, STARTERS, startChain),
    rule(/^(Laravel\.Lumen\.Application\(\)\.|app\.)?router\.\w+$/, LUMEN_STARTERS, startChain),
    rule(/(^|\.)Auth\.routes$|(^|\.)Route\.auth$/, "routes auth", addAuthentication),
    rule(/(^|\.)Broadcast\.routes$/, "routes", addBroadcasting),
    rule(/(^|\.)Passport\.routes$/, "routes", libraryRoutes),
    rule(/./, "loadRoutesFrom", (call, cx) => runGroup(current(cx), call.at(0), cx)),
    ...helpers,
    rule(/Application\.configure\(\)/, "withRouting", addApplication),
  ],
};
