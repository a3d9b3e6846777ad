import { type Adapter, type Api, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import { plural, singular } from "../../formats/inflection.ts";
import type { Column, Relation } from "../../inventory/types.ts";
import { addEntity, itemType, type Mapped, whenTrue } from "../shared/entities.ts";
import { isMigrated, mappedFields, migrating, tableName, tablesOf } from "./struct_tables.ts";
import { gormEffects } from "./struct_effects.ts";

/** A tag, or the embedded base. */
const MAPPED = "gorm: gorm::Model";

const GORM_MODEL = [
  { name: "id", type: "uint", primaryKey: true, nullable: false },
  ...["created_at", "updated_at", "deleted_at"].map((name) => ({ name, type: "time.Time" })),
];

/** Each counts as one word of a name. */
const INITIALISM =
  /API|ASCII|CPU|CSS|DNS|EOF|GUID|HTML|HTTP|ID|IP|JSON|LHS|QPS|RAM|RHS|RPC|SLA|SMTP|SSH|TLS|TTL|UID|UI|UUID|URI|URL|UTF8|VM|XML|XSRF|XSS/g;

/** What a `NamingStrategy` puts before the names of tables. */
const tablePrefix: Api<{ project: string; prefix: string }> = { create: () => undefined!, methods: {} };

function databaseName(name: string): string {
  return name.replace(INITIALISM, (word) => word[0] + word.slice(1).toLowerCase())
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();
}

/** The options of a field's tag, by their names in lower case and without underscores. */
function optionsOf(field: Declaration): Map<string, string> {
  const options = field.annotation("gorm")?.at(0).word?.split(";") ?? [];
  return new Map(options.map((option) => {
    const [key = "", ...value] = option.split(":");
    return [key.trim().toLowerCase().replaceAll("_", ""), value.join(":").trim()];
  }));
}

/** The struct that a field refers to. One with a `Scan` method, or a serializer, is a value for the database instead. */
function associationIn(field: Declaration): Declaration | undefined {
  const [options, own] = [optionsOf(field), itemType(field.type).declaration];
  const isValue = (type: Declaration) => ["Scan", "Value", "FromDB"].some((name) => type.member(name));
  if (!own || isValue(own) || options.has("serializer") || options.has("type")) return undefined;
  const type = own.has("list") ? own.bases[0]?.declaration : own;
  return type?.has("named", "interface") ? undefined : type;
}

function relationKind(field: Declaration, owner: Declaration, target: Declaration): Relation["kind"] {
  if (optionsOf(field).has("many2many")) return "many-to-many";
  if (target !== field.type.declaration) return "one-to-many";
  return owner.member(`${field.name}ID`) ? "many-to-one" : "one-to-one";
}

function columnOf(field: Declaration, owner: Declaration, prefix: string): Column {
  const options = optionsOf(field);
  const primaryKey = whenTrue(options.has("primarykey") || (field.name === "ID" && !prefix));
  const association = field.name.endsWith("ID") ? owner.member(field.name.slice(0, -2)) : undefined;
  return {
    name: prefix + (options.get("column") || databaseName(field.name)),
    type: options.get("type") || field.type.label,
    primaryKey,
    unique: whenTrue(options.has("unique") || options.get("uniqueindex") === ""),
    nullable: !primaryKey && !options.has("not null"),
    references: association?.kind === "field" ? associationIn(association)?.name : undefined,
  };
}

function fieldsOf(type: Declaration, prefix = "", depth = 0): Mapped {
  return mappedFields(type, depth).flatMap((field): Mapped => {
    const options = optionsOf(field);
    if (options.has("-")) return [];
    if (field.type.is("gorm.Model")) return GORM_MODEL;
    const inner = field.type.declaration;
    if (inner && (field.has("embedded") || options.has("embedded") || options.has("embeddedprefix"))) {
      return fieldsOf(inner, prefix + (options.get("embeddedprefix") ?? ""), depth + 1);
    }
    const target = associationIn(field);
    if (!target) return [columnOf(field, type, prefix)];
    return [{ name: field.name, kind: relationKind(field, type, target), target: target.name }];
  });
}

function keyOf(type: Declaration): string | undefined {
  return fieldsOf(type).find((it) => "primaryKey" in it && it.primaryKey)?.name;
}

// https://gorm.io/docs/many_to_many.html
function joinColumns(field: Declaration, owner: Declaration, target: Declaration): Column[] {
  const options = optionsOf(field);
  const side = (type: Declaration, name: string, column: string, key: string): Column => ({
    name: databaseName(options.get(column) ?? `${name}_${options.get(key) ?? keyOf(type) ?? "id"}`),
    references: type.name,
    primaryKey: true,
    nullable: false,
  });
  return [
    side(owner, owner.name, "joinforeignkey", "foreignkey"),
    side(target, target === owner ? singular(field.name) : target.name, "joinreferences", "references"),
  ];
}

/** Version 2 has a field of the naming strategy for this, and version 1 a method. */
function hasSingularTables(program: Program): boolean {
  const choices = [...program.valuesOf("SingularTable"), ...program.callsOf("SingularTable").map((it) => it.at(0))];
  return choices.some(({ flag }) => flag);
}

/** Where no struct is tagged or migrated, only the queries show which are tables. */
function queriedTypes(program: Program): Declaration[] {
  const queries = program.callsOf("Model Create").filter(({ receiver }) =>
    receiver.staticType.origin?.includes("gorm")
  );
  const types = queries.flatMap((query) => query.at(0).staticType.declaration ?? []);
  return [...new Set(types)].filter((type) => keyOf(type) !== undefined);
}

function scan(program: Program, cx: Context): void {
  const isSingular = hasSingularTables(program);
  const derived = (name: string) => isSingular ? databaseName(name) : plural(databaseName(name));
  const prefixOf = ({ site }: Declaration) =>
    cx.statesOf(tablePrefix).find(({ project }) => project === cx.projectOf(site.file))?.prefix ?? "";
  const hasKey = (type: Declaration) => type.uses(MAPPED) && keyOf(type) !== undefined;
  const declared = tablesOf(program, MAPPED, hasKey, cx);
  const types = declared.length > 0 ? declared : queriedTypes(program);
  const tables = new Set<string>();
  for (const type of types) {
    const table = tableName(type) ?? prefixOf(type) + derived(type.name);
    tables.add(table);
    addEntity(type, table, fieldsOf(type), cx);
  }
  for (const type of types.filter((it) => isMigrated(it, cx))) {
    for (const field of type.fields) {
      const given = optionsOf(field).get("many2many");
      const target = given && associationIn(field);
      const table = given && prefixOf(type) + (given === given.toLowerCase() ? given : derived(given));
      if (!table || !target || tables.has(table)) continue;
      tables.add(table);
      cx.entity({ name: table, table, site: field.site, columns: joinColumns(field, type, target) });
    }
  }
}

export const gorm: Adapter = {
  name: "GORM",
  docs: "https://gorm.io/docs/models.html",
  finds: ["models"],
  effects: gormEffects,
  packages: /^(gorm\.io|github\.com\/jinzhu)\/gorm$/,
  imports: /"gorm\.io\/gorm"/,
  triggers: /\bAutoMigrate\(|\bTablePrefix: +"/,
  rules: [
    migrating("AutoMigrate"),
    rule(/gorm\/schema/, "NamingStrategy", (call, cx) => {
      const prefix = call.at("TablePrefix").word;
      if (prefix) cx.handle(tablePrefix, { project: cx.projectOf(cx.file), prefix });
    }),
  ],
  scan,
};
