import { withPlaceholders } from "../../model/handlers.ts";
import { consuming, emitting, listens, routingKey } from "../../model/messages.ts";
import { type Context, type Model, rule } from "../../model/model.ts";
import type { Annotation, Call, Declaration, Operand } from "../../model/views.ts";

/** The first argument, unless it is a whole record or message, whose own maker names the topic. */
function topicOf(call: Call, cx: Context): Operand {
  const fallback = cx.setting(cx.projectOf(cx.file), "spring.kafka.template.default-topic");
  return call.name === "sendDefault"
    ? cx.value(fallback)
    : call.positional.length > 1 && !call.at(0).origin?.includes("ProducerRecord")
    ? call.at(0)
    : call.at(9);
}

/** Both an annotation's positional arguments and one of its named ones. */
function given(annotation: Annotation, ...keys: string[]): Operand[] {
  return [...annotation.positional, annotation.at(...keys, "value")];
}

export const kafka: Model = {
  name: "Spring Kafka, Kafka Streams and the Kafka client",
  docs: "https://docs.spring.io/spring-kafka/reference/",
  finds: ["events"],
  packages: /kafka/,
  imports: /^import org\.(apache|springframework)\.kafka\./,
  triggers:
    /(?:[tT]emplate|[kK]afka\w{0,40})\s*\.send(?:Default)?\(|ProducerRecord(?:<[^()]{0,80}>)?\(|\bsubscribe\(\w|\bStreamsBuilder\b|\bKStream<|KafkaHeaders\.TOPIC/,
  rules: [
    emitting("kafka", /Kafka\w{0,40}(Template|Operations)\(\)/, "send sendDefault", topicOf),
    emitting("kafka", /ProducerRecord$/, "ProducerRecord"),
    emitting("kafka", /MessageBuilder/, "setHeader", (call) => call.at(call.at(0).is("KafkaHeaders.TOPIC") ? 1 : 9)),
    emitting("kafka", /StreamsBuilder|KStream|KTable/, "to through"),
    consuming("kafka", /StreamsBuilder\(\)\.\w+$/, "stream table globalTable"),
    consuming("kafka", /Consumer\(\)\.subscribe$/, "subscribe"),
  ],
  scan(program, cx) {
    for (
      const holder of [
        ...program.functionsMentioning(/@(KafkaListener|Topic)\b/),
        ...program.classesAnnotated("KafkaListener"),
      ]
    ) {
      for (const listener of holder.annotated("KafkaListener")) {
        const assigned = listener.at("topicPartitions").items.flatMap(({ call }) => call?.at("topic") ?? []);
        listens("kafka", holder, listener, [listener.at("topics", "topicPattern"), ...assigned], cx);
      }
      for (const reply of holder.annotated("SendTo")) {
        cx.emits({
          transport: "kafka",
          names: given(reply).flatMap(({ texts }) => texts).map(withPlaceholders),
          site: reply.site,
        });
      }
    }
  },
};

/** A listener's queues, and the keys of the bindings that it declares. */
function rabbitNames(listener: Annotation): Operand[] {
  const inner = (key: string, ...names: (string | number)[]) =>
    listener.at(key).items.flatMap(({ call }) => call ? call.at(...names) : []);
  const keys = inner("bindings", "key").filter(({ exists }) => exists);
  const queues = [...inner("bindings", "value", 0), ...listener.at("queuesToDeclare").items].flatMap(({ call }) =>
    call ? call.at("name", "value", 0) : []
  );
  return [listener.at("queues"), ...keys.length > 0 ? keys : queues];
}

export const amqp: Model = {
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
      (call) => call.positional.length > 2 ? routingKey([0], [1])(call) : call.at(call.positional.length > 1 ? 0 : 9),
    ),
    emitting("rabbitmq", /./, "basicPublish", routingKey([0], [1])),
    consuming("rabbitmq", /./, "basicConsume"),
    consuming("rabbitmq", /./, "queueBind", routingKey([1], [2])),
    rule(/Queue$|Exchange$/, "Queue TopicExchange DirectExchange FanoutExchange", () => {}),
    rule(/(Queue|Exchange)\(\)\.getName$/, "getName", (call) => call.receiver.chain[0]?.at(0)),
  ],
  scan(program, cx) {
    for (
      const holder of [
        ...program.functionsMentioning(/@RabbitListener\b/),
        ...program.classesAnnotated("RabbitListener"),
      ]
    ) {
      for (const listener of holder.annotated("RabbitListener")) {
        listens("rabbitmq", holder, listener, rabbitNames(listener), cx);
      }
    }
  },
};

const BINDING =
  /^spring\.cloud\.stream\.bindings\.([\w-]+)\.destination$|^mp\.messaging\.((?:incoming|outgoing)\.[\w-]+)\.topic$/;

export const channels: Model = {
  name: "Spring Cloud Stream and MicroProfile Reactive Messaging",
  docs: "https://docs.spring.io/spring-cloud-stream/reference/",
  finds: ["events"],
  packages: /spring-cloud-(starter-)?stream|quarkus-(smallrye-reactive-)?messaging/,
  // A binding's name says which way it goes, and its destination is the name at run time.
  scan(program, cx) {
    for (const project of program.projects) {
      const transport = cx.dependency(project, /kafka/) === undefined ? "rabbitmq" : "kafka";
      for (const { key, value, at } of cx.settings(project, BINDING)) {
        const binding = BINDING.exec(key)!.slice(1).find(Boolean)!;
        const direction = /-in-\d+$|^incoming|input/i.test(binding)
          ? "consumes"
          : /-out-\d+$|^outgoing|output/i.test(binding)
          ? "emits"
          : undefined;
        if (direction) cx[direction]({ transport, names: value.split(",").map((name) => [name.trim()]), site: at });
      }
    }
  },
};

function addSchedule(method: Declaration, scheduled: Annotation, cx: Context): void {
  const interval = scheduled.at("fixedRate", "fixedDelay", "fixedRateString", "fixedDelayString", "every");
  const unit = interval.kind === "text" ? "" : ` ${scheduled.at("timeUnit").name.toLowerCase() || "ms"}`;
  const texts = interval.exists ? interval.texts.map((text) => ["every ", ...text, unit]) : scheduled.at("cron").texts;
  cx.schedule(texts.map(withPlaceholders), method.qualifiedName, scheduled.site);
}

export const scheduled: Model = {
  name: "@Scheduled of Spring, Quarkus and Micronaut",
  docs: "https://docs.spring.io/spring-framework/reference/integration/scheduling.html",
  finds: ["schedules"],
  scan(program, cx) {
    for (const method of program.functionsMentioning(/@Scheduled\(/)) {
      for (const it of method.annotated("Scheduled")) addSchedule(method, it, cx);
    }
  },
};
