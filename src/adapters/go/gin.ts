import type { Adapter } from "../../code/adapter/adapter.ts";
import type { RequestShape } from "../shared/handlers.ts";
import { keepingSlash } from "../shared/path_syntax.ts";
import { bodiesBy } from "./bodies.ts";
import { boundParameters, COLON_TO_SLASH, grouping, routeMethods, routerApi, use } from "./routers.ts";

const REQUEST: RequestShape = {
  traced: [0],
  query: /^((Default|Get)?Query(Array|Map)?|Request\.URL\.Query\.\(\))$/,
  header: /^(GetHeader|Request\.Header)$/,
  method: /^Request\.Method$/,
  bindsBody: /^(Should|Must)?Bind(JSON|XML|BodyWithJSON)?$/,
  contract: bodiesBy({
    decode: "Bind ShouldBind BindJSON ShouldBindJSON ShouldBindWith ShouldBindBodyWith ShouldBindBodyWithJSON",
    send: "JSON IndentedJSON PureJSON SecureJSON AsciiJSON AbortWithStatusJSON",
    status: "Status AbortWithStatus AbortWithError",
  }),
  more: boundParameters(/^(Should)?Bind(Query|Header)$/, { form: "query", header: "header" }),
};

const router = routerApi(keepingSlash(COLON_TO_SLASH), {
  // Frameworks that are built on Gin hand out the engine that they made.
  madeBy: ["gin.New", "gin.Default", "GetEngine"],
  appTypes: ["gin.Engine"],
  groupTypes: ["gin.RouterGroup", "gin.IRouter", "gin.IRoutes"],
}, (api) => ({
  ...routeMethods({ any: ["Any"], withVerbs: ["Handle", "Match"], shape: REQUEST }),
  Group: grouping(api),
  Use: use,
}));
router.fields = { RouterGroup: (self, cx) => cx.handle(router, self) };

export const gin: Adapter = {
  name: "Gin",
  docs: "https://gin-gonic.com/en/docs/examples/grouping-routes/",
  finds: ["endpoints"],
  packages: /^github\.com\/gin-gonic\/gin$/,
  imports: /\/gin"/,
  triggers: /\bgin\.(?:New|Default|Engine|RouterGroup|IRouter|IRoutes)\b|\.GetEngine\(\)|\.(?:Any|Group)\("\//,
  apis: [router],
};
