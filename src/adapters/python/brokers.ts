import { type Adapter, rule } from "../../code/adapter/adapter.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { joinText } from "../../code/ir/text.ts";
import { consuming, emitting, routingKey } from "../shared/messages.ts";
import { argumentsOfTask, messageOfSubscriber } from "./contracts/payloads.ts";
import { decorating } from "./libraries.ts";

const KAFKA = /^(aio|confluent_)?kafka/;

export const kafka: Adapter = {
  name: "kafka-python and confluent-kafka",
  docs: "https://kafka-python.readthedocs.io/en/master/usage.html",
  finds: ["events"],
  packages: /kafka/i,
  imports: /^(from|import) (aio|confluent_)?kafka/,
  triggers: /KafkaConsumer\(|\.(?:produce|subscribe|send_and_wait|send_batch)\(|producer\w{0,40}\.send\(/,
  rules: [
    emitting("kafka", KAFKA, "send send_and_wait produce", ["topic", 0]),
    emitting("kafka", KAFKA, "send_batch", ["topic", 1]),
    consuming("kafka", KAFKA, "subscribe", ["topics", 0]),
    consuming("kafka", KAFKA, "KafkaConsumer AIOKafkaConsumer", (call, cx) => cx.value(call.positional)),
  ],
};

export const pika: Adapter = {
  name: "pika",
  docs: "https://pika.readthedocs.io/en/stable/modules/channel.html",
  finds: ["events"],
  packages: /^(aio.)?pika$/i,
  imports: /^(from|import) (aio_)?pika/,
  triggers: /\.(?:basic_publish|basic_consume|queue_bind)\(|\brouting_key=/,
  rules: [
    emitting("rabbitmq", /./, "basic_publish", routingKey(["exchange", 0], ["routing_key", 1])),
    emitting("rabbitmq", /^aio_pika/, "publish", ["routing_key", 1]),
    consuming("rabbitmq", /./, "queue_bind", routingKey(["exchange", 1], ["routing_key", 2])),
    consuming(
      "rabbitmq",
      /./,
      "basic_consume",
      (call) =>
        call.at("queue", 0).chain.find(({ name }) => name === "queue_declare")?.at("queue", 0) ?? call.at("queue", 0),
    ),
  ],
};

export const pubSub: Adapter = {
  name: "Redis pub/sub and NATS",
  docs: "https://redis.readthedocs.io/en/stable/advanced_features.html#publish-subscribe",
  finds: ["events"],
  packages: /^(redis|nats-py)$/i,
  imports: /^(from|import) (redis|nats)\b/,
  triggers: /\.(?:s?publish|[ps]?subscribe)\(/,
  rules: [
    emitting("redis", /^redis/, "publish spublish", ["channel", 0]),
    consuming("redis", /^redis/, "subscribe psubscribe ssubscribe"),
    emitting("nats", /^nats/, "publish request", ["subject", 0]),
    consuming("nats", /^nats/, "subscribe pull_subscribe", ["subject", 0]),
  ],
};

const actorName = (actor: Declaration | undefined) => {
  const mark = actor?.annotation("actor");
  return mark ? [[mark.at("actor_name").word ?? actor!.name]] : [];
};

export const dramatiq: Adapter = {
  name: "Dramatiq",
  docs: "https://dramatiq.io/guide.html",
  finds: ["events"],
  packages: /^dramatiq$/i,
  imports: /^(from|import) dramatiq\b/,
  triggers: /\.send(?:_with_options)?\(/,
  rules: [
    rule(/^\?/, "send send_with_options", (call, cx) => {
      cx.emits({
        transport: "dramatiq",
        names: call.receiver.items.flatMap((it) => actorName(it.declaration)),
        payload: argumentsOfTask(call.receiver.declaration),
      });
    }),
  ],
  scan(program, cx) {
    for (const handler of program.functionsAnnotated("actor")) {
      cx.consumes({
        transport: "dramatiq",
        names: actorName(handler),
        handler,
        site: handler.site,
        payload: argumentsOfTask(handler),
      });
    }
  },
};

/** The name of FastStream's module for each transport. */
const FASTSTREAM_MODULES = { kafka: "(kafka|confluent)", rabbitmq: "rabbit", nats: "nats", redis: "redis" };
const SUBJECT = ["topic", "queue", "subject", "channel", "list", "stream", "pattern"];

/** A queue may be given as an object, whose first argument is its name. */
const subjectsIn = (given: Operand[]) =>
  given.flatMap((it) => (it.kind === "library" ? it.call?.at(0) ?? it : it).texts);

export const fastStream: Adapter = {
  name: "FastStream",
  docs: "https://faststream.ag2.ai/latest/getting-started/subscription/",
  finds: ["events"],
  packages: /^faststream$/i,
  imports: /^(from|import) faststream\b/,
  triggers: /\.(?:subscriber|publisher|publish)\(/,
  rules: Object.entries(FASTSTREAM_MODULES).flatMap(([transport, module]) => {
    const origin = new RegExp(`^faststream\\.${module}\\.[\\w.]{1,80}\\(\\)\\.\\w+$`);
    const named = (call: Call, position: number) => {
      const texts = subjectsIn([call.at("routing_key", position, ...SUBJECT)]);
      return texts.map((text) => joinText(call.receiver.chain[0]?.at("prefix").texts[0] ?? [], text));
    };
    return [
      rule(origin, "publish request", (call, cx) => cx.emits({ transport, names: named(call, 1) })),
      rule(origin, "publisher", (call, cx) => cx.emits({ transport, names: named(call, 0) })),
      rule(origin, "subscriber", (call, cx) =>
        decorating((target) => {
          const positions = transport === "kafka" ? [0, ...call.positional.keys()] : [0];
          const names = [...new Set(positions)].flatMap((position) => named(call, position));
          const handler = target.declaration;
          cx.consumes({ transport, names, handler, site: call.site, payload: messageOfSubscriber(handler) });
        }, cx)),
    ];
  }),
};
