// https://docs.nestjs.com/openapi/types-and-parameters
import type { Operand } from "../../../code/adapter/views.ts";
import { isUnknown } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { listOf, mapOf, nullable } from "../../shared/wire/compose.ts";
import { scalarNamed } from "../../shared/wire/scalars.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { valueOrResult } from "../operands.ts";
import { Builders } from "./builders.ts";
import { isJsonSchema, withKeywords } from "./json_schema.ts";
import { ANY_VALUE, enumIn, withoutNull } from "./objects.ts";
import { prismaEnum } from "./prisma_rows.ts";

export const API_PROPERTY = ["ApiProperty", "ApiPropertyOptional", "ApiResponseProperty"];
const MAX_DEPTH = 4;

/** A class, a constructor such as `String`, a name, a list of one of those, or a function that gives one. */
export function ofTypeOption(option: Operand, wire: Wire, depth = 0): Schema | undefined {
  if (depth > MAX_DEPTH || !option.exists) return undefined;
  if (option.kind === "function") return ofTypeOption(option.invoke(), wire, depth + 1);
  if (option.kind === "list") {
    return listOf((option.elements[0] && ofTypeOption(option.elements[0], wire, depth + 1)) ?? ANY_VALUE);
  }
  if (option.kind === "class") return ofClassValue(option, wire);
  const name = option.word ?? option.origin?.split(".").at(-1) ?? "";
  if (/^(object|array)$/i.test(name)) return /^o/i.test(name) ? mapOf(ANY_VALUE) : listOf(ANY_VALUE);
  return name === "ID" ? { type: "string" } : scalarNamed(name);
}

/** A class that a function makes is another one for each call, so no name can stand for it. */
function ofClassValue({ declaration, call }: Operand, wire: Wire): Schema {
  const { asType } = declaration!;
  return call || asType.declaration !== declaration
    ? wire.nested(() => wire.serializer.ofClass(asType, declaration!, wire))
    : wire.ofType(asType);
}

/** The schema that a decorator's options give in place of a declared one, or beside it. */
export function documented(declared: Schema, options: Operand | undefined, wire: Wire): Schema {
  if (options?.kind !== "object") return declared;
  const stated = statedIn(options, wire);
  const isOfItems = options.get("isArray").flag || (stated && declared.items && options.get("enum").exists);
  const own = isOfItems && stated && !stated.items ? listOf(stated) : stated;
  const chosen = !own || saysNoMore(own, declared, wire) ? declared : keepingLimits(own, declared);
  const schema = options.get("nullable").flag === false ? withoutNull(chosen) : chosen;
  return withKeywords(schema, options);
}

function statedIn(options: Operand, wire: Wire): Schema | undefined {
  const builders = new Builders(wire.cx);
  const cases = options.get("enum");
  if (options.get("schema").exists) return builders.schemaOf(options.get("schema"));
  if (cases.exists) return prismaEnum(cases, wire.cx) ?? enumIn(valueOrResult(cases));
  const isSpelledOut = ["items", "properties", "additionalProperties", "oneOf", "anyOf", "allOf"].some((key) =>
    options.get(key).exists
  );
  return isSpelledOut && isJsonSchema(options) ? builders.schemaOf(options) : ofTypeOption(options.get("type"), wire);
}

/** Whether a stated schema is only the kind of value that the declared one details. */
function saysNoMore(stated: Schema, declared: Schema, wire: Wire): boolean {
  if (stated.$ref || stated.enum || stated.anyOf || stated.properties) return false;
  const inner = stated.items ?? stated.additionalProperties;
  if (inner && !isUnknown(inner)) return false;
  const type = wire.contentOf(withoutNull(declared)).type;
  return type === stated.type || (type === "integer" && stated.type === "number");
}

function keepingLimits(stated: Schema, declared: Schema): Schema {
  const {
    type,
    $ref: _,
    anyOf,
    items: _items,
    properties: _properties,
    required: _required,
    additionalProperties: _others,
    enum: _cases,
    format: _format,
    "x-unknown": _why,
    ...limits
  } = declared;
  const isNullable = [type].flat().includes("null") || anyOf?.some((it) => it.type === "null");
  return { ...limits, ...isNullable ? nullable(stated) : stated };
}
