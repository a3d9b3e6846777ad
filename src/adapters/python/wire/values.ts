// The schema of a Python value, whichever library writes it.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Expression, Invocation } from "../../../code/adapter/expressions.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { lookUp } from "../../shared/wire/classes.ts";
import { listOf, merged, objectOf } from "../../shared/wire/compose.ts";
import { type Serializer, Wire } from "../../shared/wire/wire.ts";
import { ofHintedClass, ofLibraryType } from "./hinted_classes.ts";
import { isMarshmallow, ofMarshmallow } from "./marshmallow.ts";
import { text } from "./plain.ts";
import { isRestSerializer, ofRestSerializer } from "./rest_serializers.ts";
import { ofRestxModel } from "./restx_models.ts";

const PASSES_ARGUMENT = /^(jsonable_encoder|asdict|to_builtins|dumps|json_encode|list|sorted|tuple)$/;
const PASSES_RECEIVER = /^(model_dump|model_dump_json|dict|copy|model_copy)$/;
const MAKES_MODEL = /^(model_validate|from_orm|parse_obj|model_construct)$/;
const RESULTS: [names: RegExp, schema: Schema][] = [
  [/^(str|repr|format|join|strip|lower|upper|strftime|decode|hexdigest|url_for|_|gettext)$/, text()],
  [/^isoformat$/, text("date-time")],
  [/^(int|len|count)$/, { type: "integer" }],
  [/^(float|timestamp|total_seconds)$/, { type: "number" }],
  [/^(bool|exists|any|isinstance|startswith|endswith)$/, { type: "boolean" }],
];

/** The object of a call's keywords, as `dict` and `jsonify` make it. */
export function ofKeywords(call: Invocation, wire: Wire): Schema {
  const own = objectOf(call.named.map(([name, it]) => ({ name, schema: wire.ofValue(it), required: true })));
  const spread = call.positional.map((it) => wire.contentOf(wire.ofValue(it)));
  return spread.length + call.named.length > 0 ? merged([...spread, own]) : unknownSchema("its keys are not known");
}

/** What `serializer.data` holds. */
function ofSerialized(holder: Expression, wire: Wire): Schema | undefined {
  for (const { call } of holder.sources) {
    const type = call?.callee.value.declaration;
    if (!isRestSerializer(type)) continue;
    return call!.at("many")?.constant === true ? listOf(ofRestSerializer(type, wire)) : ofRestSerializer(type, wire);
  }
}

function ofCall(call: Invocation, wire: Wire): Schema | undefined {
  const { name, receiver } = call;
  const [first] = call.positional;
  if (call.declaration) return undefined;
  if (/^(dump|dumps|jsonify)$/.test(name) && receiver && isMarshmallow(receiver.value.declaration)) {
    const schema = ofMarshmallow(receiver.value, wire)!;
    return call.at("many")?.constant === true && !schema.items ? listOf(schema) : schema;
  }
  if (name === "marshal" && call.at("fields", 1)) return ofRestxModel(call.at("fields", 1)!.value, wire);
  if (first && PASSES_ARGUMENT.test(name)) return wire.ofValue(first);
  if (receiver && PASSES_RECEIVER.test(name)) return wire.ofValue(receiver);
  if (receiver && MAKES_MODEL.test(name)) return wire.ofType(receiver.value.asType);
  return name === "dict" ? ofKeywords(call, wire) : lookUp(RESULTS, name);
}

const python: Serializer = {
  key: "python",
  ofType: ofLibraryType,
  ofValue({ call, name, holder, entries }, wire) {
    if (call) return ofCall(call, wire);
    // An empty dictionary is filled later.
    if (entries?.length === 0) return { type: "object", ...unknownSchema("its keys are not known") };
    return name === "data" && holder ? ofSerialized(holder, wire) : undefined;
  },
  ofClass(type, declaration, wire) {
    if (isRestSerializer(declaration)) return ofRestSerializer(declaration, wire);
    return isMarshmallow(declaration)
      ? ofMarshmallow(declaration.value, wire)!
      : ofHintedClass(type, declaration, wire);
  },
};

export function pythonWire(cx: Context): Wire {
  return new Wire(python, cx);
}

/** What a decorator is given for a body: a Marshmallow schema, a RESTX model, or a type. */
export function ofGiven(given: Operand, wire: Wire): Schema {
  return ofMarshmallow(given, wire) ?? ofRestxModel(given, wire) ?? wire.ofType(given.asType);
}
