// https://learn.microsoft.com/aspnet/core/mvc/models/model-binding
import type { Context } from "../../code/adapter/adapter.ts";
import type { Contract, Input, Inputs } from "../../code/adapter/contract.ts";
import type { Args, Declaration, Operand, Type } from "../../code/adapter/views.ts";
import { pascalCase, words } from "../../formats/inflection.ts";
import type { Body, Schema } from "../../inventory/types.ts";
import { inputsRead, typeName } from "../shared/handlers.ts";
import { once } from "../shared/remembered.ts";
import { INTEGER, TEXT } from "../shared/wire/classes.ts";
import { listOf, objectOf, type Property } from "../shared/wire/compose.ts";
import { FORM_TYPE, JSON_TYPE, MULTIPART_TYPE } from "../shared/wire/replies.ts";
import type { Wire } from "../shared/wire/wire.ts";
import { boundLabel } from "./generics.ts";
import { annotated, isMarkedRequired } from "./wire/annotations.ts";
import { type Stack, wireAt } from "./wire/host_options.ts";
import { BYTES_TYPE, repliesOf } from "./wire/replies.ts";

const SIMPLE_TYPE =
  /^(string|String|char|bool|Boolean|u?int|U?Int(16|32|64)|u?long|u?short|s?byte|[dD]ouble|float|[dD]ecimal|Guid|Ulid|DateTime|DateTimeOffset|DateOnly|TimeOnly|TimeSpan|Uri|Version|DayOfWeek|Instant|Local(Date|Time|DateTime))$/;
const COLLECTION = /^(Array|I?List|IEnumerable|I?(ReadOnly)?Collection|IReadOnlyList|HashSet|ISet)$/;
/** What is known of the request at hand. The project's own may look just like data. */
const AMBIENT = /^(\w*(Context|Principal)|CancellationToken|HttpRe(quest|sponse)\w*|CurrentUser)$/;
const SERVICE = /^(I[A-Z]\w+|\w*(Services?|Manager|Client|Repository|Provider|Generator))$/;
const REGISTRATIONS =
  "Add*Scoped Add*Singleton Add*Transient TryAddScoped TryAddSingleton TryAddTransient AddHttpClient";
const PLACES: Record<string, Input["in"]> = {
  FromQuery: "query",
  FromUri: "query",
  FromHeader: "header",
  FromRoute: "path",
};
const NOT_IN_URL = ["FromBody", "FromForm", "FromServices", "FromKeyedServices", "BindNever"];
const MAX_DEPTH = 3;
/** What the requests of ABP inherit. */
const ABP_PAGING: [name: string, base: RegExp, schema: Schema][] = [
  ["Sorting", /^(Extensible)?PagedAndSortedResultRequestDto$/, TEXT],
  ["SkipCount", /^(Extensible)?Paged\w*ResultRequestDto$/, INTEGER],
  ["MaxResultCount", /^(Extensible)?(Paged\w*|Limited)ResultRequestDto$/, INTEGER],
];

/** Whether a value of a type is written as one string. A class says so with `TryParse` or a converter. */
export function isSimple(type: Operand): boolean {
  if (SIMPLE_TYPE.test(type.name)) return true;
  const declared = AMBIENT.test(type.name) ? undefined : type.declaration;
  return declared !== undefined &&
    (declared.has("enum") || !!declared.member("TryParse") || !!declared.annotation("TypeConverter"));
}

function isSimpleList(type: Operand): boolean {
  return COLLECTION.test(type.name) && type.typeArgs.every(isSimple);
}

const registeredNames = once((cx) =>
  new Set(
    cx.programIn(".").callsOf(REGISTRATIONS).flatMap((it) => [...it.typeArgs, ...it.positional]).map(({ name }) =>
      name
    ),
  )
);

