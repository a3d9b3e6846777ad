// What is known of an entity type, and how its class is read.
import type { Declaration, Operand } from "../../../code/adapter/views.ts";
import type { Evidence } from "../../../inventory/types.ts";
import { itemType } from "../../shared/entities.ts";
import { boundType } from "../generics.ts";

const COLLECTION =
  /^(I?List|I?Collection|IEnumerable|HashSet|ISet|ObservableCollection|IReadOnly(List|Collection|Set))$/;

/** What is configured for one property. */
export interface Property {
  column?: string;
  type?: Operand;
  nullable?: boolean;
}

/** How one end of a relationship leads to the other. */
export interface End {
  navigation?: string;
  isMany: boolean;
}

/** A snapshot gives names where a context gives classes. */
export type EntityType = Declaration | string;

export interface Relationship {
  target?: EntityType;
  near: End;
  far?: End;
  foreignKey?: string[];
  dependent?: EntityType;
  join?: Mapping;
}

/** One entity type, or a type that another owns. */
export interface Mapping {
  name: string;
  type?: Declaration;
  /** Where a type without a class is declared. */
  site?: Evidence;
  table?: string;
  view?: string;
  /** The name of the context's `DbSet`, which is the table's unless another is given. */
  set?: string;
  hasNoTable?: boolean;
  isIgnored?: boolean;
  keys?: string[];
  ignored: string[];
  properties: Map<string, Property>;
  relationships: Relationship[];
  /** For each property that is a foreign key, the entity type that it refers to. */
  foreignKeys: Map<string, string>;

  baseName?: string;
  base?: Mapping;
  strategy?: "table-per-type" | "table-per-class";
  discriminator?: string;

  /** By the name of the navigation. */
  owned: Map<string, Mapping>;
  isCollection?: boolean;
  ownership?: Relationship;
  json?: { column?: string };
}

/** The entity types of a model. */
export type Mappings = Map<EntityType, Mapping>;

export function newMapping(type?: Declaration): Mapping {
  const collections = { properties: new Map(), foreignKeys: new Map(), owned: new Map() };
  return { name: type?.name ?? "", type, ignored: [], relationships: [], ...collections };
}

/** The one mapping of a type, which is added if it is new. */
export function mappingOf(type: EntityType, mappings: Mappings): Mapping {
  if (!mappings.has(type)) {
    mappings.set(type, typeof type === "string" ? { ...newMapping(), name: type } : newMapping(type));
  }
  return mappings.get(type)!;
}

/** One mapping for each type, in which the later of two settings counts. */
export function merged(parts: Mapping[]): Mappings {
  const mappings: Mappings = new Map();
  for (const part of parts) {
    const all = mappingOf(part.type ?? part.name, mappings);
    for (const [name, property] of part.properties) {
      all.properties.set(name, { ...all.properties.get(name), ...property });
    }
    Object.assign(all, part, {
      site: all.site ?? part.site,
      ignored: [...all.ignored, ...part.ignored],
      properties: all.properties,
      relationships: [...all.relationships, ...part.relationships],
      owned: new Map([...all.owned, ...part.owned]),
    });
  }
  return mappings;
}

/** Itself, then the mapped types that it derives from. */
export function lineageOf(mapping: Mapping): Mapping[] {
  const lineage = new Set([mapping]);
  for (const { base } of lineage) if (base) lineage.add(base);
  return [...lineage];
}

/** `Shop.Orders+Line<string>` gives `Line`. */
export function simpleName(name: string): string {
  return name.split("<", 1)[0]!.split(/[.+]/).at(-1)!;
}

export function isCollection({ type }: Declaration): boolean {
  return COLLECTION.test(type.name) && type.typeArgs.length > 0;
}

/** The class that a property of a class leads to, if it is the project's own. */
export function targetOf(field: Declaration, holder: Declaration | undefined): Declaration | undefined {
  const target = boundType(isCollection(field) ? itemType(field.type) : field.type, field.owner, holder).declaration;
  return target?.has("class", "record") && !target.annotation("NotMapped") ? target : undefined;
}

function isStored(field: Declaration): boolean {
  return field.has("property") && field.has("public") && !field.has("static") && !field.annotation("NotMapped");
}

/** The mapped members of a class, without those of a mapped base. An interface's count only where a class has them. */
export function fieldsOf(mapping: Mapping): Declaration[] {
  const { type, base, ignored, properties, owned } = mapping;
  const declared = type?.lineage.filter((it) => !it.has("interface")).flatMap(({ ownFields }) => ownFields) ?? [];
  const names = new Set(declared.map(({ name }) => name));
  return (type?.fields ?? []).filter((field) => {
    const { name } = field;
    const isMapped = isStored(field) || properties.has(name) || owned.has(name);
    return isMapped && names.has(name) && !ignored.includes(name) && !base?.type?.member(name);
  });
}

/** The properties that lead to other classes of the project. A reference needs a setter. */
export function navigationsOf(mapping: Mapping): Declaration[] {
  return fieldsOf(mapping).filter((it) =>
    !mapping.properties.has(it.name) && !mapping.owned.has(it.name) && targetOf(it, mapping.type) &&
    (isCollection(it) || it.has("settable"))
  );
}

/** The properties of the primary key, which a hierarchy has from its root. */
export function keysOf(mapping: Mapping): string[] {
  const root = lineageOf(mapping).at(-1)!;
  if (root.keys) return root.keys;
  const fields = root.type?.fields ?? [];
  const listed = root.type?.inherited("PrimaryKey")[0]?.positional.flatMap(({ words }) => words);
  const marked = listed ?? fields.filter((it) => it.annotation("Key")).map(({ name }) => name);
  if (marked.length > 0) return marked;
  const named = (wanted: string) => fields.find(({ name }) => name.toLowerCase() === wanted.toLowerCase())?.name;
  return [named("Id") ?? named(`${root.name}Id`) ?? []].flat();
}
