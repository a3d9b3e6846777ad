import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Args, Declaration, Operand } from "../../code/adapter/views.ts";
import { folderOf } from "../../folder/paths.ts";
import type { Column, Relation } from "../../inventory/types.ts";
import { addEntity, type Mapped, whenTrue } from "../shared/entities.ts";
import {
  type CurrentModel,
  defaultTable,
  notedMigration,
  noteMigration,
  readMigrations,
  REMOVES_OR_NAMES,
  type StoredField,
} from "./django_migrations.ts";
import { appOf, type DjangoApp, djangoSetting } from "./django_settings.ts";
import { libraryBases, metaOption } from "./libraries.ts";
import { djangoOrmEffects } from "./django_orm_effects.ts";

const MODELS_MODULE = /(^|\/)models?(\/|\.py|_)/;
const DECLARES_MODEL = /models\.(?:Model\):|\w+(?:Field|Key)\((?<= = models\.\w+\())/;

/** By the name of the library's field class. */
const RELATIONS: [RegExp, Relation["kind"]][] = [
  [/ForeignKey$|^ParentalKey$/, "many-to-one"],
  [/OneToOneField$/, "one-to-one"],
  [/ManyToManyField$|^TagField$/, "many-to-many"],
];
const STORES_NOTHING = /^(GenericForeignKey|ImageSpecField|RatingField)$/;

const BASE_USER = "password last_login";
/** The columns of the abstract models that libraries offer. */
const LIBRARY_COLUMNS = new Map(Object.entries({
  Model: "",
  ClusterableModel: "",
  LifecycleModel: "",
  AbstractBaseUser: BASE_USER,
  AbstractUser: `${BASE_USER} is_superuser username first_name last_name email is_staff is_active date_joined`,
  PermissionsMixin: "is_superuser",
  AbstractAPIKey: "id prefix hashed_key created name revoked expiry_date",
  TimeStampedModel: "created modified",
  SoftDeletableModel: "is_removed",
  SoftDeleteObject: "deleted_at",
  SafeDeleteModel: "deleted deleted_by_cascade",
  TagBase: "name slug",
  OrderedModel: "order",
  Orderable: "sort_order",
  MPTTModel: "lft rght tree_id level",
  MP_Node: "path depth numchild",
  NS_Node: "lft rgt tree_id depth",
  PolymorphicModel: "polymorphic_ctype_id",
}));

const isAbstract = (type: Declaration) => metaOption(type, "abstract")?.flag === true;

/** An option that may also come from an abstract model's `Meta`, taken whole or extended. Other models keep theirs. */
function inheritedOption(type: Declaration, name: string): Operand | undefined {
  const holders = type.lineage.filter((it) => it === type || isAbstract(it) || !isModel(it));
  const meta = holders.map((it) => it.member("Meta")).find((it, index) => it?.owner === holders[index]);
  return meta?.value.get(name);
}

function isModel(type: Declaration): boolean {
  // An expression of a query has a field too, for the type of its result.
  const fields = type.ownFields.filter(({ name }) => name !== "output_field");
  return libraryBases(type).some(({ name }) => LIBRARY_COLUMNS.has(name)) ||
    fields.some(({ value }) => value.origin?.startsWith("django.db.models.") && fieldClass(value));
}

function isTable(type: Declaration): boolean {
  return isModel(type) && type.bases.length > 0 && !isAbstract(type) && !metaOption(type, "proxy")?.flag;
}

/** The library's class of a field, also behind the project's subclass or function. Undefined for what is no field. */
function fieldClass(value: Operand): string | undefined {
  if (!value.call) return undefined;
  const made = /\.(\w+)\(\)$/.exec(value.origin ?? "")?.[1];
  const names = value.declaration ? libraryBases(value.declaration).map(({ name }) => name) : [made ?? value.name];
  const name = names.find((it) => /(Field|ForeignKey|ParentalKey)$/.test(it));
  return name && !STORES_NOTHING.test(name) ? name : undefined;
}

/** The model at the other end of a relation. That of the users may be swapped for the project's own. */
function targetOf(call: Args, owner: Declaration, cx: Context): string | undefined {
  const given = call.at("to", 0);
  const name = given.word?.split(".").at(-1) ?? given.declaration?.name ?? given.name;
  if (given.is("get_user_model") || /^(AUTH_USER_MODEL|get_user_model)$/.test(name)) {
    return djangoSetting("AUTH_USER_MODEL", cx, owner.site.file)?.word?.split(".").at(-1) ?? "User";
  }
  return name === "self" ? owner.name : name || undefined;
}

function mapField({ name, value, owner }: Pick<Declaration, "name" | "value" | "owner">, cx: Context): Mapped {
  const type = fieldClass(value);
  if (!type) return [];
  const call = value.call!;
  const kind = RELATIONS.find(([pattern]) => pattern.test(type))?.[1];
  const target = kind && targetOf(call, owner!, cx);
  const relation = kind && target ? [{ name, kind, target }] : [];
  if (kind === "many-to-many") return relation;
  const column: Column = {
    name: call.at("db_column").word ?? (kind ? `${name}_id` : name),
    type: value.name,
    primaryKey: whenTrue(call.at("primary_key").flag || call.at("parent_link").flag),
    unique: whenTrue(call.at("unique").flag || kind === "one-to-one"),
    nullable: call.at("null").flag ?? false,
    references: target,
  };
  return [column, ...value.is("djmoney.models.fields.MoneyField") ? [{ name: `${name}_currency` }] : [], ...relation];
}

/** The fields that are not in the table of a model which this one extends. */
function storedFields(type: Declaration): { parent?: Declaration; fields: Declaration[] } {
  const parent = type.lineage.slice(1).find(isTable);
  const inParent = new Set(parent?.fields.map(({ name }) => name));
  return { parent, fields: type.fields.filter(({ name }) => !inParent.has(name)) };
}

/** A model that extends a table has only its own columns, and a key to that table. */
function mapModel(type: Declaration, { keyType }: DjangoApp, cx: Context): Mapped {
  const { parent, fields } = storedFields(type);
  const fromLibraries = libraryBases(type).filter(({ name }) => !parent?.base(name))
    .flatMap(({ name }) => LIBRARY_COLUMNS.get(name)?.match(/\w+/g) ?? []).filter((name) => !type.member(name));
  const own: Mapped = [
    ...fields.flatMap((field) => mapField(field, cx)),
    ...fromLibraries.map((name) => ({ name, primaryKey: whenTrue(name === "id") })),
    ...metaOption(type, "order_with_respect_to") ? [{ name: "_order", type: "IntegerField", nullable: false }] : [],
  ];
  const key = { primaryKey: true, nullable: false };
  if (parent) {
    const isLinked = fields.some(({ value }) => fieldClass(value) && value.call!.at("parent_link").flag);
    return isLinked ? own : [{ name: `${parent.name.toLowerCase()}_ptr_id`, ...key, references: parent.name }, ...own];
  }
  const hasKey = own.some((it) => "primaryKey" in it && it.primaryKey) ||
    type.member("pk")?.value.name === "CompositePrimaryKey";
  return hasKey ? own : [{ name: "id", type: keyType, ...key }, ...own];
}

/** Django makes a table for each many-to-many field that names no model to go `through`. */
function addJoinTables(type: Declaration, table: string, { keyType }: DjangoApp, cx: Context): void {
  for (const { name, value, site } of storedFields(type).fields) {
    const call = fieldClass(value) === "ManyToManyField" ? value.call : undefined;
    const target = call && !call.at("through").exists && targetOf(call, type, cx);
    if (!target) continue;
    const sides = target === type.name ? ["from_", "to_"] : ["", ""];
    const keys = [type.name, target].map((references, side) => (
      { name: `${sides[side]}${references.toLowerCase()}_id`, type: "ForeignKey", nullable: false, references }
    ));
    cx.entity({
      name: `${type.name}_${name}`,
      table: call.at("db_table").word ?? `${table}_${name}`,
      site,
      columns: [{ name: "id", type: keyType, primaryKey: true, nullable: false }, ...keys],
    });
  }
}

/** Reports the columns and the tables that libraries add, each where it is asked for. */
function reportAdditions(type: Declaration, cx: Context): void {
  for (const { site } of type.fields.filter(({ value }) => value.is("HistoricalRecords"))) {
    cx.gap("tables in a library", "The tables of history that a library adds for this field are not listed", site);
  }
  for (const { name, site } of libraryBases(type)) {
    if (!LIBRARY_COLUMNS.has(name) && /^Abstract|Model$|^Page$/.test(name)) {
      cx.gap("tables in a library", `The columns of ${name} are in a library, and are not listed`, site);
    }
  }
}

function placesOfFields(type: Declaration, table: string, cx: Context): Map<string, StoredField> {
  const places = new Map<string, StoredField>();
  for (const field of storedFields(type).fields) {
    const [stored] = mapField(field, cx);
    const given = stored && field.value.call!.at("db_column", "db_table").word;
    const isPinned = given !== undefined;
    if (stored && !("kind" in stored)) places.set(field.name, { column: stored.name, isPinned });
    else if (stored) places.set(field.name, { joinTable: given ?? `${table}_${field.name}`, isPinned });
  }
  return places;
}

function scan(program: Program, cx: Context): void {
  const code = program.within((file) => !file.includes("migrations/"));
  const elsewhere = code.triggered.within((file) => !MODELS_MODULE.test(file));
  const types = [
    ...code.within((file) => MODELS_MODULE.test(file)).classesNamed("*"),
    ...code.classesIn(elsewhere.filesUsing("models::Model models::*Field models::*Key")),
  ];
  const apps = new Map<string, DjangoApp>();
  const models: CurrentModel[] = [];
  const additions = code.callsOf("add_to_class");
  for (const type of types.filter(isTable)) {
    const folder = folderOf(type.site.file);
    const app = apps.get(folder) ?? apps.set(folder, appOf(type.site.file, program, cx)).get(folder)!;
    const label = inheritedOption(type, "app_label")?.word ?? app.label;
    const table = inheritedOption(type, "db_table")?.word ?? defaultTable(label, type.name);
    const added = additions.filter(({ receiver }) => receiver.declaration === type)
      .flatMap((call) =>
        mapField({ name: call.at("name", 0).word ?? "?", value: call.at("value", 1), owner: type }, cx)
      );
    addEntity(type, table, [...mapModel(type, app, cx), ...added], cx);
    addJoinTables(type, table, app, cx);
    reportAdditions(type, cx);
    const [project, isManaged] = [cx.projectOf(type.site.file), inheritedOption(type, "managed")?.flag !== false];
    models.push({ name: type.name, project, label, table, isManaged, fields: placesOfFields(type, table, cx) });
  }
  readMigrations(models, program, cx);
}

export const djangoOrm: Adapter = {
  name: "Django ORM",
  docs: "https://docs.djangoproject.com/en/stable/topics/db/models/",
  finds: ["models"],
  effects: djangoOrmEffects,
  packages: /^django$/i,
  imports: /^from django\.db\b/,
  triggers: new RegExp(`${REMOVES_OR_NAMES.source}|${DECLARES_MODEL.source}`),
  apis: [notedMigration],
  rules: [noteMigration],
  scan,
};
