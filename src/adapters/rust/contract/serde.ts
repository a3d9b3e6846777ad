// https://serde.rs/attributes.html and https://serde.rs/enum-representations.html. The derives of poem-openapi, Rocket's
// forms and deserr take the same options under other names.
import type { Expression } from "../../../code/adapter/expressions.ts";
import type { Declaration, Operand, Type } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Scalar, Schema } from "../../../inventory/types.ts";
import { ANY_OBJECT, ANY_VALUE, BINARY, discriminator, INTEGER, lookUp, TEXT } from "../../shared/wire/classes.ts";
import { anyOf, enumOf, listOf, merged, nullable, objectOf, type Property } from "../../shared/wire/compose.ts";
import { described, type Serializer, type Wire } from "../../shared/wire/wire.ts";
import { attributeOptions, type Options, renamed } from "../attributes.ts";
import { constrained, describing } from "./constraints.ts";

const MOMENT: Schema = { type: "string", format: "date-time" };
const LIBRARY_TYPES: [name: RegExp, Schema][] = [
  [/^(DateTime(WithTimeZone|Utc|Local)?|PrimitiveDateTime|UtcDateTime|Zoned)$/, MOMENT],
  [/^Date$/, { type: "string", format: "date" }],
  [
    /^(PathBuf|Ip(v\d)?(Addr|Net\w*)|SocketAddr|Ulid|Ksuid|Version|SmolStr|CompactString|Secret(String)|Password)$/,
    TEXT,
  ],
  [/^(Big)?Decimal$|^(Email|Hostname|Tz|Mime)$/, TEXT],
  [/^NonZero[UI]\w+$/, INTEGER],
  [/^(TempFile|Upload|FieldData|FilePart)$/, BINARY],
  [/^(Map|Object)$/, ANY_OBJECT],
  [/^(Value|JsonValue|RawValue|Json)$/, ANY_VALUE],
];
/** A library's types that are written as what they hold. */
const TRANSPARENT =
  /^(Json(Field)?|Form|Query|Path|Text|Secret(Box)?|Mutex|RwLock|RefCell|Cell|Reverse|Wrapping|Strict|Lenient|Zeroizing)$/;
const MAY_LACK = /^(MaybeUndefined|Patch)$/;
/** The converters that `with` and `serde_as` name. */
const WRITES_INTEGER = /\bts_(milli|micro|nano)?seconds|::timestamp|(Timestamp|Duration)\w{0,20}Seconds/;
const WRITES_TEXT = /DisplayFromStr|[bB]ase64|\b[hH]ex\b|humantime|to_string|as_str/;

const optionsOf = (declaration: Declaration) =>
  attributeOptions(declaration, "serde", "oai", "field", "deserr", "form_data", "multipart");

export function derives(type: Declaration, ...traits: string[]): boolean {
  return type.annotated("derive").some(({ positional }) => positional.some(({ name }) => traits.includes(name)));
}

/** An option may differ for the two directions, as in `rename(serialize = "a")`. */
function wordOf(options: Options, option: string, owner: Declaration): string | undefined {
  const direction = derives(owner, "Serialize") ? "serialize" : "deserialize";
  return options.word(option) ?? options.inner(option)?.at(direction).word ??
    (option === "rename_all" ? options.value(option)?.name : undefined);
}

/** The schema of a type that an attribute names: `User`, `[User]` or `inline(User)`. */
export function ofWritten(type: Operand, wire: Wire): Schema {
  if (type.name === "inline" && type.call) return ofWritten(type.call.at(0), wire);
  if (!type.isListLiteral) return wire.ofType(type.asType);
  const [item] = type.elements;
  return item ? listOf(ofWritten(item, wire)) : { type: "null" };
}

/** What the function of `default = "name"` returns, where that is a plain value. */
function defaultOf(field: Declaration, type: Type, wire: Wire): Scalar | undefined {
  const options = optionsOf(field);
  const given = options.value("default");
  if (!given) return options.has("default") && !type.isNullable ? zeroOf(type) : undefined;
  if (given.kind !== "text" || field.annotation("field")) {
    return given.word && given.kind === "text" ? given.word : given.flag ?? given.number;
  }
  const maker = wire.cx.exportsOf(field.site.file).get(given.word ?? "").declaration;
  const made = maker?.kind === "function" ? maker.value.invoke() : undefined;
  return made?.kind === "text" ? made.word : made?.flag ?? made?.number;
}

function zeroOf({ name }: Type): Scalar | undefined {
  return name === "bool" ? false : /^[iuf](\d+|size)$/.test(name) ? 0 : undefined;
}

