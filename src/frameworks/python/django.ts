import { mapText } from "../../ir/text.ts";
import type { Router } from "../../model/facts.ts";
import { type Api, type Context, type Model, type Program, rule } from "../../model/model.ts";
import { ANGLES, concatenating, regexToPath } from "../../model/path_syntax.ts";
import type { Call, Operand } from "../../model/views.ts";
import { ninjaRouter } from "./django_ninja.ts";
import { viewSetRouter, viewSetRouters } from "./django_rest.ts";
import { viewsOf } from "./django_views.ts";

const SYNTAX = concatenating(ANGLES);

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
  const self = cx.routes.router(SYNTAX);
  if (!call) return self;
  const written = call.at("route", "regex", 0).texts;
  const paths = origin.endsWith(".path") ? written : written.map((text) => mapText(text, regexToPath));
  const view = call.at("view", 1);
  const children = routersIn(view, cx);
  for (const child of children) cx.routes.mount(self, paths, child);
  if (children.length > 0 || view.kind === "list" || view.is("static.serve")) return self;
  if (view.name === "urls") cx.gap(`The routes of ${view.written} are in a library, and are not listed`, call.site);
  else if (view.call?.name === "as_asgi") {
    cx.routes.add(cx.routes.router(SYNTAX, { isApp: true }), {
      verbs: ["WS"],
      paths,
      site: call.site,
      handler: (view.call as Call).receiver.declaration,
    });
  } else for (const answer of viewsOf(view)) cx.routes.add(self, { ...answer, paths, site: call.site });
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
  if (routers.length === 0 && module.kind !== "list" && module.kind !== "object") {
    cx.gap(`The routes of ${target.word ?? target.written} are not in the scanned code, and are not listed`, call.site);
  }
  return cx.value(routers.map((router) => cx.handle(pattern, router)));
});

const settingsModules = new WeakMap<Context, Map<string, string[]>>();

/** A value of the project's settings module. Where there are several, the base outranks the others. */
export function djangoSetting(key: string, cx: Context, file = cx.file): Operand | undefined {
  const known = settingsModules.get(cx) ?? settingsModules.set(cx, new Map()).get(cx)!;
  const project = cx.projectOf(file);
  if (!known.has(project)) {
    const rank = (path: string) => Number(!/(settings|base|common|__init__)\.py$/.test(path)) * 1000 + path.length;
    known.set(
      project,
      cx.files(project, "**/{settings.py,settings/*.py}").sort((a, b) => rank(a) - rank(b)).slice(0, 4),
    );
  }
  return known.get(project)!.map((path) => cx.exportsOf(path).get(key)).find(({ exists }) => exists);
}

function scan(program: Program, cx: Context): void {
  for (const file of program.filesMentioning(/ROOT_URLCONF\b(?<=^\s*\w+)/m)) {
    // With django-configurations, the settings are the members of a class.
    const holders = [cx.exportsOf(file), ...program.classesIn([file]).map(({ value }) => value)];
    const name = holders.map((it) => it.get("ROOT_URLCONF").word).find(Boolean);
    for (const router of routersIn(cx.import(name ?? "?", file), cx)) router.isApp = true;
  }
}

export const django: Model = {
  name: "Django, Django REST framework and Django Ninja",
  docs: "https://docs.djangoproject.com/en/stable/topics/http/urls/",
  finds: ["endpoints"],
  covers: ["Django", "Django REST Framework", "Django Ninja"],
  packages: /^(django|djangorestframework|django-ninja)$/i,
  imports: /^from (django|rest_framework|ninja)\b/,
  triggers:
    /urlpatterns\b|\b(?:Default|Simple|)Router\(|\bNinja\w*API\(|[rR]outer\.register\(|\.add_router\(|@\w{0,40}(?:api|router)\w{0,40}\.(?:get|post|put|patch|delete|api_operation)\(/,
  apis: [pattern, viewSetRouter, ninjaRouter],
  rules: [include],
  members: { "django.conf.settings": djangoSetting },
  scan,
};
