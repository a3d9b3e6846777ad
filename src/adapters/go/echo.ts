import type { Adapter } from "../../code/adapter/adapter.ts";
import type { RequestShape } from "../shared/handlers.ts";
import { concatenating, keepingSlash } from "../shared/path_syntax.ts";
import {
  addHandler,
  boundParameters,
  COLON_TO_SLASH,
  grouping,
  routeMethods,
  routerApi,
  use,
  verbsGiven,
} from "./routers.ts";

const REQUEST: RequestShape = {
  traced: [0],
  query: /^(QueryParam|QueryParams\.\(\)|Request\.\(\)\.URL\.Query\.\(\))$/,
  header: /^Request\.\(\)\.Header$/,
  method: /^Request\.\(\)\.Method$/,
  bindsBody: /^Bind$/,
  more: boundParameters(/^Bind$/, { query: "query", header: "header" }),
};

const router = routerApi(keepingSlash(concatenating(COLON_TO_SLASH)), {
  madeBy: ["echo.New", "echo.NewWithConfig"],
  appTypes: ["echo.Echo"],
  groupTypes: ["echo.Group"],
}, (api) => ({
  ...routeMethods({ any: ["Any"], withVerbs: ["Add", "Match"], handlerFirst: true, shape: REQUEST }),
  AddRoute(self, call, cx) {
    const [verbs, paths] = [verbsGiven(call.at("Method")), call.at("Path").texts];
    addHandler(self, { verbs, paths, handlers: [call.at("Handler")], shape: REQUEST }, call, cx);
  },
  RouteNotFound: () => {},
  Group: grouping(api),
  Use: use,
}));

export const echo: Adapter = {
  name: "Echo",
  docs: "https://echo.labstack.com/docs/routing",
  finds: ["endpoints"],
  packages: /^github\.com\/labstack\/echo(\/v\d+)?$/,
  imports: /\/echo(\/v\d+)?"/,
  triggers: /\becho\.(?:New(?:WithConfig)?\(|Echo\b|Group\b)|\.(?:Any|Group)\("\//,
  apis: [router],
};
