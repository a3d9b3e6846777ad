import { type Adapter, type Api, each, rule } from "../../code/adapter/adapter.ts";
import type { Column } from "../../inventory/types.ts";
import { changeColumns, dropColumns, dropTable, renameColumn, runSql } from "../shared/migrations.ts";
import { runMigrations } from "./migration_files.ts";
import { kyselyEffects } from "./kysely_effects.ts";

/** A column while a callback chains its modifiers. */
const column: Api<Column> = {
  create: () => ({ name: "" }),
  methods: {
    ...each("notNull setNotNull", (self: Column) => void (self.nullable = false)),
    dropNotNull: (self) => void (self.nullable = true),
    primaryKey: (self) => void Object.assign(self, { primaryKey: true, nullable: false }),
    unique: (self) => void (self.unique = true),
    references: (self, call) => void (self.references = call.at(0).word?.split(".").at(-2)),
    setDataType: (self, call) => void (self.type = call.at(0).word),
  },
};

const table: Api<string> = {
  create: () => "",
  methods: {
    addColumn(self, call, cx) {
      const name = call.at(0).word;
      if (!name) return cx.gap("computed tables", `The name of a column of ${self} is not known`, call.site);
      const added = { name, type: call.at(1).word ?? call.at(1).call?.at(0).word, nullable: true };
      void call.at(2).invoke([cx.handle(column, added)]).kind;
      cx.migrate({ action: "add-column", table: self, column: added }, call.site);
    },
    alterColumn(self, call, cx) {
      const changed = { name: call.at(0).word ?? "" };
      void call.at(1).invoke([cx.handle(column, changed)]).kind;
      cx.migrate({ action: "change-column", table: self, column: changed }, call.site);
    },
    dropColumn: (self, call, cx) => dropColumns(self, call.at(0).words, call, cx),
    renameColumn: (self, call, cx) => renameColumn(self, call, cx),
    renameTo(self, call, cx) {
      for (const to of call.at(0).words) cx.migrate({ action: "rename-table", table: self, to }, call.site);
    },
    addPrimaryKeyConstraint: (self, call, cx) =>
      void changeColumns(self, call.at(1), { primaryKey: true, nullable: false }, call, cx),
    addForeignKeyConstraint: (self, call, cx) =>
      void changeColumns(self, call.at(1), { references: call.at(2).word }, call, cx),
    // This takes a callback for the rest of the chain.
    $call: (self, call, cx) => void call.at(0).invoke([cx.handle(table, self)]).kind,
  },
};

export const kysely: Adapter = {
  name: "Kysely",
  docs: "https://kysely.dev/docs/migrations",
  finds: ["models"],
  effects: kyselyEffects,
  packages: /^kysely$/,
  apis: [table, column],
  rules: [
    rule(/^kysely.*\.schema\./, "createTable alterTable", (call, cx) => {
      const name = call.at(0).word;
      if (!name) return cx.gap("computed tables", "The name of this migration's table is not known", call.site);
      if (call.name === "createTable") cx.migrate({ action: "create-table", table: name, columns: [] }, call.site);
      return cx.handle(table, name);
    }),
    rule(/^kysely.*\.schema\./, "dropTable", dropTable),
    rule(/^kysely\.sql/, "sql raw", runSql),
  ],
  scan: (program, cx) => runMigrations(program, "schema execute executeQuery", cx.library("kysely.Kysely()"), cx),
};
