// https://pkg.go.dev/encoding/json#Marshal, with the rules of https://pkg.go.dev/github.com/go-playground/validator/v10
import type { Declaration, Type } from "../../code/adapter/views.ts";
import { unknownSchema } from "../../inventory/schemas.ts";
import type { Schema } from "../../inventory/types.ts";
import { bounded, enumOf, merged, objectOf } from "../shared/wire/compose.ts";
import { described, type Serializer, type Wire } from "../shared/wire/wire.ts";

const LIBRARY_TYPES: Record<string, Schema> = {
  "time.Time": { type: "string", format: "date-time" },
  "time.Duration": { type: "integer" },
  "encoding/json.Number": { type: "number" },
};
const FORMATS: Record<string, string> = { email: "email", url: "uri", uri: "uri", uuid: "uuid", uuid4: "uuid" };

/** The name in a tag, then its options. */
export function tagOf(field: Declaration, key: string): string[] {
  return field.annotation(key)?.at(0).word?.split(",") ?? [];
}

/** The rules of a field's validator that apply to the field itself. */
function rulesOf(field: Declaration): Map<string, string | undefined> {
  const rules = [...tagOf(field, "binding"), ...tagOf(field, "validate")];
  const own = rules.includes("dive") ? rules.slice(0, rules.indexOf("dive")) : rules;
  return new Map(own.map((rule) => rule.split("=") as [string, string | undefined]));
}

export function constrained(schema: Schema, field: Declaration): Schema {
  const rules = rulesOf(field);
  const limit = (...names: string[]) => names.map((it) => Number(rules.get(it))).find(Number.isFinite);
  const format = [...rules.keys()].map((it) => FORMATS[it]).find((it) => typeof it === "string");
  const cases = schema.type === "string" ? rules.get("oneof")?.split(" ") : undefined;
  const narrowed = { ...schema, ...format && { format }, ...cases && enumOf(cases) };
  return schema.type ? bounded(narrowed, limit("min", "gte", "len"), limit("max", "lte", "len")) : schema;
}

function ofField(owner: Type, field: Declaration, wire: Wire): Schema | undefined {
  const [name, ...options] = tagOf(field, "json");
  const isEmbedded = field.has("embedded") && !name;
  if ((name === "-" && options.length === 0) || (!isEmbedded && !/^\p{Lu}/u.test(field.name))) return undefined;
  const schema: Schema = options.includes("string") ? { type: "string" } : wire.ofType(owner.typeOf(field));
  if (isEmbedded) return wire.contentOf(schema);
  // A decoder takes an object that lacks any field, so only a validator requires one.
  const required = rulesOf(field).has("required");
  return objectOf([{ name: name || field.name, schema: described(constrained(schema, field), field), required }]);
}

export const encodingJson: Serializer = {
  key: "encoding/json",
  nameOf: (field) => tagOf(field, "json")[0] || field.name,
  ofType(type) {
    if (type.kind === "list" && /^(byte|uint8)$/.test(type.args[0]!.name)) return { type: "string", format: "byte" };
    return Object.hasOwn(LIBRARY_TYPES, type.origin ?? "") ? LIBRARY_TYPES[type.origin!] : undefined;
  },
  ofClass(type, declaration, wire) {
    if (declaration.has("interface")) return unknownSchema("it may be any value");
    if (type.underlying !== type) return wire.ofType(type.underlying);
    // A struct's own fields hide those that it embeds.
    const fields = declaration.ownFields.toSorted((a, b) => Number(b.has("embedded")) - Number(a.has("embedded")));
    return merged(fields.flatMap((field) => ofField(type, field, wire) ?? []));
  },
};
