import { type Adapter, type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Call } from "../../code/adapter/views.ts";
import { joinText, type Text } from "../../code/ir/text.ts";
import { verbsIn } from "../shared/handlers.ts";
import { STRICT_BRACES } from "../shared/path_syntax.ts";
import { addHandler, groupOf, routerApi, use } from "./routers.ts";

/** A route in the making. Its path, verbs and handler can come in any order. */
interface Draft {
  router: Router;
  paths: Text[];
  verbs: string[];
  isPrefix?: boolean;
  route?: Route;
}

/** The verbs of a subrouter that `Methods(…).Subrouter()` made. */
const subrouterVerbs = () => new Map<Router, string[]>();

function extendPath(self: Draft, call: Call): void {
  self.paths = self.paths.flatMap((head) => call.at(0).texts.map((tail) => joinText(head, tail)));
  self.isPrefix = call.name === "PathPrefix";
  if (self.route) self.route.paths = self.paths;
}

function setHandler(self: Draft, call: Call, cx: Context): void {
  const paths = self.isPrefix ? self.paths.map((path) => joinText(path, "/*")) : self.paths;
  self.route = addHandler(self.router, { verbs: self.verbs, paths, handlers: [call.at(-1)] }, call, cx);
}

const draft: Api<Draft> = {
  create: (cx) => ({ router: cx.routes.router(STRICT_BRACES), paths: [[]], verbs: ["ANY"] }),
  methods: {
    ...each("Path PathPrefix", extendPath),
    ...each("Handler HandlerFunc", setHandler),
    ...each(
      "Handle HandleFunc",
      (self: Draft, call: Call, cx: Context) => (extendPath(self, call), setHandler(self, call, cx)),
    ),
    Methods(self, call, cx) {
      self.verbs = verbsIn(cx.value(call.positional), ["ANY"]);
      if (self.route) self.route.verbs = self.verbs;
    },
    Subrouter(self, _call, cx) {
      const child = groupOf(self.router, self.paths, [], cx);
      cx.state(subrouterVerbs).set(child, self.verbs);
      return cx.handle(router, child);
    },
  },
};

function startDraft(self: Router, call: Call, cx: Context) {
  const started: Draft = { router: self, paths: [[]], verbs: cx.state(subrouterVerbs).get(self) ?? ["ANY"] };
  draft.methods[call.name]?.(started, call, cx);
  return cx.handle(draft, started);
}

const router = routerApi(
  STRICT_BRACES,
  { madeBy: ["mux.NewRouter", "mux.Router"], groupTypes: ["mux.Router"] },
  () => ({
    ...each("Handle HandleFunc Path PathPrefix Methods NewRoute Name Host Headers Schemes Queries", startDraft),
    Use: (self, call, cx) => use(self, call, cx, true),
  }),
);

export const gorilla: Adapter = {
  name: "Gorilla Mux",
  docs: "https://pkg.go.dev/github.com/gorilla/mux",
  finds: ["endpoints"],
  packages: /^github\.com\/gorilla\/mux$/,
  imports: /\/mux"/,
  triggers: /\bmux\.(?:NewRouter|Router)\b|\.(?:Handle|HandleFunc|HandlerFunc|Subrouter)\(/,
  apis: [router, draft],
};
