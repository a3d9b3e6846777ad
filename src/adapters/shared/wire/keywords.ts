// The keywords of JSON Schema, as tags, comments and annotations give them in text.
import type { Scalar, Schema } from "../../../inventory/types.ts";

const LIMITS = "minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems";
const FLAGS = "readOnly writeOnly deprecated";
const TEXTS = "format pattern description";

const plain = (key: string) => key.toLowerCase().replace(/[_ ]/g, "");
const byPlainName = (keys: string) => new Map(keys.split(" ").map((key) => [plain(key), key]));
const [LIMIT_NAMED, FLAG_NAMED, TEXT_NAMED] = [byPlainName(LIMITS), byPlainName(FLAGS), byPlainName(TEXTS)];

/** A text as a value of a schema's type. */
export function scalarOfText(text: string, { type }: Schema): Scalar {
  const types = [type].flat();
  if (types.includes("boolean") && /^(true|false)$/.test(text)) return text === "true";
  const isNumeric = types.includes("integer") || types.includes("number");
  return isNumeric && text !== "" && Number.isFinite(Number(text)) ? Number(text) : text;
}

function withCases(schema: Schema, text: string): Schema {
  if (schema.items) return { ...schema, items: withCases(schema.items, text) };
  const cases = text.split(",").map((it) => scalarOfText(it.trim().replace(/^["']|["']$/g, ""), schema));
  return { ...schema, enum: [schema.type].flat().includes("null") ? [...cases, null] : cases };
}

function withKeyword(schema: Schema, [written, text]: [string, string]): Schema {
  const key = plain(written);
  if (text === "") return schema;
  if (key === "enum" || key === "enums") return withCases(schema, text);
  if (key === "default") return schema.items ? schema : { ...schema, default: scalarOfText(text, schema) };
  if (LIMIT_NAMED.has(key) && Number.isFinite(Number(text))) {
    return { ...schema, [LIMIT_NAMED.get(key)!]: Number(text) };
  }
  if (FLAG_NAMED.has(key) && text === "true") return { ...schema, [FLAG_NAMED.get(key)!]: true };
  return TEXT_NAMED.has(key) ? { ...schema, [TEXT_NAMED.get(key)!]: text } : schema;
}

/** A schema with the keywords among some pairs, whatever their casing. Cases stand between commas. */
export function withKeywords(schema: Schema, pairs: [key: string, text: string][]): Schema {
  return pairs.reduce(withKeyword, schema);
}
