// https://huma.rocks/features/request-inputs/ and https://huma.rocks/features/response-outputs/
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Contract, Target } from "../../../code/adapter/contract.ts";
import type { Route } from "../../../code/adapter/facts.ts";
import type { Declaration, Operand } from "../../../code/adapter/views.ts";
import type { Body, Reply } from "../../../inventory/types.ts";
import { BINARY, INTEGER, shaped, TEXT } from "../../shared/wire/classes.ts";
import { listOf } from "../../shared/wire/compose.ts";
import { JSON_TYPE, MULTIPART_TYPE } from "../../shared/wire/replies.ts";
import { statusIn, statusNamed } from "../../shared/wire/statuses.ts";
import { Wire } from "../../shared/wire/wire.ts";
import { schemaOfField, structTags } from "./encoding_json.ts";
import { boundTo, parametersAmong, PLACE_TAGS } from "./parameters.ts";
import { outputOf } from "./signatures.ts";
import { tagOf, wordOfTag } from "./tags.ts";

const PROBLEM = shaped(
  ["type title", TEXT],
  ["status", INTEGER],
  ["detail instance", TEXT],
  ["errors", listOf(shaped(["message location", TEXT]))],
);

function requires(field: Declaration): boolean {
  const stated = wordOfTag(field, "required");
  return stated ? stated === "true" : !tagOf(field, "json").slice(1).some((it) => /^omit(empty|zero)$/.test(it));
}

const json = structTags({ key: "Huma", tag: "json", requires });
const form = structTags({ key: "Huma's forms", tag: "form", requires: (it) => wordOfTag(it, "required") === "true" });

function requestOf(handler: Declaration | undefined, cx: Context): Body | undefined {
  const input = handler?.parameters[1]?.resolvedType;
  const [body, raw] = ["Body", "RawBody"].map((name) => input?.declaration?.member(name));
  if (body) {
    const type = input!.typeOf(body);
    const schema = schemaOfField(body, type.nonNull, new Wire(json, cx));
    return { mediaType: wordOfTag(body, "contentType") ?? JSON_TYPE, required: !type.isNullable, schema };
  }
  if (!raw) return undefined;
  const [fields] = raw.resolvedType.name === "MultipartFormFiles" ? raw.resolvedType.args : [];
  const mediaType = /^(Form|MultipartFormFiles)$/.test(raw.resolvedType.name)
    ? MULTIPART_TYPE
    : "application/octet-stream";
  return {
    mediaType: wordOfTag(raw, "contentType") ?? mediaType,
    required: true,
    schema: fields ? new Wire(form, cx).ofType(fields) : BINARY,
  };
}

function responsesOf(handler: Declaration | undefined, operation: Operand | undefined, cx: Context): Reply[] {
  const output = outputOf(handler);
  if (!output?.declaration) return [];
  const body = output.declaration.member("Body");
  const status = (operation && statusIn(operation.get("DefaultStatus"))) ?? (body ? 200 : 204);
  const schema = body && schemaOfField(body, output.typeOf(body).nonNull, new Wire(json, cx));
  const success = !schema
    ? {}
    : schema.format === "byte"
    ? { mediaType: "*/*", schema: BINARY }
    : { mediaType: JSON_TYPE, schema };
  const refusals = [
    ...operation?.get("Errors").items.flatMap((it) => statusIn(it) ?? []) ?? [],
    ...handler?.code?.ownCalls("huma.Error*").flatMap(({ name }) => statusNamed(name) ?? []) ?? [],
  ];
  return [
    { status, ...success },
    ...refusals.map((status) => ({ status, mediaType: "application/problem+json", schema: PROBLEM })),
  ];
}

/**
 * `Security` only documents. Middleware commonly reads it, and lets the operations without any pass, so a guard's own
 * verdict does not hold for those.
 */
function checksOf(operation: Operand | undefined, { guards }: Target): Check[] {
  const schemes = operation?.get("Security").items ?? [];
  const reader = guards.find((it) => typeof it === "object" && "kind" in it && it.declaration?.uses("Security"));
  if (schemes.length > 0) return [{ verdict: reader ? "requires" : "unknown", by: "Security" }];
  return reader ? [{ verdict: "waives", by: "no Security" }, { verdict: "unknown", by: "no Security" }] : [];
}

/** A handler's second parameter is a struct, whose tags name the parameters and whose `Body` is the body. */
export function humaContract(handler: Declaration | undefined, operation?: Operand): Contract & Pick<Route, "inputs"> {
  const input = () => handler?.parameters[1]?.resolvedType;
  return {
    inputs: () => ({
      parameters: parametersAmong(boundTo(input(), PLACE_TAGS), true),
      body: input()?.declaration?.member("Body")?.resolvedType.declaration?.name || undefined,
    }),
    request: (cx) => requestOf(handler, cx),
    responses: (cx) => responsesOf(handler, operation, cx),
    checks: (_, target) => checksOf(operation, target),
  };
}
