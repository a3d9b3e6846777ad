import { type Adapter, type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { PathSyntax, Route, Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { kebabCase, singular, snakeCase } from "../../formats/inflection.ts";
import { perVerb, verbsIn } from "../shared/handlers.ts";
import { BRACES, COLON } from "../shared/path_syntax.ts";
import { methodNamed } from "./callables.ts";
import { onGlobalRoutes } from "./global_routes.ts";
import { PHP_CONTRACT } from "./contract/mod.ts";

const PACKAGES = /^cakephp\/cakephp$/;

/** CakePHP wrote `:id` before version 4. */
const SYNTAX: PathSyntax = { convert: (piece) => (piece.includes("{") ? BRACES : COLON).convert(piece) };

/** Each action of a resource: its key in `only`, its method, its verbs and its path. */
const ACTIONS: [string, string, string[], string][] = [
  ["index", "index", ["GET"], ""],
  ["create", "add", ["POST"], ""],
  ["view", "view", ["GET"], "{id}"],
  ["update", "edit", ["PUT", "PATCH"], "{id}"],
  ["delete", "delete", ["DELETE"], "{id}"],
];

function actionOf(controller: string | undefined, action: string, cx: Context): Route["handler"] {
  return controller && (methodNamed(`${controller}Controller`, action, cx.file, cx) ?? `${controller}.${action}`);
}

const route: Api<Route> = {
  create: (cx) => ({ verbs: [], paths: [], site: { file: cx.file, line: 1 } }),
  methods: { setMethods: (self, call) => void (self.verbs = verbsIn(call.at(0), self.verbs)) },
};

/** The target is an array, or a string such as `Articles::view`. */
function connect(self: Router, verbs: string[], call: Call, cx: Context): Operand {
  const target = call.at(1);
  const [controller = target.get("controller").word, action = target.get("action").word ?? "index"] =
    target.word?.split(/[./]/).at(-1)?.split("::") ?? [];
  const handler = actionOf(controller, action, cx);
  const given = { verbs: verbsIn(target.get("_method"), verbs), paths: call.at(0).texts, handler, site: call.site };
  return cx.handle(route, cx.routes.add(self, Object.assign(given, PHP_CONTRACT)));
}

function fill(self: Router, prefixes: Text[], call: Call, cx: Context): void {
  const block = call.at(-1);
  if (block.kind === "function") block.invoke([cx.handle(builder, cx.routes.group(self, prefixes))]);
}

/** A prefix, a plugin and a resource are served under their dashed name, unless an option gives a path. */
function pathOf(call: Call, spell = kebabCase): Text[] {
  const [name, path] = [call.at(0).word, call.at(1).get("path")];
  return path.exists ? path.texts : name ? [[name.split("/").map(spell).join("/")]] : call.at(0).texts;
}

function resources(self: Router, call: Call, cx: Context): void {
  const [name = "", options] = [call.at(0).word, call.at(1)];
  const group = cx.routes.group(
    self,
    pathOf(call, options.get("inflect").word === "underscore" ? snakeCase : kebabCase),
  );
  const mapped = options.get("map").entries.map(([key, it]): typeof ACTIONS[0] => [
    key,
    it.get("action").word ?? key,
    verbsIn(it.get("method"), ["GET"]),
    it.get("path").word ?? key,
  ]);
  for (const [key, action, verbs, path] of [...ACTIONS, ...mapped]) {
    if (options.get("only").exists && !options.get("only").words.includes(key)) continue;
    const handler = actionOf(name, options.get("actions").get(key).word ?? action, cx);
    cx.routes.add(group, { ...PHP_CONTRACT, verbs, paths: [[path]], handler, site: call.site });
  }
  fill(group, [[`{${singular(snakeCase(name))}_id}`]], call, cx);
}

const builder: Api<Router> = {
  types: ["Cake.Routing.RouteBuilder"],
  create: (cx) => cx.routes.router(SYNTAX, { isApp: true }),
  methods: {
    ...perVerb((verb) => (self, call, cx) => connect(self, [verb], call, cx)),
    ...each("connect redirect", (self: Router, call: Call, cx: Context) => connect(self, ["ANY"], call, cx)),
    ...each("prefix plugin", (self: Router, call: Call, cx: Context) => fill(self, pathOf(call), call, cx)),
    scope: (self, call, cx) => fill(self, call.at(0).texts, call, cx),
    resources,
    applyMiddleware: (self, call, cx) => cx.routes.use(self, { guards: cx.value(call.positional).words }),
    fallbacks: (_, call, cx) =>
      cx.gap("unread routes", "The actions that CakePHP serves by their names are not listed", call.site),
  },
};

export const cakePhp: Adapter = {
  name: "CakePHP",
  docs: "https://book.cakephp.org/5/en/development/routing.html",
  finds: ["endpoints"],
  packages: PACKAGES,
  triggers: /(?:\$(?:routes|builder)->|\bRouter::)(?:scope|prefix|plugin|connect|resources|get|post|fallbacks)\(/,
  apis: [builder, route],
  rules: [onGlobalRoutes(builder, PACKAGES)],
};
