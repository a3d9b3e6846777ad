import { pascalCase, plural, singular, snakeCase } from "../../formats/inflection.ts";
import type { Column, Relation } from "../../inventory/types.ts";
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
import { type Api, type Context, each, type Model, type Program, rule } from "../../model/model.ts";
import type { Args, Call, Declaration } from "../../model/views.ts";

const ASSOCIATIONS: Record<string, Relation["kind"]> = {
  belongs_to: "many-to-one",
  has_one: "one-to-one",
  has_many: "one-to-many",
  has_and_belongs_to_many: "many-to-many",
};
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

const wordsOf = (call: Args, from = 0) =>
  call.positional.slice(from).flatMap((it) => it.kind === "text" ? it.words : []);

const table: Api<string> = {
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
    rename: (self, call, cx) => renameColumn(self, call, cx),
    "*": (self, call, cx) =>
      NOT_A_COLUMN.test(call.name) ? undefined : addTyped(self, wordsOf(call), call.name, call, cx),
  },
};

function addTimestamps(name: string, call: Args, cx: Context): void {
  for (const column of ["created_at", "updated_at"]) {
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

/** The statements of `db/schema.rb` and of migrations. */
const schema: Api<object> = {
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
    remove_reference: (_, call, cx) => dropColumns(tableIn(call), [`${call.at(1).word}_id`], call, cx),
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

function isAbstract(type: Declaration): boolean {
  return type.name === "ApplicationRecord" || type.ownFields.some(({ name }) => name === "abstract_class");
}

/** A class in another model's namespace has that model's name before its own, and a module may give a prefix. */
function tableOf(type: Declaration, cx: Context): string {
  const outer = type.qualifiedName === type.name
    ? undefined
    : cx.import(type.qualifiedName.replace(/\.\w+$/, "").replaceAll("::", "."), type.site.file).declaration;
  const prefix = outer?.has("class") ? `${snakeCase(outer.name)}_` : outer?.value.get("table_name_prefix").word ?? "";
  return type.ownFields.find(({ name }) => name === "table_name")?.value.word ?? prefix + plural(snakeCase(type.name));
}

function scan(program: Program, cx: Context): void {
  // The dumped schema is the end state, so migrations are replayed only where there is none.
  const undumped = program.projects.filter((project) => cx.files(project, "db/{schema.rb,structure.sql}").length === 0);
  for (const type of undumped.length > 0 ? program.classesExtending("Migration") : []) {
    if (undumped.includes(cx.projectOf(type.site.file))) {
      (type.member("change") ?? type.member("up"))?.value.invoke([], cx.handle(schema, {}));
    }
  }
  for (const type of program.classesExtending("ApplicationRecord", "Base")) {
    const isRecord = type.base("ApplicationRecord") || type.base("Base")?.origin === "ActiveRecord.Base";
    // A subclass of a model shares its table.
    const sharesTable = type.lineage.slice(1).some((it) => it.has("class") && !isAbstract(it)) &&
      !type.ownFields.some(({ name }) => name === "table_name");
    if (!isRecord || isAbstract(type) || sharesTable || /\bdb\//.test(type.site.file)) continue;
    const relations = type.annotations.filter(({ name }) => Object.hasOwn(ASSOCIATIONS, name)).map((it): Relation => ({
      name: it.at(0).word ?? "?",
      kind: it.name === "has_many" && it.at("through").exists ? "many-to-many" : ASSOCIATIONS[it.name]!,
      target: it.at("class_name").word?.split("::").at(-1) ?? pascalCase(singular(it.at(0).word ?? "?")),
    }));
    cx.entity({
      name: type.qualifiedName.replaceAll(".", "::"),
      table: tableOf(type, cx),
      site: type.site,
      description: type.doc?.startsWith("==") ? undefined : type.doc,
      columns: [],
      relations,
      columnsInMigrations: true,
    });
  }
}

export const activeRecord: Model = {
  name: "Active Record",
  docs: "https://guides.rubyonrails.org/active_record_migrations.html",
  finds: ["models"],
  packages: /^(rails|(sinatra-)?activerecord)$/,
  imports: /\bActiveRecord::(Base|Schema)/,
  triggers: /^ActiveRecord::Schema\b/,
  apis: [schema, table],
  rules: [rule(/^ActiveRecord\.Schema/, "define", (call, cx) => void call.at(-1).invoke([], cx.handle(schema, {})))],
  scan,
};
