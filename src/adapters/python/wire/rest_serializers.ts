// https://www.django-rest-framework.org/api-guide/fields/ and https://drf-spectacular.readthedocs.io/en/latest/customization.html
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Declaration, Operand } from "../../../code/adapter/views.ts";
import { isUnknown, unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { ANY_OBJECT, ANY_VALUE } from "../../shared/wire/classes.ts";
import { anyOf, listOf, mapOf, nullable, objectOf, type Property, withDefault } from "../../shared/wire/compose.ts";
import { scalarNamed } from "../../shared/wire/scalars.ts";
import { described, type Wire } from "../../shared/wire/wire.ts";
import { djangoSetting } from "../django_settings.ts";
import { entryOf, libraryBases } from "../libraries.ts";
import {
  choicesOf,
  keyOf,
  limited,
  type ModelField,
  modelField,
  modelIn,
  modelOfQuery,
  modelProperties,
  relatedModel,
  USER_PROPERTIES,
} from "./django_fields.ts";
import { camelized } from "./names.ts";
import { kindsOf, schemaOfKind, text } from "./plain.ts";

const MAX_NESTING = 8;
/** The members of `OpenApiTypes` and the types of drf-yasg whose names say too little. */
const API_TYPES: Record<string, Schema> = {
  OBJECT: ANY_OBJECT,
  ARRAY: listOf(ANY_VALUE),
  ANY: ANY_VALUE,
  BINARY: text("binary"),
  DATE: text("date"),
  EMAIL: text("email"),
};

export function isRestSerializer(type: Declaration | undefined): type is Declaration & { kind: "class" } {
  return type?.kind === "class" && libraryBases(type).some(({ name }) => /Serializer(Mixin)?$/.test(name));
}

/** A setting of the REST framework. */
export function restSetting(key: string, file: string, cx: Context): Operand | undefined {
  return entryOf(djangoSetting("REST_FRAMEWORK", cx, file), key);
}

/** What an annotation for documents or a view gives: a serializer, a field, a type, or a schema as it is. */
export function ofRestValue(given: Operand, wire: Wire, depth = 0): Schema {
  const { call, declaration, name } = given;
  if (depth > MAX_NESTING) return unknownSchema("it is nested too deep");
  const inner = (it: Operand) => ofRestValue(it, wire, depth + 1);
  const each = (schema: Schema) => call?.at("many").flag ? listOf(schema) : schema;
  if (isRestSerializer(declaration)) return each(ofRestSerializer(declaration, wire));
  switch (call?.name) {
    case "OpenApiResponse":
    case "OpenApiRequest":
      return inner(call.at("response", "request", 0));
    case "Response":
      return inner(call.at("schema", 1));
    case "inline_serializer":
      return each(objectOf(call.at("fields", 1).entries.flatMap(([key, it]) => ofDeclared(key, it, undefined, wire))));
    case "PolymorphicProxySerializer": {
      const choices = call.at("serializers", 1);
      return each(anyOf((choices.kind === "object" ? choices.entries.map(([, it]) => it) : choices.items).map(inner)));
    }
    case "Schema":
      return ofWrittenSchema((key) => call.at(key), inner);
  }
  if (given.kind === "object" && given.get("type").word) {
    return ofWrittenSchema((key) => entryOf(given, key) ?? wire.cx.value().get(key), inner);
  }
  if (given.path.includes("OpenApiTypes") || name.startsWith("TYPE_")) return ofApiType(name.replace("TYPE_", ""));
  return (kindsOf(given).length > 0 && ofFieldClass(given, undefined, wire, depth)) || wire.ofType(given.asType);
}

function ofApiType(name: string): Schema {
  return Object.hasOwn(API_TYPES, name) ? API_TYPES[name]! : scalarNamed(name) ?? text();
}

function ofWrittenSchema(at: (key: string) => Operand, inner: (part: Operand) => Schema): Schema {
  const required = at("required").words;
  const properties = at("properties").entries.map(([name, it]) => ({
    name,
    schema: inner(it),
    required: required.includes(name),
  }));
  if (properties.length > 0) return objectOf(properties);
  if (at("items").exists) return listOf(inner(at("items")));
  return ofApiType((at("type").word ?? at("type").name.replace("TYPE_", "")).toUpperCase());
}

/** The schema that a field's class gives, with the arguments of that class. `stored` is the model's field behind it. */
function ofFieldClass(field: Operand, stored: Schema | undefined, wire: Wire, depth = 0): Schema | undefined {
  const noted = field.declaration?.inherited("extend_schema_field")[0];
  if (noted) return ofRestValue(noted.at("field", 0), wire, depth + 1);
  const [kinds, { call }] = [kindsOf(field), field];
  const is = (pattern: RegExp) => kinds.some((it) => pattern.test(it));
  const child = call?.at("child");
  if (child?.exists) return (is(/^(Dict|HStore)$/) ? mapOf : listOf)(ofRestValue(child, wire, depth + 1));
  if (call && is(/Choice$/)) {
    const choices = choicesOf(call, "choices", 0) ?? (stored?.type ? { type: stored.type } : text());
    return is(/^MultipleChoice$/) ? listOf(choices) : choices;
  }
  if (is(/^PrimaryKeyRelated$/)) {
    return stored?.items ?? (stored?.type ? withoutAccess(stored) : keyOf(modelOfQuery(call?.at("queryset")), wire.cx));
  }
  return kinds.map(schemaOfKind).find(Boolean);
}

function withoutAccess({ readOnly: _, default: __, ...schema }: Schema): Schema {
  return schema;
}

/** What a method or a property gives: by its annotation, its type hint, or its code. */
function ofMethod(method: Declaration | undefined, wire: Wire): Schema {
  if (method?.kind !== "function") return unknownSchema("what gives it is not in the scanned code");
  const noted = method.inherited("extend_schema_field", "swagger_serializer_method")[0];
  if (noted) return ofRestValue(noted.at("field", "serializer_or_field", 0), wire);
  if (method.type.exists) return wire.ofType(method.resolvedType);
  const results = method.code?.results.map((it) => wire.ofValue(it)) ?? [];
  return results.some((it) => isUnknown(it) && !it.type) ? unknownSchema("its type is not known") : anyOf(results);
}

/** The attribute of a model that a dotted `source` leads to. */
function ofSource(model: Declaration | undefined, source: string, wire: Wire): Schema | undefined {
  const steps = source.split(".");
  const name = steps.pop()!;
  const holder = steps.reduce((type, step) => relatedModel(type?.member(step), wire.cx), model);
  const member = holder?.member(name);
  if (member) return member.kind === "field" ? modelField(member, wire.cx)?.schema : ofMethod(member, wire);
  if (name === "pk" || name === "id") return holder && keyOf(holder, wire.cx);
  if (name.endsWith("_id")) return ofSource(holder, name.slice(0, -"_id".length), wire);
  return /^get_\w+_display$/.test(name) ? text() : undefined;
}

/** Whether an attribute that a call makes is a field or a nested serializer. */
function isField(value: Operand, maker: string, kinds: string[]): boolean {
  if (isRestSerializer(value.declaration) || /(Field|Serializer|_serializer)$/.test(maker)) return true;
  return kinds.some((it) => schemaOfKind(it) || /^(Field|\w*Related)$/.test(it));
}

function ofDeclared(name: string, field: Operand, owner: Declaration | undefined, wire: Wire): Property[] {
  const { call } = field;
  const kinds = kindsOf(field);
  if (!call || !isField(field, call.name, kinds) || kinds.includes("Hidden")) return [];
  const model = modelIn(owner?.member("Meta")?.value.get("model"), wire.cx);
  const stored = () => ofSource(model, call.at("source").word ?? name, wire);
  const isNested = isRestSerializer(field.declaration) || call.name === "inline_serializer";
  const own = kinds.includes("SerializerMethod")
    ? ofMethod(owner?.member(call.at("method_name", 0).word ?? `get_${name}`), wire)
    : isNested
    ? ofRestValue(field, wire)
    : ofFieldClass(field, stored(), wire) ??
      (kinds.includes("ReadOnly") ? stored() : ofMethod(field.declaration?.member("to_representation"), wire));
  const schema = own ?? unknownSchema("what gives it is not in the scanned code");
  const isReadOnly = kinds.some((it) => /^(SerializerMethod|ReadOnly|StringRelated|HyperlinkedIdentity)$/.test(it));
  const whole = !isNested && call.at("many").flag ? listOf(schema) : limited(schema, call);
  const property = { name, schema: { ...whole, ...isReadOnly && { readOnly: true } }, required: true };
  return [withOptions(property, (key) => call.at(key))];
}

/** A property under the arguments that all fields take. */
function withOptions({ name, schema, required }: Property, option: (key: string) => Operand): Property {
  const description = option("help_text").word;
  const marked = {
    ...withDefault(option("allow_null").flag ? nullable(schema) : schema, option("default")),
    ...option("read_only").flag && { readOnly: true },
    ...option("write_only").flag && { writeOnly: true },
    ...description && { description },
  };
  return {
    name,
    schema: marked,
    required: option("required").flag ?? (required && !option("default").exists),
  };
}

/** The fields that `Meta` takes from the model, and the declared ones that it keeps. */
function underMeta(type: Declaration, meta: Operand, declared: Property[], wire: Wire): Schema {
  const model = modelIn(meta.get("model"), wire.cx);
  const isUser = /^(get_user_model|User)$/.test(meta.get("model").call?.name ?? meta.get("model").name);
  const stored: ModelField[] = model ? modelProperties(model, wire.cx) : isUser ? USER_PROPERTIES : [];
  const isLinked = type.base("HyperlinkedModelSerializer") !== undefined;
  const [listed, excluded, readOnly] = [
    meta.get("fields"),
    meta.get("exclude").words,
    meta.get("read_only_fields").words,
  ];
  const takesAll = !listed.exists || listed.word === "__all__";
  const derived = stored.map(({ name }) => isLinked && name === "id" ? "url" : name);
  const names = takesAll ? [...derived, ...declared.map(({ name }) => name)] : listed.words;

  function derive(name: string): Property {
    const field = stored.find((it) => it.name === name);
    const isNested = field?.isRelation && (meta.get("depth").number ?? 0) > 0;
    const related = isNested ? ANY_OBJECT : field?.isRelation && isLinked ? text("uri") : undefined;
    const own = related && field!.schema.items ? listOf(related) : related ?? field?.schema;
    const schema = own ?? (name === "url" && !model?.member(name) ? text("uri") : ofSource(model, name, wire)) ??
      reverseRelation(name, model);
    const isReadOnly = isNested || readOnly.includes(name) || (!field && !schema.items);
    const property = {
      name,
      schema: { ...schema, ...isReadOnly && { readOnly: true } },
      required: isReadOnly || (field?.required ?? true),
    };
    return withOptions(
      property,
      (key) => entryOf(entryOf(meta.get("extra_kwargs"), name), key) ?? wire.cx.value().get(key),
    );
  }

  const properties = names.filter((it) => !excluded.includes(it)).map((name) =>
    declared.find((it) => it.name === name) ?? derive(name)
  );
  const isWhole = takesAll ? stored.length > 0 : listed.items.every(({ word }) => word !== undefined);
  return objectOf(properties, isWhole ? undefined : "not all of its fields are in the scanned code");
}

function reverseRelation(name: string, model: Declaration | undefined): Schema {
  return name.endsWith("_set")
    ? listOf(unknownSchema("its keys are of another model"))
    : unknownSchema(`${model?.name ?? "Its model"} does not declare it`);
}

function contentOf(type: Declaration, wire: Wire): Schema {
  const declared = type.fields.flatMap(({ name, value }) => ofDeclared(name, value, type, wire));
  const meta = type.member("Meta")?.value;
  if (meta?.get("model").exists) return underMeta(type, meta, declared, wire);
  const unseen = libraryBases(type).find(({ name, origin }) =>
    name.endsWith("Serializer") && !origin.startsWith("rest_framework.")
  );
  const reshapes = declared.length === 0 && (type.member("to_representation") ?? type.member("get_fields"));
  return objectOf(
    declared,
    unseen ? `${unseen.name} is not in the scanned code` : reshapes ? "code makes its fields" : undefined,
  );
}

/** https://github.com/vbabiy/djangorestframework-camel-case renames all keys. */
function restNaming(file: string, cx: Context): (name: string) => string {
  return restSetting("DEFAULT_RENDERER_CLASSES", file, cx)?.words.some((it) => it.includes("CamelCase"))
    ? camelized
    : (name) => name;
}

export function ofRestSerializer(type: Declaration, wire: Wire): Schema {
  const { name, site } = type;
  return wire.cx.schemas.named({
    key: `rest_framework ${type.asType.id}`,
    name: name.replace(/(?<=.)Serializer$/, ""),
    site,
  }, () => {
    const [{ properties = {}, required, ...rest }, rename] = [contentOf(type, wire), restNaming(site.file, wire.cx)];
    const renamed = Object.fromEntries(Object.entries(properties).map(([key, it]) => [rename(key), it]));
    return described({ ...rest, properties: renamed, ...required && { required: required.map(rename) } }, type);
  });
}
