import type { Adapter } from "../../code/adapter/adapter.ts";
import { keepingSlash } from "../shared/path_syntax.ts";
import { COLON_TO_SLASH, grouping, routeMethods, routerApi, use } from "./routers.ts";

const router = routerApi(keepingSlash(COLON_TO_SLASH), {
  // Frameworks that are built on Gin hand out the engine that they made.
  madeBy: ["gin.New", "gin.Default", "GetEngine"],
  appTypes: ["gin.Engine"],
  groupTypes: ["gin.RouterGroup", "gin.IRouter", "gin.IRoutes"],
}, (api) => ({
  ...routeMethods({ any: ["Any"], withVerbs: ["Handle", "Match"] }),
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
