// The calls that change a schema, by their names in lower case. Each is a method, or a function that takes the schema first.
import type { Operand } from "../../../code/adapter/views.ts";
import { isUnknown } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { anyOf, bounded, enumOf, listOf, mapOf, nullable, objectOf } from "../../shared/wire/compose.ts";
import { choiceOf, FORMATS } from "./builder_makers.ts";
import { type Builders, isBuilt } from "./builders.ts";
import { isJsonSchema, withKeywords } from "./json_schema.ts";
import {
  allOf,
  casesIn,
  contentOf,
  literalIn,
  omitting,
  patternIn,
  picking,
  requiring,
  type Shape,
  tableOf,
  withoutNull,
} from "./objects.ts";

interface Arguments {
  all: Operand[];
  at(position: number): Operand;
}

type Step = (shape: Shape, args: Arguments, builders: Builders) => Partial<Shape> | undefined;

/** A step that changes only the schema. */
function changing(change: (schema: Schema, args: Arguments, builders: Builders) => Schema): Step {
  return ({ schema }, args, builders) => ({ schema: change(schema, args, builders) });
}

const is = (schema: Schema, type: string) => [schema.type].flat().some((it) => it === type);
const adding = (keywords: Schema) => changing((schema) => ({ ...schema, ...keywords }));

/** A date or an object has bounds that JSON Schema cannot tell. */
function bounding(least: boolean, most: boolean, fixed?: number): Step {
  return changing((schema, { at }) => {
    const limit = fixed ?? at(0).number;
    if (!schema.type || is(schema, "object") || !Number.isFinite(limit)) return schema;
    return bounded(schema, least ? limit : undefined, most ? limit : undefined);
  });
}

function excluding(keyword: "exclusiveMinimum" | "exclusiveMaximum"): Step {
  return changing((schema, { at }) => Number.isFinite(at(0).number) ? { ...schema, [keyword]: at(0).number } : schema);
}

/** Keys are given as a mask, a list or a schema of literals. */
function keysIn(given: Operand, builders: Builders): string[] | undefined {
  if (given.kind === "object") return given.entries.filter(([, it]) => it.flag !== false).map(([key]) => key);
  if (given.kind === "library") return builders.schemaOf(given).enum?.map(String);
  return given.kind === "list" ? given.words : undefined;
}

function defaulting({ schema }: Shape, value: Operand): Partial<Shape> {
  const fallback = literalIn(value);
  return { schema: fallback === undefined ? schema : { ...schema, default: fallback }, isOptional: true };
}

const optional: Step = (shape, { at }) =>
  at(0).exists && at(0).flag === undefined ? defaulting(shape, at(0)) : { isOptional: at(0).flag ?? true };

const extended = changing((schema, { all }, builders) => {
  const base = contentOf(schema, builders.cx);
  const added = all.slice(0, 1).map((it) => builders.ofKeys(it));
  return allOf(base.additionalProperties && added.length > 0 ? added : [base, ...added], builders.cx);
});

/** Valibot's actions and Zod's checks are steps. A schema among them only tells what an unknown input has to be. */
const piped: Step = (start, { all }, builders) =>
  all.reduce((shape, action) => {
    const [call, other] = action.chain;
    if (!call || !isBuilt(action)) return shape;
    const name = call.name.toLowerCase();
    if (!other && Object.hasOwn(STEPS, name) && name !== "array") return builders.apply(name, shape, call.positional);
    return isUnknown(shape.schema) ? { ...shape, schema: builders.schemaOf(action) } : shape;
  }, start);

/** What is said for API documents may also replace the type. */
const documented = changing((schema, { all }, builders) => {
  const options = all.findLast(({ kind }) => kind === "object");
  if (!options) return schema;
  const replaces = isJsonSchema(options) &&
    !options.get("type").words.some((it) => is(contentOf(schema, builders.cx), it));
  return replaces && !schema.$ref ? builders.schemaOf(options) : withKeywords(schema, options);
});

const restricted = changing((schema, { all }, builders) => {
  const cases = casesIn(
    builders.cx.value(all.filter((it, position) => position === 0 || all[0]!.kind !== "list" && it.exists)),
  );
  return cases ? { ...schema, "x-unknown": undefined, ...enumOf(cases) } : schema;
});

