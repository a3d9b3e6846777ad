// What a message carries: the value that is sent, or the type that its listener takes.
import type { Context } from "../../../code/adapter/adapter.ts";
import type { Message } from "../../../code/adapter/facts.ts";
import type { Expression } from "../../../code/adapter/expressions.ts";
import type { Declaration, Operand } from "../../../code/adapter/views.ts";
import type { Schema } from "../../../inventory/types.ts";
import { isTelling, wireOf } from "../wire/typescript.ts";

const MAX_WRAPPERS = 4;

/** A value without the calls that encode it, and without Kafka's record around it. */
function decoded(value: Expression, depth = 0): Expression {
  const [{ call, entries } = value] = value.sources;
  const entry = (key: string) => entries?.find(([name]) => name === key)?.[1];
  const records = entry("topic") ? entry("messages")?.sources[0]?.items : undefined;
  const record = records?.[0]?.sources[0]?.entries?.find(([key]) => key === "value")?.[1];
  const inner = record ?? (call && /^(stringify|from|encode)$/.test(call.name) ? call.at(0) : undefined);
  return inner && depth < MAX_WRAPPERS ? decoded(inner, depth + 1) : value;
}

function ifTelling(schema: Schema | undefined, cx: Context): Schema | undefined {
  return schema && isTelling(schema, cx) && schema.format !== "binary" ? schema : undefined;
}

export function sent(value: Operand): Message["payload"] {
  return (cx) => {
    const { expression } = value;
    const data = expression && decoded(expression);
    return data?.entries?.some(([key]) => key === "messages")
      ? undefined
      : ifTelling(data && wireOf(cx).ofValue(data), cx);
  };
}

/** A listener's parameter is the one that is marked as the payload, or else its first. A job holds it as `data`. */
export function taken(listener: Declaration | undefined): Message["payload"] {
  return (cx) => {
    const parameters = listener?.parameters ?? [];
    const marked = parameters.find((it) =>
      it.annotated("Payload", "MessageBody", "RabbitPayload").some((mark) => mark.at(0).kind !== "text")
    );
    const type = (marked ?? parameters.find((it) => it.annotations.length === 0 && it.type.name !== "Socket"))
      ?.resolvedType;
    const data = type?.name === "Job" && type.origin ? type.args[0] : type;
    return ifTelling(data && wireOf(cx).ofType(data), cx);
  };
}
