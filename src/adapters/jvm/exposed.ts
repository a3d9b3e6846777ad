import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Args, Declaration, Operand } from "../../code/adapter/views.ts";
import { addEntity, type Mapped, whenTrue } from "../shared/entities.ts";
import { exposedEffects } from "./exposed_effects.ts";

/** The type of the key that each base class adds. */
const BASES: Record<string, string | undefined> = {
  Table: undefined,
  IdTable: undefined,
  CompositeIdTable: undefined,
  IntIdTable: "integer",
  UIntIdTable: "uinteger",
  LongIdTable: "long",
  ULongIdTable: "ulong",
  UUIDTable: "uuid",
  UuidTable: "uuid",
};

/** The table that `Users` or `Users.id` refers to. A bare column is one of the field's own table. */
function tableOf({ declaration, path, name }: Operand, { owner }: Declaration): string | undefined {
  return declaration?.name ?? path.at(-2) ?? (/^[a-z]/.test(name) ? owner?.name : name);
}

function mapField(field: Declaration, keys: string[]): Mapped {
  const steps = field.value.chain.filter(({ name }) => !(name in BASES));
  const [first] = steps;
  const name = first?.at("name", 0).word;
  if (!name || field.name === "primaryKey" || /^(index|uniqueIndex|check)$/.test(first!.name)) return [];
  const has = (step: string) => steps.find((it) => it.name === step);
  const target = /[rR]eference$/.test(first!.name) ? first!.at("foreign", 1) : has("references")?.at(0);
  return [{
    name,
    type: first!.name,
    primaryKey: whenTrue(has("primaryKey") || keys.includes(field.name)),
    unique: whenTrue(has("uniqueIndex")),
    nullable: has("nullable") !== undefined || first!.name === "optReference",
    references: target && tableOf(target, field),
  }];
}

/** The call of the library's constructor, with what the project's own bases pass on to it. */
function constructorCall(type: Declaration): Args | undefined {
  const [base] = type.bases;
  return base?.chain[0] ?? base?.call;
}

function addTable(type: Declaration, cx: Context): void {
  const keyType = BASES[type.base(...Object.keys(BASES))?.name ?? ""];
  const given = constructorCall(type);
  const keys = type.member("primaryKey")?.value.call?.positional.map(({ name }) => name) ?? [];
  const key = keyType
    ? [{ name: given?.at("columnName", 1).word ?? "id", type: keyType, primaryKey: true, nullable: false }]
    : [];
  const table = type.member("tableName")?.value.word ?? given?.at("name", 0).word;
  const columns = [...key, ...type.fields.flatMap((it) => mapField(it, keys))];
  addEntity(type, table || type.name.replace(/Table$/, ""), columns, cx);
}

export const exposed: Adapter = {
  name: "Exposed",
  docs: "https://www.jetbrains.com/help/exposed/working-with-tables.html",
  finds: ["models"],
  effects: exposedEffects,
  packages: /exposed/,
  imports: /^import org\.jetbrains\.exposed\./,
  scan(program, cx) {
    for (const type of program.classesExtending(...Object.keys(BASES))) if (type.has("object")) addTable(type, cx);
  },
};
