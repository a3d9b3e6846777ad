import { type Adapter, type Api, type Context, each, type Program, rule } from "../../code/adapter/adapter.ts";
import { type Migration, type SchemaChange, UNKNOWN_NAME } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { compareText } from "../../inventory/order.ts";
import type { Column } from "../../inventory/types.ts";
import { whenTrue } from "../shared/entities.ts";
import { followEntities, nameIn } from "../shared/migrations.ts";
import { migrationFiles } from "./migration_files.ts";
import { changing, RUNNER_METHODS } from "./migration_runners.ts";

const TIMESTAMP_LENGTH = 13;

/** The options of `new Table({…})` or `new TableColumn({…})`, or a plain object of them. */
function optionsOf(given: Operand): Operand {
  return given.kind === "library" ? given.call?.at(0) ?? given : given;
}

/** A table or a column is given by its name, as a new object, or as one that was looked up by its name. */
function nameOf(given: Operand): string {
  const isLookedUp = /^(getTable|findColumnByName)$/.test(given.call?.name ?? "");
  const name = given.word ?? nameIn(isLookedUp ? given.call!.at(0) : optionsOf(given).get("name"));
  return name.replace(/^public\./, "");
}

function toColumn(given: Operand): Column {
  const options = optionsOf(given);
  return {
    name: nameOf(given),
    type: options.get("type").word,
    primaryKey: whenTrue(options.get("isPrimary").flag),
    unique: whenTrue(options.get("isUnique").flag),
    nullable: options.get("isNullable").flag ?? false,
  };
}

function addColumns(table: string, given: Operand): SchemaChange[] {
  return given.items.map((it) => ({ action: "add-column", table, column: toColumn(it) }));
}

function createTable(call: Call): SchemaChange[] {
  const table = nameOf(call.at(0));
  return [{ action: "create-table", table, columns: [] }, ...addColumns(table, optionsOf(call.at(0)).get("columns"))];
}

function changeColumn(table: string, from: Operand, to: Operand): SchemaChange[] {
  const [name, newName] = [nameOf(from), nameOf(to)];
  // A copy of the old column, with some properties changed, has no name of its own.
  if (newName === UNKNOWN_NAME && to.kind !== "text") return [];
  const renamed: SchemaChange[] = name === newName ? [] : [{ action: "rename-column", table, name, to: newName }];
  return to.kind === "text" ? renamed : [...renamed, { action: "change-column", table, column: toColumn(to) }];
}

function dropColumns(call: Call): SchemaChange[] {
  return call.at(1).items.map((it) => ({ action: "drop-column", table: nameOf(call.at(0)), name: nameOf(it) }));
}

const itself = (migration: Migration, cx: Context): Operand => cx.handle(queryRunner, migration);

const queryRunner: Api<Migration> = {
  create: (cx) => ({ file: cx.file }),
  fields: { manager: itself },
  methods: {
    ...RUNNER_METHODS,
    createTable: changing(createTable),
    dropTable: changing((call) => ({ action: "drop-table", table: nameOf(call.at(0)) })),
    renameTable: changing((call) => ({ action: "rename-table", table: nameOf(call.at(0)), to: nameOf(call.at(1)) })),
    ...each("addColumn addColumns", changing((call) => addColumns(nameOf(call.at(0)), call.at(1)))),
    ...each("dropColumn dropColumns", changing(dropColumns)),
    ...each("renameColumn changeColumn", changing((call) => changeColumn(nameOf(call.at(0)), call.at(1), call.at(2)))),
    changeColumns: changing((call) =>
      call.at(1).items.flatMap((it) => changeColumn(nameOf(call.at(0)), it.get("oldColumn"), it.get("newColumn")))
    ),
  },
};

/** Migrations run in the order of the timestamps that end their names. */
function scan({ projects }: Program, cx: Context): void {
  const timestamp = ({ name }: Declaration) => /\d{0,20}$/.exec(name.slice(-TIMESTAMP_LENGTH))![0];
  const classes = migrationFiles(projects, cx).sort(compareText).flatMap((file) => cx.classesOf(file));
  for (const type of classes.sort((a, b) => compareText(timestamp(a), timestamp(b)))) {
    if (!type.member("up")?.parameters.length) continue;
    void type.instance.send("up", [cx.handle(queryRunner, { file: type.site.file })]).kind;
  }
}

/** Nest's asynchronous form has the options in a factory. */
function connect(call: Call, cx: Context): void {
  const options = call.at("useFactory").exists ? call.at("useFactory").invoke() : call.at(0);
  if (options.get("synchronize").flag) followEntities(true, call, cx);
}

export const typeOrmMigrations: Adapter = {
  name: "TypeORM migrations",
  docs: "https://typeorm.io/docs/migrations/api",
  finds: ["models"],
  packages: /^typeorm$/,
  imports: /from ["']typeorm["']/,
  triggers: /\bsynchronize: true/,
  apis: [queryRunner],
  rules: [rule(/^(@nestjs\/)?typeorm/, "DataSource createConnection forRoot forRootAsync", connect)],
  scan,
};
