// The inputs that a handler reads by name, from a request of Laravel, Symfony, PSR-7 and their kin.
import type { Input, Target } from "../../../code/adapter/contract.ts";
import type { Code, Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Body, Schema } from "../../../inventory/types.ts";
import { ANY_VALUE, BINARY, FLAG, INTEGER, lookUp, TEXT } from "../../shared/wire/classes.ts";
import { listOf, objectOf } from "../../shared/wire/compose.ts";
import { FORM_TYPE, JSON_TYPE, MULTIPART_TYPE } from "../../shared/wire/replies.ts";
import { schemaOfScalar } from "../../shared/wire/scalars.ts";

/** `either` is the body of a request that has one, and else its query. */
type Place = Input["in"] | "body" | "form" | "either";

export interface Read {
  name: string;
  in: Place;
  schema?: Schema;
}

const STANDARD_HEADER =
  /^(user-agent|origin|referer|host|cookie|accept(-\w+)?|content-\w+|x-(forwarded-\w+|real-ip|requested-with))$/i;
const METHODS: [name: RegExp, Place][] = [
  [/^(query|getQueryParam|getGet|getQuery)$/, "query"],
  [/^(header|getHeader(Line)?|get_header)$/, "header"],
  [/^(cookie|getCookie(Param)?)$/, "cookie"],
  [/^(post|json|getPost|getData|getParsedBodyParam|getBodyParam|getJsonVar|file|hasFile|getFile)$/, "body"],
  [
    /^(input|get|string|str|integer|float|boolean|date|enum|array|collect|has|filled|only|getParam|getVar|get_param)$/,
    "either",
  ],
];
/** The members and the methods that hold all inputs of a place. */
const BAGS: [name: RegExp, Place][] = [
  [/^(query|getQueryParams|get_query_params|_GET)$/, "query"],
  [/^headers$/, "header"],
  [/^(cookies|getCookieParams)$/, "cookie"],
  [/^(getPayload|getParsedBody|toArray|get_json_params)$/, "body"],
  [/^(request|files|getUploadedFiles|_POST)$/, "form"],
  [/^(all|getParams|get_params)$/, "either"],
];
const TYPES: [name: RegExp, Schema][] = [
  [/^(integer|getInt)$/, INTEGER],
  [/^(boolean|getBoolean)$/, FLAG],
  [/^float$/, { type: "number" }],
  [/^(string|str|getString|getAlpha|getAlnum|getDigits|date)$/, TEXT],
  [/^(array|collect|all)$/, listOf(ANY_VALUE)],
  [/^(file|hasFile|getFile)$/, BINARY],
];
const BAG_READERS = "get getInt getBoolean getString getAlpha getAlnum getDigits getEnum has all".split(" ");
const READERS = METHODS.map(([names]) =>
  names.source.replace(/\((Line|Param)\)\?/g, "*").slice(2, -2).replaceAll("|", " ")
).join(" ");

export const hasBody = ({ method }: Pick<Target, "method">): boolean => !/^(GET|HEAD|DELETE)$/.test(method);

function isRequest(value: Expression | undefined): boolean {
  if (!value) return false;
  const isBag = value.holder !== undefined && value.holder.name !== "this" && value.holder.name !== "app";
  return (/^(request|req|Request|getRequest)$/.test(value.name) && !isBag) ||
    (value.parameter !== undefined && /Request(Interface)?$/.test(value.type.name));
}

function bagOf(value: Expression | undefined): Place | undefined {
  return (value?.sources ?? []).map((it) => {
    if (it.call?.name === "json_decode") {
      return it.call.at(0)?.sources.some(({ name }) => /^get(Content|Body)/.test(name)) ? "body" : undefined;
    }
    if (it.call && it.call.positional.length > 0) return undefined;
    return it.name.startsWith("_") || isRequest(it.call?.receiver ?? it.holder) ? lookUp(BAGS, it.name) : undefined;
  }).find(Boolean);
}

function placeOf({ name, receiver }: Invocation): Place | undefined {
  if (name === "request" && !receiver) return "either";
  if (isRequest(receiver)) return lookUp(METHODS, name);
  return BAG_READERS.includes(name) ? bagOf(receiver) : undefined;
}

function readsOf(call: Invocation): Read[] {
  const { name, receiver, positional } = call;
  const place = placeOf(call);
  if (!place) return [];
  const keys = name === "only" ? positional.flatMap((it) => it.items ?? it) : positional.slice(0, 1);
  const fallback = name === "only" ? undefined : positional[1]?.constant ?? undefined;
  const typed = receiver?.name === "files" ? BINARY : lookUp(TYPES, name);
  const schema = fallback === undefined ? typed : { ...typed ?? schemaOfScalar(fallback), default: fallback };
  return keys.flatMap(({ constant }) => typeof constant === "string" ? { name: constant, in: place, schema } : []);
}

/** A method of a bag is a member of it, as a key is. */
function isCalled({ name, path, site }: Expression, code: Code): boolean {
  return code.calls(name).some(({ callee }) => callee.site.line === site.line && callee.path.join() === path.join());
}

export function readsIn(handler: Declaration | undefined): Read[] {
  const code = handler?.code;
  if (!code) return [];
  const calls = code.calls(`${READERS} ${BAG_READERS.join(" ")} request`);
  const hasBag = handler.uses("getQueryParams getParsedBody json_decode toArray getParams get_*params _GET _POST all");
  const indexed = (hasBag ? code.references("*") : []).flatMap((member) => {
    const { name, holder } = member;
    const place = name ? bagOf(holder) : undefined;
    return place && !isCalled(member, code) ? { name, in: place } : [];
  });
  return [...calls.flatMap(readsOf), ...indexed].filter((it) => it.in !== "header" || !STANDARD_HEADER.test(it.name));
}

/** `filter.name` is sent as `filter[name]`. */
function inBrackets(name: string): string {
  return name.replace(/\.([^.]*)/g, (_, key) => `[${key === "*" ? "" : key}]`);
}

export function parametersAmong(reads: Read[], target: Target): Input[] {
  const typedFirst = [...reads.filter((it) => it.schema), ...reads.filter((it) => !it.schema)];
  return typedFirst.flatMap(({ name, in: given, schema = TEXT }) => {
    const place = given === "either" && (!hasBody(target) || target.method === "ANY") ? "query" : given;
    if (place === "body" || place === "form" || place === "either" || target.path.includes(`{${name}}`)) return [];
    return { name: place === "query" ? inBrackets(name) : name, in: place, required: false, toSchema: () => schema };
  });
}

/** A body is multipart where it holds a file. */
export function bodyOf(schema: Schema, content: Schema = schema, mediaType = JSON_TYPE): Body {
  const hasFile = Object.values(content.properties ?? {}).some((it) => (it.items ?? it).format === "binary");
  return { mediaType: hasFile ? MULTIPART_TYPE : mediaType, required: true, schema };
}

export function bodyAmong(reads: Read[], target: Target): Body | undefined {
  const fields = reads.filter((it) => it.in === "body" || it.in === "form" || (it.in === "either" && hasBody(target)));
  const properties = [...fields.filter((it) => !it.schema), ...fields.filter((it) => it.schema)].map(
    ({ name, schema }) => {
      const [head = name, inner] = name.split(".");
      return {
        name: head,
        schema: inner === undefined && schema || unknownSchema("its type is not known"),
        required: false,
      };
    },
  );
  const schema = objectOf(properties, "its keys are read one by one");
  return fields.length > 0
    ? bodyOf(schema, schema, fields.every((it) => it.in === "form") ? FORM_TYPE : JSON_TYPE)
    : undefined;
}
