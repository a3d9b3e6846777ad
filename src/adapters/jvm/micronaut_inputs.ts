// https://docs.micronaut.io/latest/guide/#binding
import type { Contract, Input, Inputs } from "../../code/adapter/contract.ts";
import type { Annotation, Declaration } from "../../code/adapter/views.ts";
import { kebabCase } from "../../formats/inflection.ts";
import { pathParameters } from "../../inventory/path_template.ts";
import { typeName } from "../shared/handlers.ts";
import { JSON_TYPE } from "../shared/wire/replies.ts";
import { statusIn } from "../shared/wire/statuses.ts";
import { statedMediaType } from "./jax_rs_inputs.ts";
import {
  documentedParameters,
  isOptional,
  isSimple,
  nameOf,
  pagingParameters,
  parametersOf,
  toParameter,
} from "./parameters.ts";
import { documentedBody } from "./wire/api_annotations.ts";
import { bodyOf, type FormField, formOf, repliesOf } from "./wire/handler_bodies.ts";
import { mediaTypeIn } from "./wire/media_types.ts";
import { wireIn } from "./wire/project_wire.ts";

const PLACES: Record<string, Input["in"]> = {
  QueryValue: "query",
  Header: "header",
  PathVariable: "path",
  CookieValue: "cookie",
};
const DEFAULT_PAGE_SIZE = 100;

function annotatedParameter(source: Declaration, annotation: Annotation): Input {
  const required = annotation.at("defaultValue").exists ? false : undefined;
  const parameter = toParameter(source, PLACES[annotation.name]!, annotation, required);
  const isNamedByVariable = annotation.name === "Header" && !annotation.at("name", "value", 0).exists;
  return isNamedByVariable ? { ...parameter, name: kebabCase(source.name) } : parameter;
}

/** An argument without an annotation comes from the path, else from the query where the template or the verb says so. */
function parametersFrom(source: Declaration, pathNames: string[], inTemplate: string[], isRead: boolean): Input[] {
  const { name, type } = source;
  const annotation = source.annotation(...Object.keys(PLACES));
  if (type.name === "Pageable") return pagingParameters(DEFAULT_PAGE_SIZE);
  const fields = inTemplate.includes(name) && !isSimple(type) ? type.declaration?.fields : undefined;
  if (fields) return fields.filter((it) => !it.has("static")).map((it) => toParameter(it, "query", undefined, false));
  if (annotation) return [annotatedParameter(source, annotation)];
  if (pathNames.includes(name)) return [toParameter(source, "path")];
  const isQuery = (isRead || inTemplate.includes(name)) && !source.annotation("RequestAttribute", "Body", "Part");
  return isQuery && isSimple(type) ? [toParameter(source, "query")] : [];
}

export function inputsOf(method: Declaration, pathNames: string[], inTemplate: string[], isRead: boolean): Inputs {
  const sources = parametersOf(method);
  const body = sources.find((it) => it.annotation("Body"));
  const parameters = sources.flatMap((it) => it.annotation("RequestBean") ? it.type.declaration?.fields ?? [] : it)
    .flatMap((source) => parametersFrom(source, pathNames, inTemplate, isRead));
  return { parameters: [...parameters, ...documentedParameters(method)], body: body && typeName(body.type) };
}

/** An argument that nothing else fills is one property of the body, or if it is an object, all of it. */
function bodyPart(source: Declaration, inUrl: string[]): FormField | [] {
  if (inUrl.includes(source.name) || source.annotation(...Object.keys(PLACES), "RequestAttribute", "RequestBean")) {
    return [];
  }
  const [mark, required] = [source.annotation("Part", "Body"), !isOptional(source)];
  const isFile = [source.type, ...source.type.typeArgs].some(({ name }) => name.endsWith("FileUpload"));
  if (mark || isSimple(source.type) || isFile) {
    return { name: nameOf(source, mark), source, required };
  }
  return source.type.declaration && !source.type.declaration.has("interface") ? { source, required } : [];
}

export function contractOf(method: Declaration, mapping: Annotation, inTemplate: string[]): Contract {
  const stated = (name: "Consumes" | "Produces") =>
    mediaTypeIn(mapping.at(name.toLowerCase(), "processes")) ?? statedMediaType(method, name);
  return {
    request(cx, { project, path, method: verb }) {
      const [wire, mediaType] = [wireIn(project, cx), stated("Consumes") ?? JSON_TYPE];
      const whole = parametersOf(method).find((it) => it.annotation("Body")?.at("value", 0).exists === false);
      if (whole) return documentedBody(method, wire, mediaType) ?? bodyOf(whole, wire, mediaType, !isOptional(whole));
      const inUrl = [...pathParameters(path), ...inTemplate];
      const parts = verb === "DELETE" ? [] : parametersOf(method).flatMap((it) => bodyPart(it, inUrl));
      const form = formOf(parts, wire, mediaType);
      return form && { ...form, mediaType };
    },
    responses(cx, { project }) {
      const [marked] = method.inherited("Status");
      const status = (marked && statusIn(marked.at("value", 0))) ?? 200;
      const defaults = { status, emptyStatus: status, mediaType: stated("Produces"), textType: JSON_TYPE };
      return repliesOf(method, wireIn(project, cx, method), defaults);
    },
  };
}
