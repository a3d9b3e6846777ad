// What the web frameworks share: handlers that take their inputs as extractors, and values that hide routes.
import type { Context } from "../../code/adapter/adapter.ts";
import type { Route } from "../../code/adapter/facts.ts";
import type { Args, Declaration, Operand } from "../../code/adapter/views.ts";
import { verbsIn } from "../shared/handlers.ts";
import { contractOf } from "./contract/mod.ts";
import { extractorGuards } from "./security.ts";

/** A route's handler with its contract, and the extractors that restrict access as guards. */
export function handledBy(target: Operand): Omit<Route, "verbs" | "paths" | "site"> {
  const handler = target.declaration;
  return { ...contractOf(handler), handler: handler ?? target.label, guards: extractorGuards(handler) };
}

function upgrades(handler: Declaration): boolean {
  return handler.parameters.some(({ type }) => type.name === "WebSocket") ||
    handler.uses("WebSocketUpgrade WsResponseBuilder actix_ws.handle ws.start ws.start_with_*");
}

/** `WS` for a handler that upgrades its request, else the declared verbs. */
export function verbsOf({ handler }: Pick<Route, "handler">, declared: string[]): string[] {
  return typeof handler === "object" && upgrades(handler) ? ["WS"] : declared;
}

/** The verbs of an attribute such as `#[route("/", method = "GET", method = "PUT")]`. */
export function verbsGivenTo({ named }: Args): string[] {
  return named.filter(([key]) => key === "method").flatMap(([, verb]) => verbsIn(verb));
}

/** The verbs in a handler's `#[utoipa::path]`. */
export function documentedVerbs(handler: Operand, cx: Context): string[] {
  const given = handler.declaration?.annotation("path")?.positional ?? [];
  const words = given.flatMap((it) => it.name === "method" ? it.call?.positional ?? [] : it);
  return words.flatMap(({ name }) => verbsIn(cx.value(name)));
}

/** Whether a value comes from code that was not read: a macro, a name that leads nowhere, or a library's own routes. */
export function isUnread({ kind, origin = "" }: Operand): boolean {
  return kind === "unknown" || (kind === "library" && /^\w+([!(]|$)|rout(es|er)\(\)$/.test(origin));
}
