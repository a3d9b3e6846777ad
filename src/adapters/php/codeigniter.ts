import { type Adapter, type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { PathSyntax, Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { pascalCase } from "../../formats/inflection.ts";
import { perVerb, verbsIn } from "../shared/handlers.ts";
import { regexToPath } from "../shared/path_syntax.ts";
import { handlerOf, methodNamed } from "./callables.ts";
import { onGlobalRoutes } from "./global_routes.ts";
import { PHP_CONTRACT } from "./contract/mod.ts";

const PACKAGES = /^codeigniter4\/(framework|codeigniter4)$/;
const AUTO_ROUTES = "The methods that CodeIgniter serves by their names are not listed";

/** A path is a regular expression, with placeholders such as `(:num)`. */
const SYNTAX: PathSyntax = { convert: (piece) => regexToPath(piece.replace(/\(:(\w+)\)/g, "(?<$1>.)")) };

/** The actions of a resource and of a presenter, each as its method, its verb and its path. */
const ACTIONS: Record<string, string[]> = {
  resource: [
    "index GET /",
    "new GET new",
    "edit GET (:id)/edit",
    "show GET (:id)",
    "create POST /",
    "update PUT (:id)",
    "update PATCH (:id)",
    "delete DELETE (:id)",
  ],
  presenter: [
    "index GET /",
    "show GET show/(:id)",
    "new GET new",
    "create POST create",
    "edit GET edit/(:id)",
    "update POST update/(:id)",
    "remove GET remove/(:id)",
    "delete POST delete/(:id)",
    "show GET (:id)",
    "create POST /",
  ],
};

/** A target such as `Admin\Users::show/$1` is relative to a namespace that settings give. */
function targetOf(target: Operand, cx: Context) {
  const [type, method] = target.word?.split("\\").at(-1)?.split("/")[0]?.split("::") ?? [];
  if (!type || target.kind !== "text") return handlerOf(target, cx);
  return methodNamed(type, method ?? "index", cx.file, cx) ?? `${type}.${method ?? "index"}`;
}

function add(self: Router, verbs: string[], [path, target, options]: Operand[], call: Call, cx: Context): void {
  const [handler, guards] = [target && targetOf(target, cx), options?.get("filter").words];
  if (path) cx.routes.add(self, { ...PHP_CONTRACT, verbs, paths: path.texts, handler, guards, site: call.site });
}

function addActions(self: Router, call: Call, cx: Context): void {
  const options = call.at(1);
  const listed = (key: string) => options.get(key).words.flatMap((it) => it.split(",").map((name) => name.trim()));
  const controller = options.get("controller").word ?? pascalCase(call.at(0).word?.split("/").at(-1) ?? "");
  const group = cx.routes.group(self, call.at(0).texts, { guards: options.get("filter").words });
  for (const [action = "", verb = "", path = ""] of ACTIONS[call.name]!.map((row) => row.split(" "))) {
    if ((options.get("only").exists && !listed("only").includes(action)) || listed("except").includes(action)) continue;
    const handler = targetOf(cx.value(`${controller}::${action}`), cx);
    cx.routes.add(group, { ...PHP_CONTRACT, verbs: [verb], paths: [[path]], handler, site: call.site });
  }
}

/** The innermost group that is open. Its function may also use the `$routes` of the file. */
const openGroups = (): Router[] => [];

function group(self: Router, prefixes: Text[], call: Call, cx: Context): void {
  const guards = call.positional.length > 2 ? call.at(1).get("filter").words : [];
  const child = cx.routes.group(self, prefixes, { guards });
  cx.state(openGroups).push(child);
  call.at(-1).invoke([cx.handle(collection, child)]);
  cx.state(openGroups).pop();
}

const collection: Api<Router> = {
  types: ["CodeIgniter.Router.RouteCollection"],
  create: (cx) => cx.state(openGroups).at(-1) ?? cx.routes.router(SYNTAX, { isApp: true }),
  methods: {
    ...perVerb((verb) => (self, call, cx) => add(self, [verb], call.positional, call, cx)),
    ...each("resource presenter", addActions),
    add: (self, call, cx) => add(self, ["ANY"], call.positional, call, cx),
    match: (self, call, cx) => add(self, verbsIn(call.at(0)), call.positional.slice(1), call, cx),
    view: (self, call, cx) => add(self, ["GET"], [call.at(0)], call, cx),
    addRedirect: (self, call, cx) => add(self, ["ANY"], [call.at(0)], call, cx),
    group: (self, call, cx) => group(self, call.at(0).texts, call, cx),
    cli: (_, call, cx) => cx.dismiss(call.site, "it is a command, and answers no request"),
    setAutoRoute(_, call, cx) {
      if (!call.at(0).flag) return;
      cx.gap("unread routes", AUTO_ROUTES, call.site);
    },
  },
};

export const codeIgniter: Adapter = {
  name: "CodeIgniter",
  docs: "https://codeigniter.com/user_guide/incoming/routing.html",
  finds: ["endpoints"],
  packages: PACKAGES,
  triggers: /\$routes->\w{1,20}\(/,
  apis: [collection],
  rules: [onGlobalRoutes(collection, PACKAGES)],
  scan(program, cx) {
    for (const { flag, site } of program.within((file) => file.endsWith("Config/Routing.php")).valuesOf("autoRoute")) {
      if (flag) cx.gap("unread routes", AUTO_ROUTES, site);
    }
  },
};
