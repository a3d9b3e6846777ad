// The body that a handler reads from its request, where nothing declares one.
import type { Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Body, Schema } from "../../../inventory/types.ts";
import { inputsRead } from "../../shared/handlers.ts";
import { listOf, objectOf } from "../../shared/wire/compose.ts";
import { FORM_TYPE, jsonBody, MULTIPART_TYPE } from "../../shared/wire/replies.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { ofMarshmallow } from "../wire/marshmallow.ts";
import { text } from "../wire/plain.ts";
import { isRestSerializer, ofRestSerializer } from "../wire/rest_serializers.ts";

const REQUEST = /^(req|request|api|current_request|current_event)$/;
const JSON_HOLDERS = "json get_json data media get_media payload json_body body";
const JSON_HOLDER = /^(\w+\.){0,2}(json|json\.\(\)|get_json\.\(\)|data|media|get_media\.\(\)|payload|json_body)$/;
const FORM_HOLDER = /^(\w+\.)?(form|form\.\(\)|forms|POST|post\.\(\))$/;
const FILE_HOLDER = /^(\w+\.)?(files|FILES)$/;

/** Whether a value is the body of the request. */
export function isBody(value: Expression | undefined): boolean {
  return value?.sources.some(({ name, path, call }) => {
    if (name === "loads") return isBody(call?.at(0));
    return JSON_HOLDERS.split(" ").includes(name) && path.some((it) => REQUEST.test(it));
  }) ?? false;
}

/** The schema that a call decodes its argument with. */
function decodedBy(call: Invocation, wire: Wire): Schema | undefined {
  const { name, receiver } = call;
  if (receiver && /^(load|loads|validate)$/.test(name)) return ofMarshmallow(receiver.value, wire);
  const type = (/^(model_validate(_json)?|parse_(obj|raw))$/.test(name) ? receiver : call.callee)?.value.declaration;
  if (isRestSerializer(type)) {
    return call.at("many")?.constant ? listOf(ofRestSerializer(type, wire)) : ofRestSerializer(type, wire);
  }
  return type?.base("BaseModel", "Struct") ? wire.ofType(type.asType) : undefined;
}

/** `traced` has the parameters, by position, and the names that hold the request. */
export function requestRead(
  handler: Declaration | undefined,
  traced: (number | string)[],
  wire: Wire,
): Body | undefined {
  if (!handler?.code || !handler.uses(`${JSON_HOLDERS} form forms POST post files FILES`)) return undefined;
  for (const call of handler.code.ownCalls("*").filter((it) => isBody(it.at("data", 0)))) {
    const schema = decodedBy(call, wire);
    if (schema) return jsonBody(schema);
  }
  const keysIn = (query: RegExp, schema: Schema) =>
    inputsRead(handler, { traced, query }).parameters!.map(({ name }) => ({ name, schema, required: false }));
  const more = "only the keys that the handler reads are known";
  const [keys, fields, files] = [
    keysIn(JSON_HOLDER, unknownSchema("its type is not declared")),
    keysIn(FORM_HOLDER, text()),
    keysIn(FILE_HOLDER, text("binary")),
  ];
  if (fields.length + files.length > 0) {
    return {
      mediaType: files.length > 0 ? MULTIPART_TYPE : FORM_TYPE,
      required: true,
      schema: objectOf([...keys, ...fields, ...files], more),
    };
  }
  if (keys.length > 0) return jsonBody(objectOf(keys, more));
  return handler.code.references(JSON_HOLDERS).some(isBody)
    ? jsonBody(unknownSchema("the handler hands it on"))
    : undefined;
}
