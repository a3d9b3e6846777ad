// The object that code around all handlers puts their results into, such as `{ code, message, data }`.
import type { Expression } from "../../../code/adapter/expressions.ts";
import type { Schema } from "../../../inventory/types.ts";
import { objectOf } from "./compose.ts";
import type { Wire } from "./wire.ts";

/** The first literal among some values that holds the variable `held`, whose schema is `content`. */
export function envelopeOf(
  values: Expression[],
  held: string | undefined,
  content: Schema,
  wire: Wire,
): Schema | undefined {
  const isHeld = (value: Expression) =>
    [value, ...value.sources].some(({ path, call }) => !call && path.length === 1 && path[0] === held);
  const literals = values.flatMap(({ sources }) => sources).map(({ entries }) => entries ?? []);
  const entries = literals.find((it) => it.some(([key, value]) => key !== undefined && isHeld(value)));
  if (!entries) return undefined;
  const properties = entries.flatMap(([name, value]) =>
    name && name !== "*" ? { name, schema: isHeld(value) ? content : wire.ofValue(value), required: true } : []
  );
  return objectOf(properties, properties.length < entries.length ? "not all of its keys are written out" : undefined);
}
