import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Check, Verdict } from "../../code/adapter/contract.ts";
import type { Data } from "../../formats/data.ts";
import { verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { handlerOf } from "./callables.ts";
import { contractWith } from "./contract/mod.ts";

/** Drupal itself, and the modules that others wrote. */
const INSTALLED = /(^|\/)(core\/(modules|profiles)|contrib)\//;

/** Any permission may be given to the anonymous role, so only some requirements settle the matter. */
function verdictOn(requirement: string, value = ""): Verdict {
  const isTrue = /^true$/i.test(value);
  if (/^_(format|content_type_format|csrf\w*|method|module_dependencies)$/.test(requirement)) return "unrelated";
  if (requirement === "_access" && isTrue) return "unrelated";
  if (requirement === "_user_is_logged_in" && isTrue) return "requires";
  if (requirement === "_role" && !value.includes("anonymous")) return "requires";
  return requirement === "_permission" && /^administer [^+]*$/.test(value) ? "requires" : "unknown";
}

function checksOf({ entries }: Data): Check[] {
  return entries.filter(([key]) => key.startsWith("_")).map(([by, { text }]) => ({ verdict: verdictOn(by, text), by }));
}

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
      ...contractWith({ checks: () => checksOf(route.get("requirements")) }),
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
  security: {
    judge: (guard) => typeof guard === "string" && guard.startsWith("_") ? "unrelated" : undefined,
    seesAll: true,
  },
  scan,
};
