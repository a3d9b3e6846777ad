import type { Adapter } from "../../code/adapter/adapter.ts";
import type { Contract } from "../../code/adapter/contract.ts";
import type { Annotation, Declaration } from "../../code/adapter/views.ts";
import { objectOf } from "../shared/wire/compose.ts";
import { jsonBody, jsonReply } from "../shared/wire/replies.ts";
import { describe } from "./annotated.ts";
import { checkOf, markInForce } from "./security/annotations.ts";
import { isOptional } from "./parameters.ts";
import { isKotlin } from "./wire/beans.ts";
import { mustBeGiven } from "./wire/constraints.ts";
import { wireAt } from "./wire/project_wire.ts";

/** Without a name of its own, a field is named like the property that its method reads or writes. */
function fieldName(method: Declaration, operation: Annotation): string {
  const accessor = operation.name === "Mutation" ? /^set([A-Z])/ : /^(?:get|is)([A-Z])/;
  return operation.at("value", 0).word || method.annotation("Name")?.at("value", 0).word ||
    method.name.replace(accessor, (_, initial) => initial.toLowerCase());
}

/** An argument may be left out unless it is marked, a primitive, or one of Kotlin's that cannot be null. */
function isRequired(argument: Declaration): boolean {
  const isNeverNull = /^[a-z]/.test(argument.type.name) || isKotlin(argument);
  return !isOptional(argument) && (isNeverNull || mustBeGiven({ parts: [argument] }));
}

function contractOf(method: Declaration): Contract {
  return {
    request(cx) {
      const given = method.parameters.filter(({ type }) => !/^(Context|DataFetchingEnvironment)$/.test(type.name));
      const properties = given.map((it) => ({
        name: it.annotation("Name")?.at("value", 0).word ?? it.name,
        schema: wireAt(method, cx).ofType(it.resolvedType),
        required: isRequired(it),
      }));
      return properties.length > 0 ? jsonBody(objectOf(properties), properties.some((it) => it.required)) : undefined;
    },
    responses(cx) {
      const result = method.resolvedType;
      // A subscription sends the items of its stream one by one.
      const type = method.annotation("Subscription") ? result.args[0] ?? result : result;
      return type.name === "void" ? [] : [jsonReply(200, wireAt(method, cx).ofType(type))];
    },
    checks: () => [markInForce(method) ?? []].flat().map(checkOf).filter(({ verdict }) => verdict !== "waives"),
  };
}

export const smallRyeGraphql: Adapter = {
  name: "SmallRye GraphQL",
  docs: "https://quarkus.io/guides/smallrye-graphql",
  finds: ["endpoints"],
  imports: /^import org\.eclipse\.microprofile\.graphql\./,
  scan(program, cx) {
    for (const method of program.classesAnnotated("GraphQLApi").flatMap(({ methods }) => methods)) {
      const operation = method.annotation("Query", "Mutation", "Subscription");
      if (!operation) continue;
      const name = fieldName(method, operation);
      cx.graphqlField({
        ...describe(method, operation),
        ...contractOf(method),
        method: operation.name.toUpperCase(),
        name,
      });
    }
  },
};
