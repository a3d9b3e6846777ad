// The arguments and the result of a field that calls build. https://pothos-graphql.dev/docs/guide/args, https://nexusjs.org/docs/api/args
import type { Contract } from "../../../code/adapter/contract.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import { isUnknown, unknownSchema } from "../../../inventory/schemas.ts";
import type { Schema } from "../../../inventory/types.ts";
import { listOf, objectOf, withDefault } from "../../shared/wire/compose.ts";
import { jsonBody, jsonReply } from "../../shared/wire/replies.ts";
import { scalarNamed } from "../../shared/wire/scalars.ts";
import { repliesOf } from "./handler_replies.ts";

const MAX_DEPTH = 4;

/** The type in a name such as `String`, `intList` or `idArg`. */
function ofName(name: string): Schema {
  const item = name.replace(/(List|Arg)$/, "");
  const schema = /^id$/i.test(item)
    ? { type: "string" as const }
    : scalarNamed(item) ?? unknownSchema("its type is built by calls");
  return name.endsWith("List") ? listOf(schema) : schema;
}

function ofBuilt(value: Operand, depth = 0): Schema {
  if (depth > MAX_DEPTH) return unknownSchema("it is nested too deep");
  if (value.kind === "list") return listOf(ofBuilt(value.elements[0] ?? value, depth + 1));
  const call = value.chain.at(-1);
  if (!call) return ofName(value.word ?? "");
  if (call.name === "list") return listOf(ofBuilt(call.at(0), depth + 1));
  if (call.name === "nonNull" || call.name === "nullable") return ofBuilt(call.at(0), depth + 1);
  const schema = call.at("type").exists ? ofBuilt(call.at("type"), depth + 1) : ofName(call.name);
  return withDefault(schema, call.at("defaultValue", "default"));
}

/** `maker` is the name of the method that makes the field, which may be its type. */
export function fieldContract(options: Operand, maker: string): Contract {
  return {
    request() {
      const properties = options.get("args").entries.map(([name, it]) => {
        const call = it.chain.at(-1);
        return { name, schema: ofBuilt(it), required: call?.name === "nonNull" || call?.at("required").flag === true };
      });
      return properties.length > 0 ? jsonBody(objectOf(properties)) : undefined;
    },
    responses(cx, { handler }) {
      const schema = options.get("type").exists ? ofBuilt(options.get("type")) : ofName(maker);
      const returned = isUnknown(schema.items ?? schema)
        ? repliesOf(handler, { returnsData: true }, cx).filter((it) => it.status === 200 && it.schema)
        : [];
      return returned.length > 0 ? returned : [jsonReply(200, schema)];
    },
  };
}
