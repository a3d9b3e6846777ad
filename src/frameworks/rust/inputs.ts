// Handlers of Actix Web and Axum take their inputs as extractors.
import type { Parameter } from "../../inventory/types.ts";
import type { Route } from "../../model/facts.ts";
import { typeName } from "../../model/handlers.ts";
import { camelCase, kebabCase } from "../../formats/inflection.ts";
import type { Declaration, Operand } from "../../model/views.ts";

/** The fields of a struct under the names that Serde or Rocket gives them. */
export function queryFields(type: Declaration | undefined, depth = 0): Parameter[] {
  const style = type?.annotated("serde").map((it) => it.at("rename_all").word).find(Boolean);
  return (depth > 4 ? [] : type?.fields ?? []).flatMap((field) => {
    const options = field.annotated("serde", "field");
    const flags = options.flatMap(({ positional }) => positional).map(({ name }) => name);
    if (flags.includes("flatten")) return queryFields(field.type.declaration, depth + 1);
    const styled = style === "camelCase"
      ? camelCase(field.name)
      : style === "kebab-case"
      ? kebabCase(field.name)
      : field.name;
    const name = options.map((it) => it.at("rename", "name").word).find(Boolean) ?? styled;
    const hasDefault = flags.includes("default") || options.some((it) => it.at("default").exists);
    return flags.includes("skip")
      ? []
      : { name, in: "query" as const, type: typeName(field.type), required: !field.type.isNullable && !hasDefault };
  });
}

/** A route's handler, with the extractors that restrict access as guards. */
export function handledBy(target: Operand): Pick<Route, "handler" | "guards" | "inputs"> {
  const handler = target.declaration;
  const types = handler?.parameters.map(({ type }) => type) ?? [];
  const wrapped = (name: RegExp) =>
    types.filter((type) => name.test(type.name)).flatMap(({ typeArgs }) => typeArgs.slice(0, 1));
  return {
    handler: handler ?? target.written,
    guards: types.map(({ name }) => name).filter((name) => /Auth|Claims|Admin|Token|User(View)?$|Headers$/.test(name)),
    inputs: () => ({
      parameters: wrapped(/Query$/).flatMap(({ declaration }) => queryFields(declaration)),
      body: wrapped(/(Json|Form)$/).map(typeName)[0],
    }),
  };
}
