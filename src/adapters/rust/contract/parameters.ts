// The parameters that a handler's extractors take, and those that its code reads by name.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Input } from "../../../code/adapter/contract.ts";
import type { Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration, Type } from "../../../code/adapter/views.ts";
import { kebabCase } from "../../../formats/inflection.ts";
import { pathParameters } from "../../../inventory/path_template.ts";
import { typeName } from "../../shared/handlers.ts";
import { INTEGER, TEXT } from "../../shared/wire/classes.ts";
import { Wire } from "../../shared/wire/wire.ts";
import { attributeOptions } from "../attributes.ts";
import type { Extractor } from "./extractors.ts";
import { derives, membersOf, schemaOfMember, serde } from "./serde.ts";

const MAX_FLATTENED = 4;
const STANDARD_HEADER =
  /^(authorization|user-agent|host|cookie|origin|referer|content-\w+|accept(-\w+)?|x-forwarded-\w+|x-real-ip)$/i;

type Place = Input["in"];

/** Whether a type is filled from several names. */
function hasNames({ declaration }: Type): boolean {
  return declaration !== undefined && !declaration.has("enum") &&
    declaration.ownFields.some(({ name }) => name !== "0");
}

function single(name: string, place: Place, type: Type, required = !type.isNullable): Input {
  return { name, in: place, type: type.label, required, toSchema: (cx) => new Wire(serde, cx).ofType(type.nonNull) };
}

/** The fields of a struct under the names that Serde or Rocket gives them. */
export function fieldsIn(type: Type, place: Place, depth = 0): Input[] {
  // https://docs.rs/dropshot/latest/dropshot/struct.PaginationParams.html
  if (type.origin?.endsWith("PaginationParams") && type.args[0]) {
    const paging = Object.entries({ limit: INTEGER, page_token: TEXT });
    return [
      ...paging.map(([name, it]) => ({ name, in: place, required: false, toSchema: () => it })),
      ...fieldsIn(type.args[0], place),
    ];
  }
  if (!hasNames(type) || depth > MAX_FLATTENED) return [];
  const isRocket = derives(type.declaration!, "FromForm");
  return membersOf(type).flatMap(({ field, type, name, required, isFlattened }) => {
    if (isFlattened) return fieldsIn(type, place, depth + 1);
    if (attributeOptions(field, "serde").has("skip_deserializing")) return [];
    const toSchema = (cx: Context) => schemaOfMember({ field, type: type.nonNull }, new Wire(serde, cx));
    return {
      name,
      in: place,
      type: typeName(field.type),
      required: required && !(isRocket && hasFormDefault(type)),
      toSchema,
    };
  });
}

/** https://rocket.rs/guide/v0.5/requests/#defaults */
function hasFormDefault(type: Type): boolean {
  return type.isNullable || type.kind === "list" || type.name === "bool";
}

/** poem-openapi and Salvo take one parameter under the name of the variable. */
function namedByVariable({ parameter, content }: Extractor, place: Place): Input {
  const options = attributeOptions(parameter, "oai");
  const isStatedOptional = parameter.type.typeArgs[1]?.flag === false;
  const required = !content!.isNullable && !options.has("default") && !isStatedOptional;
  const toSchema = (cx: Context) => schemaOfMember({ field: parameter, type: content!.nonNull }, new Wire(serde, cx));
  return { ...single(options.word("name") ?? parameter.name, place, content!, required), toSchema };
}

export function extractedBy(extractor: Extractor, path: string): Input[] {
  const { kind, parameter, content, isOptional } = extractor;
  if (!content || (kind !== "query" && kind !== "path" && kind !== "header" && kind !== "cookie")) return [];
  const isOneHeader = kind === "header" && parameter.resolvedType.origin?.startsWith("poem_openapi");
  if (!isOneHeader && (hasNames(content) || content.name === "PaginationParams")) {
    return fieldsIn(content, kind).map((it) => isOptional ? { ...it, required: false } : it);
  }
  if (/^(poem_openapi|salvo)/.test(parameter.resolvedType.origin ?? "") || parameter.type.name.endsWith("Param")) {
    return [namedByVariable(extractor, kind)];
  }
  if (kind === "header") {
    const name = kebabCase(content.name);
    return STANDARD_HEADER.test(name)
      ? []
      : [{ name, in: kind, type: content.name, required: !isOptional, toSchema: () => TEXT }];
  }
  const parts = content.kind === "tuple" ? content.args : [content];
  const names = kind === "path" && content.kind !== "map" ? pathParameters(path) : [];
  return names.length === parts.length ? names.map((name, at) => single(name, "path", parts[at]!)) : [];
}

/** Rocket's `<name>` is one parameter, and `?<name..>` the fields of its struct. */
export function namedInUri(template: string, handler: Declaration | undefined): Input[] {
  const queryStart = template.includes("?") ? template.indexOf("?") : Infinity;
  return [...template.matchAll(/<(\w+)(\.\.)?>/g)].flatMap(({ 1: name, 2: spreads, index }) => {
    const parameter = handler?.parameters.find((it) => it.name === name);
    if (!parameter) return [];
    const type = parameter.resolvedType;
    const place = index < queryStart ? "path" : "query";
    const own = { ...single(name!, place, type, !hasFormDefault(type)), type: typeName(parameter.type) };
    if (place === "path") return own;
    const givesFields = spreads || (hasNames(type) && derives(type.declaration!, "FromForm"));
    if (!givesFields) return own;
    return fieldsIn(type, "query").map((it) => spreads ? it : { ...it, name: `${name}.${it.name}` });
  });
}

/** The type that a call is told to give, as in `parse::<T>()` and `let x: T = parse()`. */
export function typeAskedOf(call: Invocation): Type | undefined {
  return call.typeArgs[0] ?? call.result.declaredAs;
}

function placeRead({ name, receiver }: Invocation, maps: string[]): Place | undefined {
  const isRequest = /^_?req(uest)?$/.test(receiver?.name ?? "");
  if (isRequest && /^(query|header|cookie)$/.test(name)) return name as Place;
  if (!/^get(_one|_private)?$/.test(name) || !receiver) return undefined;
  if (maps.includes(receiver.name)) return "query";
  if (/^(headers|header_map)$/.test(receiver.name)) return "header";
  return /^(jar|cookies|cookie_jar)$/.test(receiver.name) ? "cookie" : undefined;
}

/** What a handler reads by name: from its headers, its cookies, or a query that it takes as a map. */
export function readBy(handler: Declaration | undefined, extractors: Extractor[]): Input[] {
  const maps = extractors.filter(({ kind, content }) => kind === "query" && content?.kind === "map").map((it) =>
    it.parameter.name
  );
  const holdsRequest = ({ type }: Declaration) => /^(HeaderMap|(Http)?Request|\w*CookieJar|Cookies)$/.test(type.name);
  const code = maps.length > 0 || handler?.parameters.some(holdsRequest) ? handler?.code : undefined;
  return (code?.calls("get get_one get_private query header cookie parse_queries") ?? []).flatMap((call) => {
    const type = typeAskedOf(call);
    if (call.name === "parse_queries") return type ? fieldsIn(type, "query") : [];
    const [place, name] = [placeRead(call, maps), call.at(0)?.constant];
    if (!place || typeof name !== "string" || (place === "header" && STANDARD_HEADER.test(name))) return [];
    return call.typeArgs[0]
      ? single(name, place, type!, false)
      : { name, in: place, required: false, toSchema: () => TEXT };
  });
}
