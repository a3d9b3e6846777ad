// https://guides.rubyonrails.org/active_record_migrations.html
import { plural, singular } from "../../formats/inflection.ts";
import type { Column } from "../../inventory/types.ts";
import {
  addColumn,
  buildTable,
  changeColumns,
  dropColumns,
  dropTable,
  renameColumn,
  renameTable,
  runSql,
} from "../../model/migrations.ts";
import { type Api, type Context, each } from "../../model/model.ts";
import type { Args, Call } from "../../model/views.ts";

const TIMESTAMPS = ["created_at", "updated_at"];
const NOT_A_COLUMN = /^(index|\w*_constraint|foreign_key|remove_\w+|change\w*)$/;

function addTyped(table: string, names: string[], type: string | undefined, call: Args, cx: Context): void {
  for (const name of names) addColumn(table, { name, type, nullable: call.at("null").flag !== false }, call, cx);
}

function addReference(table: string, name: string, call: Args, cx: Context): void {
  const isPolymorphic = call.at("polymorphic").flag;
  addColumn(
    table,
    {
      name: `${name}_id`,
      type: "bigint",
      nullable: call.at("null").flag !== false,
      references: isPolymorphic ? undefined : plural(name),
    },
    call,
    cx,
  );
  if (isPolymorphic) addTyped(table, [`${name}_type`], "string", call, cx);
}

function dropReferences(table: string, names: string[], call: Args, cx: Context): void {
  const ends = call.at("polymorphic").flag ? ["id", "type"] : ["id"];
  dropColumns(table, names.flatMap((name) => ends.map((end) => `${name}_${end}`)), call, cx);
}

const wordsOf = (call: Args, from = 0) =>
  call.positional.slice(from).flatMap((it) => it.kind === "text" ? it.words : []);

export const table: Api<string> = {
  create: () => "",
  fields: {
    timestamps: (self, cx) => (addTimestamps(self, { site: { file: cx.file, line: 1 } } as Args, cx), cx.value()),
  },
  methods: {
    column: (self, call, cx) => addTyped(self, call.at(0).words, call.at(1).word, call, cx),
    timestamps: addTimestamps,
    ...each(
      "references belongs_to",
      (self: string, call: Call, cx: Context) => wordsOf(call).forEach((name) => addReference(self, name, call, cx)),
    ),
    remove: (self, call, cx) => dropColumns(self, wordsOf(call), call, cx),
    remove_timestamps: (self, call, cx) => dropColumns(self, TIMESTAMPS, call, cx),
    ...each(
      "remove_references remove_belongs_to",
      (self: string, call: Call, cx: Context) => dropReferences(self, wordsOf(call), call, cx),
    ),
    rename: (self, call, cx) => renameColumn(self, call, cx),
    "*": (self, call, cx) =>
      NOT_A_COLUMN.test(call.name) ? undefined : addTyped(self, wordsOf(call), call.name, call, cx),
  },
};

function addTimestamps(name: string, call: Args, cx: Context): void {
  for (const column of TIMESTAMPS) {
    addColumn(name, { name: column, type: "datetime", nullable: false }, call, cx);
  }
}

function createTable(call: Call, cx: Context): void {
  const key: Column = {
    name: call.at("primary_key").word ?? "id",
    type: call.at("id").word ?? "bigint",
    primaryKey: true,
    nullable: false,
  };
  buildTable(
    table,
    true,
    call,
    cx,
    call.at("id").flag === false || call.at("primary_key").kind === "list" ? [] : [key],
  );
}

const tableIn = (call: Args) => call.at(0).word ?? "?";

const joinTableIn = (call: Args) => call.at("table_name").word ?? wordsOf(call).sort().join("_");

function createJoinTable(call: Call, cx: Context): void {
  const columns = wordsOf(call).map((name) => (
    { name: `${singular(name)}_id`, type: "bigint", nullable: false, references: plural(singular(name)) }
  ));
  cx.migrate({ action: "create-table", table: joinTableIn(call), columns }, call.site);
  if (call.at(-1).kind === "function") call.at(-1).invoke([cx.handle(table, joinTableIn(call))]);
}

/** What `reversible` hands to its block. */
export const direction: Api<object> = { create: () => ({}), methods: { up: (_, call) => void call.at(-1).invoke() } };

/** The statements of `db/schema.rb` and of migrations. */
export const schema: Api<object> = {
  types: ["ActiveRecord.Migration"],
  create: () => ({}),
  methods: {
    create_table: (_, call, cx) => createTable(call, cx),
    change_table: (_, call, cx) => buildTable(table, false, call, cx),
    drop_table: (_, call, cx) => dropTable(call, cx),
    rename_table: (_, call, cx) => renameTable(call, cx),
    add_column: (_, call, cx) => addTyped(tableIn(call), call.at(1).words, call.at(2).word, call, cx),
    remove_column: (_, call, cx) => dropColumns(tableIn(call), call.at(1).words, call, cx),
    remove_columns: (_, call, cx) => dropColumns(tableIn(call), wordsOf(call, 1), call, cx),
    rename_column: (_, call, cx) => renameColumn(tableIn(call), call, cx, 1),
    add_timestamps: (_, call, cx) => addTimestamps(tableIn(call), call, cx),
    ...each(
      "add_reference add_belongs_to",
      (_: object, call: Call, cx: Context) => addReference(tableIn(call), call.at(1).word ?? "?", call, cx),
    ),
    ...each(
      "remove_reference remove_belongs_to",
      (_: object, call: Call, cx: Context) => dropReferences(tableIn(call), call.at(1).words, call, cx),
    ),
    remove_timestamps: (_, call, cx) => dropColumns(tableIn(call), TIMESTAMPS, call, cx),
    create_join_table: (_, call, cx) => createJoinTable(call, cx),
    drop_join_table: (_, call, cx) => cx.migrate({ action: "drop-table", table: joinTableIn(call) }, call.site),
    reversible: (_, call, cx) => void call.at(-1).invoke([cx.handle(direction, {})]),
    ...each("up_only safety_assured transaction", (_: object, call: Call) => void call.at(-1).invoke()),
    add_foreign_key: (_, call, cx) =>
      void changeColumns(
        tableIn(call),
        cx.value(call.at("column").word ?? `${singular(call.at(1).word ?? "")}_id`),
        { references: call.at(1).word },
        call,
        cx,
      ),
    execute: (_, call, cx) => runSql(call, cx),
  },
};
