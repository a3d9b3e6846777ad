// https://guides.rubyonrails.org/active_record_migrations.html
import { type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import { plural, singular } from "../../formats/inflection.ts";
import type { Column, Evidence } from "../../inventory/types.ts";
import { whenTrue } from "../shared/entities.ts";
import {
  addColumn,
  buildTable,
  changeColumns,
  dropColumns,
  dropTable,
  nameIn,
  renameColumn,
  renameTable,
  runSql,
  unnamedColumn,
} from "../shared/migrations.ts";

const TIMESTAMPS = ["created_at", "updated_at"];
const NOT_A_COLUMN = /^(\w*_constraint|foreign_key|(remove|rename|change)_\w+|\w+\?)$/;

function addTyped(table: string, names: string[], type: string | undefined, call: Args, cx: Context): void {
  const primaryKey = whenTrue(type === "primary_key" || call.at("primary_key").flag);
  const column = {
    type: type === "virtual" ? call.at("type").word : type === "primary_key" ? "bigint" : type,
    primaryKey,
    nullable: !primaryKey && call.at("null").flag !== false,
  };
  if (names.length === 0 && call.positional.length > 0) unnamedColumn(table, call, cx);
  for (const name of names) addColumn(table, { name, ...column }, call, cx);
}

const isPolymorphic = (call: Args) => call.at("polymorphic").flag || call.at("polymorphic").kind === "object";

function addReference(table: string, name: string, call: Args, cx: Context): void {
  const column = {
    name: `${name}_id`,
    type: call.at("type").word ?? "bigint",
    nullable: call.at("null").flag !== false,
    references: isPolymorphic(call) ? undefined : call.at("foreign_key").get("to_table").word ?? plural(name),
  };
  addColumn(table, column, call, cx);
  if (isPolymorphic(call)) addTyped(table, [`${name}_type`], "string", call, cx);
}

function changeColumn(table: string, column: Operand, type: Operand, call: Args, cx: Context): void {
  const nullable = call.at("null").flag;
  changeColumns(table, column, { type: type.word, ...nullable === undefined ? {} : { nullable } }, call, cx);
}

/** A unique index of one column and all rows makes that column unique. */
function addIndex(table: string, columns: Operand, call: Args, cx: Context): void {
  const isUnique = call.at("unique").flag && !call.at("where").exists && /^\w+$/.test(columns.words.join());
  if (isUnique) changeColumns(table, columns, { unique: true }, call, cx);
}

function dropReferences(table: string, names: string[], call: Args, cx: Context): void {
  const ends = isPolymorphic(call) ? ["id", "type"] : ["id"];
  dropColumns(table, names.flatMap((name) => ends.map((end) => `${name}_${end}`)), call, cx);
}

const wordsOf = (call: Args, from = 0) =>
  call.positional.slice(from).flatMap((it) => it.kind === "text" ? it.words : []);

export const table: Api<string> = {
  create: () => "",
  fields: {
    // A call without arguments reads like a member, and is placed at the statement that holds it.
    timestamps(self, cx) {
      const result = cx.value();
      addTimestampsAt(result.site, self, false, cx);
      return result;
    },
  },
  methods: {
    column: (self, call, cx) => addTyped(self, call.at(0).words, call.at(1).word, call, cx),
    timestamps: addTimestamps,
    index: (self, call, cx) => addIndex(self, call.at(0), call, cx),
    change: (self, call, cx) => changeColumn(self, call.at(0), call.at(1), call, cx),
    primary_key: (self, call, cx) => addTyped(self, call.at(0).words, "primary_key", call, cx),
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

function addTimestamps(table: string, call: Args, cx: Context): void {
  addTimestampsAt(call.site, table, call.at("null").flag ?? false, cx);
}

function addTimestampsAt(site: Evidence, table: string, nullable: boolean, cx: Context): void {
  for (const name of TIMESTAMPS) {
    cx.migrate({ action: "add-column", table, column: { name, type: "datetime", nullable } }, site);
  }
}

function createTable(call: Call, cx: Context): void {
  const [id, keys] = [call.at("id"), call.at("primary_key")];
  const type = id.word ?? id.get("type").word ?? "bigint";
  const key: Column = { name: keys.word ?? "id", type, primaryKey: true, nullable: false };
  const isComposite = keys.kind === "list";
  const replaces = call.at("force").flag ?? call.at("force").kind === "text";
  // A dump forces every table, and none is there before it.
  if (replaces && !/schema\.rb$/.test(call.site.file)) dropTable(call, cx);
  buildTable(table, true, call, cx, id.flag === false || isComposite ? [] : [key]);
  if (isComposite) changeColumns(tableIn(call), keys, { primaryKey: true }, call, cx);
}

const tableIn = (call: Args) => nameIn(call.at(0));

/** The two names in order, with a prefix that they share written once. */
function joinTableIn(call: Args): string {
  const [first = "", second = ""] = wordsOf(call).sort();
  const prefixes = [...first.matchAll(/_/g)].map(({ index }) => first.slice(0, index + 1));
  const shared = prefixes.findLast((prefix) => second.startsWith(prefix)) ?? "";
  return call.at("table_name").word ?? `${first}_${second.slice(shared.length)}`;
}

function createJoinTable(call: Call, cx: Context): void {
  const columns = wordsOf(call).map((name) => (
    { name: `${singular(name)}_id`, type: "bigint", nullable: false, references: plural(singular(name)) }
  ));
  cx.migrate({ action: "create-table", table: joinTableIn(call), columns }, call.site);
  if (call.at(-1).kind === "function") call.at(-1).invoke([cx.handle(table, joinTableIn(call))]);
}

/** What `reversible` hands to its block. */
export const direction: Api<object> = { create: () => ({}), methods: { up: (_, call) => void call.at(-1).invoke() } };

interface Migrating {
  hasCreated?: boolean;
  /** Inside `revert`, statements wait here to be undone. */
  held?: Call[];
}

type Statement = Api<Migrating>["methods"][string];

const STATEMENTS: Record<string, Statement> = {
  create_table(self, call, cx) {
    self.hasCreated = true;
    createTable(call, cx);
  },
  change_table: (_, call, cx) => buildTable(table, false, call, cx),
  drop_table: (_, call, cx) => dropTable(call, cx),
  rename_table: (_, call, cx) => renameTable(call, cx),
  add_column: (_, call, cx) => addTyped(tableIn(call), call.at(1).words, call.at(2).word, call, cx),
  remove_column: (_, call, cx) => dropColumns(tableIn(call), call.at(1).words, call, cx),
  remove_columns: (_, call, cx) => dropColumns(tableIn(call), wordsOf(call, 1), call, cx),
  change_column: (_, call, cx) => changeColumn(tableIn(call), call.at(1), call.at(2), call, cx),
  change_column_null: (_, call, cx) =>
    void changeColumns(tableIn(call), call.at(1), { nullable: call.at(2).flag }, call, cx),
  add_index: (_, call, cx) => addIndex(tableIn(call), call.at(1), call, cx),
  rename_column: (_, call, cx) => renameColumn(tableIn(call), call, cx, 1),
  add_timestamps: (_, call, cx) => addTimestamps(tableIn(call), call, cx),
  ...each(
    "add_reference add_belongs_to",
    (_: object, call: Call, cx: Context) => addReference(tableIn(call), nameIn(call.at(1)), call, cx),
  ),
  ...each(
    "remove_reference remove_belongs_to",
    (_: object, call: Call, cx: Context) => dropReferences(tableIn(call), call.at(1).words, call, cx),
  ),
  remove_timestamps: (_, call, cx) => dropColumns(tableIn(call), TIMESTAMPS, call, cx),
  create_join_table: (_, call, cx) => createJoinTable(call, cx),
  drop_join_table: (_, call, cx) => cx.migrate({ action: "drop-table", table: joinTableIn(call) }, call.site),
  reversible: (_, call, cx) => void call.at(-1).invoke([cx.handle(direction, {})]),
  ...each(
    "up_only safety_assured transaction say_with_time suppress_messages with_lock_retries",
    (_: object, call: Call) => void call.at(-1).invoke(),
  ),
  add_foreign_key: (_, call, cx) =>
    void changeColumns(
      tableIn(call),
      cx.value(call.at("column").word ?? `${singular(call.at(1).word ?? "")}_id`),
      { references: call.at(1).word },
      call,
      cx,
    ),
  execute: (_, call, cx) => runSql(call, cx),
  revert,
};

function unlessHeld(run: Statement): Statement {
  return (self, call, cx) => self.held ? void self.held.push(call) : run(self, call, cx);
}

/** The statements of `db/schema.rb` and of migrations. */
export const schema: Api<Migrating> = {
  types: ["ActiveRecord.Migration"],
  create: () => ({}),
  fields: { connection: (self, cx) => cx.handle(schema, self) },
  methods: Object.fromEntries(Object.entries(STATEMENTS).map(([name, run]) => [name, unlessHeld(run)])),
};

/** Each statement with the one that undoes it, and that takes the same arguments. */
const OPPOSITES = [
  ["create_table", "drop_table"],
  ["create_join_table", "drop_join_table"],
  ["add_column", "remove_column"],
  ["add_timestamps", "remove_timestamps"],
  ["add_reference", "remove_reference"],
  ["add_belongs_to", "remove_belongs_to"],
];

/** Undoes the statements of a block, or of other migrations, from the last to the first. */
function revert(self: Migrating, { positional }: Call, cx: Context): void {
  const calls: Call[] = self.held = [];
  for (const given of positional) {
    const code = given.kind === "class" ? given.declaration?.member("change")?.value : given;
    if (code) code.invoke([], cx.handle(schema, self));
    else given.declaration?.member("down")?.value.invoke([], cx.handle(schema, {}));
  }
  self.held = undefined;
  for (const call of calls.reverse()) undo(self, call, cx);
}

function undo(self: Migrating, call: Call, cx: Context): void {
  const opposite = OPPOSITES.find((pair) => pair.includes(call.name))?.find((name) => name !== call.name);
  const [first, second, third] = [0, 1, 2].map((position) => nameIn(call.at(position))) as [string, string, string];
  if (opposite) STATEMENTS[opposite]!(self, call, cx);
  else if (call.name === "rename_table") cx.migrate({ action: "rename-table", table: second, to: first }, call.site);
  else if (call.name === "rename_column") {
    cx.migrate({ action: "rename-column", table: first, name: third, to: second }, call.site);
  } else if (/^(change_table|remove_columns|reversible|revert)$/.test(call.name)) {
    cx.gap("unread tables", `What undoes this ${call.name} is not read`, call.site);
  }
}
