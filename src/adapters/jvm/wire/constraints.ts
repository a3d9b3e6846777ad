// https://jakarta.ee/specifications/bean-validation/3.1/jakarta-validation-spec-3.1#builtinconstraints
import type { Args, Operand } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import { bounded } from "../../shared/wire/compose.ts";
import { type Bean, markOf } from "./beans.ts";

/** Those of a few groups hold only for some requests. */
function alwaysHolds(constraint: Args | undefined): constraint is Args {
  return constraint !== undefined && !constraint.at("groups").exists;
}

export function numberIn(given: Operand): number | undefined {
  const number = given.exists ? given.number ?? Number(given.word || NaN) : NaN;
  return Number.isFinite(number) ? number : undefined;
}

function limit(inclusive: keyof Schema, exclusive: keyof Schema): (schema: Schema, constraint: Args) => Schema {
  return (schema, it) => {
    const number = numberIn(it.at("value", 0));
    return number === undefined
      ? schema
      : { ...schema, [it.at("inclusive").flag === false ? exclusive : inclusive]: number };
  };
}

function between(schema: Schema, it: Args): Schema {
  return bounded(schema, numberIn(it.at("min")), numberIn(it.at("max")));
}

const filled = (schema: Schema) => [schema.type].flat().includes("object") ? schema : bounded(schema, 1, undefined);

/** Later ones win. */
const CONSTRAINTS: Record<string, (schema: Schema, constraint: Args) => Schema> = {
  NotEmpty: filled,
  NotBlank: filled,
  Size: between,
  Length: between,
  Range: between,
  Min: limit("minimum", "exclusiveMinimum"),
  DecimalMin: limit("minimum", "exclusiveMinimum"),
  Max: limit("maximum", "exclusiveMaximum"),
  DecimalMax: limit("maximum", "exclusiveMaximum"),
  Positive: (schema) => ({ ...schema, exclusiveMinimum: 0 }),
  PositiveOrZero: (schema) => ({ ...schema, minimum: 0 }),
  Negative: (schema) => ({ ...schema, exclusiveMaximum: 0 }),
  NegativeOrZero: (schema) => ({ ...schema, maximum: 0 }),
  Email: (schema) => ({ ...schema, format: "email" }),
  URL: (schema) => ({ ...schema, format: "uri" }),
  Pattern: (schema, it) => it.at("regexp").word ? { ...schema, pattern: it.at("regexp").word } : schema,
};
const NAMES = Object.keys(CONSTRAINTS);

export function constrained(schema: Schema, { parts }: Pick<Bean, "parts">): Schema {
  return (schema.type ? parts.flatMap((it) => it.annotated(...NAMES)) : []).filter(alwaysHolds)
    .sort((a, b) => NAMES.indexOf(a.name) - NAMES.indexOf(b.name))
    .reduce((narrowed, it) => CONSTRAINTS[it.name]!(narrowed, it), schema);
}

export function mustBeGiven(bean: Pick<Bean, "parts">): boolean {
  return alwaysHolds(markOf(bean, "NotNull", "NotBlank", "NotEmpty", "NonNull", "Nonnull"));
}
