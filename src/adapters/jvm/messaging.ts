import { type Adapter, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Message } from "../../code/adapter/facts.ts";
import type { Args, Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { defaultWordOf, type Text } from "../../code/ir/text.ts";
import { consuming, emitting, routingKey } from "../shared/messages.ts";
import { repeated } from "./annotated.ts";
import { annotationTexts } from "./placeholders.ts";
import { payloadSentIn, payloadTakenBy } from "./wire/payloads.ts";

/** A position past the arguments, for a call that names no destination. */
const NOT_GIVEN = 9;

/** The first argument, unless it is a whole record or message, whose own maker names the topic. */
function topicOf(call: Call, cx: Context): Operand {
  const fallback = cx.setting(cx.projectOf(cx.file), "spring.kafka.template.default-topic");
  if (call.name === "sendDefault") return cx.value(fallback);
  const namesTopic = call.positional.length > 1 && !call.at(0).origin?.includes("ProducerRecord");
  return call.at(namesTopic ? 0 : NOT_GIVEN);
}

function payloadOf(call: Call): Message["payload"] {
  return payloadSentIn(call.positional);
}

/** With one argument, a template has a default destination. */
function destinationOf(call: Call): Operand {
  return call.at(call.positional.length > 1 ? 0 : NOT_GIVEN);
}

/** Both an annotation's positional arguments and one of its named ones. */
function given(annotation: Args, ...keys: string[]): Operand[] {
  return [...annotation.positional, annotation.at(...keys, "value")];
}

/** Each annotation of a name, with the method or the class that has it. */
function listenersIn(program: Program, name: string): [Declaration, Args][] {
  const methods = program.functionsAnnotated(name, `${name}s`);
  const holders = [...methods, ...program.classesAnnotated(name, `${name}s`)];
  return holders.flatMap((holder) => repeated(holder, name).map((it): [Declaration, Args] => [holder, it]));
}

/** One setting may list several names. */
function listed(name: Text, project: string, cx: Context): Text[] {
  const [part] = name;
  if (name.length > 1 || typeof part !== "object" || !part.variable) return [name];
  const value = cx.setting(project, part.variable) ?? defaultWordOf(name);
  return value?.includes(",") ? value.split(",").map((it) => [{ fallback: [it.trim()] }]) : [name];
}

function listens(transport: string, handler: Declaration, { site }: Args, given: Operand[], cx: Context): void {
  const names = given.flatMap(annotationTexts).flatMap((it) => listed(it, cx.projectOf(site.file), cx));
  cx.consumes({ transport, names, handler, site, payload: payloadTakenBy(handler) });
}

/** Reports that what an annotation marks sends to the topics that it names. */
function announces(transport: string, annotation: Args, cx: Context): void {
  const names = given(annotation).flatMap(annotationTexts);
  cx.emits({ transport, names, site: annotation.site });
}

export const kafka: Adapter = {
  name: "Spring Kafka, Micronaut Kafka, Kafka Streams and the Kafka client",
  docs: "https://docs.spring.io/spring-kafka/reference/",
  finds: ["events"],
  packages: /kafka/,
  imports: /^import org\.(apache|springframework)\.kafka\./,
  triggers:
    /(?:[tT]emplate|[pP]roducer|[pP]ublisher|[kK]afka\w{0,40})\s*\.send(?:Default)?\(|ProducerRecord(?:<[^()]{0,80}>)?\(|\bsubscribe\(\w|\bStreamsBuilder\b|\bKStream<|KafkaHeaders\.TOPIC/,
  rules: [
    emitting("kafka", /Kafka\w{0,40}(Template|Operations)\(\)/, "send sendDefault", topicOf, payloadOf),
    emitting("kafka", /ProducerRecord$/, "ProducerRecord", [0], payloadOf),
    emitting(
      "kafka",
      /MessageBuilder/,
      "setHeader",
      (call) => call.at(call.at(0).is("KafkaHeaders.TOPIC") ? 1 : NOT_GIVEN),
    ),
    emitting("kafka", /StreamsBuilder|KStream|KTable/, "to through"),
    consuming("kafka", /StreamsBuilder\(\)\.\w+$/, "stream table globalTable"),
    consuming("kafka", /Consumer\(\)\.subscribe$/, "subscribe"),
  ],
  scan(program, cx) {
    for (const [holder, listener] of listenersIn(program, "KafkaListener")) {
      const assigned = listener.at("topicPartitions").items.flatMap(({ call }) => call?.at("topic") ?? []);
      listens("kafka", holder, listener, [listener.at("topics", "topicPattern"), ...assigned], cx);
      for (const reply of holder.annotated("SendTo")) announces("kafka", reply, cx);
    }
    // Micronaut names the topic apart, in a listener or a client.
    for (const type of program.classesAnnotated("KafkaClient", "KafkaListener")) {
      for (const holder of [type, ...type.methods]) {
        for (const topic of holder.annotated("Topic")) {
          if (type.annotation("KafkaClient")) announces("kafka", topic, cx);
          else if (type.annotation("KafkaListener")) listens("kafka", holder, topic, given(topic, "patterns"), cx);
        }
      }
    }
  },
};

/** A listener's queues, and the keys of the bindings that it declares. A queue without a name goes by its exchange. */
function rabbitNames(listener: Args): Operand[] {
  const inner = (key: string, ...names: (string | number)[]) =>
    listener.at(key).items.flatMap(({ call }) => call ? call.at(...names) : []);
  const keys = inner("bindings", "key").filter(({ exists }) => exists);
  const namesOf = (declared: Operand[]) =>
    declared.flatMap(({ call }) => call?.at("name", "value", 0) ?? []).filter(({ exists }) => exists);
  const queues = namesOf([...inner("bindings", "value", 0), ...listener.at("queuesToDeclare").items]);
  const exchanges = namesOf(inner("bindings", "exchange"));
  return [listener.at("queues"), ...[keys, queues].find(({ length }) => length > 0) ?? exchanges];
}

/** The message may follow a key, or an exchange and a key. A function after it only adjusts it. */
function rabbitDestination(call: Call): Operand {
  const count = call.positional.length - (call.at(-1).kind === "function" ? 1 : 0);
  return count > 2 ? routingKey([0], [1])(call) : call.at(count > 1 ? 0 : NOT_GIVEN);
}

export const amqp: Adapter = {
  name: "Spring AMQP and the RabbitMQ client",
  docs: "https://docs.spring.io/spring-amqp/reference/",
  finds: ["events"],
  packages: /amqp|rabbit/,
  imports: /^import (org\.springframework\.amqp|com\.rabbitmq)\./,
  triggers: /\.(?:convertAndSend|convertSendAndReceive\w*|basicPublish|basicConsume|queueBind)\(|\bBindingBuilder\b/,
  rules: [
    emitting(
      "rabbitmq",
      /(Rabbit\w{0,40}|Amqp)Template/,
      "convertAndSend convertSendAndReceive convertSendAndReceiveAsType send",
      rabbitDestination,
      payloadOf,
    ),
    emitting("rabbitmq", /./, "basicPublish", routingKey([0], [1])),
    consuming("rabbitmq", /./, "basicConsume"),
    consuming("rabbitmq", /./, "queueBind", routingKey([1], [2])),
    rule(/Queue$|Exchange$/, "Queue TopicExchange DirectExchange FanoutExchange", () => {}),
    rule(/(Queue|Exchange)\(\)\.getName$/, "getName", (call) => call.receiver.chain[0]?.at(0)),
  ],
  scan(program, cx) {
    for (const [holder, listener] of listenersIn(program, "RabbitListener")) {
      listens("rabbitmq", holder, listener, rabbitNames(listener), cx);
    }
  },
};

export const jms: Adapter = {
  name: "Spring JMS",
  docs: "https://docs.spring.io/spring-framework/reference/integration/jms.html",
  finds: ["events"],
  imports: /^import org\.springframework\.jms\./,
  triggers: /\.convertAndSend\(|[jJ]ms\w{0,40}\.send\(/,
  rules: [emitting("jms", /Jms\w{0,40}Template/, "convertAndSend send", destinationOf, payloadOf)],
  scan(program, cx) {
    for (const [holder, listener] of listenersIn(program, "JmsListener")) {
      listens("jms", holder, listener, [listener.at("destination")], cx);
      for (const reply of holder.annotated("SendTo")) announces("jms", reply, cx);
    }
  },
};

/** A function may fill in the options instead, as in `to -> to.queue(name)`. */
function queueOf(call: Call): Operand {
  const steps = call.at(0).kind === "function" ? call.at(0).declaration?.reads(0) : undefined;
  return steps?.find(({ args }) => args?.name === "queue")?.args?.at(0) ?? destinationOf(call);
}

export const sqs: Adapter = {
  name: "Spring Cloud AWS SQS",
  docs: "https://docs.awspring.io/spring-cloud-aws/docs/3.4.0/reference/html/index.html#sqs-integration",
  finds: ["events"],
  imports: /^import (?:io\.awspring\.cloud\.(?:sqs|messaging)|org\.springframework\.cloud\.aws\.messaging)\./,
  triggers: /[tT]emplate\s*\.(?:send(?:Async|Many|ManyAsync)?|convertAndSend)\(/,
  rules: [
    emitting(
      "sqs",
      /(Sqs(Template|Operations)|QueueMessagingTemplate)\(\)/,
      "send sendAsync sendMany sendManyAsync convertAndSend",
      queueOf,
      payloadOf,
    ),
  ],
  scan(program, cx) {
    for (const [holder, listener] of listenersIn(program, "SqsListener")) {
      listens("sqs", holder, listener, given(listener, "queueNames"), cx);
    }
  },
};

export const pulsar: Adapter = {
  name: "Spring for Apache Pulsar",
  docs: "https://docs.spring.io/spring-pulsar/reference/",
  finds: ["events"],
  imports: /^import org\.springframework\.pulsar\./,
  triggers: /[tT]emplate\s*\.send(?:Async)?\(/,
  rules: [emitting("pulsar", /PulsarTemplate\(\)/, "send sendAsync", destinationOf, payloadOf)],
  scan(program, cx) {
    const listeners = ["PulsarListener", "ReactivePulsarListener"].flatMap((name) => listenersIn(program, name));
    for (const [holder, listener] of listeners) {
      listens("pulsar", holder, listener, [listener.at("topics", "topicPattern")], cx);
    }
  },
};

export const rocketMq: Adapter = {
  name: "RocketMQ Spring",
  docs: "https://github.com/apache/rocketmq-spring/wiki",
  finds: ["events"],
  imports: /^import org\.apache\.rocketmq\.spring\./,
  triggers: /[tT]emplate\s*\.(?:a?syncSend|send|convertAndSend)\w{0,30}\(/,
  rules: [
    rule(
      /RocketMQTemplate\(\)/,
      "send convertAndSend syncSend syncSendOrderly asyncSend asyncSendOrderly sendOneWay sendMessageInTransaction",
      (call, cx) => {
        // A destination is `topic:tags`.
        const { word, texts } = destinationOf(call);
        cx.emits({
          transport: "rocketmq",
          names: word ? [[word.split(":")[0]!]] : texts,
          payload: payloadOf(call),
        });
      },
    ),
  ],
  scan(program, cx) {
    for (const [holder, listener] of listenersIn(program, "RocketMQMessageListener")) {
      listens("rocketmq", holder, listener, [listener.at("topic")], cx);
    }
  },
};
