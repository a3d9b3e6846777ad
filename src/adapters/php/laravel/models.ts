// https://laravel.com/docs/eloquent-serialization and https://laravel.com/docs/eloquent-mutators#attribute-casting
import type { Expression } from "../../../code/adapter/expressions.ts";
import { UNKNOWN_NAME } from "../../../code/adapter/facts.ts";
import type { Declaration, Operand } from "../../../code/adapter/views.ts";
import { pascalCase } from "../../../formats/inflection.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Column, Schema } from "../../../inventory/types.ts";
import { remembered } from "../../shared/remembered.ts";
import { ANY_OBJECT, ANY_VALUE, FLAG, INTEGER, lookUp, TEXT } from "../../shared/wire/classes.ts";
import { listOf, nullable, objectOf } from "../../shared/wire/compose.ts";
import { isTelling } from "../../shared/wire/join.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { schemaOfDocType, tagged } from "../contract/doc_types.ts";
import { type Class, MOMENT, schemaOfMember } from "../contract/objects.ts";
import { columnsOf, tableOf } from "./tables.ts";

const MAX_LINKS = 16;
const CASTS: [cast: RegExp, Schema][] = [
  [/^(int|integer|timestamp)$/, INTEGER],
  [/^(float|double|real)$/, { type: "number" }],
  [/^bool(ean)?$/, FLAG],
  [/^(immutable_)?date(time)?$/, MOMENT],
  [/^(encrypted:)?(array|json|collection)|^As(Array|Collection|Enum|Encrypted)/, listOf(ANY_VALUE)],
  [/^(encrypted:)?object$/, ANY_OBJECT],
  [/^(string|hashed|encrypted|decimal:|(immutable_)?date(time)?:|AsStringable|AsUri)/, TEXT],
];
const COLUMNS: [type: RegExp, Schema][] = [
  [/integer$|^foreignId$|^year$/i, INTEGER],
  [/^(float|double)$/, { type: "number" }],
  [/^boolean$/, FLAG],
  [/^(timestamp|dateTime)/i, MOMENT],
  [/uuid$/i, { type: "string", format: "uuid" }],
  [/^(string|char|enum|date|time|ipAddress|macAddress|jsonb?)$|text$|ulid$|decimal$/i, TEXT],
];
const MANY = "hasMany belongsToMany morphMany hasManyThrough morphToMany morphedByMany";
const ONE = "belongsTo hasOne morphOne hasOneThrough";

export function isModel(type: Declaration | undefined): type is Class {
  const base = type?.base("Model", "User", "Authenticatable", "Pivot");
  return base?.origin?.startsWith("Illuminate.") || (type?.has("use HasFactory") ?? false);
}

function castOf(model: Declaration, name: string): Operand | undefined {
  const all = model.lineage.flatMap((
    it,
  ) => [it.ownFields.find(({ name }) => name === "casts")?.value, it.member("casts")?.code?.results[0]?.value]);
  return all.map((it) => it?.get(name)).find((it) => it?.exists);
}

function ofColumn({ name, type = "" }: Column): Schema | undefined {
  return type === "morph" ? (name.endsWith("_id") ? INTEGER : TEXT) : lookUp(COLUMNS, type);
}

/** The model at the other end of a relation, and whether there are several. */
function relationOf(model: Declaration, name: string): { target: Declaration; isMany: boolean } | undefined {
  const [call] = model.member(name)?.code?.ownCalls(`${MANY} ${ONE}`) ?? [];
  const target = call?.at(0)?.type.declaration;
  return target && { target, isMany: MANY.split(" ").includes(call.name) };
}

const storedIn = remembered((model: Declaration, cx) => columnsOf(tableOf(model), model.site.file, cx));

/** What the docblocks of a model and of its bases declare. */
const propertiesOf = remembered((model: Declaration) =>
  model.lineage.flatMap((it) => tagged(it, "property").map((tag) => ({ ...tag, file: it.site.file })))
);

