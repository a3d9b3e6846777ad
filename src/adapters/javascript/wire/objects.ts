// What builders, utility types and mapped classes all do to objects.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import { isUnknown, unknownSchema } from "../../../inventory/schemas.ts";
import type { Scalar, Schema } from "../../../inventory/types.ts";
import { anyOf, enumOf, merged, objectOf, propertiesOf, type Property, scalarIn } from "../../shared/wire/compose.ts";

const MAX_CHOICE_DEPTH = 4;

/** A schema, and whether an object may lack the key that has it. */
export interface Shape {
  schema: Schema;
  isOptional?: boolean;
}

export const ANY_VALUE = unknownSchema("it may be any value");
export const BINARY: Schema = { type: "string", format: "binary" };
export const DATE_TIME: Schema = { type: "string", format: "date-time" };

export function withoutNull(schema: Schema): Schema {
  const { anyOf: choices, type, enum: cases, ...rest } = schema;
  if (choices) return { ...rest, ...anyOf(choices.filter((it) => it.type !== "null")) };
  const types = Array.isArray(type) ? type.filter((it) => it !== "null") : undefined;
  if (!types) return schema;
  return {
    ...rest,
    type: types.length === 1 ? types[0] : types,
    ...cases && { enum: cases.filter((it) => it !== null) },
  };
}

/** A schema without its reference, and without null. */
export function contentOf(schema: Schema, cx: Context): Schema {
  return withoutNull(cx.schemas.resolve(withoutNull(schema)));
}

/** An object, or each of a choice of objects, with other properties. */
function reshaped(schema: Schema, cx: Context, change: (all: Property[]) => Property[], depth = 0): Schema {
  const content = contentOf(schema, cx);
  if (content.anyOf && depth < MAX_CHOICE_DEPTH) {
    return anyOf(content.anyOf.map((it) => reshaped(it, cx, change, depth + 1)));
  }
  return content.properties ? objectOf(change(propertiesOf(content)), content["x-unknown"]) : content;
}

export function picking(schema: Schema, keys: string[], cx: Context): Schema {
  const content = contentOf(schema, cx);
  if (!isUnknown(content)) return reshaped(content, cx, (all) => all.filter(({ name }) => keys.includes(name)));
  const known = propertiesOf(content);
  const unknown = (name: string) => ({ name, schema: unknownSchema(content["x-unknown"]!), required: false });
  return keys.length > 0
    ? objectOf(keys.map((key) => known.find(({ name }) => name === key) ?? unknown(key)))
    : content;
}

export function omitting(schema: Schema, keys: string[], cx: Context): Schema {
  return reshaped(schema, cx, (all) => all.filter(({ name }) => !keys.includes(name)));
}

/** Makes some keys, or else all, required or optional. */
export function requiring(schema: Schema, required: boolean, cx: Context, keys?: string[]): Schema {
  return reshaped(schema, cx, (all) => all.map((it) => !keys || keys.includes(it.name) ? { ...it, required } : it));
}

/** What meets all of several schemas. A choice among them stays a choice. */
export function allOf(parts: Schema[], cx: Context): Schema {
  if (parts.length === 1) return parts[0]!;
  const contents = parts.map((it) => contentOf(it, cx));
  const scalar = contents.find(({ type }) => type && type !== "object");
  if (scalar) return scalar;
  const choice = contents.find((it) => it.anyOf);
  if (!choice) return contents.some((it) => it.properties) ? merged(contents) : contents[0] ?? ANY_VALUE;
  return anyOf(choice.anyOf!.map((one) => merged(contents.map((it) => it === choice ? contentOf(one, cx) : it))));
}

/** The properties of an object. Those of a choice are required where each of its objects requires them. */
export function propertiesIn(schema: Schema, cx: Context): Property[] {
  const content = contentOf(schema, cx);
  if (!content.anyOf) return propertiesOf(content);
  const choices = content.anyOf.map((it) => contentOf(it, cx));
  const isNeeded = (name: string) => choices.every(({ required }) => required?.includes(name));
  return propertiesOf(objectOf(choices.flatMap(propertiesOf).map((it) => ({ ...it, required: isNeeded(it.name) }))));
}

/** A value as JSON has it, null too. */
export function literalIn(value: Operand): Scalar | undefined {
  return value.exists && value.kind === "absent" ? null : scalarIn(value);
}

function membersOf(value: Operand): Operand[] {
  if (value.kind === "class") return value.declaration!.ownFields.map((it) => it.value);
  return value.kind === "object" ? value.entries.map(([, it]) => it) : value.items;
}

/** The values of a list, an enum or an object. Undefined where one of them is not known. */
export function casesIn(value: Operand): Scalar[] | undefined {
  const cases = membersOf(value).map(literalIn);
  return cases.length === 0 || cases.includes(undefined) ? undefined : cases as Scalar[];
}

/** An enum whose cases are not known is nearly always one of strings. */
export function enumIn(value: Operand): Schema {
  const listed = value.is("Object.values") ? value.call!.at(0) : value;
  const cases = casesIn(listed);
  return cases ? enumOf(cases) : { type: "string" };
}

/** The source of a regular expression. */
export function patternIn(value: Operand): string | undefined {
  return value.is("RegExp") ? value.call?.at(0).word : value.word;
}

/** The entry of a table under a name that the scanned code chose. */
export function entryOf<T>(table: Record<string, T>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** A table from rows whose keys are several names with spaces between them. */
export function tableOf<T>(rows: Record<string, T>): Record<string, T> {
  return Object.fromEntries(Object.entries(rows).flatMap(([names, it]) => names.split(" ").map((name) => [name, it])));
}
