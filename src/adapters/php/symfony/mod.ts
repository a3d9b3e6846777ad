import type { Adapter, Context, Program } from "../../../code/adapter/adapter.ts";
import type { Router } from "../../../code/adapter/facts.ts";
import { isInside, joinPath } from "../../../folder/paths.ts";
import type { Evidence } from "../../../inventory/types.ts";
import { STRICT_BRACES } from "../../shared/path_syntax.ts";
import { addResource } from "./api_platform.ts";
import { resourcesIn } from "./api_resources.ts";
import { addController, controllersIn } from "./controllers.ts";
import { configurator, RoutingFiles } from "./routing_files.ts";
import { security } from "./security.ts";

const FORMATS = "{yaml,yml,xml,php}";
const KERNEL = /^symfony\/(framework-bundle|symfony|http-kernel)$|^api-platform\//;
const API_PLATFORM = /^api-platform\//;

/** Loads what a kernel does. A file that another imports has its routes there, since the later of one name counts. */
function loadApplication(project: string, files: RoutingFiles, program: Program, cx: Context): void {
  const loadAll = (glob: string) => {
    for (const file of cx.files(project, glob)) {
      if (!files.loaded.has(file)) {
        files.load(file, cx.routes.router(STRICT_BRACES, { isApp: true, site: { file, line: 1 } }));
      }
    }
  };
  loadAll(`{config/routes,app/config/routing}.${FORMATS}`);
  files.settle();
  for (const kernel of program.classesIn(cx.files(project, "{src,app}/*Kernel.php"))) {
    const method = kernel.member("configureRoutes");
    if (method) {
      files.configure(method.value, method.site, cx.routes.router(STRICT_BRACES, { isApp: true, site: method.site }));
    }
  }
  loadAll(`config/routes/{,prod/}*.${FORMATS}`);
  // Without a kernel, the application's own code hands the component a file, wherever that lies.
  const isAlone = cx.dependency(project, KERNEL) === undefined && cx.files(project, "**/*Bundle.php").length === 0;
  if (isAlone) loadAll("**/{routes,routing}.{yaml,yml}");
}

/** The routes of a bundle that nothing was seen to import may have any prefix. */
function loadBundles(files: RoutingFiles, cx: Context): void {
  const others = new RoutingFiles(cx);
  for (const file of cx.files(".", "**/Resources/config/{routing,routes}.{yaml,yml,xml}")) {
    if (files.loaded.has(file) || others.loaded.has(file)) continue;
    others.load(file, cx.routes.router(STRICT_BRACES, { site: { file, line: 1 } }));
  }
}

// https://api-platform.com/docs/laravel/
function routerInLaravel(site: Evidence, cx: Context): Router | undefined {
  const project = cx.projectOf(site.file);
  if (cx.dependency(project, /^api-platform\/laravel$/) === undefined) return undefined;
  const given = cx.include(joinPath(project, "config/api-platform.php")).get("defaults").get("route_prefix");
  return cx.routes.router(STRICT_BRACES, { isApp: true, prefixes: given.exists ? given.texts : [["api"]], site });
}

function addResources(files: RoutingFiles, program: Program, cx: Context): void {
  const imported = files.delegated.find(({ resource }) => resource === "api_platform")?.router;
  for (const resource of resourcesIn(program, cx)) {
    const { site } = resource;
    addResource(resource, imported ?? routerInLaravel(site, cx) ?? cx.routes.router(STRICT_BRACES, { site }), cx);
  }
}

function scan(program: Program, cx: Context): void {
  const files = new RoutingFiles(cx);
  for (const project of program.projects) loadApplication(project, files, program, cx);
  loadBundles(files, cx);
  // Of several imports of one controller, the most specific has the last word.
  const imports = files.delegated.toSorted((a, b) => b.resource.length - a.resource.length);
  for (const type of controllersIn(program)) {
    if (type.has("abstract") || type.annotation("ApiResource", "Entity")) continue;
    addController(type, imports.find(({ resource }) => isInside(type.site.file, resource))?.router, cx);
  }
  if (program.projects.some((it) => cx.dependency(it, API_PLATFORM) !== undefined)) addResources(files, program, cx);
}

export const symfony: Adapter = {
  name: "Symfony",
  docs: "https://symfony.com/doc/current/routing.html",
  finds: ["endpoints"],
  covers: ["Symfony", "API Platform"],
  packages: /^symfony\/(framework-bundle|symfony|routing)$|^api-platform\//,
  imports: /Symfony\\Component\\Routing\\(Attribute|Annotation)/,
  apis: [configurator],
  security,
  scan,
};
