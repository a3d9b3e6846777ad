// What the body of a Python handler sends back, in any framework.
import type { Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import type { Reply, Schema } from "../../../inventory/types.ts";
import { jsonReply } from "../../shared/wire/replies.ts";
import { statusesOf, statusNamed } from "../../shared/wire/statuses.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { ofKeywords } from "./values.ts";

const MAX_HELPERS = 3;
const SENDS_JSON = /^(\w{0,4}JSONResponse|JsonResponse|json_response|json|jsonify|Response|get_paginated_response)$/;
/** The responses that hold no JSON, each with its status and its media type. */
const OTHER_ANSWERS: [names: RegExp, status: number, mediaType?: string][] = [
  [/^RedirectResponse$/, 307],
  [/^(redirect|HttpResponseRedirect|HTTPFound)$/, 302],
  [/^(render|render_template|TemplateResponse|Template|HTMLResponse|html)$/, 200, "text/html"],
  [/^(PlainTextResponse|text)$/, 200, "text/plain"],
  [/^(FileResponse|send_file|send_from_directory)$/, 200, "application/octet-stream"],
  [/^(Streaming(Http)?Response|EventSourceResponse|HttpResponse\w{0,20}|HTTP[A-Z]\w{0,30})$/, 200],
];
const FAILURES = "HTTPException HttpError HTTPError abort";
const FAILURES_BY_NAME: Record<string, number> = {
  get_object_or_404: 404,
  get_or_404: 404,
  first_or_404: 404,
  Http404: 404,
  NotFound: 404,
  NotFoundException: 404,
  PermissionDenied: 403,
  PermissionDeniedException: 403,
  NotAuthenticated: 401,
  NotAuthorizedException: 401,
};

/** How a framework turns what a handler returns into a response. */
export interface Sending {
  wire: Wire;
  /** The status where none is given. */
  status: number;
  /** A schema that stands for all that is no response object. */
  declared?: Schema;
  /** What a framework knows of a value that the code does not show. */
  ofValue?(value: Expression): Schema | undefined;
}

const schemaOf = (value: Expression, { wire, ofValue }: Sending) => ofValue?.(value) ?? wire.ofValue(value);

function withStatuses(replies: Reply[], given: Expression | undefined): Reply[] {
  const statuses = given ? statusesOf(given) : [];
  return statuses.length > 0 ? statuses.flatMap((status) => replies.map((it) => ({ ...it, status }))) : replies;
}

function ofResponse(call: Invocation, sending: Sending): Reply[] | undefined {
  const { name } = call;
  const status = call.at("status", "status_code", "code");
  const other = OTHER_ANSWERS.find(([names]) => names.test(name));
  if (other) {
    const own = statusNamed(name.replace(/^(HttpResponse|HTTP)/, "")) ?? other[1];
    return withStatuses([{ status: own, mediaType: other[2] }], status);
  }
  if (name === "make_response" && call.at(0)) return withStatuses(ofResult(call.at(0)!, sending), call.at(1));
  // `response.json()` reads an answer, and `schema.jsonify` is a value.
  if (!SENDS_JSON.test(name) || (name === "json" && !call.at(0, "body"))) return undefined;
  if (name === "jsonify" && call.receiver?.value.declaration) return undefined;
  if (name === "jsonify" && call.named.length > 0) return [jsonReply(200, ofKeywords(call, sending.wire))];
  const body = call.at("content", "data", "body", 0);
  const mediaType = call.at("media_type", "mimetype", "content_type")?.constant;
  const isRaw = name === "Response" && /^(fastapi|starlette|flask|werkzeug|aiohttp)\./.test(call.callee.origin ?? "");
  const isJson = typeof mediaType === "string" ? mediaType.includes("json") : !isRaw;
  const reply = body && body.constant !== null && isJson
    ? jsonReply(200, name === "get_paginated_response" ? schemaOf(call.result, sending) : schemaOf(body, sending))
    : { status: 200, mediaType: typeof mediaType === "string" ? mediaType : undefined };
  return withStatuses([reply], status ?? call.at(1));
}

/** Whether a helper makes a response, as against a value. */
function makesResponse({ declaration }: Invocation): boolean {
  return declaration?.uses("*Response jsonify json_response make_response redirect render render_template") ?? false;
}

function ofResult(result: Expression, sending: Sending, depth = 0): Reply[] {
  return result.sources.flatMap((value): Reply[] => {
    const { call, items = [] } = value;
    const [first, second] = items;
    // Flask has the status after the body, and Django Ninja before it.
    const isStatus = (it?: Expression) =>
      it && items.length < 4 && typeof it.constant !== "string" && statusesOf(it).length > 0;
    if (first && isStatus(second)) return withStatuses(ofResult(first, sending, depth), second);
    if (second && isStatus(first)) return withStatuses(ofResult(second, sending, depth), first);
    const inner = call && depth < MAX_HELPERS && makesResponse(call) ? call.code?.results : undefined;
    if (inner?.length) return inner.flatMap((it) => ofResult(it, sending, depth + 1));
    const made = call && !call.declaration ? ofResponse(call, sending) : undefined;
    if (made) return made;
    const isEmpty = value.constant === null || value.constant === "";
    return [
      isEmpty && !sending.declared
        ? { status: sending.status }
        : jsonReply(sending.status, sending.declared ?? schemaOf(value, sending)),
    ];
  });
}

/** The statuses with which a handler's own code gives up. */
export function failuresOf(handler: Declaration | undefined): Reply[] {
  const code = handler?.code;
  const numbered =
    code?.ownCalls(FAILURES).flatMap((it) => it.at("status_code", "code", 0) ?? []).flatMap(statusesOf) ?? [];
  const named =
    code?.ownCalls(Object.keys(FAILURES_BY_NAME).join(" ")).flatMap(({ name }) => FAILURES_BY_NAME[name] ?? []) ?? [];
  return [...numbered, ...named].map((status) => ({ status }));
}

/** What a handler returns and raises. A status that allows no body has none. */
export function repliesOf(handler: Declaration | undefined, sending: Sending): Reply[] {
  const returned = handler?.code?.results.flatMap((it) => ofResult(it, sending)) ?? [];
  return [
    ...returned.map((it) => it.status === 204 || it.status === 304 ? { status: it.status } : it),
    ...failuresOf(handler),
  ];
}
