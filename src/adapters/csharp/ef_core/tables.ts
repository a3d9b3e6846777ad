// https://learn.microsoft.com/ef/core/modeling/inheritance and .../owned-entities
import type { Declaration } from "../../../code/adapter/views.ts";
import type { Column, Relation } from "../../../inventory/types.ts";
import { itemType, whenTrue } from "../../shared/entities.ts";
import { typeName } from "../../shared/handlers.ts";
import { boundType } from "../generics.ts";
import {
  fieldsOf,
  isCollection,
  keysOf,
  lineageOf,
  type Mapping,
  type Mappings,
  navigationsOf,
  newMapping,
  simpleName,
  targetOf,
} from "./mapping.ts";
import { connect, keyName } from "./relationships.ts";

const MAX_DEPTH = 4;

/** A column, with the property behind it. That of an owned type starts with the navigation. */
type Stored = Column & { property: string };

export interface Table {
  mapping: Mapping;
  /** The entity type whose relationship or property asks for this table, if it is not one itself. */
  owner?: Mapping;
  name: string;
  columns: Stored[];
}

/** The tables of a model. `naming` rewrites the names that are left to convention. */
export function tablesOf(mappings: Mappings, naming: (name: string) => string = String): Table[] {
  const joins = connect(mappings);
  const entities = [...mappings.values()];
  const layout = new Layout(naming);
  const heirs = new Map(entities.filter(hasTable).map((it) => [it, [] as Mapping[]]));
  for (const it of entities.filter(sharesTable)) heirs.get(lineageOf(it).find((base) => !sharesTable(base))!)?.push(it);
  for (const [mapping, own] of heirs) layout.add(mapping, own);
  for (const { join, owner } of joins) layout.add(join, [], owner);
  return layout.tables;
}

function givenName({ table, view, type }: Mapping): string | undefined {
  return table ?? view ?? type?.annotation("Table")?.at(0).word;
}

function strategyOf(mapping: Mapping): Mapping["strategy"] {
  return lineageOf(mapping).at(-1)!.strategy;
}

/** By default, a whole hierarchy is in the table of its root. */
function sharesTable(mapping: Mapping): boolean {
  const [name, [, ...bases]] = [givenName(mapping), lineageOf(mapping)];
  return bases.length > 0 && !strategyOf(mapping) && (!name || bases.some((it) => (givenName(it) ?? it.set) === name));
}

function hasTable(mapping: Mapping): boolean {
  const isAbstract = strategyOf(mapping) === "table-per-class" && mapping.type?.has("abstract");
  return !(mapping.hasNoTable && !givenName(mapping)) && !isAbstract && !sharesTable(mapping);
}

class Layout {
  readonly tables: Table[] = [];

  constructor(private readonly naming: (name: string) => string) {}

