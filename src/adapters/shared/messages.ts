// What the adapters of brokers and clients share. Most of their calls only name a message in one argument.
import { type Context, type Rule, rule } from "../../code/adapter/adapter.ts";
import type { Message } from "../../code/adapter/facts.ts";
import type { Args, Call, Declaration, Operand, Where } from "../../code/adapter/views.ts";
import { withPlaceholders } from "./handlers.ts";

/** Picks the argument that names a message. */
type Pick = Where[] | ((call: Call, cx: Context) => Operand);

function reporting(direction: "emits" | "consumes") {
  return (
    transport: string,
    origin: RegExp,
    names: string,
    pick: Pick = [0],
    payloadOf?: (call: Call) => Message["payload"],
  ): Rule =>
    rule(origin, names, (call, cx) => {
      const given = typeof pick === "function" ? pick(call, cx) : call.at(...pick);
      const last = call.at(-1);
      const handler = direction === "emits"
        ? undefined
        : (last.kind === "function" && last.declaration?.name ? last.declaration : call.caller);
      if (given.exists) {
        cx[direction]({
          transport,
          names: given.texts.filter((text) => text.join("") !== ""),
          handler,
          payload: payloadOf?.(call),
        });
      }
    });
}

/** A rule for calls that send the message which an argument names. */
export const emitting = reporting("emits");

/** A rule for calls that listen for the message which an argument names. */
export const consuming = reporting("consumes");

/** The routing key of an AMQP call, or its exchange where the key is empty. */
export function routingKey(exchange: Where[], key: Where[]): (call: Args) => Operand {
  return (call) => call.at(...key).word === "" || !call.at(...key).exists ? call.at(...exchange) : call.at(...key);
}

/** Reports that an annotated function listens for what some arguments name. */
export function listens(
  transport: string,
  handler: Declaration,
  annotation: Args,
  given: Operand[],
  cx: Context,
  payload?: Message["payload"],
): void {
  cx.consumes({
    transport,
    names: given.flatMap(({ texts }) => texts).map(withPlaceholders),
    handler,
    payload,
    site: annotation.site,
  });
}

/** A rule for calls of an HTTP client that take the address in an argument. */
export function requesting(origin: RegExp, names: string, where: Where[] = [0]): Rule {
  return rule(origin, names, (call, cx) => cx.request({ protocol: "http", addresses: call.at(...where).texts }));
}
