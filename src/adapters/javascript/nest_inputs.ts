// https://docs.nestjs.com/controllers#request-object
import type { Inputs } from "../../code/adapter/contract.ts";
import type { Declaration, Operand } from "../../code/adapter/views.ts";
import type { Parameter } from "../../inventory/types.ts";
import { inputsRead, typeName } from "../shared/handlers.ts";
import { NODE_REQUEST } from "./routing.ts";

const PLACES = { Query: "query", Headers: "header", Param: "path", ApiQuery: "query", ApiHeader: "header" } as const;
const MAX_DEPTH = 6;

/** What a handler's decorated parameters, and its reads of the raw request, say about the request. */
export function nestInputs(method: Declaration): Inputs {
  const declared = method.parameters.flatMap((parameter, position): Parameter[] => {
    if (parameter.annotation("Req", "Request")) {
      return inputsRead(method, { ...NODE_REQUEST, traced: [position] }).parameters ?? [];
    }
    const source = parameter.annotation("Query", "Headers", "Param");
    const place = source && PLACES[source.name as keyof typeof PLACES];
    if (!place) return [];
    const name = source.at(0).kind === "text" ? source.at(0).word : undefined;
    return name
      ? [toParameter(parameter, place, name)]
      : fieldsOf(parameter.type).map((field) => toParameter(field, place));
  });
  const documented = method.annotated("ApiQuery", "ApiHeader").flatMap((it): Parameter | [] => {
    const name = it.at("name").word;
    return name ? { name, in: PLACES[it.name as keyof typeof PLACES], required: it.at("required").flag ?? false } : [];
  });
  const body = method.parameters.find((it) => it.annotation("Body")?.at(0).kind !== "text" && it.annotation("Body"));
  return { parameters: [...declared, ...documented], body: body && typeName(body.type) };
}

function toParameter(
  source: Declaration,
  place: Parameter["in"],
  name = source.annotation("Expose")?.at("name").word ?? source.name,
): Parameter {
  const isOptional = source.has("optional") || source.value.exists || source.type.isNullable ||
    source.annotation("IsOptional");
  return { name, in: place, type: typeName(source.type), required: !isOptional };
}

/** The fields of a class, through the mapped types of `@nestjs/swagger` and `@nestjs/mapped-types`. */
function fieldsOf(type: Operand, depth = 0): Declaration[] {
  if (depth > MAX_DEPTH) return [];
  const { declaration } = type;
  if (declaration) {
    return [
      ...declaration.bases.flatMap((base) => fieldsOf(base, depth + 1)),
      ...declaration.ownFields.filter((it) => !it.has("static")),
    ];
  }
  const mapped = type.chain.at(-1);
  if (!mapped) return [];
  const fields = (mapped.name === "IntersectionType" ? mapped.positional : [mapped.at(0)]).flatMap((it) =>
    fieldsOf(it, depth + 1)
  );
  const listed = /^(Pick|Omit)Type$/.test(mapped.name) ? mapped.at(1).words : undefined;
  return fields.filter(({ name }) => !listed || listed.includes(name) === (mapped.name === "PickType"));
}
