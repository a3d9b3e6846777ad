// Validation schemas as a source of parameters: Zod, TypeBox, Joi, Valibot and plain JSON Schema.
import type { Inputs } from "../../code/adapter/contract.ts";
import type { Route } from "../../code/adapter/facts.ts";
import type { Operand } from "../../code/adapter/views.ts";
import type { Parameter } from "../../inventory/types.ts";

const TYPE = /^(string|number|integer|int|boolean|array|date)$/i;

/** The keys of an object schema as parameters. */
export function schemaParameters(schema: Operand, place: "query" | "header"): Parameter[] {
  const shapes = schema.chain.filter(({ name }) => /^(object|extend|keys)$/i.test(name)).map((call) => call.at(0));
  const required = schema.get("required").words;
  const plain = schema.kind === "object"
    ? (schema.get("properties").exists ? schema.get("properties") : schema)
    : undefined;
  return (plain ? [plain] : shapes).flatMap(({ entries }) => entries).map(([name, value]) => {
    const steps = value.chain.map((call) => call.name);
    const isOptional = steps.some((step) => /^(optional|default|nullish)$/i.test(step)) ||
      /joi/i.test(value.origin ?? "");
    const type = value.get("type").word ?? steps.find((step) => TYPE.test(step))?.toLowerCase();
    return {
      name,
      in: place,
      type,
      required: steps.length > 0 ? steps.includes("required") || !isOptional : required.includes(name),
    };
  });
}

/** A route with declared inputs before those that its handler reads. */
export function withInputs(route: Route, declared: () => Inputs): Route {
  return {
    ...route,
    inputs(names) {
      const [own, read] = [declared(), route.inputs?.(names)];
      return { parameters: [...own.parameters ?? [], ...read?.parameters ?? []], body: own.body ?? read?.body };
    },
  };
}

/** The name of a schema that is given by name. */
export function schemaName(schema: Operand): string | undefined {
  return schema.isName ? schema.label : undefined;
}

/** A procedure's one input, of which the keys that the path does not take are in the query or else in the body. */
export function spreadInput(schema: Operand, isInQuery: boolean, pathParameters: string[]): Inputs {
  if (!isInQuery) return { body: schemaName(schema) };
  return { parameters: schemaParameters(schema, "query").filter(({ name }) => !pathParameters.includes(name)) };
}
