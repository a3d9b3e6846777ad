import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Args, Operand } from "../../code/adapter/views.ts";
import { camelCase, snakeCase } from "../../formats/inflection.ts";
import type { Column } from "../../inventory/types.ts";
import { addEntity, whenTrue } from "../shared/entities.ts";
import { drizzleEffects } from "./drizzle_effects.ts";

/** How a key becomes the name of a column that has none. */
type Casing = (key: string) => string;

/** These make a function that makes columns. */
export const TYPE_MAKER = /^(pgEnum|customType|enum)$/;
/** The library's functions that make a table, or a maker of tables. */
const TABLE_MAKERS = ["pg", "mysql", "sqlite", "singlestore", "gel", "cockroach", "mssql"]
  .flatMap((dialect) => [`${dialect}Table`, `${dialect}TableCreator`, `${dialect}Schema`])
  .concat("snakeCase::table", "camelCase::table").join(" ");

function toColumn(key: string, builder: Operand, casing: Casing): Column {
  const { chain } = builder;
  const start = chain.findIndex(({ name }) => TYPE_MAKER.test(name)) + 1;
  const [first, ...modifiers] = chain.slice(start);
  const type = chain[start - 1]?.at(0).word ?? first?.name;
  const has = (name: string) => modifiers.find((it) => it.name === name);
  const target = has("references")?.at(0).invoke();
  return {
    name: first?.at(0).word ?? casing(key),
    type: type && type + (has("array") ? "[]" : ""),
    primaryKey: whenTrue(has("primaryKey")),
    unique: whenTrue(has("unique")),
    nullable: !has("notNull") && !has("primaryKey"),
    references: target && tableCall(target)?.at(0).word,
  };
}

/** The call that takes a table's name and its columns. */
export function tableCall({ chain }: Operand): Args | undefined {
  return chain.findLast(({ name, positional }) => /[tT]able(Creator)?$|^withRLS$/.test(name) && positional.length > 1);
}

/** The keys that a table's third argument joins into its primary key. */
function compositeKey(call: Args, keys: string[], cx: Context): string[] {
  if (!call.at(2).declaration?.uses("primaryKey")) return [];
  const extras = call.at(2).invoke([cx.value(new Map(keys.map((key) => [key, cx.value(key)])))]);
  const constraints = extras.kind === "object" ? extras.entries.map(([, it]) => it) : extras.items;
  const primary = constraints.flatMap(({ chain }) => chain).find(({ name }) => name === "primaryKey");
  return [primary?.at("columns"), ...primary?.positional ?? []].flatMap((it) => it?.words ?? []);
}

/** The builder of each column of a table, by its key. */
export function columnsOf(call: Args, cx: Context): [string, Operand][] {
  return (call.at(1).kind === "function" ? call.at(1).invoke([cx.library("drizzle-orm")]) : call.at(1)).entries;
}

function addTable(name: string, value: Operand, call: Args, casing: Casing, cx: Context): void {
  const entries = columnsOf(call, cx);
  const written = call.at(0).word ?? name;
  // A table creator passes each name through the function that it was given.
  const creator = value.chain.find((it) => it.name.endsWith("TableCreator") && it.positional.length === 1);
  const table = creator?.at(0).invoke([cx.value(written)]).word ?? written;
  const primary = compositeKey(call, entries.map(([key]) => key), cx);
  const columns = entries.map(([key, builder]) => ({
    ...toColumn(key, builder, casing),
    ...primary.includes(key) && { primaryKey: true, nullable: false },
  }));
  addEntity({ name, site: call.site, doc: undefined }, table, columns, cx);
}

function casingOf(program: Program): Casing {
  const given = program.valuesOf("casing").flatMap(({ words }) => words);
  if (given.includes("snake_case")) return snakeCase;
  return given.includes("camelCase") ? camelCase : (key) => key;
}

/** The names by which other files make tables with an export: a schema, a table creator, or a function around one. */
function makerNames(name: string, value: Operand): string[] {
  if (value.kind === "function") return value.declaration!.uses(TABLE_MAKERS) ? [name] : [];
  if (!value.origin?.startsWith("drizzle-orm") || tableCall(value)) return [];
  if (/Schema\(\)$/.test(value.origin)) return [`${name}::table`];
  return /(Table|TableCreator\(\)|\.table|\.withRLS)$/.test(value.origin) ? [name] : [];
}

/** The files that use one of the library's makers of tables, or one that the project exports. */
function filesOfTables(program: Program, cx: Context): string[] {
  const direct = program.filesUsing(TABLE_MAKERS);
  const own = direct.flatMap((file) => cx.exportsOf(file).entries).flatMap(([name, value]) => makerNames(name, value));
  return [...new Set([...direct, ...own.length > 0 ? program.filesUsing(own.join(" ")) : []])].sort();
}

export const drizzle: Adapter = {
  name: "Drizzle ORM",
  docs: "https://orm.drizzle.team/docs/sql-schema-declaration",
  finds: ["models"],
  effects: drizzleEffects,
  packages: /^drizzle-orm$/,
  imports: /from ["']drizzle-orm/,
  scan(program, cx) {
    const casing = casingOf(program);
    const seen = new Set<string>();
    for (const file of filesOfTables(program, cx)) {
      for (const [name, value] of cx.exportsOf(file).entries) {
        const call = value.origin?.startsWith("drizzle-orm") ? tableCall(value) : undefined;
        const place = JSON.stringify([call?.site, call?.at(0).word]);
        if (call && !seen.has(place)) addTable(name, value, call, casing, cx);
        seen.add(place);
      }
    }
  },
};
