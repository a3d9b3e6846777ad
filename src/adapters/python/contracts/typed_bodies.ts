// The bodies of the frameworks that read type hints.
// https://fastapi.tiangolo.com/tutorial/body-multiple-params/ and https://fastapi.tiangolo.com/tutorial/response-model/
import type { Args, Declaration, Operand, Type } from "../../../code/adapter/views.ts";
import { isUnknown } from "../../../inventory/schemas.ts";
import type { Body, Reply, Schema } from "../../../inventory/types.ts";
import { merged, objectOf, propertiesOf, type Property } from "../../shared/wire/compose.ts";
import { FORM_TYPE, JSON_TYPE, jsonReply, MULTIPART_TYPE } from "../../shared/wire/replies.ts";
import { statusNamed } from "../../shared/wire/statuses.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { type BodyPart, isPasswordForm, isUpload, modelOf } from "../typed_inputs.ts";
import { ofHinted } from "../wire/hinted_classes.ts";
import { annotated } from "../wire/hints.ts";
import { text } from "../wire/plain.ts";
import { repliesOf } from "../wire/replies.ts";

const PASSWORD_FORM = objectOf(
  "grant_type username password scope client_id client_secret".split(" ")
    .map((name) => ({ name, schema: text(), required: name === "username" || name === "password" })),
);

function mediaTypeOf(parts: BodyPart[]): string {
  if (parts.some(({ hint }) => hint.marker?.name === "File" || isUpload(hint.type))) return MULTIPART_TYPE;
  if (parts.some(({ hint }) => hint.marker?.name === "Form" || isPasswordForm(hint))) return FORM_TYPE;
  return parts[0]!.hint.option("media_type")?.word ?? JSON_TYPE;
}

function propertyOf({ parameter, hint }: BodyPart, wire: Wire): Property {
  const schema = annotated(ofHinted(parameter.resolvedType, parameter, wire), hint);
  return { name: hint.option("alias")?.word ?? parameter.name, schema, required: hint.isRequired };
}

/** One parameter is the whole body. Several are its keys, and so is one that is embedded or is a field of a form. */
export function typedRequest(all: BodyPart[], wire: Wire): Body | undefined {
  const parts = [...new Map(all.map((it) => [it.parameter.name, it])).values()];
  if (parts.length === 0) return undefined;
  const mediaType = mediaTypeOf(parts);
  const isForm = mediaType === FORM_TYPE || mediaType === MULTIPART_TYPE;
  const required = parts.some(({ hint }) => hint.isRequired || isPasswordForm(hint));
  const [{ hint }] = parts as [BodyPart];
  const isWhole = parts.length === 1 && !hint.option("embed")?.flag && (!isForm || modelOf(hint.type)) &&
    !isPasswordForm(hint);
  if (isWhole) return { mediaType, required, schema: propertyOf(parts[0]!, wire).schema };
  const keysOf = (part: BodyPart) => {
    if (isPasswordForm(part.hint)) return PASSWORD_FORM;
    const property = propertyOf(part, wire);
    return isForm && modelOf(part.hint.type) ? wire.contentOf(property.schema) : objectOf([property]);
  };
  return { mediaType, required, schema: merged(parts.map(keysOf)) };
}

/** The schema of a declared result. Undefined where the type leaves it to the handler's code. */
export function declaredResult(type: Type, wire: Wire): Schema | undefined {
  const isResponse = (it: Type) =>
    [it, ...it.supertypes].some(({ name, declaration, args }) =>
      !declaration && args.length === 0 && /Response$|^(Template|Redirect|Stream|File)$/.test(name)
    );
  const parts = type.kind === "union" ? type.args.filter((it) => !isResponse(it)) : isResponse(type) ? [] : [type];
  if (parts.length === 0) return undefined;
  const schema = wire.ofType(parts.length === 1 ? parts[0]! : type);
  const inner = schema.items ?? schema;
  return isUnknown(inner.additionalProperties ?? inner) ? undefined : schema;
}

/** The declared answer, and whatever else the handler's code sends. */
export function typedReplies(
  handler: Declaration | undefined,
  status: number,
  declared: Schema | undefined,
  wire: Wire,
): Reply[] {
  const sent = repliesOf(handler, { wire, status, declared });
  const others = sent.filter((it) => it.status !== status);
  if (status === 204 || (!declared && !sent.some((it) => it.status < 400))) return [{ status }, ...others];
  return declared ? [jsonReply(status, declared), ...others] : sent;
}

/** The answers in a dictionary by status. `schemaOf` reads one of its values. */
export function repliesByStatus(table: Operand, schemaOf: (value: Operand) => Schema | undefined): Reply[] {
  return table.entries.flatMap(([key, value]) => {
    const status = statusNamed(key.split(".").at(-1)!);
    const schema = status && value.kind !== "absent" ? schemaOf(value) : undefined;
    return !status ? [] : schema && status !== 204 ? jsonReply(status, schema) : { status };
  });
}

/** A model's schema under `response_model_include` and `response_model_exclude`. */
export function withKeptKeys(schema: Schema, route: Args, wire: Wire): Schema {
  const [only, excluded] = [route.at("response_model_include").words, route.at("response_model_exclude").words];
  const properties = only.length + excluded.length > 0 ? propertiesOf(wire.contentOf(schema)) : [];
  const kept = properties.filter(({ name }) => (only.length === 0 || only.includes(name)) && !excluded.includes(name));
  return properties.length > 0 ? objectOf(kept) : schema;
}
