// A schema in words.
import { referredBy } from "../../../src/inventory/schemas.ts";
import type { Schema } from "../../../src/inventory/types.ts";
import { firstFew } from "../../../src/output/formats/terminal_text.ts";

const BOUNDS: [keyof Schema, (value: unknown) => string][] = [
  ["minimum", (it) => `≥ ${it}`],
  ["exclusiveMinimum", (it) => `> ${it}`],
  ["maximum", (it) => `≤ ${it}`],
  ["exclusiveMaximum", (it) => `< ${it}`],
  ["minLength", (it) => `length ≥ ${it}`],
  ["maxLength", (it) => `length ≤ ${it}`],
  ["minItems", (it) => `items ≥ ${it}`],
  ["maxItems", (it) => `items ≤ ${it}`],
  ["pattern", (it) => `matches ${it}`],
  ["default", (it) => `default ${JSON.stringify(it)}`],
];
const FLAGS = { readOnly: "read only", writeOnly: "write only", deprecated: "deprecated" } as const;
const MAX_VALUES = 20;

/** A type in pieces, in which each named schema stands apart, so that it can be a link. */
export function typePieces(schema: Schema): (string | { name: string })[] {
  const { type = [], items, prefixItems, anyOf, additionalProperties, properties, format } = schema;
  const name = referredBy(schema);
  if (name !== undefined) return [{ name }];
  const between = (separator: string, parts: ReturnType<typeof typePieces>[]) =>
    parts.flatMap((part, index) => index > 0 ? [separator, ...part] : part);
  if (anyOf) return between(" or ", anyOf.map(typePieces));
  const alternatives = [type].flat().map((it) => {
    if (it === "array" && prefixItems) return ["[", ...between(", ", prefixItems.map(typePieces)), "]"];
    if (it === "array" && items) return ["list of ", ...typePieces(items)];
    if (it === "object" && additionalProperties && !properties) return ["map of ", ...typePieces(additionalProperties)];
    return [format && it !== "null" ? `${it} (${format})` : it];
  });
  if (alternatives.length > 0) return between(" or ", alternatives);
  return [properties ? "object" : schema.enum ? "enum" : schema["x-unknown"] ? "unknown" : "any"];
}

export function typeText(schema: Schema): string {
  return typePieces(schema).map((piece) => typeof piece === "string" ? piece : piece.name).join("");
}

/** What a schema says beside its type. */
export function notesOn(schema: Schema): string[] {
  const unknown = schema["x-unknown"];
  return [
    ...schema.enum ? [`one of ${firstFew(schema.enum.map((it) => JSON.stringify(it)), MAX_VALUES)}`] : [],
    ...BOUNDS.filter(([key]) => schema[key] !== undefined).map(([key, say]) => say(schema[key])),
    ...Object.entries(FLAGS).filter(([key]) => schema[key as keyof Schema]).map(([, text]) => text),
    ...unknown ? [schema.properties ? `may have more fields: ${unknown}` : unknown] : [],
  ];
}
