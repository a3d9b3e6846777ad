// What the annotations for API documents say: Swagger's of both generations, MicroProfile's, and Javalin's.
// https://github.com/swagger-api/swagger-core/wiki/Swagger-2.X---Annotations, https://javalin.io/plugins/openapi
import type { Args, Declaration, Operand } from "../../../code/adapter/views.ts";
import { isUnknown } from "../../../inventory/schemas.ts";
import type { Body, JsonType, Reply, Schema } from "../../../inventory/types.ts";
import { ANY_VALUE } from "../../shared/wire/classes.ts";
import { anyOf, bounded, listOf, mapOf, nullable, objectOf } from "../../shared/wire/compose.ts";
import { JSON_TYPE } from "../../shared/wire/replies.ts";
import { statusIn } from "../../shared/wire/statuses.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { type Bean, markOf } from "./beans.ts";
import { numberIn } from "./constraints.ts";
import { mediaTypeIn } from "./media_types.ts";

type Marked = Pick<Bean, "parts">;

const RESPONSES = ["ApiResponse", "APIResponse", "APIResponseSchema"];

/** The annotations in some arguments of another. */
export function callsIn(...given: Operand[]): Args[] {
  return given.filter(({ exists }) => exists).flatMap(({ items }) => items).flatMap(({ call }) => call ?? []);
}

function propertyMark(marked: Marked): Args | undefined {
  return markOf(marked, "Schema") ?? markOf(marked, "ApiModelProperty");
}

export function isHidden(marked: Marked): boolean {
  return propertyMark(marked)?.at("hidden").flag === true ||
    markOf(marked, "Hidden", "OpenApiIgnore") !== undefined;
}

export function isDocumentedRequired(marked: Marked): boolean | undefined {
  const given = propertyMark(marked);
  const mode = given?.at("requiredMode").name;
  return mode === "REQUIRED" ? true : mode === "NOT_REQUIRED" ? false : given?.at("required").flag || undefined;
}

function ofClassIn(given: Operand, wire: Wire): Schema | undefined {
  return given.exists && !/^(Void|Unit)$/.test(given.asType.name) ? wire.ofType(given.asType) : undefined;
}

