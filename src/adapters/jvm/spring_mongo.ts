import type { Adapter } from "../../code/adapter/adapter.ts";
import { addEntity, itemType, type Mapped, whenTrue } from "../shared/entities.ts";
import { typeName } from "../shared/handlers.ts";
import { type Attribute, attributesOf } from "./jpa_columns.ts";
import { jpaEffects } from "./jpa_effects.ts";

function mapField({ field, marked }: Attribute): Mapped {
  const target = marked.annotation("DBRef", "DocumentReference") && itemType(field.type).name;
  const name = marked.annotation("Field")?.at("name", "value", 0).word ?? field.name;
  const column = {
    name,
    type: typeName(field.type),
    primaryKey: whenTrue(marked.annotation("Id", "MongoId") || name === "id"),
    unique: whenTrue(marked.annotation("Indexed")?.at("unique").flag),
    references: target,
  };
  const kind = field.type.typeArgs.length > 0 ? "one-to-many" : "many-to-one";
  return target ? [column, { name, kind, target }] : [column];
}

export const springMongo: Adapter = {
  name: "Spring Data MongoDB",
  docs: "https://docs.spring.io/spring-data/mongodb/reference/mongodb/mapping/mapping.html",
  finds: ["models"],
  effects: jpaEffects,
  packages: /data-mongodb/,
  imports: /^import org\.springframework\.data\.mongodb\./,
  scan(program, cx) {
    for (const type of program.classesAnnotated("Document")) {
      const document = type.annotation("Document")!;
      // Elasticsearch has an annotation of the same name.
      if (document.at("indexName").exists) continue;
      const derived = type.name.charAt(0).toLowerCase() + type.name.slice(1);
      addEntity(type, document.at("collection", "value", 0).word ?? derived, attributesOf(type).flatMap(mapField), cx);
    }
  },
};
