// What a handler returns. The frameworks name their answers much alike, so one table serves all of them.
import type { Code, Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Reply, Schema } from "../../../inventory/types.ts";
import { BINARY, lookUp, TEXT } from "../../shared/wire/classes.ts";
import { isSuccess } from "../../shared/wire/documented.ts";
import { isTelling, joinedReplies } from "../../shared/wire/join.ts";
import { jsonReply } from "../../shared/wire/replies.ts";
import { statusesOf, statusNamed } from "../../shared/wire/statuses.ts";
import type { Wire } from "../../shared/wire/wire.ts";

const MAX_DEPTH = 8;
const SENDS_JSON =
  /^(json|JsonResponse|JSONResponse|DataResponse|withJson|asJson|setJSON|respond(Created)?|WP_REST_Response|rest_ensure_response|ResourceResponse)$/;
const SETS_STATUS = /^(setStatusCode|withStatus|set_status)$/;
const KEEPS =
  /^(header|withHeaders?|withAddedHeader|cookie|withCookie|response|toResponse|handleView|with(Errors|Input)?)$/;
const OTHERS: [name: RegExp, Reply][] = [
  [/^(view|render|renderForm|HtmlResponse|TemplateResponse|inertia)$/, {
    status: 200,
    mediaType: "text/html",
    schema: TEXT,
  }],
  [/^(download|file|stream(Download)?|(BinaryFile|Streamed|DataDownload)Response)$/, {
    status: 200,
    mediaType: "application/octet-stream",
    schema: BINARY,
  }],
  [/^(redirect(To\w*)?|back|to_route|RedirectResponse|withRedirect)$/, { status: 302 }],
  [/^(noContent|EmptyResponse|respondNoContent)$/, { status: 204 }],
];

/** What differs between frameworks. */
export interface Answering {
  wire: Wire;
  /** The schema of what a call sends, where that depends on more than the value. */
  sent?(value: Expression, call: Invocation): Schema | undefined;
  /** The answer that a framework makes of a value that is none. */
  ofResult?(value: Expression): Reply[] | undefined;
}

const withStatuses = (replies: Reply[], status: Expression | undefined) =>
  status
    ? statusesOf(status).flatMap((it) => replies.map((reply) => it === 204 ? { status: it } : { ...reply, status: it }))
    : replies;

/** The call that encodes a value as this text. */
function encodedIn(text: Expression | undefined): Invocation | undefined {
  return text?.sources.map((it) => it.call).find((it) => it?.name === "json_encode" || it?.name === "serialize");
}

function ofCall(call: Invocation, answering: Answering, depth: number): Reply[] | undefined {
  const { name, receiver } = call;
  const [content, status] = [call.at("data", "content", 0), call.at("status", "statusCode", 1)];
  const json = (value: Expression, by = call) =>
    jsonReply(200, answering.sent?.(value, by) ?? answering.wire.ofValue(value));
  const encoded = encodedIn(content);
  if (SETS_STATUS.test(name) && receiver) {
    const replies = ofValue(receiver, answering, depth + 1);
    return withStatuses(replies.length > 0 ? replies : [{ status: 200 }], content);
  }
  if (KEEPS.test(name) && receiver) return ofValue(receiver, answering, depth + 1);
  if (encoded?.at(0) && /Response$|^response$|^fromJsonString$/.test(name)) {
    return withStatuses([json(encoded.at(0)!, encoded)], status);
  }
  if (name === "respondCreated" && content) return [{ ...json(content), status: 201 }];
  // FOSRestBundle's view takes data, and Laravel's the name of a template.
  if (SENDS_JSON.test(name) || (name === "view" && receiver?.name === "this") || name === "View") {
    return withStatuses([content ? json(content) : jsonReply(200, unknownSchema("its content is set later"))], status);
  }
  if (/^[rR]esponse$/.test(name) && call.positional.length + call.named.length > 0) {
    const isEmpty = !content || (content.constant !== undefined && !content.constant);
    if (isEmpty) return withStatuses([{ status: 200 }], status);
    const schema = answering.wire.ofValue(content);
    const isData = isTelling(schema) && schema.type !== "string";
    return withStatuses([isData ? json(content) : { status: 200, mediaType: "text/html", schema: TEXT }], status);
  }
  const other = [name, ...call.callee.path].map((it) => lookUp(OTHERS, it)).find(Boolean);
  return other && [other];
}

function ofValue(value: Expression, answering: Answering, depth = 0): Reply[] {
  return (depth < MAX_DEPTH ? value.sources : []).flatMap((source) => {
    const { call } = source;
    // A project's own `withJson` only polyfills the library's.
    const code = call?.name === "withJson" ? undefined : call?.code;
    const inner = code?.results.flatMap((it) => ofValue(it, answering, depth + 1)) ?? [];
    if (inner.some(({ schema }) => !schema || isTelling(schema))) return inner;
    return (call && !code ? ofCall(call, answering, depth) : undefined) ?? answering.ofResult?.(source) ?? inner;
  });
}

/** PSR-7's answers are written to, and then returned. */
function written(code: Code, { wire }: Answering): Reply[] {
  return code.calls("write").flatMap((call) => {
    const value = encodedIn(call.at(0))?.at(0);
    return value ? jsonReply(200, wire.ofValue(value)) : [];
  });
}

function statusesRefusedWith(call: Invocation): number | number[] {
  const { name } = call;
  if (name.endsWith("OrFail")) return /^(find|first)/.test(name) ? 404 : [];
  const takesStatusFirst = name === "abort" || name === "HttpException";
  const given = takesStatusFirst ? call.at(0) : name.startsWith("abort") && call.at(1);
  if (given) return statusesOf(given);
  return statusNamed(name.replace(/^create|Http|Exception$/g, "").replace("AccessDenied", "Forbidden")) ?? [];
}

function refusalsIn(code: Code): Reply[] {
  return code.ownCalls("abort abort_if abort_unless *HttpException Http*Exception create*Exception *OrFail")
    .flatMap(statusesRefusedWith).map((status) => ({ status }));
}

export function repliesOf(handler: Declaration | undefined, answering: Answering): Reply[] {
  const code = handler?.code;
  if (!code) return [];
  const returned = code.results.flatMap((it) => ofValue(it, answering));
  const status = returned.find((it) => isSuccess(it) && !it.mediaType)?.status ?? 200;
  const bodies = written(code, answering).map((it) => ({ ...it, status }));
  return joinedReplies([...returned, ...bodies, ...refusalsIn(code)], answering.wire);
}
