import type { Adapter } from "../../code/adapter/adapter.ts";
import { requesting } from "../shared/messages.ts";

export const httpClients: Adapter = {
  name: "fetch, Axios, Got and Ky",
  docs: "https://developer.mozilla.org/docs/Web/API/Window/fetch",
  finds: ["calls"],
  // A relative path goes to the page's own server, so only an address with a host is worth parsing a file for.
  triggers:
    /\b(?:fetch|axios|got|ky|(?:axios|got|ky|httpService)\s*\.(?:get|post|put|patch|delete))(?:<[^()]{0,100}>)?\(\s*(?:[`"']https?:|`?(?:\$\{)?(?:process\.env|import\.meta\.env|[\w.]*(?:_URL|_HOST|_SERVICE|[sS]erviceUrl)\b))|\b(?:axios\.create|(?:ky|got)\.(?:create|extend)|createProxyMiddleware)\((?!\))/,
  rules: [
    requesting(/^(fetch|node-fetch|axios|got|ky)$/, "fetch node-fetch axios got ky", ["url", 0]),
    requesting(/^(axios|got|ky|@nestjs\/axios\.HttpService\(\))\.\w+$/, "get post put patch delete"),
    requesting(/^(axios|ky|got)\.\w+$/, "create extend", ["baseURL", "prefixUrl"]),
    requesting(/^http-proxy-middleware\./, "createProxyMiddleware", ["target"]),
  ],
};
