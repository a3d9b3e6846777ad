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
} from "../../model/migrations.ts";
import { type Api, type Context, each, type Model, rule } from "../../model/model.ts";
import type { Call } from "../../model/views.ts";

const TYPES =
  "integer bigInteger bigint tinyint smallint mediumint text string varchar float double decimal boolean date datetime dateTime time timestamp binary enu enum json jsonb uuid specificType geometry point";

const table: Api<string> = {
  create: () => "",
  methods: {
    ...each(
      TYPES,
      (self: string, call: Call, cx: Context) =>
        addColumn(
          self,
          {
            name: call.at(0).word ?? "?",
            type: call.name === "specificType" ? call.at(1).word : call.name,
            nullable: true,
          },
          call,
          cx,
        ),
    ),
    ...each(
      "increments bigIncrements",
      (self: string, call: Call, cx: Context) =>
        addColumn(
          self,
          { name: call.at(0).word ?? "id", type: "integer", primaryKey: true, nullable: false },
          call,
          cx,
        ),
    ),
    timestamps(self, call, cx) {
      for (
        const name of call.at(2).flag || call.at("useCamelCase").flag
          ? ["createdAt", "updatedAt"]
          : ["created_at", "updated_at"]
      ) addColumn(self, { name, type: "timestamp" }, call, cx);
    },
    dropTimestamps: (self, call, cx) => dropColumns(self, ["created_at", "updated_at"], call, cx),
    ...each(
      "dropColumn dropColumns",
      (self: string, call: Call, cx: Context) =>
        dropColumns(self, call.positional.flatMap(({ words }) => words), call, cx),
    ),
    renameColumn: (self, call, cx) => renameColumn(self, call, cx),
    primary: (self, call, cx) => changeColumns(self, call.at(0), { primaryKey: true, nullable: false }, call, cx),
    foreign: (self, call, cx) => changeColumns(self, call.at(0), {}, call, cx),
  },
};

const CREATES_TABLES = /\.schema\s*\.createTable/;
const KNEX = /^knex\(\)|\.schema\./;

export const knex: Model = {
  name: "Knex",
  docs: "https://knexjs.org/guide/schema-builder.html",
  finds: ["models"],
  packages: /^knex$/,
  apis: [table, columnBuilder],
  rules: [
    rule(KNEX, "createTable createTableIfNotExists", (call, cx) => buildTable(table, true, call, cx)),
    rule(
      KNEX,
      "table alterTable",
      (call, cx) => call.positional.length > 1 ? buildTable(table, false, call, cx) : undefined,
    ),
    rule(KNEX, "dropTable dropTableIfExists", dropTable),
    rule(KNEX, "renameTable", renameTable),
    rule(KNEX, "raw", runSql),
  ],
  scan(program, cx) {
    for (const file of program.filesMentioning(/\.schema\b|\.raw\(/).filter((it) => /migrat/i.test(it))) {
      const up = cx.exportsOf(file).get("default").get("up");
      if (up.kind === "function") void up.invoke([cx.library("knex()")]).kind;
    }
    // An application may make its first tables itself, before any migration.
    const others = program.filesMentioning(CREATES_TABLES).filter((it) => !/migrat/i.test(it));
    for (const setUp of others.length > 0 ? program.functionsMentioning(CREATES_TABLES) : []) {
      if (others.includes(setUp.site.file)) void setUp.value.invoke([cx.library("knex()")]).kind;
    }
  },
};