/** The type that an attribute for documents puts in the place of the declared one. */
function statedTypeOf(declaration: Declaration): Operand | undefined {
  return describing(declaration).map((it) => it.at("value_type")).find(({ exists }) => exists);
}

function ofFieldValue(field: Declaration, type: Type, wire: Wire): Schema {
  const stated = statedTypeOf(field);
  if (stated) return ofWritten(stated, wire);
  const converter = [optionsOf(field).word("with", "serialize_with"), field.annotation("serde_as")?.at("as").word]
    .join();
  const isText = WRITES_TEXT.test(converter) && type.kind !== "map";
  const converted = WRITES_INTEGER.test(converter) ? INTEGER : isText ? TEXT : undefined;
  if (!converted) return wire.ofType(type);
  return type.isNullable ? nullable(converted) : converted;
}

/** A field of a struct, under its name on the wire. */
export interface Member {
  field: Declaration;
  type: Type;
  name: string;
  required: boolean;
  isFlattened: boolean;
}

/** `style` is the naming that an enum gives the fields of a variant. */
export function membersOf(owner: Type, style?: string): Member[] {
  const declaration = owner.declaration!;
  const shared = optionsOf(declaration);
  return declaration.ownFields.flatMap((field) => {
    const options = optionsOf(field);
    if (options.has("skip") || (options.has("skip_serializing") && options.has("skip_deserializing"))) return [];
    if (field.type.name === "PhantomData") return [];
    const type = owner.typeOf(field);
    const name = wordOf(options, "rename", declaration) ?? options.word("name", "field_name") ??
      renamed(field.name, wordOf(shared, "rename_all", declaration) ?? style);
    const mayLack = type.isNullable || MAY_LACK.test(type.name) || shared.has("default") ||
      ["default", "skip_serializing_if", "skip_serializing_if_is_empty"].some(options.has);
    const stated = describing(field).some((it) =>
      it.at("required").flag ?? it.positional.some(({ name }) => name === "required")
    );
    const required = stated || attributeOptions(field, "validate", "garde").has("required") || !mayLack;
    return { field, type, name, required, isFlattened: options.has("flatten") };
  });
}

export function schemaOfMember({ field, type }: Pick<Member, "field" | "type">, wire: Wire): Schema {
  const [options, fallback] = [optionsOf(field), defaultOf(field, type, wire)];
  return {
    ...fallback !== undefined && { default: fallback },
    ...described(constrained(ofFieldValue(field, type, wire), field), field),
    ...options.has("skip_serializing") && { writeOnly: true },
    ...options.has("skip_deserializing") && { readOnly: true },
  };
}

/** The keys that a flattened field adds. Those of an enum's variants, or of an option, may all be absent. */
function flattened({ type }: Member, wire: Wire): Schema {
  const content = wire.contentOf(wire.ofType(type.nonNull));
  if (content.additionalProperties) return unknownSchema("a map is flattened into it");
  if (!content.anyOf && !type.isNullable) return content;
  return { ...merged((content.anyOf ?? [content]).map((it) => wire.contentOf(it))), required: [] };
}

function ofStruct(type: Type, wire: Wire, style?: string): Schema {
  const members = membersOf(type, style);
  const [first] = members;
  if (first?.field.name === "0" || (first && optionsOf(type.declaration!).has("transparent"))) {
    const parts = members.map((it) => schemaOfMember(it, wire));
    return parts.length === 1 ? parts[0]! : { type: "array", prefixItems: parts };
  }
  const property = (it: Member): Property => ({
    name: it.name,
    schema: schemaOfMember(it, wire),
    required: it.required,
  });
  return merged(members.map((it) => it.isFlattened ? flattened(it, wire) : objectOf([property(it)])));
}

function ofVariant(owner: Type, variant: Declaration, wire: Wire): Schema {
  const declaration = owner.declaration!;
  const [shared, own] = [optionsOf(declaration), optionsOf(variant)];
  const name = wordOf(own, "rename", declaration) ?? own.word("value", "mapping") ??
    renamed(variant.name, wordOf(shared, "rename_all", declaration));
  const held = variant.type.exists ? payloadOf(owner, variant, wire) : undefined;
  const [tag, content] = [shared.word("tag", "discriminator_name"), shared.word("content")];
  const isUntagged = shared.has("untagged") || own.has("untagged") || (derives(declaration, "Union") && !tag);
  if (isUntagged) return held ?? { type: "null" };
  if (!tag) return held ? objectOf([{ name, schema: held, required: true }]) : enumOf([name]);
  const rest = !held
    ? []
    : [content ? objectOf([{ name: content, schema: held, required: true }]) : wire.contentOf(held)];
  return merged([objectOf([discriminator(tag, name)]), ...rest]);
}

