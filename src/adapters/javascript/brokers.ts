import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { consuming, emitting, routingKey } from "../shared/messages.ts";
import { sent, taken } from "./contracts/payloads.ts";

const KAFKA = /kafka/;
const AMQP = /^amqp/;
const NATS = /nats/;
const MQTT = /^(async-)?mqtt\b/;
const REDIS = /^(io)?redis/;
const MAX_FLOW_DEPTH = 6;
const PUBLISH_OR_SUBSCRIBE = /\.(?:publish|p?[sS]ubscribe)\(\s*(?:["'`[]|[\w.]+[,)])/;

const sentAt = (position: number) => (call: Call) => sent(call.at(position));

export const kafkaJs: Adapter = {
  name: "KafkaJS",
  docs: "https://kafka.js.org/docs/producing",
  finds: ["events"],
  packages: /^(kafkajs|node-rdkafka|@confluentinc\/kafka-javascript)$/,
  imports: /["']kafkajs["']/,
  triggers: /\.(?:send|sendBatch|subscribe)\(\s*\{\s*topic|[pP]roducer\.(?:send|produce)\(|[cC]onsumer\.subscribe\(/,
  rules: [
    emitting("kafka", KAFKA, "send", ["topic"], sentAt(0)),
    emitting("kafka", KAFKA, "produce"),
    emitting(
      "kafka",
      KAFKA,
      "sendBatch",
      (call, cx) => cx.value(call.at("topicMessages").items.map((it) => it.get("topic"))),
    ),
    consuming("kafka", KAFKA, "subscribe", ["topic", "topics", 0]),
  ],
};

/** A reply goes to a queue that the request names. */
function isReply(call: Call): boolean {
  return call.at(0).name === "replyTo";
}

export const amqplib: Adapter = {
  name: "amqplib",
  docs: "https://amqp-node.github.io/amqplib/channel_api.html",
  finds: ["events"],
  packages: /^(amqplib|amqp-connection-manager)$/,
  imports: /["']amqplib/,
  triggers: /\.(?:publish|sendToQueue|consume|bindQueue)\(/,
  rules: [
    emitting(
      "rabbitmq",
      /^amqp|^\?/,
      "sendToQueue",
      (call, cx) => isReply(call) ? cx.value([]) : call.at(0),
      sentAt(1),
    ),
    emitting("rabbitmq", AMQP, "publish", routingKey([0], [1]), sentAt(2)),
    // A channel is often handed round without a type. Its third argument is always a buffer.
    emitting(
      "rabbitmq",
      /^\?/,
      "publish",
      (call, cx) => call.at(2).is("Buffer.from") ? routingKey([0], [1])(call) : cx.value([]),
      sentAt(2),
    ),
    consuming("rabbitmq", /^amqp|^\?/, "bindQueue", routingKey([1], [2])),
    consuming(
      "rabbitmq",
      /^amqp|^\?/,
      "consume",
      (call) => call.at(0).chain.find(({ name }) => name === "assertQueue")?.at(0) ?? call.at(0),
    ),
  ],
};

export const nats: Adapter = {
  name: "NATS",
  docs: "https://docs.nats.io/using-nats/developer",
  finds: ["events"],
  packages: /^(nats|node-nats-streaming|@nats-io\/.*)$/,
  imports: /["'](nats|node-nats-streaming)["']/,
  triggers: new RegExp(`${PUBLISH_OR_SUBSCRIBE.source}|\\bnc\\.request(?:Many)?\\(`),
  rules: [
    emitting("nats", NATS, "publish request requestMany", [0], sentAt(1)),
    consuming("nats", NATS, "subscribe pullSubscribe"),
  ],
};

export const mqtt: Adapter = {
  name: "MQTT.js",
  docs: "https://github.com/mqttjs/MQTT.js#api",
  finds: ["events"],
  packages: /^(async-)?mqtt$/,
  triggers: /\.(?:publish|subscribe)(?:Async)?\((?<=(?:[mM]qtt|[cC]lient)\w{0,40}\.\w+\()/,
  rules: [
    emitting("mqtt", MQTT, "publish publishAsync", [0], sentAt(1)),
    consuming("mqtt", MQTT, "subscribe subscribeAsync", (call, cx) => {
      const topics = call.at(0);
      return topics.kind === "object" ? cx.value(topics.entries.map(([topic]) => cx.value(topic))) : topics;
    }),
  ],
};

/** The streams that a read names: in objects, or after `STREAMS` and before as many ids. https://redis.io/commands/xread */
function streamsRead({ positional }: Call, cx: Context): Operand {
  const args = positional.flatMap(({ items }) => items);
  const start = args.findIndex(({ word }) => word?.toUpperCase() === "STREAMS") + 1;
  if (start > 0) return cx.value(args.slice(start, start + Math.max(1, Math.floor((args.length - start) / 2))));
  const keys = args.map((it) => it.get("key")).filter(({ exists }) => exists);
  return keys.length > 0 ? cx.value(keys) : cx.value();
}

export const redis: Adapter = {
  name: "Redis pub/sub",
  docs: "https://redis.io/docs/latest/develop/pubsub/",
  finds: ["events"],
  packages: /^(io)?redis$/,
  triggers:
    /\.(?:publish|s[pP]ublish|x[aA]dd|x[rR]ead(?:[gG]roup)?|XADD|XREAD(?:GROUP)?)\(|\.[ps]?[sS]ubscribe\((?<=(?:[rR]edis|[sS]ub|[cC]lient)\w{0,40}\.\w+\()/,
  rules: [
    emitting("redis", REDIS, "publish spublish sPublish", [0], sentAt(1)),
    emitting("redis", REDIS, "xadd xAdd XADD"),
    consuming("redis", REDIS, "xread xRead XREAD xreadgroup xReadGroup XREADGROUP", streamsRead),
    consuming("redis", REDIS, "subscribe psubscribe pSubscribe ssubscribe sSubscribe"),
  ],
};

/** The queues that the jobs of a flow and their children name. */
function flowQueues(jobs: Operand, depth = 0): Operand[] {
  if (!jobs.exists || depth > MAX_FLOW_DEPTH) return [];
  return jobs.items.flatMap((job) => {
    const below = job.kind === "object" ? flowQueues(job.get("children"), depth + 1) : [];
    return [job.get("queueName"), ...below].filter(({ exists }) => exists);
  });
}

/** A queue is named when it is made, but a flow names it in each job. */
function queueOf(call: Call, cx: Context): Operand {
  const [made] = call.receiver.chain;
  if (!made) return call.at(0).get("queueName");
  return made.name === "FlowProducer" ? cx.value(flowQueues(call.at(0))) : made.at(0);
}

export const bullMq: Adapter = {
  name: "BullMQ and Bull",
  docs: "https://docs.bullmq.io/guide/queues",
  finds: ["events"],
  packages: /^bull(mq)?$/,
  imports: /["']bull(mq)?["']/,
  triggers:
    /\bnew (?:Worker|FlowProducer)\b|\.(?:add|addBulk|upsertJobScheduler|process)\((?<=[qQ]ueue\w{0,40}\.\w+\()/,
  rules: [
    emitting("bullmq", /^bull/, "add", queueOf, (call) => call.at(0).kind === "text" ? sent(call.at(1)) : undefined),
    emitting("bullmq", /^bull/, "addBulk upsertJobScheduler", queueOf),
    consuming("bullmq", /^bull/, "process", queueOf),
    consuming("bullmq", /^bullmq/, "Worker", [0], (call) => taken(call.at(1).declaration)),
  ],
};
