import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Operand } from "../../code/adapter/views.ts";
import { folderOf, isInside, joinPath } from "../../folder/paths.ts";
import { camelCase } from "../../formats/inflection.ts";
import type { Evidence } from "../../inventory/types.ts";
import { accessAnnotations, verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { classesFiledAs, shortName } from "./class_names.ts";
import { NEXTCLOUD_CONTRACT } from "./nextcloud_contract.ts";

/** The actions of a resource, each with its verb and what follows its path. */
const ACTIONS = [
  ["index", "GET", ""],
  ["show", "GET", "/{id}"],
  ["create", "POST", ""],
  ["update", "PUT", "/{id}"],
  ["destroy", "DELETE", "/{id}"],
] as const;

interface App {
  folder: string;
  /** Where it is served, unless a route gives a `root`. */
  root: string;
}

/** Routes of the OCS API have an entry point of their own. */
function routerFor(app: App, isOcs: boolean, root: Operand, site: Evidence, cx: Context): Router {
  const prefix = (isOcs ? "/ocs/v2.php" : "/index.php") + (root.word ?? app.root);
  return cx.routes.router(BRACES, { isApp: true, prefixes: [[prefix]], site });
}

/** `page_api#show_all` is the method `showAll` of `PageApiController`. */
function handlerNamed(name: string, { folder }: App, cx: Context) {
  const [controller = "", action = ""] = name.split("#");
  const type = `${shortName(controller).replace(/(?:^|_)(\w)/g, (_, first) => first.toUpperCase())}Controller`;
  const method = action.includes("_") ? camelCase(action) : action;
  return classesFiledAs(type, folder, cx)[0]?.member(method) ?? `${type}.${method}`;
}

function addListed(app: App, file: string, cx: Context): void {
  const listed = cx.include(file);
  for (const key of ["routes", "ocs"]) {
    for (const route of listed.get(key).items) {
      const { site } = route;
      const handler = handlerNamed(route.get("name").word ?? "", app, cx);
      const router = routerFor(app, key === "ocs", route.get("root"), site, cx);
      cx.routes.add(router, {
        ...NEXTCLOUD_CONTRACT,
        verbs: verbsIn(route.get("verb"), ["GET"]),
        paths: route.get("url").texts,
        handler,
        site,
      });
    }
  }
  for (const key of ["resources", "ocs-resources"]) {
    for (const [name, resource] of listed.get(key).entries) {
      const { site } = resource;
      const router = routerFor(app, key !== "resources", resource.get("root"), site, cx);
      const group = cx.routes.group(router, resource.get("url").texts, { site });
      for (const [action, verb, path] of ACTIONS) {
        cx.routes.add(group, {
          ...NEXTCLOUD_CONTRACT,
          verbs: [verb],
          paths: [[path]],
          handler: handlerNamed(`${name}#${action}`, app, cx),
          site,
        });
      }
    }
  }
}

function addAttributed(apps: App[], program: Program, cx: Context): void {
  for (const handler of program.functionsAnnotated("ApiRoute", "FrontpageRoute")) {
    // The server's own controllers belong to no app.
    const app = apps.findLast(({ folder }) => isInside(handler.site.file, folder)) ?? { folder: ".", root: "" };
    for (const route of handler.annotated("ApiRoute", "FrontpageRoute")) {
      const { site } = route;
      const router = routerFor(app, route.name === "ApiRoute", route.at("root"), site, cx);
      const [verbs, paths] = [verbsIn(route.at("verb", 0)), route.at("url", 1).texts];
      cx.routes.add(router, { ...NEXTCLOUD_CONTRACT, verbs, paths, handler, guards: accessAnnotations(handler), site });
    }
  }
}

function scan(program: Program, cx: Context): void {
  const apps = cx.files(".", "**/appinfo/info.xml").flatMap((file): App | [] => {
    const id = cx.xml(file).child("id").text;
    return id ? { folder: folderOf(folderOf(file)), root: `/apps/${id}` } : [];
  }).sort((a, b) => a.folder.length - b.folder.length);
  for (const app of apps) {
    for (const file of cx.files(joinPath(app.folder, "appinfo"), "routes.php")) addListed(app, file, cx);
  }
  addAttributed(apps, program, cx);
  const [mapper] = program.classesExtending("QBMapper");
  if (mapper) cx.gap("unread tables", "The tables of Nextcloud's mappers are not listed", mapper.site);
}

export const nextcloud: Adapter = {
  name: "Nextcloud",
  docs: "https://docs.nextcloud.com/server/latest/developer_manual/basics/routing.html",
  finds: ["endpoints"],
  imports: /\bOCP\\AppFramework\\/,
  security: { seesAll: true },
  scan,
};
