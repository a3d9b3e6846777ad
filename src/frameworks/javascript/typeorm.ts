import { snakeCase } from "../../formats/inflection.ts";
import { addEntity, itemType, type Mapped, relationKind, RELATIONS, whenTrue } from "../../model/entities.ts";
import { typeName } from "../../model/handlers.ts";
import { type Model, rule } from "../../model/model.ts";
import type { Declaration } from "../../model/views.ts";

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
const MAX_DEPTH = 4;

function mapField(field: Declaration, style: (name: string) => string, prefix = "", depth = 0): Mapped {
  const named = (name: string) => style(prefix ? prefix + name.charAt(0).toUpperCase() + name.slice(1) : name);
  const relation = field.annotation(...RELATIONS);
  const column = field.annotation(...COLUMNS);
  if (relation) {
    const given = relation.at(0);
    const target = given.word ?? (given.invoke().name || itemType(field.type).name);
    const join = field.annotation("JoinColumn");
    const ownsKey = relation.name === "ManyToOne" || (relation.name === "OneToOne" && join);
    const key = {
      name: join?.at("name").word ?? named(`${field.name}Id`),
      references: target,
      nullable: relation.at("nullable").flag ?? true,
    };
    return [{ name: field.name, kind: relationKind(relation.name), target }, ...ownsKey ? [key] : []];
  }
  if (column?.at(0).kind === "function") {
    const inner = column.at("prefix").flag === false ? "" : column.at("prefix").word ?? field.name;
    return depth > MAX_DEPTH
      ? []
      : column.at(0).invoke().declaration?.fields.flatMap((it) => mapField(it, style, inner, depth + 1)) ?? [];
  }
  if (!column) return [];
  const isKey = /^(Primary|ObjectId)/.test(column.name);
  return [{
    name: column.at("name").word ?? named(field.name),
    type: column.at("type").word ?? (column.name === "Column" ? column.at(0).word : undefined) ?? typeName(field.type),
    primaryKey: whenTrue(isKey || column.at("primary").flag),
    unique: whenTrue(column.at("unique").flag),
    nullable: column.at("nullable").flag ?? column.name === "DeleteDateColumn",
  }];
}

export const typeOrm: Model = {
  name: "TypeORM",
  docs: "https://typeorm.io/docs/entity/entities",
  finds: ["models"],
  packages: /^typeorm$/,
  imports: /from ["']typeorm["']/,
  triggers: /\bnew EntitySchema\b/,
  rules: [
    rule(/^typeorm/, "EntitySchema", (call, cx) => {
      const name = call.at("name").word ?? "";
      const columns = call.at("columns").entries.map(([key, it]) => (
        {
          name: it.get("name").word ?? key,
          type: it.get("type").word ?? it.get("type").name,
          primaryKey: whenTrue(it.get("primary").flag),
          nullable: it.get("nullable").flag ?? false,
        }
      ));
      addEntity({ name, site: call.site, doc: undefined }, call.at("tableName").word ?? snakeCase(name), columns, cx);
    }),
  ],
  scan(program, cx) {
    const style = program.filesMentioning(/\bnew SnakeNamingStrategy\(/).length > 0
      ? snakeCase
      : (name: string) => name;
    const children = program.classesAnnotated("ChildEntity");
    for (const type of program.classesAnnotated("Entity")) {
      const entity = type.annotation("Entity")!;
      const heirs = children.filter(({ lineage }) => lineage.includes(type));
      const mapped = [...type.fields, ...heirs.flatMap(({ ownFields }) => ownFields)]
        .flatMap((field) => mapField(field, style));
      const discriminator = type.annotation("TableInheritance")?.at("column");
      if (discriminator?.exists) mapped.push({ name: discriminator.word ?? discriminator.get("name").word ?? "type" });
      // A relation's key may also be declared as a column, which then has the type.
      const keys = new Map(mapped.flatMap((it) => "references" in it ? [[it.name, it.references]] : []));
      const merged = mapped.toSorted((a, b) => Number("references" in a) - Number("references" in b)).map((it) =>
        "kind" in it ? it : { ...it, references: keys.get(it.name) }
      );
      addEntity(type, entity.at("name").word ?? entity.at(0).word ?? snakeCase(type.name), merged, cx);
    }
  },
};
