// https://www.php.net/manual/en/function.json-encode.php
import type { Expression } from "../../../code/adapter/expressions.ts";
import type { Declaration, Type } from "../../../code/adapter/views.ts";
import { isUnknown, unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { ANY_OBJECT, ANY_VALUE, casesOf, FLAG, INTEGER, lookUp, TEXT } from "../../shared/wire/classes.ts";
import { enumOf, listOf, merged, nullable, objectOf, scalarIn } from "../../shared/wire/compose.ts";
import { isTelling, joined } from "../../shared/wire/join.ts";
import { described, type Serializer, type Wire } from "../../shared/wire/wire.ts";
import { docTypeOf, schemaOfDocType } from "./doc_types.ts";

export const MOMENT: Schema = { type: "string", format: "date-time" };
const LIBRARY_TYPES: [name: RegExp, Schema][] = [
  [/^(array|iterable|\w*Collection)$/, listOf(ANY_VALUE)],
  [/^(stdClass|object)$/, ANY_OBJECT],
  [/^(Carbon\w*|DatePoint)$/, MOMENT],
  [/^Uuid(V\d|Interface)$/, { type: "string", format: "uuid" }],
  [/^(Ulid|Stringable)$/, TEXT],
  [/^(true|false)$/, FLAG],
];
/** The results of the functions and the methods that often make a value for an answer. */
const RESULTS: [name: RegExp, Schema][] = [
  [/^(count|intval|strlen|time|getTimestamp|total|currentPage|lastPage|perPage|integer)$/, INTEGER],
  [/^(round|floatval)$/, { type: "number" }],
  [
    /^(__|trans|sprintf|implode|strval|trim|strto(lower|upper)|route|url|asset|format|toString|getMessage|diffForHumans)$/,
    TEXT,
  ],
  [/^to(Iso8601\w*|ISO|Atom|DateTime|Rfc3339)String$/, MOMENT],
  [/^toDateString$/, { type: "string", format: "date" }],
  [/^(isset|empty|boolval|in_array|exists|boolean|can|(is|has)([A-Z_]\w*)?)$/, FLAG],
  [/^(explode|array_keys|array_column|pluck)$/, listOf(ANY_VALUE)],
];

/** The schema of a property, a parameter or a getter: by its type, or by its docblock where that says more. */
export function schemaOfMember(member: Declaration, wire: Wire, method?: Declaration): Schema {
  const declared = member.type.exists ? wire.ofType(member.resolvedType) : undefined;
  if (declared && !isUnknown(declared.items ?? declared)) return declared;
  const written = docTypeOf(member, method);
  const stated = written && schemaOfDocType(written, member.site.file, wire);
  if (isTelling(stated)) return member.type.isNullable ? nullable(stated) : stated;
  return declared ?? wire.ofType(member.resolvedType);
}

export function isPublic(member: Declaration): boolean {
  return !member.has("private", "protected", "static");
}

export function ofEnum(declaration: Declaration): Schema {
  return enumOf(casesOf(declaration).map((it) => (it.value.exists ? scalarIn(it.value) : undefined) ?? it.name));
}

/** What a method returns, as one schema. */
export function returnedBy(method: Declaration | undefined, wire: Wire): Schema | undefined {
  const schemas = method?.code?.results.map((it) => wire.ofValue(it));
  return schemas?.length ? joined(schemas, wire) : undefined;
}

function ofLibraryType({ origin, name }: Type): Schema | undefined {
  return origin ? lookUp(LIBRARY_TYPES, name) : undefined;
}

export function ofPlainValue(value: Expression, wire: Wire): Schema | undefined {
  const { call, holder } = value;
  if (value.items?.length === 0) return listOf(ANY_VALUE);
  if (value.name === "value" && holder?.type.declaration?.has("enum")) return wire.ofType(holder.type);
  if (!call || call.declaration) return undefined;
  const { name, positional } = call;
  if (/^array_(merge|replace)$/.test(name)) {
    const parts = positional.map((it) => wire.contentOf(wire.ofValue(it)));
    return parts.some((it) => it.properties) ? merged(parts) : parts[0];
  }
  if (/^(array_(values|filter|slice|unique)|collect)$/.test(name)) return positional[0] && wire.ofValue(positional[0]);
  const mapper = name === "array_map" ? positional[0] : name === "map" && positional[0];
  if (mapper) return listOf(mapper.code ? joined(mapper.code.results.map((it) => wire.ofValue(it)), wire) : ANY_VALUE);
  if (name === "compact") {
    return objectOf(
      positional.map((it) => ({
        name: String(it.constant),
        schema: unknownSchema("its type is not known"),
        required: true,
      })),
    );
  }
  return lookUp(RESULTS, name);
}

export function ofPlainClass(declaration: Declaration, wire: Wire): Schema {
  if (declaration.has("enum")) return ofEnum(declaration);
  if (declaration.has("interface")) return ANY_VALUE;
  const own = returnedBy(declaration.member("jsonSerialize"), wire);
  if (own) return own;
  const properties = declaration.fields.filter(isPublic).map((field) => (
    { name: field.name, schema: described(schemaOfMember(field, wire), field), required: true }
  ));
  return objectOf(properties, properties.length === 0 ? "it has no public property" : undefined);
}

export const jsonEncode: Serializer = {
  key: "json_encode",
  ofType: ofLibraryType,
  ofValue: ofPlainValue,
  ofClass: (_, declaration, wire) => ofPlainClass(declaration, wire),
};

export type Class = Declaration & { kind: "class" };
