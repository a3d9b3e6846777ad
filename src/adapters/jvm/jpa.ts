import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { addEntity, itemType, type Mapped } from "../shared/entities.ts";
import { attributesOf, keyNames, mapAttribute, overridesOn, replacedKeys, tableName } from "./jpa_columns.ts";
import { type Naming, namingIn } from "./jpa_naming.ts";
import { sideTable } from "./jpa_side_tables.ts";
import { settingsOf } from "./modules.ts";
import { jpaEffects } from "./jpa_effects.ts";

/** The classes whose attributes one table stores, and the columns that no attribute gives. */
interface Layout {
  holders: Declaration[];
  keys: Mapped;
  discriminator?: string;
}

const isEntity = (type: Declaration) => type.annotation("Entity") !== undefined;
const rootOf = (type: Declaration) => type.lineage.findLast(isEntity)!;
const strategyOf = (type: Declaration) => type.inherited("Inheritance")[0]?.at("strategy").name || "SINGLE_TABLE";

/** An entity with the mapped superclasses between it and the next entity above. */
function ownPart(type: Declaration): Declaration[] {
  const above = type.lineage.slice(1).find(isEntity)?.lineage ?? [];
  return type.lineage.filter((it) => it === type || (it.annotation("MappedSuperclass") && !above.includes(it)));
}

/** Undefined for an entity that has no table of its own. */
function layoutOf(type: Declaration, family: Declaration[], naming: Naming): Layout | undefined {
  const [root, strategy] = [rootOf(type), strategyOf(type)];
  const keys = (names: string[]) => names.map((name) => ({ name: naming(name), primaryKey: true, nullable: false }));
  if (root !== type && strategy === "JOINED") {
    const renamed = type.annotation("PrimaryKeyJoinColumn")?.at("name").word;
    return { holders: ownPart(type), keys: keys(renamed ? [renamed] : keyNames(root)) };
  }
  const hasTable = strategy === "TABLE_PER_CLASS" ? !type.has("abstract") : root === type;
  if (!hasTable) return undefined;
  const heirs = strategy === "SINGLE_TABLE" ? family.filter((it) => it !== type) : [];
  const discriminator = type.annotation("DiscriminatorColumn");
  const isDiscriminated = discriminator || (heirs.length > 0 && !type.annotation("DiscriminatorFormula"));
  return {
    holders: [...heirs.flatMap(ownPart), ...type.lineage.filter((it) => it.annotation("Entity", "MappedSuperclass"))],
    keys: keys(type.base("PanacheEntity", "AbstractPersistable", "AbstractAuditable") ? ["id"] : []),
    discriminator: isDiscriminated ? naming(discriminator?.at("name").word ?? "dtype") : undefined,
  };
}

/** A join column on a one-to-many without an inverse side lies in the other table. */
function keysFromOwners(collections: { owner: Declaration; field: Declaration }[], naming: Naming): Mapped {
  return collections.flatMap(({ owner, field }) =>
    (field.annotation("JoinColumn")?.at("name").words ?? []).map((name) => ({
      name: naming(name),
      references: owner.name,
    }))
  );
}

function scan(program: Program, cx: Context): void {
  const settings = settingsOf(program, cx);
  // Room's entities have a `tableName`, and Hibernate's subselects are no tables.
  const entities = program.classesAnnotated("Entity")
    .filter((it) => !it.annotation("Entity")!.at("tableName").exists && !it.annotation("Subselect"));
  const owners = entities.filter((it) => it.uses("OneToMany") && it.uses("JoinColumn"));
  const collections = groupBy(
    owners.flatMap((owner) =>
      owner.ownFields.filter((it) => it.annotation("OneToMany")).map((field) => ({ owner, field }))
    ),
    ({ field }) => itemType(field.type).name,
  );
  const families = new Map(entities.map((it) => [it, [] as Declaration[]]));
  for (const it of entities) families.get(rootOf(it))?.push(it);
  for (const type of entities) {
    const project = cx.projectOf(type.site.file);
    const naming = namingIn(project, settings, cx);
    const layout = layoutOf(type, families.get(type)!, naming);
    if (!layout) continue;
    const attributes = attributesOf(type, layout.holders);
    const mapping = { naming, overrides: overridesOn(type), replaced: replacedKeys(attributes), path: [] };
    const mapped = attributes.flatMap((it) => mapAttribute(it, mapping));
    const discriminator = layout.discriminator ? [{ name: layout.discriminator }] : [];
    const columns = [
      ...layout.keys,
      ...mapped,
      ...discriminator,
      ...keysFromOwners(collections.get(type.name) ?? [], naming),
    ];
    addEntity(type, naming(tableName(type)), columns, cx);
    const isBoot = cx.dependency(project, /^org\.springframework\.boot:/) !== undefined;
    for (const table of attributes.flatMap((it) => sideTable(type, it, naming, isBoot) ?? [])) cx.entity(table);
  }
}

export const jpa: Adapter = {
  name: "JPA",
  docs: "https://jakarta.ee/specifications/persistence/3.2/",
  finds: ["models"],
  effects: jpaEffects,
  packages: /jpa|hibernate|persistence/,
  imports: /^import (javax|jakarta)\.persistence\./,
  scan,
};
