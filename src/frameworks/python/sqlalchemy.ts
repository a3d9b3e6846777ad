import { snakeCase } from "../../formats/inflection.ts";
import type { Column } from "../../inventory/types.ts";
import { addEntity, itemType, type Mapped, whenTrue } from "../../model/entities.ts";
import { typeName } from "../../model/handlers.ts";
import { type Context, type Model, type Program, rule } from "../../model/model.ts";
import type { Args, Declaration, Operand } from "../../model/views.ts";

const MAPS_COLUMNS =
  /^[ \t]+(?:__tablename__|\w+(?:: .{1,100})? = (?:\w+\.)?(?:Column|mapped_column)\(|\w+: (?:\w+\.)?Mapped\[)|table=True/m;
const COLUMN = /^(Column|mapped_column|Field)$/;

/** The call that declares a column: a field's value, the `sa_column` inside it, or a part of an `Annotated` type. */
function columnCall(value: Operand, type?: Operand): Args | undefined {
  const calls = [value, ...type?.is("Annotated") ? type.typeArgs : []].flatMap(({ chain }) => chain);
  const own = calls.flatMap((it) => it.name === "deferred" ? it.at(0).chain : it).find(({ name }) => COLUMN.test(name));
  return own?.at("sa_column").chain.at(-1) ?? own;
}

function toColumn(name: string, call: Args | undefined, declared?: Operand): Column {
  const given = call?.name === "Field" ? [] : call?.positional ?? [];
  const key = given.find((it) => it.name === "ForeignKey")?.call?.at(0) ?? call?.at("foreign_key");
  const primaryKey = whenTrue(call?.at("primary_key").flag);
  const stored = given.find((it) => it.kind !== "text" && !/^(ForeignKey|Sequence|Identity)$/.test(it.name));
  return {
    name: (given[0]?.kind === "text" ? given[0].word : call?.at("name").word) ?? name,
    type: stored?.name ?? (declared && typeName(declared)),
    primaryKey,
    unique: whenTrue(call?.at("unique").flag),
    nullable: !primaryKey &&
      (call?.at("nullable").flag ?? (declared?.exists && call?.name !== "Column" ? declared.isNullable : true)),
    references: key?.exists ? (key.word ?? key.written).split(".").at(-2) : undefined,
  };
}

function mapField(field: Declaration, isSqlModel: boolean): Mapped {
  const isMapped = /Mapped$/.test(field.type.name);
  const type = isMapped ? field.type.typeArgs[0] ?? field.type : field.type;
  const relation = field.value.chain.find(({ name }) => /^[rR]elationship$/.test(name));
  if (relation) {
    const target = relation.at(0, "argument").word ?? (relation.at(0).name || itemType(type).name);
    const isMany = /^(list|set)$/i.test(type.name) || /WriteOnly|Dynamic/.test(field.type.name);
    const owns = field.owner!.fields.some(({ name }) => name === `${field.name}_id`);
    const kind = relation.at("secondary", "link_model").exists
      ? "many-to-many"
      : owns
      ? "many-to-one"
      : isMany || (!type.exists && relation.at("uselist").flag !== false)
      ? "one-to-many"
      : "one-to-one";
    return [{ name: field.name, kind, target }];
  }
  const call = columnCall(field.value, type);
  const isImplicit = (isMapped && !field.value.exists) ||
    (isSqlModel && field.type.exists && field.type.name !== "ClassVar" && !/^(_|model_config$)/.test(field.name));
  return call || isImplicit ? [toColumn(field.name, call, type)] : [];
}

/** A mixin declares a column with a foreign key in a method, so that each class gets its own. */
function mapClass(type: Declaration, isSqlModel: boolean): Mapped {
  const computed = type.methods.filter((it) => it.annotation("declared_attr") && !it.name.startsWith("__"));
  return [
    ...type.fields.flatMap((field) => mapField(field, isSqlModel)),
    ...computed.flatMap(({ name, value }) => {
      const call = columnCall(value.invoke([], type.value));
      return call ? toColumn(name, call) : [];
    }),
  ];
}

// https://advanced-alchemy.litestar.dev/latest/usage/modeling.html
function libraryColumns(type: Declaration): Column[] {
  const bases = type.lineage.flatMap(({ bases }) => bases).filter(({ origin }) =>
    origin?.startsWith("advanced_alchemy")
  );
  return bases.flatMap(({ name }) => [
    .../^(UUID|BigInt|NanoID|Identity)/.exec(name)?.slice(1).map((type) => ({ name: "id", type, primaryKey: true })) ??
      [],
    ...(name.includes("Audit") ? ["created_at", "updated_at"] : []).map((name) => ({ name, type: "datetime" })),
    ...name === "SlugKey" ? [{ name: "slug", type: "str" }] : [],
  ]).map((column) => ({ ...column, nullable: false }));
}

function tableOf(type: Declaration, isSqlModel: boolean): string | undefined {
  const isOwn = (name: string) => type.ownFields.some((it) => it.name === name);
  if (isOwn("__abstract__")) return undefined;
  const declared = type.member("__tablename__");
  if (isOwn("__tablename__")) return declared!.value.word ?? snakeCase(type.name);
  if (isSqlModel) return type.name.toLowerCase();
  // Flask's base class, and a base with a `declared_attr`, derive the name. A subclass of a table shares that table.
  const derives = (declared?.kind === "function" && declared.site.line !== type.site.line && type.bases.length > 0) ||
    (!declared && /^flask_sqlalchemy|\.Model$/.test(type.base("Model")?.origin ?? ""));
  const hasKey = mapClass(type, false).some((it) => "primaryKey" in it && it.primaryKey);
  return derives && hasKey && !/Base$|Mixin$/.test(type.name)
    ? (declared ? declared.value.invoke([], type.value).word : undefined) ?? snakeCase(type.name)
    : undefined;
}

function scan(program: Program, cx: Context): void {
  const types = program.classesMentioning(MAPS_COLUMNS).filter(({ site }) => !/(migrations|alembic)\//.test(site.file));
  const isSqlModel = (type: Declaration) => type.annotation("class")?.at("table").flag === true;
  const tables = new Map(types.map((type) => [type, tableOf(type, isSqlModel(type))]));
  // A subclass without a table of its own adds its columns to the nearest one above it.
  const shared = new Map<Declaration | undefined, Mapped>();
  for (const type of types.filter((it) => !tables.get(it))) {
    const holder = type.lineage.find((it) => tables.get(it));
    if (holder) {
      shared.set(holder, [
        ...shared.get(holder) ?? [],
        ...type.ownFields.flatMap((it) => mapField(it, false)),
      ]);
    }
  }
  for (const [type, table] of tables) {
    if (!table) continue;
    addEntity(
      type,
      table,
      [...mapClass(type, isSqlModel(type)), ...shared.get(type) ?? [], ...libraryColumns(type)],
      cx,
    );
  }
}

export const sqlAlchemy: Model = {
  name: "SQLAlchemy and SQLModel",
  docs: "https://docs.sqlalchemy.org/en/20/orm/declarative_tables.html",
  finds: ["models"],
  packages: /sqlalchemy|^sqlmodel$/i,
  imports: /^(from|import) (sqlalchemy|sqlmodel|flask_sqlalchemy)/,
  triggers: /^\w+ = (?:\w+\.)?Table\(/,
  rules: [
    rule(/sqlalchemy|sqlmodel/, "Table", (call, cx) => {
      const columns = call.positional.flatMap((it) => it.name === "Column" ? toColumn("", it.call) : []);
      const name = call.at(0).word;
      if (name && columns.length > 0 && !/(migrations|alembic)\//.test(cx.file)) {
        addEntity({ name, site: call.site, doc: undefined }, name, columns, cx);
      }
    }),
  ],
  scan,
};
