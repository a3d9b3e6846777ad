import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { type RequestShape, routeOf, statesWithin, verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { newContracts, scanContracts } from "./http4k_contracts.ts";
import { unseenGuards } from "./wire/context_calls.ts";

const REQUEST: RequestShape = {
  traced: [0],
  query: /^quer(y|ies)$/,
  header: /^header$/,
  contract: { checks: unseenGuards },
};

const router: Api<Router> = { create: (cx) => cx.routes.router(BRACES, { isApp: true }), methods: {} };

/** An entry is `path bind verb to handler`, `verb to handler`, `path bind routes`, routes, or a list of entries. */
function addEntry(self: Router, entry: Operand, holder: Call, cx: Context): void {
  const [first, handler] = entry.kind === "list" ? entry.elements : [entry];
  const bound = first?.call?.name === "bind" ? first.call as Call : undefined;
  const verbs = first ? verbsIn(bound?.at(0) ?? first) : [];
  if (handler && verbs.length > 0 && first!.kind !== "list") {
    const paths = bound?.receiver.texts ?? [[""]];
    return void cx.routes.add(self, routeOf(bound ?? holder, verbs, paths, [handler], REQUEST));
  }
  if (entry.kind === "list") return entry.elements.forEach((it) => addEntry(self, it, holder, cx));
  const children = statesWithin(bound?.at(0) ?? entry, router);
  for (const child of children) cx.routes.mount(self, bound?.receiver.texts ?? [[""]], child);
  if (bound && children.length === 0 && bound.at(0).kind === "function") {
    cx.routes.add(self, routeOf(bound, ["ANY"], bound.receiver.texts, [bound.at(0)], REQUEST));
  } else if (children.length === 0 && !/^(static|singlePageApp)$/.test((bound?.at(0) ?? entry).name)) {
    cx.gap("computed routes", "The routes of this entry are not known", entry.site);
  }
}

function routes(call: Call, cx: Context): Operand {
  const self = router.create(cx);
  for (const entry of call.positional) addEntry(self, entry, call, cx);
  return cx.handle(router, self);
}

function contract(call: Call, cx: Context): Operand | undefined {
  // Kotlin has a `contract` of its own.
  const block = call.at(-1).declaration;
  if (!block?.uses("routes")) return undefined;
  const self = router.create(cx);
  cx.state(newContracts).push({ router: self, block });
  return cx.handle(router, self);
}

export const http4k: Adapter = {
  name: "http4k",
  docs: "https://www.http4k.org/ecosystem/http4k/reference/core/",
  finds: ["endpoints"],
  packages: /^org\.http4k:/,
  imports: /^import org\.http4k\./,
  triggers: /\broutes\(|\bcontract \{|\b(?:websockets|sse)\(/,
  apis: [router],
  rules: [
    rule(/^(org\.http4k\.routing\.)?routes$/, "routes", routes),
    rule(
      /^org\.http4k\.routing\./,
      "websockets sse",
      (call, cx) => cx.gap("unread routes", `The routes of ${call.name} are not listed`, call.site),
    ),
    rule(/^(org\.http4k\.contract\.)?contract$/, "contract", contract),
  ],
  scan: scanContracts,
};
