// https://docs.rs/validator, https://docs.rs/garde, and the keywords of utoipa, schemars, Salvo and poem-openapi.
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import { bounded, scalarIn } from "../../shared/wire/compose.ts";
import { withKeywords } from "../../shared/wire/keywords.ts";
import { attributeOptions } from "../attributes.ts";

const FORMATS = new Map([["email", "email"], ["url", "uri"], ["ipv4", "ipv4"], ["ipv6", "ipv6"]]);

/** The attributes of a field that describe it, with those that Salvo and poem-openapi nest in theirs. */
export function describing(field: Declaration): Args[] {
  const own = field.annotated("schema", "param", "oai", "salvo");
  const nested = own.flatMap((it) => it.positional).filter(({ name }) => /^(schema|parameter|validator)$/.test(name));
  return [...own, ...nested.flatMap((it) => it.call ?? [])];
}

function keywordsIn({ named, positional }: Args): [string, string][] {
  const text = (value: Operand) => String(scalarIn(value) ?? "");
  // poem-openapi writes `maximum(value = "9")`, and the name of a function for a default.
  const inner = ({ name, call }: Operand): [string, string] => {
    const key = call?.at("exclusive").exists || call?.at(0).name === "exclusive" ? `exclusive_${name}` : name;
    return [key, call ? text(call.at("value")) : "true"];
  };
  return [
    ...named.filter(([key]) => key !== "format").map(([key, value]): [string, string] => [key, text(value)]),
    ...positional.filter(({ name }) => name !== "default").map(inner),
  ];
}

function validated(schema: Schema, field: Declaration): Schema {
  const rules = attributeOptions(field, "validate", "garde", "schemars");
  const [length, range] = [rules.inner("length"), rules.inner("range")];
  const limits = length ?? range;
  const [above, below] = [range?.at("exclusive_min").number, range?.at("exclusive_max").number];
  const format = [...FORMATS].find(([rule]) => rules.has(rule))?.[1];
  return {
    ...limits && schema.type
      ? bounded(schema, limits.at("min", "equal").number, limits.at("max", "equal").number)
      : schema,
    ...above !== undefined && { exclusiveMinimum: above },
    ...below !== undefined && { exclusiveMaximum: below },
    ...format && { format },
  };
}

export function constrained(schema: Schema, field: Declaration): Schema {
  const keywords = describing(field).flatMap((it) =>
    keywordsIn(it).filter(([key]) => key !== "default" || it.name !== "oai")
  );
  return {
    ...withKeywords(validated(schema, field), keywords),
    ...field.annotation("deprecated") && { deprecated: true },
  };
}
