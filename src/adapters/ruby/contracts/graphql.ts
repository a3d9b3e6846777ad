// https://graphql-ruby.org/fields/arguments.html and https://graphql-ruby.org/mutations/mutation_classes.html
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Contract } from "../../../code/adapter/contract.ts";
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { enumOf, listOf, nullable, objectOf, type Property, withDefault } from "../../shared/wire/compose.ts";
import { jsonReply } from "../../shared/wire/replies.ts";
import { schemaOfRubyType } from "../wire/records.ts";
import { bodyOf } from "./strong_parameters.ts";

const SCALARS = new Map(
  Object.entries({ ID: "string", ISO8601DateTime: "datetime", ISO8601Date: "date", BigInt: "string" }),
);

/** The name of a field or an argument in the schema. */
export function fieldName(field: Args): string | undefined {
  const name = field.at(0).word;
  if (field.at("camelize").flag === false) return name;
  return name?.replace(/(?<=[^_])_+([^_])/g, (_, first) => first.toUpperCase());
}

const macrosOf = (type: Declaration, name: string) => type.lineage.toReversed().flatMap((it) => it.annotated(name));

function ofType(given: Operand, cx: Context): Schema {
  const { declaration, name } = given;
  if (given.isListLiteral) return listOf(given.elements[0] ? ofType(given.elements[0], cx) : {});
  if (declaration?.kind !== "class") {
    return schemaOfRubyType(SCALARS.get(name) ?? name) ??
      unknownSchema(`${name || "Its type"} is not in the scanned code`);
  }
  const { site, qualifiedName } = declaration;
  const named = {
    key: `graphql-ruby ${qualifiedName} ${site.file}`,
    name: declaration.name.replace(/(?<=.)Type$/, ""),
    site,
  };
  return cx.schemas.named(named, () => {
    const cases = macrosOf(declaration, "value").flatMap((it) => it.at(0).word ?? []);
    if (cases.length > 0) return enumOf(cases);
    const fields = propertiesOf(macrosOf(declaration, "field"), cx);
    const properties = fields.length > 0 ? fields : propertiesOf(macrosOf(declaration, "argument"), cx);
    return properties.length > 0 ? objectOf(properties) : unknownSchema("it declares no fields");
  });
}

/** A field may be null, and an argument is required, unless it says otherwise. */
function propertiesOf(macros: Args[], cx: Context): Property[] {
  return macros.flatMap((macro) => {
    const name = fieldName(macro);
    const isArgument = macro.name === "argument";
    const isRequired = isArgument ? macro.at("required").flag !== false : macro.at("null").flag === false;
    const own = ofType(macro.at("type", 1), cx);
    const fallback = macro.at("default_value");
    const schema = withDefault(isRequired ? own : nullable(own), fallback);
    return name ? { name, schema, required: !isArgument || (isRequired && !fallback.exists) } : [];
  });
}

/** A resolver's or a mutation's class has the arguments and the result, else the field itself does. */
export function graphqlContract(field: Args, resolver: Declaration | undefined): Contract {
  return {
    request(cx) {
      const own = propertiesOf(
        resolver ? macrosOf(resolver, "argument") : field.at(-1).declaration?.calls("argument") ?? [],
        cx,
      );
      const all = resolver?.base("RelayClassicMutation")
        ? [{ name: "input", schema: objectOf(own), required: true }]
        : own;
      return bodyOf(all);
    },
    responses(cx) {
      const typed = resolver?.inherited("type", "payload_type")[0];
      const fields = resolver && !typed ? propertiesOf(macrosOf(resolver, "field"), cx) : [];
      const own = fields.length > 0 ? objectOf(fields) : ofType(typed?.at(0) ?? field.at("type", 1), cx);
      return [jsonReply(200, (typed ?? field).at("null").flag === false ? own : nullable(own))];
    },
  };
}
