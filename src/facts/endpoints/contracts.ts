// Asks the adapters what an endpoint takes and returns, and puts their answers in order.
import { anyOf, listOf, withoutSecretDefault } from "../../adapters/shared/wire/compose.ts";
import { scalarNamed } from "../../adapters/shared/wire/scalars.ts";
import type { Context } from "../../code/adapter/adapter.ts";
import type { Contract, Input, Target } from "../../code/adapter/contract.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { isUnknown } from "../../inventory/schemas.ts";
import type { Endpoint, Parameter, Reply, Schema } from "../../inventory/types.ts";
import type { SchemaTable } from "../schemas/schema_table.ts";

const LIST_TYPE =
  /^(?:\[\]|(?:list|array|set|vec|I?Enumerable|ICollection|IList|Collection|Sequence)[<[])(\w*)|^(\w+)\[\]/i;

export function bodiesOf(
  contract: Contract,
  target: Target,
  cx: Context,
  table: SchemaTable,
): Pick<Endpoint, "request" | "responses"> {
  const request = /^(GET|HEAD)$/.test(target.method) ? undefined : contract.request?.(cx, target);
  const responses = oneForEachStatus(contract.responses?.(cx, target) ?? []);
  for (const { schema } of [request ?? {}, ...responses] as Reply[]) table.finish(schema);
  return { request: request && { ...request }, responses: responses.length > 0 ? responses : undefined };
}

/** Of several answers with one status and media type, those that are known speak for all. */
function oneForEachStatus(replies: Reply[]): Reply[] {
  const withBody = new Set(replies.filter(({ mediaType }) => mediaType).map(({ status }) => status));
  const distinct = replies.filter(({ status, mediaType }) => mediaType || !withBody.has(status));
  return [...groupBy(distinct, ({ status, mediaType }) => `${status} ${mediaType}`).values()].map((same) => {
    const schemas = same.flatMap(({ schema }) => schema ?? []);
    const known = schemas.filter((it) => !isUnknown(it) || it.properties);
    return { ...same[0]!, schema: known.length > 0 ? anyOf(known) : schemas[0] };
  }).sort((a, b) => a.status - b.status);
}

export function withSchema({ toSchema, ...parameter }: Input, cx: Context, table: SchemaTable): Parameter {
  const found = table.finish(toSchema?.(cx)) ?? schemaOfName(parameter.type);
  return { ...parameter, schema: found && withoutSecretDefault(parameter.name, found) };
}

/** What the name of a plain type, or of a list of those, shows. */
export function schemaOfName(type = ""): Schema | undefined {
  const plain = type.replace(/^(?:Option(?:al)?|Nullable)[<[](.*).$|\?$| ?\| ?(None|null|undefined)/g, "$1").replace(
    /^[&*]/,
    "",
  );
  const [isList, before, after] = LIST_TYPE.exec(plain) ?? [];
  return isList ? listOf(scalarNamed(before ?? after!) ?? {}) : scalarNamed(plain.split(".").at(-1)!);
}
