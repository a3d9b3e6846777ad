// Classes whose fields are type hints: Pydantic, SQLModel, dataclasses, attrs, TypedDict, msgspec and Django Ninja.
// https://docs.pydantic.dev/latest/concepts/json_schema/ and https://jcristharif.com/msgspec/structs.html
import type { Declaration, Operand, Type } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { ANY_OBJECT, ANY_VALUE, lookUp } from "../../shared/wire/classes.ts";
import { enumOf, listOf, objectOf, type Property } from "../../shared/wire/compose.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { libraryBases } from "../libraries.ts";
import { modelIn, modelProperties } from "./django_fields.ts";
import { annotated, hintOf } from "./hints.ts";
import { casesOf, isEnum, text } from "./plain.ts";
import { policyOf, wireNames } from "./names.ts";

/** The bases that add no field. */
const PLAIN_BASE =
  /^(BaseModel|GenericModel|SQLModel|Struct|TypedDict|Schema|ModelSchema|FilterSchema|BaseSettings|ABC|object|\w*Mixin|Camel\w*|APIModel)$/;
/** The generic types that are sent as their argument is. */
const WRAPPER =
  /^(Mapped|SkipValidation|SerializeAsAny|Json|Query|Form|File|Body|Path|Header|Cookie|PatchDict|Response|DTOData)$/;
const LIBRARY_TYPES: [names: RegExp, schema: Schema][] = [
  [/^date$|^(Past|Future)Date$/, text("date")],
  [/^time$/, text("time")],
  [/^(Aware|Naive|Past|Future)Datetime$/, text("date-time")],
  [/^(EmailStr|NameEmail)$/, text("email")],
  [/^\w{0,12}(Url|Dsn)$/, text("uri")],
  [/^UUID\d$/, text("uuid")],
  [/^Secret(Str|Bytes)$/, { ...text("password"), writeOnly: true }],
  [/^(constr|StrictStr|Base64\w+|\w{0,12}Path|IPv\w+|(Pydantic)?ObjectId|Pattern|Color|PhoneNumber|ULID|ID)$/, text()],
  [/^(Decimal|condecimal)$/, text("decimal")],
  [/^(conint|StrictInt|ByteSize)$/, { type: "integer" }],
  [/^(confloat|StrictFloat|FiniteFloat)$/, { type: "number" }],
  [/^PositiveInt$/, { type: "integer", exclusiveMinimum: 0 }],
  [/^NonNegativeInt$/, { type: "integer", minimum: 0 }],
  [/^(Negative|NonPositive)Int$/, { type: "integer" }],
  [/^(Non)?(Positive|Negative)Float$/, { type: "number" }],
  [/^StrictBool$/, { type: "boolean" }],
  [/^(dict|Dict|Mapping|OrderedDict)$/, ANY_OBJECT],
  [/^(list|List|set|Set|tuple|Tuple|Sequence|conlist|conset)$/, listOf(ANY_VALUE)],
];
/** The fields of libraries' pages besides `items`, all of them integers. */
const PAGES: [origin: RegExp, counts: string][] = [
  [
    /^fastapi_pagination\..{0,40}LimitOffsetPage$|^(litestar|advanced_alchemy)\..{0,40}OffsetPagination$/,
    "total limit offset",
  ],
  [/^fastapi_pagination\.(\w+\.)?Page$/, "total page size pages"],
  [/^litestar\..{0,40}ClassicPagination$/, "page_size current_page total_pages"],
];
/** https://fastapi-users.github.io/fastapi-users/latest/configuration/schemas/ */
const USER_FIELDS = new Map([
  ["BaseUser", "id email is_active is_superuser is_verified"],
  ["BaseUserCreate", "email password is_active? is_superuser? is_verified?"],
  ["BaseUserUpdate", "password? email? is_active? is_superuser? is_verified?"],
]);

export function pageOf(items: Schema, counts: string): Schema {
  const numbers = counts.split(" ").map((name): Property => ({ name, schema: { type: "integer" }, required: true }));
  return objectOf([{ name: "items", schema: listOf(items), required: true }, ...numbers]);
}

export function ofLibraryType(type: Type, wire: Wire): Schema | undefined {
  const { name, args, origin = "" } = type;
  if (type.kind !== "named" || type.declaration) return undefined;
  if (name === "Literal") return enumOf(args.flatMap(valuesOfLiteral));
  const [held] = args;
  if (held && name === "QuerySet") return listOf(wire.ofType(held));
  if (held && WRAPPER.test(name)) return wire.ofType(held);
  const counts = lookUp(PAGES, origin);
  return held && counts ? pageOf(wire.ofType(held), counts) : lookUp(LIBRARY_TYPES, name);
}

function valuesOfLiteral({ kind, value, args }: Type): (string | number | boolean | null)[] {
  return kind === "literal" ? [value!] : args.flatMap(valuesOfLiteral);
}

