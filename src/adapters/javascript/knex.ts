import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import type { Column } from "../../inventory/types.ts";
import {
  addColumn,
  buildTable,
  changeColumns,
  columnBuilder,
  dropColumns,
  dropTable,
  renameColumn,
  renameTable,
  runSql,
  unnamedColumn,
} from "../shared/migrations.ts";
import { MIGRATION_PATH, runMigrations } from "./migration_files.ts";
import { knexEffects } from "./knex_effects.ts";

const TYPES = [
  "int integer bigInteger biginteger bigint tinyint smallint mediumint serial float double real decimal numeric",
  "text tinytext tinyText mediumtext mediumText longtext longText string varchar char",
  "binary varbinary blob tinyblob tinyBlob mediumblob mediumBlob longblob longBlob",
  "boolean bool bit date datetime dateTime time timestamp year",
  "enu enum set json jsonb uuid specificType geometry geography point",
].join(" ");
const KNEX = /^knex\(\)|^(?!kysely).*\.schema\./;

function addTyped(table: string, call: Call, cx: Context): Operand | void {
  const name = call.at(0).word;
  if (!name) return unnamedColumn(table, call, cx);
  const type = call.name === "specificType" ? call.at(1).word : call.name;
  return addColumn(table, { name, type, nullable: true }, call, cx);
}

function addCounter(table: string, call: Call, cx: Context): Operand {
  const primaryKey = call.at("primaryKey").flag !== false || undefined;
  return addColumn(table, { name: call.at(0).word ?? "id", type: "integer", primaryKey, nullable: false }, call, cx);
}

function stampNames(isCamelCase: boolean | undefined): string[] {
  return isCamelCase ? ["createdAt", "updatedAt"] : ["created_at", "updated_at"];
}

/** A method that sets properties of the columns in its first argument. */
function setting(properties: Partial<Column>) {
  return (table: string, call: Call, cx: Context) => changeColumns(table, call.at(0), properties, call, cx);
}

const table: Api<string> = {
  create: () => "",
  methods: {
    ...each(TYPES, addTyped),
    ...each("increments bigIncrements bigincrements", addCounter),
    timestamps(self, call, cx) {
      for (const name of stampNames(call.at("useCamelCase", 2).flag)) {
        addColumn(self, { name, type: "timestamp" }, call, cx);
      }
    },
    dropTimestamps: (self, call, cx) => dropColumns(self, stampNames(call.at(0).flag), call, cx),
    ...each("dropColumn dropColumns", (self: string, call: Call, cx: Context) => {
      dropColumns(self, call.positional.flatMap(({ words }) => words), call, cx);
    }),
    renameColumn: (self, call, cx) => renameColumn(self, call, cx),
    primary: setting({ primaryKey: true, nullable: false }),
    foreign: setting({}),
    setNullable: setting({ nullable: true }),
    dropNullable: setting({ nullable: false }),
  },
};

export const knex: Adapter = {
  name: "Knex",
  docs: "https://knexjs.org/guide/schema-builder.html",
  finds: ["models"],
  effects: knexEffects,
  packages: /^knex$/,
  apis: [table, columnBuilder],
  rules: [
    rule(KNEX, "createTable createTableIfNotExists", (call, cx) => buildTable(table, true, call, cx)),
    rule(KNEX, "table alterTable", (call, cx) => call.at(1).exists ? buildTable(table, false, call, cx) : undefined),
    rule(KNEX, "dropTable dropTableIfExists", dropTable),
    rule(KNEX, "renameTable", renameTable),
    rule(KNEX, "raw", runSql),
    rule(/^knex\(\)/, "transaction", (call, cx) => call.at(0).invoke([cx.library("knex()")])),
  ],
  scan(program, cx) {
    runMigrations(program, "schema raw", cx.library("knex()"), cx);
    // An application may make its first tables itself, before any migration.
    const others = program.within((it) => !MIGRATION_PATH.test(it));
    for (const setUp of others.functionsUsing("schema::createTable schema::createTableIfNotExists")) {
      void setUp.value.invoke([cx.library("knex()")]).kind;
    }
  },
};
