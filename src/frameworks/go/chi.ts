import type { Router } from "../../model/facts.ts";
import { capitalized, guardsIn, perVerb, verbsIn } from "../../model/handlers.ts";
import { type Api, type Context, each, type Model } from "../../model/model.ts";
import { BRACES } from "../../model/path_syntax.ts";
import type { Operand } from "../../model/views.ts";
import { addPattern } from "./net_http.ts";
import { addHandler, routerApi, routersIn, use } from "./routers.ts";

function fill(api: Api<Router>, group: Router, block: Operand, cx: Context): Operand {
  const handle = cx.handle(api, group);
  block.invoke([handle]);
  return handle;
}

const router = routerApi(
  BRACES,
  { madeBy: ["chi.NewRouter", "chi.NewMux"], groupTypes: ["chi.Router", "chi.Mux"] },
  (api) => ({
    ...perVerb(
      (verb) => (self, call, cx) => void addHandler(self, [verb], call.at(0).texts, [call.at(1)], call, cx),
      capitalized,
    ),
    ...each("Handle HandleFunc", addPattern),
    ...each<typeof api.methods[string]>(
      "Method MethodFunc",
      (self, call, cx) => void addHandler(self, verbsIn(call.at(0)), call.at(1).texts, [call.at(2)], call, cx),
    ),
    Route: (self, call, cx) => fill(api, cx.routes.group(self, call.at(0).texts), call.at(1), cx),
    Group: (self, call, cx) => fill(api, cx.routes.group(self, [[""]]), call.at(0), cx),
    With: (self, call, cx) => cx.handle(api, cx.routes.group(self, [[""]], { guards: guardsIn(call.positional) })),
    Use: use,
    Mount(self, call, cx) {
      const children = routersIn(call.at(1));
      for (const { router, guards } of children) cx.routes.mount(self, call.at(0).texts, router, { guards });
      if (children.length === 0 && (call.at(1).kind === "unknown" || call.at(1).is("http.Handler"))) {
        // A route of which nothing is known makes the engine look at the callers, and is a gap if they say no more.
        cx.routes.add(self, { verbs: ["ANY"], paths: [[{}]], site: call.site });
      }
    },
  }),
);

export const chi: Model = {
  name: "Chi",
  docs: "https://pkg.go.dev/github.com/go-chi/chi/v5#Router",
  finds: ["endpoints"],
  packages: /^github\.com\/go-chi\/chi(\/v\d+)?$/,
  imports: /"github\.com\/go-chi\/chi/,
  triggers: /\bchi\.(?:NewRouter|NewMux|Router|Mux)\b|\.(?:Get|Post|Put|Patch|Delete|Route|Mount)\("\//,
  apis: [router],
};
