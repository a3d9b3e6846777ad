// What a handler sends: by the methods of a response, by returning one, by returning data, or by assigning a body.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Code, Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Reply, Schema } from "../../../inventory/types.ts";
import { jsonReply } from "../../shared/wire/replies.ts";
import { statusesOf, statusNamed } from "../../shared/wire/statuses.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { BINARY, withoutNull } from "../wire/objects.ts";
import { isTelling, wireOf } from "../wire/typescript.ts";

/** How a framework's handlers answer. */
export interface Manner {
  /** The position of the parameter that has `json` and `send`. */
  responder?: number;
  /** Whether a value that is returned is sent as JSON. */
  returnsData?: boolean;
  /** Whether a value that is assigned to `body` is. */
  assignsBody?: boolean;
  /** The status of an answer that names none. */
  status?: number;
}

const SENDS =
  "json jsonp send sendStatus end redirect render sendFile download ok created accepted noContent badRequest unauthorized forbidden notFound conflict";
const SETS_STATUS = "status code writeHead";
const RAISES = "*Exception TRPCError createError throw error badRequest unauthorized forbidden notFound conflict";
const HAS_ERRORS = /^(@nestjs\/common|hono\/http-exception|@trpc\/server|@sveltejs\/kit|(@hapi\/)?boom|http-errors)\b/;
const MAX_CHAIN = 12;
const TEXT: Schema = { type: "string" };
/** The lines between a status and the body that it is set for. */
const MAX_DISTANCE = 2;

/** A call and those that its receiver is made by, the last first. */
function chainOf(last: Invocation): Invocation[] {
  const chain = [last];
  for (const { receiver } of chain) if (receiver?.call && chain.length < MAX_CHAIN) chain.push(receiver.call);
  return chain;
}

function isOnResponder(call: Invocation, position: number | undefined): boolean {
  const root = chainOf(call).at(-1)!.receiver;
  const isResponder = (it: Expression) =>
    it.parameter === position || (it.name === "response" && it.holder?.sources[0]?.parameter === 0);
  return position !== undefined && root !== undefined && [root, ...root.sources].some(isResponder);
}

/** A status is a number, or stands in options. One that is computed is none of those that are known. */
function statusesIn(given: Expression | undefined, fallback: number): number[] {
  const entries = given?.sources[0]?.entries;
  const status = entries ? entries.find(([key]) => key === "status")?.[1] : given;
  // Options that a helper's caller leaves out.
  const isLeftOut = (it: Expression) =>
    it.sources.every(({ call, holder, constant }) => !call && !holder && constant === undefined);
  const isUnnamed = !status || (statusesOf(status).length === 0 && isLeftOut(status));
  return isUnnamed ? [fallback] : statusesOf(status);
}

function sending(statuses: number[], value: Expression | undefined, wire: Wire, isJson = true): Reply[] {
  const schema = value && withoutNull(wire.ofValue(value));
  return statuses.map((status) => replyOf(status, schema, isJson));
}

export function replyOf(status: number, schema: Schema | undefined, isJson: boolean): Reply {
  if (!schema || schema.type === "null" || status === 204) return { status };
  if (schema.format === "binary") return { status, mediaType: "application/octet-stream", schema };
  return schema.type === "string" && !isJson ? { status, mediaType: "text/plain", schema } : jsonReply(status, schema);
}

/** A body that is made by `JSON.stringify` is its argument. */
function sendingRaw(statuses: number[], body: Expression | undefined, wire: Wire): Reply[] {
  const encoded = body?.sources.find(({ call }) => call?.name === "stringify")?.call?.at(0);
  return sending(statuses, encoded ?? body, wire, encoded !== undefined);
}

function sentBy(call: Invocation, wire: Wire, fallback: number): Reply[] {
  const setter = chainOf(call).find(({ name }) => SETS_STATUS.split(" ").includes(name)) ??
    call.preceding(SETS_STATUS).find(({ next }) => !next);
  const [statuses, first] = [statusesIn(setter?.at(0), fallback), call.at(0)];
  switch (call.name) {
    case "sendStatus":
      return statusesIn(first, fallback).map((status) => ({ status }));
    case "redirect":
      return [{ status: call.positional.map((it) => it.constant).find((it) => typeof it === "number") ?? 302 }];
    case "render":
      return statuses.map((status) => ({ status, mediaType: "text/html", schema: TEXT }));
    case "sendFile":
    case "download":
      return statuses.map((status) => replyOf(status, BINARY, false));
    case "json":
    case "jsonp":
      return sending(statuses, first, wire);
    default:
      return sendingRaw(statusNamed(call.name) ? [statusNamed(call.name)!] : statuses, first, wire);
  }
}

