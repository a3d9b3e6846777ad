import { type Adapter, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Operand } from "../../code/adapter/views.ts";
import type { Schema } from "../../inventory/types.ts";
import { guardsIn, handlerIn, HTTP_VERBS, verbsIn } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { enumOf, objectOf } from "../shared/wire/compose.ts";
import { jsonReply } from "../shared/wire/replies.ts";
import { spreadInput } from "./contracts/declared.ts";
import { expressRouter } from "./express.ts";
import { ofSchemaOrClass } from "./wire/typescript.ts";

const MAX_DEPTH = 12;

/** A key is a path, a verb and a path, or a verb alone where it holds an endpoint. */
function readKey(key: string, holdsEndpoint: boolean): { verb?: string; path: string } {
  const [first, ...rest] = key.trim().split(" ");
  const verb = first!.toUpperCase();
  return holdsEndpoint && HTTP_VERBS.includes(verb) ? { verb, path: rest.join("") } : { path: key };
}

/** The default result handler puts the output under `data`. */
function enveloped(output: Operand, cx: Context): Schema {
  return objectOf([
    { name: "status", schema: enumOf(["success"]), required: true },
    { name: "data", schema: ofSchemaOrClass(output, cx), required: true },
  ]);
}

function addRouting(router: Router, routing: Operand, above: string, cx: Context, depth = 0): void {
  if (routing.kind !== "object" || depth > MAX_DEPTH) {
    return cx.gap("computed routes", "This part of the routing could not be read", routing.site);
  }
  for (const [key, part] of routing.entries.filter(([, it]) => !it.is("ServeStatic"))) {
    const stepNamed = (pattern: RegExp) => part.chain.filter(({ name }) => pattern.test(name));
    const [built] = stepNamed(/^build(Void)?$/);
    const { verb, path: own } = readKey(key, built !== undefined);
    const path = `${above}/${own}`;
    const inner = stepNamed(/^(nest|DependsOnMethod)$/).map((it) => it.at(0));
    for (const it of inner.length > 0 || built ? inner : [part]) addRouting(router, it, path, cx, depth + 1);
    if (!built) continue;
    const verbs = verb ? [verb] : verbsIn(built.at("method", "methods"), ["GET"]);
    cx.routes.add(router, {
      verbs,
      paths: [[path]],
      site: built.site,
      handler: handlerIn(built.at("handler")).handler,
      guards: guardsIn(stepNamed(/^add(Express)?Middleware$/).map((it) => it.at(0))),
      description: built.at("summary", "shortDescription", "description").word,
      ...spreadInput([built.at("input")].filter(({ exists }) => exists), /^(GET|DELETE)$/.test(verbs[0]!), cx),
      responses: () =>
        part.origin?.includes(".defaultEndpointsFactory") ? [jsonReply(200, enveloped(built.at("output"), cx))] : [],
    });
  }
}

export const expressZodApi: Adapter = {
  name: "Express Zod API",
  docs: "https://github.com/RobinTail/express-zod-api#routing",
  finds: ["endpoints"],
  packages: /^express-zod-api$/,
  triggers: /\b(?:createServer|attachRouting)\(/,
  rules: [
    rule(/^express-zod-api\./, "createConfig", (call) => call.at(0)),
    rule(/^express-zod-api\./, "createServer attachRouting", (call, cx) => {
      const [given] = call.at(0).get("app").states(expressRouter);
      addRouting(given ?? cx.routes.router(COLON, { isApp: true }), call.at(1), "", cx);
    }),
  ],
};
