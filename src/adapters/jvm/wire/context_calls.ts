// What a handler takes and sends through the methods of its framework's context.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Contract, Target } from "../../../code/adapter/contract.ts";
import type { Code, Invocation } from "../../../code/adapter/expressions.ts";
import type { Type } from "../../../code/adapter/views.ts";
import { isUnknown } from "../../../inventory/schemas.ts";
import type { Body, Reply } from "../../../inventory/types.ts";
import { BINARY, TEXT } from "../../shared/wire/classes.ts";
import { objectOf } from "../../shared/wire/compose.ts";
import { FORM_TYPE, jsonBody, jsonReply, MULTIPART_TYPE } from "../../shared/wire/replies.ts";
import { statusesOf } from "../../shared/wire/statuses.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { builtReplies, chainFrom } from "./handler_bodies.ts";
import { wireIn } from "./project_wire.ts";

/** The names of a framework's methods. */
export interface Methods {
  /** These decode the body into the class that they are given. */
  decode: string;
  /** These give one field of a form, and one file. */
  field?: string;
  file?: string;
  /** These send their argument. Without them, a handler's result is sent. */
  send?: string;
  /** These set the status. */
  status?: string;
}

/** The class that a call is given, as a literal, as a type argument, or by the variable that takes its result. */
export function decodedBy(call: Invocation): Type | undefined {
  const literal = call.positional.at(-1)?.sources[0];
  const named = literal && literal.path.some((name) => /^[A-Z]/.test(name)) ? literal.value.asType : undefined;
  const type = call.typeArgs[0] ?? named ?? call.result.declaredAs;
  return type?.kind === "unknown" || type?.kind === "parameter" ? undefined : type;
}

function ofLibrary(code: Code, names: string | undefined): Invocation[] {
  return names ? code.calls(names).filter(({ declaration }) => !declaration) : [];
}

export function formIn(fields: (string | undefined)[], files: (string | undefined)[]): Body | undefined {
  const properties = [
    ...fields.map((name) => ({ name, schema: TEXT })),
    ...files.map((name) => ({ name, schema: BINARY })),
  ]
    .flatMap(({ name, schema }) => name ? { name, schema, required: false } : []);
  return properties.length > 0
    ? { mediaType: files.length > 0 ? MULTIPART_TYPE : FORM_TYPE, required: true, schema: objectOf(properties) }
    : undefined;
}

export function requestIn(code: Code, methods: Methods, wire: Wire): Body | undefined {
  // A mapper decodes other texts too.
  const takesBody = ({ name, positional: [text] }: Invocation) =>
    !/^(fromJson|readValue)$/.test(name) || text?.sources.some(({ path }) => path.includes("body"));
  const type = ofLibrary(code, methods.decode).filter(takesBody).map(decodedBy).find(Boolean);
  const keys = (names?: string) =>
    ofLibrary(code, names).map((it) => it.at(0)?.constant).filter((it) => typeof it === "string");
  return type ? jsonBody(wire.ofType(type.nonNull)) : formIn(keys(methods.field), keys(methods.file));
}

function statusesAround(call: Invocation, names: string): number[] {
  const isStatus = ({ name }: Invocation) => names.split(" ").includes(name);
  const before = call.receiver?.call && isStatus(call.receiver.call) ? call.receiver.call : undefined;
  const given = (chainFrom(call).find(isStatus) ?? before ?? call.preceding(names)[0])?.at(0);
  return given ? statusesOf(given) : [200];
}

export function repliesIn(code: Code, { send, status = "status" }: Methods, wire: Wire): Reply[] {
  const set = ofLibrary(code, status).flatMap((it) => it.at(0) ? statusesOf(it.at(0)!) : []);
  const returned = send
    ? []
    : code.results.map((it) => wire.ofValue(it)).filter((it) =>
      !isUnknown(it) && it.type !== "string" && it.type !== "null"
    );
  const sent = ofLibrary(code, send).filter(({ positional }) => positional.length > 0).flatMap((call) => {
    const schema = wire.ofValue(call.at(0)!);
    const isText = schema.type === "string" && !/json/i.test(call.name);
    return statusesAround(call, status).map((it) =>
      isText ? { status: it, mediaType: "text/plain", schema } : jsonReply(it, schema)
    );
  });
  return [
    ...sent,
    ...returned.map((it) => jsonReply(set.find((code) => code < 300) ?? 200, it)),
    ...set.map((status) => ({ status })),
  ];
}

/** Another library of the project may see all of its own guards, but not this one's. */
export function unseenGuards(): Check[] {
  return [{ verdict: "unknown", by: "filters that are not read" }];
}

function reading<T>(read: (code: Code, wire: Wire) => T): (cx: Context, target: Target) => T | undefined {
  return (cx, { handler, project }) => handler?.code && read(handler.code, wireIn(project, cx));
}

export function contractBy(methods: Methods): Contract {
  const replies = reading((code, wire) => repliesIn(code, methods, wire));
  return {
    request: reading((code, wire) => requestIn(code, methods, wire)),
    responses: (cx, target) => replies(cx, target) ?? [],
    checks: unseenGuards,
  };
}

const builtByHandler = reading((code, wire) =>
  builtReplies(code, wire, { mediaType: undefined, textType: "text/plain" })
);

/** https://docs.spring.io/spring-framework/reference/web/webflux-functional.html#webflux-fn-handler-functions */
export const FUNCTIONAL_CONTRACT: Contract = {
  request: reading((code, wire) => {
    const calls = code.calls("bodyToMono awaitBody awaitBodyOrNull body").filter(({ receiver }) =>
      receiver?.parameter === 0
    );
    const type = calls.map(decodedBy).find(Boolean);
    return type && jsonBody(wire.ofType(type.nonNull));
  }),
  responses: (cx, target) => builtByHandler(cx, target) ?? [],
};
