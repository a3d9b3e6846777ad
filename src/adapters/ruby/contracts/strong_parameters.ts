// https://api.rubyonrails.org/classes/ActionController/Parameters.html
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Input, Target } from "../../../code/adapter/contract.ts";
import type { Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration, Operand } from "../../../code/adapter/views.ts";
import { singular } from "../../../formats/inflection.ts";
import type { Body, Schema } from "../../../inventory/types.ts";
import { inputsRead } from "../../shared/handlers.ts";
import { listOf, mapOf, objectOf, propertiesOf, type Property } from "../../shared/wire/compose.ts";
import { jsonBody } from "../../shared/wire/replies.ts";
import { Records, UNTYPED } from "../wire/records.ts";

const MAX_NESTING = 6;
const REQUEST = {
  traced: ["params", "request", "cookies"],
  query: /^(params|request\.query_parameters)$/,
  header: /^request\.headers$/,
  cookie: /^cookies(\.(signed|encrypted))?$/,
};
const PARAMS_METHOD =
  /^(require|permit!?|expect!?|to_\w+|dig|slice|except|merge|keys|each|\w+\?|controller|action|format|signed|encrypted|permanent|delete|values_at|inspect|dup)$/;

/** Reads the filters of `permit` and `expect`. */
class Filters {
  constructor(private readonly records: Records) {}

  of(filters: Operand[], keyed: [string, Operand][], model: string, depth = 0): Property[] {
    const all = filters.flatMap(({ items }) => items);
    const names = all.flatMap(({ word }) => word ?? []);
    return [
      ...names.map((name) => ({ name, schema: this.records.attribute(model, name), required: false })),
      ...[...all.flatMap(({ entries }) => entries), ...keyed]
        .map(([name, inner]) => ({
          name,
          schema: depth < MAX_NESTING ? this.#nested(name, inner, depth + 1) : UNTYPED,
          required: false,
        })),
    ];
  }

  /** `[]` is a list of plain values and `{}` any hash. Filters in a list are for a hash, or for each of several. */
  #nested(name: string, inner: Operand, depth: number): Schema {
    const model = name.replace(/_attributes$/, "");
    const properties = this.of([inner], [], model, depth);
    if (properties.length === 0) return inner.kind === "list" ? listOf(UNTYPED) : mapOf(UNTYPED);
    const isList = inner.elements[0]?.kind === "list" ||
      (name.endsWith("_attributes") && singular(model) !== model);
    return isList ? listOf(objectOf(properties)) : objectOf(properties);
  }
}

/** The keys from `params` down to what is filtered, each with whether it is required. Undefined for another holder. */
function keysAbove(value: Expression | undefined): [string, boolean][] | undefined {
  const [source] = value?.sources ?? [];
  if (!source || (source.name === "params" && !source.holder)) return source && [];
  const { call, holder, name } = source;
  const above = keysAbove(call ? call.receiver : holder);
  const key = call ? (/^(require|fetch|dig)$/.test(name) ? call.at(0)?.constant : undefined) : name;
  return above && typeof key === "string" ? [...above, [key, name === "require"]] : above;
}

function permittedBy(call: Invocation, model: string, cx: Context): Property[] {
  const above = keysAbove(call.receiver);
  if (!above) return [];
  const filters = new Filters(new Records(cx, call.site.file));
  const own = filters.of(
    call.positional.map(({ value }) => value),
    call.named.map(([key, it]) => [key, it.value]),
    above.at(-1)?.[0] ?? model,
  );
  const inner = call.name === "permit" ? own : own.map((it) => ({ ...it, required: true }));
  return above.reduceRight((properties, [name, required]) => [{ name, schema: objectOf(properties), required }], inner);
}

/** Two filters of one hash add up. */
function joined(properties: Property[]): Property[] {
  const byName = new Map<string, Property>();
  for (const it of properties) {
    const earlier = byName.get(it.name);
    const both = earlier?.schema.properties && it.schema.properties &&
      objectOf([earlier.schema, it.schema].flatMap(propertiesOf));
    byName.set(
      it.name,
      earlier ? { ...earlier, schema: both || earlier.schema, required: earlier.required || it.required } : it,
    );
  }
  return [...byName.values()];
}

/** The headers, the cookies and the keys of `params` that some methods read. */
export function readBy(methods: Declaration[]): Input[] {
  return methods.filter((it) => it.uses("params request cookies")).flatMap((it) =>
    inputsRead(it, REQUEST).parameters ?? []
  )
    .filter((it) => it.in === "header" || !PARAMS_METHOD.test(it.name));
}

/** The keys of `params` that some methods permit, require or read. `model` names the controller's records. */
export function keysOf(methods: Declaration[], model: string, cx: Context): Property[] {
  const calls = methods.flatMap((it) => it.code?.ownCalls("permit expect expect! require") ?? []);
  const required = calls.filter((it) => it.name === "require" && keysAbove(it.receiver)?.length === 0)
    .flatMap((it) => it.at(0)?.value.words ?? []);
  const records = new Records(cx, methods[0]?.site.file ?? ".");
  const plain = (name: string, required: boolean) => ({ name, schema: records.attribute(model, name), required });
  return joined([
    ...calls.filter(({ name }) => name !== "require").flatMap((it) => permittedBy(it, model, cx)),
    ...required.map((name) => plain(name, true)),
    ...readBy(methods).filter((it) => it.in === "query").map(({ name }) => plain(name, false)),
  ]);
}

export function bodyOf(keys: Property[]): Body | undefined {
  return keys.length > 0 ? jsonBody(objectOf(keys), keys.some(({ required }) => required)) : undefined;
}

export function takesBody({ method }: Target): boolean {
  return /^(POST|PUT|PATCH)$/.test(method);
}
