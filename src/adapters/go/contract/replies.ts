// What a handler sends. The libraries name their methods much alike, so one table serves all of them.
import type { Expression, Invocation } from "../../../code/adapter/expressions.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Reply, Schema } from "../../../inventory/types.ts";
import { BINARY, TEXT } from "../../shared/wire/classes.ts";
import { objectOf } from "../../shared/wire/compose.ts";
import { JSON_TYPE, jsonReply } from "../../shared/wire/replies.ts";
import { statusesOf, statusNamed } from "../../shared/wire/statuses.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { callsBehind, type Exchange, isCarrier, type Step } from "./exchange.ts";

const SENDS_JSON =
  /^((Indented|Pure|Secure|Ascii|AbortWithStatus(Pure)?|StopWith|Render|Write|WriteAs|WriteHeaderAnd|Ok)?J(SON|son)(Pretty|Ctx|Exit|Resp)?|Write(HeaderAnd)?Entity)$/;
const SETS_STATUS = "WriteHeader Status StatusCode SetStatus SetStatusCode";
const SENDS_STATUS =
  /^(WriteHeader|Status|(Set)?StatusCode|(AbortWith|StopWith)(Status|Error)|SendStatus|NoContent|CustomAbort)$/;
/** The methods that send something other than JSON. */
const MEDIA: [name: RegExp, mediaType: string, schema: Schema][] = [
  [/^(String|SendString|Text|PlainText|WriteString)$/, "text/plain", TEXT],
  [/^(HTML|Render|View)$/, "text/html", TEXT],
  [/^XML$/, "application/xml", unknownSchema("it is XML")],
  [
    /^(File\w*|Attachment|Download|SendFile|SendStream|Stream|DataFromReader|ServeFile|ServeContent)$/,
    "application/octet-stream",
    BINARY,
  ],
];

/** The call that sets the status before another sends: in its chain, or as a statement above it. */
function statusesBefore(call: Invocation): number[] {
  const chained = call.receiver?.call;
  const setter = chained?.name === "Status" ? chained : call.preceding(SETS_STATUS)[0];
  return setter?.at(-1) ? statusesOf(setter.at(-1)!) : [200];
}

const isNumber = ({ type, name }: Expression) =>
  typeof type.value === "number" || /^u?int/.test(type.underlying.name) || /^Status[A-Z]/.test(name);

/** The statuses of a sending call, and the arguments after them. */
function partsOf(call: Invocation): [statuses: number[], rest: Expression[]] {
  const [first, ...rest] = call.positional.filter((it) =>
    !isCarrier(it) && !/(^context|Request|Ctx)\.(User)?Context$/.test(it.type.origin ?? "")
  );
  const isStatus = first && rest.length > 0 && (isNumber(first) || first.type.kind === "unknown");
  return isStatus ? [statusesOf(first), rest] : [statusesBefore(call), first ? [first, ...rest] : []];
}

/** The value whose JSON some bytes are. */
function marshaledIn(bytes: Expression | undefined): Expression | undefined {
  const [made] = callsBehind(bytes);
  if (made?.name === "string" || made?.name === "append") return marshaledIn(made.at(0));
  return made && /^Marshal(Indent)?$/.test(made.name) && !/xml|yaml|proto\./.test(made.callee.type.origin ?? "")
    ? made.at(0)
    : undefined;
}

/** The media type that a header above a call gives. */
function mediaTypeBefore(call: Invocation): string | undefined {
  const header = call.preceding("Set Add Header").find((it) => /^content-type$/i.test(String(it.at(0)?.constant)));
  return plainType(header?.at(1));
}

function plainType(value: Expression | undefined): string | undefined {
  return /^[\w.+-]+\/[\w.+-]+/.exec(String(value?.constant))?.[0];
}

