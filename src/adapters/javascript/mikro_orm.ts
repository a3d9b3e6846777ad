import { type Adapter, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Annotation, Call, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Column } from "../../inventory/types.ts";
import { addEntity, itemType, type Mapped, relationKind, RELATIONS, whenTrue } from "../shared/entities.ts";
import { typeName } from "../shared/handlers.ts";
import { mikroOrmEffects } from "./mikro_orm_effects.ts";
import { valueOrResult } from "./operands.ts";

const PROPERTIES = ["PrimaryKey", "Property", "Enum", "Embedded", ...RELATIONS];
const SCHEMA_KINDS = new Map([["m:1", "ManyToOne"], ["1:1", "OneToOne"], ["1:m", "OneToMany"], ["m:n", "ManyToMany"]]);
const MAX_DEPTH = 4;

/** A property, however it is declared. */
interface Property {
  name: string;
  /** The name of the decorator that declares such a property. */
  kind: string;
  /** The column's type, or the entity that a relation leads to. */
  type: string | undefined;
  option(key: string): string | boolean | undefined;
}

/** https://mikro-orm.io/docs/naming-strategy */
interface Naming {
  table(entity: string): string;
  column(property: string): string;
  joinColumn(property: string): string;
  pivotColumn(entity: string): string;
}

function parted(name: string, mark: string): string {
  return name.replace(/([a-z])([A-Z])/g, `$1${mark}$2`).toLowerCase();
}

const UNDERSCORE: Naming = {
  table: (name) => parted(name, "_"),
  column: (name) => parted(name, "_"),
  joinColumn: (name) => `${parted(name, "_")}_id`,
  pivotColumn: (name) => `${parted(name, "_")}_id`,
};
const ENTITY_CASE: Naming = {
  table: (name) => name,
  column: (name) => name,
  joinColumn: (name) => name,
  pivotColumn: (name) => name.charAt(0).toLowerCase() + name.slice(1),
};
const MONGO: Naming = { ...ENTITY_CASE, table: (name) => parted(name, "-") };

function isInMongo(file: string, cx: Context): boolean {
  return cx.dependency(cx.projectOf(file), /^@mikro-orm\/mongodb$/) !== undefined;
}

function valueOf(option: Operand): string | boolean | undefined {
  return option.flag ?? option.word ?? (option.kind === "function" ? true : undefined);
}

function mapProperty({ name, kind, type, option }: Property, naming: Naming): Mapped {
  const isRelation = RELATIONS.includes(kind);
  const relation = isRelation ? [{ name, kind: relationKind(kind), target: type ?? "" }] : [];
  const ownsKey = kind === "ManyToOne" || (kind === "OneToOne" && !option("mappedBy"));
  if (option("persist") === false || option("formula") || (isRelation && !ownsKey)) return relation;
  const given = ["fieldName", "name", "joinColumn"].map(option).find((it) => typeof it === "string");
  const column: Column = {
    name: given ?? (isRelation ? naming.joinColumn(name) : naming.column(name)),
    type: isRelation ? undefined : type,
    primaryKey: whenTrue(kind === "PrimaryKey" || option("primary")),
    unique: whenTrue(option("unique")),
    nullable: option("nullable") === true,
    references: isRelation ? type : undefined,
  };
  return [...relation, column];
}

/** What a decorator or an option names as an entity: a string, or a function that gives the class. */
function entityIn(given: Operand): string | undefined {
  return given.word ?? (given.kind === "function" ? given.invoke().name : undefined);
}

/** The owning side of a many-to-many relation has a table for it, unless an entity maps that. */
function addPivotTables(
  owner: Pick<Declaration, "name" | "site">,
  table: string,
  properties: Property[],
  naming: Naming,
  cx: Context,
): void {
  if (isInMongo(owner.site.file, cx)) return;
  for (const { name, kind, type = "", option } of properties) {
    if (kind !== "ManyToMany" || option("mappedBy") || option("pivotEntity")) continue;
    const given = (key: string) => typeof option(key) === "string" ? String(option(key)) : undefined;
    const columns = [[owner.name, "joinColumn"], [type, "inverseJoinColumn"]].map(([side, key], index) => ({
      name: given(key!) ?? naming.pivotColumn(type === owner.name ? `${side}_${index + 1}` : side!),
      primaryKey: true,
      nullable: false,
      references: side,
    }));
    const pivot = given("pivotTable") ?? `${table}_${naming.column(name)}`;
    addEntity({ name: pivot, site: owner.site, doc: undefined }, pivot, columns, cx);
  }
}

function mapFields(type: Declaration, naming: Naming, depth = 0): Mapped {
  return type.fields.flatMap((field) =>
    field.annotated(...PROPERTIES).slice(0, 1).flatMap((it) => {
      const isInline = it.name === "Embedded" && !it.at("object").flag && !it.at("array").flag;
      return isInline ? mapEmbedded(field, it, naming, depth) : mapProperty(decorated(field, it), naming);
    })
  );
}

