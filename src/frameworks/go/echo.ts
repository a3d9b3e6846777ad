import type { RequestShape } from "../../model/handlers.ts";
import type { Model } from "../../model/model.ts";
import { concatenating } from "../../model/path_syntax.ts";
import { boundParameters, COLON_TO_SLASH, grouping, routeMethods, routerApi, use } from "./routers.ts";

const REQUEST: RequestShape = {
  traced: [0],
  query: /^(QueryParam|QueryParams\.\(\)|Request\.\(\)\.URL\.Query\.\(\))$/,
  header: /^Request\.\(\)\.Header$/,
  method: /^Request\.\(\)\.Method$/,
  bindsBody: /^Bind$/,
  more: boundParameters(/^Bind$/, { query: "query", header: "header" }),
};

const router = routerApi(concatenating(COLON_TO_SLASH), {
  madeBy: ["echo.New", "echo.NewWithConfig"],
  appTypes: ["echo.Echo"],
  groupTypes: ["echo.Group"],
}, (api) => ({
  ...routeMethods({ any: ["Any"], withVerbs: ["Add", "Match"], handlerFirst: true, shape: REQUEST }),
  RouteNotFound: () => {},
  Group: grouping(api),
  Use: use,
}));

export const echo: Model = {
  name: "Echo",
  docs: "https://echo.labstack.com/docs/routing",
  finds: ["endpoints"],
  packages: /^github\.com\/labstack\/echo(\/v\d+)?$/,
  imports: /"github\.com\/labstack\/echo/,
  triggers: /\becho\.(?:New(?:WithConfig)?\(|Echo\b|Group\b)|\.(?:Any|Group)\("\//,
  apis: [router],
};
