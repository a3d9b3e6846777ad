// What a view's renderer and parser put around its data. https://www.django-rest-framework.org/api-guide/renderers/ and
// https://django-rest-framework-json-api.readthedocs.io/en/stable/usage.html
import type { Operand } from "../../../code/adapter/views.ts";
import { camelCase, kebabCase, pascalCase } from "../../../formats/inflection.ts";
import { isUnknown } from "../../../inventory/schemas.ts";
import type { Body, Reply, Schema } from "../../../inventory/types.ts";
import { listOf, objectOf, propertiesOf } from "../../shared/wire/compose.ts";
import { envelopeOf } from "../../shared/wire/envelopes.ts";
import { JSON_TYPE } from "../../shared/wire/replies.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { djangoSetting } from "../django_settings.ts";
import { libraryOrigins } from "../libraries.ts";
import { text } from "../wire/plain.ts";
import type { RestView } from "./rest_view.ts";

const JSON_API_TYPE = "application/vnd.api+json";
const NAMINGS = new Map([["dasherize", kebabCase], ["camelize", camelCase], ["capitalize", pascalCase]]);

function isOfJsonApi(given: Operand | undefined): boolean {
  return given !== undefined && libraryOrigins(given).some((it) => it.startsWith("rest_framework_json_api."));
}

/** A serializer's fields are the attributes of a resource, but for the key, and for relations, which stand apart. */
function resourceOf(fields: Schema, view: RestView, wire: Wire): Schema {
  const rename = NAMINGS.get(djangoSetting("JSON_API_FORMAT_FIELD_NAMES", view.cx, view.file)?.word ?? "");
  const content = wire.contentOf(fields);
  const attributes = propertiesOf(content).filter(({ name }) => name !== "id")
    .map((it) => ({ ...it, name: rename?.(it.name) ?? it.name }));
  return objectOf([
    { name: "type", schema: text(), required: true },
    { name: "id", schema: text(), required: false },
    { name: "attributes", schema: objectOf(attributes, "its relations are not told from these"), required: false },
  ], "it may have relationships and links");
}

function documentOf(data: Schema, view: RestView, wire: Wire): Schema {
  const content = wire.contentOf(data);
  const item = (content.properties?.results ?? content).items;
  const schema = item ? listOf(resourceOf(item, view, wire)) : isUnknown(data) ? data : resourceOf(data, view, wire);
  return objectOf([{ name: "data", schema, required: true }], "it may have links, meta and included resources");
}

export function parsed(body: Body | undefined, view: RestView, wire: Wire): Body | undefined {
  const parser = body && view.isRest ? view.classes("parser_classes", "DEFAULT_PARSER_CLASSES")?.[0] : undefined;
  if (!body?.schema || !isOfJsonApi(parser)) return body;
  const isWhole = body.mediaType !== JSON_TYPE || wire.contentOf(body.schema).properties?.data;
  return isWhole ? body : { ...body, mediaType: JSON_API_TYPE, schema: documentOf(body.schema, view, wire) };
}

/** The project's own renderer may hand on an object that holds the data. */
function inOwnEnvelope(renderer: Operand | undefined, data: Schema, wire: Wire): Schema | undefined {
  const render = renderer?.declaration?.member("render");
  const handedOn = render?.code?.ownCalls("render dumps").flatMap((it) => it.at(0, "data") ?? []) ?? [];
  return envelopeOf(handedOn, render?.parameters.find(({ name }) => name !== "self")?.name, data, wire);
}

export function rendered(replies: Reply[], view: RestView, wire: Wire): Reply[] {
  const renderer = view.isRest ? view.classes("renderer_classes", "DEFAULT_RENDERER_CLASSES")?.[0] : undefined;
  return replies.map((reply) => {
    const { status, mediaType, schema } = reply;
    if (!schema || mediaType !== JSON_TYPE) return reply;
    if (!isOfJsonApi(renderer)) {
      return status < 300 ? { ...reply, schema: inOwnEnvelope(renderer, schema, wire) ?? schema } : reply;
    }
    const errors = objectOf([{ name: "errors", schema: listOf({ type: "object" }), required: true }]);
    return { status, mediaType: JSON_API_TYPE, schema: status < 300 ? documentOf(schema, view, wire) : errors };
  });
}
