import { plural, snakeCase } from "../../formats/inflection.ts";
import { addEntity, type Mapped, whenTrue } from "../../model/entities.ts";
import type { Model } from "../../model/model.ts";
import type { Args, Declaration, Operand } from "../../model/views.ts";

/** The results of one of a schema's methods, with those of its mixins before them. */
function listed(type: Declaration, method: string, depth = 0): Operand[] {
  const own = (name: string) => type.member(name)?.value.invoke().items ?? [];
  return [
    ...depth > 3
      ? []
      : own("Mixin").flatMap(({ declaration }) => declaration ? listed(declaration, method, depth + 1) : []),
    ...own(method),
  ];
}

const stepOf = ({ chain }: Operand, name: string): Args | undefined => chain.find((it) => it.name === name);
const targetOf = (edge: Operand) => edge.chain[0]?.at(1).written.split(".")[0] ?? "";

function mapSchema(type: Declaration, all: Declaration[]): Mapped {
  const edges = listed(type, "Edges");
  const fields = listed(type, "Fields").filter(({ chain }) => chain[0]).map((field) => {
    const name = field.chain[0]!.at(0).word ?? "?";
    const edge = edges.find((it) => stepOf(it, "Field")?.at(0).word === name);
    const column = {
      name: stepOf(field, "StorageKey")?.at(0).word ?? name,
      type: field.chain[0]!.name,
      references: edge && targetOf(edge),
    };
    return {
      ...column,
      primaryKey: whenTrue(name === "id"),
      unique: whenTrue(stepOf(field, "Unique")),
      nullable: stepOf(field, "Optional") !== undefined,
    };
  });
  const stamps = type.member("Mixin")?.value.invoke().items.filter((it) => it.is("mixin.Time")).flatMap(
    () => ["create_time", "update_time"],
  ) ?? [];
  // The inverse side of an edge holds its key, named after the other side, unless a field is given for it.
  const keys = edges.filter((it) => it.chain[0]?.name === "From" && stepOf(it, "Unique") && !stepOf(it, "Field"))
    .map((it) => ({
      name: `${snakeCase(targetOf(it))}_${stepOf(it, "Ref")?.at(0).word}`,
      references: targetOf(it),
      nullable: !stepOf(it, "Required"),
    }));
  const relations = edges.filter(({ chain }) => chain[0]).map((edge) => {
    const name = edge.chain[0]!.at(0).word ?? "?";
    const other = all.find((it) => it.name === targetOf(edge));
    const back = other &&
      listed(other, "Edges").find((it) =>
        stepOf(it, "Ref")?.at(0).word === name || it.chain[0]?.at(0).word === stepOf(edge, "Ref")?.at(0).word
      );
    const [isOne, isBackOne] = [stepOf(edge, "Unique"), back ? stepOf(back, "Unique") : !stepOf(edge, "Unique")];
    return {
      name,
      kind: `${isBackOne ? "one" : "many"}-to-${isOne ? "one" : "many"}` as const,
      target: targetOf(edge),
    };
  });
  return [
    ...fields,
    { name: "id", type: "Int", primaryKey: true, nullable: false },
    ...stamps.map((name) => ({ name, type: "Time" })),
    ...keys,
    ...relations,
  ];
}

export const ent: Model = {
  name: "ent",
  docs: "https://entgo.io/docs/schema-def",
  finds: ["models"],
  packages: /^entgo\.io\/ent$/,
  scan(program, cx) {
    const schemas = program.classesMentioning(/\bent\.Schema\b/).filter((type) =>
      type.bases.some((base) => base.is("ent.Schema"))
    );
    for (const type of schemas) {
      const table = listed(type, "Annotations").map((it) => it.get("Table").word ?? stepOf(it, "Table")?.at(0).word)
        .find(Boolean);
      addEntity(type, table ?? plural(snakeCase(type.name)), mapSchema(type, schemas), cx);
    }
  },
};
