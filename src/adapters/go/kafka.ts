import { type Adapter, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { consuming, emitting } from "../shared/messages.ts";

const SENDER = /(kafka(-go)?\.(Writer|WriterConfig|Message)|sarama\.ProducerMessage|kgo\.Record)\(\)\./;
const READER = /kafka-go\.(ReaderConfig|ConsumerGroupConfig)\(\)\./;

const TRIGGERS = [
  /kafka\.(?:(?:Writer|WriterConfig|ReaderConfig|ConsumerGroupConfig|Message|TopicPartition)\{|DialLeader\()/,
  /\bsarama\.ProducerMessage\b|\bkgo\.(?:Record\{|ConsumeTopics\(|ConsumePartitions\(|DefaultProduceTopic\()/,
  /\.(?:Consume|ConsumePartition|SubscribeTopics|Subscribe|AddConsumeTopics|AddConsumePartitions|DialLeader)\(/,
];

/** confluent-kafka-go names a topic together with its partition. */
function topicsOf(partitions: Operand, cx: Context): Operand {
  return cx.value(partitions.items.map((it) => it.get("Topic")));
}

/** A field that is set after the literal. The fact stands at the literal. */
function assigned(direction: "emits" | "consumes") {
  return (call: Call, cx: Context): void => {
    const topics = call.name === "TopicPartition=" ? topicsOf(call.at(0), cx) : call.at(0);
    cx[direction]({ transport: "kafka", names: topics.texts, site: call.receiver.site });
  };
}

/** A connection belongs to the topic that it was dialled for. */
function dialledTopic({ receiver }: Call, cx: Context): Operand {
  return receiver.chain.find(({ name }) => name === "DialLeader")?.at(3) ?? cx.value([]);
}

export const kafka: Adapter = {
  name: "kafka-go, Sarama, franz-go and confluent-kafka-go",
  docs: "https://pkg.go.dev/github.com/segmentio/kafka-go",
  finds: ["events"],
  packages: /kafka|sarama|franz-go/,
  imports: /\/(kafka-go|sarama|confluent-kafka-go|franz-go)["/]/,
  triggers: new RegExp(TRIGGERS.map(({ source }) => source).join("|")),
  rules: [
    emitting("kafka", /kafka|sarama/, "Writer WriterConfig Message ProducerMessage", ["Topic"]),
    emitting("kafka", /confluent/, "Message", (call) => call.at("TopicPartition").get("Topic")),
    rule(SENDER, "Topic= TopicPartition=", assigned("emits")),
    rule(READER, "Topic= GroupTopics= Topics=", assigned("consumes")),
    emitting("kafka", /DialLeader\(\)/, "WriteMessages WriteCompressedMessages Write", dialledTopic),
    consuming("kafka", /DialLeader\(\)/, "ReadMessage ReadBatch ReadBatchWith Read", dialledTopic),
    consuming("kafka", /kafka-go/, "ReaderConfig ConsumerGroupConfig", ["Topic", "GroupTopics", "Topics"]),
    consuming("kafka", /confluent/, "Assign IncrementalAssign", (call, cx) => topicsOf(call.at(0), cx)),
    consuming("kafka", /sarama/, "Consume", [1]),
    consuming("kafka", /kafka|sarama/, "ConsumePartition SubscribeTopics Subscribe"),
    emitting("kafka", /franz-go/, "Record DefaultProduceTopic", ["Topic", 0]),
    consuming("kafka", /franz-go/, "ConsumeTopics AddConsumeTopics", (call, cx) => cx.value(call.positional)),
    consuming(
      "kafka",
      /franz-go/,
      "ConsumePartitions AddConsumePartitions",
      (call, cx) => cx.value(call.at(0).entries.map(([topic]) => cx.value(topic))),
    ),
  ],
};
