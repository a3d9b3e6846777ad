// What the schema builders of Knex, Rails and Laravel share: a block is handed a table, and calls a method for each column.
import { type Api, type Context, each } from "../../code/adapter/adapter.ts";
import { type SchemaChange, UNKNOWN_NAME } from "../../code/adapter/facts.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import { defaultWordOf } from "../../code/ir/text.ts";
import type { Column } from "../../inventory/types.ts";

/** Stands for what is not known of some SQL, as a migration tool's placeholder does. */
const SQL_HOLE = "${?}";

/** A column while its modifiers are chained. The migration's step holds the same object. */
export const columnBuilder: Api<Column> = {
  create: () => ({ name: "" }),
  methods: {
    nullable: (self, call) => void (self.nullable = call.at(0).flag ?? true),
    notNullable: (self) => void (self.nullable = false),
    primary: (self) => void Object.assign(self, { primaryKey: true, nullable: false }),
    unique: (self) => void (self.unique = true),
    ...each("on inTable", (self: Column, call: Call) => void (self.references = call.at(0).word)),
    references: (self, call) => void (self.references ??= /^(\w+)\./.exec(call.at(0).word ?? "")?.[1]),
    constrained: (self, call) => void (self.references = call.at(0).word ?? `${self.name.replace(/_id$/, "")}s`),
  },
};

/** Adds a column, and gives it for its modifiers. */
export function addColumn(table: string, column: Column, call: Args, cx: Context): Operand {
  cx.migrate({ action: "add-column", table, column }, call.site);
  return cx.handle(columnBuilder, column);
}

export function unnamedColumn(table: string, call: Args, cx: Context): void {
  addColumn(table, { name: UNKNOWN_NAME }, call, cx);
}

/** Changes some properties of the columns that an argument names. */
export function changeColumns(
  table: string,
  names: Operand,
  properties: Partial<Column>,
  call: Args,
  cx: Context,
): Operand | undefined {
  const columns = names.words.map((name) => ({ name, ...properties }));
  for (const column of columns) cx.migrate({ action: "change-column", table, column }, call.site);
  return columns[0] && cx.handle(columnBuilder, columns[0]);
}

export function dropColumns(table: string, names: string[], call: Args, cx: Context): void {
  for (const name of orUnknown(names)) cx.migrate({ action: "drop-column", table, name }, call.site);
}

/** Renames the column in one argument to the name in the next. */
export function renameColumn(table: string, call: Args, cx: Context, position = 0): void {
  const [name, to] = [position, position + 1].map((at) => call.at(at).word?.replace(/[`"]/g, ""));
  cx.migrate({ action: "rename-column", table, name: name ?? UNKNOWN_NAME, to: to ?? UNKNOWN_NAME }, call.site);
}

/** Creates or changes the table in the first argument, by running the block in the last. */
export function buildTable(api: Api<string>, isNew: boolean, call: Args, cx: Context, columns: Column[] = []): void {
  const table = nameIn(call.at(0));
  if (isNew) cx.migrate({ action: "create-table", table, columns }, call.site);
  const builder = cx.handle(api, table);
  const block = call.at(-1);
  // Knex also makes the builder the object at hand.
  if (block.kind === "function") block.invoke([builder], block.declaration?.parameters.length ? undefined : builder);
}

export function dropTable(call: Args, cx: Context): void {
  for (const table of orUnknown(call.at(0).words)) cx.migrate({ action: "drop-table", table }, call.site);
}

export function renameTable(call: Args, cx: Context): void {
  const [table, to] = [nameIn(call.at(0)), nameIn(call.at(1))];
  cx.migrate({ action: "rename-table", table, to }, call.site);
}

/** Replays the SQL in the first argument. */
export function runSql(call: Args, cx: Context): void {
  for (const change of sqlIn(call.at(0))) cx.migrate(change, call.site);
}

/** The forms of some SQL that are fully known, or else those with holes. */
export function sqlIn(given: Operand): SchemaChange[] {
  const known = given.words;
  const withHoles = given.texts.filter((text) => text.some((part) => typeof part === "string"))
    .map((text) => text.map((part) => defaultWordOf([part]) ?? SQL_HOLE).join(""));
  const texts = known.length > 0 ? known : withHoles;
  return texts.length > 0 ? texts.map((text) => ({ action: "sql", text })) : [{ action: "unread" }];
}

export function nameIn(given: Operand): string {
  return given.word ?? UNKNOWN_NAME;
}

function orUnknown(names: string[]): string[] {
  return names.length > 0 ? names : [UNKNOWN_NAME];
}

/** Notes that the ORM itself makes what the database lacks. */
export function followEntities(addsColumns: boolean, call: Args, cx: Context): void {
  cx.migrate({ action: "follow-entities", addsColumns }, call.site);
}
