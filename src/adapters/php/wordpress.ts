import { type Adapter, type Context, rule } from "../../code/adapter/adapter.ts";
import type { PathSyntax } from "../../code/adapter/facts.ts";
import type { Guard } from "../../code/adapter/contract.ts";
import type { Call, Declaration } from "../../code/adapter/views.ts";
import { joinText } from "../../code/ir/text.ts";
import { verbsIn } from "../shared/handlers.ts";
import { regexToPath } from "../shared/path_syntax.ts";
import { handlerOf } from "./callables.ts";
import { endpointContract } from "./wordpress_contract.ts";

const SYNTAX: PathSyntax = { convert: regexToPath };

/** The constants of `WP_REST_Server`. */
const VERBS = new Map([
  ["READABLE", "GET"],
  ["CREATABLE", "POST"],
  ["EDITABLE", "POST,PUT,PATCH"],
  ["DELETABLE", "DELETE"],
  ["ALLMETHODS", "GET,POST,PUT,PATCH,DELETE"],
]);

function guardsOf(permission: Declaration | string | undefined): Guard[] {
  if (typeof permission === "object") {
    return permission.name ? [{ name: permission.name, label: permission.name, value: permission.value }] : [];
  }
  return permission && permission !== "__return_true" ? [permission] : [];
}

/** The options are those of one endpoint, or a list of several beside what they share. */
function register(call: Call, cx: Context): void {
  const options = call.at(2);
  const several = options.kind === "list" ? options.items : options.entries.map(([, value]) => value);
  const endpoints = options.get("callback").exists ? [options] : several.filter((it) => it.get("callback").exists);
  const prefixes = call.at(0).texts.map((namespace) => joinText("/wp-json/", namespace));
  const router = cx.routes.router(SYNTAX, { isApp: true, prefixes });
  if (endpoints.length === 0) cx.gap("computed routes", "The methods of this route are not known", call.site);
  for (const endpoint of endpoints) {
    const permission = handlerOf(endpoint.get("permission_callback"), cx);
    cx.routes.add(router, {
      ...endpointContract(endpoint, options.get("args"), permission),
      verbs: verbsIn(endpoint.get("methods"), ["GET"]),
      paths: call.at(1).texts,
      handler: handlerOf(endpoint.get("callback"), cx),
      guards: guardsOf(permission),
      site: call.site,
    });
  }
}

/** A plugin has no manifest that names WordPress, so the adapter is always enabled. */
export const wordPress: Adapter = {
  name: "WordPress",
  docs: "https://developer.wordpress.org/rest-api/extending-the-rest-api/adding-custom-endpoints/",
  finds: ["endpoints"],
  triggers: /\bregister_rest_route\(/,
  security: { seesAll: true },
  members: { WP_REST_Server: (key, cx) => VERBS.has(key) ? cx.value(VERBS.get(key)) : undefined },
  rules: [rule(/^register_rest_route$/, "register_rest_route", register)],
};
