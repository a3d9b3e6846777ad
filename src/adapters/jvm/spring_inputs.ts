// https://docs.spring.io/spring-framework/reference/web/webmvc/mvc-controller/ann-methods/arguments.html
import type { Context } from "../../code/adapter/adapter.ts";
import type { Contract, Input, Inputs } from "../../code/adapter/contract.ts";
import type { Annotation, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Body } from "../../inventory/types.ts";
import { inputsRead, typeName } from "../shared/handlers.ts";
import { statusIn } from "../shared/wire/statuses.ts";
import type { Wire } from "../shared/wire/wire.ts";
import {
  documentedParameters,
  isHiddenParameter,
  isOptional,
  isSimple,
  nameOf,
  pagingParameters,
  parametersOf,
  sortParameter,
  toParameter,
} from "./parameters.ts";
import { SERVLET_REQUEST } from "./servlets.ts";
import { documentedBody } from "./wire/api_annotations.ts";
import { mustBeGiven } from "./wire/constraints.ts";
import { bodyOf, type FormField, formOf, repliesOf } from "./wire/handler_bodies.ts";
import { mediaTypeIn } from "./wire/media_types.ts";
import { wireIn } from "./wire/project_wire.ts";

const PLACES: Record<string, Input["in"]> = {
  RequestParam: "query",
  RequestHeader: "header",
  PathVariable: "path",
  CookieValue: "cookie",
};
const NOT_FROM_THE_QUERY = [
  "RequestBody",
  "RequestPart",
  "AuthenticationPrincipal",
  "RequestAttribute",
  "SessionAttribute",
  "Value",
  "CurrentSecurityContext",
  "MatrixVariable",
];
const PAGING_SETTINGS = ["pageable.page-parameter", "pageable.size-parameter", "sort.sort-parameter"];
const MAX_NESTING = 2;

function isFile({ name, typeArgs }: Operand): boolean {
  return /^(MultipartFile|(File)?Part)$/.test(name) || typeArgs.some(isFile);
}

function isRequired(parameter: Declaration, source: Annotation | undefined): boolean {
  return source?.at("required").flag !== false && !source?.at("defaultValue").exists && !isOptional(parameter);
}

/** An annotation of the project's own stands for a resolver of its own. */
function isResolvedElsewhere(parameter: Declaration): boolean {
  return parameter.annotation(...NOT_FROM_THE_QUERY) !== undefined || isHiddenParameter(parameter) ||
    parameter.annotations.some(({ value }) =>
      value.declaration && !value.declaration.annotation("Constraint", "Parameter")
    );
}

/** The properties of an object that is filled from the query. Those of an inner object have its name before them. */
function boundProperties(type: Operand, prefix = "", depth = 0): Input[] {
  const fields = type.declaration?.fields.filter((it) => !it.has("static", "computed") && !isHiddenParameter(it)) ?? [];
  return fields.flatMap((field) => {
    const source = field.annotation("BindParam");
    const name = prefix + nameOf(field, source);
    if (isSimple(field.type)) return { ...toParameter(field, "query", source, mustBeGiven({ parts: [field] })), name };
    return depth < MAX_NESTING ? boundProperties(field.type, `${name}.`, depth + 1) : [];
  });
}

function paging(marked: Declaration, cx: Context): Input[] {
  const setting = (key: string) => cx.setting(cx.projectOf(marked.site.file), `spring.data.web.${key}`);
  const size = marked.annotation("PageableDefault");
  const usual = size ? size.at("size", "value", 0).number ?? 10 : Number(setting("pageable.default-page-size")) || 20;
  return pagingParameters(usual, PAGING_SETTINGS.map(setting));
}

