// A route whose options declare the schemas of its parts. https://spec.openapis.org/oas/v3.1.0#request-body-object
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Input } from "../../../code/adapter/contract.ts";
import type { Route } from "../../../code/adapter/facts.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import { pathParameters } from "../../../inventory/path_template.ts";
import type { Body, Parameter, Reply, Schema } from "../../../inventory/types.ts";
import { isSuccess } from "../../shared/wire/documented.ts";
import { JSON_TYPE, MULTIPART_TYPE } from "../../shared/wire/replies.ts";
import { statusNamed } from "../../shared/wire/statuses.ts";
import { NOTHING } from "../wire/builder_makers.ts";
import { Builders, isBuilt } from "../wire/builders.ts";
import { isJsonSchema } from "../wire/json_schema.ts";
import { allOf, contentOf, omitting, propertiesIn } from "../wire/objects.ts";
import { ofSchemaOrClass } from "../wire/typescript.ts";

export type Place = Parameter["in"];

/** The schemas of a route. One that does not exist counts as not given. */
export interface Declared extends Partial<Record<Place, Operand>> {
  body?: Operand;
  mediaType?: string;
  /** One schema, or one for each status. */
  responses?: Operand;
}

const PLACES: Place[] = ["path", "query", "header", "cookie"];
/** These only make a schema fit for a document. */
const CONVERTS = /^(resolver|zodToJsonSchema|toJSONSchema|toJsonSchema|jsonContent\w*|contentJson)$/;

/** The keys of an object as parameters. */
export function parametersOf(whole: Schema, place: Place, cx: Context): Input[] {
  return propertiesIn(whole, cx).map(({ name, schema, required }) => (
    { name, in: place, type: [schema.type].flat()[0], required, toSchema: () => schema }
  ));
}

/** The name of a schema that is given by name. */
export function schemaName(schema: Operand | undefined): string | undefined {
  return schema?.exists && schema.isName ? schema.label : undefined;
}

/** A body that has a file is sent in parts. */
export function bodyOf(schema: Schema, cx: Context, mediaType?: string, required = true): Body {
  const hasFile = propertiesIn(schema, cx).some(({ schema }) => (schema.items ?? schema).format === "binary");
  return { mediaType: hasFile ? MULTIPART_TYPE : mediaType ?? JSON_TYPE, required, schema };
}

function unwrapped(value: Operand): Operand {
  const call = value.kind === "library" ? value.chain.at(-1) : undefined;
  return call && CONVERTS.test(call.name) ? (call.positional.length > 0 ? call.at(0) : call.receiver) : value;
}

/** The schema under each media type, of a schema or of what OpenAPI puts around one. */
function contentsIn(given: Operand): [mediaType: string | undefined, schema: Operand][] {
  const value = unwrapped(given);
  if (value.is("noBody") || value.kind === "absent") return [];
  if (value.is("otherResponse")) return [[value.call!.at("contentType").word, value.call!.at("body")]];
  if (value.kind !== "object" || isJsonSchema(value) || value.spreads.some(isBuilt)) return [[undefined, value]];
  const content = value.get("content");
  if (content.kind === "object" && !isJsonSchema(content)) {
    return content.entries.map(([mediaType, it]) => [mediaType, unwrapped(it.get("schema"))]);
  }
  if (value.get("schema").exists && value.get("description").kind !== "library") {
    return [[undefined, unwrapped(value.get("schema"))]];
  }
  const [spread] = value.spreads.filter((it) => unwrapped(it) !== it);
  if (spread) return [[undefined, unwrapped(spread)]];
  const isOnlyDescribed = value.get("description").kind === "text";
  return isOnlyDescribed ? [] : [[undefined, value]];
}

/** Joi and its like call every schema optional unless it says otherwise, so that tells nothing of a body. */
function isOptionalSchema(value: Operand, cx: Context): boolean {
  if (value.kind !== "library" || /joi|yup|fluent/i.test(value.origin ?? "")) return false;
  return new Builders(cx).shapeOf(value).isOptional === true;
}