/** Whether a class has values that a request can fill, and keeps no service to work with. */
function isData(declared: Declaration): boolean {
  const bound = boundProperties(declared);
  const isDependency = ({ type }: Declaration) =>
    /Context$|^ILogger$/.test(type.name) || (SERVICE.test(type.name) && !COLLECTION.test(type.name));
  return !declared.has("interface") && (declared.has("record") || bound.some(({ type }) => isSimple(type))) &&
    !declared.fields.some((it) => !it.has("public") && !bound.includes(it) && isDependency(it));
}

/** A name such as `Client` means a service, unless the project declares it as data and does not register it. */
function isService(type: Operand, cx: Context): boolean {
  if (AMBIENT.test(type.name)) return true;
  if (!SERVICE.test(type.name)) return false;
  return !type.declaration || !isData(type.declaration) || registeredNames(cx).has(type.name);
}

/** A list of interfaces is one of services. */
function isListOfObjects(type: Operand, cx: Context): boolean {
  return COLLECTION.test(type.name) && type.typeArgs.some((it) => !isSimple(it) && !isService(it, cx));
}

export function isFile({ name, typeArgs }: Operand): boolean {
  return /^IFormFile(Collection)?$/.test(name) || typeArgs.some(isFile);
}

/** The properties that a request can fill. */
export function boundProperties(type: Declaration | undefined): Declaration[] {
  const isSet = (it: Declaration) => it.has("settable") && it.has("public") && !it.has("static", "restricted setter");
  const fields = type?.fields.filter((it) => isSet(it) || it.has("parameter")) ?? [];
  return fields.filter((it) => !it.annotation("BindNever", "SwaggerIgnore"));
}

/** How the members of a handler are bound. */
interface Binding {
  pathNames: string[];
  /** Whether an object without an attribute is filled from the query, as in MVC without `[ApiController]`. */
  bindsObjects: boolean;
  /** Zero for a parameter, and more for the properties inside one. */
  depth: number;
  /** The place that the enclosing object is filled from. */
  inherited?: Input["in"];
  /** What stands before the names of the properties of an inner object. */
  prefix?: string;
  stack: Stack;
}

/** A library's constant for a header is spelled like it: `HeaderNames.IfMatch`. */
export function nameIn(given: Operand | undefined): string | undefined {
  return given?.word ??
    (given?.path.at(-2) === "HeaderNames" ? words(given.name).map(pascalCase).join("-") : undefined);
}

function asText(type: Type, wire: Wire): Schema {
  if (type.kind === "list") return listOf(asText(type.args[0]!, wire));
  return type.declaration && !type.declaration.has("enum") ? TEXT : wire.ofType(type.nonNull);
}

export function toParameter(
  source: Declaration,
  name: string,
  place: Input["in"],
  required: boolean,
  stack: Stack,
): Input {
  const toSchema = (cx: Context) => annotated(asText(source.resolvedType, wireAt(source.site.file, stack, cx)), source);
  return { name, in: place, type: typeName(source.type), required, toSchema };
}

function simpleParameter(
  source: Declaration,
  given: string | undefined,
  place: Input["in"] | undefined,
  binding: Binding,
): Input {
  const { type } = source;
  const name = (binding.prefix ?? "") + (given ?? source.name);
  const inPath = binding.pathNames.find((it) => it.toLowerCase() === name.toLowerCase());
  const isLenient = binding.stack === "controllers" ? type.name === "string" : type.name === "Array";
  const needsValue = binding.depth === 0 && !type.isNullable && !source.value.exists && !isLenient;
  const where = inPath && place !== "query" ? "path" : place ?? "query";
  return toParameter(source, inPath ?? name, where, isMarkedRequired(source) || needsValue, binding.stack);
}

function inheritedParameters({ name, declaration }: Operand): Input[] {
  const bases = declaration ? declaration.lineage.flatMap(({ bases }) => bases).map((it) => it.name) : [name];
  return ABP_PAGING.filter(([, base]) => bases.some((it) => base.test(it)))
    .map(([name, , schema]) => ({ name, in: "query", required: false, toSchema: () => schema }));
}

