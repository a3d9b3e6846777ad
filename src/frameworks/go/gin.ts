import { guardsIn, perVerb, type RequestShape, verbsIn } from "../../model/handlers.ts";
import { each, type Model } from "../../model/model.ts";
import { COLON } from "../../model/path_syntax.ts";
import { addHandler, boundParameters, routerApi, use } from "./routers.ts";

const REQUEST: RequestShape = {
  traced: [0],
  query: /^((Default|Get)?Query(Array|Map)?|Request\.URL\.Query\.\(\))$/,
  header: /^(GetHeader|Request\.Header)$/,
  method: /^Request\.Method$/,
  bindsBody: /^(Should|Must)?Bind(JSON|XML|BodyWithJSON)?$/,
  more: boundParameters(/^(Should)?Bind(Query|Header)$/, { form: "query", header: "header" }),
};

const router = routerApi(COLON, {
  madeBy: ["gin.New", "gin.Default"],
  appTypes: ["gin.Engine"],
  groupTypes: ["gin.RouterGroup", "gin.IRouter", "gin.IRoutes"],
}, (api) => ({
  ...perVerb(
    (verb) => (self, call, cx) =>
      void addHandler(self, [verb], call.at(0).texts, call.positional.slice(1), call, cx, REQUEST),
    (verb) => verb,
  ),
  Any: (self, call, cx) =>
    void addHandler(self, ["ANY"], call.at(0).texts, call.positional.slice(1), call, cx, REQUEST),
  ...each<typeof api.methods[string]>(
    "Handle Match",
    (self, call, cx) =>
      void addHandler(self, verbsIn(call.at(0)), call.at(1).texts, call.positional.slice(2), call, cx, REQUEST),
  ),
  Group: (self, call, cx) =>
    cx.handle(api, cx.routes.group(self, call.at(0).texts, { guards: guardsIn(call.positional.slice(1)) })),
  Use: use,
}));
router.fields = { RouterGroup: (self, cx) => cx.handle(router, self) };

export const gin: Model = {
  name: "Gin",
  docs: "https://gin-gonic.com/en/docs/examples/grouping-routes/",
  finds: ["endpoints"],
  packages: /^github\.com\/gin-gonic\/gin$/,
  imports: /"github\.com\/gin-gonic\/gin"/,
  triggers:
    /\bgin\.(?:New|Default|Engine|RouterGroup|IRouter|IRoutes)\b|\.(?:GET|POST|PUT|PATCH|DELETE)\(|\.(?:Any|Group)\("\//,
  apis: [router],
};
