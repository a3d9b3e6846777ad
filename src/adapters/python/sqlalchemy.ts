import { type Adapter, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Args, Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { snakeCase } from "../../formats/inflection.ts";
import type { Column, Relation } from "../../inventory/types.ts";
import { addEntity, itemType, type Mapped, whenTrue } from "../shared/entities.ts";
import { typeName } from "../shared/handlers.ts";
import { followEntities } from "../shared/migrations.ts";
import { libraryBases } from "./libraries.ts";
import { sqlAlchemyEffects } from "./sqlalchemy_effects.ts";

const MAPS_COLUMNS = "__tablename__ Column mapped_column Mapped SQLAlchemyBaseUserTable*";
const COLUMN = /^(Column|mapped_column|Field)$/;

const DERIVES_NAMES = /^flask_sqlalchemy|\)\.Model$|^(advanced_alchemy|litestar)\..{0,80}Base$/;
const MIGRATIONS_FOLDER = /(migrations|alembic)\//;
const USER_COLUMNS = "email hashed_password is_active is_superuser is_verified";

/** The columns of the mixins that libraries offer, by the mixin's origin. An `id` is the key. */
const LIBRARY_COLUMNS: [RegExp, string][] = [
  [/^(advanced_alchemy|litestar)\..{0,80}\.(UUID|BigInt|NanoID|Identity)\w*$/, "id"],
  [/^(advanced_alchemy|litestar)\..{0,80}Audit/, "created_at updated_at"],
  [/\.SlugKey$/, "slug"],
  [/\.SQLAlchemyBaseUserTableUUID$/, `id ${USER_COLUMNS}`],
  [/\.SQLAlchemyBaseUserTable$/, USER_COLUMNS],
  [/^sqlalchemy_utils\.(models\.)?Timestamp$/, "created updated"],
];

/** The call that declares a column: a field's value, the `sa_column` inside it, or a part of an `Annotated` type. */
export function columnCall(value: Operand, type?: Operand): Args | undefined {
  const calls = [value, ...type?.is("Annotated") ? type.typeArgs : []].flatMap(({ chain }) => chain);
  const unwrapped = calls.flatMap((it) => /^(deferred|column_property)$/.test(it.name) ? it.at(0).chain : it);
  const own = unwrapped.find(({ name }) => COLUMN.test(name));
  return own?.at("sa_column").chain.at(-1) ?? own;
}

export function toColumn(name: string, call: Args | undefined, declared?: Operand): Column {
  const given = call?.name === "Field" ? [] : call?.positional ?? [];
  const key = given.find((it) => it.name === "ForeignKey")?.call?.at(0) ?? call?.at("foreign_key");
  const primaryKey = whenTrue(call?.at("primary_key").flag);
  const stored = [...given, ...call ? [call.at("type_", "sa_type")] : []]
    .find((it) => it.exists && it.kind !== "text" && !/^(ForeignKey|Sequence|Identity|Computed)$/.test(it.name));
  const ownName = given[0]?.kind === "text"
    ? given[0].word
    : call?.at("name").word ?? call?.at("sa_column_kwargs").get("name").word;
  return {
    name: ownName ?? name,
    type: stored?.name ?? (declared && typeName(declared)),
    primaryKey,
    unique: whenTrue(call?.at("unique").flag),
    nullable: !primaryKey &&
      (call?.at("nullable").flag ?? (declared?.exists && call?.name !== "Column" ? declared.isNullable : true)),
    references: key?.exists ? (key.word?.split(".") ?? key.path).at(-2) : undefined,
  };
}

function toRelation(field: Declaration, call: Args, type: Operand): Relation {
  const given = call.at(0, "argument");
  const target = (given.word ?? (given.name || itemType(type).word || itemType(type).name)).split(".").at(-1)!;
  const isMany = /^(list|set|dict)$/i.test(type.name) || /WriteOnly|Dynamic/.test(field.type.name) ||
    (!type.exists && call.at("uselist").flag !== false);
  const { name } = field;
  if (call.at("secondary", "link_model").exists) return { name, kind: "many-to-many", target };
  if (holdsKeyTo(field, target) && !(isMany && type.exists)) return { name, kind: "many-to-one", target };
  return { name, kind: isMany ? "one-to-many" : "one-to-one", target };
}

/** Whether a relation's class has the foreign key, by its name or the table that it refers to. */
function holdsKeyTo({ name, owner }: Declaration, target: string): boolean {
  const tables = [snakeCase(target), `${snakeCase(target)}s`];
  const refers = ({ value }: Declaration) => tables.includes(toColumn("", columnCall(value)).references ?? "");
  return owner!.fields.some((it) => it.name === `${name}_id` || (target !== owner!.name && refers(it)));
}

