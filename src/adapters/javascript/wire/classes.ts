// Classes, interfaces and enums. https://docs.nestjs.com/openapi/mapped-types, https://github.com/typestack/class-transformer
import type { Args, Declaration, Operand, Type } from "../../../code/adapter/views.ts";
import { isUnknown, unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { RELATIONS } from "../../shared/entities.ts";
import { mapOf, objectOf, type Property, withDefault } from "../../shared/wire/compose.ts";
import { described, type Wire } from "../../shared/wire/wire.ts";
import { Builders, isSchema } from "./builders.ts";
import { isDeclaredOptional, validated } from "./class_validator.ts";
import { withDocTags } from "./doc_tags.ts";
import { allOf, ANY_VALUE, enumIn, omitting, picking, requiring } from "./objects.ts";
import { API_PROPERTY, documented } from "./swagger.ts";
import { ofDeclaredType } from "./typescript.ts";

const MAX_BASE_DEPTH = 12;

export function ofClass(type: Type, declaration: Declaration, wire: Wire, depth = 0): Schema {
  if (declaration.has("enum")) return enumIn(declaration.value);
  const written = declaration.member("toJSON")?.code?.results ?? [];
  const custom = written.length === 1 && written[0]!.entries ? wire.ofValue(written[0]!) : undefined;
  if (custom && !isUnknown(custom)) return custom;
  if (depth > MAX_BASE_DEPTH) return unknownSchema("it has too many bases");
  const members = [...declaration.ownFields, ...exposedGetters(declaration)].filter((it) => !it.has("static"));
  const hidden = members.filter((it) => isHidden(it, declaration));
  const own = members.filter((it) => !hidden.includes(it)).flatMap((it) => propertyOf(it, type, wire) ?? []);
  const bases = basesOf(type, declaration, wire, depth);
  if (!declaration.name && own.length + bases.length === 0) return mapOf(ANY_VALUE);
  const inherited = hidden.length > 0
    ? bases.map((it) => omitting(it, hidden.map(({ name }) => name), wire.cx))
    : bases;
  return allOf(own.length > 0 || bases.length === 0 ? [...inherited, objectOf(own)] : inherited, wire.cx);
}

function exposedGetters(type: Declaration): Declaration[] {
  return type.uses("Expose ApiProperty* Field")
    ? type.methods.filter((it) => it.has("getter") && it.annotation("Expose", "Field", ...API_PROPERTY))
    : [];
}

/** A class's interfaces add nothing to its objects, and neither does a library's class. */
function basesOf(type: Type, declaration: Declaration, wire: Wire, depth: number): Schema[] {
  const { bases } = type;
  if (declaration.has("interface", "intersection")) {
    return bases.filter(({ name }) => name !== "Document").map((it) => wire.ofType(it));
  }
  return declaration.bases.slice(0, 1).flatMap((base) => {
    if (base.call) return ofBase(base, wire, depth + 1);
    const parent = base.declaration;
    if (!parent || parent.has("interface")) return [];
    return ofClass(bases[0]?.declaration === parent ? bases[0] : parent.asType, parent, wire, depth + 1);
  });
}

/** A class that a call makes: a mixin, a mapped type, or a wrapper around a schema. */
function ofBase(base: Operand, wire: Wire, depth: number): Schema {
  const { declaration, chain } = base;
  if (declaration?.kind === "class") return ofClass(declaration.asType, declaration, wire, depth);
  const mapped = depth <= MAX_BASE_DEPTH ? chain.at(-1) : undefined;
  return (mapped && ofMappedType(mapped, wire, depth + 1)) ?? unknownSchema(`what ${base.name} makes is not known`);
}

function ofMappedType(call: Args, wire: Wire, depth: number): Schema | undefined {
  const { cx } = wire;
  const source = () => ofBase(call.at(0), wire, depth);
  switch (call.name) {
    case "PartialType":
      return requiring(source(), false, cx);
    case "PickType":
      return picking(source(), call.at(1).words, cx);
    case "OmitType":
      return omitting(source(), call.at(1).words, cx);
    case "IntersectionType":
      return allOf(call.positional.map((it) => ofBase(it, wire, depth)), cx);
    default:
      return isSchema(call.at(0)) ? new Builders(cx).schemaOf(call.at(0)) : undefined;
  }
}

function isHidden(field: Declaration, owner: Declaration): boolean {
  if (field.name.startsWith("#") || field.annotation("ApiHideProperty", "HideField")) return true;
  if (field.has("private", "protected") && field.annotations.length === 0) return true;
  const exclusion = field.annotation("Exclude");
  if (exclusion) return !exclusion.at("toPlainOnly").flag && !exclusion.at("toClassOnly").flag;
  return owner.annotation("Exclude") !== undefined && !field.annotation("Expose");
}

/** The name of a field on the wire. */
function wireNameOf(field: Declaration): string {
  return field.annotated("Expose", "Field", ...API_PROPERTY).map((it) => it.at("name").word).find(Boolean) ??
    field.name;
}

export function isRequired(field: Declaration): boolean {
  const mark = field.annotation(...API_PROPERTY);
  const stated = mark?.name === "ApiPropertyOptional" ? false : mark?.at("required").flag;
  if (stated !== undefined) return stated;
  const hasDefault = field.kind !== "function" && field.value.exists;
  return !field.has("optional", "omissible") && !hasDefault && !isDeclaredOptional(field) &&
    !field.annotation(...RELATIONS) &&
    !field.annotation("Field", "Args", "Arg")?.at("nullable").flag;
}

/** A field or a parameter, with all that its decorators and its comment say. */
export function schemaOfVariable(variable: Declaration, type: Type, wire: Wire): Schema {
  const present = variable.has("omissible") ? type.nonNull : type;
  const isInferred = !variable.type.exists && variable.kind === "parameter" && variable.value.exists;
  const declared = variable.type.exists
    ? ofDeclaredType(present, wire)
    : wire.ofType(isInferred ? variable.value.staticType : present);
  const general: Schema = declared.type === "integer" && !variable.type.exists ? { type: "number" } : declared;
  const schema = documented(
    validated(withDocTags(general, variable), variable, wire),
    variable.annotation(...API_PROPERTY)?.at(0),
    wire,
  );
  return described(variable.kind === "function" ? schema : withDefault(schema, variable.value), variable);
}

function propertyOf(field: Declaration, owner: Type, wire: Wire): Property | undefined {
  const type = owner.typeOf(field);
  if (type.kind === "function" || type.name === "never") return undefined;
  const exclusion = field.annotation("Exclude");
  const isWriteOnly = exclusion?.at("toPlainOnly").flag || field.annotation("Column")?.at("select").flag === false;
  const schema = {
    ...schemaOfVariable(field, type, wire),
    ...isWriteOnly && { writeOnly: true },
    ...(exclusion?.at("toClassOnly").flag || field.annotation("ApiResponseProperty")) && { readOnly: true },
  };
  return { name: wireNameOf(field), schema, required: isRequired(field) };
}
