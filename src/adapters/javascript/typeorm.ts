import { type Adapter, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Annotation, Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { snakeCase } from "../../formats/inflection.ts";
import type { Column } from "../../inventory/types.ts";
import { addEntity, itemType, type Mapped, relationKind, RELATIONS, whenTrue } from "../shared/entities.ts";
import { typeName } from "../shared/handlers.ts";
import { typeOrmEffects } from "./typeorm_effects.ts";

const COLUMNS = [
  "Column",
  "PrimaryColumn",
  "PrimaryGeneratedColumn",
  "CreateDateColumn",
  "UpdateDateColumn",
  "DeleteDateColumn",
  "VersionColumn",
  "ObjectIdColumn",
];
/** The columns that each kind of `@Tree` adds. */
const TREE_COLUMNS = new Map([["nested-set", ["nsleft", "nsright"]], ["materialized-path", ["mpath"]]]);
const MAX_DEPTH = 4;

/** What a naming strategy decides. */
interface Naming {
  /** `prefixes` are those of the embedded classes around the property. */
  column(prefixes: string[], property: string, given?: string): string;
  joinColumn(relation: string, referenced: string): string;
}

const DEFAULT_NAMING: Naming = {
  column(prefixes, property, given = property) {
    if (prefixes.length === 0) return given;
    return camelize(prefixes.join("_")) + given.charAt(0).toUpperCase() + given.slice(1).toLowerCase();
  },
  joinColumn: (relation, referenced) => camelize(`${relation}_${referenced}`),
};

const SNAKE_NAMING: Naming = {
  column: (prefixes, property, given = snakeCase(property)) => [...prefixes.map(snakeCase), given].join("_"),
  joinColumn: (relation, referenced) => snakeCase(`${relation}_${referenced}`),
};

/** Unlike `camelCase`, this keeps the capitals inside a word. */
function camelize(name: string): string {
  return name.charAt(0).toLowerCase() + name.slice(1).replace(/_(\w)/g, (_, first) => first.toUpperCase());
}

function mapField(field: Declaration, naming: Naming, prefixes: string[] = [], depth = 0): Mapped {
  const relation = field.annotation(...RELATIONS, "TreeParent");
  if (relation) return mapRelation(field, relation, naming, prefixes);
  const column = field.annotation(...COLUMNS);
  if (!column) return [];
  if (column.at(0).kind === "function") {
    const inner = column.at("prefix").flag === false ? "" : column.at("prefix").word ?? field.name;
    const embedded = depth > MAX_DEPTH ? [] : column.at(0).invoke().declaration?.fields ?? [];
    return embedded.flatMap((it) => mapField(it, naming, inner ? [...prefixes, inner] : prefixes, depth + 1));
  }
  const takesType = column.name === "Column" || column.name === "PrimaryColumn";
  return [{
    name: naming.column(prefixes, field.name, column.at("name").word),
    type: column.at("type").word ?? (takesType ? column.at(0).word : undefined) ?? typeName(field.type),
    primaryKey: whenTrue(isPrimary(column)),
    unique: whenTrue(column.at("unique").flag),
    nullable: column.at("nullable").flag ?? column.name === "DeleteDateColumn",
  }];
}

function isPrimary(column: Annotation | undefined): boolean {
  return column !== undefined && (/^(Primary|ObjectId)/.test(column.name) || column.at("primary").flag === true);
}

/** The relation, and on the side that owns it a column for each of the other's primary columns. */
function mapRelation(field: Declaration, relation: Annotation, naming: Naming, prefixes: string[]): Mapped {
  const isParent = relation.name === "TreeParent";
  const kind = isParent ? "many-to-one" : relationKind(relation.name);
  const other = isParent ? field.type : relation.at(0).invoke();
  const target = relation.at(0).word ?? (other.name || itemType(field.type).name);
  const join = field.annotation("JoinColumn");
  const ownsKey = kind === "many-to-one" || (kind === "one-to-one" && join !== undefined);
  const keys = ownsKey ? joinColumns(field.name, join?.at(0).items ?? [], other.declaration, naming) : [];
  const nullable = relation.at("nullable").flag ?? true;
  return [
    { name: field.name, kind, target },
    ...keys.map((name) => ({ name: naming.column(prefixes, name, name), references: target, nullable })),
  ];
}

function joinColumns(relation: string, given: Operand[], other: Declaration | undefined, naming: Naming): string[] {
  const named = given.flatMap((it) => {
    const referenced = it.get("referencedColumnName").word;
    return it.get("name").word ?? (referenced ? naming.joinColumn(relation, referenced) : []);
  });
  if (named.length > 0) return named;
  return primaryProperties(other).map((key) => naming.joinColumn(relation, key));
}

function primaryProperties(type: Declaration | undefined): string[] {
  const primary = type?.fields.filter((it) => isPrimary(it.annotation(...COLUMNS))) ?? [];
  return primary.length > 0 ? primary.map(({ name }) => name) : ["id"];
}

function tableOf(type: Declaration): string {
  const entity = type.annotation("Entity");
  return entity?.at("name").word ?? entity?.at(0).word ?? snakeCase(type.name);
}

/** The table of a many-to-many relation, unless an entity maps it. */
function addJoinTable(
  type: Declaration,
  field: Declaration,
  naming: Naming,
  mapped: Set<string>,
  prefix: string,
  cx: Context,
): void {
  const join = field.annotation("JoinTable");
  const other = join &&
    (field.annotation("ManyToMany")?.at(0).invoke().declaration ?? itemType(field.type).declaration);
  if (!join || !other) return;
  const table = join.at("name").word ?? snakeCase(`${tableOf(type)}_${field.name}_${tableOf(other)}`);
  const keysTo = (side: Declaration, option: string) =>
    joinColumns(tableOf(side), join.at(option, `${option}s`).items, side, naming);
  const sides = [keysTo(type, "joinColumn"), keysTo(other, "inverseJoinColumn")];
  const columns = sides.flatMap((names, index) =>
    names.map((name) => ({
      name: sides[1 - index]!.includes(name) ? `${name}_${index + 1}` : name,
      primaryKey: true,
      nullable: false,
      references: (index === 0 ? type : other).name,
    }))
  );
  if (!mapped.has(table)) addEntity({ name: table, site: join.site, doc: undefined }, prefix + table, columns, cx);
}

/** A relation's key may also be declared as a column, which then has the type. */
function withKeysMerged(mapped: Mapped): Mapped {
  const keys = new Map(mapped.flatMap((it) => "references" in it ? [[it.name, it.references]] : []));
  return mapped.toSorted((a, b) => Number("references" in a) - Number("references" in b))
    .map((it) => "kind" in it ? it : { ...it, references: keys.get(it.name) });
}

/** `heirs` are the classes that share the entity's table. */
function mapEntity(type: Declaration, heirs: Declaration[], naming: Naming): Mapped {
  const fields = [...type.fields, ...heirs.flatMap(({ fields }) => fields.filter(({ name }) => !type.member(name)))];
  const discriminator = type.annotation("TableInheritance")?.at("column");
  const added = [
    ...discriminator?.exists ? [discriminator.word ?? discriminator.get("name").word ?? "type"] : [],
    ...TREE_COLUMNS.get(type.annotation("Tree")?.at(0).word ?? "") ?? [],
  ];
  return withKeysMerged([...fields.flatMap((it) => mapField(it, naming)), ...added.map((name) => ({ name }))]);
}

function namingOf(program: Program): Naming {
  const ownStrategies = program.classesUsing("DefaultNamingStrategy");
  const isSnakeCase = program.callsOf("Snake*NamingStrategy").length > 0 ||
    ownStrategies.some((it) => it.member("columnName")?.uses("*snake* *Snake*"));
  return isSnakeCase ? SNAKE_NAMING : DEFAULT_NAMING;
}

/** Each `new EntitySchema` waits for the scan, which knows how tables and columns are named. */
const newSchemaCalls = (): Call[] => [];

function scan(program: Program, cx: Context): void {
  const naming = namingOf(program);
  const [entities, children] = [program.classesAnnotated("Entity"), program.classesAnnotated("ChildEntity")];
  const tables = new Set(entities.map(tableOf));
  const prefix = program.valuesOf("entityPrefix").map(({ word }) => word).find(Boolean) ?? "";
  for (const call of cx.state(newSchemaCalls)) addSchema(call, naming, prefix, cx);
  let keyless: Declaration | undefined;
  for (const type of entities) {
    const mapped = mapEntity(type, children.filter(({ lineage }) => lineage.includes(type)), naming);
    addEntity(type, prefix + tableOf(type), mapped, cx);
    for (const field of type.fields) addJoinTable(type, field, naming, tables, prefix, cx);
    if (!mapped.some((it) => "primaryKey" in it && it.primaryKey)) keyless ??= type;
  }
  // TypeORM refuses an entity without a primary column, so these declare columns in a way of their own.
  if (keyless) {
    cx.gap("unread tables", "No primary column was seen in this entity, so entities may lack columns", keyless.site);
  }
}

// https://typeorm.io/docs/entity/separating-entity-definition
function addSchema(call: Call, naming: Naming, prefix: string, cx: Context): void {
  const name = call.at("name").word ?? call.at("target").name;
  const columns = call.at("columns").entries.map(([key, it]): Column => ({
    name: naming.column([], key, it.get("name").word),
    type: it.get("type").word ?? it.get("type").name,
    primaryKey: whenTrue(it.get("primary").flag),
    unique: whenTrue(it.get("unique").flag),
    nullable: it.get("nullable").flag ?? false,
  }));
  const relations = call.at("relations").entries.flatMap(([key, it]): Mapped => {
    const kind = relationKind(it.get("type").word ?? "");
    const target = it.get("target").word ?? it.get("target").invoke().name;
    const ownsKey = kind === "many-to-one" || (kind === "one-to-one" && it.get("joinColumn").exists);
    const keys = ownsKey ? joinColumns(key, it.get("joinColumn").items, undefined, naming) : [];
    return [{ name: key, kind, target }, ...keys.map((name) => ({ name, references: target }))];
  });
  const table = prefix + (call.at("tableName").word ?? snakeCase(name));
  addEntity({ name, site: call.site, doc: undefined }, table, withKeysMerged([...columns, ...relations]), cx);
}

export const typeOrm: Adapter = {
  name: "TypeORM",
  docs: "https://typeorm.io/docs/entity/entities",
  finds: ["models"],
  effects: typeOrmEffects,
  packages: /^typeorm$/,
  imports: /from ["']typeorm["']/,
  triggers: /\bnew EntitySchema\b/,
  rules: [rule(/^typeorm/, "EntitySchema", (call, cx) => void cx.state(newSchemaCalls).push(call))],
  scan,
};
