// The inputs that a handler reads one by one, or binds to a struct.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Input } from "../../../code/adapter/contract.ts";
import type { Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration, Type } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import { lookUp, TEXT } from "../../shared/wire/classes.ts";
import { listOf, mapOf } from "../../shared/wire/compose.ts";
import { scalarOfText } from "../../shared/wire/keywords.ts";
import { scalarNamed } from "../../shared/wire/scalars.ts";
import { Wire } from "../../shared/wire/wire.ts";
import { encodingJson, schemaOfField } from "./encoding_json.ts";
import { callsBehind, type Exchange, isCarrier, memberIn, type Step } from "./exchange.ts";
import { isExported, isNotOptional, isRequired, tagOf } from "./tags.ts";

const MAX_EMBEDDED = 5;

/** `either` is the form of a request that has one, and else its query. */
type Place = Input["in"] | "form" | "either";
export type Read = Omit<Input, "in"> & { in: Place };

/** The methods that read one input by its name. */
const READERS: [member: RegExp, place: Place][] = [
  [
    /^(\.Ctx\.Input)?\.((Default|Get)?Query(Param(eters?)?)?(Int|Bool|Float|Arr(ay)?|Map)*(Err)?|URLParam\w*)$/,
    "query",
  ],
  [/^(\.Request|\.Req)?\.(URL\.Query|QueryParams|Queries|QueryArgs|Input|Params)\.(Get|Has|Peek)$/, "query"],
  [/^(\.Ctx)?(\.Request|\.Req)?\.(Header\.(Get|Values|Peek)|GetHeader|HeaderParameter|Input\.Header)$/, "header"],
  [/^(\.Ctx)?(\.Request)?\.(Cookies?|GetCookie)$/, "cookie"],
  [/\.((Default|Get)?PostForm(Array|Value|\.Get)?|PostValue\w*|FormFile|GetFile|GetUploadFile)$/, "form"],
  [/\.(FormValue|Form\.Get)$/, "either"],
];
/** The same for the methods whose names mean something else in other libraries. */
const OWN_READERS: [origin: RegExp, place: Place][] = [
  [/^net\/url\.Values\.(Get|Has)$|fiber\.Query$/, "query"],
  [/fiber\.Ctx\.Get$|fuego\.Context\w*\.Header$/, "header"],
  [/Controller\.Get(Strings?|U?[iI]nt\d*|Bool|Float)$|ghttp\.Request\.Get$/, "either"],
];
/** Browsers and proxies set these, and no caller chooses them. */
const TRANSPORT_HEADER =
  /^(user-agent|origin|referer|host|cookie|connection|upgrade|content-(length|encoding)|accept-(encoding|language)|if-modified-since|x-real-ip|(x-)?forwarded(-\w+)?|sec-.*|cf-.*)$/i;
const CONVERSIONS = new Map(
  Object.entries({ Atoi: "int", ParseInt: "int", ParseUint: "uint", ParseBool: "bool", ParseFloat: "float64" }),
);

/** The tags that a binder takes names from, each with its place. A field without any goes by its own name in `rest`. */
export interface Binding {
  tags: Record<string, Place>;
  rest?: Place;
  requires?(field: Declaration): boolean;
}

/** Tags that are named for their place. */
export const PLACE_TAGS: Binding = { tags: { path: "path", query: "query", header: "header", cookie: "cookie" } };
const GIN_QUERY: Binding = { tags: { form: "query" }, rest: "query" };
const BINDERS: [origin: RegExp, Binding][] = [
  [/gin\.Context\.(Should)?BindQuery$/, GIN_QUERY],
  [/\.((Should)?BindHeaders?|ReqHeaderParser|Bind\.Header|ReadHeaders)$/, {
    tags: { reqHeader: "header", header: "header" },
  }],
  [/\.((Should)?BindUri|BindPathParams|ParamsParser|Bind\.URI)$/, {
    tags: { uri: "path", param: "path", params: "path" },
  }],
  [/\.(QueryParser|Bind\.Query|BindQuery|ReadQuery)$/, { tags: { query: "query", url: "query" }, rest: "query" }],
  [/echo\.(Context\.Bind|[\w.]{0,60}BindQueryParams)$/, { tags: { query: "query", header: "header", param: "path" } }],
  [/RequestContext\.Bind(AndValidate)?$/, {
    tags: { query: "query", header: "header", path: "path", cookie: "cookie" },
  }],
  [/rest\/httpx\.Parse(Form|Headers|Path)?$/, {
    tags: { form: "either", header: "header", path: "path" },
    requires: isNotOptional,
  }],
];