/** The schema of an attribute: by its accessor, its cast, the model's docblock, its column, or Eloquent's conventions. */
export function schemaOfAttribute(model: Declaration, name: string, wire: Wire): Schema {
  const accessor = model.member(`get${pascalCase(name)}Attribute`);
  if (accessor?.type.exists) return schemaOfMember(accessor, wire);
  const column = storedIn(model, wire.cx).get(name);
  const written = propertiesOf(model, wire.cx).find(({ next }) => next === `$${name}`);
  const stated = written && schemaOfDocType(written.type, written.file, wire);
  const cast = castOf(model, name);
  const casted = cast?.declaration?.has("enum")
    ? wire.ofType(cast.declaration.asType)
    : cast && lookUp(CASTS, cast.word ?? cast.name);
  const admitsNull = column?.nullable || written?.type.args.some((it) => it.name === "null");
  if (!casted && isTelling(stated)) return stated;
  const known = casted ?? (column && ofColumn(column));
  if (known) return admitsNull ? nullable(known) : known;
  const relation = relationOf(model, name);
  if (relation) {
    return relation.isMany ? listOf(wire.ofType(relation.target.asType)) : wire.ofType(relation.target.asType);
  }
  if (name === "id") return model.has("use HasUuids", "use HasUlids") || model.member("keyType") ? TEXT : INTEGER;
  if (name.endsWith("_count")) return INTEGER;
  return /^(created|updated|deleted)_at$/.test(name) ? nullable(MOMENT) : unknownSchema("its column is not known");
}

/** A model is written as its columns and what it appends, less what it hides. */
export function schemaOfModel(model: Declaration, wire: Wire): Schema {
  const listed = (name: string) => [
    ...model.member(name)?.value.words ?? [],
    ...model.inherited(pascalCase(name)).flatMap(({ positional }) => positional.flatMap(({ words }) => words)),
  ];
  const stored = storedIn(model, wire.cx);
  const columns = [...stored.keys()].filter((it) => it !== UNKNOWN_NAME);
  const [hidden, visible] = [listed("hidden"), listed("visible")];
  const names = [...columns.length > 0 ? columns : ["id", ...listed("fillable")], ...listed("appends")]
    .filter((it) => !hidden.includes(it) && (visible.length === 0 || visible.includes(it)));
  const properties = names.map((name) => ({ name, schema: schemaOfAttribute(model, name, wire), required: true }));
  if (stored.has(UNKNOWN_NAME)) return objectOf(properties, "the name of a column is not known");
  return objectOf(properties, columns.length > 0 ? undefined : "its migrations are not known");
}

/** What a chain of Eloquent's calls gives. */
export interface Rows {
  model: Declaration;
  form: "one" | "many" | "page" | "query";
}

const FORMS: [method: RegExp, Rows["form"]][] = [
  [/^(find(OrFail|OrNew)?|first\w*|sole|create|forceCreate|updateOrCreate|make)$/, "one"],
  [/^(get|all|findMany|cursor|lazy)$/, "many"],
  [/[pP]aginate$/, "page"],
];
const KEEPS_ROWS =
  /^(load\w*|fresh|refresh|fill|append|make(Hidden|Visible)|toArray|values|filter|sort\w*|unique|withQueryString|appends)$/;

export function rowsOf(value: Expression | undefined, depth = 0): Rows | undefined {
  const [source] = depth < MAX_LINKS && value?.sources || [];
  if (!source) return undefined;
  const { call, holder, type, name } = source;
  if (isModel(type.declaration)) return { model: type.declaration, form: "one" };
  const from = rowsOf(call?.receiver ?? holder, depth + 1);
  if (!from) return call?.code?.results.map((it) => rowsOf(it, depth + MAX_LINKS / 4)).find(Boolean);
  const relation = from.form === "one" ? relationOf(from.model, name) : undefined;
  if (relation) return { model: relation.target, form: call ? "query" : relation.isMany ? "many" : "one" };
  if (!call || /^(count|sum|avg|max|min|exists|pluck|value|update|delete|save|map|keyBy|groupBy)$/.test(name)) {
    return undefined;
  }
  return { model: from.model, form: lookUp(FORMS, name) ?? (KEEPS_ROWS.test(name) ? from.form : "query") };
}
