import { type Adapter, type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { capitalized } from "../shared/handlers.ts";
import { BRACES, keepingSlash } from "../shared/path_syntax.ts";
import { addPattern } from "./net_http.ts";
import { addUnknown, groupOf, mountWhole, routeMethods, routerApi, use } from "./routers.ts";
import { routersIn } from "./wrapped_routers.ts";

function fill(group: Router, block: Operand, cx: Context): Operand {
  const handle = cx.handle(chiRouter, group);
  block.invoke([handle]);
  return handle;
}

/** Only another chi router is told where it is mounted. */
function mount(self: Router, call: Call, cx: Context): void {
  const handler = call.at(1);
  const children = routersIn(handler, cx);
  for (const child of children) {
    if (child.api === chiRouter) cx.routes.mount(self, call.at(0).texts, child.router, { guards: child.guards });
    else mountWhole(self, child, cx);
  }
  if (children.length === 0 && (handler.kind === "unknown" || handler.is("http.Handler"))) addUnknown(self, call, cx);
}

export const chiRouter: Api<Router> = routerApi(
  keepingSlash(BRACES, "ofOwnPath"),
  { madeBy: ["chi.NewRouter", "chi.NewMux"], groupTypes: ["chi.Router", "chi.Mux"] },
  (api) => ({
    ...routeMethods({ spell: capitalized, withVerbs: ["Method", "MethodFunc"] }),
    ...each("Handle HandleFunc", addPattern),
    Route: (self, call, cx) => fill(groupOf(self, call.at(0).texts, [], cx), call.at(1), cx),
    Group: (self, call, cx) => fill(groupOf(self, [[""]], [], cx), call.at(0), cx),
    With: (self, call, cx) => cx.handle(api, groupOf(self, [[""]], call.positional, cx)),
    Use: use,
    Mount: mount,
  }),
);

export const chi: Adapter = {
  name: "Chi",
  docs: "https://pkg.go.dev/github.com/go-chi/chi/v5#Router",
  finds: ["endpoints"],
  packages: /^github\.com\/go-chi\/chi(\/v\d+)?$/,
  imports: /\/chi(\/v\d+)?"/,
  triggers: /\bchi\.(?:NewRouter|NewMux|Router|Mux)\b|\.(?:Get|Post|Put|Patch|Delete|Route|Mount)\("\//,
  apis: [chiRouter],
};