  /** Adds the table of a type, which also holds some of the types that derive from it. */
  add(mapping: Mapping, heirs: Mapping[], owner?: Mapping, depth = 0): void {
    const name = givenName(mapping) ?? this.naming(mapping.set ?? simpleName(mapping.name));
    const table: Table = { mapping, owner, name, columns: [] };
    this.tables.push(table);
    const copiesBases = strategyOf(mapping) === "table-per-class";
    const bases = lineageOf(mapping).slice(1).reverse();
    const inherited = bases.flatMap((it) => this.#columns(it, copiesBases ? table : undefined, "", depth));
    table.columns = [
      ...inherited.filter(({ primaryKey }) => copiesBases || primaryKey),
      ...this.#columns(mapping, table, "", depth),
      ...heirs.flatMap((it) => this.#columns(it, table, "", depth)).map((it) => ({ ...it, nullable: true })),
    ];
    const { discriminator = heirs.length > 0 ? "Discriminator" : undefined } = mapping;
    if (discriminator && !table.columns.some(({ property }) => property === discriminator)) {
      table.columns.push({ property: discriminator, name: this.naming(discriminator) });
    }
  }

  /** Without a table, owned types are left out. */
  #columns(mapping: Mapping, table: Table | undefined, prefix: string, depth: number): Stored[] {
    const fields = new Map(fieldsOf(mapping).map((it) => [it.name, it]));
    const { properties, foreignKeys, owned } = mapping;
    const shadows = [...properties.keys(), ...foreignKeys.keys(), ...owned.keys()].filter((name) =>
      !mapping.base?.type?.member(name)
    );
    const keys = prefix ? [] : keysOf(mapping);
    return [...new Set([...fields.keys(), ...shadows])].flatMap((name) => {
      const field = fields.get(name);
      const inner = owned.get(name) ?? (field && !properties.has(name) ? this.#ownedByType(field, mapping) : undefined);
      if (inner) {
        const typed = { ...inner, type: field && targetOf(field, mapping.type) };
        return table && depth < MAX_DEPTH ? this.#owned(typed, table, prefix + name, depth + 1) : [];
      }
      // The key of an owned type in its owner's table is the owner's.
      const isSkipped = (field && !isScalar(field, mapping)) || (prefix && !field && mapping.keys?.includes(name));
      return isSkipped
        ? []
        : { ...this.#column(name, field, mapping, prefix), primaryKey: whenTrue(keys.includes(name)) };
    });
  }

  #column(name: string, field: Declaration | undefined, mapping: Mapping, prefix: string): Stored {
    const configured = mapping.properties.get(name);
    const type = field?.type ?? configured?.type;
    const admitsNull = field ? field.type.isNullable && !field.annotation("Required") : type?.isNullable || undefined;
    return {
      property: prefix + name,
      name: configured?.column ?? field?.annotation("Column")?.at(0).word ??
        (name === "?" ? name : this.naming(prefix + name)),
      type: type && typeName(field ? boundType(type, field.owner, mapping.type) : type),
      nullable: configured?.nullable ?? admitsNull,
      references: mapping.foreignKeys.get(name),
    };
  }

  #ownedByType(field: Declaration, owner: Mapping): Mapping | undefined {
    const type = targetOf(field, owner.type);
    return type?.annotation("Owned", "ComplexType")
      ? { ...newMapping(type), isCollection: isCollection(field) }
      : undefined;
  }

  /** An owned type is one JSON column, a table of its own, or more columns of its owner's. */
  #owned(owned: Mapping, table: Table, path: string, depth: number): Stored[] {
    if (owned.json) return [{ property: path, name: owned.json.column ?? this.naming(path), type: "json" }];
    if (!owned.isCollection && (givenName(owned) ?? table.name) === table.name) {
      return this.#columns(owned, table, `${path}_`, depth);
    }
    const owner = simpleName(table.mapping.name);
    const foreignKey = owned.ownership?.foreignKey ?? [keyName(owner, keysOf(table.mapping)[0] ?? "Id")];
    const keys = owned.keys ?? [...foreignKey, ...owned.isCollection ? ["Id"] : []];
    const properties = new Map([...keys.map((key) => [key, {}] as const), ...owned.properties]);
    const foreignKeys = new Map(foreignKey.map((key) => [key, owner]));
    const name = owned.type?.name ?? owned.name;
    this.add({ ...owned, name, keys, properties, foreignKeys }, [], table.mapping, depth);
    return [];
  }
}

/** A list of a library's generic class is a navigation too. */
function isScalar(field: Declaration, { type, properties, keys }: Mapping): boolean {
  if (properties.has(field.name) || keys?.includes(field.name)) return true;
  const item = boundType(itemType(field.type), field.owner, type);
  const leadsToClass = isCollection(field)
    ? item.typeArgs.length > 0 || isClass(item.declaration)
    : isClass(boundType(field.type, field.owner, type).declaration);
  return field.has("settable") && !leadsToClass;
}

function isClass(type: Declaration | undefined): boolean {
  return type?.has("class", "record", "interface") ?? false;
}

export function relationsOf(mapping: Mapping): Relation[] {
  return navigationsOf(mapping).map((field) => {
    const target = targetOf(field, mapping.type)!;
    const back = target.fields.filter((it) => it.name !== field.name && itemType(it.type).name === mapping.name);
    const toMany = back.some(isCollection) && target !== mapping.type ? "many-to-many" : "one-to-many";
    const toOne = back.length > 0 && !back.some(isCollection) && target !== mapping.type ? "one-to-one" : "many-to-one";
    return { name: field.name, kind: isCollection(field) ? toMany : toOne, target: target.name };
  });
}
