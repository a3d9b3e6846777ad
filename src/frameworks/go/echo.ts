import type { Router } from "../../model/facts.ts";
import { guardsIn, perVerb, type RequestShape, verbsIn } from "../../model/handlers.ts";
import type { Context, Model } from "../../model/model.ts";
import { COLON, concatenating } from "../../model/path_syntax.ts";
import type { Call, Operand } from "../../model/views.ts";
import { addHandler, boundParameters, routerApi, use } from "./routers.ts";

const REQUEST: RequestShape = {
  traced: [0],
  query: /^(QueryParam|QueryParams\.\(\)|Request\.\(\)\.URL\.Query\.\(\))$/,
  header: /^Request\.\(\)\.Header$/,
  method: /^Request\.\(\)\.Method$/,
  bindsBody: /^Bind$/,
  more: boundParameters(/^Bind$/, { query: "query", header: "header" }),
};

/** Echo takes the handler first, and its middleware after. */
function add(self: Router, verbs: string[], [path, handler, ...middleware]: Operand[], call: Call, cx: Context): void {
  if (path && handler) addHandler(self, verbs, path.texts, [...middleware, handler], call, cx, REQUEST);
}

const router = routerApi(concatenating(COLON), {
  madeBy: ["echo.New"],
  appTypes: ["echo.Echo"],
  groupTypes: ["echo.Group"],
}, (api) => ({
  ...perVerb((verb) => (self, call, cx) => add(self, [verb], call.positional, call, cx), (verb) => verb),
  RouteNotFound: () => {},
  Any: (self, call, cx) => add(self, ["ANY"], call.positional, call, cx),
  Add: (self, call, cx) => add(self, verbsIn(call.at(0)), call.positional.slice(1), call, cx),
  Match: (self, call, cx) => add(self, verbsIn(call.at(0)), call.positional.slice(1), call, cx),
  Group: (self, call, cx) =>
    cx.handle(api, cx.routes.group(self, call.at(0).texts, { guards: guardsIn(call.positional.slice(1)) })),
  Use: use,
}));

export const echo: Model = {
  name: "Echo",
  docs: "https://echo.labstack.com/docs/routing",
  finds: ["endpoints"],
  packages: /^github\.com\/labstack\/echo(\/v\d+)?$/,
  imports: /"github\.com\/labstack\/echo/,
  triggers: /\becho\.(?:New\(|Echo\b|Group\b)|\.(?:GET|POST|PUT|PATCH|DELETE)\(|\.(?:Any|Group)\("\//,
  apis: [router],
};
