// Makes schemas out of others.
import { isUnknown, unknownSchema, withParts } from "../../../inventory/schemas.ts";
import { isSecret, readsAsWords, secrecyOf } from "../../../inventory/secrets/names.ts";
import { MASK } from "../../../inventory/secrets/shapes.ts";
import type { JsonType, Scalar, Schema } from "../../../inventory/types.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import { defaultWordOf, type Text } from "../../../code/ir/text.ts";
import { schemaOfScalar } from "./scalars.ts";

const MAX_ALTERNATIVES = 32;

/** One key of an object, under its name on the wire. */
export interface Property {
  name: string;
  schema: Schema;
  required: boolean;
}

/** An object. A later property replaces an earlier of its name. `more` says why there may be others. */
export function objectOf(properties: Property[], more?: string): Schema {
  const distinct = [...new Map(properties.map((it) => [it.name, it])).values()];
  const required = distinct.filter((it) => it.required).map(({ name }) => name);
  return {
    type: "object",
    properties: Object.fromEntries(distinct.map(({ name, schema }) => [name, withoutSecretDefault(name, schema)])),
    ...required.length > 0 && { required },
    ...more && unknownSchema(more),
  };
}

/** Under a secret's name, a default is a secret, and so is a fixed value. A choice of words, as of `token`, is none. */
export function withoutSecretDefault(name: string, schema: Schema): Schema {
  if (!secrecyOf(name)) return schema;
  const { default: fallback, enum: values, ...rest } = withParts(
    schema,
    (part) => schema.properties ? part : withoutSecretDefault(name, part),
  );
  const texts = values?.filter((it) => typeof it === "string") ?? [];
  const holdsSecret = texts.some((it) => isSecret(name, it) && (texts.length === 1 || !readsAsWords(it)));
  return {
    ...rest,
    ...values && !holdsSecret && { enum: values },
    ...fallback !== undefined && typeof fallback !== "string" && { default: fallback },
  };
}

/** The properties of a schema that is no reference. */
export function propertiesOf({ properties = {}, required = [] }: Schema): Property[] {
  const needed = new Set(required);
  return Object.entries(properties).map(([name, schema]) => ({ name, schema, required: needed.has(name) }));
}

/** One object with the properties of several schemas that are no references. */
export function merged(parts: Schema[]): Schema {
  const open = parts.find((it) => isUnknown(it) || (it.anyOf && !it.properties));
  return objectOf(parts.flatMap(propertiesOf), open && (open["x-unknown"] ?? "a part of it is a choice"));
}

export function listOf(items: Schema): Schema {
  return { type: "array", items };
}

export function mapOf(values: Schema): Schema {
  return { type: "object", additionalProperties: values };
}

export function enumOf(values: Scalar[]): Schema {
  const types = [...new Set(values.map((it) => schemaOfScalar(it).type as JsonType))];
  if (types.length === 0) return unknownSchema("its cases are not known");
  return { type: types.length === 1 ? types[0] : types, enum: [...new Set(values)] };
}

export function nullable(schema: Schema): Schema {
  if (isUnknown(schema) && !schema.type) return schema;
  if (!schema.type) return schema.$ref || schema.anyOf ? anyOf([schema, { type: "null" }]) : schema;
  const types = [schema.type].flat();
  if (types.includes("null")) return schema;
  return { ...schema, type: [...types, "null"], ...schema.enum && { enum: [...schema.enum, null] } };
}

/** A choice. Equal alternatives count once, and lists of values are joined. */
export function anyOf(choices: Schema[]): Schema {
  const flat = choices.flatMap((it) => it.anyOf && Object.keys(it).length === 1 ? it.anyOf : [it]);
  const distinct = [...new Map(flat.map((it) => [JSON.stringify(it), it])).values()];
  if (distinct.length < 2) return distinct[0] ?? unknownSchema("nothing gives it");
  if (distinct.every((it) => it.enum)) return enumOf(distinct.flatMap((it) => it.enum!));
  const [only, other] = distinct.filter(({ type }) => type !== "null");
  if (!other && (only!.type || isUnknown(only))) return nullable(only!);
  return distinct.length > MAX_ALTERNATIVES ? unknownSchema("it has too many alternatives") : { anyOf: distinct };
}

/** A value as JSON has it, where it is known. One that comes from under a secret's name is masked. */
export function scalarIn(value: Operand): Scalar | undefined {
  if (value.kind !== "text") return value.flag ?? value.number;
  const isSecretPart = (part: Text[number]) =>
    typeof part !== "string" && isSecret(part.variable ?? "", defaultWordOf(part.fallback ?? []) ?? "");
  return value.texts.flat().some(isSecretPart) ? MASK : value.word;
}

/** A schema with its default, where that is a plain value. */
export function withDefault(schema: Schema, value: Operand): Schema {
  const fallback = value.exists ? scalarIn(value) : undefined;
  return fallback === undefined ? schema : { ...schema, default: fallback };
}

/** A schema with the least and the most of its value, its length or its items. */
export function bounded(schema: Schema, least: number | undefined, most: number | undefined): Schema {
  const types = [schema.type].flat();
  const [low, high] = types.includes("string")
    ? ["minLength", "maxLength"]
    : types.includes("array")
    ? ["minItems", "maxItems"]
    : ["minimum", "maximum"];
  return { ...schema, ...least !== undefined && { [low]: least }, ...most !== undefined && { [high]: most } };
}
