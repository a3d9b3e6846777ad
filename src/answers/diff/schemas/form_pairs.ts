// Pairs the forms of two schemas, and says which came or went.
import { groupBy } from "../../../inventory/group_by.ts";
import { type Pair, pairUp } from "../pairs.ts";
import type { Difference } from "./differences.ts";
import type { Form } from "./forms.ts";

/** By name, else by fields, else by type. Lists of values of one type count as one list. */
export function pairForms(before: Form[], after: Form[]): Pair<Form>[] {
  if (before.length === 1 && after.length === 1 && before[0]!.type === after[0]!.type) return [[before[0]!, after[0]!]];
  const fieldsOf = ({ schema }: Form) => Object.keys(schema.properties ?? {}).sort();
  const tagsOf = ({ schema }: Form) =>
    Object.values(schema.properties ?? {}).filter((it) => it.enum?.length === 1).map((it) => it.enum);
  return pairUp(
    joinScalars(before),
    joinScalars(after),
    (it) => `${it.type} ${it.name} ${JSON.stringify(tagsOf(it))} ${it.name ?? fieldsOf(it)}`,
    (it) => `${it.type} ${it.name ?? JSON.stringify(tagsOf(it))}`,
    (it) => `${it.type} ${fieldsOf(it)}`,
    (it) => it.type === "integer" ? "number" : it.type!,
  );
}

function joinScalars(forms: Form[]): Form[] {
  return [...groupBy(forms, ({ type }) => type!)].flatMap(([type, same]): Form[] => {
    if (same.length === 1 || type === "object" || type === "array") return same;
    const values = same.every(({ schema }) => schema.enum) ? same.flatMap(({ schema }) => schema.enum!) : undefined;
    return [{ type: same[0]!.type, schema: { enum: values } }];
  });
}

/** The forms that came or went. Every integer is a number. */
export function typeDifferences(pairs: Pair<Form>[], before: Form[], after: Form[]): Difference[] {
  const isNull = (form?: Form) => form?.type === "null";
  const isWithin = (inner: Form, outer: Form) => inner.type === "integer" && outer.type === "number";
  /** Whether some value of a form fits neither its partner nor, without one, any form of the other side. */
  const losesValues = (form: Form | undefined, partner: Form | undefined, otherSide: Form[]) =>
    form && (partner ? isWithin(partner, form) : !otherSide.some((it) => isWithin(form, it)));
  const others = pairs.filter(([was, now]) => !isNull(was ?? now));
  const narrows = others.some(([was, now]) => losesValues(was, now, after));
  const widens = others.some(([was, now]) => losesValues(now, was, before));
  const textOf = (forms: Form[]) =>
    [...new Set(forms.map(({ name, type }) => type === "object" ? name ?? type : type))].join(" | ");
  const detail = `${textOf(before)} → ${textOf(after)}`;
  const aspect = narrows && widens ? "type-changed" : narrows ? "type-narrowed" : "type-widened";
  const [couldBeNull, canBeNull] = [before.some(isNull), after.some(isNull)];
  const nullness: Difference = {
    aspect: canBeNull ? "became-nullable" : "became-non-null",
    detail,
    widens: canBeNull,
    narrows: couldBeNull,
  };
  return [
    ...narrows || widens ? [{ aspect, detail, narrows, widens } as const] : [],
    ...couldBeNull === canBeNull ? [] : [nullness],
  ];
}
