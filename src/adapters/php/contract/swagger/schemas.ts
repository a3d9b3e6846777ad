// The schemas that swagger-php's marks spell, completed from the properties that they stand on.
import type { Context } from "../../../../code/adapter/adapter.ts";
import type { Declaration, Operand } from "../../../../code/adapter/views.ts";
import { isUnknown, unknownSchema } from "../../../../inventory/schemas.ts";
import type { Schema } from "../../../../inventory/types.ts";
import { ANY_OBJECT, ANY_VALUE } from "../../../shared/wire/classes.ts";
import {
  anyOf,
  listOf,
  mapOf,
  merged,
  nullable,
  objectOf,
  propertiesOf,
  type Property,
  scalarIn,
} from "../../../shared/wire/compose.ts";
import { scalarOfText, withKeywords } from "../../../shared/wire/keywords.ts";
import { scalarNamed } from "../../../shared/wire/scalars.ts";
import { type Serializer, Wire } from "../../../shared/wire/wire.ts";
import { symfonySerializer } from "../../symfony/serializer.ts";
import { classNamed } from "../doc_types.ts";
import { jsonEncode, ofEnum, ofPlainClass, schemaOfMember } from "../objects.ts";
import { componentNamed } from "./index.ts";
import { Mark } from "./marks.ts";

const SCHEMA = /^(Schema|Definition)$/;

const swagger: Serializer = {
  ...jsonEncode,
  key: "swagger-php",
  ofClass: (_, declaration, wire) => ofClass(declaration, wire),
};

export const wireOf = (cx: Context): Wire => new Wire(swagger, cx);

/** Nelmio's `Model` stands for a class as Symfony's serializer writes it. */
function ofModel(model: Mark, { cx }: Wire): Schema {
  const type = model.get("type")?.declaration;
  const groups = model.get("groups")?.words;
  return type
    ? new Wire(symfonySerializer({ groups }), cx).ofType(type.asType)
    : unknownSchema("its class is not in the scanned code");
}

function ofReference(reference: Operand, file: string, wire: Wire): Schema {
  const [model] = Mark.of(reference);
  if (model) return ofModel(model, wire);
  const { cx } = wire;
  const name = reference.word?.split("/").at(-1) ?? reference.name;
  const found = reference.word?.startsWith("#") ? componentNamed("schema", name, file, cx) : undefined;
  const type = found ? undefined : reference.declaration ?? classNamed(name, file, cx);
  if (!found) return type ? wire.ofType(type.asType) : unknownSchema(`${name} is not in the scanned code`);
  const { mark, holder } = found;
  const isOfClass = holder.kind === "class" && Mark.on(holder).filter(({ kind }) => SCHEMA.test(kind)).length === 1 &&
    Mark.on(holder).every(({ kind }) => kind !== "OpenApi");
  if (isOfClass) return wire.ofType(holder.asType);
  return cx.schemas.named(
    { key: `swagger-php ${holder.site.file} ${name}`, name, site: holder.site },
    () => schemaOf(mark, wireOf(cx)),
  );
}

function ownProperties(mark: Mark, wire: Wire): Property[] {
  const marked = mark.inside(/^Property$/, "properties").map((it) => ({ name: it.word("property"), part: it }));
  const keyed = (mark.get("properties")?.entries ?? []).map(([name, it]) => ({ name, part: Mark.ofSchema(it) }))
    .filter(({ name, part }) => !/^\d+$/.test(name) && !part?.word("property"));
  return [...marked, ...keyed].flatMap(({ name, part }) =>
    name && part ? { name, schema: schemaOf(part, wire), required: false } : []
  );
}

function withRequired(schema: Schema, mark: Mark | undefined): Schema {
  const names = mark?.get("required")?.words ?? [];
  if (names.length === 0 || !schema.properties) return schema;
  return {
    ...schema,
    ...objectOf(
      propertiesOf(schema).map((it) => ({
        ...it,
        required: it.required || names.includes(it.name) || names.includes("*"),
      })),
    ),
  };
}

