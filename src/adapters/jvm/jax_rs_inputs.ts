// https://jakarta.ee/specifications/restful-ws/4.0/jakarta-restful-ws-spec-4.0#resource_method
// https://quarkus.io/guides/rest#accessing-request-parameters
import type { Contract, Input, Inputs } from "../../code/adapter/contract.ts";
import type { Annotation, Declaration } from "../../code/adapter/views.ts";
import { pathParameters } from "../../inventory/path_template.ts";
import { typeName } from "../shared/handlers.ts";
import { statusIn } from "../shared/wire/statuses.ts";
import { documentedParameters, headerCase, isOptional, nameOf, parametersOf, toParameter } from "./parameters.ts";
import { documentedBody } from "./wire/api_annotations.ts";
import { isKotlin } from "./wire/beans.ts";
import { mustBeGiven } from "./wire/constraints.ts";
import { bodyOf, type FormField, formOf, repliesOf } from "./wire/handler_bodies.ts";
import { mediaTypeIn } from "./wire/media_types.ts";
import { wireIn } from "./wire/project_wire.ts";

const PLACES: Record<string, Input["in"]> = {
  QueryParam: "query",
  RestQuery: "query",
  HeaderParam: "header",
  RestHeader: "header",
  PathParam: "path",
  RestPath: "path",
  CookieParam: "cookie",
  RestCookie: "cookie",
};
const FORM_MARKS = ["FormParam", "RestForm", "FormDataParam"];
const INJECTED = /(?<!^Api)Param$|^Rest[A-Z]|^(Context|Suspended|Auth|Session|MultipartForm)$/;
/** Quarkus fills these without an annotation. */
const CONTEXT_TYPE = /^(UriInfo|HttpHeaders|SecurityContext|RoutingContext|HttpServer(Request|Response)|Sse\w*)$/;
const MAX_DEPTH = 6;

/** Quarkus needs no annotation on an object whose fields have them. */
function holdsParameters(source: Declaration): boolean {
  if (source.annotation("BeanParam", "MultipartForm")) return true;
  const isBare = source.kind === "parameter" && !source.annotations.some(({ name }) => INJECTED.test(name));
  return isBare &&
    (source.type.declaration?.ownFields ?? []).some((it) =>
      it.annotations.some(({ name }) => Object.hasOwn(PLACES, name) || FORM_MARKS.includes(name))
    );
}

/** Some variables, with the members of each object that holds parameters in its place. */
function spread(sources: Declaration[], depth = 0): Declaration[] {
  return sources.flatMap((source) => {
    const holder = depth < MAX_DEPTH && holdsParameters(source) ? source.type.declaration : undefined;
    return holder ? spread([...holder.fields, ...holder.member("constructor")?.parameters ?? []], depth + 1) : source;
  });
}

function isRequired(source: Declaration): boolean {
  return mustBeGiven({ parts: [source] }) || source.annotation("Parameter", "ApiParam")?.at("required").flag === true ||
    (isKotlin(source) && !isOptional(source));
}

function parameterFrom(source: Declaration, pathNames: string[]): Input | [] {
  const annotation = source.annotation(...Object.keys(PLACES));
  if (!annotation) {
    return source.kind === "parameter" && pathNames.includes(source.name) ? toParameter(source, "path") : [];
  }
  const parameter = toParameter(source, PLACES[annotation.name]!, annotation, isRequired(source));
  const isNamedByVariable = annotation.name === "RestHeader" && !annotation.at("value", 0).exists;
  return isNamedByVariable ? { ...parameter, name: headerCase(source.name) } : parameter;
}

/** The body is the parameter that nothing else fills. */
function bodyParameter(method: Declaration, pathNames: string[]): Declaration | undefined {
  const isFilled = ({ name, value }: Annotation) =>
    INJECTED.test(name) || (value.declaration && !value.declaration.annotation("Constraint"));
  return parametersOf(method).find((it) =>
    !it.annotations.some(isFilled) && !pathNames.includes(it.name) && !CONTEXT_TYPE.test(it.type.name) &&
    !holdsParameters(it)
  );
}

export function inputsOf(method: Declaration, type: Declaration, pathNames: string[]): Inputs {
  const body = bodyParameter(method, pathNames);
  const sources = spread([...parametersOf(method), ...type.fields]);
  return {
    parameters: [...sources.flatMap((it) => parameterFrom(it, pathNames)), ...documentedParameters(method)],
    body: body && typeName(body.type),
  };
}

function formField(source: Declaration): FormField | [] {
  const mark = source.annotation(...FORM_MARKS);
  const describesPart = /Disposition$/.test(source.type.name);
  return mark && !describesPart ? { name: nameOf(source, mark), source, required: isRequired(source) } : [];
}

/** The media type that a method or its class consumes or produces. */
export function statedMediaType(method: Declaration, name: "Consumes" | "Produces"): string | undefined {
  const [marked] = [method, method.owner!].flatMap((it) => it.inherited(name));
  return marked && mediaTypeIn(...marked.positional, marked.at("value"));
}

export function contractOf(method: Declaration): Contract {
  return {
    request(cx, { project, path }) {
      const body = bodyParameter(method, pathParameters(path));
      const [wire, mediaType] = [wireIn(project, cx, body), statedMediaType(method, "Consumes")];
      return formOf(spread(parametersOf(method)).flatMap(formField), wire, mediaType) ??
        documentedBody(method, wire, mediaType) ?? (body && bodyOf(body, wire, mediaType, !isOptional(body)));
    },
    responses(cx, { project }) {
      const [marked] = method.inherited("ResponseStatus");
      const status = marked && statusIn(marked.at("value", 0));
      const answersLater = method.parameters.some((it) => it.annotation("Suspended"));
      return repliesOf(method, wireIn(project, cx, method), {
        status: status ?? 200,
        emptyStatus: status ?? (answersLater ? 200 : 204),
        mediaType: statedMediaType(method, "Produces"),
        textType: "text/plain",
      });
    },
  };
}