export const STEPS: Record<string, Step> = tableOf<Step>({
  ...Object.fromEntries(Object.entries(FORMATS).map(([name, format]) => [name, adding({ format })])),
  "date": adding({ format: "date" }),
  "optional exactoptional optionalasync readonlyoptional undefinedable": optional,
  "nullable": ({ schema }, { at }) => ({ schema: at(0).flag === false ? schema : nullable(schema) }),
  "nullish notrequired maybeempty": (shape, { at }) => defaulting({ schema: nullable(shape.schema) }, at(0)),
  "nonnullable nonnullish": changing(withoutNull),
  "default prefault _default defaulted": (shape, { at }) => defaulting(shape, at(0)),
  "catch fallback forbidden": () => ({ isOptional: true }),
  "nonoptional defined exist unwrap removedefault": () => ({ isOptional: false }),
  // Zod and TypeBox require an object's keys. The others require the value itself.
  "required": ({ schema, isOptional }, { at }, builders) => {
    const keys = keysIn(at(0), builders);
    return isOptional && !keys
      ? { isOptional: false }
      : { schema: schema.type && !is(schema, "object") ? schema : requiring(schema, true, builders.cx, keys) };
  },
  "partial deeppartial": changing((schema, { at }, builders) =>
    requiring(schema, false, builders.cx, keysIn(at(0), builders))
  ),
  "pick only": changing((schema, { at }, builders) => picking(schema, keysIn(at(0), builders) ?? [], builders.cx)),
  "omit without": changing((schema, { at }, builders) => omitting(schema, keysIn(at(0), builders) ?? [], builders.cx)),
  "extend safeextend augment merge and keys append concat shape members": extended,
  "prop": changing((schema, { at }, builders) => {
    const { schema: own, isOptional } = builders.shapeOf(at(1));
    const added = objectOf([{ name: at(0).word ?? "?", schema: own, required: at(1).exists && !isOptional }]);
    return schema.properties ? allOf([schema, added], builders.cx) : added;
  }),
  "catchall": changing((schema, { at }, builders) => ({
    ...contentOf(schema, builders.cx),
    additionalProperties: builders.schemaOf(at(0)),
  })),
  "keyof": changing((schema, _, { cx }) => enumOf(Object.keys(contentOf(schema, cx).properties ?? {}))),
  "array": ({ schema }) => ({ schema: listOf(schema), isOptional: false }),
  "items of": changing((schema, { all }, builders) => ({
    ...schema,
    items: anyOf(all.flatMap((it) => it.elements).map((it) => builders.schemaOf(it))),
  })),
  // Joi's `or` names keys, of which one has to be there.
  "or": (shape, { at }, builders) => isBuilt(at(0)) ? choiceOf([shape, builders.shapeOf(at(0))]) : undefined,
  "try": changing((_, { all }, builders) => anyOf(all.flatMap((it) => it.elements).map((it) => builders.schemaOf(it)))),
  "pipe pipeasync check": piped,
  "valid oneof equal in enum": restricted,
  "extract": changing((schema, { at }) => schema.enum ? enumOf(at(0).words) : schema),
  "exclude": changing((schema, { at }) =>
    schema.enum ? enumOf(schema.enum.filter((it) => !at(0).words.includes(String(it)))) : schema
  ),
  "allow": changing((schema, { all }) => all.some((it) => literalIn(it) === null) ? nullable(schema) : schema),
  "int integer safeinteger withoutdecimals": changing((schema) =>
    is(schema, "number") ? { ...schema, type: is(schema, "null") ? ["integer", "null"] : "integer" } : schema
  ),
  "min gte minlength minvalue minimum minitems": bounding(true, false),
  "max lte maxlength maxvalue maximum maxitems": bounding(false, true),
  "length fixedlength": bounding(true, true),
  "nonempty": bounding(true, false, 1),
  "nonnegative": bounding(true, false, 0),
  "nonpositive": bounding(false, true, 0),
  "positive": adding({ exclusiveMinimum: 0 }),
  "negative": adding({ exclusiveMaximum: 0 }),
  "gt greater morethan gtvalue": excluding("exclusiveMinimum"),
  "lt less lessthan ltvalue": excluding("exclusiveMaximum"),
  "regex matches pattern": changing((schema, { at }, builders) =>
    is(schema, "object")
      ? (schema.properties ? schema : mapOf(builders.schemaOf(at(1))))
      : { ...schema, pattern: patternIn(at(0)) }
  ),
  "format": changing((schema, { at }) => ({ ...schema, format: at(0).word })),
  "describe description": changing((schema, { at }, { cx }) =>
    withKeywords(schema, cx.value(new Map([["description", at(0)]])))
  ),
  "openapi meta metadata": documented,
});
