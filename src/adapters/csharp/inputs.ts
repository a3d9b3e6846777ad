// https://learn.microsoft.com/aspnet/core/mvc/models/model-binding
import type { Inputs } from "../../code/adapter/contract.ts";
import type { Declaration, Operand } from "../../code/adapter/views.ts";
import type { Parameter } from "../../inventory/types.ts";
import { inputsRead, typeName } from "../shared/handlers.ts";
import { boundLabel } from "./generics.ts";

const SIMPLE_TYPE =
  /^(string|String|bool|Boolean|int|Int32|long|Int64|short|byte|double|float|decimal|Guid|DateTime|DateTimeOffset|DateOnly|TimeOnly|TimeSpan|Uri)$/;
const COLLECTION = /^(Array|I?List|IEnumerable|I?(ReadOnly)?Collection|IReadOnlyList|HashSet)$/;
const SERVICE =
  /^(I[A-Z]\w+|\w*(Context|Services?|Manager|Client|Repository|Principal|Provider|Generator)|CancellationToken|HttpRe(quest|sponse)|CurrentUser)$/;
const PLACES: Record<string, Parameter["in"]> = {
  FromQuery: "query",
  FromUri: "query",
  FromHeader: "header",
  FromRoute: "path",
};
const NOT_IN_URL = ["FromBody", "FromForm", "FromServices", "FromKeyedServices", "BindNever"];
const MAX_DEPTH = 3;

function isSimple(type: Operand): boolean {
  return SIMPLE_TYPE.test(type.name) || (!SERVICE.test(type.name) && (type.declaration?.has("enum") ?? false));
}

function isSimpleList(type: Operand): boolean {
  return COLLECTION.test(type.name) && type.typeArgs.every(isSimple);
}

/** A list of interfaces is one of services. */
function isListOfObjects(type: Operand): boolean {
  return COLLECTION.test(type.name) && type.typeArgs.some((it) => !isSimple(it) && !SERVICE.test(it.name));
}

function propertiesOf({ declaration }: Operand): Declaration[] {
  return declaration?.fields.filter((it) => (it.has("settable") && !it.has("static")) || it.has("parameter")) ?? [];
}

/** How the members of a handler are bound. */
interface Binding {
  pathNames: string[];
  /** Whether an object without an attribute is filled from the query, as in MVC without `[ApiController]`. */
  bindsObjects: boolean;
  /** Zero for a parameter, and more for the properties inside one. */
  depth: number;
  /** The place that the enclosing object is filled from. */
  inherited?: Parameter["in"];
}

function toParameter(
  source: Declaration,
  given: string | undefined,
  place: Parameter["in"] | undefined,
  binding: Binding,
): Parameter {
  const { type } = source;
  const name = given ?? source.name;
  const inPath = binding.pathNames.find((it) => it.toLowerCase() === name.toLowerCase());
  const isMarked = source.annotation("Required", "BindRequired") !== undefined;
  const needsValue = binding.depth === 0 && !type.isNullable && !source.value.exists && type.name !== "string";
  return {
    name: inPath ?? name,
    in: inPath && place !== "query" ? "path" : place ?? "query",
    type: typeName(type),
    required: isMarked || needsValue,
  };
}

function parametersFrom(source: Declaration, binding: Binding): Parameter[] {
  const { bindsObjects, depth, inherited } = binding;
  if (source.annotation(...NOT_IN_URL) || depth > MAX_DEPTH) return [];
  const { type } = source;
  const attribute = source.annotation(...Object.keys(PLACES));
  const place = attribute ? PLACES[attribute.name] : inherited;
  const isBoundList = isSimpleList(type) && (place || bindsObjects || type.name === "Array");
  if (isSimple(type) || isBoundList || place === "header") {
    return [toParameter(source, attribute?.at("Name").word, place, binding)];
  }
  const isSpread = source.annotation("AsParameters") !== undefined;
  const isBoundObject = depth === 0 && (place || (bindsObjects && !SERVICE.test(type.name)));
  const inner: Binding = { ...binding, depth: depth + 1, inherited: isSpread ? undefined : "query" };
  return isSpread || isBoundObject ? propertiesOf(type).flatMap((it) => parametersFrom(it, inner)) : [];
}

/** The parameters of a request whose properties are filled from the path and the query. */
export function propertyParameters(request: Operand, pathNames: string[]): Parameter[] {
  return propertiesOf(request).flatMap((it) => parametersFrom(it, { pathNames, bindsObjects: true, depth: 1 }));
}

/** What a handler's parameters, and its reads of the request, say about the request. */
export function inputsOf(handler: Declaration | undefined, pathNames: string[], bindsObjects: boolean): Inputs {
  const sources = handler?.parameters ?? [];
  const isBody = ({ type, annotations }: Declaration) =>
    annotations.length === 0 && !bindsObjects && !isSimple(type) && (!SERVICE.test(type.name) || isListOfObjects(type));
  const body = sources.find((it) => it.annotation("FromBody", "FromForm")) ?? sources.find(isBody);
  const traced = [
    "Request",
    ...sources.flatMap(({ type }, position) => /^Http(Context|Request)$/.test(type.name) ? position : []),
  ];
  const read = handler?.uses("Query Headers")
    ? inputsRead(handler, { traced, query: /^(Request\.)?Query$/, header: /^(Request\.)?Headers$/ })
    : {};
  return {
    parameters: [
      ...sources.flatMap((it) => parametersFrom(it, { pathNames, bindsObjects, depth: 0 })),
      ...read.parameters ?? [],
    ],
    body: body && typeName(body.type) && boundLabel(body.type, handler!),
  };
}