function payloadOf(owner: Type, variant: Declaration, wire: Wire): Schema {
  const type = heldBy(owner, variant);
  const style = optionsOf(variant).word("rename_all") ?? optionsOf(owner.declaration!).word("rename_all_fields");
  return type.declaration?.has("variant") ? ofStruct(type, wire, style) : wire.ofType(type);
}

/** The type of what a variant holds, with the arguments of its enum. */
export function heldBy(owner: Type, variant: Declaration): Type {
  return owner.applied(variant.type.asType);
}

function ofEnum(type: Type, declaration: Declaration, wire: Wire): Schema {
  const variants = declaration.ownFields.filter((it) => !optionsOf(it).has("skip"));
  if (derives(declaration, "Serialize_repr", "Deserialize_repr")) {
    let next = 0;
    return enumOf(variants.map(({ value }) => (next = (value.number ?? next) + 1) - 1));
  }
  const schemas = variants.map((it) => ofVariant(type, it, wire));
  const names = schemas.flatMap((it) => it.enum ?? []);
  return anyOf([...names.length > 0 ? [enumOf(names)] : [], ...schemas.filter((it) => !it.enum)]);
}

/** What a type that is not written field by field turns into. */
function ofConverted({ args }: Type, declaration: Declaration, wire: Wire): Schema | undefined {
  const stated = statedTypeOf(declaration);
  if (stated) return ofWritten(stated, wire);
  if (derives(declaration, "SerializeDisplay", "DeserializeFromStr")) return TEXT;
  const other = optionsOf(declaration).word("into", "try_from", "from");
  if (other && /^[\w:]+$/.test(other)) return wire.ofType(wire.cx.typeNamed(other.split("::"), declaration.site.file));
  const byHand = derives(declaration, "Serialize", "Deserialize")
    ? undefined
    : declaration.member("serialize") ?? declaration.member("deserialize");
  if (!byHand || byHand.uses("serialize_struct serialize_map deserialize_struct deserialize_map")) return undefined;
  if (byHand.uses("serialize_str collect_str to_string deserialize_str*")) return TEXT;
  if (!declaration.has("enum")) return undefined;
  if (declaration.ownFields.every(({ type }) => !type.exists)) return TEXT;
  // An enum with one type argument tells an absent value from one that is there.
  return args.length === 1 ? wire.ofType(args[0]!) : unknownSchema("its own code writes it");
}

function ofLibraryType({ origin, name, args: [held] }: Type, wire: Wire): Schema | undefined {
  if (!origin) return undefined;
  if (held && MAY_LACK.test(name)) return nullable(wire.ofType(held));
  if (held && TRANSPARENT.test(name)) return wire.ofType(held);
  // https://docs.rs/dropshot/latest/dropshot/struct.ResultsPage.html
  if (held && name === "ResultsPage") {
    return objectOf([
      { name: "items", schema: listOf(wire.ofType(held)), required: true },
      { name: "next_page", schema: nullable(TEXT), required: false },
    ]);
  }
  if (origin.endsWith("std.time.Duration")) {
    return objectOf(["secs", "nanos"].map((name) => ({ name, schema: INTEGER, required: true })));
  }
  return lookUp(LIBRARY_TYPES, name);
}

function ofValue({ call }: Expression, wire: Wire): Schema | undefined {
  if (!call || call.declaration) return undefined;
  if (/^(json!|Json|to_value)$/.test(call.name)) return call.at(0) && wire.ofValue(call.at(0)!);
  if (/^(into_inner|clone)$/.test(call.name)) return call.receiver && wire.ofValue(call.receiver);
  if (/^(format|to_string|to_rfc3339|as_str|to_lowercase)$/.test(call.name)) return TEXT;
  return call.name === "len" ? INTEGER : /^is_\w+$/.test(call.name) ? { type: "boolean" } : undefined;
}

export const serde: Serializer = {
  key: "serde",
  nameOf: (field) => optionsOf(field).word("rename") ?? field.name.replaceAll("_", ""),
  ofValue,
  ofType: (type, wire) =>
    type.kind === "tuple" && type.args.length === 0 ? { type: "null" } : ofLibraryType(type, wire),
  ofClass(type, declaration, wire) {
    if (declaration.has("interface")) return ANY_VALUE;
    const converted = ofConverted(type, declaration, wire);
    if (converted) return converted;
    if (declaration.has("enum")) return ofEnum(type, declaration, wire);
    const tag = optionsOf(declaration).word("tag");
    const own = ofStruct(type, wire);
    return tag
      ? merged([objectOf([discriminator(tag, optionsOf(declaration).word("rename") ?? declaration.name)]), own])
      : own;
  },
};