function parametersFrom(
  parameter: Declaration,
  position: number,
  method: Declaration,
  isRead: boolean,
  cx: Context,
): Input[] {
  const { type } = parameter;
  const source = parameter.annotation(...Object.keys(PLACES));
  if (isFile(type) || (source && /Map$|HttpHeaders/.test(type.name))) return [];
  if (source) return [toParameter(parameter, PLACES[source.name]!, source, isRequired(parameter, source))];
  if (isResolvedElsewhere(parameter)) return [];
  if (type.name === "Pageable") return paging(parameter, cx);
  if (type.name === "Sort") return [sortParameter()];
  if (/^(HttpServlet|Web|NativeWeb)Request$/.test(type.name)) {
    return inputsRead(method, { ...SERVLET_REQUEST, traced: [position] }).parameters ?? [];
  }
  if (isSimple(type)) return [toParameter(parameter, "query", undefined, false)];
  // Any other object is filled from the query, or for a form from the body.
  return isRead || parameter.annotation("ParameterObject") ? boundProperties(type) : [];
}

/** Swagger has an annotation of the same name, which binds nothing. */
function bodyMark(parameter: Declaration): Annotation | undefined {
  return parameter.annotated("RequestBody").find((it) => !it.at("content", "description").exists);
}

function bodyParameter(method: Declaration): Declaration | undefined {
  return parametersOf(method).find((it) => bodyMark(it) || /^(Http|Request)Entity$/.test(it.type.name));
}

export function inputsOf(method: Declaration, verbs: string[], cx: Context): Inputs {
  const body = bodyParameter(method);
  const isRead = verbs.includes("GET") || verbs.includes("DELETE") || body !== undefined;
  return {
    parameters: [
      ...parametersOf(method).flatMap((it, position) => parametersFrom(it, position, method, isRead, cx)),
      ...documentedParameters(method),
      ...method.inherited("PageableAsQueryParam").length > 0 ? paging(method, cx) : [],
    ],
    body: body && typeName(body.type),
  };
}

function formField(source: Declaration, isPosted: boolean): FormField | [] {
  const mark = source.annotation("RequestPart", "RequestParam");
  if (mark?.name === "RequestPart" || isFile(source.type)) {
    return { name: nameOf(source, mark), source, required: isRequired(source, mark) };
  }
  const isObject = isPosted && !source.annotation(...Object.keys(PLACES), "ParameterObject") &&
    !isResolvedElsewhere(source);
  return isObject && source.type.declaration && !isSimple(source.type) ? { source, required: false } : [];
}

function requestOf(
  method: Declaration,
  isPosted: boolean,
  mediaType: string | undefined,
  wire: Wire,
): Body | undefined {
  const body = bodyParameter(method);
  return documentedBody(method, wire, mediaType) ??
    (body && bodyOf(body, wire, mediaType, isRequired(body, bodyMark(body)))) ??
    formOf(parametersOf(method).flatMap((it) => formField(it, isPosted)), wire, mediaType);
}

/** Whether a method's result is the answer, and not the name of a view. */
function sendsResult(method: Declaration): boolean {
  const isMarked = [method, method.owner!].some((it) => it.inherited("ResponseBody", "RestController").length > 0);
  return (isMarked && !/View$/.test(method.type.name)) || /(Response|Http)Entity/.test(method.resolvedType.label);
}

/** `mappings` are those of the method and of its class. */
export function contractOf(method: Declaration, mappings: (Annotation | undefined)[]): Contract {
  const stated = (key: string) => mappings.map((it) => mediaTypeIn(it?.at(key))).find(Boolean);
  return {
    request(cx, { project, method: verb }) {
      return requestOf(method, verb !== "DELETE", stated("consumes"), wireIn(project, cx, bodyParameter(method)));
    },
    responses(cx, { project }) {
      const [marked] = [method, method.owner!].flatMap((it) => it.inherited("ResponseStatus"));
      const status = (marked && statusIn(marked.at("code", "value", 0))) ?? 200;
      if (!sendsResult(method)) return marked ? [{ status }] : [];
      const defaults = { status, emptyStatus: status, mediaType: stated("produces"), textType: "text/plain" };
      return repliesOf(method, wireIn(project, cx, method), defaults);
    },
  };
}
