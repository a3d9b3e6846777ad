import { snakeCase } from "../../formats/inflection.ts";
import { addEntity, type Mapped, relationKind, RELATIONS, whenTrue } from "../../model/entities.ts";
import { typeName } from "../../model/handlers.ts";
import type { Model } from "../../model/model.ts";
import type { Declaration } from "../../model/views.ts";

const MAX_DEPTH = 4;

function mapField(field: Declaration, naming: (name: string) => string, prefix = "", depth = 0): Mapped {
  const primaryKey = whenTrue(field.annotation("Id"));
  const relation = field.annotation(...RELATIONS);
  if (relation) {
    const target = (relation.at("targetEntity", 0).name || field.type.name).split("\\").at(-1)!;
    const join = field.annotation("JoinColumn");
    const key = {
      name: join?.at("name").word ?? `${naming(field.name)}_id`,
      primaryKey,
      nullable: join?.at("nullable").flag !== false,
      references: target,
    };
    return [
      { name: field.name, kind: relationKind(relation.name), target },
      ...relation.name.endsWith("One") && !relation.at("mappedBy").exists ? [key] : [],
    ];
  }
  const embedded = field.annotation("Embedded");
  if (embedded && depth < MAX_DEPTH) {
    const given = embedded.at("columnPrefix");
    const fields = (embedded.at("class", 0).declaration ?? field.type.declaration)?.fields ?? [];
    return fields.flatMap((it) =>
      mapField(it, naming, prefix + (given.flag === false ? "" : given.word ?? `${naming(field.name)}_`), depth + 1)
    );
  }
  return field.annotated("Column").map((column) => ({
    name: prefix + (column.at("name").word?.replaceAll("`", "") ?? naming(field.name)),
    type: column.at("type").name.toLowerCase() || typeName(field.type),
    primaryKey,
    unique: whenTrue(column.at("unique").flag),
    nullable: column.at("nullable").flag ?? false,
  }));
}

/** The class whose one table holds a whole hierarchy. */
function singleTableOf(type: Declaration): Declaration | undefined {
  return type.lineage.find((it) => it.annotation("InheritanceType")?.at("value", 0).word === "SINGLE_TABLE");
}

export const doctrine: Model = {
  name: "Doctrine ORM",
  docs: "https://www.doctrine-project.org/projects/doctrine-orm/en/current/reference/attributes-reference.html",
  finds: ["models"],
  packages: /^doctrine\/(orm|doctrine-bundle)$/,
  imports: /\bDoctrine\\ORM\\Mapping\b/,
  scan(program, cx) {
    const entities = program.classesAnnotated("Entity");
    for (const type of entities.filter((it) => (singleTableOf(it) ?? it) === it)) {
      const strategy = cx.files(cx.projectOf(type.site.file), "config/packages/doctrine.{yaml,yml}").map((file) =>
        cx.data(file).get("doctrine", "orm", "naming_strategy").text
      );
      const naming = strategy[0]?.includes("underscore") ? snakeCase : (name: string) => name;
      const table = type.annotation("Table")?.at("name", 0).word?.replaceAll("`", "") ?? naming(type.name);
      const heirs = singleTableOf(type) ? entities.filter((it) => it !== type && singleTableOf(it) === type) : [];
      const fields = [...type.fields, ...heirs.flatMap(({ ownFields }) => ownFields)];
      const discriminator = type.annotation("DiscriminatorColumn")?.at("name", 0).words ?? [];
      addEntity(type, table, [
        ...fields.flatMap((it) => mapField(it, naming)),
        ...discriminator.map((name) => ({ name })),
      ], cx);
    }
  },
};
