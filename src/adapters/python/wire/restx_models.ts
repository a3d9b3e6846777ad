// https://flask-restx.readthedocs.io/en/latest/marshalling.html. Flask-RESTful has the same fields.
import type { Args, Operand } from "../../../code/adapter/views.ts";
import { unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { bounded, listOf, merged, nullable, objectOf, type Property, withDefault } from "../../shared/wire/compose.ts";
import type { Wire } from "../../shared/wire/wire.ts";
import { withoutAbsent } from "./hints.ts";
import { choicesIn, kindsOf, schemaOfKind } from "./plain.ts";

const MAX_NESTING = 8;
const MODEL_MAKERS = /^(model|Model|OrderedModel|inherit|clone|extend)$/;

/** A model, a dictionary of fields, or a list of one of those. */
export function ofRestxModel(given: Operand, wire: Wire, depth = 0): Schema | undefined {
  if (depth > MAX_NESTING) return undefined;
  const inner = (part: Operand) => ofRestxModel(part, wire, depth + 1);
  if (given.kind === "list") {
    const item = given.elements[0] && inner(given.elements[0]);
    return item && listOf(item);
  }
  const { call } = given;
  if (call && MODEL_MAKERS.test(call.name)) {
    const { site } = call;
    const name = call.at("name", 0).word ?? given.name;
    const parts = [...call.positional.slice(1), call.at("model")].filter(({ exists }) => exists);
    const build = () =>
      merged(parts.map((it) => wire.contentOf(inner(it) ?? unknownSchema("a part of it is not known"))));
    return wire.cx.schemas.named({ key: `restx ${site.file} ${site.line} ${name}`, name, site }, build);
  }
  const isField = (it: Operand) => /^flask_rest\w+\./.test(it.origin ?? "");
  const { entries } = given;
  return entries.some(([, it]) => isField(it))
    ? objectOf(entries.map(([name, it]) => ofField(name, it, wire, depth)))
    : undefined;
}

function ofField(name: string, field: Operand, wire: Wire, depth: number): Property {
  const [kinds, { call }] = [kindsOf(field), field];
  const unknown = unknownSchema(`${field.name} does not say its type`);
  const nested = ofRestxModel(
    call && kinds.includes("Nested") ? call.at("model", "nested", 0) : field,
    wire,
    depth + 1,
  );
  const item = call && kinds.includes("List") && depth < MAX_NESTING
    ? ofField(name, call.at(0), wire, depth + 1).schema
    : undefined;
  const own = item
    ? listOf(item)
    : nested && call?.at("as_list").flag
    ? listOf(nested)
    : nested ?? kinds.map(schemaOfKind).find(Boolean) ?? unknown;
  return call
    ? { name, schema: withOptions(own, call), required: call.at("required").flag === true }
    : { name, schema: own, required: false };
}

function withOptions(schema: Schema, call: Args): Schema {
  const limit = (end: string) => call.at(end, `${end}_length`, `${end}_items`).number;
  const own = { ...bounded(schema, limit("min"), limit("max")), ...choicesIn(call.at("enum")) };
  const notes = {
    readOnly: call.at("readonly").flag || undefined,
    pattern: call.at("pattern").word,
    description: call.at("description").word,
  };
  return {
    ...withDefault(call.at("allow_null").flag ? nullable(own) : own, call.at("default")),
    ...withoutAbsent(notes),
  };
}
