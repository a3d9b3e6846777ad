// https://docs.spring.io/spring-framework/reference/web/webmvc/mvc-controller/ann-methods/arguments.html
import type { Inputs } from "../../code/adapter/contract.ts";
import type { Annotation, Declaration } from "../../code/adapter/views.ts";
import type { Parameter } from "../../inventory/types.ts";
import { inputsRead, typeName } from "../shared/handlers.ts";
import { documentedParameters, isOptional, isSimple, parametersOf, toParameter } from "./annotated.ts";
import { SERVLET_REQUEST } from "./servlets.ts";

const PLACES: Record<string, Parameter["in"]> = {
  RequestParam: "query",
  RequestHeader: "header",
  PathVariable: "path",
};
const NOT_FROM_THE_QUERY = [
  "RequestBody",
  "RequestPart",
  "AuthenticationPrincipal",
  "CookieValue",
  "RequestAttribute",
  "SessionAttribute",
  "Value",
  "CurrentSecurityContext",
  "MatrixVariable",
];
const PAGING = ["page", "size", "sort"];

function optionalQuery(name: string): Parameter {
  return { name, in: "query", required: false };
}

function annotatedParameter(parameter: Declaration, source: Annotation): Parameter[] {
  if (/Map$|HttpHeaders|MultipartFile/.test(parameter.type.name)) return [];
  const required = source.at("required").flag !== false && !source.at("defaultValue").exists && !isOptional(parameter);
  return [toParameter(parameter, PLACES[source.name]!, source, required)];
}

/** An annotation of the project's own stands for a resolver of its own. */
function isResolvedElsewhere(parameter: Declaration): boolean {
  return parameter.annotation(...NOT_FROM_THE_QUERY) !== undefined ||
    parameter.annotation("Parameter")?.at("hidden").flag === true ||
    parameter.annotations.some(({ value }) => value.declaration && !value.declaration.annotation("Constraint"));
}

function parametersFrom(parameter: Declaration, position: number, method: Declaration, isRead: boolean): Parameter[] {
  const { type } = parameter;
  const source = parameter.annotation(...Object.keys(PLACES));
  if (source) return annotatedParameter(parameter, source);
  if (isResolvedElsewhere(parameter)) return [];
  if (type.name === "Pageable") return PAGING.map(optionalQuery);
  if (type.name === "Sort") return [optionalQuery("sort")];
  if (/^(HttpServlet|Web|NativeWeb)Request$/.test(type.name)) {
    return inputsRead(method, { ...SERVLET_REQUEST, traced: [position] }).parameters ?? [];
  }
  if (isSimple(type)) return [toParameter(parameter, "query", undefined, false)];
  // Any other object is filled from the query, or for a form from the body.
  const fields = isRead || parameter.annotation("ParameterObject") ? type.declaration?.fields ?? [] : [];
  return fields.filter((it) => !it.has("static", "computed") && isSimple(it.type))
    .map((it) => toParameter(it, "query", undefined, false));
}

export function inputsOf(method: Declaration, verbs: string[]): Inputs {
  const parameters = parametersOf(method);
  const body = parameters.find((it) => it.annotation("RequestBody"));
  return {
    parameters: [
      ...parameters.flatMap((it, position) => parametersFrom(it, position, method, verbs.includes("GET"))),
      ...documentedParameters(method),
      ...method.annotation("PageableAsQueryParam") ? PAGING.map(optionalQuery) : [],
    ],
    body: body && typeName(body.type),
  };
}
