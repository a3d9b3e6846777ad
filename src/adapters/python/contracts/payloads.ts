import type { Message } from "../../../code/adapter/facts.ts";
import type { Declaration } from "../../../code/adapter/views.ts";
import { objectOf, withDefault } from "../../shared/wire/compose.ts";
import { hintOf } from "../wire/hints.ts";
import { pythonWire } from "../wire/values.ts";

const INJECTED = /^(Depends|Context|Header|Path)$|Logger$|Message$/;

/** A task's message has its arguments by name. A bound task is handed itself first. */
export function argumentsOfTask(task: Declaration | undefined): Message["payload"] {
  return (cx) => {
    const isBound = task?.annotations.some((it) => it.at("bind").flag);
    const parameters = (task?.kind === "class" ? task.member("run") : task)?.parameters.slice(isBound ? 1 : 0) ?? [];
    const wire = pythonWire(cx);
    const properties = parameters.filter((it) => !it.has("rest"))
      .map((it) => ({
        name: it.name,
        schema: withDefault(wire.ofType(it.resolvedType), it.value),
        required: !it.value.exists,
      }));
    return properties.length > 0 ? objectOf(properties) : undefined;
  };
}

/** https://faststream.ag2.ai/latest/getting-started/subscription/annotation/: one parameter is the whole message. */
export function messageOfSubscriber(handler: Declaration | undefined): Message["payload"] {
  return (cx) => {
    const isInjected = (it: Declaration) =>
      INJECTED.test(it.value.name) || (!it.type.declaration && INJECTED.test(it.type.name));
    const wire = pythonWire(cx);
    const properties = handler?.parameters.filter((it) => !isInjected(it))
      .map((it) => ({ name: it.name, schema: wire.ofType(it.resolvedType), required: hintOf(it).isRequired })) ?? [];
    return properties.length > 1 ? objectOf(properties) : properties[0]?.schema;
  };
}