function decorated(field: Declaration, decorator: Annotation): Property {
  const { name: kind } = decorator;
  const type = RELATIONS.includes(kind)
    ? entityIn(decorator.at("entity", 0)) || itemType(field.type.exists ? field.type : field.value).name
    : decorator.at("columnType", "type").word ?? typeName(field.type);
  // After the entity, a relation takes the other side's property, which is the owner unless this one says so.
  const isInverse = ["function", "text"].includes(decorator.at(1).kind) && !decorator.at("owner").flag;
  const option = (key: string) => valueOf(decorator.at(key)) ?? (key === "mappedBy" ? isInverse : undefined);
  return { name: field.name, kind, type, option };
}

// https://mikro-orm.io/docs/embeddables
function mapEmbedded(field: Declaration, decorator: Annotation, naming: Naming, depth: number): Mapped {
  const given = decorator.at("entity", 0);
  const type = (given.kind === "function" ? given.invoke() : field.type).declaration;
  const own = decorator.at("prefix");
  const prefix = own.flag === false ? "" : own.word ?? `${naming.column(field.name)}_`;
  const mapped = type && depth < MAX_DEPTH ? mapFields(type, naming, depth + 1) : [];
  return mapped.map((it) => ({ ...it, name: prefix + it.name }));
}

/** A property of an `EntitySchema` is an object of options, and one of `defineEntity` a chain of calls. */
function defined(name: string, given: Operand): Property {
  const [first, ...modifiers] = valueOrResult(given).chain;
  if (!first) {
    const kind = SCHEMA_KINDS.get(given.get("kind").word ?? "") ?? "Property";
    const type = entityIn(given.get("entity")) ?? given.get("type").word;
    return { name, kind, type, option: (key) => valueOf(given.get(key)) };
  }
  const kind = first.name.charAt(0).toUpperCase() + first.name.slice(1);
  const option = (key: string) => {
    const modifier = [first, ...modifiers].find((it) => it.name === key);
    return modifier && (valueOf(modifier.at(0)) ?? true);
  };
  return { name, kind, type: RELATIONS.includes(kind) ? first.at(0).name : first.name, option };
}

/** With those of the definition that it extends. */
function propertiesOf(options: Operand, cx: Context, depth = 0): Property[] {
  const given = options.get("properties");
  const own = given.kind === "function" ? given.invoke([cx.library("@mikro-orm/core.p")]) : given;
  const base = depth < MAX_DEPTH ? options.get("extends").chain.at(-1)?.at(0) : undefined;
  return [...base ? propertiesOf(base, cx, depth + 1) : [], ...own.entries.map(([key, it]) => defined(key, it))];
}

function addDefinition(call: Call, naming: Naming, cx: Context): void {
  if (call.at("abstract").flag || call.at("embeddable").flag || call.at("expression").exists) return;
  const name = call.at("name").word ?? call.at("class").name;
  const properties = propertiesOf(call.at(0), cx);
  const table = call.at("tableName", "collection").word ?? naming.table(name);
  addEntity({ name, site: call.site, doc: undefined }, table, properties.flatMap((it) => mapProperty(it, naming)), cx);
  addPivotTables({ name, site: call.site }, table, properties, naming, cx);
}

/** Each definition waits for the scan, which knows the naming strategy. */
const newDefinitions = (): Call[] => [];

function scan(program: Program, cx: Context): void {
  const keepsCase = program.valuesOf("namingStrategy").some((it) => it.is("EntityCaseNamingStrategy"));
  const namingIn = (file: string) => keepsCase ? ENTITY_CASE : isInMongo(file, cx) ? MONGO : UNDERSCORE;
  for (const call of cx.state(newDefinitions)) addDefinition(call, namingIn(call.site.file), cx);
  const entities = program.classesAnnotated("Entity");
  const discriminatorOf = (type: Declaration) => type.annotation("Entity")?.at("discriminatorColumn").word;
  for (const type of entities) {
    const entity = type.annotation("Entity")!;
    const discriminator = discriminatorOf(type);
    const isStored = discriminator || !(entity.at("abstract").flag || entity.at("expression").exists);
    if (!isStored || type.lineage.slice(1).some(discriminatorOf)) continue;
    const naming = namingIn(type.site.file);
    // The heirs of an entity with a discriminator share its table.
    const sharing = discriminator ? entities.filter(({ lineage }) => lineage.includes(type)) : [type];
    const mapped = sharing.flatMap((it) => mapFields(it, naming));
    if (discriminator) mapped.push({ name: naming.column(discriminator) });
    const table = entity.at("tableName", "collection").word ?? naming.table(type.name);
    addEntity(type, table, mapped, cx);
    const collections = type.fields.flatMap((field) => field.annotated("ManyToMany").map((it) => decorated(field, it)));
    addPivotTables(type, table, collections, naming, cx);
  }
}

export const mikroOrm: Adapter = {
  name: "MikroORM",
  docs: "https://mikro-orm.io/docs/defining-entities",
  finds: ["models"],
  effects: mikroOrmEffects,
  packages: /^@mikro-orm\/(core|postgresql|mysql|mariadb|sqlite|better-sqlite|libsql|mssql|mongodb)$/,
  triggers: /\bnew EntitySchema\b|\bdefineEntity\(/,
  rules: [rule(/^@mikro-orm/, "EntitySchema defineEntity", (call, cx) => void cx.state(newDefinitions).push(call))],
  scan,
};