/** A composite's columns take the names of its data class's fields, unless they have their own or exist already. */
function compositeColumns(composite: Args, declared: Operand): Column[] {
  const [given] = composite.positional.filter(({ kind }) => kind === "class");
  const fields = (given ?? declared).declaration?.fields ?? [];
  const parts = composite.positional.filter((it) => it !== given);
  if (parts.length === 0) return fields.map(({ name, type }) => toColumn(name, undefined, type));
  return parts.flatMap((part, index) => {
    const name = part.isName ? "" : fields[index]?.name ?? "";
    return part.kind === "text" ? [] : toColumn(name, columnCall(part));
  }).filter(({ name }) => name);
}

/** The classes that a base was made from, as by `declarative_base(cls=Common)`. */
function lentClasses(type: Declaration): Declaration[] {
  return type.lineage.flatMap(({ bases }) => bases).flatMap(({ chain }) => chain)
    .filter(({ name }) => /^(declarative_base|generate_base|SQLAlchemy)$/.test(name))
    .flatMap((call) => call.at("cls", "model_class").items).flatMap(({ declaration }) => declaration ?? []);
}

/** The columns that are assigned to a class after its body. */
function assignedColumns({ value }: Declaration): Column[] {
  return value.entries.flatMap(([name, it]) => columnCall(it) ? toColumn(name, columnCall(it)) : []);
}

/** Alembic's scripts may stand in any folder, of which `versions` is the usual one. */
function isMigration(file: string, cx: Context): boolean {
  return MIGRATIONS_FOLDER.test(file) || (file.includes("versions/") && cx.exportsOf(file).get("revision").exists);
}

function isHintedField({ kind, name }: Declaration, type: Operand): boolean {
  return kind === "field" && type.exists && type.name !== "ClassVar" && !/^(_|model_config$)/.test(name);
}

function mapField(field: Declaration, isSqlModel: boolean): Mapped {
  const isMapped = /Mapped$/.test(field.type.name);
  const type = isMapped ? field.type.typeArgs[0] ?? field.type : field.type;
  // A mixin declares a column with a foreign key in a method, so that each class gets its own.
  const value = field.kind === "function" ? field.value.invoke([], field.owner!.value) : field.value;
  const relation = value.chain.find(({ name }) => /^[rR]elationship$/.test(name));
  if (relation) return [toRelation(field, relation, type)];
  const composite = value.chain.find(({ name }) => name === "composite");
  if (composite) return compositeColumns(composite, type);
  const call = columnCall(value, type);
  const isImplicit = (isMapped && !value.exists) || (isSqlModel && isHintedField(field, type));
  return call || isImplicit ? [toColumn(field.name, call, type)] : [];
}

const isSqlModel = (type: Declaration) => type.annotation("class")?.at("table").flag === true;
const isKey = (it: Mapped[number]) => "primaryKey" in it && Boolean(it.primaryKey);

function isDeclaredAttribute({ annotations }: Declaration): boolean {
  return annotations.some(({ path }) => path.includes("declared_attr"));
}

/** What a class maps, without what it inherits from the mapped class above it. */
function mapClass(type: Declaration, parent: Declaration | undefined): Mapped {
  const above = new Set(
    [...parent?.fields ?? [], ...parent?.methods ?? []].map(({ site }) => `${site.line}:${site.file}`),
  );
  const members = [type, ...parent ? [] : lentClasses(type)].flatMap(({ fields, methods }) => [
    ...fields,
    ...methods.filter((it) => !it.name.startsWith("__") && isDeclaredAttribute(it)),
  ]).filter(({ site }) => !above.has(`${site.line}:${site.file}`));
  const own = [...members.flatMap((member) => mapField(member, isSqlModel(type))), ...assignedColumns(type)];
  return withConstraints([...own, ...parent ? [] : libraryColumns(type)], type.member("__table_args__")?.value.items);
}

export function withConstraints(mapped: Mapped, constraints: Operand[] = []): Mapped {
  const keys = constraints.filter(({ name }) => name === "PrimaryKeyConstraint")
    .flatMap(({ call }) => call?.positional ?? []).map((it) => it.word ?? it.name);
  return mapped.map((it) =>
    keys.includes(it.name) && !("kind" in it) ? { ...it, primaryKey: true, nullable: false } : it
  );
}

function libraryColumns(type: Declaration): Column[] {
  const origins = libraryBases(type).map(({ origin }) => origin);
  return LIBRARY_COLUMNS.filter(([pattern]) => origins.some((origin) => pattern.test(origin)))
    .flatMap(([, names]) => names.split(" "))
    .map((name) => ({ name, primaryKey: whenTrue(name === "id"), nullable: false }));
}

/** As Flask-SQLAlchemy and Advanced Alchemy write a class's name. */
function derivedName(name: string): string {
  return name.replace(/(?<=[a-z\d])[A-Z]|(?!^)[A-Z](?=[a-z])/g, "_$&").toLowerCase().replace(/^_+/, "");
}

