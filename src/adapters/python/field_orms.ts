// The mappers in which, as in Django, each column is a class attribute that a field class makes.
import type { Adapter } from "../../code/adapter/adapter.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import { snakeCase } from "../../formats/inflection.ts";
import type { Relation } from "../../inventory/types.ts";
import { addEntity, type Mapped, whenTrue } from "../shared/entities.ts";
import { peeweeEffects, tortoiseEffects } from "./field_orm_effects.ts";
import { libraryBases, metaOption } from "./libraries.ts";

const RELATIONS: [RegExp, Relation["kind"]][] = [
  [/ForeignKey/, "many-to-one"],
  [/^OneToOne/, "one-to-one"],
  [/^ManyToMany/, "many-to-many"],
];

/** What tells one of these libraries from another. */
interface Conventions {
  /** The origin of the class from which models start. */
  base: RegExp;
  /** Undefined for a class that only hands its fields on. */
  tableOf(type: Declaration, isExtended: boolean): string | undefined;
  /** The column of a foreign key that names none. */
  keyColumn(field: string): string;
}

function mapField({ name, value, owner }: Declaration, { keyColumn }: Conventions): Mapped {
  const call = /Field$|^DeferredForeignKey$/.test(value.name) ? value.call : undefined;
  if (!call) return [];
  const kind = RELATIONS.find(([pattern]) => pattern.test(value.name))?.[1];
  const given = kind && call.at("model", "model_name", "to", 0);
  const target = given && (given.word === "self" ? owner!.name : given.word?.split(".").at(-1) ?? given.name);
  const relation = kind && target ? [{ name, kind, target }] : [];
  if (kind === "many-to-many") return relation;
  return [{
    name: call.at("column_name", "db_column", "source_field").word ?? (kind ? keyColumn(name) : name),
    type: value.name,
    primaryKey: whenTrue(call.at("primary_key", "pk").flag || /AutoField$|^PrimaryKeyField$/.test(value.name)),
    unique: whenTrue(call.at("unique").flag || kind === "one-to-one"),
    nullable: call.at("null").flag ?? false,
    references: target,
  }, ...relation];
}

/** A model gets an `id`, unless it has a key or its `Meta` decides on one. */
function mapModel(type: Declaration, conventions: Conventions): Mapped {
  const own = type.fields.flatMap((field) => mapField(field, conventions));
  const hasKey = own.some((it) => it.name === "id" || ("primaryKey" in it && it.primaryKey)) ||
    metaOption(type, "primary_key");
  return hasKey ? own : [{ name: "id", primaryKey: true, nullable: false }, ...own];
}

function scanning(conventions: Conventions): Adapter["scan"] {
  return (program, cx) => {
    const code = program.within((file) => !file.includes("migrations/"));
    const types = code.classesIn(code.filesUsing("*Field"))
      .filter((type) => libraryBases(type).some(({ origin }) => conventions.base.test(origin)));
    const extended = new Set(types.flatMap(({ lineage }) => lineage.slice(1)));
    for (const type of types) {
      const table = conventions.tableOf(type, extended.has(type));
      if (table) addEntity(type, table, mapModel(type, conventions), cx);
    }
  };
}

export const peewee: Adapter = {
  name: "Peewee",
  docs: "https://docs.peewee-orm.com/en/latest/peewee/models.html",
  finds: ["models"],
  effects: peeweeEffects,
  packages: /^peewee$/i,
  imports: /^(from|import) peewee\b/,
  scan: scanning({
    // After `from peewee import *`, the name has no origin.
    base: /^((peewee|playhouse)\b.{0,80})?\bModel$/,
    keyColumn: (field) => field.endsWith("_id") ? field : `${field}_id`,
    tableOf(type, isExtended) {
      const given = (metaOption(type, "table_name") ?? metaOption(type, "db_table"))?.word;
      // No class is marked as abstract. One that others extend, and that names no table, is taken to be.
      if (given || type.fields.length === 0 || isExtended) return given;
      const isModern = type.lineage.some((it) => metaOption(it, "legacy_table_names")?.flag === false);
      return isModern ? snakeCase(type.name) : type.name.toLowerCase();
    },
  }),
};

export const tortoise: Adapter = {
  name: "Tortoise ORM",
  docs: "https://tortoise.github.io/models.html",
  finds: ["models"],
  effects: tortoiseEffects,
  packages: /^tortoise-orm$/i,
  imports: /^(from|import) tortoise\b/,
  scan: scanning({
    base: /^tortoise\.(models\.)?Model$/,
    keyColumn: (field) => `${field}_id`,
    tableOf: (type) =>
      metaOption(type, "abstract")?.flag ? undefined : metaOption(type, "table")?.word ?? type.name.toLowerCase(),
  }),
};
