// https://www.doctrine-project.org/projects/doctrine-orm/en/current/reference/attributes-reference.html
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Annotation, Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import { callsIn, relationKind, RELATIONS, whenTrue } from "../../shared/entities.ts";
import { typeName } from "../../shared/handlers.ts";
import { shortName } from "../class_names.ts";
import type { Association, Mapping, Member } from "./mapping.ts";

/** The fields of the traits of Doctrine Extensions. */
const TRAITS = new Map([
  ["TimestampableEntity", ["createdAt", "updatedAt"]],
  ["SoftDeleteableEntity", ["deletedAt"]],
  ["BlameableEntity", ["createdBy", "updatedBy"]],
]);

/** In a docblock, the join columns stand inside another annotation. */
function associationOf(field: Declaration, relation: Annotation): Association {
  const table = field.annotation("JoinTable");
  const columnOf = (join: Args) => ({
    name: join.at("name", 0).word,
    primaryKey: whenTrue(field.annotation("Id")),
    nullable: join.at("nullable").flag,
  });
  const own = [
    ...field.annotated("JoinColumn"),
    ...callsIn(table?.at("joinColumns") ?? field.annotation("JoinColumns")?.at(0)),
  ];
  const inverse = [...field.annotated("InverseJoinColumn"), ...callsIn(table?.at("inverseJoinColumns"))];
  const target = shortName(relation.at("targetEntity", 0).name || field.type.name);
  return {
    field: field.name,
    relation: relationKind(relation.name),
    target: /^(self|this)$/.test(target) ? field.owner!.name : target,
    isOwning: relation.name !== "OneToMany" && relation.at("mappedBy").kind === "absent",
    joinColumns: own.length > 0 ? own.map(columnOf) : [{ primaryKey: whenTrue(field.annotation("Id")) }],
    joinTable: table?.at("name", 0).word,
    inverseJoinColumns: inverse.map(columnOf),
    site: field.site,
  };
}

/** A string names a class in full, or from the namespace of the field's own. */
function classIn({ declaration, word }: Operand, { owner, site }: Declaration, cx: Context): Declaration | undefined {
  const names = word ? [owner!.qualifiedName.replace(/\w{1,200}$/, word), word] : [];
  return declaration ?? names.map((name) => cx.import(name, site.file).declaration).find(Boolean);
}

function membersOf(field: Declaration, cx: Context): Member[] {
  const relation = field.annotation(...RELATIONS);
  if (relation) return [associationOf(field, relation)];
  const embedded = field.annotation("Embedded");
  if (embedded) {
    const given = embedded.at("columnPrefix", 1);
    const embeddable = classIn(embedded.at("class", 0), field, cx) ?? field.type.declaration;
    return [{ field: field.name, prefix: given.flag === false ? "" : given.word, embeddable }];
  }
  return field.annotated("Column").map((column) => ({
    field: field.name,
    column: {
      name: column.at("name", 0).word,
      type: column.at("type").name.toLowerCase() || typeName(field.type),
      primaryKey: whenTrue(field.annotation("Id")),
      unique: whenTrue(column.at("unique").flag),
      nullable: column.at("nullable").flag ?? false,
    },
  }));
}

/** Whether a library's class, or a trait whose fields are not known, may add columns. */
export function inheritsFromLibrary({ lineage }: Declaration): boolean {
  const usesTrait = (type: Declaration) =>
    type.bases.some(({ name, declaration }) => !declaration && !TRAITS.has(name) && type.has(`use ${name}`));
  const root = lineage.findLast((it) => it.has("class"));
  return root?.has("extends") || lineage.some(usesTrait);
}

export function mappingByAttributes(type: Declaration, cx: Context): Mapping {
  const fromTraits = type.bases.flatMap(({ name, declaration }) => declaration ? [] : TRAITS.get(name) ?? []);
  return {
    name: type.name,
    site: type.site,
    type,
    isEntity: type.annotation("Entity") !== undefined,
    table: type.annotation("Table")?.at("name", 0).word,
    inheritance: type.annotation("InheritanceType")?.at("value", 0).word,
    discriminator: type.annotation("DiscriminatorColumn")?.at("name", 0).word,
    members: [
      ...type.ownFields.flatMap((it) => membersOf(it, cx)),
      ...fromTraits.map((field) => ({ field, column: {} })),
    ],
  };
}
