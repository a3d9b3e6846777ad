import type { Adapter, Api, Context, Program } from "../../code/adapter/adapter.ts";
import { type Migration, type SchemaChange, UNKNOWN_NAME } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { baseName } from "../../folder/paths.ts";
import { compareText } from "../../inventory/order.ts";
import type { Column } from "../../inventory/types.ts";
import { nameIn } from "../shared/migrations.ts";
import { migrationFiles } from "./migration_files.ts";
import { changing, RUNNER_METHODS } from "./migration_runners.ts";
import { toAttribute } from "./sequelize.ts";

/** A table is given by its name, or as an object with its schema. */
function tableIn(call: Call, position = 0): string {
  const given = call.at(position);
  return given.word ?? nameIn(given.get("tableName"));
}

function columnsIn(name: string, given: Operand): Column[] {
  return toAttribute(name, given).map(({ field, ...column }) => ({ ...column, name: field ?? name }));
}

function createTable(call: Call): SchemaChange[] {
  const [table, given] = [tableIn(call), call.at(1)];
  const columns = given.entries.flatMap(([name, it]) => columnsIn(name, it));
  const created: SchemaChange = { action: "create-table", table, columns };
  return given.kind === "object"
    ? [created]
    : [created, { action: "add-column", table, column: { name: UNKNOWN_NAME } }];
}

function onColumn(action: "add-column" | "change-column") {
  return changing((call) =>
    columnsIn(nameIn(call.at(1)), call.at(2)).map((column) => ({ action, table: tableIn(call), column }))
  );
}

const itself = (migration: Migration, cx: Context): Operand => cx.handle(queryInterface, migration);

const queryInterface: Api<Migration> = {
  create: (cx) => ({ file: cx.file }),
  // Umzug hands it over as `context`, and raw queries go through its connection.
  fields: { context: itself, sequelize: itself, queryInterface: itself },
  methods: {
    ...RUNNER_METHODS,
    createTable: changing(createTable),
    dropTable: changing((call) => ({ action: "drop-table", table: tableIn(call) })),
    renameTable: changing((call) => ({ action: "rename-table", table: tableIn(call), to: tableIn(call, 1) })),
    addColumn: onColumn("add-column"),
    changeColumn: onColumn("change-column"),
    removeColumn: changing((call) => ({ action: "drop-column", table: tableIn(call), name: nameIn(call.at(1)) })),
    renameColumn: changing((call) => (
      { action: "rename-column", table: tableIn(call), name: nameIn(call.at(1)), to: nameIn(call.at(2)) }
    )),
  },
};

/** Migrations run in the order of their files' names. */
function scan({ projects }: Program, cx: Context): void {
  const files = migrationFiles(projects, cx).sort((a, b) => compareText(baseName(a), baseName(b)));
  for (const file of files) {
    const exported = cx.exportsOf(file);
    const up = [exported, exported.get("default")].map((it) => it.get("up")).find(({ kind }) => kind === "function");
    void up?.invoke([cx.handle(queryInterface, { file }), cx.library("sequelize.Sequelize")]).kind;
  }
}

export const sequelizeMigrations: Adapter = {
  name: "Sequelize migrations",
  docs: "https://sequelize.org/docs/v6/other-topics/query-interface/",
  finds: ["models"],
  packages: /^sequelize(-cli|-typescript)?$/,
  apis: [queryInterface],
  scan,
};
