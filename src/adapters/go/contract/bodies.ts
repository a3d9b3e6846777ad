// The body that a handler decodes.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Expression } from "../../../code/adapter/expressions.ts";
import type { Type } from "../../../code/adapter/views.ts";
import type { Body, Schema } from "../../../inventory/types.ts";
import { objectOf, propertiesOf } from "../../shared/wire/compose.ts";
import { FORM_TYPE, jsonBody, MULTIPART_TYPE } from "../../shared/wire/replies.ts";
import { type Serializer, Wire } from "../../shared/wire/wire.ts";
import { encodingJson, formTags, goZeroTags } from "./encoding_json.ts";
import { callsBehind, type Exchange, isCarrier, memberIn, type Step } from "./exchange.ts";
import type { Read } from "./parameters.ts";
import { hasTag, tagOf } from "./tags.ts";

/** The methods of a context that fill their argument from the body, whatever its media type. */
const BINDS =
  /^\.((Should|Must)?Bind(BodyWith|With|Body|AndValidate|\.Body|\.Form|Form)?|BodyParser|Read(Body|Entity|Form)|Parse(Form)?)$/;
const BINDS_JSON = /^\.((Should)?Bind(BodyWith|\.)?JSON|ReadJSON)$/;
/** The functions that do so, given the request or its body. */
const DECODES = /render\.(Bind|Decode|DecodeJSON)$|httpx\.Parse(JsonBody)?$|\.BindBody$|\.(Decode|Read)JSON\w*$/;
/** Tags that take a field from another part of the request. */
const ELSEWHERE = ["form", "path", "uri", "param", "query", "header", "cookie"];

/** Whether a value is the request's body, or is made from it. */
function isBody(value: Expression | undefined, depth = 0): boolean {
  const isPart = (it: Expression) => /Body$|\.GetRawData$/.test(memberIn(it.type.origin) ?? "");
  if (!value || depth > 3) return false;
  const given = callsBehind(value).flatMap((call) =>
    call.declaration ? call.positional.filter(isCarrier) : call.positional
  );
  return isPart(value) || value.sources.some(isPart) || given.some((it) => isBody(it, depth + 1));
}

function filledBy({ call, member = "", origin }: Step): Expression | undefined {
  if (BINDS.test(member) || BINDS_JSON.test(member)) return call.at(0);
  if (DECODES.test(origin)) return call.positional.some(isCarrier) ? call.at(-1) : undefined;
  if (!/json|sonic/i.test(origin)) return undefined;
  if (call.name === "Decode") return isBody(call.receiver) ? call.at(0) : undefined;
  return /^Unmarshal(Read)?$/.test(call.name) && isBody(call.at(0)) ? call.at(1) : undefined;
}

export interface Decoded {
  type: Type;
  /** Whether the decoder takes nothing but JSON. */
  isJson?: boolean;
  serializer?: Serializer;
}

export function decodedIn({ steps }: Exchange): Decoded | undefined {
  const found = steps.flatMap((step) => {
    const type = filledBy(step)?.type.nonNull;
    const serializer = step.origin.includes("rest/httpx.") ? goZeroTags : undefined;
    return type ? { type, isJson: /json/i.test(step.origin), serializer } : [];
  });
  return found.find(({ type }) => type.declaration) ?? found[0];
}

/** A form, which is multipart where it holds a file. */
function formBody(schema: Schema, cx: Context): Body {
  const hasFile = propertiesOf(cx.schemas.resolve(schema)).some((it) =>
    (it.schema.items ?? it.schema).format === "binary"
  );
  return { mediaType: hasFile ? MULTIPART_TYPE : FORM_TYPE, required: true, schema };
}

export function formOf(reads: Read[], cx: Context): Body | undefined {
  const fields = reads.filter((it) => it.in === "form" || it.in === "either")
    .map(({ name, required, toSchema }) => ({ name, required, schema: toSchema?.(cx) ?? {} }));
  return fields.length > 0 ? formBody(objectOf(fields), cx) : undefined;
}

/** The body that fills a type: JSON, unless its tags name the fields of a form alone. */
export function bodyOf({ type, isJson, serializer = encodingJson }: Decoded, cx: Context): Body | undefined {
  const { declaration } = type;
  if (!isJson && hasTag(declaration, "form") && !hasTag(declaration, "json")) {
    return formBody(new Wire(formTags, cx).ofType(type), cx);
  }
  const wire = new Wire(serializer, cx);
  const others = isJson
    ? []
    : declaration?.fields.filter((it) => it.annotation(...ELSEWHERE) && !tagOf(it, "json")[0]) ?? [];
  if (others.length === 0) return jsonBody(wire.ofType(type));
  const own = propertiesOf(wire.contentOf(wire.ofType(type))).filter((it) =>
    !others.some(({ name }) => name === it.name)
  );
  return own.length > 0 ? jsonBody(objectOf(own)) : undefined;
}
