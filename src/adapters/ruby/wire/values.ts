// The schema of a Ruby value, by the code that makes it.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Expression } from "../../../code/adapter/expressions.ts";
import { pascalCase } from "../../../formats/inflection.ts";
import { isUnknown } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { anyOf, listOf, merged, objectOf } from "../../shared/wire/compose.ts";
import { type Serializer, Wire } from "../../shared/wire/wire.ts";
import { Records, recordsIn, UNTYPED } from "./records.ts";
import { isSerializer, serialized } from "./serializers.ts";

const PASSES_RECEIVER = /^(to_json|as_json|to_h|to_hash|serializable_hash|serialize|serialized_json|compact|freeze)$/;
const SERIALIZES = /^(new|render|render_as_hash|render_as_json|represent|one|many)$/;

export function isListValue(value: Expression | undefined): boolean {
  return value?.sources.some(({ path, items }) => items !== undefined || recordsIn(path)?.isList) ?? false;
}

/** A record as Active Record writes it: all its columns, unless `only`, `except` or `methods` say otherwise. */
export function ofRecords(
  value: Expression,
  wire: Wire,
  option: (key: string) => string[] = () => [],
): Schema | undefined {
  const records = new Records(wire.cx, value.site.file);
  const held = recordsIn(value.path);
  const columns = held && records.columnsOf(held.model);
  if (!columns) return undefined;
  const type = wire.cx.import(pascalCase(held.model), value.site.file).declaration;
  const own = (type?.member("as_json") ?? type?.member("serializable_hash"))?.code?.results;
  const names = option("only").length > 0
    ? option("only")
    : [...columns.keys()].filter((it) => !option("except").includes(it));
  const properties = [...names, ...option("methods")].map((name) => ({
    name,
    schema: records.attribute(held.model, name),
    required: true,
  }));
  const one = own ? anyOf(own.map((it) => wire.ofValue(it))) : objectOf(properties);
  return held.isList ? listOf(one) : one;
}

function ofValue(value: Expression, wire: Wire): Schema | undefined {
  const { call, name, entries, items, constant } = value;
  if (entries || items || constant !== undefined) return undefined;
  const holder = call ? call.receiver : value.holder;
  const option = (key: string) => call?.at(key)?.value.words ?? [];
  const type = holder && SERIALIZES.test(name) ? holder.value.declaration : undefined;
  if (isSerializer(type)) {
    return serialized(type!, wire, {
      isList: name === "many" || isListValue(call?.at(0)),
      view: option("view")[0],
      root: option("root")[0],
    });
  }
  if (holder && PASSES_RECEIVER.test(name)) return (call && ofRecords(holder, wire, option)) ?? wire.ofValue(holder);
  if (holder && name === "merge" && call?.at(0)) {
    return merged([holder, call.at(0)!].map((it) => wire.contentOf(wire.ofValue(it))));
  }
  const block = /^(map|collect|filter_map)$/.test(name) ? call?.at(-1) : undefined;
  if (block) return listOf(anyOf(block.code?.results.map((it) => wire.ofValue(it)) ?? []));
  const results = (call ? call.code : value.code)?.results.map((it) => wire.ofValue(it)).filter((it) =>
    !isUnknown(it) || it.properties
  );
  if (results?.length) return anyOf(results);
  const attribute = new Records(wire.cx, value.site.file).attribute(holder && recordsIn(holder.path)?.model, name);
  return attribute === UNTYPED ? ofRecords(value, wire) : attribute;
}

const ruby: Serializer = {
  key: "ruby",
  ofValue,
  ofType: ({ declaration }) => declaration && UNTYPED,
  ofClass: () => UNTYPED,
};

export function rubyWire(cx: Context): Wire {
  return new Wire(ruby, cx);
}