export function requestIn(given: Operand, cx: Context, mediaType?: string): Body | undefined {
  const contents = contentsIn(given);
  const [type = mediaType, value] = contents.find(([type]) => type?.includes("json")) ?? contents[0] ?? [];
  if (!value) return undefined;
  const schema = ofSchemaOrClass(value, cx);
  const isOptional = given.get("required").flag === false || isOptionalSchema(value, cx);
  return schema === NOTHING ? undefined : bodyOf(schema, cx, type, !isOptional);
}

export function repliesWith(status: number, given: Operand, cx: Context): Reply[] {
  const replies = contentsIn(given).flatMap(([mediaType = JSON_TYPE, value]) => {
    const schema = ofSchemaOrClass(value, cx);
    return schema.type === "null" || status === 204 ? [] : { status, mediaType, schema };
  });
  return replies.length > 0 ? replies : [{ status }];
}

/** `2xx` stands for its first status. `default` has none. */
export function statusOfKey(key: string): number | undefined {
  return statusNamed(key.replace(/^(\d)xx$/i, (_, first) => `${first}00`).split(".").at(-1)!);
}

export function repliesIn(given: Operand | undefined, cx: Context): Reply[] {
  if (!given?.exists) return [];
  const isEmpty = given.kind === "object" && given.entries.length === 0 && given.spreads.length === 0;
  if (isEmpty) return [];
  const isByStatus = given.kind === "object" &&
    given.entries.some(([key]) => /^([1-5][\dx]{2}|default|\?)$/i.test(key) || /^[A-Z_]+$|\./.test(key));
  if (!isByStatus) return repliesWith(200, given, cx);
  return given.entries.flatMap(([key, value]) => {
    const status = statusOfKey(key);
    return status ? repliesWith(status, value, cx) : [];
  });
}

/** What is declared counts first. The handler's code adds the other errors, and success where none is declared. */
function besideDeclared(declared: Reply[], found: () => Reply[]): Reply[] {
  const hasSuccess = declared.some(isSuccess);
  return [
    ...declared,
    ...found().filter((it) => !(hasSuccess && isSuccess(it)) && declared.every(({ status }) => status !== it.status)),
  ];
}

export function declaredInputs(declared: Declared, cx: Context): Input[] {
  return PLACES.flatMap((place) =>
    declared[place]?.exists ? parametersOf(ofSchemaOrClass(unwrapped(declared[place]), cx), place, cx) : []
  );
}

/** A route with what is declared of it, before what its handler shows. */
export function withDeclared(route: Route, declare: () => Declared[], cx: Context): Route {
  const withBody = () => declare().find(({ body }) => body?.exists);
  return {
    ...route,
    inputs(names) {
      const read = route.inputs?.(names);
      const own = declare().flatMap((it) => declaredInputs(it, cx));
      return { parameters: [...own, ...read?.parameters ?? []], body: schemaName(withBody()?.body) ?? read?.body };
    },
    request(cx, target) {
      const declared = withBody();
      return declared ? requestIn(declared.body!, cx, declared.mediaType) : route.request?.(cx, target);
    },
    responses: (cx, target) =>
      besideDeclared(declare().flatMap((it) => repliesIn(it.responses, cx)), () => route.responses?.(cx, target) ?? []),
  };
}

/** A procedure's input, of which the keys that the path does not take are in the query or else in the body. */
export function spreadInput(inputs: Operand[], isInQuery: boolean, cx: Context): Pick<Route, "inputs" | "request"> {
  return {
    inputs(names) {
      if (!isInQuery && names.length === 0) return { body: schemaName(inputs[0]) };
      const keys = inputs.flatMap((it) => parametersOf(ofSchemaOrClass(it, cx), "query", cx));
      const parameters = keys.flatMap((it): Input | [] =>
        names.includes(it.name) ? { ...it, in: "path" } : isInQuery ? it : []
      );
      return { parameters, body: isInQuery ? undefined : schemaName(inputs[0]) };
    },
    request(cx, { path }) {
      const bodies = isInQuery ? [] : inputs.flatMap((it) => requestIn(it, cx) ?? []);
      if (bodies.length === 0) return undefined;
      const whole = allOf(bodies.map(({ schema }) => schema), cx);
      const inPath = pathParameters(path);
      const schema = inPath.length > 0 ? omitting(whole, inPath, cx) : whole;
      const { properties } = contentOf(schema, cx);
      return properties && Object.keys(properties).length === 0 ? undefined : { ...bodies[0]!, schema };
    },
  };
}
