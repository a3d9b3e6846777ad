// https://learn.microsoft.com/dotnet/api/system.componentmodel.dataannotations
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import { bounded, enumOf, scalarIn, withDefault } from "../../shared/wire/compose.ts";

/** `int.MaxValue` and the like set no limit. */
function numberIn(given: Operand): number | undefined {
  const number = given.exists ? given.number ?? Number(given.word || NaN) : NaN;
  return Number.isFinite(number) ? number : undefined;
}

function range(schema: Schema, it: Args): Schema {
  const [least, most] = [numberIn(it.at(-2)), numberIn(it.at(-1))];
  return {
    ...schema,
    ...least !== undefined && { [it.at("MinimumIsExclusive").flag ? "exclusiveMinimum" : "minimum"]: least },
    ...most !== undefined && { [it.at("MaximumIsExclusive").flag ? "exclusiveMaximum" : "maximum"]: most },
  };
}

function allowed(schema: Schema, { positional }: Args): Schema {
  const values = positional.map(scalarIn);
  return values.every((it) => it !== undefined) ? { ...schema, enum: enumOf(values).enum } : schema;
}

const ANNOTATIONS: Record<string, (schema: Schema, annotation: Args) => Schema> = {
  Range: range,
  StringLength: (schema, it) => bounded(schema, numberIn(it.at("MinimumLength")), numberIn(it.at("maximumLength", 0))),
  MinLength: (schema, it) => bounded(schema, numberIn(it.at("length", 0)), undefined),
  MaxLength: (schema, it) => bounded(schema, undefined, numberIn(it.at("length", 0))),
  Length: (schema, it) => bounded(schema, numberIn(it.at(0)), numberIn(it.at(1))),
  RegularExpression: (schema, it) => it.at(0).word ? { ...schema, pattern: it.at(0).word } : schema,
  EmailAddress: (schema) => ({ ...schema, format: "email" }),
  Url: (schema) => ({ ...schema, format: "uri" }),
  AllowedValues: allowed,
  DefaultValue: (schema, it) => it.positional.length === 1 && schema.type ? withDefault(schema, it.at(0)) : schema,
  Description: (schema, it) => it.at(0).word ? { ...schema, description: it.at(0).word } : schema,
  Obsolete: (schema) => ({ ...schema, deprecated: true }),
  ReadOnly: (schema, it) => it.at(0).flag ? { ...schema, readOnly: true } : schema,
  SwaggerSchema: (schema, it) => ({
    ...schema,
    ...it.at("ReadOnly").flag && { readOnly: true },
    ...it.at("WriteOnly").flag && { writeOnly: true },
  }),
};
const NAMES = Object.keys(ANNOTATIONS);

/** A schema with the initial value of its property or parameter, and with what the attributes on that say. */
export function annotated(schema: Schema, member: Declaration): Schema {
  const { value } = member;
  const hasDefault = schema.type && value.exists && !value.call && !member.has("computed");
  return member.annotated(...NAMES).reduce(
    (it, mark) => ANNOTATIONS[mark.name]!(it, mark),
    hasDefault ? withDefault(schema, value) : schema,
  );
}

export function isMarkedRequired(member: Declaration): boolean {
  return member.has("required") || member.annotation("Required", "BindRequired", "JsonRequired") !== undefined;
}
