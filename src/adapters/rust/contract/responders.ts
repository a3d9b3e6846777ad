// What a handler answers: by the type that it returns, and where that does not say, by the values.
import type { Code, Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration, Type } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Reply } from "../../../inventory/types.ts";
import { BINARY, lookUp, TEXT } from "../../shared/wire/classes.ts";
import { isSuccess } from "../../shared/wire/documented.ts";
import { isTelling, joinedReplies } from "../../shared/wire/join.ts";
import { jsonReply } from "../../shared/wire/replies.ts";
import { statusesOf, statusIn, statusNamed } from "../../shared/wire/statuses.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { attributeOptions } from "../attributes.ts";
import { derives, heldBy } from "./serde.ts";

const MAX_DEPTH = 8;
const OPAQUE = { mediaType: "*/*", schema: unknownSchema("it is sent as bytes") };
/** The responders that hold no type, by their names. */
const PLAIN: [name: RegExp, Reply][] = [
  [/^(String|str|PlainText|RawText|format)$/, { status: 200, mediaType: "text/plain", schema: TEXT }],
  [/^((Raw)?Html|Template|Markup)$/, { status: 200, mediaType: "text/html", schema: TEXT }],
  [/^(Bytes|Binary|NamedFile|Attachment)$/, { status: 200, mediaType: "application/octet-stream", schema: BINARY }],
  [/^Sse$|^EventStream/, { status: 200, mediaType: "text/event-stream", schema: TEXT }],
  [/^(NoContent|HttpResponse(Deleted|UpdatedNoContent))$/, { status: 204 }],
  [/^HttpResponseSeeOther$/, { status: 303 }],
  [/^HttpResponseFound$/, { status: 302 }],
];
const REDIRECTS = new Map(
  Object.entries({ to: 303, see_other: 303, temporary: 307, permanent: 308, found: 302, moved: 301 }),
);
const ANSWERING_METHODS = ["into_response", "respond_to", "render", "write"];
const STATUS_NAMES = "StatusCode.* Status.*";

const withStatuses = (replies: Reply[], statuses: number[]) =>
  statuses.length > 0 ? statuses.flatMap((status) => replies.map((it) => ({ ...it, status }))) : replies;

/** Whether each of some replies that has a body says what that holds. */
function areTelling(replies: Reply[] | undefined): boolean {
  return replies !== undefined && replies.every(({ schema }) => !schema || isTelling(schema));
}

function statusesIn(code: Code | undefined): number[] {
  return [...new Set(code?.references(STATUS_NAMES).flatMap(({ name }) => statusNamed(name) ?? []))];
}

/** An enum whose variants each say their status, as poem-openapi and Rocket derive. */
function ofVariants(type: Type, wire: Wire, depth: number): Reply[] {
  return type.declaration!.ownFields.flatMap((variant) => {
    const given = attributeOptions(variant, "oai", "response").value("status");
    const held = variant.type.exists ? heldBy(type, variant) : undefined;
    const replies = held
      ? ofType(held.kind === "tuple" && held.args[0] || held, wire, depth + 1) ?? [{ status: 200, ...OPAQUE }]
      : [{ status: 200 }];
    return withStatuses(replies, [given && statusIn(given) || 200]);
  });
}

/** A type of the project's that turns itself into an answer, mostly into its own JSON or that of what it wraps. */
function ofOwnType(type: Type, wire: Wire, depth: number): Reply[] | undefined {
  const declaration = type.declaration!;
  if (declaration.has("enum") && derives(declaration, "ApiResponse", "Responder")) return ofVariants(type, wire, depth);
  const code = ANSWERING_METHODS.map((it) => declaration.member(it)?.code).find(Boolean);
  const held = type.args.find(({ kind }) => kind !== "literal" && kind !== "unknown");
  const stated = type.args.flatMap(({ value }) => typeof value === "number" ? value : []);
  const statuses = [...stated, ...statusesIn(code).filter((it) => it < 300)].slice(0, 1);
  if (derives(declaration, "Serialize")) return withStatuses([jsonReply(200, wire.ofType(type.nonNull))], statuses);
  const sent = code?.results.flatMap((it) => ofValue(it, wire, depth + 1)).filter(isSuccess) ?? [];
  const isUnknownJson = ({ mediaType, schema }: Reply) => /json/.test(mediaType ?? "") && !isTelling(schema);
  const sendsHeld = held && (/Json/.test(type.name) || sent.some(isUnknownJson));
  if (sendsHeld) return withStatuses([jsonReply(200, wire.ofType(held))], statuses);
  return sent.length > 0 ? sent : undefined;
}

