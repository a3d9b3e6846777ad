// https://pkg.go.dev/encoding/json#Marshal
import type { Expression } from "../../../code/adapter/expressions.ts";
import type { Declaration, Type } from "../../../code/adapter/views.ts";
import { isUnknown, unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { ANY_VALUE, INTEGER, lookUp, TEXT } from "../../shared/wire/classes.ts";
import { enumOf, listOf, merged, nullable, objectOf, scalarIn } from "../../shared/wire/compose.ts";
import { isTelling, joined } from "../../shared/wire/join.ts";
import { scalarNamed, schemaOfScalar } from "../../shared/wire/scalars.ts";
import { described, type Serializer, type Wire } from "../../shared/wire/wire.ts";
import { libraryType, MARKERS } from "./library_types.ts";
import { constrained, isExported, isNotOptional, isRequired, tagOf, wordOfTag } from "./tags.ts";

const MAX_EMBEDDED = 5;

/** The results of the library's functions that handlers often send. */
const RESULTS: [origin: RegExp, schema: Schema][] = [
  [/^(len|cap)$|\.(Unix(Milli|Nano)?|Atoi|ParseU?[iI]nt)$/, INTEGER],
  [/^fmt\.Sprint|^strconv\.(Itoa|Format)|^strings\.(Join|To|Trim|Replace)|\.(Error|String|Format)$/, TEXT],
  [/\.(Param|Params|Query|DefaultQuery|QueryParam|PostForm|FormValue|PathValue|URLParam)$/, TEXT],
  [/^time\.Now(\.(UTC|Add))*$/, { type: "string", format: "date-time" }],
];

/** Which tag names a field, and when a field must be there. */
interface Dialect {
  key: string;
  tag: string;
  requires(field: Declaration): boolean;
}

/** https://github.com/swaggo/swag#use-swaggertype-tag-to-supported-custom-type */
function statedType(field: Declaration): Schema | undefined {
  const [first, ...rest] = tagOf(field, "swaggertype");
  const last = rest.at(-1) ?? first ?? "";
  const schema = last === "object" ? { type: "object" as const } : scalarNamed(last);
  return schema && first === "array" ? listOf(schema) : schema;
}

/** The schema of a field's value, under its tags. */
export function schemaOfField(field: Declaration, type: Type, wire: Wire): Schema {
  const declared = wire.ofType(type);
  const stated = statedType(field);
  const isOpen = stated && (type.declaration?.member("MarshalJSON") || isUnknown(wire.contentOf(declared)));
  return described(constrained(isOpen ? stated : declared, field), field);
}

function ofField(owner: Type, field: Declaration, { tag, requires }: Dialect, wire: Wire): Schema | undefined {
  const [name, ...options] = tagOf(field, tag);
  if ((name === "-" && options.length === 0) || wordOfTag(field, "hidden") === "true") return undefined;
  const isEmbedded = field.has("embedded") && !name;
  if (!isEmbedded && !isExported(field)) return undefined;
  const type = owner.typeOf(field);
  if (MARKERS.test(type.origin ?? "")) return undefined;
  const inner = isEmbedded ? wire.contentOf(wire.ofType(type.nonNull)) : undefined;
  if (inner && (inner.properties || isUnknown(inner))) return inner;
  const schema: Schema = options.includes("string") ? { type: "string" } : schemaOfField(field, type, wire);
  // An envelope hides its open slot from documents, because each endpoint says what it holds.
  if (wordOfTag(field, "swaggerignore") === "true" && !isUnknown(schema)) return undefined;
  return objectOf([{ name: name || field.name, schema, required: requires(field) }]);
}

function ofStruct(type: Type, dialect: Dialect, wire: Wire): Schema {
  // A struct's own fields hide those that it embeds.
  const fields = type.declaration!.ownFields.toSorted((a, b) => Number(b.has("embedded")) - Number(a.has("embedded")));
  return merged(fields.flatMap((field) => ofField(type, field, dialect, wire) ?? []));
}

/** A struct has the methods of what it embeds, but a type that is defined as another has none of that one's. */
function methodOf(type: Type, name: string, depth = 0): Declaration | undefined {
  const method = depth < MAX_EMBEDDED ? type.declaration?.member(name) : undefined;
  if (!method) return undefined;
  const isSame = (other?: Declaration) => other?.site.file === method.site.file && other.site.line === method.site.line;
  const base = type.supertypes.find(({ declaration }) => isSame(declaration?.member(name)));
  return !base ? method : type.underlying === type ? methodOf(base, name, depth + 1) : undefined;
}

/** What a type's own marshaler writes. */
function ofMarshaler(type: Type, wire: Wire): Schema | undefined {
  const code = methodOf(type, "MarshalJSON")?.code;
  if (!code) return methodOf(type, "MarshalText") && { type: "string" };
  const values = code.ownCalls("Marshal").flatMap((call) => call.at(0) ?? []).map((it) => wire.ofValue(it));
  if (values.some(isTelling)) return joined(values, wire);
  const writesText = code.ownCalls("Quote AppendQuote Format AppendFormat String").length > 0;
  return writesText ? { type: "string" } : unknownSchema("its own marshaler writes it");
}

/** The constants of a named string or number are its cases. */
function ofNamed({ underlying, declaration }: Type, dialect: Dialect, wire: Wire): Schema {
  const inner = underlying.declaration;
  if (inner && underlying.underlying === underlying && !inner.has("interface")) {
    return ofStruct(underlying, dialect, wire);
  }
  const schema = wire.ofType(underlying);
  const cases = schema.type === "string" || schema.type === "integer" ? declaration!.namedValues.map(scalarIn) : [];
  const areKnown = cases.every((it) => it !== undefined && schemaOfScalar(it).type === schema.type);
  return cases.length > 1 && areKnown ? enumOf(cases as string[]) : schema;
}

/** ogen's marshalers follow the tags, and it wraps each value that may be absent or null. */
function ofOgen(type: Type, dialect: Dialect, wire: Wire): Schema {
  const value = /^(Opt|Nil)/.test(type.name) ? type.declaration!.member("Value") : undefined;
  if (!value) return type.underlying === type ? ofStruct(type, dialect, wire) : ofNamed(type, dialect, wire);
  return type.declaration!.member("Null") ? nullable(wire.ofType(value.resolvedType)) : wire.ofType(value.resolvedType);
}

/** An envelope holds the first result of `json.Marshal` as a raw message. */
function marshaledIn({ type, holder }: Expression): Expression | undefined {
  return type.origin?.startsWith("encoding/json.Marshal") ? holder?.sources[0]?.call?.at(0) : undefined;
}

function ofResult(value: Expression, wire: Wire): Schema | undefined {
  const { call } = value;
  const marshaled = call ? undefined : marshaledIn(value);
  if (marshaled) return wire.ofValue(marshaled);
  if (!call || call.declaration) return undefined;
  if (call.name === "append" && !call.receiver) return call.at(0) && wire.ofValue(call.at(0)!);
  const origin = call.callee.type.origin ?? `.${call.name}`;
  return lookUp(RESULTS, origin);
}

export function structTags(dialect: Dialect): Serializer {
  return {
    key: dialect.key,
    nameOf: (field) => tagOf(field, dialect.tag)[0] || field.name,
    ofValue: ofResult,
    ofType(type, wire) {
      const isBytes = type.kind === "list" && /^(byte|uint8)$/.test(type.args[0]!.name);
      return isBytes ? { type: "string", format: "byte" } : libraryType(type, wire);
    },
    ofClass(type, declaration, wire) {
      if (declaration.has("interface")) return ANY_VALUE;
      if (declaration.site.file.endsWith("oas_schemas_gen.go")) return ofOgen(type, dialect, wire);
      const own = ofMarshaler(type, wire);
      if (type.underlying !== type) return own ?? ofNamed(type, dialect, wire);
      if (isTelling(own)) return own;
      const moment = declaration.ownFields.find((it) => it.has("embedded") && it.resolvedType.origin === "time.Time");
      if (moment && !own) return wire.ofType(moment.resolvedType);
      const isTagged = declaration.fields.some((it) => it.annotation(dialect.tag));
      return own && !isTagged ? own : merged([ofStruct(type, dialect, wire), ...own ? [own as Schema] : []]);
    },
  };
}

// A decoder takes an object that lacks any field, so only a validator requires one.
export const encodingJson: Serializer = structTags({ key: "encoding/json", tag: "json", requires: isRequired });
export const goZeroTags: Serializer = structTags({ key: "go-zero", tag: "json", requires: isNotOptional });
export const formTags: Serializer = structTags({ key: "form tags", tag: "form", requires: isRequired });
