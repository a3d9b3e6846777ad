import { joinText, type Text } from "../../ir/text.ts";
import type { Router } from "../../model/facts.ts";
import { type Context, each, type Model, rule } from "../../model/model.ts";
import { BRACES } from "../../model/path_syntax.ts";
import type { Call } from "../../model/views.ts";
import { addHandler, routerApi } from "./routers.ts";

/** Adds a pattern of the form `[VERB ][host]/path`. */
export function addPattern(self: Router, call: Call, cx: Context): void {
  for (const [head = "", ...rest] of call.at(0).texts) {
    const [, verb, path] = typeof head === "string" ? /^(?:([A-Z]+)\s+)?(?:[\w.-]+(?=\/))?([^]*)/.exec(head)! : [];
    const text: Text = joinText(path ?? [head], rest);
    addHandler(self, [verb ?? "ANY"], [text], [call.at(1)], call, cx);
  }
}

const mux = routerApi(BRACES, {
  madeBy: ["net/http.NewServeMux", "net/http.ServeMux"],
  groupTypes: ["net/http.ServeMux"],
}, () => each("Handle HandleFunc", addPattern));

export const netHttp: Model = {
  name: "net/http",
  docs: "https://pkg.go.dev/net/http#ServeMux",
  finds: ["endpoints"],
  triggers: /\bhttp\.(?:NewServeMux|ServeMux|Handle|HandleFunc)\b|\.Handle(?:Func)?\("(?:[A-Z]+ )?\//,
  apis: [mux],
  rules: [
    rule(
      /^net\/http\.(DefaultServeMux\.)?Handle/,
      "Handle HandleFunc",
      (call, cx) => addPattern(cx.routes.router(BRACES, { isApp: true }), call, cx),
    ),
  ],
};
