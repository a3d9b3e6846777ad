import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Call, Declaration } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import type { Reply } from "../../inventory/types.ts";
import { accessAnnotations, capitalized, HTTP_VERBS } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { contractOf, inputsOf } from "./inputs.ts";
import { security } from "./security.ts";
import { wireAt } from "./wire/host_options.ts";
import { repliesOf, replyOf } from "./wire/replies.ts";

const VERBS = HTTP_VERBS.map((verb) => `Wolverine${capitalized(verb)}`);

/** A class's own prefix wins over that of its nearest namespace, and that over the one for all. They do not add up. */
function prefixesOf(handler: Declaration, options: Call[], cx: Context): Text[] {
  const own = handler.owner?.annotation("RoutePrefix");
  const namespace = /\bnamespace ([\w.]+)/.exec(cx.text(handler.site.file))?.[1] ?? "";
  const scopeOf = (option: Call) => option.at("forEndpointsInNamespace", 1).word ?? "";
  const [nearest] = options.filter((it) => !scopeOf(it) || `${namespace}.`.startsWith(`${scopeOf(it)}.`))
    .sort((a, b) => scopeOf(b).length - scopeOf(a).length);
  return (own ?? nearest)?.prefixes(0) ?? [[""]];
}

/** Of a tuple only the first value is sent, and the others are messages. A number is a status. */
function repliesOfEndpoint(handler: Declaration, cx: Context): Reply[] {
  const wire = wireAt(handler.site.file, "endpoints", cx);
  const whole = handler.resolvedType;
  const type = whole.kind === "tuple" ? whole.args[0]! : whole;
  if (handler.annotation("EmptyResponse")) return [{ status: 204 }];
  if (type.name === "int") return [];
  if (!type.declaration) return whole.kind === "tuple" && type.kind === "named" ? [] : repliesOf(handler, wire);
  const status = type.declaration.base("CreationResponse") ? 201 : type.declaration.base("AcceptResponse") ? 202 : 200;
  return [replyOf(status, wire.ofType(type.nonNull))];
}

export const wolverineHttp: Adapter = {
  name: "Wolverine HTTP",
  docs: "https://wolverinefx.net/guide/http/endpoints.html",
  finds: ["endpoints"],
  packages: /^WolverineFx\.Http/,
  imports: /\busing Wolverine\.Http\b/,
  security,
  scan(program, cx) {
    const options = program.callsOf("RoutePrefix").filter(({ path }) => path.length > 1);
    for (const handler of program.functionsUsing(`${VERBS.join(" ")} WolverineQuery`)) {
      if (handler.annotation("WolverineQuery")) {
        cx.gap("unread routes", "A route of the verb QUERY is not listed", handler.site);
      }
      for (const marked of handler.annotated(...VERBS)) {
        const prefixes = prefixesOf(handler, options, cx);
        cx.routes.add(cx.routes.router(BRACES, { isApp: true, site: marked.site, prefixes }), {
          verbs: [marked.name.slice("Wolverine".length).toUpperCase()],
          paths: marked.at("template", 0).texts,
          site: marked.site,
          handler,
          guards: accessAnnotations(...handler.owner?.lineage ?? [], handler),
          ...contractOf(handler, "endpoints"),
          responses: (cx) => repliesOfEndpoint(handler, cx),
          inputs: (names) => inputsOf(handler, names, false, "endpoints", cx),
        });
      }
    }
  },
};
