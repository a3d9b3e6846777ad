// https://docs.nestjs.com/controllers, https://docs.nestjs.com/openapi/operations
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Contract, Input, Inputs } from "../../../code/adapter/contract.ts";
import type { Annotation, Declaration, Operand } from "../../../code/adapter/views.ts";
import { isUnknown, unknownSchema } from "../../../inventory/schemas.ts";
import type { Body, Reply, Schema } from "../../../inventory/types.ts";
import { enumOf, mapOf, nullable, objectOf } from "../../shared/wire/compose.ts";
import { isSuccess } from "../../shared/wire/documented.ts";
import { JSON_TYPE, jsonBody, jsonReply } from "../../shared/wire/replies.ts";
import { statusIn, statusNamed } from "../../shared/wire/statuses.ts";
import { isRequired, schemaOfVariable } from "../wire/classes.ts";
import { allOf } from "../wire/objects.ts";
import { documented, ofTypeOption } from "../wire/swagger.ts";
import { isTelling, ofSchemaOrClass, wireOf } from "../wire/typescript.ts";
import { bodyOf, parametersOf, type Place, repliesWith } from "./declared.ts";
import { type Bindings, boundInputs, boundRequest } from "./decorated.ts";
import { repliesOf } from "./handler_replies.ts";
import { intercepted } from "./nest_envelopes.ts";

const BINDINGS: Bindings = { places: { Query: "query", Headers: "header", Param: "path" }, body: "Body" };
const DOCUMENTED_PLACES: Record<string, Place> = {
  ApiQuery: "query",
  ApiHeader: "header",
  ApiHeaders: "header",
  ApiParam: "path",
};
const RESPONSES = [
  ...("Ok Created Accepted NoContent PartialContent MovedPermanently Found SeeOther NotModified TemporaryRedirect " +
    "PermanentRedirect BadRequest Unauthorized PaymentRequired Forbidden NotFound MethodNotAllowed NotAcceptable " +
    "RequestTimeout Conflict Gone PreconditionFailed PayloadTooLarge UnsupportedMediaType UnprocessableEntity " +
    "TooManyRequests InternalServerError NotImplemented BadGateway ServiceUnavailable GatewayTimeout").split(" "),
  "",
].map((name) => `Api${name}Response`);
// https://docs.nestjs.com/recipes/terminus
const INDICATORS = mapOf(
  objectOf([{ name: "status", schema: { type: "string" }, required: true }], "an indicator may add keys"),
);
const HEALTH = objectOf([
  { name: "status", schema: enumOf(["ok", "error", "shutting_down"]), required: true },
  { name: "info", schema: INDICATORS, required: false },
  { name: "error", schema: INDICATORS, required: false },
  { name: "details", schema: INDICATORS, required: true },
]);
const UNDECLARED = unknownSchema("its type is not declared");

/** A decorator for documents overrides what the parameter of its name declares. */
function documentedInputs(options: Operand, place: Place, bound: Input[], cx: Context): Input[] {
  const name = options.get("name").word;
  if (!name) return parametersOf(ofTypeOption(options.get("type"), wireOf(cx)) ?? UNDECLARED, place, cx);
  const own = bound.find((it) => it.in === place && it.name.toLowerCase() === name.toLowerCase());
  const declared = (): Schema => own?.toSchema?.(cx) ?? (place === "header" ? { type: "string" } : UNDECLARED);
  const required = options.get("required").flag ?? own?.required ?? place === "query";
  return [{ name, in: place, type: own?.type, required, toSchema: () => documented(declared(), options, wireOf(cx)) }];
}

export function nestInputs(controller: Declaration, method: Declaration, cx: Context): Inputs {
  const { parameters: bound = [], body } = boundInputs(method, BINDINGS, cx);
  const marks = [method, ...controller.lineage].flatMap((it) => it.annotated(...Object.keys(DOCUMENTED_PLACES)));
  const stated = marks.flatMap((mark) =>
    mark.at(0).items.flatMap((it) => documentedInputs(it, DOCUMENTED_PLACES[mark.name]!, bound, cx))
  );
  const restated = bound.map((own) => stated.find((it) => it.in === own.in && it.name === own.name) ?? own);
  return { parameters: [...restated, ...stated], body };
}

function requestOf(method: Declaration, cx: Context): Body | undefined {
  const [mark, bound] = [method.annotation("ApiBody"), boundRequest(method, BINDINGS, cx)];
  const mediaType = method.annotation("ApiConsumes")?.at(0).word ?? bound?.mediaType;
  if (!mark) return bound && { ...bound, mediaType: mediaType! };
  const stated = statedBy(mark, cx) ?? bound?.schema ?? UNDECLARED;
  return bodyOf(stated, cx, mediaType, mark.at("required").flag ?? true);
}

