// What a message carries, by the type that its listener takes or its sender gives.
import type { Message } from "../../../code/adapter/facts.ts";
import type { Declaration, Operand, Type } from "../../../code/adapter/views.ts";
import { unwrapped } from "./library_types.ts";
import { wireAt } from "./project_wire.ts";

const NO_PAYLOAD = ["Header", "Headers", "KafkaKey", "MessageHeader"];

/** A string or bytes were encoded elsewhere, and say nothing of what they hold. */
export function payloadOfType(typeOf: () => Type | undefined, place: Pick<Operand, "site">): Message["payload"] {
  return (cx) => {
    const type = typeOf();
    const content = type && unwrapped(type).nonNull;
    const item = content?.kind === "list" ? unwrapped(content.args[0]!) : content;
    return item?.declaration && wireAt(place, cx).ofType(item);
  };
}

/** A listener of batches takes a list of payloads. */
export function payloadTakenBy(listener: Declaration): Message["payload"] {
  return payloadOfType(() => {
    const { parameters = [] } = listener.kind === "class" ? listener.member("onMessage") ?? {} : listener;
    const given = parameters.find((it) => it.annotation("Payload", "MessageBody")) ??
      parameters.find((it) => !it.annotation(...NO_PAYLOAD));
    return given?.resolvedType;
  }, listener);
}

/** The payload is the last argument that is an object of the project's, or the one that is turned into a string. */
export function payloadSentIn(given: Operand[]): Message["payload"] {
  const typesOf = (it: Operand) => [it, ...it.call?.positional.slice(0, 1) ?? []].map(({ staticType }) => staticType);
  const isPayload = (type: Type) => unwrapped(type).declaration?.has("enum") === false;
  return given[0] && payloadOfType(() => given.toReversed().flatMap(typesOf).find(isPayload), given[0]);
}
