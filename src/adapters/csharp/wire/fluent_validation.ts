// https://docs.fluentvalidation.net/en/latest/built-in-validators.html
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import type { Schema } from "../../../inventory/types.ts";
import { once } from "../../shared/remembered.ts";
import { bounded } from "../../shared/wire/compose.ts";

/** What stands in these, or in a chain with one, holds only for some requests. */
const CONDITIONS = "When Unless WhenAsync UnlessAsync Otherwise RuleSet";

type Limits = (number | undefined)[];

const numeric = (...keys: (keyof Schema)[]) => (schema: Schema, limits: Limits): Schema => ({
  ...schema,
  ...Object.fromEntries(keys.map((key, index) => [key, limits[index]]).filter(([, limit]) => limit !== undefined)),
});

const VALIDATORS = new Map<string, (schema: Schema, limits: Limits, call: Invocation) => Schema>([
  [
    "NotEmpty",
    (schema) => isSized(schema) && !schema.format && !schema.minLength ? bounded(schema, 1, undefined) : schema,
  ],
  ["Length", (schema, [least, most = least]) => bounded(schema, least, most)],
  ["MinimumLength", (schema, [least]) => bounded(schema, least, undefined)],
  ["MaximumLength", (schema, [most]) => bounded(schema, undefined, most)],
  ["GreaterThan", numeric("exclusiveMinimum")],
  ["GreaterThanOrEqualTo", numeric("minimum")],
  ["LessThan", numeric("exclusiveMaximum")],
  ["LessThanOrEqualTo", numeric("maximum")],
  ["InclusiveBetween", numeric("minimum", "maximum")],
  ["ExclusiveBetween", numeric("exclusiveMinimum", "exclusiveMaximum")],
  ["EmailAddress", (schema) => ({ ...schema, format: "email" })],
  ["Matches", (schema, _, call) => {
    const pattern = call.at(0)?.constant;
    return typeof pattern === "string" ? { ...schema, pattern } : schema;
  }],
]);

function isSized({ type }: Schema): boolean {
  return type === "string" || type === "array";
}

const validatorsByClass = once((cx) => {
  const bases = ["AbstractValidator", "Validator"];
  return groupBy(cx.programIn(".").classesExtending(...bases), (it) => it.supertype(...bases)?.args[0]?.id ?? "");
});

function validatorsOf(type: Declaration, cx: Context): Declaration[] {
  return validatorsByClass(cx).get(type.asType.id) ?? [];
}

function chainAfter(first: Invocation): Invocation[] {
  return first.next ? [first.next, ...chainAfter(first.next)] : [];
}

/** The validators that always hold for each of a class's own properties. Of several classes of rules, none is certain. */
export function rulesOf(type: Declaration, cx: Context): Map<string, Invocation[]> {
  const [validator, other] = validatorsOf(type, cx);
  const code = other ? undefined : validator?.member("constructor")?.code;
  const nested = code?.ownCalls(CONDITIONS).flatMap((it) => it.at(-1)?.code?.ownCalls("RuleFor") ?? []) ?? [];
  const rules = new Map<string, Invocation[]>();
  for (const rule of code?.ownCalls("RuleFor") ?? []) {
    const [chain, [, name, inner] = []] = [chainAfter(rule), rule.at(0)?.code?.results[0]?.path];
    const isConditional = nested.some(({ site }) => site.line === rule.site.line) ||
      chain.some((it) => CONDITIONS.split(" ").includes(it.name));
    if (name && !inner && !isConditional) rules.set(name, [...rules.get(name) ?? [], ...chain]);
  }
  return rules;
}

export function demandsValue(rules: Invocation[]): boolean {
  return rules.some(({ name }) => name === "NotNull" || name === "NotEmpty");
}

export function validated(schema: Schema, rules: Invocation[]): Schema {
  const limitsIn = ({ positional }: Invocation) => positional.map(({ value }) => value.number);
  return schema.type
    ? rules.reduce((it, call) => VALIDATORS.get(call.name)?.(it, limitsIn(call), call) ?? it, schema)
    : schema;
}
