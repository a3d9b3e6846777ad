import { type Adapter, type Api, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { concatenating, STRICT_ANGLES } from "../shared/path_syntax.ts";
import { addDiscoveredControllers, ninjaRouter } from "./django_ninja.ts";
import { customRoute, viewSetRouter, viewSetRouters } from "./django_rest.ts";
import { djangoSetting } from "./django_settings.ts";
import { viewsOf } from "./django_views.ts";
import { reportUnseenRoutes } from "./libraries.ts";
import { addListed, djangoLibraryRoutes } from "./library_routes.ts";
import { REGEX } from "./regex_paths.ts";
import { ALL_GUARDS } from "./security/libraries.ts";
import { reportScriptNames } from "./stripped_prefixes.ts";
import { djangoViewEffects } from "./django_view_effects.ts";

const PATH = concatenating(STRICT_ANGLES);
const RE_PATH = concatenating(REGEX);

/** The routers in a list of patterns, or in a module's `urlpatterns`. */
function routersIn(patterns: Operand, cx: Context): Router[] {
  const list = patterns.kind === "object" && patterns.get("urlpatterns").exists
    ? patterns.get("urlpatterns")
    : patterns;
  return list.items.flatMap((item) => {
    const found = [...item.states(pattern), ...viewSetRouters(item), ...item.states(ninjaRouter)];
    // `i18n_patterns` and `format_suffix_patterns` keep the patterns that they are given.
    return found.length > 0 || !/_patterns\(\)$/.test(item.origin ?? "")
      ? found
      : item.call!.positional.flatMap((it) => routersIn(it, cx));
  });
}

function createPattern(cx: Context, call?: Call, origin = ""): Router {
  const syntax = origin.endsWith(".path") ? PATH : RE_PATH;
  const self = cx.routes.router(syntax);
  if (!call) return self;
  const [paths, view, site] = [call.at("route", "regex", 0).texts, call.at("view", 1), call.site];
  const children = routersIn(view, cx);
  for (const child of children) cx.routes.mount(self, paths, child);
  if (children.length > 0 || view.kind === "list" || view.is("static.serve", "get_asgi_application")) return self;
  if (view.name === "urls") {
    cx.gap("routes in a library", `The routes of ${view.label} are in a library, and are not listed`, site);
  } else if (view.call?.name === "as_asgi") {
    const handler = (view.call as Call).receiver.declaration;
    cx.routes.add(self, { verbs: handler?.base("AsyncHttpConsumer") ? ["ANY"] : ["WS"], paths, site, handler });
    self.isApp = true;
  } else for (const answer of viewsOf(view)) cx.routes.add(self, { ...answer, paths, site });
  return self;
}

/** What `path` gives. The patterns wait in ordinary lists until a root mounts them. */
const pattern: Api<Router> = {
  madeBy: ["urls.path", "urls.re_path", "urls.url", "urls.conf.path"],
  create: createPattern,
  methods: {},
};

const include = rule(/^django\./, "include", (call, cx) => {
  const given = call.at(0, "arg");
  const target = given.kind === "list" && given.elements[1]?.kind === "text" ? given.elements[0]! : given;
  const module = target.kind === "text" ? cx.import(target.word ?? "?", cx.file) : target;
  const routers = routersIn(module, cx);
  const listed = routers.length === 0 && djangoLibraryRoutes(target.word ?? target.origin ?? "", cx);
  if (listed) {
    const holder = cx.routes.router(PATH);
    addListed(holder, listed, target, cx);
    return cx.value([cx.handle(pattern, holder)]);
  }
  if (routers.length === 0 && module.kind !== "list" && module.kind !== "object") {
    reportUnseenRoutes(target, call.site, cx);
  }
  return cx.value(routers.map((router) => cx.handle(pattern, router)));
});

// https://channels.readthedocs.io/en/latest/topics/routing.html
const urlRouter = rule(/^channels\./, "URLRouter", (call, cx) => {
  const self = cx.routes.router(PATH, { isApp: true });
  for (const child of routersIn(call.at(0), cx)) cx.routes.mount(self, [[""]], child);
  return cx.handle(pattern, self);
});

/** The installed applications that are in the tree. An entry names a package, or the class that configures it. */
const appConfigs = rule(/^django\.apps\./, "get_app_configs", (_call, cx) => {
  const configs = djangoSetting("INSTALLED_APPS", cx)?.words.flatMap((entry) => {
    const name = entry.replace(/\.apps\.\w+$/, "");
    const module = cx.import(name, cx.file);
    if (module.kind !== "object") return [];
    const [type] = cx.import(`${name}.apps`, cx.file).get("__file__").words.flatMap((it) => cx.classesOf(it.slice(1)));
    const own = type?.fields.map((it): [string, Operand] => [it.name, it.value]) ?? [];
    const label = cx.value(name.split(".").at(-1));
    return cx.value(new Map([["label", label], ["module", module], ...own, ["name", cx.value(name)]]));
  });
  return configs?.length ? cx.value(configs) : undefined;
});

function scan(program: Program, cx: Context): void {
  const served = new Set<Router>();
  for (const { site } of program.valuesOf("ROOT_URLCONF")) {
    const { file } = site;
    // With django-configurations, the settings are the members of a class.
    const holders = [cx.exportsOf(file), ...program.classesIn([file]).map(({ value }) => value)];
    const name = holders.map((it) => it.get("ROOT_URLCONF").word).find(Boolean);
    // A pattern at the root may also be included under a prefix, so the root is a mount like any other.
    const root = cx.routes.router(PATH, { isApp: true, site });
    for (const router of routersIn(cx.import(name ?? "?", file), cx)) {
      if (!served.has(router)) cx.routes.mount(root, [[""]], router, { site });
      served.add(router);
    }
  }
  if (served.size === 0) serveBesideEntryPoints(program, cx);
  addDiscoveredControllers(program, cx);
  reportScriptNames(program, cx);
}

/** Where a library's settings name the root, it is the module that `startproject` puts beside the entry point. */
function serveBesideEntryPoints({ projects }: Program, cx: Context): void {
  const entryPoints = projects.flatMap((project) => cx.files(project, "**/{wsgi,asgi}.py"));
  for (const file of new Set(entryPoints.map((it) => it.replace(/[aw]sgi\.py$/, "urls.py")))) {
    const site = { file, line: 1 };
    const root = cx.routes.router(PATH, { isApp: true, site });
    for (const router of routersIn(cx.exportsOf(file), cx)) cx.routes.mount(root, [[""]], router, { site });
  }
}

export const django: Adapter = {
  name: "Django, Django REST framework and Django Ninja",
  docs: "https://docs.djangoproject.com/en/stable/topics/http/urls/",
  finds: ["endpoints"],
  effects: djangoViewEffects,
  covers: ["Django", "Django REST Framework", "Django Ninja"],
  packages: /^(django|djangorestframework|django-ninja)$/i,
  imports: /^from (django|rest_framework|ninja)\b/,
  triggers:
    /urlpatterns\b|\b(?:Default|Simple|URL|)Router\(|\bDynamicRoute\(|\bNinja\w*API\(|[rR]outer\.register\(|\.register\(\s{0,40}(?:prefix=)?r?["'][^"'\n]{0,200}["'],\s{1,40}[\w.=]{0,100}View|\.(?:add_router|register_controllers)\(|@\w{0,40}(?:api|router)\w{0,40}\.(?:get|post|put|patch|delete|api_operation)\(/,
  apis: [pattern, viewSetRouter, ninjaRouter],
  rules: [include, urlRouter, customRoute, appConfigs],
  security: ALL_GUARDS,
  members: { "django.conf.settings": djangoSetting },
  scan,
};
