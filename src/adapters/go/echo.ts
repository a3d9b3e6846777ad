import type { Adapter } from "../../code/adapter/adapter.ts";
import { concatenating, keepingSlash } from "../shared/path_syntax.ts";
import { addHandler, COLON_TO_SLASH, grouping, routeMethods, routerApi, use, verbsGiven } from "./routers.ts";

const router = routerApi(keepingSlash(concatenating(COLON_TO_SLASH)), {
  madeBy: ["echo.New", "echo.NewWithConfig"],
  appTypes: ["echo.Echo"],
  groupTypes: ["echo.Group"],
}, (api) => ({
  ...routeMethods({ any: ["Any"], withVerbs: ["Add", "Match"], handlerFirst: true }),
  AddRoute(self, call, cx) {
    const [verbs, paths] = [verbsGiven(call.at("Method")), call.at("Path").texts];
    addHandler(self, { verbs, paths, handlers: [call.at("Handler")] }, call, cx);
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
