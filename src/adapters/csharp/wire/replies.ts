// What a handler answers: https://learn.microsoft.com/aspnet/core/web-api/action-return-types,
// https://learn.microsoft.com/aspnet/core/fundamentals/minimal-apis/responses
import type { Code, Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Args, Declaration, Operand, Type } from "../../../code/adapter/views.ts";
import { isUnknown, unknownSchema } from "../../../inventory/schemas.ts";
import type { Reply, Schema } from "../../../inventory/types.ts";
import { BINARY, lookUp, PROBLEM, TEXT } from "../../shared/wire/classes.ts";
import { isSuccess, withDocumented } from "../../shared/wire/documented.ts";
import { JSON_TYPE } from "../../shared/wire/replies.ts";
import { statusesOf, statusIn, statusNamed } from "../../shared/wire/statuses.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { VALIDATION_PROBLEM } from "./library_types.ts";

export const BYTES_TYPE = "application/octet-stream";
const PROBLEM_TYPE = "application/problem+json";
const MAKERS =
  "Ok* Created* Accepted* NoContent* BadRequest* NotFound* Conflict* Unauthorized* Forbid* UnprocessableEntity* InternalServerError " +
  "StatusCode* ObjectResult Json JsonResult Problem ValidationProblem File* PhysicalFile Bytes Stream Content Text Redirect* LocalRedirect Challenge";
const UNTYPED_RESULT =
  /^(I(Http)?ActionResult|I?Result|ActionResult|(\w*Object|Json|Content|StatusCode)Result|HttpResponse(Message|Data))$/;
const NOTHING = /^(void|Task|ValueTask)$/;
const MAX_HELPER_DEPTH = 3;

const PROBLEM_REPLY: Reply = { status: 500, mediaType: PROBLEM_TYPE, schema: PROBLEM };
const VALIDATION_REPLY: Reply = { status: 400, mediaType: PROBLEM_TYPE, schema: VALIDATION_PROBLEM };

/** The results whose names alone say all. */
const FIXED: [RegExp, Reply][] = [
  [/^ValidationProblem$/, VALIDATION_REPLY],
  [/^Problem$/, PROBLEM_REPLY],
  [/^((Physical|Virtual)?File(Content|Stream)?|(Push)?Stream|Bytes)$/, {
    status: 200,
    mediaType: BYTES_TYPE,
    schema: BINARY,
  }],
  [/^(Content|Text)$/, { status: 200, mediaType: "text/plain", schema: TEXT }],
  [/^(Local)?Redirect\w*Permanent$/, { status: 301 }],
  [/^(Local)?Redirect/, { status: 302 }],
  [/^Challenge$/, { status: 401 }],
];

/** `Created` for `CreatedAtActionResult`. */
function stemOf(name: string): string {
  return name.replace(/(Object|Http)?Result$/, "").replace(/At(Action|Route)?$/, "");
}

export function replyOf(status: number, schema: Schema | undefined, mediaType?: string): Reply {
  if (!schema) return { status };
  const isFile = schema.format === "binary";
  return { status, mediaType: mediaType ?? (isFile ? BYTES_TYPE : JSON_TYPE), schema };
}

/** The answers in a type such as `Results<Ok<Todo>, NotFound>`. Undefined for a type that is no result. */
export function typedResults(type: Type, wire: Wire): Reply[] | undefined {
  if (type.kind !== "named" || type.declaration) return undefined;
  if (type.name === "Results") return type.args.flatMap((it) => typedResults(it, wire) ?? []);
  const stem = stemOf(type.name);
  const fixed = lookUp(FIXED, stem);
  const status = stem === "Json" && type.args[0] ? 200 : statusNamed(stem);
  if (fixed || !status || type.name.endsWith("ObjectResult")) return fixed && [fixed];
  return [replyOf(status, type.args[0] && wire.ofType(type.args[0]))];
}

/** The argument that is sent. Before it may stand a status or an address, and what routes to that. */
function valueIn(call: Invocation, stem: string): Expression | undefined {
  const { positional, name } = call;
  const given = call.at("value", "data", "error");
  if (given || stem === "Forbid") return given;
  if (!/^(Created|Accepted|StatusCode)$/.test(stem)) return positional[0];
  const isTypedFirst = name.endsWith("AtRoute") && call.callee.path.length > 1;
  if (isTypedFirst) return call.callee.path[0] === "TypedResults" ? positional[0] : positional[2];
  const isAlone = stem === "Accepted" && call.callee.path.length === 1 && positional[0]?.type.declaration;
  return positional.length > 1 || isAlone ? positional.at(-1) : undefined;
}

function madeBy(call: Invocation, wire: Wire, declared: Schema | undefined): Reply[] {
  const stem = stemOf(call.name);
  const stated = call.at("statusCode", ...stem === "StatusCode" ? [0] : []);
  const fixed = lookUp(FIXED, stem);
  const statuses = stated
    ? statusesOf(stated)
    : [fixed?.status ?? (/^(Json|Object|)$/.test(stem) ? 200 : statusNamed(stem)) ?? []].flat();
  const value = fixed ? undefined : valueIn(call, stem);
  return statuses.map((status) => {
    if (status === 200 && declared) return replyOf(status, declared);
    if (fixed || !value || value.constant === null) return { ...fixed, status };
    return replyOf(status, (isSuccess({ status }) ? declared : undefined) ?? wire.ofValue(value));
  });
}