function statedBy(mark: Annotation, cx: Context): Schema | undefined {
  if (!mark.at("type", "schema", "enum").exists) return undefined;
  const { description: _, ...schema } = documented(UNDECLARED, mark.at(0), wireOf(cx));
  return schema;
}

function documentedReplies(mark: Annotation, fallback: number, mediaType: string, cx: Context): Reply[] {
  const given = mark.at("status");
  const status = statusNamed(mark.name.slice("Api".length, -"Response".length)) ??
    (given.exists ? statusIn(given) : fallback);
  if (!status) return [];
  if (mark.at("content").exists) return repliesWith(status, mark.at(0), cx);
  const schema = statedBy(mark, cx);
  return [schema ? { status, mediaType, schema } : { status }];
}

/** What the method itself sends. A serializer's class stands for what it returns. */
function ownReplies(method: Declaration, status: number, cx: Context): Reply[] {
  if (method.annotation("HealthCheck")) return [jsonReply(status, HEALTH), jsonReply(503, HEALTH)];
  const redirect = method.annotation("Redirect");
  if (redirect) return [{ status: statusIn(redirect.at(1)) ?? 302 }];
  if (method.annotation("Render", "Sse")) {
    return [{
      status,
      mediaType: method.annotation("Sse") ? "text/event-stream" : "text/html",
      schema: { type: "string" },
    }];
  }
  const serialized = method.annotation("ZodSerializerDto", "SerializeOptions")?.at("type", 0);
  if (serialized?.kind === "class" || serialized?.kind === "library") {
    return [jsonReply(status, ofSchemaOrClass(serialized, cx))];
  }
  const position = method.parameters.findIndex((it) => it.annotation("Res", "Response"));
  const passes = method.parameters[position]?.annotation("Res", "Response")?.at("passthrough").flag;
  return repliesOf(method, {
    status,
    responder: position < 0 ? undefined : position,
    returnsData: position < 0 || passes,
  }, cx);
}

/** A success that is documented without a schema has the one that the method gives. */
function responsesOf(
  controller: Declaration,
  method: Declaration,
  verb: string,
  asSent: (result: Schema) => Schema,
  cx: Context,
): Reply[] {
  const code = method.annotation("HttpCode");
  const status = (code && statusIn(code.at(0))) ?? (verb === "POST" ? 201 : 200);
  const mediaType = method.annotation("ApiProduces")?.at(0).word ?? JSON_TYPE;
  const stated = [method, controller].flatMap((it) => it.annotated(...RESPONSES, "ZodResponse"))
    .flatMap((mark) => documentedReplies(mark, status, mediaType, cx));
  const successes = stated.filter(isSuccess);
  if (successes.some(({ schema }) => schema && isTelling(schema, cx))) return stated;
  const [only, other] = successes;
  const answersItself = method.parameters.some((it) => it.annotation("Res", "Response")?.positional.length === 0);
  const isIntercepted = (it: Reply) => it.mediaType === JSON_TYPE && isSuccess(it) && !answersItself;
  const ownStatus = only && !other && !code ? only.status : status;
  const own = ownReplies(method, ownStatus, cx).map((it) =>
    it.schema && isIntercepted(it) ? { ...it, schema: asSent(it.schema) } : it
  );
  return [...stated, ...own.filter(({ schema }) => only?.status !== 204 || !isUnknown(schema))];
}

export function nestContract(controller: Declaration, method: Declaration, interceptors: Operand[] = []): Contract {
  return {
    request: (cx) => requestOf(method, cx),
    responses: (cx, target) =>
      responsesOf(controller, method, target.method, (it) => intercepted(it, interceptors, target, cx), cx),
  };
}

/** A GraphQL field's arguments and result. https://docs.nestjs.com/graphql/resolvers, https://typegraphql.com/docs/resolvers.html */
export function resolverContract(method: Declaration, field: Annotation): Contract {
  return {
    request(cx) {
      const parts = method.parameters.flatMap((parameter) => {
        const mark = parameter.annotation("Args", "Arg");
        if (!mark) return [];
        const name = mark.at(0).kind === "text" ? mark.at(0).word : mark.at("name").word;
        const schema = schemaOfVariable(parameter, parameter.resolvedType, wireOf(cx));
        return name ? objectOf([{ name, schema, required: isRequired(parameter) }]) : schema;
      });
      return parts.length > 0 ? jsonBody(allOf(parts, cx)) : undefined;
    },
    responses(cx) {
      const given = field.positional.find(({ kind }) => kind === "function");
      const schema = given && ofTypeOption(given, wireOf(cx));
      if (!schema) return repliesOf(method, { returnsData: true }, cx);
      return [jsonReply(200, field.at("nullable").flag ? nullable(schema) : schema)];
    },
  };
}