/** `Response<User>` says what a success is. */
function withDeclaredBody(reply: Reply, handler: Declaration, responder: number, wire: Wire): Reply {
  const parameter = reply.schema && reply.status < 300 ? handler.parameters[responder] : undefined;
  const isTyped = parameter && /Response$/.test(parameter.type.name) && parameter.type.typeArgs.length > 0;
  const [body] = isTyped ? parameter.resolvedType.args : [];
  const schema = body && body.kind !== "union" ? wire.ofType(body) : undefined;
  return schema && isTelling(schema, wire.cx) ? replyOf(reply.status, schema, true) : reply;
}

/** The answer that a library's call makes. Undefined for any other call. */
function madeBy(call: Invocation, wire: Wire): Reply[] | undefined {
  const { name, receiver, positional: [first, second] } = call;
  const isOfContext = receiver?.parameter === 0 && !/^(req|request)$/.test(receiver.name);
  const isOfResponse = receiver ? /Response$/.test(receiver.name) : !call.declaration;
  if (/^(Next)?Response$/.test(name) || (isOfContext && /^(body|newResponse)$/.test(name))) {
    return sendingRaw(statusesIn(second, 200), first, wire);
  }
  const wrapped = chainOf(call).find((it) => it.name === "response" && it.receiver?.parameter === 1);
  if (wrapped) {
    return sending(statusesIn(chainOf(call).find((it) => it.name === "code")?.at(0), 200), wrapped.at(0), wire, false);
  }
  if (!isOfContext && !isOfResponse) return undefined;
  if (name === "json" || (name === "data" && !receiver)) return sending(statusesIn(second, 200), first, wire);
  if (name === "text" || name === "html") {
    return statusesIn(second, 200).map((status) => ({
      status,
      mediaType: `text/${name === "text" ? "plain" : name}`,
      schema: TEXT,
    }));
  }
  if (name === "redirect") {
    return statusesIn(second, receiver?.name === "NextResponse" ? 307 : 302).map((status) => ({ status }));
  }
  if (name === "status" || name === "error") {
    return first && statusesOf(first).length > 0 ? sending(statusesOf(first), second, wire, false) : undefined;
  }
  return name === "notFound" ? [{ status: 404 }] : undefined;
}

/** The answers that a result stands for, through helpers. Undefined where it is data. */
function answersIn(result: Expression, wire: Wire): Reply[] | undefined {
  const found = result.sources.map(({ call }) => {
    const own = call && madeBy(call, wire);
    if (own || !call || !mayAnswer(call)) return own;
    const inner = call.code?.results.flatMap((it) => answersIn(it, wire) ?? []);
    return inner?.length ? inner : undefined;
  });
  return found.some(Boolean) ? found.flatMap((it) => it ?? []) : undefined;
}

function mayAnswer({ declaration }: Invocation): boolean {
  return declaration !== undefined && (!declaration.type.exists || /Response/.test(declaration.resolvedType.label));
}

function assignedIn(code: Code, wire: Wire): Reply[] {
  const assignments = code.references("body status").flatMap((target) => {
    const value = target.holder && target.assignedValue;
    return value ? { isBody: target.name === "body", line: target.site.line, value } : [];
  });
  return assignments.flatMap(({ isBody, line, value }, position) => {
    if (!isBody) return statusesOf(value).map((status) => ({ status }));
    const [before, after, next] = [-1, 1, 2].map((step) => assignments[position + step]);
    const isBefore = before && !before.isBody && line - before.line <= MAX_DISTANCE;
    const isAfter = after && !after.isBody && !(next?.isBody && next.line - after.line <= MAX_DISTANCE);
    return sending(statusesIn((isBefore ? before : isAfter ? after : undefined)?.value, 200), value, wire, false);
  });
}

