// https://spatie.be/docs/laravel-data
import type { Declaration } from "../../../code/adapter/views.ts";
import { camelCase, kebabCase, pascalCase, snakeCase } from "../../../formats/inflection.ts";
import type { Schema } from "../../../inventory/types.ts";
import { bounded, listOf, nullable, objectOf, withDefault } from "../../shared/wire/compose.ts";
import { described, type Serializer, type Wire } from "../../shared/wire/wire.ts";
import { type Class, isPublic, jsonEncode, ofPlainClass, schemaOfMember } from "../contract/objects.ts";

const MAPPERS = new Map(
  Object.entries({
    SnakeCaseMapper: snakeCase,
    CamelCaseMapper: camelCase,
    KebabCaseMapper: kebabCase,
    StudlyCaseMapper: pascalCase,
  }),
);
const FORMATS = new Map([["Email", "email"], ["Url", "uri"], ["Uuid", "uuid"]]);
const ABSENT = /^(Optional|Lazy)$/;

export function isData(type: Declaration | undefined): type is Class {
  return type?.base("Data", "Dto", "Resource")?.origin?.startsWith("Spatie.LaravelData.") === true;
}

function nameOf(field: Declaration, owner: Declaration, isInput: boolean): string {
  const names = ["MapName", isInput ? "MapInputName" : "MapOutputName"];
  const mark = field.annotation(...names) ?? owner.inherited(...names)[0];
  const given = mark?.at(...isInput ? [] : ["output", 1], "input", 0);
  return given?.word ?? MAPPERS.get(given?.name ?? "")?.(field.name) ?? field.name;
}

function schemaOf(field: Declaration, wire: Wire): Schema {
  const item = field.annotation("DataCollectionOf")?.at("class", 0).declaration;
  const type = field.resolvedType;
  const [only, other] = type.kind === "union" ? type.args.filter(({ name }) => !ABSENT.test(name)) : [];
  const plain = item
    ? listOf(wire.ofType(item.asType))
    : only && !other
    ? wire.ofType(only)
    : schemaOfMember(field, wire);
  const limit = (name: string, position: number) =>
    (field.annotation(name)?.at(0) ?? field.annotation("Between")?.at(position))?.number;
  const format = [...FORMATS].find(([name]) => field.annotation(name))?.[1];
  const schema = { ...plain.type ? bounded(plain, limit("Min", 0), limit("Max", 1)) : plain, ...format && { format } };
  return described(withDefault(type.isNullable ? nullable(schema) : schema, field.value), field);
}

export function schemaOfData(type: Declaration, isInput: boolean, wire: Wire): Schema {
  const isLeftOut = ({ annotations }: Declaration) =>
    annotations.some(({ name }) => isInput ? /^(Computed$|From[A-Z])/.test(name) : name === "Hidden");
  return objectOf(
    type.fields.filter((it) => isPublic(it) && !isLeftOut(it)).map((field) => {
      const { resolvedType: { args, isNullable }, value } = field;
      const mayLack = args.some(({ name }) => ABSENT.test(name)) || (isInput && (isNullable || value.exists));
      return { name: nameOf(field, type, isInput), schema: schemaOf(field, wire), required: !mayLack };
    }),
  );
}

export const dataInput: Serializer = {
  ...jsonEncode,
  key: "laravel-data",
  suffix: "Input",
  ofClass: (_, type, wire) => isData(type) ? schemaOfData(type, true, wire) : ofPlainClass(type, wire),
};
