// The columns and relations that the fields of a JPA entity give.
import type { Annotation, Args, Declaration } from "../../code/adapter/views.ts";
import type { Column } from "../../inventory/types.ts";
import { itemType, type Mapped, relationKind, RELATIONS, whenTrue } from "../shared/entities.ts";
import { typeName } from "../shared/handlers.ts";
import { repeated } from "./annotated.ts";
import type { Naming } from "./jpa_naming.ts";

const MAX_DEPTH = 4;
const PRIMITIVE = /^(int|long|short|byte|boolean|double|float|char)$/;

/** A field that is stored, with the declaration that holds its annotations: itself, or its getter. */
export interface Attribute {
  field: Declaration;
  marked: Declaration;
}

function attributeOf(type: Declaration, field: Declaration): Attribute {
  const property = field.name.charAt(0).toUpperCase() + field.name.slice(1);
  const getter = field.annotations.length === 0 && (type.member(`get${property}`) ?? type.member(`is${property}`));
  return { field, marked: getter && getter.annotations.length > 0 ? getter : field };
}

/** The attributes that some of a class's lineage declare, the inherited ones first. */
export function attributesOf(type: Declaration, holders = type.lineage): Attribute[] {
  return holders.toReversed().flatMap(({ ownFields }) => ownFields)
    .filter((it) => !it.has("static", "transient", "parameter", "computed"))
    .map((it) => attributeOf(type, it))
    .filter(({ marked }) => !marked.annotation("Transient", "Formula"));
}

export function entityName(type: Declaration): string {
  return type.annotation("Entity")?.at("name").word || type.name;
}

export function tableName(type: Declaration): string {
  return type.annotation("Table")?.at("name").word || entityName(type);
}

/** The names of an entity's key columns, before any naming strategy. */
export function keyNames(type: Declaration | undefined): string[] {
  const keys = type ? attributesOf(type).filter(({ marked }) => marked.annotation("Id", "EmbeddedId")) : [];
  const parts = keys.flatMap((it) =>
    it.marked.annotation("EmbeddedId") && it.field.type.declaration ? attributesOf(it.field.type.declaration) : it
  );
  return parts.length > 0 ? parts.map(columnName) : ["id"];
}

export function columnName({ field, marked }: Attribute): string {
  return marked.annotation("Column", "JoinColumn")?.at("name").word || field.name;
}

/** Foreign keys as their join columns name them, else as the prefix and each key of the target. */
export function foreignKeys(joins: Args[], prefix: string, target: Declaration | undefined, naming: Naming): Column[] {
  const derived = () => keyNames(target).map((key) => `${prefix}_${key.replace(/["`]/g, "")}`);
  if (joins.length === 0) return derived().map((name) => ({ name: naming(name) }));
  return joins.map((join) => ({
    name: naming(join.at("name").word || derived()[0]!),
    nullable: join.at("nullable").flag,
  }));
}

function mapRelation({ field, marked }: Attribute, relation: Annotation, naming: Naming): Mapped {
  const target = relation.at("targetEntity").declaration ? relation.at("targetEntity") : itemType(field.type);
  const references = target.declaration?.name ?? target.name;
  const isKey = marked.annotation("Id", "MapsId") !== undefined;
  const ownsKey = relation.name.endsWith("One") && !relation.at("mappedBy").exists &&
    !marked.annotation("JoinTable", "PrimaryKeyJoinColumn", "JoinFormula");
  const keys = ownsKey ? foreignKeys(repeated(marked, "JoinColumn"), field.name, target.declaration, naming) : [];
  return [
    { name: field.name, kind: relationKind(relation.name), target: references },
    ...keys.map(({ name, nullable = true }) => ({
      name,
      primaryKey: whenTrue(isKey),
      nullable: nullable && !isKey && relation.at("optional").flag !== false,
      references,
    })),
  ];
}

/** The columns that `@AttributeOverride` renames, by the path of their attribute. */
export function overridesOn(marked: Declaration): Mapping["overrides"] {
  const overrides = repeated(marked, "AttributeOverride");
  return overrides.map((it) => [it.at("name").word ?? "", it.at("column").call?.at("name").word]);
}

/** How the attributes at one depth of embedding are mapped. */
export interface Mapping {
  naming: Naming;
  /** Overrides by path. The outermost comes first, and counts. */
  overrides: [path: string, name: string | undefined][];
  /** The paths of the attributes whose column a relation with `@MapsId` provides. */
  replaced: string[];
  path: string[];
}

function mapEmbedded(type: Declaration, { field, marked }: Attribute, mapping: Mapping): Mapped {
  const path = [...mapping.path, field.name];
  const overrides = [...mapping.overrides];
  for (const [inner, name] of overridesOn(marked)) overrides.push([[...path, inner].join("."), name]);
  const mapped = attributesOf(type).flatMap((it) => mapAttribute(it, { ...mapping, overrides, path }));
  if (!marked.annotation("Id", "EmbeddedId")) return mapped;
  return mapped.map((it) => "kind" in it ? it : { ...it, primaryKey: true, nullable: false });
}

export function mapAttribute(attribute: Attribute, mapping: Mapping): Mapped {
  const { field, marked } = attribute;
  const path = [...mapping.path, field.name].join(".");
  if (marked.annotation("ElementCollection") || mapping.replaced.includes(path)) return [];
  const relation = marked.annotation(...RELATIONS);
  if (relation) return mapRelation(attribute, relation, mapping.naming);
  const type = field.type.declaration;
  const isEmbedded = type && (type.annotation("Embeddable") || marked.annotation("Embedded", "EmbeddedId"));
  if (isEmbedded && !marked.annotation("JdbcTypeCode", "Type", "Convert") && mapping.path.length < MAX_DEPTH) {
    return mapEmbedded(type, attribute, mapping);
  }
  const [column, isKey] = [marked.annotation("Column"), marked.annotation("Id") !== undefined];
  return [{
    name: mapping.naming(mapping.overrides.find(([it]) => it === path)?.[1] ?? columnName(attribute)),
    type: typeName(field.type),
    primaryKey: whenTrue(isKey),
    unique: whenTrue(column?.at("unique").flag),
    nullable: !isKey && column?.at("nullable").flag !== false && !PRIMITIVE.test(field.type.name) &&
      !marked.annotation("NotNull"),
  }];
}

/** The paths of the key, or of its parts, that relations provide. */
export function replacedKeys(attributes: Attribute[]): string[] {
  const key = attributes.find(({ marked }) => marked.annotation("Id", "EmbeddedId"));
  return attributes.flatMap(({ marked }) => marked.annotation("MapsId") ?? [])
    .map((it) => [key?.field.name, ...it.at("value", 0).words].join("."));
}