/** The errors of frameworks that stand for a status, by their name or by their first argument. */
function thrownIn(code: Code): Reply[] {
  return code.ownCalls(RAISES).flatMap(({ name, callee, positional }) => {
    const isOfFramework = name === "throw" || name === "createError" || HAS_ERRORS.test(callee.origin ?? "") ||
      callee.holder?.name === "httpErrors";
    if (!isOfFramework) return [];
    const given = positional.flatMap((it) =>
      it.entries?.filter(([key]) => /^(status|statusCode|code)$/.test(key ?? "")).map(([, value]) => value) ?? it
    );
    const status = statusNamed(name.replace(/(Exception|Error)$/, "")) ?? statusNamed(name) ??
      given.filter(({ constant, holder }) => holder || /^(\d+|[A-Z_]+)$/.test(String(constant))).flatMap(statusesOf)[0];
    return status && status >= 400 ? jsonReply(status, unknownSchema("the handler of errors makes it")) : [];
  });
}

/** The data that a function returns: its declared result, or where that says nothing, what its code gives. */
function returnedBy(handler: Declaration, results: Expression[], wire: Wire, status: number): Reply[] {
  const type = handler.type.exists ? handler.resolvedType.nonNull : undefined;
  if (type && (/^(void|never)$/.test(type.name) || type.value === null)) return [{ status }];
  const declared = type && withoutNull(wire.ofType(type));
  if (declared && (isTelling(declared, wire.cx) || results.length === 0)) return [replyOf(status, declared, false)];
  return results.flatMap((it) => isVoid(it) ? { status } : sending([status], it, wire, false));
}

function isVoid({ call, type }: Expression): boolean {
  return type.name === "void" || (call?.code?.results.length === 0 && !call.declaration?.type.exists);
}

/** What a handler returns, other than its responder or a call on it. One that may be an answer is taken apart. */
function resultsBeside(responder: number | undefined, code: Code, wire: Wire): Expression[] {
  const mayBeAnswer = ({ sources }: Expression) => sources.some(({ call }) => call && madeBy(call, wire));
  const isOfResponder = (it: Expression) =>
    (it.call && isOnResponder(it.call, responder)) || (responder !== undefined && it.parameter === responder);
  return code.results.flatMap((it) => mayBeAnswer(it) ? it.sources : it).filter((it) => !isOfResponder(it));
}

/** The status that a handler sets for the data that it returns. */
function successSetIn(code: Code): number | undefined {
  const setter = code.ownCalls("status code setResponseStatus setStatus").findLast(({ next }) => !next);
  const set = setter?.at(-1) ?? code.references("set.status").at(-1)?.assignedValue;
  return set && statusesOf(set).find((it) => it < 300);
}

export function repliesOf(handler: Declaration | undefined, manner: Manner, cx: Context): Reply[] {
  const { responder, returnsData, assignsBody, status = 200 } = manner;
  const code = handler?.code;
  if (!handler || !code) return [];
  const wire = wireOf(cx);
  const sends = responder === undefined
    ? []
    : code.calls(SENDS).filter((it) => !it.declaration && isOnResponder(it, responder));
  const sent = [
    ...sends.flatMap((it) => sentBy(it, wire, status)).map((it) => withDeclaredBody(it, handler, responder!, wire)),
    ...assignsBody ? assignedIn(code, wire) : [],
  ];
  const results = resultsBeside(responder, code, wire);
  const answers = results.map((it) => answersIn(it, wire));
  const data = results.filter((it, position) => !answers[position] && !handsOn(it, responder));
  const thrown = thrownIn(code);
  const answered = [...sent, ...answers.flatMap((it) => it ?? [])];
  if (!returnsData || (data.length === 0 && answered.length > 0)) return [...answered, ...thrown];
  const own = successSetIn(code) ?? status;
  const returned = returnedBy(handler, data, wire, own);
  return [...answered, ...thrown, ...returned.length > 0 || responder !== undefined ? returned : [{ status: own }]];
}

/** Whether a result is that of a helper which is given the response, and so answers by itself. */
function handsOn({ call }: Expression, responder: number | undefined): boolean {
  return responder !== undefined && call?.positional.some(({ parameter }) => parameter === responder) === true;
}