function ofField(owner: Type, field: Declaration, policy: Operand | undefined, wire: Wire): Property[] {
  const { name, type } = field;
  if (!type.exists || /^([_#]|model_config$)/.test(name) || /^(ClassVar|KW_ONLY|Private)$/.test(type.name)) return [];
  const hint = hintOf(field);
  if (hint.calls.some((it) => /^(Relationship|PrivateAttr)$/.test(it.name))) return [];
  const schema = annotated(ofHinted(owner.typeOf(field), field, wire), hint);
  const isTotal = !field.owner!.base("TypedDict") || definerOf(field).annotation("class")?.at("total").flag !== false;
  const required = type.name === "Required" || (type.name !== "NotRequired" && isTotal && hint.isRequired);
  const { read, written: alias } = wireNames(name, hint, policy);
  // In Django Ninja an alias says where an answer's value is found, and is not sent.
  const written = field.owner!.base("Schema", "ModelSchema")?.origin?.startsWith("ninja") ? name : alias;
  const taken = { name: read, schema: { ...schema, writeOnly: true }, required };
  if (hint.option("exclude")?.flag) return [taken];
  if (read === written) return [{ name: read, schema, required }];
  return [taken, { name: written, schema: { ...schema, readOnly: true }, required }];
}

/** The class in whose body a field stands. */
function definerOf({ name, owner }: Declaration): Declaration {
  return owner!.lineage.find(({ ownFields }) => ownFields.some((it) => it.name === name)) ?? owner!;
}

/** The schema of a hint's type. One that code makes, as `NewType` and `constr` do, is known only by its value. */
export function ofHinted(type: Type, holder: Declaration, wire: Wire): Schema {
  if (type.kind !== "unknown" || !holder.type.exists) return wire.ofType(type);
  const { call, name } = hintOf(holder).type;
  const made = call?.name === "NewType" ? wire.ofType(call.at(1).asType) : undefined;
  return made ?? lookUp(LIBRARY_TYPES, call?.name ?? name) ?? wire.ofType(type);
}

function computedFields(type: Type, policy: Operand | undefined, wire: Wire): Property[] {
  return type.declaration!.methods.filter((it) => it.annotation("computed_field")).map((method) => ({
    name: method.annotation("computed_field")!.at("alias").word ??
      wireNames(method.name, hintOf(method), policy).written,
    schema: { ...wire.ofType(type.typeOf(method)), readOnly: true },
    required: true,
  }));
}

// https://django-ninja.dev/guides/response/django-pydantic/
function modelSchemaFields(type: Declaration, { cx }: Wire): Property[] {
  const meta = (type.member("Meta") ?? type.member("Config"))?.value;
  const model = modelIn(meta?.get("model"), cx);
  if (!meta || !model) return [];
  const listed = (...keys: string[]) => keys.flatMap((key) => meta.get(key).words);
  const [only, excluded] = [listed("fields", "model_fields"), listed("exclude", "model_exclude")];
  const optional = listed("fields_optional", "model_fields_optional");
  const has = (names: string[], name: string) => names.includes(name) || names.includes("__all__");
  return modelProperties(model, cx)
    .filter(({ name }) => (only.length === 0 || has(only, name)) && !excluded.includes(name))
    .map(({ name, schema: { readOnly: _, ...schema }, required }) => ({
      name,
      schema,
      required: required && !has(optional, name),
    }));
}

function userFields(base: string): Property[] {
  return USER_FIELDS.get(base)?.split(" ").map((it) => ({
    name: it.replace("?", ""),
    schema: it.startsWith("is_") ? { type: "boolean" } : text(it.startsWith("email") ? "email" : undefined),
    required: !it.endsWith("?"),
  })) ?? [];
}

export function ofHintedClass(type: Type, declaration: Declaration, wire: Wire): Schema {
  if (isEnum(declaration)) return casesOf(declaration);
  const bases = libraryBases(declaration).map(({ name }) => name);
  if (bases.includes("str")) return text();
  const root = declaration.member("__root__") ?? (bases.includes("RootModel") ? declaration.member("root") : undefined);
  const held = root ? type.typeOf(root) : declaration.supertype("RootModel")?.args[0];
  if (held) return wire.ofType(held);
  const policy = policyOf(declaration);
  const properties = [
    ...bases.flatMap(userFields),
    ...bases.includes("ModelSchema") ? modelSchemaFields(declaration, wire) : [],
    ...declaration.fields.flatMap((field) => ofField(type, field, policy, wire)),
    ...computedFields(type, policy, wire),
  ];
  const unseen = bases.find((name) => !PLAIN_BASE.test(name) && !USER_FIELDS.has(name));
  if (properties.length === 0 && (unseen || bases.length === 0)) return unknownSchema("its fields have no type hints");
  return objectOf(properties, unseen && `${unseen} is not in the scanned code`);
}