/** `declared` is the schema of the property that a mark stands on. */
function formOf(mark: Mark, wire: Wire, declared?: () => Schema): Schema {
  const inner = (part: Mark) => schemaOf(part, wire);
  const [reference, types] = [mark.get("ref"), mark.get("type")];
  const [model] = mark.kind === "Model" ? [mark] : mark.inside(/^Model$/, "attachables");
  if (model) return ofModel(model, wire);
  if (reference) return ofReference(reference, mark.file, wire);
  if (types?.declaration) return wire.ofType(types.declaration.asType);
  const type = types?.words.find((it) => it !== "null");
  const [[items = Mark.ofSchema(mark.get("items"))], [values]] = [
    mark.inside(/^Items$/, "items"),
    mark.inside(/^AdditionalProperties$/, "additionalProperties"),
  ];
  const [parts, choices] = [mark.under("allOf"), [...mark.under("oneOf"), ...mark.under("anyOf")]];
  const properties = ownProperties(mark, wire);
  if (type === "array" || (items && !type)) return listOf(items ? inner(items) : declared?.().items ?? ANY_VALUE);
  if (choices.length > 0 && properties.length === 0) return anyOf(choices.map(inner));
  if (parts.length === 1 && properties.length === 0) return inner(parts[0]!);
  if (parts.length + properties.length > 0) {
    return merged([...parts.map((it) => wire.contentOf(inner(it))), objectOf(properties)]);
  }
  if (type === "object" || values) return values ? mapOf(inner(values)) : ANY_OBJECT;
  const [nested] = type ? [] : mark.inside(SCHEMA);
  if (nested) return inner(nested);
  return type ? scalarNamed(type) ?? ofReference(types!, mark.file, wire) : declared?.() ?? ANY_VALUE;
}

function withCases(schema: Schema, given: Operand | undefined): Schema {
  if (!given || schema.$ref || schema.items) return schema;
  if (given.declaration?.has("enum") && given.kind === "class") return { ...schema, ...ofEnum(given.declaration) };
  const cases = given.items.map(scalarIn);
  if (cases.length === 0 || cases.includes(undefined)) return schema;
  return { ...schema, enum: cases.map((it) => typeof it === "string" ? scalarOfText(it, schema) : it!) };
}

export function schemaOf(mark: Mark, wire: Wire, declared?: () => Schema): Schema {
  return wire.nested(() => {
    const keywords = mark.named.filter(([key]) => key !== "enum" && key !== "example").map((
      [key, it],
    ): [string, string] => [key, String(scalarIn(it) ?? "")]);
    const schema = withKeywords(
      withCases(withRequired(formOf(mark, wire, declared), mark), mark.get("enum")),
      keywords,
    );
    return mark.get("nullable")?.flag || mark.get("type")?.words.includes("null") ? nullable(schema) : schema;
  });
}

/** The schema that a mark on a member gives it, with its name where the mark has one. */
export function markedProperty(
  member: Declaration,
  wire: Wire,
  declared: () => Schema,
): { name?: string; schema: Schema } | undefined {
  const mark = Mark.on(member).find(({ kind }) => kind === "Property");
  return mark && { name: mark.word("property"), schema: schemaOf(mark, wire, declared) };
}

function markedProperties(type: Declaration, wire: Wire): Property[] {
  const members = [...type.ownFields, ...type.methods.filter(({ site }) => site.file === type.site.file)];
  return members.flatMap((member) =>
    Mark.on(member).filter(({ kind }) => kind === "Property").flatMap((mark) => {
      const name = mark.word("property") ?? (member.kind === "field" ? member.name : undefined);
      return name ? { name, schema: schemaOf(mark, wire, () => schemaOfMember(member, wire)), required: false } : [];
    })
  );
}

/** A class has the marked properties of its parents and its traits too. */
function ofClass(declaration: Declaration, wire: Wire): Schema {
  if (declaration.has("enum")) return ofEnum(declaration);
  const markOf = (type: Declaration) => Mark.on(type).find(({ kind }) => SCHEMA.test(kind));
  const parts = declaration.lineage.toReversed().flatMap((type) => {
    const mark = markOf(type);
    const spelled = mark && wire.contentOf(formOf(mark, wire));
    const onClass = Mark.on(type).filter(({ kind }) => kind === "Property")
      .flatMap((it) =>
        it.word("property") ? { name: it.word("property")!, schema: schemaOf(it, wire), required: false } : []
      );
    return withRequired(
      merged([objectOf([...onClass, ...markedProperties(type, wire)]), ...spelled?.properties ? [spelled] : []]),
      mark,
    );
  });
  const own = markOf(declaration);
  const whole = withRequired(merged(parts), own);
  if (propertiesOf(whole).length > 0) return whole;
  const spelled = own && schemaOf(own, wire);
  return spelled && !isUnknown(spelled) ? spelled : ofPlainClass(declaration, wire);
}
