// https://github.com/typestack/class-validator#validation-decorators, and the like decorators of Ts.ED and Midway.
import type { Annotation, Declaration } from "../../../code/adapter/views.ts";
import { isUnknown } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { bounded, listOf, nullable } from "../../shared/wire/compose.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { ANY_VALUE, entryOf, enumIn, patternIn, tableOf } from "./objects.ts";
import { ofTypeOption } from "./swagger.ts";

type Rule = (schema: Schema, mark: Annotation, wire: Wire) => Schema;

const isOpen = (schema: Schema) => isUnknown(schema) && !schema.type;
/** A validator's type counts where the declared one says nothing. */
const typed = (type: Schema): Rule => (schema) => isOpen(schema) ? type : schema;
const formatted = (format: string): Rule => (schema) => ({ ...isOpen(schema) ? { type: "string" } : schema, format });
const limited = (keyword: keyof Schema): Rule => (schema, mark) =>
  Number.isFinite(mark.at(0).number) ? { ...schema, [keyword]: mark.at(0).number } : schema;
const keepingNull = (schema: Schema, other: Schema) => [schema.type].flat().includes("null") ? nullable(other) : other;

const RULES = tableOf<Rule>({
  "IsString IsNumberString IsBooleanString": typed({ type: "string" }),
  "IsNumber": typed({ type: "number" }),
  "IsBoolean": typed({ type: "boolean" }),
  "IsArray": typed(listOf(ANY_VALUE)),
  "IsInt Integer": (schema) => keepingNull(schema, { ...isOpen(schema) ? {} : schema, type: "integer" }),
  "IsEmail Email": formatted("email"),
  "IsUrl": formatted("uri"),
  "IsUUID": formatted("uuid"),
  "IsDate IsDateString IsISO8601": formatted("date-time"),
  "IsEnum IsIn Enum": (schema, mark) => {
    const cases = enumIn(mark.at(0));
    return schema.$ref || schema.anyOf || (!cases.enum && !isOpen(schema)) ? schema : keepingNull(schema, cases);
  },
  "Min Minimum": limited("minimum"),
  "Max Maximum": limited("maximum"),
  "MinLength": limited("minLength"),
  "MaxLength": limited("maxLength"),
  "ArrayMinSize MinItems": limited("minItems"),
  "ArrayMaxSize MaxItems": limited("maxItems"),
  "ArrayNotEmpty": (schema) => ({ ...schema, minItems: 1 }),
  "Length": (schema, mark) => schema.type ? bounded(schema, mark.at(0).number, mark.at(1).number) : schema,
  "IsPositive": (schema) => ({ ...schema, exclusiveMinimum: 0 }),
  "IsNegative": (schema) => ({ ...schema, exclusiveMaximum: 0 }),
  "Matches Pattern": (schema, mark) => ({ ...schema, pattern: patternIn(mark.at(0)) }),
  "Type": (schema, mark, wire) => isOpen(schema) ? ofTypeOption(mark.at(0), wire) ?? schema : schema,
  "Field Args Arg": (schema, mark, wire) => {
    const stated = ofTypeOption(mark.positional.find(({ kind }) => kind === "function") ?? mark.at("type"), wire);
    const own = stated && !isUnknown(stated.items ?? stated) ? stated : schema;
    return mark.at("nullable").flag ? nullable(own) : own;
  },
});

export function isDeclaredOptional(field: Declaration): boolean {
  return field.annotation("IsOptional", "ValidateIf", "Optional") !== undefined;
}

/** A schema with what the validators of a field ask. With `each`, one asks it of the items. */
export function validated(declared: Schema, field: Declaration, wire: Wire): Schema {
  if (field.annotations.length === 0) return declared;
  return field.annotated(...Object.keys(RULES)).reduce((schema, mark) => {
    const rule = entryOf(RULES, mark.name)!;
    const isOfItems = schema.items && (mark.name === "Type" || mark.at("each").flag);
    return isOfItems ? { ...schema, items: rule(schema.items!, mark, wire) } : rule(schema, mark, wire);
  }, declared);
}
