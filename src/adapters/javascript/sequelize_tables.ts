// How Sequelize turns a model's attributes, options and associations into a table.
import type { Context } from "../../code/adapter/adapter.ts";
import { plural, singular, snakeCase } from "../../formats/inflection.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Column, Evidence, Relation } from "../../inventory/types.ts";
import { addEntity } from "../shared/entities.ts";

export const ASSOCIATIONS = {
  belongsTo: "many-to-one",
  hasOne: "one-to-one",
  hasMany: "one-to-many",
  belongsToMany: "many-to-many",
} as const;

/** A column under its name in code. `field` is its name in the table, where that is given. */
export type Attribute = Column & { field?: string };

/** The value of one of a model's options. */
export type Option = (key: string) => string | boolean | undefined;

/** A model as it is declared. */
export interface Definition {
  name: string;
  site: Evidence;
  option: Option;
  attributes: Attribute[];
}

/** A tie between two models, by their names. */
export interface Association {
  source: string;
  kind: keyof typeof ASSOCIATIONS;
  target: string;
  alias?: string;
  key: Partial<Attribute>;
  /** True where the key is among the attributes already. */
  isKeyDeclared?: boolean;
  /** The model that joins the two sides of `belongsToMany`, and its key for the target. A string makes one. */
  through?: { name: string; otherKey: Partial<Attribute>; madeAt?: Evidence };
}

/** Reports the models. `defaults` are the options that the connection gives to all. */
export function addModels(definitions: Definition[], associations: Association[], defaults: Option, cx: Context): void {
  const byName = new Map(definitions.flatMap((it) => [[modelName(it), it], [it.name, it]]));
  const resolved = (name: string) => byName.get(name)?.name ?? name;
  const links = associations.map((it) => ({ ...it, source: resolved(it.source), target: resolved(it.target) }));
  const junctions = links.flatMap((link) => junctionLinks(link, links)).map((it) => ({
    ...it,
    source: resolved(it.source),
  }));
  const implied = links.flatMap(({ through }): Definition | [] =>
    through?.madeAt && !byName.has(through.name) ? impliedModel(through.name, through.madeAt) : []
  );
  const linksByHolder = groupBy([...junctions, ...links], (link) => sidesOf(link).holder);
  const linksBySource = groupBy(links, ({ source }) => source);
  const junctionNames = new Set(junctions.map(({ source }) => source));
  for (const definition of [...definitions, ...implied]) {
    const { name, site } = definition;
    const option: Option = (key) => definition.option(key) ?? defaults(key);
    const style = option("underscored") ? snakeCase : (text: string) => text;
    const keys = (linksByHolder.get(name) ?? []).flatMap((link) => foreignKey(link, byName));
    const own = junctionNames.has(name) ? definition.attributes : withPrimaryKey(definition);
    const stored = columnsOf([...own, ...managedAttributes(option)], keys, style);
    const relations = (linksBySource.get(name) ?? [])
      .map(({ kind, target, alias }): Relation => ({ name: alias ?? target, kind: ASSOCIATIONS[kind], target }));
    const derived = option("freezeTableName") ? modelName(definition) : style(plural(modelName(definition)));
    addEntity({ name, site, doc: undefined }, wordIn(option("tableName")) ?? derived, [...stored, ...relations], cx);
  }
}

/** Of several attributes of one name the first counts, but a foreign key still tells what it refers to. */
function columnsOf(attributes: Attribute[], keys: Attribute[], style: (name: string) => string): Column[] {
  const distinct = [...attributes, ...keys].filter((it, index, all) =>
    all.findIndex(({ name }) => name === it.name) === index
  );
  return distinct.map(({ field, ...column }) => ({
    ...column,
    name: field ?? style(column.name),
    references: column.references ?? keys.find(({ name }) => name === column.name || name === field)?.references,
  }));
}

/** The model that holds the foreign key, and the one that it refers to. */
function sidesOf({ kind, source, target }: Association): { holder: string; other: string } {
  return kind === "belongsTo" ? { holder: source, other: target } : { holder: target, other: source };
}

function impliedModel(name: string, site: Evidence): Definition {
  return {
    name,
    site,
    attributes: [],
    option: (key) => key === "tableName" ? name : key === "paranoid" ? false : undefined,
  };
}

function wordIn(value: ReturnType<Option>): string | undefined {
  return typeof value === "string" ? value : undefined;
}

function modelName({ name, option }: Definition): string {
  return wordIn(option("modelName")) ?? name;
}

/** A model without a primary key gets `id`. */
function withPrimaryKey({ attributes }: Definition): Attribute[] {
  const hasKey = attributes.some(({ primaryKey }) => primaryKey);
  return hasKey ? attributes : [{ name: "id", type: "INTEGER", primaryKey: true, nullable: false }, ...attributes];
}

/** Each of these options is a name, or turns the attribute of its own name on or off. */
function managedAttributes(option: Option): Attribute[] {
  const stamps = option("timestamps") === false ? [] : ["createdAt", "updatedAt"];
  if (stamps.length > 0 && option("paranoid")) stamps.push("deletedAt");
  return [...stamps.filter((key) => option(key) !== false), ...option("version") ? ["version"] : []].map((key) => ({
    name: wordIn(option(key)) ?? key,
    type: key === "version" ? "INTEGER" : "DATE",
    nullable: key === "deletedAt",
  }));
}

/** A junction model belongs to both sides. The tie in the other direction, if there is one, names the second key. */
function junctionLinks({ source, target, key, through }: Association, all: Association[]): Association[] {
  if (!through) return [];
  const hasReverse = all.some((it) => it.source === target && it.through?.name === through.name);
  const toSource: Association = { source: through.name, kind: "belongsTo", target: source, key };
  return hasReverse && !through.otherKey.name ? [toSource] : [toSource, { ...toSource, target, key: through.otherKey }];
}

/** The attribute that an association adds to a model, named after the other model and its primary key. */
function foreignKey(link: Association, byName: Map<string, Definition>): Attribute[] {
  const { kind, alias, key } = link;
  const { other } = sidesOf(link);
  if (kind === "belongsToMany" || link.isKeyDeclared) return [];
  const referenced = byName.get(other);
  if (!other && !key.name) return [];
  const owner = (kind === "hasMany" ? undefined : alias) ?? singular(referenced ? modelName(referenced) : other);
  const primaryKey = referenced?.attributes.find((it) => it.primaryKey);
  const derived = `${owner}_${primaryKey?.name ?? "id"}`.replace(/_+(.)/g, (_, first) => first.toUpperCase());
  return [{ ...key, name: key.name ?? key.field ?? derived, type: primaryKey?.type, references: other || undefined }];
}
