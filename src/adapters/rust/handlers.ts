// What the web frameworks share: handlers that take their inputs as extractors, and values that hide routes.
import type { Route } from "../../code/adapter/facts.ts";
import type { Declaration, Operand } from "../../code/adapter/views.ts";
import type { Parameter } from "../../inventory/types.ts";
import { typeName } from "../shared/handlers.ts";
import { attributeOptions, renamed } from "./attributes.ts";

const MAX_FLATTENED = 4;

/** The fields of a struct under the names that Serde or Rocket gives them. */
export function queryFields(type: Declaration | undefined, depth = 0): Parameter[] {
  if (!type || type.has("enum") || depth > MAX_FLATTENED) return [];
  const shared = attributeOptions(type, "serde");
  return type.fields.flatMap((field) => {
    const options = attributeOptions(field, "serde", "field");
    if (options.has("flatten")) return queryFields(field.type.declaration, depth + 1);
    if (options.has("skip") || options.has("skip_deserializing")) return [];
    const name = options.word("rename", "name") ?? renamed(field.name, shared.word("rename_all"));
    const required = !field.type.isNullable && !options.has("default") && !shared.has("default");
    return { name, in: "query" as const, type: typeName(field.type), required };
  });
}

/** A route's handler, with the extractors that restrict access as guards. */
export function handledBy(target: Operand): Pick<Route, "handler" | "guards" | "inputs"> {
  const handler = target.declaration;
  const types = handler?.parameters.map(({ type }) => type) ?? [];
  const wrapped = (name: RegExp) =>
    types.filter((type) => name.test(type.name)).flatMap(({ typeArgs }) => typeArgs.slice(0, 1));
  return {
    handler: handler ?? target.label,
    guards: types.map(({ name }) => name).filter((name) => /Auth|Claims|Admin|Token|User(View)?$|Headers$/.test(name)),
    inputs: () => ({
      parameters: wrapped(/Query$/).flatMap(({ declaration }) => queryFields(declaration)),
      body: wrapped(/(Json|Form)$/).map(typeName)[0],
    }),
  };
}

function upgrades(handler: Declaration): boolean {
  return handler.parameters.some(({ type }) => type.name === "WebSocket") ||
    handler.uses("WebSocketUpgrade WsResponseBuilder actix_ws.handle ws.start*");
}

/** `WS` for a handler that upgrades its request, else the declared verbs. */
export function verbsOf({ handler }: Pick<Route, "handler">, declared: string[]): string[] {
  return typeof handler === "object" && upgrades(handler) ? ["WS"] : declared;
}

/** Whether a value comes from code that was not read: a macro, a name that leads nowhere, or a library's own routes. */
export function isUnread({ kind, origin = "" }: Operand): boolean {
  return kind === "unknown" || (kind === "library" && /^\w+([!(]|$)|rout(es|er)\(\)$/.test(origin));
}
