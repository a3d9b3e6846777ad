import { type Adapter, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { PathSyntax, Route } from "../../code/adapter/facts.ts";
import type { Call, Declaration } from "../../code/adapter/views.ts";
import type { Evidence } from "../../inventory/types.ts";
import { verbsIn } from "../shared/handlers.ts";
import { regexToPath } from "../shared/path_syntax.ts";
import { PHP_CONTRACT } from "./contract/mod.ts";
import { isPublic } from "./contract/objects.ts";

/** The folders above it, but for a module's name, are no part of a path. */
const CONTROLLER_FILE = /(?:\bmodules\/(\w{1,60})\/|^|\/)controllers\/((?:\w{1,60}\/){0,8}\w{1,80})\.php$/;
/** https://github.com/chriskacerguis/codeigniter-restserver */
const REST_METHOD = /^(\w+)_(get|post|put|patch|delete)$/;
const RESERVED = /^(404_override|translate_uri_dashes)$/;

/** A pattern is a regular expression, in which `:num` and `:any` stand for a segment. */
const SYNTAX: PathSyntax = {
  convert: (piece) => regexToPath(piece.replace(/\(:(num|any)\)|:(num|any)/g, "(?<$1$2>.)")),
};

/** One entry of `$route`. */
interface Entry {
  pattern: string;
  verbs: string[];
  target: string | undefined;
  site: Evidence;
}

/** A method under the name by which a path asks for it, such as `admin/users/edit`. */
interface Action {
  address: string;
  verb: string;
  handler: Declaration;
}

const entries = (): Entry[] => [];

/** `$route[pattern] = target`, or `$route[pattern][verb] = target`. */
function noteEntry(call: Call, cx: Context): void {
  const [key, outer] = [call.at(0), call.receiver.origin!.slice("route.".length)];
  const [pattern, verbs] = outer ? [outer, verbsIn(key)] : [key.word, ["ANY"]];
  if (pattern === undefined) return cx.gap("computed routes", "The path of this route is not known", call.site);
  if (verbs.length === 0 || RESERVED.test(pattern)) return;
  const own = pattern === "default_controller" ? "/" : pattern;
  cx.state(entries).push({ pattern: own, verbs, target: call.at(1).word, site: call.site });
}

function actionsOf(type: Declaration): Action[] {
  const [, module, name] = CONTROLLER_FILE.exec(type.site.file.toLowerCase())!;
  if (!name!.endsWith(type.name.toLowerCase())) return [];
  const controller = module && module !== name ? `${module}/${name}` : name;
  const isRest = type.base("REST_Controller", "RestController") !== undefined;
  return type.methods.filter((it) => isAction(it) && CONTROLLER_FILE.test(it.site.file)).flatMap((handler) => {
    const [, method = handler.name, verb] = isRest && REST_METHOD.exec(handler.name) || [];
    if (isRest && !verb) return [];
    return { address: `${controller}/${method.toLowerCase()}`, verb: verb?.toUpperCase() ?? "ANY", handler };
  });
}

function isAction(method: Declaration): boolean {
  return isPublic(method) && !/^(_|constructor$)/.test(method.name);
}

/** A target is followed by the arguments of its method, and may leave out `index`. */
function actionsAt(target: string | undefined, actions: Action[]): Action[] {
  const wanted = `${target?.toLowerCase()}/`;
  return actions.filter(({ address }) => wanted.startsWith(`${address}/`) || address === `${wanted}index`);
}

/** Each parameter takes a segment, and one with a default may be left out. */
function pathsOf({ address, handler: { parameters } }: Action): string[] {
  const required = parameters.findLastIndex(({ value }) => !value.expression) + 1;
  const withSegments = (count: number) =>
    [address, ...parameters.slice(0, count).map(({ name }) => `(?<${name}>.)`)].join("/");
  return [...new Set([withSegments(required).replace(/\/index$/, ""), withSegments(parameters.length)])]
    .filter((path) => !path.endsWith("/index"));
}

function add(verbs: string[], paths: string[], site: Evidence, handler: Route["handler"], cx: Context): void {
  const router = cx.routes.router(SYNTAX, { isApp: true, site });
  cx.routes.add(router, { ...PHP_CONTRACT, verbs, paths: paths.map((it) => [it]), handler, site });
}

/** An action that no entry leads to is listed under its own name. */
function scan(program: Program, cx: Context): void {
  for (const project of program.projects) {
    const isOwn = (file: string) => cx.projectOf(file) === project;
    const files = cx.files(project, "**/controllers/**/*.php").filter((it) => isOwn(it) && CONTROLLER_FILE.test(it));
    const actions = program.classesIn(files).flatMap(actionsOf);
    const unnamed = new Set(actions);
    for (const { pattern, verbs, target, site } of cx.state(entries).filter((it) => isOwn(it.site.file))) {
      const reached = actionsAt(target, actions).filter(({ verb }) =>
        [verb, verbs[0]].includes("ANY") || verb === verbs[0]
      );
      if (reached.length === 0) add(verbs, [pattern], site, target, cx);
      for (const action of reached) {
        add(action.verb === "ANY" ? verbs : [action.verb], [pattern], site, action.handler, cx);
        if (pattern !== "/") unnamed.delete(action);
      }
    }
    for (const action of unnamed) add([action.verb], pathsOf(action), action.handler.site, action.handler, cx);
  }
}

export const codeIgniter3: Adapter = {
  name: "CodeIgniter 3",
  docs: "https://codeigniter.com/userguide3/general/routing.html",
  finds: ["endpoints"],
  packages: /^codeigniter\/framework$/,
  imports: /\bdefined\(["']BASEPATH["']\)|\bextends \\?CI_Controller\b/,
  triggers: /\$route\[[^\n=]{1,200}\]\s{0,40}=[^=]/,
  rules: [rule(/^route\./, "[]=", noteEntry)],
  scan,
};
