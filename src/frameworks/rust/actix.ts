import type { Text } from "../../ir/text.ts";
import type { Router } from "../../model/facts.ts";
import { guardsIn, HTTP_VERBS, verbsIn } from "../../model/handlers.ts";
import type { Api, Context, Model } from "../../model/model.ts";
import { BRACES, concatenating } from "../../model/path_syntax.ts";
import type { Args, Operand } from "../../model/views.ts";
import { handledBy } from "./inputs.ts";

const SYNTAX = concatenating(BRACES);
const MACROS = [...HTTP_VERBS.map((verb) => verb.toLowerCase()), "route"];

/** Adds a route such as `web::get().to(handler)`. */
function addRoute(self: Router, paths: Text[], chain: Args[], cx: Context): void {
  const to = chain.find(({ name }) => name === "to");
  const verbs = chain.flatMap((step) =>
    HTTP_VERBS.includes(step.name.toUpperCase())
      ? step.name.toUpperCase()
      : step.name === "method"
      ? verbsIn(step.at(0))
      : step.name === "guard"
      ? verbsIn(cx.value(step.at(0).name))
      : []
  );
  if (to) {
    cx.routes.add(self, { ...handledBy(to.at(0)), verbs: verbs.length > 0 ? verbs : ["ANY"], paths, site: to.site });
  }
}

/** A service is a scope, a resource, a function under a routing macro, or a tuple of these. */
function addService(self: Router, service: Operand, cx: Context): void {
  for (const item of service.items.flatMap((it) => it.is("services!") ? it.call!.positional : it)) {
    for (const child of item.states(scope)) cx.routes.mount(self, [[""]], child);
    for (const macro of item.declaration?.annotated(...MACROS) ?? []) {
      const verbs = macro.name === "route"
        ? macro.named.filter(([key]) => key === "method").flatMap(([, verb]) => verbsIn(verb))
        : [macro.name.toUpperCase()];
      const route = handledBy(item);
      cx.routes.add(self, {
        ...route,
        guards: [...macro.at("wrap").words, ...route.guards!],
        verbs,
        paths: macro.at(0).texts,
        site: macro.site,
      });
    }
  }
}

const scope: Api<Router> = {
  madeBy: [
    "App.new",
    "web.scope",
    "web.resource",
    "Scope.new",
    "Resource.new",
    "utoipa_actix_web.scope",
    "scope.scope",
  ],
  types: ["ServiceConfig", "actix_web.Scope", "actix_web.App"],
  create: (cx, call, origin = "") =>
    cx.routes.router(SYNTAX, { isApp: /App(\.new)?$/.test(origin), prefixes: call?.prefixes(0) }),
  methods: {
    service: (self, call, cx) => addService(self, call.at(0), cx),
    route: (self, call, cx) =>
      addRoute(self, call.positional.length > 1 ? call.at(0).texts : [[""]], call.at(-1).chain, cx),
    to: (self, call, cx) => addRoute(self, [[""]], [call], cx),
    ...Object.fromEntries(
      ["get", "post", "put", "patch", "delete"].map((
        verb,
      ) => [verb, (self: Router, call: Args, cx: Context) =>
        void cx.routes.add(self, {
          ...handledBy(call.at(0)),
          verbs: [verb.toUpperCase()],
          paths: [[""]],
          site: call.site,
        })]
      ),
    ),
    configure: (self, call, cx) => void call.at(0).invoke([cx.handle(scope, self)]),
    wrap: (self, call, cx) => cx.routes.use(self, { guards: guardsIn([call.at(0)]), toAll: true }),
  },
};

export const actix: Model = {
  name: "Actix Web",
  docs: "https://actix.rs/docs/url-dispatch/",
  finds: ["endpoints"],
  packages: /^actix-web$/,
  imports: /\buse actix_web\b/,
  triggers: /\bApp::new\(|\bServiceConfig\b|\b(?:scope|resource)\("/,
  apis: [scope],
};
