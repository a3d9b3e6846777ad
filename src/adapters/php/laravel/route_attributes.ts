import type { Adapter, Context } from "../../../code/adapter/adapter.ts";
import type { Router } from "../../../code/adapter/facts.ts";
import type { Annotation, Declaration } from "../../../code/adapter/views.ts";
import { isInside, joinPath } from "../../../folder/paths.ts";
import { capitalized, HTTP_VERBS, verbsIn } from "../../shared/handlers.ts";
import { BRACES } from "../../shared/path_syntax.ts";
import { LARAVEL_CONTRACT } from "./contract.ts";
import { inputsOf, namesOf } from "./controllers.ts";
import { Resource } from "./resources.ts";

const ROUTES = ["Route", "Any", ...HTTP_VERBS.map(capitalized)];
const RESOURCES = ["Resource", "ApiResource"];

/** The settings may give the controllers of a folder a prefix. */
function routerOfFolder({ site }: Declaration, cx: Context): Router {
  const settings = cx.include(joinPath(cx.projectOf(site.file), "config/route-attributes.php"));
  const [, options] =
    settings.get("directories").entries.findLast(([folder]) => isInside(site.file, joinPath(folder))) ?? [];
  const prefix = options?.get("prefix");
  return cx.routes.router(BRACES, { isApp: true, prefixes: prefix?.exists ? prefix.texts : undefined, site });
}

function addResource(type: Declaration, mark: Annotation, router: Router, cx: Context): void {
  const isApi = mark.name === "ApiResource" || mark.at("apiResource").flag;
  const resource = new Resource(
    mark.at("resource", 0).word ?? "",
    isApi ? "apiResource" : "resource",
    (action) =>
      cx.routes.add(router, {
        ...LARAVEL_CONTRACT,
        verbs: [],
        paths: [],
        handler: type.member(action),
        site: mark.site,
      }),
  );
  for (const [option, value] of mark.named) resource.set(option, [value]);
}

function addRoute(handler: Declaration, mark: Annotation, router: Router, cx: Context): void {
  const isGeneral = mark.name === "Route";
  const verbs = isGeneral ? verbsIn(mark.at("methods", 0)) : [mark.name.toUpperCase()];
  const [paths, guards] = [mark.at("uri", Number(isGeneral)).texts, namesOf([mark.at("middleware")])];
  cx.routes.add(router, {
    ...LARAVEL_CONTRACT,
    verbs,
    paths,
    handler,
    guards,
    site: mark.site,
    inputs: () => inputsOf(handler),
  });
}

function addController(type: Declaration, cx: Context): void {
  const groups = type.annotated("Group", "Prefix");
  const prefixes = groups.length > 0 ? groups.flatMap((it) => it.prefixes("prefix", 0)) : [[""]];
  const guards = namesOf(type.annotated("Middleware").map((it) => it.at("middleware", 0)));
  const router = cx.routes.group(routerOfFolder(type, cx), prefixes, { guards, site: type.site });
  for (const mark of type.annotated(...RESOURCES)) addResource(type, mark, router, cx);
  for (const method of type.methods) {
    // swagger-php has attributes of the same names.
    const marks = method.annotated(...ROUTES).filter(({ path }) => path[0] !== "OpenApi");
    for (const mark of marks) addRoute(method, mark, router, cx);
  }
}

export const routeAttributes: Adapter = {
  name: "Laravel Route Attributes",
  docs: "https://github.com/spatie/laravel-route-attributes",
  finds: ["endpoints"],
  packages: /^spatie\/laravel-route-attributes$/,
  scan(program, cx) {
    const names = [...ROUTES, ...RESOURCES].map((name) => `Attributes::${name}`).join(" ");
    for (const type of program.classesUsing(names)) addController(type, cx);
  },
};
