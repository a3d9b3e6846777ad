// The extensions of Flask that make routes of a class's methods.
import { type Adapter, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { joinText, type Text } from "../../code/ir/text.ts";
import { kebabCase } from "../../formats/inflection.ts";
import type { Evidence } from "../../inventory/types.ts";
import { guardsIn, verbsIn } from "../shared/handlers.ts";
import { STRICT_ANGLES } from "../shared/path_syntax.ts";
import { flaskApps, REQUEST } from "./flask.ts";
import { libraryBases } from "./libraries.ts";
import { type Place, routeTo } from "./routes.ts";

/** What `ModelRestApi` adds, by the method's name. */
const MODEL_API = [
  ["info", "GET", "/_info"],
  ["get_list", "GET", "/"],
  ["post", "POST", "/"],
  ["get", "GET", "/<pk>"],
  ["put", "PUT", "/<pk>"],
  ["delete", "DELETE", "/<pk>"],
] as const;

function textOf(option: Operand): Text | undefined {
  return option.kind === "absent" ? undefined : option.texts[0];
}

function appBuilderBase({ name, value }: Declaration, isApi: boolean): Text {
  const resource = textOf(value.get("resource_name")) ?? [name.toLowerCase()];
  const derived = isApi ? joinText("/api/", textOf(value.get("version")) ?? ["v1"], "/", resource) : resource;
  return textOf(value.get("route_base")) ?? derived;
}

function addAppBuilderView(call: Call, cx: Context): void {
  const type = call.at("baseview", 0).declaration;
  const bases = type ? libraryBases(type).filter(({ origin }) => origin.startsWith("flask_appbuilder.")) : [];
  if (!type || bases.length === 0) return;
  const prefix = appBuilderBase(type, bases.some(({ name }) => name.endsWith("Api")));
  const router = cx.routes.router(STRICT_ANGLES, { isApp: true, prefixes: [prefix] });
  const [included, excluded] = ["include", "exclude"].map((it) => type.value.get(`${it}_route_methods`).words);
  const add = (name: string, handler: Declaration | string, place: Place) => {
    const isLeftOut = excluded!.includes(name) || (included!.length > 0 && !included!.includes(name));
    if (!isLeftOut) cx.routes.add(router, routeTo(handler, place, REQUEST));
  };
  for (const method of type.methods) {
    for (const it of method.annotated("expose")) {
      const verbs = verbsIn(it.at("methods", 1), ["GET"]);
      add(method.name, method, { verbs, paths: it.prefixes("url", 0), site: it.site });
    }
  }
  for (const [name, verb, path] of bases.some((it) => it.name === "ModelRestApi") ? MODEL_API : []) {
    if (!type.member(name)) add(name, `${type.name}.${name}`, { verbs: [verb], paths: [[path]], site: type.site });
  }
  for (const { name, site } of bases.filter((it) => !/^(BaseApi|BaseView|ModelRestApi)$|Mixin$/.test(it.name))) {
    cx.gap("routes in a library", `The routes of ${name} are in a library, and are not listed`, site);
  }
}

export const flaskAppBuilder: Adapter = {
  name: "Flask-AppBuilder",
  docs: "https://flask-appbuilder.readthedocs.io/en/latest/rest_api.html",
  finds: ["endpoints"],
  packages: /^flask-appbuilder$/i,
  imports: /^from flask_appbuilder\b/,
  triggers: /\.add_(?:api|view|view_no_menu)\(/,
  rules: [rule(/./, "add_api add_view add_view_no_menu", addAppBuilderView)],
};

/** What a view's class, or the call that registers it, says of its paths. */
interface Style {
  slash: string;
  isDashed: boolean;
}

/** Without a decorator, a method's name gives its verb or its path, and its required parameters the rest of the path. */
function addClassfulMethod(router: Router, method: Declaration, { slash, isDashed }: Style, cx: Context): void {
  const { value: view } = method.owner!;
  const add = (verbs: string[], paths: Text[], site: Evidence) => {
    const route = routeTo(method, { verbs, paths, site }, REQUEST);
    cx.routes.add(router, { ...route, guards: [...guardsIn(view.get("decorators").items), ...route.guards!] });
  };
  const routes = method.annotated("route");
  for (const it of routes) add(verbsIn(it.at("methods"), ["GET"]), it.at("rule", 0).texts, it.site);
  if (routes.length > 0 || /^(_|before_|after_)/.test(method.name) || method.has("static", "getter")) return;
  const isSpecial = /^(index|get|post|put|patch|delete)$/.test(method.name);
  const inPath = view.get("inspect_args").flag === false ? [] : method.parameters
    .filter((it) => !it.has("rest") && !it.value.exists && !view.get("base_args").words.includes(it.name));
  const own = isSpecial ? [] : [isDashed ? method.name.replaceAll("_", "-") : method.name];
  const marked = method.annotated("method").flatMap((it) => verbsIn(it.at(0)));
  const others = marked.length > 0 ? marked : verbsIn(view.get("default_methods"), ["GET"]);
  const verbs = isSpecial ? [method.name.replace("index", "get").toUpperCase()] : others;
  add(verbs, [[[...own, ...inPath.map(({ name }) => `<${name}>`)].join("/") + slash]], method.site);
}

function registerClassful(call: Call, cx: Context): void {
  const type = call.receiver.declaration;
  if (!type) return;
  const option = (key: string, position: number) => textOf(call.at(key, position)) ?? textOf(type.value.get(key));
  const base = option("route_base", 1) ?? [kebabCase(type.name.replace(/View$/, ""))];
  const router = cx.routes.router(STRICT_ANGLES, {
    prefixes: [joinText(option("route_prefix", 3) ?? [""], "/", base)],
  });
  for (const app of flaskApps(call.at("app", 0))) cx.routes.mount(app, [[""]], router);
  const flag = (key: string, position: number) => call.at(key, position).flag ?? type.value.get(key).flag;
  const style = {
    slash: flag("trailing_slash", 4) === false ? "" : "/",
    isDashed: flag("method_dashified", 5) === true,
  };
  const excluded = type.value.get("excluded_methods").words;
  for (const method of type.methods.filter(({ name }) => !excluded.includes(name))) {
    addClassfulMethod(router, method, style, cx);
  }
}

export const flaskClassful: Adapter = {
  name: "Flask-Classful",
  docs: "https://flask-classful.readthedocs.io/en/latest/",
  finds: ["endpoints"],
  packages: /^flask-class(ful|y)$/i,
  imports: /^from flask_class(ful|y)\b/,
  triggers: /\b[A-Z]\w{0,80}\.register\(/,
  rules: [rule(/^flask_class(ful|y)\./, "register", registerClassful)],
};
