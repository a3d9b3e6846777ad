// The contract of a handler in any of Rust's frameworks, which all take extractors and return responders.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Check, Contract, Input, Target } from "../../../code/adapter/contract.ts";
import type { Route } from "../../../code/adapter/facts.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Body, Reply } from "../../../inventory/types.ts";
import { securedByDocument } from "../../shared/documented_security.ts";
import { accessAnnotations, typeName } from "../../shared/handlers.ts";
import { BINARY } from "../../shared/wire/classes.ts";
import { withDocumented } from "../../shared/wire/documented.ts";
import { isTelling } from "../../shared/wire/join.ts";
import { FORM_TYPE, JSON_TYPE, MULTIPART_TYPE } from "../../shared/wire/replies.ts";
import { Wire } from "../../shared/wire/wire.ts";
import { extractorChecks } from "../security.ts";
import { extractorsOf } from "./extractors.ts";
import { extractedBy, readBy, typeAskedOf } from "./parameters.ts";
import { repliesOf } from "./responders.ts";
import { serde } from "./serde.ts";
import { annotationOn, namesScheme, parametersIn, repliesIn, requestIn } from "./utoipa.ts";

const MEDIA_TYPES = new Map([
  ["json", JSON_TYPE],
  ["form", FORM_TYPE],
  ["multipart", MULTIPART_TYPE],
  ["bytes", "application/octet-stream"],
]);
const PARSERS = "parse_json parse_body parse_form serde_json.from_slice serde_json.from_value";

function parameters(cx: Context, target: Target): Input[] {
  const extractors = extractorsOf(target.handler);
  return [
    ...extractors.flatMap((it) => extractedBy(it, target.path)),
    ...parametersIn(annotationOn(target, cx), target),
    ...readBy(target.handler, extractors),
  ];
}

/** A body that the handler takes whole, and parses in its own code. */
function parsedBy({ code }: Declaration, wire: Wire): Body | undefined {
  const [call] = code?.calls(PARSERS).filter(typeAskedOf) ?? [];
  if (!call) return undefined;
  const mediaType = call.name === "parse_form" ? FORM_TYPE : JSON_TYPE;
  return { mediaType, required: true, schema: wire.ofType(typeAskedOf(call)!) };
}

function extractedBody(handler: Declaration | undefined, wire: Wire): Body | undefined {
  const { kind, content, isOptional } = extractorsOf(handler).findLast((it) => MEDIA_TYPES.has(it.kind)) ?? {};
  const mayParse = kind === "bytes" || content?.name === "Value" ||
    (!kind && handler?.parameters.some(({ type }) => type.name === "Request"));
  const parsed = mayParse ? parsedBy(handler!, wire) : undefined;
  if (parsed || !kind) return parsed;
  const schema = kind === "bytes"
    ? BINARY
    : content
    ? wire.ofType(content)
    : unknownSchema("its parts are read one by one");
  const mediaType = kind === "form" && hasFile(schema, wire) ? MULTIPART_TYPE : MEDIA_TYPES.get(kind)!;
  return { mediaType, required: !isOptional, schema };
}

function hasFile(schema: Body["schema"], wire: Wire): boolean {
  return Object.values(wire.contentOf(schema).properties ?? {}).some(({ format }) => format === "binary");
}

function request(cx: Context, target: Target): Body | undefined {
  const wire = new Wire(serde, cx);
  const found = extractedBody(target.handler, wire);
  const isKnown = found && isTelling(wire.contentOf(found.schema)) && found.schema !== BINARY;
  return isKnown ? found : requestIn(annotationOn(target, cx), wire) ?? found;
}

function responses(cx: Context, target: Target): Reply[] {
  const wire = new Wire(serde, cx);
  return withDocumented(repliesIn(annotationOn(target, cx), wire), repliesOf(target.handler, wire));
}

function checks(cx: Context, target: Target): Check[] {
  const { handler } = target;
  return [
    ...extractorChecks(cx, target),
    ...handler
      ? accessAnnotations(handler).filter(({ name }) => name !== "scope").map((it) => cx.judge(it.name, target))
      : [],
    ...handler?.annotation("protect") ? [{ verdict: "requires" as const, by: "protect" }] : [],
    ...handler?.annotation("oai")?.at("transform").exists ? [{ verdict: "unknown" as const, by: "transform" }] : [],
    ...namesScheme(annotationOn(target, cx)) ? [securedByDocument(target, cx)] : [],
  ];
}

export function contractOf(handler: Declaration | undefined): Contract & Pick<Route, "inputs"> {
  const body = () => handler?.parameters.find(({ type }) => /(Json|Form)$/.test(type.name))?.type.typeArgs[0];
  return { parameters, request, responses, checks, inputs: () => ({ body: body() && typeName(body()!) }) };
}
