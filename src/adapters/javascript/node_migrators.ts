// db-migrate and node-pg-migrate hand a migration one object, whose methods take a table's name and then its columns.
import { type Adapter, type Api, type Context, each, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import type { Column } from "../../inventory/types.ts";
import { whenTrue } from "../shared/entities.ts";
import { dropColumns, renameColumn, renameTable, runSql } from "../shared/migrations.ts";
import { runMigrations } from "./migration_files.ts";

/** Migrations that only run SQL need no parsing: their strings are read. */
const CHANGES_TABLES = "createTable dropTable renameTable addColumn* dropColumn* removeColumn* renameColumn*";

/** A column is given by its type, or by options. The type `id` is short for a serial key. */
function toColumn(name: string, given: Operand): Column {
  const primaryKey = whenTrue(given.get("primaryKey").flag || given.word === "id");
  return {
    name,
    type: given.word ?? given.get("type").word,
    primaryKey,
    unique: whenTrue(given.get("unique").flag),
    nullable: !primaryKey && !given.get("notNull").flag,
    references: (given.get("references").word ?? given.get("foreignKey").get("table").word)?.match(/[\w.]+/)?.[0],
  };
}

/** A method that changes the table in its first argument, and then calls back if it is given a function. */
function onTable(change: (table: string, call: Call, cx: Context) => void) {
  return (_self: object, call: Call, cx: Context) => {
    const table = call.at(0).word ?? call.at(0).get("name").word;
    if (table) change(table, call, cx);
    else cx.gap("computed tables", "The name of this migration's table is not known", call.site);
    if (call.at(-1).kind === "function") void call.at(-1).invoke().kind;
  };
}

const migrator: Api<object> = {
  create: () => ({}),
  methods: {
    createTable: onTable((table, call, cx) => {
      const given = call.at(1).get("columns").kind === "object" ? call.at(1).get("columns") : call.at(1);
      const columns = given.entries.map(([name, it]) => toColumn(name, it));
      cx.migrate({ action: "create-table", table, columns }, call.site);
    }),
    ...each(
      "addColumn addColumns",
      onTable((table, call, cx) => {
        const name = call.at(1).word;
        const columns = name ? [toColumn(name, call.at(2))] : call.at(1).entries.map((it) => toColumn(...it));
        for (const column of columns) cx.migrate({ action: "add-column", table, column }, call.site);
      }),
    ),
    ...each(
      "dropColumn dropColumns removeColumn",
      onTable((table, call, cx) => dropColumns(table, call.at(1).words, call, cx)),
    ),
    renameColumn: onTable((table, call, cx) => renameColumn(table, call, cx, 1)),
    dropTable: onTable((table, call, cx) => cx.migrate({ action: "drop-table", table }, call.site)),
    renameTable: onTable((_table, call, cx) => renameTable(call, cx)),
    ...each("runSql sql", (_self: object, call: Call, cx: Context) => runSql(call, cx)),
  },
};

/** A step of a series is a function, or a method that is bound to its arguments: `db.addColumn.bind(db, …)`. */
function runStep(step: Operand): void {
  const method = step.path.length > 2 && step.path.at(-1) === "bind" ? step.path.at(-2) : undefined;
  const [self, ...args] = step.call?.positional ?? [];
  void (method && self ? self.send(method, args) : step.invoke()).kind;
}

function scan(program: Program, cx: Context): void {
  runMigrations(program, CHANGES_TABLES, cx.handle(migrator, {}), cx);
}

export const dbMigrate: Adapter = {
  name: "db-migrate",
  docs: "https://db-migrate.readthedocs.io/en/latest/API/SQL/",
  finds: ["models"],
  packages: /^db-migrate$/,
  apis: [migrator],
  // Its documentation runs several steps with the async package.
  rules: [rule(/^async\b/, "series", (call) => call.at(0).items.forEach(runStep))],
  scan,
};

export const nodePgMigrate: Adapter = {
  name: "node-pg-migrate",
  docs: "https://salsita.github.io/node-pg-migrate/migrations/tables",
  finds: ["models"],
  packages: /^node-pg-migrate$/,
  apis: [migrator],
  scan,
};
