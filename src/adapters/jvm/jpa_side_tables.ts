// The tables of JPA that no class maps: those of many-to-many relations, and of collections of values.
import type { Entity } from "../../code/adapter/facts.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import type { Column } from "../../inventory/types.ts";
import { callsIn, itemType, RELATIONS } from "../shared/entities.ts";
import { typeName } from "../shared/handlers.ts";
import {
  type Attribute,
  attributesOf,
  columnName,
  entityName,
  foreignKeys,
  mapAttribute,
  overridesOn,
  tableName,
} from "./jpa_columns.ts";
import type { Naming } from "./jpa_naming.ts";

function elementColumns({ field, marked }: Attribute, naming: Naming): Column[] {
  const element = itemType(field.type);
  const mapping = { naming, overrides: overridesOn(marked), replaced: [], path: [] };
  const values = element.declaration?.annotation("Embeddable")
    ? attributesOf(element.declaration).flatMap((it) => mapAttribute(it, mapping))
    : [{ name: naming(columnName({ field, marked })), type: typeName(element) }];
  const key = marked.annotation("MapKeyColumn")?.at("name").word ?? `${field.name}_KEY`;
  return [...field.type.typeArgs.length > 1 ? [{ name: naming(key) }] : [], ...values.filter((it) => !("kind" in it))];
}

/** Whether a relation is the owning side of one that is stored in a table of its own. */
function needsJoinTable({ marked }: Attribute): boolean {
  const relation = marked.annotation(...RELATIONS);
  if (!relation || relation.at("mappedBy").exists) return false;
  return !!marked.annotation("JoinTable") ||
    (relation.name.endsWith("Many") && !marked.annotation("JoinColumn", "JoinColumns"));
}

/** The join table of a relation, or the table of a collection of values. Where migrations have it, they know better. */
export function sideTable(
  owner: Declaration,
  attribute: Attribute,
  naming: Naming,
  isBoot: boolean,
): Entity | undefined {
  const { field, marked } = attribute;
  const isCollection = marked.annotation("ElementCollection") !== undefined;
  if (!isCollection && !needsJoinTable(attribute)) return undefined;
  const [given, target] = [marked.annotation("JoinTable", "CollectionTable"), itemType(field.type)];
  const keysTo = (type: Declaration | undefined, key: string, prefix: string) =>
    foreignKeys(callsIn(given?.at(key)), prefix, type, naming)
      .map(({ name }) => ({ name, nullable: false, references: type?.name }));
  const inverse = target.declaration?.fields.find((it) =>
    it.annotation("ManyToMany")?.at("mappedBy").word === field.name && itemType(it.type).name === owner.name
  );
  const order = marked.annotation("OrderColumn");
  const columns = [
    ...keysTo(owner, "joinColumns", inverse?.name ?? entityName(owner)),
    ...isCollection ? elementColumns(attribute, naming) : keysTo(target.declaration, "inverseJoinColumns", field.name),
    ...order ? [{ name: naming(order.at("name").word ?? `${field.name}_ORDER`) }] : [],
  ];
  // Spring Boot names a join table after the attribute, and JPA after the other table.
  const other = isBoot || !target.declaration ? field.name : tableName(target.declaration);
  const derived = isCollection ? [entityName(owner), field.name] : [tableName(owner), other];
  const table = naming(given?.at("name").word || derived.join("_").replace(/["`]/g, ""));
  return { name: table, table, site: marked.site, columns, columnsInMigrations: true };
}
