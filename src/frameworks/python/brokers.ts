import { consuming, emitting, requesting, routingKey } from "../../model/messages.ts";
import type { Model } from "../../model/model.ts";

const KAFKA = /^(aio|confluent_)?kafka/;

export const kafka: Model = {
  name: "kafka-python and confluent-kafka",
  docs: "https://kafka-python.readthedocs.io/en/master/usage.html",
  finds: ["events"],
  packages: /kafka/i,
  imports: /^(from|import) (aio|confluent_)?kafka/,
  triggers: /KafkaConsumer\(|\.(?:produce|subscribe|send_and_wait)\(|producer\w{0,40}\.send\(/,
  rules: [
    emitting("kafka", KAFKA, "send send_and_wait produce", ["topic", 0]),
    consuming("kafka", KAFKA, "subscribe", ["topics", 0]),
    consuming("kafka", KAFKA, "KafkaConsumer AIOKafkaConsumer", (call, cx) => cx.value(call.positional)),
  ],
};

export const pika: Model = {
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

export const pubSub: Model = {
  name: "Redis pub/sub and NATS",
  docs: "https://redis.readthedocs.io/en/stable/advanced_features.html#publish-subscribe",
  finds: ["events"],
  packages: /^(redis|nats-py)$/i,
  imports: /^(from|import) (redis|nats)\b/,
  triggers: /\.(?:publish|p?subscribe)\(/,
  rules: [
    emitting("redis", /^redis/, "publish", ["channel", 0]),
    consuming("redis", /^redis/, "subscribe psubscribe"),
    emitting("nats", /^nats/, "publish request", ["subject", 0]),
    consuming("nats", /^nats/, "subscribe pull_subscribe", ["subject", 0]),
  ],
};

export const httpClients: Model = {
  name: "Requests and HTTPX",
  docs: "https://requests.readthedocs.io/en/latest/api/",
  finds: ["calls"],
  packages: /^(requests|httpx|aiohttp)$/i,
  imports: /^import (requests|httpx)/,
  triggers:
    /\.(?:get|post|put|patch|delete)\((?<=\b(?:requests|httpx|client|session)\.\w+\()\s*(?:f?["'](?:https?:|\{[\w.]*[A-Z_]{4})|[\w.]*[A-Z_]{4}|os\.)|Client\(base_url/,
  rules: [
    requesting(/^(requests|httpx|aiohttp)(\.\w*([sS]ession|Client)\(\))?\.\w+$/, "get post put patch delete", [
      "url",
      0,
    ]),
    requesting(/^(httpx|aiohttp)\./, "Client AsyncClient ClientSession", ["base_url"]),
  ],
};