/** A value that an annotation gives as a string, in the type of its schema. */
export function withTextDefault(schema: Schema, text: string | undefined): Schema {
  const [type] = [schema.type].flat();
  if (text === undefined || /^[$#]\{/.test(text) || type === "array") return schema;
  if (type === "boolean") return { ...schema, default: text === "true" };
  if (type !== "integer" && type !== "number") return { ...schema, default: text };
  return text !== "" && Number.isFinite(Number(text)) ? { ...schema, default: Number(text) } : schema;
}

/** The type that `@Schema` states in place of the declared one. */
function statedType(given: Args, declared: Schema, wire: Wire): Schema {
  const stated = given.at("type", "types").items[0];
  const type = /^(string|integer|number|boolean|array|object)$/i.exec(stated?.word ?? stated?.name ?? "")?.[0]
    .toLowerCase();
  const implementation = ofClassIn(given.at("implementation"), wire);
  const choices = given.at("oneOf", "anyOf");
  const properties = callsIn(given.at("properties")).filter(({ name }) => name === "SchemaProperty");
  const isList = declared.items !== undefined;
  if (choices.exists && !isList) return anyOf(choices.items.flatMap((it) => ofClassIn(it, wire) ?? []));
  if (implementation) {
    return (type === "array" || isList) && !implementation.items ? listOf(implementation) : implementation;
  }
  if (properties.length > 0 && isUnknown(declared)) return ofProperties(properties, wire);
  if (!type || (isList && type !== "array")) return declared;
  const actual = [(declared.$ref && type !== "object" ? wire.contentOf(declared) : declared).type].flat();
  if (actual.includes(type as JsonType) || (type === "object" && !isUnknown(declared))) return declared;
  return type === "array" ? listOf(ANY_VALUE) : type === "object" ? mapOf(ANY_VALUE) : { type: type as JsonType };
}

function ofProperties(properties: Args[], wire: Wire): Schema {
  return objectOf(properties.map((it) => ({
    name: it.at("name").word ?? "",
    schema: ofSchemaHolder(it, wire) ?? withAnnotation(ANY_VALUE, it, wire),
    required: false,
  })));
}

function withAnnotation(declared: Schema, given: Args, wire: Wire): Schema {
  const typed = statedType(given, declared, wire);
  const number = (name: string) => numberIn(given.at(name));
  const [least, most] = [number("minimum") ?? number("minLength"), number("maximum") ?? number("maxLength")];
  const [format, pattern, description] = ["format", "pattern", "description"].map((it) => given.at(it).word);
  const [access, cases] = [given.at("accessMode").name, given.at("allowableValues", "enumeration")];
  const schema: Schema = {
    ...typed.type ? bounded(typed, least, most) : typed,
    ...format && { format },
    ...pattern && { pattern },
    ...description && { description },
    ...given.name === "Schema" && cases.exists && typed.type === "string" && { enum: cases.words },
    ...(access === "READ_ONLY" || given.at("readOnly").flag) && { readOnly: true },
    ...(access === "WRITE_ONLY" || given.at("writeOnly").flag) && { writeOnly: true },
    ...given.at("deprecated").flag && { deprecated: true },
  };
  return withTextDefault(given.at("nullable").flag ? nullable(schema) : schema, given.at("defaultValue").word);
}

/** A schema with what `@Schema` on a class, a property or a parameter says. */
export function documentedSchema(schema: Schema, marked: Marked, wire: Wire): Schema {
  const given = propertyMark(marked) ?? markOf(marked, "Parameter")?.at("schema").call;
  // A base may list its heirs, and a class may name itself.
  const isOfClass = marked.parts[0]?.kind === "class" && given?.at("implementation", "oneOf", "anyOf").exists;
  const isRedundant = isOfClass && !isUnknown(schema);
  return given && !isRedundant ? withAnnotation(schema, given, wire) : schema;
}

/** The schema in `@Content`, `@Parameter` and the like. */
export function ofSchemaHolder(holder: Args, wire: Wire): Schema | undefined {
  if (holder.name === "OpenApiContent") {
    const properties = callsIn(holder.at("properties"));
    return ofClassIn(holder.at("from", 0), wire) ??
      (properties.length > 0 ? ofProperties(properties, wire) : undefined);
  }
  const [array, single] = [holder.at("array").call, holder.at("schema").call];
  const properties = callsIn(holder.at("schemaProperties"));
  if (array) return listOf(ofSchemaHolder(array, wire) ?? ANY_VALUE);
  if (properties.length > 0) return ofProperties(properties, wire);
  const schema = single && withAnnotation(ANY_VALUE, single, wire);
  return schema && !isUnknown(schema) ? schema : undefined;
}

function contentsOf(given: Operand, wire: Wire, fallback: string): Omit<Reply, "status">[] {
  return callsIn(given).flatMap((content) => {
    const schema = ofSchemaHolder(content, wire);
    const mediaType = mediaTypeIn(content.at("mediaType", "mimeType", "type"));
    return schema || mediaType ? { mediaType: mediaType ?? fallback, schema } : [];
  });
}

/** Swagger's first generation names a class, and the container around it. */
function ofResponseClass(given: Args, wire: Wire): Schema | undefined {
  const schema = ofClassIn(given.at("response", ...given.name === "APIResponseSchema" ? ["value", 0] : []), wire);
  const container = given.at("responseContainer").word?.toLowerCase();
  return schema && container ? (container === "map" ? mapOf : listOf)(schema) : schema;
}

export function repliesIn(responses: Args[], wire: Wire, mediaType = JSON_TYPE): Reply[] {
  return responses.flatMap((given) => {
    const isJavalin = given.name === "OpenApiResponse";
    const code = given.at("responseCode", "code", "status", ...isJavalin ? [0] : []);
    const schema = ofResponseClass(given, wire);
    const contents = schema
      ? [{ mediaType, schema }]
      : contentsOf(given.at("content", ...isJavalin ? [1] : []), wire, mediaType);
    const isDefault = !code.exists && contents.length > 0;
    const status = isDefault ? 200 : statusIn(code);
    return status ? (contents.length > 0 ? contents : [{}]).map((it) => ({ status, ...it })) : [];
  });
}

export function documentedReplies(method: Declaration, wire: Wire, mediaType?: string): Reply[] {
  const responsesOn = (marked: Declaration) => [
    ...marked.inherited(...RESPONSES),
    ...marked.inherited("ApiResponses", "APIResponses").flatMap((it) => callsIn(...it.positional, it.at("value"))),
    ...marked.inherited("Operation").flatMap((it) => callsIn(it.at("responses"))),
  ];
  const own = repliesIn(responsesOn(method), wire, mediaType);
  const summed = own.some(({ status, schema }) => status < 300 && schema) ? [] : method.inherited("ApiOperation");
  const all = [...repliesIn(summed.filter((it) => it.at("response").exists), wire, mediaType), ...own];
  const shared = repliesIn(method.owner ? responsesOn(method.owner) : [], wire, mediaType);
  return [...all, ...shared.filter(({ status }) => !all.some((it) => it.status === status))];
}

/** The body that an annotation such as `@RequestBody(content = …)` describes. */
export function bodyIn(given: Args | undefined, wire: Wire, fallback = JSON_TYPE): Body | undefined {
  const content = given?.at("content", ...given.name === "OpenApiRequestBody" ? [0] : []);
  const { schema, mediaType } = content && contentsOf(content, wire, fallback).find((it) => it.schema) || {};
  return schema && { mediaType: mediaType!, required: given!.at("required").flag ?? true, schema };
}

export function documentedBody(method: Declaration, wire: Wire, mediaType?: string): Body | undefined {
  const holders = method.lineage.flatMap((it) => [it, ...it.parameters]);
  const given = [
    ...holders.flatMap((it) =>
      it.annotations.filter((mark) => mark.at("content").exists && /RequestBody$/.test(mark.name))
    ),
    ...method.inherited("Operation").flatMap((it) => callsIn(it.at("requestBody"))),
  ];
  return bodyIn(given[0], wire, mediaType);
}
