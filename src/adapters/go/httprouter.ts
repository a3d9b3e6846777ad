// httprouter, and the routers that are made from it.
import type { Adapter } from "../../code/adapter/adapter.ts";
import { capitalized } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { COLON_TO_SLASH, grouping, routeMethods, routerApi } from "./routers.ts";

export const httpRouter: Adapter = {
  name: "httprouter",
  docs: "https://pkg.go.dev/github.com/julienschmidt/httprouter",
  finds: ["endpoints"],
  packages: /^github\.com\/julienschmidt\/httprouter$/,
  imports: /\/httprouter"/,
  triggers: /\bhttprouter\.(?:New|Router)\b/,
  apis: [
    routerApi(
      COLON_TO_SLASH,
      { madeBy: ["httprouter.New", "httprouter.Router"], appTypes: ["httprouter.Router"] },
      () => routeMethods({ withVerbs: ["Handle", "Handler", "HandlerFunc"] }),
    ),
  ],
};

export const fasthttpRouter: Adapter = {
  name: "fasthttp/router",
  docs: "https://pkg.go.dev/github.com/fasthttp/router",
  finds: ["endpoints"],
  packages: /^github\.com\/fasthttp\/router$/,
  triggers: /\brouter\.(?:New\(|Router\b|Group\b)/,
  apis: [
    routerApi(
      BRACES,
      { madeBy: ["fasthttp/router.New"], appTypes: ["fasthttp/router.Router"], groupTypes: ["fasthttp/router.Group"] },
      (api) => ({ ...routeMethods({ any: ["ANY"], withVerbs: ["Handle"] }), Group: grouping(api) }),
    ),
  ],
};

export const prometheusRoute: Adapter = {
  name: "prometheus/common/route",
  docs: "https://pkg.go.dev/github.com/prometheus/common/route",
  finds: ["endpoints"],
  imports: /"github\.com\/prometheus\/common\/route"/,
  triggers: /\broute\.(?:New\(|Router\b)/,
  apis: [
    routerApi(COLON_TO_SLASH, { madeBy: ["common/route.New"], groupTypes: ["common/route.Router"] }, (api) => ({
      ...routeMethods({ spell: (verb) => verb === "DELETE" ? "Del" : capitalized(verb) }),
      WithPrefix: grouping(api),
    })),
  ],
};