function parametersFrom(source: Declaration, binding: Binding, cx: Context): Input[] {
  const { bindsObjects, depth, inherited, prefix = "" } = binding;
  if (source.annotation(...NOT_IN_URL) || depth > MAX_DEPTH) return [];
  const { type } = source;
  const attribute = source.annotation(...Object.keys(PLACES));
  const place = attribute ? PLACES[attribute.name] : inherited;
  const given = nameIn(attribute?.at("Name") ?? source.annotation("BindProperty", "ModelBinder")?.at("Name"));
  const isBoundList = isSimpleList(type) && (place || bindsObjects || type.name === "Array");
  const isOpaque = place && !type.declaration && !isFile(type) && inheritedParameters(type).length === 0 &&
    (depth > 0 || type.typeArgs.length > 0);
  if (isSimple(type) || isBoundList || place === "header" || isOpaque) {
    return [simpleParameter(source, given, place, binding)];
  }
  if (source.annotation("AsParameters")) {
    return boundProperties(type.declaration).flatMap((it) =>
      parametersFrom(it, { ...binding, inherited: undefined }, cx)
    );
  }
  if (!place && !(depth === 0 && bindsObjects && !isService(type, cx))) return [];
  const own = depth > 0 ? given ?? source.name : given;
  const inner: Binding = {
    ...binding,
    depth: depth + 1,
    inherited: "query",
    prefix: own ? `${prefix}${own}.` : prefix,
  };
  return [
    ...boundProperties(type.declaration).flatMap((it) => parametersFrom(it, inner, cx)),
    ...inheritedParameters(type),
  ];
}

/** A handler's parameters, with the properties of each `[AsParameters]` in its place. */
function sourcesOf(handler: Declaration | undefined): Declaration[] {
  return handler?.parameters.flatMap((it) =>
    it.annotation("AsParameters") ? boundProperties(it.type.declaration) : it
  ) ?? [];
}

/** A handler is also given types that bind themselves, and services, which have no properties or are contexts. */
function isFilledWithoutBody(type: Declaration): boolean {
  if (type.member("BindAsync") || type.base("DbContext", "IdentityDbContext")) return true;
  return !type.fields.some((it) => it.has("property")) && !type.bases[0];
}

/** Whether the framework takes a parameter without an attribute for the body. */
function isInferredBody(source: Declaration, stack: Stack, cx: Context): boolean {
  const { type, annotations } = source;
  const isBound = annotations.some(({ name }) =>
    /^(From\w+|ModelBinder|\w+Trigger|Entity|Aggregate|Document|NotBody)$/.test(name)
  );
  if (isBound || isSimple(type) || isFile(type)) return false;
  if (isListOfObjects(type, cx) || (isSimpleList(type) && stack === "controllers")) return true;
  if (stack === "controllers") {
    return !isService(type, cx) || /Dictionary$/.test(type.name) || type.declaration?.has("record") === true;
  }
  const isFilled = type.declaration && isFilledWithoutBody(type.declaration);
  return !isService(type, cx) && !isFilled;
}

function bodyParameter(
  handler: Declaration | undefined,
  bindsObjects: boolean,
  stack: Stack,
  cx: Context,
): Declaration | undefined {
  const sources = sourcesOf(handler);
  return sources.find((it) => it.annotation("FromBody")) ??
    (bindsObjects ? undefined : sources.find((it) => isInferredBody(it, stack, cx)));
}

/** What a handler's parameters, and its reads of the request, say about the request. */
export function inputsOf(
  handler: Declaration | undefined,
  pathNames: string[],
  bindsObjects: boolean,
  stack: Stack,
  cx: Context,
): Inputs {
  const sources = handler?.parameters ?? [];
  const body = sources.find((it) => it.annotation("FromForm")) ?? bodyParameter(handler, bindsObjects, stack, cx);
  const traced = [
    "Request",
    ...sources.flatMap(({ type }, position) => /^Http(Context|Request(Data)?)$/.test(type.name) ? position : []),
  ];
  const read = handler?.uses("Query Headers")
    ? inputsRead(handler, { traced, query: /^(Request\.)?Query$/, header: /^(Request\.)?Headers$/ })
    : {};
  return {
    parameters: [
      ...sources.flatMap((it) => parametersFrom(it, { pathNames, bindsObjects, depth: 0, stack }, cx)),
      ...read.parameters ?? [],
    ],
    body: body && typeName(body.type) && boundLabel(body.type, handler!),
  };
}