function fieldsBound(type: Type, binding: Binding, depth: number): Read[] {
  return (depth < MAX_EMBEDDED && type.declaration?.ownFields || []).flatMap((field): Read | Read[] => {
    const own = type.typeOf(field);
    const tag = Object.keys(binding.tags).find((it) => field.annotation(it));
    const [given] = tag ? tagOf(field, tag) : [];
    if (!given && field.has("embedded")) return fieldsBound(own, binding, depth + 1);
    const place = tag ? binding.tags[tag] : field.annotation("uri", "header") ? undefined : binding.rest;
    if (!place || given === "-" || field.annotation("swaggerignore") || !isExported(field)) return [];
    // A struct among the inputs is filled field by field.
    const inner = own.declaration?.ownFields.some((it) => it.annotation(...Object.keys(binding.tags)));
    if (inner && !given) return fieldsBound(own, binding, depth + 1);
    const toSchema = (cx: Context) => schemaOfField(field, own.nonNull, new Wire(encodingJson, cx));
    return {
      name: given || field.name,
      in: place,
      type: field.type.label,
      required: (binding.requires ?? isRequired)(field),
      toSchema,
    };
  });
}

/** The inputs that fill a struct. */
export function boundTo(type: Type | undefined, binding: Binding): Read[] {
  return type ? fieldsBound(type, binding, 0) : [];
}

/** Binders that fill a struct from a map of values, such as gorilla/schema's. */
function bindingOfValues({ call }: Step): Binding | undefined {
  const isGiven = (part: RegExp) =>
    call.positional.flatMap((it) => [it, ...it.sources]).some((it) => part.test(memberIn(it.type.origin) ?? ""));
  if (!/^(Decode|Unmarshal|MapFormWithTag)$/.test(call.name) || call.positional.length < 2) return undefined;
  const place = isGiven(/\.Query$/) ? "query" : isGiven(/Form$/) ? "either" : undefined;
  return place && { tags: { schema: place, form: place, query: place, url: place }, rest: place };
}

function boundIn(step: Step, hasBody: boolean): Read[] {
  const bindsQuery = !hasBody && /gin\.Context\.(Should)?Bind$/.test(step.origin);
  const binding = bindsQuery ? GIN_QUERY : lookUp(BINDERS, step.origin) ?? bindingOfValues(step);
  return binding
    ? boundTo(step.call.positional.findLast((it) => !isCarrier(it) && it.type.declaration)?.type, binding)
    : [];
}

function typeRead(call: Invocation, { steps }: Exchange): string {
  const isThis = (other: Invocation) =>
    other.site.line === call.site.line && other.at(0)?.constant === call.at(0)?.constant;
  const conversion = steps.find((it) => CONVERSIONS.has(it.call.name) && callsBehind(it.call.at(0)).some(isThis));
  const named = /Int|Uint|Bool|Float|File/.exec(call.name)?.[0].toLowerCase() ?? call.typeArgs[0]?.name;
  return named ?? CONVERSIONS.get(conversion?.call.name ?? "") ?? "string";
}

function readIn({ call, member, origin }: Step, exchange: Exchange): Read[] {
  const place = lookUp(OWN_READERS, origin) ?? lookUp(READERS, member ?? "");
  if (!place) return [];
  const [key, fallback] = call.positional.filter((it) => !isCarrier(it));
  const name = key?.constant;
  if (typeof name !== "string" || (place === "header" && TRANSPORT_HEADER.test(name))) return [];
  function toSchema(): Schema {
    const one = scalarNamed(typeRead(call, exchange)) ?? TEXT;
    if (/(Arr(ay)?|Values|Strings|Parameters|Slice)$/.test(call.name)) return listOf(one);
    const given = fallback?.constant ?? "";
    if (call.name.endsWith("Map")) return mapOf(one);
    return given === "" ? one : { ...one, default: scalarOfText(String(given), one) };
  }
  return [{ name, in: place, required: call.name.endsWith("File"), toSchema }];
}

/** `query["tag"]` gives each value of a name. */
function indexedIn({ codes, steps }: Exchange): Read[] {
  const isQuery = (origin: string | undefined) => /\.(URL\.Query|QueryParams)$/.test(memberIn(origin) ?? "");
  if (!steps.some(({ origin }) => isQuery(origin))) return [];
  const isKey = ({ name, holder }: Expression) =>
    !/^(Get|Has|Set|Add|Del|Encode)$/.test(name) && isQuery(holder?.type.origin);
  return codes.flatMap((code) => code.references("*")).filter((it) => it.name && isKey(it))
    .map(({ name }) => ({ name, in: "query", required: false, toSchema: () => listOf(TEXT) }));
}

/** The parameters and the fields of a form that a handler reads. */
export function readsIn(exchange: Exchange, hasBody: boolean): Read[] {
  return [
    ...exchange.steps.flatMap((step) => [...boundIn(step, hasBody), ...readIn(step, exchange)]),
    ...indexedIn(exchange),
  ];
}

export function parametersAmong(reads: Read[], hasBody: boolean): Input[] {
  return reads.flatMap((it) => {
    const place = it.in === "either" ? (hasBody ? "form" : "query") : it.in;
    return place === "form" ? [] : { ...it, in: place };
  });
}
