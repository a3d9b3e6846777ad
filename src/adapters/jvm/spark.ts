import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call } from "../../code/adapter/views.ts";
import { HTTP_VERBS, type RequestShape, routeOf } from "../shared/handlers.ts";
import { COLON, concatenating } from "../shared/path_syntax.ts";
import { once } from "../shared/remembered.ts";
import { contractBy } from "./wire/context_calls.ts";

const REQUEST: RequestShape = {
  traced: [0],
  query: /^queryParam(s|OrDefault)$/,
  header: /^headers$/,
  cookie: /^cookie$/,
  contract: contractBy({ decode: "fromJson readValue" }),
};
const DECLARING = [...HTTP_VERBS.map((verb) => verb.toLowerCase()), "any", "trace", "connect", "webSocket", "path"]
  .join(" ");

/** A server, with the groups that are open. */
interface Service {
  open: Router[];
}

function newService(cx: Context): Service {
  return { open: [cx.routes.router(concatenating(COLON), { isApp: true })] };
}

/** The static functions share their open groups. */
const newStatics = (): Service => ({ open: [] });
const importers = once((cx) => new Set(cx.programIn(".").filesUsing("Spark")));

function declare({ open }: Service, call: Call, cx: Context): void {
  if (call.positional.length < 2) return;
  const router = open.at(-1) ?? newService(cx).open[0]!;
  if (call.name === "path") {
    open.push(cx.routes.group(router, call.at(0).texts));
    if (call.at(1).kind === "object") call.at(1).send("addRoutes");
    else call.at(1).invoke();
    return void open.pop();
  }
  // A media type may stand before the handler, and a renderer after it.
  const handler = call.at(call.at(1).kind === "text" ? 2 : 1);
  const verb = call.name === "webSocket" ? "WS" : call.name.toUpperCase();
  cx.routes.add(router, routeOf(call, [verb], call.at(0).texts, [handler], REQUEST));
}

/** A name that a wildcard imports has no origin, so its file has to name `Spark`. */
function callImported(call: Call, cx: Context): void {
  if (importers(cx).has(cx.file)) declare(cx.state(newStatics), call, cx);
}

const service: Api<Service> = {
  madeBy: ["Service.ignite"],
  types: ["spark.Service"],
  create: newService,
  methods: { ...each(DECLARING, declare), ...each("before after afterAfter", () => {}) },
};

export const spark: Adapter = {
  name: "Spark Java",
  docs: "https://sparkjava.com/documentation",
  finds: ["endpoints"],
  packages: /^com\.sparkjava:spark-core$/,
  imports: /^import (?:static )?spark\.(?:Spark|Service)\b/,
  triggers: /\bignite\(|(?:^[ \t]{1,80}|Spark\.|[{)] |-> )(?:path|get|post|put|patch|delete|any|webSocket)\(/m,
  apis: [service],
  rules: [
    rule(/\bSpark\.\w+$/, DECLARING, (call, cx) => declare(cx.state(newStatics), call, cx)),
    rule(/^\w+$/, DECLARING, callImported),
  ],
};
