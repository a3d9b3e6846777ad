import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import { verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { handlerOf } from "./callables.ts";
import { PHP_CONTRACT } from "./contract/mod.ts";

/** Drupal itself, and the modules that others wrote. */
const INSTALLED = /(^|\/)(core\/(modules|profiles)|contrib)\//;

function addRoutes(file: string, cx: Context): void {
  const router = cx.routes.router(BRACES, { isApp: true, site: { file, line: 1 } });
  for (const [name, route] of cx.data(file).entries) {
    const { text: path, line } = route.get("path");
    if (name === "route_callbacks") {
      cx.gap("computed routes", "The routes that these callbacks make are not listed", { file, line: route.line });
    }
    if (path === undefined) continue;
    const target = route.get("defaults", "_controller").text ?? route.get("defaults", "_form").text;
    cx.routes.add(router, {
      ...PHP_CONTRACT,
      verbs: verbsIn(cx.value(route.get("methods").texts.join()), ["ANY"]),
      paths: [[path]],
      handler: target && handlerOf(cx.value(target), cx, "buildForm"),
      guards: route.get("requirements").entries.map(([key]) => key).filter((key) =>
        /^_(permission|role|\w+_access)$/.test(key)
      ),
      site: { file, line },
    });
  }
}

// https://www.drupal.org/docs/develop/drupal-apis/restful-web-services-api/custom-rest-resources
function scan(program: Program, cx: Context): void {
  for (const file of cx.files(".", "**/*.routing.yml")) if (!INSTALLED.test(file)) addRoutes(file, cx);
  for (const { site } of program.within((file) => !INSTALLED.test(file)).classesAnnotated("RestResource")) {
    cx.gap("unread routes", "The routes of this REST resource depend on the site's settings, and are not listed", site);
  }
}

export const drupal: Adapter = {
  name: "Drupal",
  docs: "https://www.drupal.org/docs/drupal-apis/routing-system/structure-of-routes",
  finds: ["endpoints"],
  packages: /^drupal\/core/,
  imports: /\buse Drupal\\Core\\/,
  scan,
};