function withBytes(call: Invocation, wire: Wire): Reply[] {
  const [statuses, rest] = partsOf(call);
  const value = marshaledIn(rest.at(-1));
  const stated = value || call.name === "JSONBlob" ? JSON_TYPE : plainType(rest.at(-2)) ?? mediaTypeBefore(call);
  const schema = value
    ? wire.ofValue(value)
    : stated?.startsWith("text/")
    ? TEXT
    : unknownSchema("it is sent as bytes");
  return statuses.map((status) => ({ status, mediaType: stated ?? "*/*", schema }));
}

/** The library's own answers, which need no context. */
function standardReplies({ call, origin }: Step): Reply[] | undefined {
  const each = (value: Expression | undefined, body?: Omit<Reply, "status">) =>
    value ? statusesOf(value).map((status) => ({ status, ...body })) : [];
  const text = { mediaType: "text/plain", schema: TEXT };
  if (origin === "net/http.Error") return each(call.at(2), text);
  if (origin === "net/http.NotFound") return [{ status: 404, ...text }];
  if (origin === "net/http.Redirect") return each(call.at(3));
  if (origin.endsWith("render.NoContent")) return [{ status: 204 }];
  if (origin.endsWith("fiber.NewError")) return each(call.at(0), text);
  if (origin.endsWith("echo.NewHTTPError")) {
    return each(call.at(0), {
      mediaType: JSON_TYPE,
      schema: objectOf([{ name: "message", schema: TEXT, required: true }]),
    });
  }
  const refusal = /RequestEvent\.(\w+)Error$/.exec(origin)?.[1];
  const status = refusal && (statusNamed(refusal) ?? statusNamed(`${refusal}Error`));
  return status ? [jsonReply(status, unknownSchema("the framework writes it"))] : undefined;
}

function repliesOf(step: Step, exchange: Exchange, wire: Wire): Reply[] {
  const { call, member, origin } = step;
  const json = (statuses: number[], values: (Expression | undefined)[]) =>
    statuses.flatMap((status) => values.flatMap((it) => it ? jsonReply(status, wire.ofValue(it)) : []));
  const standard = standardReplies(step);
  if (standard) return standard;
  if (call.name === "Encode" && /json|sonic/i.test(origin)) {
    const isToWriter = callsBehind(call.receiver).some(({ positional }) => positional.some(isCarrier));
    return isToWriter ? json(statusesBefore(call), [call.at(0)]) : [];
  }
  if (member === undefined && !call.positional.some(isCarrier)) return [];
  const isOfRequest = /\.(Request|Header|URL)\./.test(member ?? "") && !member!.includes("Response");
  if (isOfRequest) return [];
  if (call.name === "ServeJSON") {
    return json(
      statusesBefore(call),
      exchange.codes.flatMap((it) => it.references("json")).map((it) => it.assignedValue),
    );
  }
  const rendered = call.name === "Render" ? call.at(1)?.call : undefined;
  if (rendered?.name === "JSON") return json(partsOf(call)[0], [rendered.at(0)]);
  if (SENDS_JSON.test(call.name) || /chi\/render\.(Render(List)?|Respond)$/.test(origin)) {
    const [statuses, [value]] = partsOf(call);
    return json(statuses, [value]);
  }
  if (/^(Write|Data|Blob|JSONBlob|Send|Fprint(ln)?)$/.test(call.name)) return withBytes(call, wire);
  if (SENDS_STATUS.test(call.name) || call.name === "Redirect") {
    return call.positional.filter(isNumber).slice(0, 1).flatMap(statusesOf).map((status) => ({ status }));
  }
  const [, mediaType, schema] = MEDIA.find(([name]) => name.test(call.name)) ?? [];
  return mediaType && call.positional.length > 0
    ? partsOf(call)[0].map((status) => ({ status, mediaType, schema }))
    : [];
}

export function repliesIn(exchange: Exchange, wire: Wire): Reply[] {
  const replies = exchange.steps.flatMap((step) => repliesOf(step, exchange, wire));
  // Bytes of no known type add nothing to an answer that has one.
  const typed = new Set(replies.filter(({ mediaType = "*/*" }) => mediaType !== "*/*").map(({ status }) => status));
  return replies.filter(({ status, mediaType }) => mediaType !== "*/*" || !typed.has(status));
}
