// The columns that the migrations leave in each table, which say what a model is written as.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { singular } from "../../../formats/inflection.ts";
import type { Column } from "../../../inventory/types.ts";
import { pluralOf, snake } from "./inflection.ts";

const tables = () => new Map<string, Map<string, Column>>();

/** The columns of a table so far, by name, in the project of a file. */
export function columnsOf(table: string, file: string, cx: Context): Map<string, Column> {
  const [known, key] = [cx.state(tables), `${cx.projectOf(file)} ${table}`];
  return known.get(key) ?? known.set(key, new Map()).get(key)!;
}

export function tableOf(type: Declaration, isPivot = false): string {
  const given = type.member("getTable")?.value.invoke().word ?? type.member("table")?.value.word ??
    type.inherited("Table")[0]?.at("name", 0).word;
  return given ?? (isPivot ? singular : pluralOf)(snake(type.name));
}
