import type { Adapter } from "../../code/adapter/adapter.ts";
import { requesting } from "../shared/messages.ts";

export const httpClient: Adapter = {
  name: "net/http client",
  docs: "https://pkg.go.dev/net/http#Client",
  finds: ["calls"],
  triggers:
    /\bhttp\.(?:Get|Post|PostForm|NewRequest\w*)\([^\n]{0,80}(?:https?:|Getenv|[A-Z_]{3}URL|[sS]ervice(?:URL|Addr))/,
  rules: [
    requesting(/^net\/http\.\w+$/, "Get Post PostForm"),
    requesting(/^net\/http\./, "NewRequest", [1]),
    requesting(/^net\/http\./, "NewRequestWithContext", [2]),
  ],
};
