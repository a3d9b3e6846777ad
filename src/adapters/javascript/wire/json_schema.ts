// https://json-schema.org/understanding-json-schema/reference, with OpenAPI's `nullable`.
import type { Operand } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import { capped } from "../../../inventory/guard.ts";
import type { JsonType, Schema } from "../../../inventory/types.ts";
import { anyOf, enumOf, listOf, mapOf, nullable, objectOf } from "../../shared/wire/compose.ts";
import type { Builders } from "./builders.ts";
import { allOf, ANY_VALUE, BINARY, enumIn, literalIn, patternIn } from "./objects.ts";

const TYPES = ["string", "number", "integer", "boolean", "array", "object", "null"];
const LIMITS = "minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems".split(" ");
const MARKS = ["readOnly", "writeOnly", "deprecated"];

/** A schema with the keywords of an object that narrow or describe a value. */
export function withKeywords(schema: Schema, options: Operand): Schema {
  if (options.kind !== "object") return schema;
  const keywords = options.entries.map(([key, value]) => [key, keywordIn(key, value)]);
  const narrowed = { ...schema, ...Object.fromEntries(keywords.filter(([, it]) => it !== undefined)) };
  return options.get("nullable").flag ? nullable(narrowed) : narrowed;
}

function keywordIn(key: string, value: Operand): unknown {
  if (LIMITS.includes(key)) return Number.isFinite(value.number) ? value.number : undefined;
  if (MARKS.includes(key)) return value.flag || undefined;
  if (key === "description") return capped(value.word?.trim().split("\n", 1)[0] ?? "") || undefined;
  if (key === "default") return literalIn(value);
  return key === "pattern" ? patternIn(value) : key === "format" ? value.word : undefined;
}

/** Whether an object is a schema, and not the keys of one. */
export function isJsonSchema(value: Operand): boolean {
  const type = value.get("type");
  if (type.kind === "text" || type.kind === "list" || value.get("$ref").exists) return true;
  const isKeyed = value.get("properties").kind === "object" && value.get("properties").get("type").kind !== "text";
  return isKeyed || ["anyOf", "oneOf", "allOf", "enum"].some((key) => value.get(key).kind === "list");
}

export function ofJsonSchema(value: Operand, builders: Builders): Schema {
  return withKeywords(formOf(value, builders), value);
}

function formOf(value: Operand, builders: Builders): Schema {
  const each = (key: string) => value.get(key).elements.map((it) => builders.schemaOf(it));
  if (value.get("$ref").exists) return builders.referredBy(value.get("$ref"));
  if (value.get("enum").exists) return enumIn(value.get("enum"));
  const constant = literalIn(value.get("const"));
  if (constant !== undefined) return enumOf([constant]);
  const choices = [...each("anyOf"), ...each("oneOf")];
  const hasOwn = value.get("properties").exists;
  const parts = [...each("allOf"), ...choices.length > 0 && !hasOwn ? [anyOf(choices)] : []];
  if (parts.length > 0) return allOf(hasOwn ? [...parts, ofObject(value, builders)] : parts, builders.cx);
  const named = value.get("type").words;
  if (named.includes("file")) return BINARY;
  const types = named.filter((it) => TYPES.includes(it)) as JsonType[];
  const type = types.length > 1 ? types : types[0];
  if (hasOwn || types.includes("object")) return { ...ofObject(value, builders), ...type && { type } };
  if (!types.includes("array")) return type ? { type } : ANY_VALUE;
  const items = value.get("items");
  if (items.kind === "list") return { type, prefixItems: each("items") };
  return { ...listOf(items.exists ? builders.schemaOf(items) : ANY_VALUE), type };
}

function ofObject(value: Operand, builders: Builders): Schema {
  const [properties, others] = [value.get("properties"), value.get("additionalProperties")];
  if (!properties.exists) {
    return mapOf(others.kind === "object" || others.kind === "library" ? builders.schemaOf(others) : ANY_VALUE);
  }
  if (properties.kind !== "object") return { type: "object", ...unknownSchema("its properties are computed") };
  const required = value.get("required").words;
  return objectOf(
    properties.entries.map(([name, it]) => ({
      name,
      schema: builders.schemaOf(it),
      required: required.includes(name),
    })),
    properties.spreads.length > 0 ? "some of its properties are computed" : undefined,
  );
}
