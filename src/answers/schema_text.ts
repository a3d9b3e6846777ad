// Schemas in the notation of a type, which people and models read faster than JSON Schema.
import { isUnknown, referredBy } from "../inventory/schemas.ts";
import type { Schema } from "../inventory/types.ts";

const BOUNDS = {
  minimum: "≥",
  exclusiveMinimum: ">",
  maximum: "≤",
  exclusiveMaximum: "<",
  minLength: "length ≥",
  maxLength: "length ≤",
  minItems: "items ≥",
  maxItems: "items ≤",
} as const;
const FLAGS = { readOnly: "read-only", writeOnly: "write-only", deprecated: "deprecated" } as const;
const PLAIN_KEY = /^[\p{L}\p{N}_$@.-]+$/u;

/** `{ id: integer, tags?: Tag[] | null, … }` on one line. A named schema is its name, and `…` stands for unknown fields. */
export function schemaText(schema: Schema | undefined): string {
  if (!schema) return "unknown";
  const notes = [
    ...schema.format ? [schema.format] : [],
    ...keysOf(BOUNDS).filter((key) => schema[key] !== undefined).map((key) => `${BOUNDS[key]} ${schema[key]}`),
    ...schema.pattern ? [`matches ${schema.pattern}`] : [],
    ...keysOf(FLAGS).filter((key) => schema[key]).map((key) => FLAGS[key]),
  ];
  const fallback = schema.default === undefined ? "" : ` = ${JSON.stringify(schema.default)}`;
  return choicesOf(schema).join(" | ") + (notes.length > 0 ? ` (${notes.join(", ")})` : "") + fallback;
}

/** Each property as `name?: type`, and what stands for the others. */
export function fieldTexts(schema: Schema): string[] {
  const { properties = {}, additionalProperties } = schema;
  const required = new Set(schema.required);
  return [
    ...Object.entries(properties).map(([key, it]) =>
      `${PLAIN_KEY.test(key) ? key : JSON.stringify(key)}${required.has(key) ? "" : "?"}: ${schemaText(it)}`
    ),
    ...additionalProperties ? [`[key]: ${schemaText(additionalProperties)}`] : [],
    ...isUnknown(schema) ? ["…"] : [],
  ];
}

function choicesOf(schema: Schema): string[] {
  if (schema.$ref) return [referredBy(schema)!];
  if (schema.anyOf) return schema.anyOf.map(schemaText);
  if (schema.enum) return schema.enum.map((it) => JSON.stringify(it));
  return [schema.type ?? (schema.properties ? "object" : "unknown")].flat().map((type) => {
    if (type === "array") return listText(schema);
    if (type !== "object") return type;
    const fields = fieldTexts(schema);
    if (fields.length > 0) return `{ ${fields.join(", ")} }`;
    return schema.properties ? "{}" : type;
  });
}

function listText({ items, prefixItems }: Schema): string {
  if (prefixItems) return `[${prefixItems.map(schemaText).join(", ")}]`;
  const item = schemaText(items);
  const isOneTerm = !item.includes(" ") || (items?.type === "object" && item.endsWith("}"));
  return isOneTerm ? `${item}[]` : `(${item})[]`;
}

function keysOf<T extends object>(table: T): (keyof T)[] {
  return Object.keys(table) as (keyof T)[];
}