/** The fields of a form that fill a parameter or a property. */
export function formFields(source: Declaration, wire: Wire, prefix = "", depth = 0): Property[] {
  const { type } = source;
  const name = prefix + (source.annotation("FromForm", "BindFrom")?.at("Name", 0).word ?? source.name);
  if (type.declaration && !isSimple(type) && depth < MAX_DEPTH) {
    const inForm = boundProperties(type.declaration).filter((it) => !it.annotation(...Object.keys(PLACES)));
    return inForm.flatMap((it) => formFields(it, wire, depth > 0 ? `${name}.` : "", depth + 1));
  }
  const required = isMarkedRequired(source) || (depth === 0 && !type.isNullable && !source.value.exists);
  return [{ name, schema: annotated(wire.ofType(source.resolvedType.nonNull), source), required }];
}

export function formOf(fields: Property[]): Body {
  const hasFile = fields.some(({ schema }) => (schema.items ?? schema).format === "binary");
  return {
    mediaType: hasFile ? MULTIPART_TYPE : FORM_TYPE,
    required: fields.some((it) => it.required),
    schema: objectOf(fields),
  };
}

export function jsonBodyOf(type: Type, wire: Wire, mediaType = JSON_TYPE): Body {
  const schema = wire.ofType(type.nonNull);
  const usual = schema.format === "binary" ? BYTES_TYPE : mediaType;
  return {
    mediaType: type.name === "JsonPatchDocument" ? "application/json-patch+json" : usual,
    required: !type.isNullable,
    schema,
  };
}

function requestOf(
  handler: Declaration | undefined,
  stack: Stack,
  bindsForms: boolean,
  wire: Wire,
  cx: Context,
): Body | undefined {
  const body = bodyParameter(handler, bindsForms, stack, cx);
  const isInForm = (it: Declaration) =>
    it.annotation("FromForm") || isFile(it.type) || (bindsForms && !body && isInferredBody(it, stack, cx));
  const fields = sourcesOf(handler).filter(isInForm).flatMap((it) => formFields(it, wire));
  if (fields.length > 0) return formOf(fields);
  const [read] = body ? [] : handler?.code?.calls("ReadFromJsonAsync") ?? [];
  const type = body?.resolvedType ?? read?.typeArgs[0];
  const stated = handler?.inherited("Consumes")[0]?.at(0).word;
  return type && { ...jsonBodyOf(type, wire, stated), ...body?.value.exists && { required: false } };
}

/**
 * `bindsForms` says that an object without an attribute is filled from a form. `stated` has the calls on an endpoint's
 * builder that describe it, such as `Accepts` and `Produces`.
 */
export function contractOf(
  handler: Declaration | undefined,
  stack: Stack,
  bindsForms = false,
  stated: Args[] = [],
): Contract {
  return {
    request(cx, { method }) {
      const wire = wireAt(handler?.site.file ?? "", stack, cx);
      const accepted = stated.find(({ name, typeArgs }) => name === "Accepts" && typeArgs.length > 0);
      if (accepted) {
        const type = accepted.typeArgs[0]!.asType;
        return jsonBodyOf(type, wire, accepted.at("contentType", 0).words.find((it) => it.includes("/")));
      }
      const hasNone = method === "DELETE" && (bindsForms || stack !== "controllers") &&
        !bodyParameter(handler, true, stack, cx);
      return hasNone ? undefined : requestOf(handler, stack, bindsForms, wire, cx);
    },
    responses: (cx) =>
      repliesOf(handler, wireAt(handler?.site.file ?? "", stack, cx), stated.filter(({ name }) => name !== "Accepts")),
  };
}
