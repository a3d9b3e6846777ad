import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Annotation, Call, Operand } from "../../code/adapter/views.ts";
import { HTTP_VERBS } from "../shared/handlers.ts";
import { ANGLES } from "../shared/path_syntax.ts";
import { namedInUri } from "./contract/parameters.ts";
import { handledBy, isUnread, verbsOf } from "./handlers.ts";
import { security } from "./security.ts";

const MACROS = [...HTTP_VERBS.map((verb) => verb.toLowerCase()), "route"];

/** `route` takes its verb before the path or its verbs by name, and answers every verb if it is given none. */
function verbsDeclared(macro: Annotation): string[] {
  if (macro.name !== "route") return [macro.name.toUpperCase()];
  const given = macro.at("uri", "path").exists ? macro.at("method", 0) : macro.at("method", "methods");
  return given.exists ? given.items.map(({ name }) => name.toUpperCase()) : ["ANY"];
}

function addRoutes(group: Router, routes: Operand, cx: Context): void {
  for (const target of routes.items) {
    if (isUnread(target)) cx.gap("computed routes", "The routes of this mount could not be read", routes.site);
    for (const macro of target.declaration?.annotated(...MACROS) ?? []) {
      const handled = handledBy(target);
      const template = macro.at("uri", "path", 0).word;
      cx.routes.add(group, {
        ...handled,
        verbs: verbsOf(handled, verbsDeclared(macro)),
        paths: [[template?.split("?")[0] ?? {}]],
        site: macro.site,
        parameters: (cx, target) => [...namedInUri(template ?? "", target.handler), ...handled.parameters!(cx, target)],
      });
    }
  }
}

const rocketApi: Api<Router> = {
  madeBy: ["rocket.build", "rocket.custom", "rocket.ignite", "Rocket.build"],
  types: ["Rocket"],
  create: (cx) => cx.routes.router(ANGLES, { isApp: true }),
  adopts: (call) => call.name === "mount" && call.at(0).kind === "text",
  methods: {
    mount: (self, call, cx) => addRoutes(cx.routes.group(self, call.at(0).texts), call.at(1), cx),
    register() {},
  },
};

/** After the application, the base and the settings come pairs of a path and its routes with their documentation. */
function mountDocumented(call: Call, cx: Context): void {
  const [app = rocketApi.create(cx)] = call.at(0).states(rocketApi);
  const base = cx.routes.group(app, call.at(1).texts);
  for (let position = 3; position < call.positional.length; position += 2) {
    const pair = call.at(position + 1);
    addRoutes(cx.routes.group(base, call.at(position).texts), pair.elements[0] ?? pair, cx);
  }
}

export const rocket: Adapter = {
  name: "Rocket",
  docs: "https://rocket.rs/guide/v0.5/overview/#mounting",
  finds: ["endpoints"],
  packages: /^rocket$/,
  imports: /\b(use|extern crate) rocket\b/,
  triggers: /\brocket::(?:build|custom|ignite)\(|\.mount\(|\bmount_endpoints_and_merged_docs!/,
  apis: [rocketApi],
  security,
  rules: [
    rule(/./, "routes! openapi_get_routes!", (call, cx) => cx.value(call.positional)),
    // https://docs.rs/rocket_okapi
    rule(/./, "openapi_get_routes_spec!", (call, cx) => cx.value([cx.value(call.positional)])),
    rule(/./, "mount_endpoints_and_merged_docs!", mountDocumented),
  ],
};
