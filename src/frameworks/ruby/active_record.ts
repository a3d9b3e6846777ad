import { pascalCase, plural, singular, snakeCase } from "../../formats/inflection.ts";
import type { Relation } from "../../inventory/types.ts";
import { type Context, type Model, type Program, rule } from "../../model/model.ts";
import type { Declaration } from "../../model/views.ts";
import { direction, schema, table } from "./migrations.ts";

const ASSOCIATIONS: Record<string, Relation["kind"]> = {
  belongs_to: "many-to-one",
  has_one: "one-to-one",
  has_many: "one-to-many",
  has_and_belongs_to_many: "many-to-many",
};

function isRecord(type: Declaration): boolean {
  return type.base("ApplicationRecord") !== undefined || type.base("Base")?.origin === "ActiveRecord.Base";
}

function isAbstract(type: Declaration): boolean {
  return type.name === "ApplicationRecord" || type.ownFields.some(({ name }) => name === "abstract_class");
}

/** A class in another model's namespace has that model's name before its own, and a module may give a prefix. */
function tableOf(type: Declaration, cx: Context): string {
  const outer = type.qualifiedName === type.name
    ? undefined
    : cx.import(type.qualifiedName.replace(/\.\w+$/, "").replaceAll("::", "."), type.site.file).declaration;
  const prefix = outer && isRecord(outer)
    ? `${snakeCase(outer.name)}_`
    : outer?.value.get("table_name_prefix").word ?? "";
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
    // A subclass of a model shares its table.
    const sharesTable = type.lineage.slice(1).some((it) => it.has("class") && !isAbstract(it)) &&
      !type.ownFields.some(({ name }) => name === "table_name");
    if (!isRecord(type) || isAbstract(type) || sharesTable || /\bdb\//.test(type.site.file)) continue;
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
  apis: [schema, table, direction],
  rules: [rule(/^ActiveRecord\.Schema/, "define", (call, cx) => void call.at(-1).invoke([], cx.handle(schema, {})))],
  scan,
};
