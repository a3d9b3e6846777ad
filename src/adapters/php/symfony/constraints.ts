// https://symfony.com/doc/current/reference/constraints.html
import type { Args, Declaration } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import { bounded, scalarIn } from "../../shared/wire/compose.ts";

/** A docblock's numbers are texts. */
function numberAt(constraint: Args, ...where: (string | number)[]): number | undefined {
  const value = parseFloat(constraint.at(...where).word ?? "");
  return Number.isFinite(value) ? value : undefined;
}

function limit(key: keyof Schema, fixed?: number): (schema: Schema, constraint: Args) => Schema {
  return (schema, constraint) => {
    const value = fixed ?? numberAt(constraint, "value", 0);
    return value === undefined ? schema : { ...schema, [key]: value };
  };
}

const between = (schema: Schema, it: Args) =>
  bounded(schema, numberAt(it, "min", "exactly"), numberAt(it, "max", "exactly"));
const format = (name: string) => (schema: Schema) => ({ ...schema, format: name });

function choice(schema: Schema, constraint: Args): Schema {
  const cases = constraint.at("choices", 0).items.map(scalarIn);
  return cases.length === 0 || cases.includes(undefined) || schema.items
    ? schema
    : { ...schema, enum: cases as string[] };
}

const CONSTRAINTS = new Map(Object.entries({
  Length: between,
  Range: between,
  Count: between,
  Choice: choice,
  Email: format("email"),
  Url: format("uri"),
  Uuid: format("uuid"),
  Date: format("date"),
  Positive: limit("exclusiveMinimum", 0),
  PositiveOrZero: limit("minimum", 0),
  Negative: limit("exclusiveMaximum", 0),
  NegativeOrZero: limit("maximum", 0),
  GreaterThan: limit("exclusiveMinimum"),
  GreaterThanOrEqual: limit("minimum"),
  LessThan: limit("exclusiveMaximum"),
  LessThanOrEqual: limit("maximum"),
}));

export function constrained(schema: Schema, member: Declaration): Schema {
  return schema.type
    ? member.annotations.reduce((it, mark) => CONSTRAINTS.get(mark.name)?.(it, mark) ?? it, schema)
    : schema;
}

export function isDemanded(member: Declaration): boolean {
  return member.annotated("NotBlank", "NotNull").some((it) => !it.at("allowNull").flag);
}
