import { type Adapter, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { folderOf, joinPath } from "../../folder/paths.ts";
import { singular, snakeCase } from "../../formats/inflection.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { relationsOf } from "./associations.ts";
import { pluralIn } from "./inflections.ts";
import { direction, schema, table } from "./migrations.ts";
import { activeRecordEffects } from "./active_record_effects.ts";

function isRecord(type: Declaration): boolean {
  return type.lineage.some(({ bases }) =>
    bases.some((it) => it.name === "ApplicationRecord" || it.origin === "ActiveRecord.Base")
  );
}

function isAbstract(type: Declaration): boolean {
  return type.name === "ApplicationRecord" || type.uses("primary_abstract_class") ||
    type.ownFields.some(({ name, value }) => name === "abstract_class" && value.flag !== false);
}

function ownTableName(type: Declaration): Declaration | undefined {
  const member = type.member("table_name");
  if (member?.site.file !== type.site.file) return undefined;
  const isTheSame = (other?: Declaration) =>
    other?.site.file === member.site.file && other.site.line === member.site.line;
  return type.lineage.slice(1).some((base) => isTheSame(base.member("table_name"))) ? undefined : member;
}

/** The class that has the table: a subclass of a model shares that model's. */
function tableOwner(type: Declaration): Declaration {
  const models = type.lineage.filter((it) => it.has("class") && !isAbstract(it));
  return models.find(ownTableName) ?? models.at(-1) ?? type;
}

function fullName(type: Declaration): string {
  return type.qualifiedName.replaceAll(".", "::");
}

/** A class in another model's namespace has that model's name before its own. A module or an engine may give a prefix. */
function prefixOf(type: Declaration, isolated: string[], cx: Context): string {
  const modules = fullName(type).split("::").slice(0, -1);
  for (let length = modules.length; length > 0; length--) {
    const outer = cx.import(modules.slice(0, length).join("."), type.site.file).declaration;
    const parent = length === modules.length && outer && isRecord(outer) && !isAbstract(outer) && tableOwner(outer);
    // The parent may itself extend a class that is nested in it.
    if (parent && fullName(parent).split("::").length <= modules.length) {
      return `${singular(tableOf(parent, isolated, cx) ?? "?")}_`;
    }
    const prefix = outer?.value.get("table_name_prefix").word;
    if (prefix !== undefined) return prefix;
    if (isolated.includes(modules[length - 1]!)) return `${snakeCase(modules.slice(0, length).join(" "))}_`;
  }
  return type.member("table_name_prefix")?.value.word ?? "";
}

function derivedName(type: Declaration, cx: Context): string {
  const name = snakeCase(type.name);
  const suffix = type.member("table_name_suffix")?.value.word ?? "";
  return (type.member("pluralize_table_names")?.value.flag === false ? name : pluralIn(type.site.file, name, cx)) +
    suffix;
}

function tableOf(type: Declaration, isolated: string[], cx: Context): string | undefined {
  const declared = ownTableName(type);
  if (!declared) return prefixOf(type, isolated, cx) + derivedName(type, cx);
  const value = declared.kind === "function" ? declared.value.invoke() : declared.value;
  return value.word ?? withoutAffixes(declared, value.texts[0] ?? []);
}

/** The prefix and the suffix that an application may configure are empty by default. */
function withoutAffixes(declared: Declaration, name: Text): string | undefined {
  const affixes = ["table_name_prefix", "table_name_suffix"].filter((it) => declared.uses(it));
  const known = name.filter((part) => typeof part === "string");
  return name.length - known.length === affixes.length ? known.join("") || undefined : undefined;
}

/** The folders whose migrations no dump sums up. Each further database has its own migrations and its own dump. */
function undumpedFolders(project: string, cx: Context): string[] {
  const has = (glob: string) => cx.files(project, glob).length > 0;
  if (!has("db/{schema.rb,structure.sql}")) return [project];
  const environments = has("config/database.yml") ? cx.data(joinPath(project, "config/database.yml")).entries : [];
  return environments.flatMap(([, databases]) => databases.entries.slice(1)).flatMap(([name, options]) => {
    const isDumped = has(`db/{${name}_schema.rb,${name}_structure.sql,${options.get("schema_dump").text}}`);
    const folders = options.get("migrations_paths").texts.filter((it) => it !== "db/migrate");
    return isDumped ? [] : folders.map((folder) => joinPath(project, folder));
  });
}

/** The dumped schema is the end state, so migrations are replayed only where there is none. */
function replayMigrations(program: Program, cx: Context): void {
  const undumped = new Set(program.projects.flatMap((project) => undumpedFolders(project, cx)));
  const isUndumped = (file: string) => undumped.has(cx.projectOf(file)) || undumped.has(folderOf(file));
  for (const type of undumped.size > 0 ? program.within(isUndumped).classesExtending("Migration") : []) {
    // Its own object also has its helper methods, but knows the statements only if Active Record is its base.
    const self = type.instance.states(schema).length > 0 ? type.instance : cx.handle(schema, {});
    const forward = type.member("change") ?? type.member("up");
    forward?.value.invoke([], self);
    const creates = forward?.calls("create_table").some(({ path }) => path.length === 1) &&
      !forward.uses("down revert");
    if (creates && !self.states(schema).some(({ hasCreated }) => hasCreated)) {
      cx.gap("unread tables", "The code that creates a table in this migration could not be followed", forward!.site);
    }
  }
}

function scan(program: Program, cx: Context): void {
  replayMigrations(program, cx);
  const isolated = program.classesExtending("Engine")
    .flatMap((engine) => engine.annotation("isolate_namespace")?.at(0).name ?? []);
  const records = program.classesExtending("ApplicationRecord", "Base")
    .filter((type) => isRecord(type) && !isAbstract(type) && !/\bdb\//.test(type.site.file));
  const models = records.map((type) => ({ type, name: fullName(type), entity: fullName(tableOwner(type)) }));
  const byName = groupBy(models, ({ name }) => name.toLowerCase());
  for (const model of models.filter(({ name, entity }) => name === entity)) {
    const { type, name } = model;
    const tableName = tableOf(type, isolated, cx);
    if (tableName === undefined) cx.gap("computed tables", `The name of the table of ${name} is not known`, type.site);
    cx.entity({
      name,
      table: tableName,
      site: type.site,
      description: type.doc?.startsWith("==") ? undefined : type.doc,
      columns: [],
      relations: relationsOf(model, byName),
      columnsInMigrations: true,
    });
  }
}

export const activeRecord: Adapter = {
  name: "Active Record",
  docs: "https://guides.rubyonrails.org/active_record_migrations.html",
  finds: ["models"],
  effects: activeRecordEffects,
  packages: /^(rails|(sinatra-)?activerecord)$/,
  imports: /\bActiveRecord::(Base|Schema)/,
  triggers: /^ActiveRecord::Schema\b/,
  apis: [schema, table, direction],
  rules: [rule(/^ActiveRecord\.Schema/, "define", (call, cx) => void call.at(-1).invoke([], cx.handle(schema, {})))],
  scan,
};
