// https://laravel.com/docs/migrations
import { type Api, type Context, each, type Program, rule } from "../../../code/adapter/adapter.ts";
import { UNKNOWN_NAME } from "../../../code/adapter/facts.ts";
import type { Call, Operand } from "../../../code/adapter/views.ts";
import type { Column } from "../../../inventory/types.ts";
import {
  addColumn as reportColumn,
  buildTable,
  changeColumns,
  dropColumns as reportDrop,
  nameIn,
  renameColumn,
  runSql,
  unnamedColumn,
} from "../../shared/migrations.ts";
import { snake } from "./inflection.ts";
import { columnsOf } from "./tables.ts";

const NOT_A_COLUMN =
  /^(index|unique|fullText|spatialIndex|vectorIndex|drop\w+|rename\w+|comment|engine|charset|collation|temporary|getTable|rawIndex)$/;
/** The columns whose name may be left out. */
const DEFAULT_NAMES = new Map(
  Object.entries({ uuid: "uuid", ulid: "ulid", ipAddress: "ip_address", macAddress: "mac_address" }),
);
const SCHEMA = /(^|\.)(Schema(\.connection\(\)|\.Builder\(\))?|schema\(\)|getSchemaBuilder\(\))\.\w+$/;

function addColumn(table: string, column: Column, call: Call, cx: Context): Operand {
  columnsOf(table, call.site.file, cx).set(column.name, column);
  return reportColumn(table, column, call, cx);
}

function dropColumns(table: string, names: string[], call: Call, cx: Context): void {
  for (const name of names) columnsOf(table, call.site.file, cx).delete(name);
  reportDrop(table, names, call, cx);
}

function rename(table: string, call: Call, cx: Context): void {
  const [columns, from = "", name = ""] = [columnsOf(table, call.site.file, cx), call.at(0).word, call.at(1).word];
  const column = columns.get(from);
  if (column && columns.delete(from)) columns.set(name, { ...column, name });
  renameColumn(table, call, cx);
}

function dropTable(table: string, call: Call, cx: Context): void {
  columnsOf(table, call.site.file, cx).clear();
  cx.migrate({ action: "drop-table", table }, call.site);
}

function renameTable(table: string, to: string, call: Call, cx: Context): void {
  const columns = [...columnsOf(table, call.site.file, cx)];
  columnsOf(table, call.site.file, cx).clear();
  for (const [name, column] of columns) columnsOf(to, call.site.file, cx).set(name, column);
  cx.migrate({ action: "rename-table", table, to }, call.site);
}

/** A default holds only where no name is given, not where the given one is computed. */
const nameOr = (fallback: string, given: Operand) => given.exists ? nameIn(given) : fallback;

const morphColumns = ({ word }: Operand) => word ? [`${word}_type`, `${word}_id`] : [UNKNOWN_NAME];

/** Methods that stand for a fixed set of columns, which may be null. */
function adds(namesOf: (given: Operand) => string[], type: string) {
  return (self: string, call: Call, cx: Context) =>
    namesOf(call.at("name", "column", 0)).forEach((name) =>
      addColumn(self, { name, type, nullable: !/^(uuidM|ulidM|numericM|m)orphs$/.test(call.name) }, call, cx)
    );
}

function drops(namesOf: (given: Operand) => string[]) {
  return (self: string, call: Call, cx: Context) => dropColumns(self, namesOf(call.at("name", "column", 0)), call, cx);
}

/** The column that refers to the model in the first argument. */
function keyFor(call: Call): string {
  const key = call.at(0).declaration?.member("primaryKey")?.value.word ?? "id";
  return call.at("column", 1).word ?? `${snake(call.at(0).name)}_${key}`;
}