/** Undefined where the type does not say. */
function ofType(type: Type, wire: Wire, depth = 0): Reply[] | undefined {
  const { name, args, kind } = type;
  if (depth > MAX_DEPTH) return undefined;
  if (kind === "tuple") return args.length === 0 ? [{ status: 200 }] : ofType(args.at(-1)!, wire, depth + 1);
  if (kind === "list") return args[0]!.name === "u8" ? [lookUp(PLAIN, "Bytes")!] : undefined;
  if (kind === "literal") return typeof type.value === "string" ? [lookUp(PLAIN, "str")!] : undefined;
  if (type.declaration) return ofOwnType(type, wire, depth);
  const plain = lookUp(PLAIN, name);
  if (plain || !args[0]) return plain && [plain];
  const status = statusNamed(name.replace(/^HttpResponse|Json$/, ""));
  if (/Json$|^HttpResponse(Ok|Created|Accepted)$/.test(name)) return [jsonReply(status ?? 200, wire.ofType(args[0]))];
  const inner = status || /^(Custom|HttpResponseHeaders|CustomizeResponder|Response)$/.test(name)
    ? ofType(args[0], wire, depth + 1)
    : undefined;
  return inner && withStatuses(inner, status ? [status] : []);
}

/** The status that a chain such as `HttpResponse::Created().json(x)` or `Response::builder().status(s).body(b)` sets. */
function statusesOfBuilder(builder: Expression | undefined, depth = 0): number[] {
  return (depth < MAX_DEPTH && builder?.sources || []).flatMap(({ call }) => {
    if (!call) return [];
    if (/^(build|status|new)$/.test(call.name) && call.at(0)) return statusesOf(call.at(0)!);
    return /^[A-Z]/.test(call.name) ? statusNamed(call.name) ?? [] : statusesOfBuilder(call.receiver, depth + 1);
  });
}

function ofLibraryCall(call: Invocation, wire: Wire, depth: number): Reply[] | undefined {
  const { name, receiver, positional: [first, second] } = call;
  const inner = (value: Expression | undefined) => value ? ofValue(value, wire, depth + 1) : [];
  if (name === "Err") return inner(first).filter((it) => !isSuccess(it));
  if (name === "with_status") return withStatuses(inner(second ? first : receiver), statusesOf(second ?? first!));
  if (name === "Custom" && first) return withStatuses(inner(second), statusesOf(first));
  if (/^(into_response|customize|with_header|insert_header|append_header)$/.test(name)) return inner(receiver);
  if (/^(Json|json!?)$/.test(name) && first) {
    return withStatuses([jsonReply(200, wire.ofValue(first))], statusesOfBuilder(receiver));
  }
  if (receiver?.name === "Redirect") return [{ status: REDIRECTS.get(name) ?? 303 }];
  const built = statusesOfBuilder(call.result);
  if (/^(body|streaming)$/.test(name)) return withStatuses([{ status: 200, ...OPAQUE }], built);
  if (built.length > 0 || name === "empty") return withStatuses([{ status: 200 }], built);
  const plain = lookUp(PLAIN, name);
  return plain && [plain];
}

function ofSource(value: Expression, wire: Wire, depth: number): Reply[] {
  const { items, call, holder } = value;
  if (/^Status(Code)?$/.test(holder?.name ?? "")) return statusesOf(value).map((status) => ({ status }));
  if (items?.length) {
    return withStatuses(ofValue(items.at(-1)!, wire, depth + 1), items.length > 1 ? statusesOf(items[0]!) : []);
  }
  const known = call && !call.declaration ? ofLibraryCall(call, wire, depth) : undefined;
  if (known) return known;
  const declared = ofType(value.type, wire, depth);
  const isEnough = areTelling(declared) && value.type.kind !== "tuple";
  const made = isEnough ? [] : call?.code?.results.flatMap((it) => ofValue(it, wire, depth + 1)) ?? [];
  return made.length > 0 ? made : declared ?? [];
}

function ofValue(value: Expression, wire: Wire, depth = 0): Reply[] {
  return depth > MAX_DEPTH ? [] : value.sources.flatMap((it) => ofSource(it, wire, depth));
}

/** Salvo's handlers write to a response that they are handed. */
function rendered(code: Code, wire: Wire): Reply[] {
  return code.ownCalls("render").filter(({ receiver }) => /^res(p|ponse)?$/.test(receiver?.name ?? "")).flatMap(
    (call) => {
      const status = call.preceding("status_code")[0]?.at(0);
      return withStatuses(call.at(0) ? ofValue(call.at(0)!, wire) : [], status ? statusesOf(status) : []);
    },
  );
}

export function repliesOf(handler: Declaration | undefined, wire: Wire): Reply[] {
  if (!handler) return [];
  const { code, resolvedType: type } = handler;
  const named = statusesIn(code);
  const takesResponse = handler.parameters.some((it) => it.type.name === "Response");
  const declared = handler.type.exists ? ofType(type, wire) : takesResponse ? undefined : [{ status: 200 }];
  const isEnough = areTelling(declared) && !takesResponse;
  const made = isEnough || !code ? [] : [...code.results.flatMap((it) => ofValue(it, wire)), ...rendered(code, wire)];
  const setsStatus = type.name === "Custom" || (type.kind === "tuple" && /^Status/.test(type.args[0]?.name ?? ""));
  const found = made.some(isSuccess)
    ? made
    : [...made, ...withStatuses(declared ?? [], setsStatus ? named.filter((it) => it < 300) : [])];
  // Rocket answers `None` with 404.
  const refusals = [...named.filter((it) => it >= 400), ...type.isNullable ? [404] : []];
  const others = refusals.filter((status) => !found.some((it) => it.status === status)).map((status) => ({ status }));
  return joinedReplies([...found, ...others], wire);
}
