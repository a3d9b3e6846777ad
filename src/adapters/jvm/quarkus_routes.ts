import type { Adapter } from "../../code/adapter/adapter.ts";
import type { Annotation, Declaration } from "../../code/adapter/views.ts";
import { mapText, type Text } from "../../code/ir/text.ts";
import { kebabCase } from "../../formats/inflection.ts";
import { verbsIn } from "../shared/handlers.ts";
import { COLON, regexToPath } from "../shared/path_syntax.ts";
import { describe } from "./annotated.ts";
import { resourceChecks } from "./security/jax_rs_security.ts";

/** Without a path or a regular expression, a route is named after its method. */
function pathsOf(route: Annotation, method: Declaration): Text[] {
  if (route.at("path").exists) return route.at("path").texts;
  if (route.at("regex").exists) return route.at("regex").texts.map((it) => mapText(it, regexToPath));
  return [[kebabCase(method.name)]];
}

export const quarkusRoutes: Adapter = {
  name: "Quarkus Reactive Routes",
  docs: "https://quarkus.io/guides/reactive-routes",
  finds: ["endpoints"],
  imports: /^import io\.quarkus\.vertx\.web\./,
  scan(program, cx) {
    for (const method of program.functionsAnnotated("Route")) {
      const root = cx.setting(cx.projectOf(method.site.file), "quarkus.http.root-path") ?? "";
      const app = cx.routes.router(COLON, { isApp: true, prefixes: [[root]], site: method.site });
      const base = method.owner?.annotation("RouteBase");
      const group = base ? cx.routes.group(app, base.prefixes("path"), { site: base.site }) : app;
      for (const route of method.annotated("Route")) {
        if (route.at("type").name === "FAILURE") {
          cx.dismiss(route.site, "it handles the failures of other routes");
          continue;
        }
        const verbs = verbsIn(route.at("methods"), ["ANY"]);
        cx.routes.add(group, {
          ...describe(method, route),
          checks: resourceChecks,
          verbs,
          paths: pathsOf(route, method),
        });
      }
    }
  },
};