export const blueprint: Api<string> = {
  create: () => "",
  methods: {
    ...each(
      "id increments integerIncrements bigIncrements smallIncrements mediumIncrements tinyIncrements",
      (self, call, cx) =>
        addColumn(
          self,
          { name: nameOr("id", call.at(0)), type: "integer", primaryKey: true, nullable: false },
          call,
          cx,
        ),
    ),
    ...each(
      "timestamps timestampsTz nullableTimestamps datetimes",
      adds(() => ["created_at", "updated_at"], "timestamp"),
    ),
    ...each(
      "softDeletes softDeletesTz softDeletesDatetime",
      adds((given) => [nameOr("deleted_at", given)], "timestamp"),
    ),
    ...each(
      "morphs nullableMorphs numericMorphs nullableNumericMorphs uuidMorphs nullableUuidMorphs ulidMorphs nullableUlidMorphs",
      adds(morphColumns, "morph"),
    ),
    rememberToken: adds(() => ["remember_token"], "string"),
    ...each("foreignIdFor foreignUuidFor foreignUlidFor", (self, call, cx) => {
      const column = { name: keyFor(call), type: call.name.replace(/For$/, ""), references: call.at(0).name };
      return addColumn(self, { ...column, nullable: false }, call, cx);
    }),
    ...each(
      "dropForeignIdFor dropConstrainedForeignIdFor",
      (self, call, cx) => dropColumns(self, [keyFor(call)], call, cx),
    ),
    ...each("drop dropIfExists", dropTable),
    rename: (self, call, cx) => renameTable(self, call.at(0).word ?? self, call, cx),
    ...each(
      "dropColumn removeColumn dropConstrainedForeignId",
      (self, call, cx) => dropColumns(self, call.positional.flatMap(({ words }) => words), call, cx),
    ),
    ...each("dropTimestamps dropTimestampsTz", drops(() => ["created_at", "updated_at"])),
    ...each("dropSoftDeletes dropSoftDeletesTz", drops((given) => [nameOr("deleted_at", given)])),
    dropMorphs: drops(morphColumns),
    dropRememberToken: drops(() => ["remember_token"]),
    addColumn: (self, call, cx) => addColumn(self, { name: call.at(1).word ?? "?", type: call.at(0).word }, call, cx),
    renameColumn: rename,
    primary: (self, call, cx) => changeColumns(self, call.at(0), { primaryKey: true }, call, cx),
    foreign: (self, call, cx) => changeColumns(self, call.at(0), {}, call, cx),
    after: (self, call, cx) => void call.at(1).invoke([cx.handle(blueprint, self)]),
    "*"(self, call, cx) {
      const name = call.at(0).word ?? DEFAULT_NAMES.get(call.name);
      if (NOT_A_COLUMN.test(call.name)) return cx.value();
      if (name) return addColumn(self, { name, type: call.name, nullable: false }, call, cx);
      return call.at(0).kind === "text" ? unnamedColumn(self, call, cx) : cx.value();
    },
  },
};

export const migrationRules = [
  rule(SCHEMA, "create table", (call, cx) => buildTable(blueprint, call.name === "create", call, cx)),
  rule(SCHEMA, "drop dropIfExists", (call, cx) => {
    const { words } = call.at(0);
    for (const table of words.length > 0 ? words : [UNKNOWN_NAME]) dropTable(table, call, cx);
  }),
  rule(SCHEMA, "rename", (call, cx) => renameTable(nameIn(call.at(0)), nameIn(call.at(1)), call, cx)),
  rule(SCHEMA, "dropColumns", (call, cx) => dropColumns(call.at(0).word ?? "?", call.at(1).words, call, cx)),
  rule(/(^|\.)DB\.\w+$/, "statement unprepared", runSql),
];

export function runMigrations(program: Program, cx: Context): void {
  for (const file of program.filesUsing("*Migration")) {
    const type = program.classesIn([file]).find(({ bases }) => bases.some(({ name }) => name.endsWith("Migration")));
    if (!type) continue;
    const returned = cx.include(file);
    const migration = returned.kind === "object" ? returned : type.instance;
    void migration.send("up").kind;
  }
}
