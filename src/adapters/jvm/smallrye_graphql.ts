import type { Adapter } from "../../code/adapter/adapter.ts";
import type { Annotation, Declaration } from "../../code/adapter/views.ts";
import { describe } from "./annotated.ts";

/** Without a name of its own, a field is named like the property that its method reads or writes. */
function fieldName(method: Declaration, operation: Annotation): string {
  const accessor = operation.name === "Mutation" ? /^set([A-Z])/ : /^(?:get|is)([A-Z])/;
  return operation.at("value", 0).word || method.annotation("Name")?.at("value", 0).word ||
    method.name.replace(accessor, (_, initial) => initial.toLowerCase());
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
      cx.graphqlField({ ...describe(method, operation), method: operation.name.toUpperCase(), name });
    }
  },
};
