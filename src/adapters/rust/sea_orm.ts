import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import { baseName, folderOf, stemOf } from "../../folder/paths.ts";
import { pascalCase, snakeCase } from "../../formats/inflection.ts";
import type { Column, Relation } from "../../inventory/types.ts";
import { addEntity, whenTrue } from "../shared/entities.ts";
import { typeName } from "../shared/handlers.ts";
import { attributeOptions, renamed } from "./attributes.ts";
import { seaOrmEffects } from "./sea_orm_effects.ts";

const DERIVES_MODEL = "DeriveEntityModel DeriveModel";
/** A migration keeps copies of the entities as they once were. */
const IN_MIGRATION = /(^|\/)migrat(ions?|or)\//;
const RELATIONS: Record<string, Relation["kind"]> = {
  belongs_to: "many-to-one",
  has_one: "one-to-one",
  has_many: "one-to-many",
};

/** The compact form names the table in an attribute, and the expanded one in a method of `Entity`. */
function tableOf(model: Declaration, siblings: Declaration[]): string | undefined {
  const entity = siblings.find(({ name }) => name === "Entity");
  return attributeOptions(model, "sea_orm").word("table_name") ?? entity?.instance.send("table_name").word;
}

function columnOf(field: Declaration, model: Declaration): Column {
  const options = attributeOptions(field, "sea_orm");
  const style = attributeOptions(model, "sea_orm").word("rename_all");
  return {
    name: options.word("column_name") ?? renamed(field.name, style),
    type: options.word("column_type") ?? typeName(field.type),
    primaryKey: whenTrue(options.has("primary_key")),
    unique: whenTrue(options.has("unique")),
    nullable: field.type.isNullable || options.has("nullable"),
  };
}

/** A variant of the enum `Relation`, or since version 2 a field of the model. */
function relationOf(member: Declaration, owner: string): Relation | undefined {
  const options = attributeOptions(member, "sea_orm");
  const key = Object.keys(RELATIONS).find(options.has);
  if (!key) return undefined;
  const path = options.word(key)?.split("::") ?? member.type.typeArgs[0]?.path ?? [];
  const module = path.at(-2);
  const kind = options.has("via") ? "many-to-many" : RELATIONS[key]!;
  return { name: snakeCase(member.name), kind, target: module && module !== "self" ? pascalCase(module) : owner };
}

/** Every entity is called `Model`, and is known by its module. */
function addModel(model: Declaration, module: string | undefined, siblings: Declaration[], cx: Context): void {
  const table = tableOf(model, siblings);
  const name = pascalCase(module ?? table ?? model.name);
  const variants = siblings.find((it) => it.name === "Relation")?.fields ?? [];
  const stored = model.fields.filter((field) => !attributeOptions(field, "sea_orm").has("ignore"));
  const mapped = [
    ...stored.map((field) => relationOf(field, name) ?? columnOf(field, model)),
    ...variants.flatMap((variant) => relationOf(variant, name) ?? []),
  ];
  addEntity({ name, site: model.site, doc: model.doc }, table, mapped, cx);
}

function scan(program: Program, cx: Context): void {
  for (const file of program.within((it) => !IN_MIGRATION.test(it)).filesUsing(DERIVES_MODEL)) {
    const types = program.classesIn([file]);
    const models = types.filter((it) => it.name === "Model" && it.uses(DERIVES_MODEL));
    const stem = stemOf(file) === "mod" ? baseName(folderOf(file)) : stemOf(file);
    const module = models.length > 1 || /^(lib|main|model|entity)$/.test(stem) ? undefined : stem;
    for (const model of models) {
      addModel(model, module, models.length > 1 ? types.slice(types.indexOf(model)) : types, cx);
    }
  }
}

export const seaOrm: Adapter = {
  name: "SeaORM",
  docs: "https://www.sea-ql.org/SeaORM/docs/generate-entity/entity-structure/",
  finds: ["models"],
  effects: seaOrmEffects,
  packages: /^sea-orm$/,
  imports: /\buse sea_orm\b/,
  triggers: /\bDerive(?:Entity)?Model\b/,
  scan,
};
