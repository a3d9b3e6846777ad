import { type Adapter, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { snakeCase } from "../../formats/inflection.ts";
import { capitalized, guardsIn, HTTP_VERBS, verbsIn } from "../shared/handlers.ts";
import { BRACES_AND_BRACKETS } from "../shared/path_syntax.ts";
import { handlerOf } from "./callables.ts";
import { PHP_CONTRACT } from "./contract/mod.ts";

const ROUTER = /^Hyperf\.HttpServer\.Router\.Router\.\w+$/;
const MAPPINGS = ["Request", ...HTTP_VERBS.map(capitalized)].map((name) => `${name}Mapping`);

const openGroups = (): Router[] => [];

function current(cx: Context): Router {
  return cx.state(openGroups).at(-1) ?? cx.routes.router(BRACES_AND_BRACKETS, { isApp: true });
}

function add(verbs: string[], [path, target, options]: Operand[], { site }: Call, cx: Context): void {
  if (!path || !target) return;
  const guards = guardsIn(options?.get("middleware").items ?? []);
  cx.routes.add(current(cx), {
    ...PHP_CONTRACT,
    verbs,
    paths: path.texts,
    handler: handlerOf(target, cx),
    guards,
    site,
  });
}

function addGroup(call: Call, cx: Context): void {
  const guards = guardsIn(call.at(2).get("middleware").items);
  cx.state(openGroups).push(cx.routes.group(current(cx), call.at(0).texts, { guards }));
  call.at(1).invoke();
  cx.state(openGroups).pop();
}

/** `App\Controller\Admin\MyDataController` is served at `/admin/my_data`. */
function defaultPrefix({ qualifiedName }: Declaration): string {
  const below = qualifiedName.replace(/Controller$/, "").replace(/^.*?\bController[.\\]/, "");
  return below.split(/[.\\]/).map(snakeCase).join("/");
}

// https://hyperf.wiki/3.1/#/en/router?id=define-routing-through-annotations
function addController(type: Declaration, cx: Context): void {
  const mark = type.annotation("Controller", "AutoController")!;
  const prefix = mark.at("prefix", 0).word || defaultPrefix(type);
  const router = cx.routes.router(BRACES_AND_BRACKETS, { isApp: true, site: mark.site });
  for (const handler of type.methods) {
    const guards = [type, handler].flatMap((it) => it.annotated("Middleware", "Middlewares"))
      .flatMap((it) => it.at("middleware", "middlewares", 0).items).map((it) =>
        it.name === "Middleware" && it.call ? it.call.at(0) : it
      );
    if (mark.name === "AutoController" && !handler.has("private", "protected") && !handler.name.startsWith("__")) {
      const paths = [[`${prefix}/${handler.name}`], ...handler.name === "index" ? [[prefix]] : []];
      const verbs = verbsIn(mark.at("defaultMethods"), ["GET", "POST"]);
      cx.routes.add(router, { ...PHP_CONTRACT, verbs, paths, handler, guards, site: handler.site });
    }
    for (const mapping of mark.name === "Controller" ? handler.annotated(...MAPPINGS) : []) {
      const own = mapping.at("path", 0).word ?? snakeCase(handler.name);
      const verb = mapping.name.replace("Mapping", "").toUpperCase();
      const verbs = verb === "REQUEST" ? verbsIn(mapping.at("methods", 1), ["GET", "POST"]) : [verb];
      const paths = [[own.startsWith("/") ? own : `${prefix}/${own}`]];
      cx.routes.add(router, { ...PHP_CONTRACT, verbs, paths, handler, guards, site: mapping.site });
    }
  }
}

function scan(program: Program, cx: Context): void {
  for (const type of program.classesAnnotated("Controller", "AutoController")) addController(type, cx);
}

export const hyperf: Adapter = {
  name: "Hyperf",
  docs: "https://hyperf.wiki/3.1/#/en/router",
  finds: ["endpoints"],
  packages: /^hyperf\/http-server$/,
  triggers: /\bRouter::(?:add\w{5,6}|get|post|put|patch|delete)\(/,
  rules: [
    ...HTTP_VERBS.map((verb) => rule(ROUTER, verb.toLowerCase(), (call, cx) => add([verb], call.positional, call, cx))),
    rule(ROUTER, "addRoute", (call, cx) => add(verbsIn(call.at(0)), call.positional.slice(1), call, cx)),
    rule(ROUTER, "addGroup", addGroup),
    rule(ROUTER, "addServer", (call) => void call.at(1).invoke()),
  ],
  scan,
};