/** The name of a class's table, if it can have one. */
function tableName(type: Declaration): string | undefined {
  const own = (name: string) => type.ownFields.find((it) => it.name === name)?.value;
  if (own("__abstract__")?.flag || own("__tablename__")?.kind === "absent") return undefined;
  if (own("__tablename__")) return own("__tablename__")!.word ?? derivedName(type.name);
  const declared = [type, ...lentClasses(type)].map((it) => it.member("__tablename__")).find(Boolean);
  const computed = declared?.kind === "function" ? declared.value.invoke([], type.value).word : undefined;
  if (isSqlModel(type)) return computed ?? type.name.toLowerCase();
  if (type.bases.length === 0 || isBase(type)) return undefined;
  if (declared?.kind === "function") return computed ?? derivedName(type.name);
  const origins = libraryBases(type).map(({ origin }) => origin);
  if (!declared && origins.some((origin) => origin.includes(".SQLAlchemyBaseUserTable"))) return "user";
  return origins.some((origin) => DERIVES_NAMES.test(origin)) ? derivedName(type.name) : undefined;
}

/** Whether a class is one from which mapped classes start, or a part of them. */
function isBase({ name, bases }: Declaration): boolean {
  return /^Base$|Mixin$/.test(name) || bases.some((base) => /^DeclarativeBase/.test(base.name));
}

/** A class with its table. */
interface Table {
  name: string;
  mapped: Mapped;
}

/** Adds a class to the tables. A subclass without a key of its own adds its columns to the table above it. */
function placeClass(type: Declaration, tables: Map<Declaration, Table>): void {
  const isConcrete = isSqlModel(type) || type.value.get("__mapper_args__").get("concrete").flag;
  const parent = isConcrete ? undefined : type.lineage.find((it) => tables.has(it));
  const [name, mapped] = [tableName(type), mapClass(type, parent)];
  const isNamed = isSqlModel(type) || type.ownFields.some((it) => it.name === "__tablename__");
  const isJoined = mapped.some((it) => isKey(it) || (isNamed && "references" in it && it.references));
  if (name && (parent ? isJoined : isNamed || mapped.some(isKey))) tables.set(type, { name, mapped });
  else if (parent) tables.get(parent)!.mapped.push(...mapped);
}

function scan(program: Program, cx: Context): void {
  const code = program.within((file) => !MIGRATIONS_FOLDER.test(file));
  // SQLModel marks a table with `table=True` among the bases.
  const types = code.classesIn([...code.filesUsing(MAPS_COLUMNS), ...code.triggered.filesUsing("table")].sort())
    .filter(({ site }) => !isMigration(site.file, cx));
  const tables = new Map<Declaration, Table>();
  for (const type of types.toSorted((a, b) => a.lineage.length - b.lineage.length)) placeClass(type, tables);
  for (const [type, { name, mapped }] of tables) addEntity(type, name, mapped, cx);
}

function addTable(call: Call, cx: Context): void {
  const parts = call.positional.flatMap(({ items }) => items);
  const columns = parts.flatMap((it) => it.chain.filter(({ name }) => name === "Column")).map((it) => toColumn("", it));
  const table = call.at(0, "name").word;
  const isTemporary = call.at("prefixes").words.some((it) => /^temp/i.test(it));
  if (!table || columns.length === 0 || isTemporary || isMigration(cx.file, cx)) return;
  const schema = call.at("schema").word ?? call.at(1).chain.at(-1)?.at("schema").word;
  const name = schema ? `${schema}.${table}` : table;
  addEntity({ name, site: call.site, doc: undefined }, table, withConstraints(columns, parts), cx);
}

export const sqlAlchemy: Adapter = {
  name: "SQLAlchemy and SQLModel",
  docs: "https://docs.sqlalchemy.org/en/20/orm/declarative_tables.html",
  finds: ["models"],
  effects: sqlAlchemyEffects,
  packages: /sqlalchemy|^sqlmodel$/i,
  imports: /^(from|import) (sqlalchemy|sqlmodel|flask_sqlalchemy)/,
  triggers:
    /\bTable\((?:\s{0,80}(?:f?["'][^"'\n]{1,100}["']|[\w.]{1,80}),|(?<=^\w+(?:: [\w.]+)? = (?:\w+\.)?Table\())|\.create_all\b|table ?= ?True/,
  rules: [
    rule(/sqlalchemy|sqlmodel/, "Table", addTable),
    rule(/./, "create_all", (call, cx) => followEntities(false, call, cx)),
    // An asynchronous connection is handed the method.
    rule(/./, "run_sync", (call, cx) => call.at(0).name === "create_all" ? followEntities(false, call, cx) : undefined),
  ],
  scan,
};
