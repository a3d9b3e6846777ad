// Lists that are sorted into groups by a key. Groups are kept as a list, so that a key need not be known.
import { wordOf } from "../../ir/text.ts";
import type { Machine } from "../machine.ts";
import { listValue, type Value } from "../values.ts";

export type Group = [key: Value, items: Value[]];

/** Items whose key is not known each make a group of their own. */
export function groupsOf(m: Machine, items: Value[], keys: Value[]): Group[] {
  const groups = new Map<string | number, Group>();
  keys.forEach((key, position) => {
    const known = m.force(key);
    const word = known.kind === "text" ? wordOf(known.text) : known.kind === "scalar" ? String(known.value) : undefined;
    const id = word ?? position;
    if (!groups.has(id)) groups.set(id, [key, []]);
    groups.get(id)![1].push(items[position]!);
  });
  return [...groups.values()];
}

function withFields(items: Value[], fields: Record<string, Value>): Value {
  return { kind: "list", items, fields: new Map(Object.entries(fields)) };
}

/** A map, as the list of its entries. Each is a pair that also names its parts. */
export function asEntries(pairs: [key: Value, value: Value][]): Value {
  const entries = pairs.map(([key, value]) =>
    withFields([key, value], { key, value, Key: key, Value: value, getKey: key, getValue: value })
  );
  const values = listValue(pairs.map(([, value]) => value));
  const keys = listValue(pairs.map(([key]) => key));
  const all = listValue(entries);
  return withFields(entries, { values, Values: values, keys, Keys: keys, keySet: keys, entries: all, entrySet: all });
}

/** LINQ's groups: each is the list of its items, and has a `Key`. */
export function asGroupings(groups: Group[]): Value {
  return listValue(groups.map(([Key, items]) => withFields(items, { Key })));
}

export function isEntry(value: Value): boolean {
  return value.kind === "list" && value.fields?.has("key") === true;
}
