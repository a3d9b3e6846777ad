import { camelCase, snakeCase } from "../../formats/inflection.ts";
import { addEntity, itemType, type Mapped, relationKind, RELATIONS, whenTrue } from "../../model/entities.ts";
import { typeName } from "../../model/handlers.ts";
import type { Model } from "../../model/model.ts";
import type { Args, Declaration } from "../../model/views.ts";

const MAX_DEPTH = 4;
const PRIMITIVE = /^(int|long|short|byte|boolean|double|float|char)$/;

type Naming = (name: string) => string;

function unquoted(name: string | undefined): string | undefined {
  return name?.replace(/["`[\]]/g, "") || undefined;
}

/** The fields that are stored, each with the declaration that holds its annotations: itself, or its getter. */
function persistent(type: Declaration, holders = type.lineage): { field: Declaration; marked: Declaration }[] {
  const fields = holders.toReversed().flatMap(({ ownFields }) => ownFields).filter((it) =>
    !it.has("static", "transient", "parameter", "computed")
  );
  return fields.map((field) => {
    const getter = field.annotations.length === 0
      ? type.member(`get${field.name.charAt(0).toUpperCase()}${field.name.slice(1)}`)
      : undefined;
    return { field, marked: getter?.annotations.length ? getter : field };
  }).filter(({ marked }) => !marked.annotation("Transient", "ElementCollection", "Formula"));
}

/** Each of an annotation that may repeat, also inside its container. */
function repeated(marked: Declaration, name: string): Args[] {
  return [
    ...marked.annotated(name),
    ...marked.annotated(`${name}s`).flatMap((it) => it.at("value", 0).items).flatMap(({ call }) => call ?? []),
  ];
}

function mapField(field: Declaration, marked: Declaration, naming: Naming, depth = 0): Mapped {
  const isKey = marked.annotation("Id", "EmbeddedId") !== undefined;
  const relation = marked.annotation(...RELATIONS);
  if (relation) {
    const target = itemType(field.type).name;
    const ownsKey = relation.name.endsWith("One") && !relation.at("mappedBy").exists &&
      !marked.annotation("JoinTable", "MapsId", "PrimaryKeyJoinColumn");
    const joins = repeated(marked, "JoinColumn");
    const keys = (joins.length > 0 ? joins : [undefined]).map((join) => ({
      name: unquoted(join?.at("name").word) ?? `${naming(field.name)}_id`,
      primaryKey: whenTrue(isKey),
      nullable: !isKey && join?.at("nullable").flag !== false && relation.at("optional").flag !== false,
      references: target,
    }));
    return [{ name: field.name, kind: relationKind(relation.name), target }, ...ownsKey ? keys : []];
  }
  const embedded = field.type.declaration;
  if (embedded?.annotation("Embeddable") && depth < MAX_DEPTH) {
    const renamed = new Map(
      repeated(marked, "AttributeOverride").map((
        it,
      ) => [naming(it.at("name").word ?? ""), it.at("column").call?.at("name").word]),
    );
    return persistent(embedded).flatMap((it) => mapField(it.field, it.marked, naming, depth + 1))
      .map((it) =>
        "kind" in it
          ? it
          : { ...it, name: renamed.get(it.name) ?? it.name, ...isKey && { primaryKey: true, nullable: false } }
      );
  }
  const column = marked.annotation("Column");
  return [{
    name: unquoted(column?.at("name").word) ?? naming(field.name),
    type: typeName(field.type),
    primaryKey: whenTrue(isKey),
    unique: whenTrue(column?.at("unique").flag),
    nullable: !isKey && column?.at("nullable").flag !== false && !PRIMITIVE.test(field.type.name) &&
      !marked.annotation("NotNull"),
  }];
}

/** A join column on a one-to-many without an inverse side lies in the other table. */
function keysFromOwners(type: Declaration, entities: Declaration[]): Mapped {
  return entities.flatMap((owner) =>
    owner.ownFields.filter((it) =>
      it.annotations.some(({ name }) => name === "OneToMany") && itemType(it.type).name === type.name
    )
      .flatMap((it) => it.annotation("JoinColumn")?.at("name").words ?? []).map((name) => ({
        name,
        references: owner.name,
      }))
  );
}

export const jpa: Model = {
  name: "JPA",
  docs: "https://jakarta.ee/specifications/persistence/3.2/",
  finds: ["models"],
  packages: /jpa|hibernate|persistence/,
  imports: /^import (javax|jakarta)\.persistence\./,
  scan(program, cx) {
    const entities = program.classesAnnotated("Entity").filter((it) =>
      !it.annotation("Entity")!.at("tableName").exists
    );
    const owners = entities.filter((it) => it.mentions(/@OneToMany/) && it.mentions(/@JoinColumn/));
    const rootOf = (type: Declaration) => type.lineage.findLast((it) => entities.includes(it))!;
    const strategyOf = (type: Declaration) =>
      rootOf(type).annotation("Inheritance")?.at("strategy").name || "SINGLE_TABLE";
    const sharing = entities.filter((it) => rootOf(it) !== it && strategyOf(it) === "SINGLE_TABLE");
    for (const type of entities.filter((it) => !sharing.includes(it))) {
      // Spring Boot turns names into snake case. Hibernate alone keeps them.
      const naming = cx.dependency(cx.projectOf(type.site.file), /^org\.springframework\.boot:/) === undefined
        ? (name: string) => name
        : snakeCase;
      const isJoined = rootOf(type) !== type && strategyOf(type) === "JOINED";
      const heirs = sharing.filter((it) => rootOf(it) === type);
      const holders = [
        ...heirs,
        ...isJoined ? [type] : type.lineage.filter((it) => it.annotation("Entity", "MappedSuperclass")),
      ];
      const mapped = persistent(type, holders).flatMap(({ field, marked }) => mapField(field, marked, naming));
      const key = isJoined || type.base("PanacheEntity", "AbstractPersistable")
        ? [{ name: "id", primaryKey: true, nullable: false }]
        : [];
      const discriminator = heirs.length > 0
        ? [{ name: type.annotation("DiscriminatorColumn")?.at("name").word ?? "dtype" }]
        : [];
      const table = unquoted(type.annotation("Table")?.at("name").word) ??
        naming(type.annotation("Entity")!.at("name").word ?? type.name);
      addEntity(type, table, [...key, ...mapped, ...discriminator, ...keysFromOwners(type, owners)], cx);
    }
  },
};

export const springMongo: Model = {
  name: "Spring Data MongoDB",
  docs: "https://docs.spring.io/spring-data/mongodb/reference/mongodb/mapping/mapping.html",
  finds: ["models"],
  packages: /data-mongodb/,
  imports: /^import org\.springframework\.data\.mongodb\./,
  scan(program, cx) {
    for (
      const type of program.classesAnnotated("Document").filter((it) =>
        !it.annotation("Document")!.at("indexName").exists
      )
    ) {
      const mapped = persistent(type).flatMap(({ field, marked }): Mapped => {
        const target = marked.annotation("DBRef", "DocumentReference") && itemType(field.type).name;
        const name = marked.annotation("Field")?.at("name", "value", 0).word ?? field.name;
        const column = {
          name,
          type: typeName(field.type),
          primaryKey: whenTrue(marked.annotation("Id", "MongoId") || name === "id"),
          unique: whenTrue(marked.annotation("Indexed")?.at("unique").flag),
          references: target,
        };
        return target
          ? [column, { name, kind: field.type.typeArgs.length > 0 ? "one-to-many" : "many-to-one", target }]
          : [column];
      });
      addEntity(
        type,
        type.annotation("Document")!.at("collection", "value", 0).word ?? camelCase(type.name),
        mapped,
        cx,
      );
    }
  },
};