function isMaker({ callee: { path }, declaration }: Invocation): boolean {
  const isOwn = path.length === 1 || /^(this|super|Results|TypedResults)$/.test(path.at(-2)!);
  return isOwn && !declaration && !/^File(Stream|Info)$/.test(path.at(-1)!);
}

function isResult(type: Type): boolean {
  return !type.declaration && (UNTYPED_RESULT.test(type.name) || type.name === "Results");
}

/** The answers that some code makes, also in the helpers whose results it returns. */
export function madeIn(code: Code, wire: Wire, declared?: Schema, depth = 0): Reply[] {
  const returned = depth < MAX_HELPER_DEPTH ? code.results.flatMap(({ sources }) => sources) : [];
  const helpers = returned.flatMap(({ call }) =>
    call?.declaration && isResult(call.declaration.resolvedType) ? call.code ?? [] : []
  );
  return [
    ...code.ownCalls(MAKERS).filter(isMaker).filter((it) => !it.result.type.declaration).flatMap((it) =>
      madeBy(it, wire, declared)
    ),
    ...helpers.flatMap((it) => madeIn(it, wire, declared, depth + 1)),
  ];
}

function returnsPlainValue(code: Code): boolean {
  const makers = new Set(code.ownCalls(MAKERS).map(({ name }) => name));
  return code.results.flatMap(({ sources }) => sources).some(({ call, type }) =>
    !call || (!makers.has(call.name) && !isResult(type))
  );
}

function ofResultType(type: Type, code: Code | undefined, wire: Wire): Reply[] {
  const content = type.name === "ActionResult" ? type.args[0] : undefined;
  const declared = content && wire.ofType(content.nonNull);
  const made = code ? madeIn(code, wire, declared && !isUnknown(declared) ? declared : undefined) : [];
  if (declared) return made.some(isSuccess) && !returnsPlainValue(code!) ? made : [replyOf(200, declared), ...made];
  if (made.some(({ status }) => status < 400) || code?.ownCalls("View PartialView").length) return made;
  return [replyOf(200, unknownSchema("what its result holds is not known")), ...made];
}

function repliesInCode(handler: Declaration, wire: Wire): Reply[] {
  const { code } = handler;
  const type = handler.resolvedType.nonNull;
  const isDeclared = handler.type.exists;
  if (isDeclared ? NOTHING.test(type.name) : !handler.returnsValue) return [{ status: 200 }];
  const typed = isDeclared ? typedResults(type, wire) : undefined;
  if (typed) return typed;
  if (isResult(type) || (!isDeclared && code?.ownCalls(MAKERS).some(isMaker))) return ofResultType(type, code, wire);
  const declared = wire.ofType(type);
  const isLoose = !isDeclared || isUnknown(declared.items ?? declared);
  const returned = isLoose ? code?.results.map((it) => wire.ofValue(it)).filter((it) => !isUnknown(it)) ?? [] : [];
  const isText = type.name === "string" || typeof type.value === "string";
  return (returned.length > 0 ? returned : [declared]).map((it) => replyOf(200, it, isText ? "text/plain" : undefined));
}

/** A number, a constant such as `StatusCodes.Status200OK`, or one that is imported by itself. */
function isStatus({ path, number }: Operand): boolean {
  if (number !== undefined) return true;
  return (path.length > 1 && /Status/.test(path.join("."))) || /^Status\d/.test(path[0] ?? "");
}

/** What `[ProducesResponseType]`, `.Produces<T>()` and the like say. */
export function documentedBy(given: Args, wire: Wire): Reply[] {
  const stated = [given.at("statusCode", "StatusCode"), ...given.positional].filter(({ exists }) => exists);
  const status = stated.filter(isStatus).map(statusIn).find(Boolean);
  if (given.name === "ProducesValidationProblem") return [{ ...VALIDATION_REPLY, status: status ?? 400 }];
  if (given.name === "ProducesProblem") return status ? [{ ...PROBLEM_REPLY, status }] : [];
  const types = [...given.typeArgs, given.at("Type", "type", "responseType", "bodyType"), ...given.positional];
  const named = types.find((it) =>
    it.exists && !isStatus(it) && it.kind !== "text" && it.kind !== "absent" && it.path[0] !== "MediaTypeNames"
  );
  const schema = named && named.name !== "void" ? wire.ofType(named.asType.nonNull) : undefined;
  const mediaType = [given.at("contentType"), ...given.positional].map(({ word }) => word).find((it) =>
    /^\w+\/[\w.+-]+$/.test(it ?? "")
  );
  return status || schema ? [replyOf(status ?? 200, schema, mediaType)] : [];
}

const ATTRIBUTES = [
  "ProducesResponseType",
  "Produces",
  "SwaggerResponse",
  "ResponseType",
  "OpenApiResponseWithBody",
  "OpenApiResponseWithoutBody",
];

/** `stated` are the calls on an endpoint's builder that describe its answers. */
export function repliesOf(handler: Declaration | undefined, wire: Wire, stated: Args[] = []): Reply[] {
  const own = [...handler?.inherited(...ATTRIBUTES) ?? [], ...stated].flatMap((it) => documentedBy(it, wire));
  const shared = (handler?.name ? handler.owner?.inherited(...ATTRIBUTES) ?? [] : []).flatMap((it) =>
    documentedBy(it, wire)
  );
  const documented = [...own, ...shared.filter(({ status }) => !own.some((it) => it.status === status))];
  return withDocumented(documented, handler?.kind === "function" ? repliesInCode(handler, wire) : []);
}
