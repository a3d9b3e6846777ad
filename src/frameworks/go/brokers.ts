import { consuming, emitting, requesting, routingKey } from "../../model/messages.ts";
import { type Model, rule } from "../../model/model.ts";

const NATS = /nats-io/;
const AMQP = /\/amqp(091-go)?\./;

export const kafka: Model = {
  name: "kafka-go, Sarama and confluent-kafka-go",
  docs: "https://pkg.go.dev/github.com/segmentio/kafka-go",
  finds: ["events"],
  packages: /kafka|sarama/,
  imports: /\/(kafka-go|sarama|confluent-kafka-go)["/]/,
  triggers:
    /kafka\.(?:Writer|WriterConfig|ReaderConfig|Message|TopicPartition)\{|\bsarama\.ProducerMessage\{|\.(?:Consume|ConsumePartition|SubscribeTopics|Subscribe)\(/,
  rules: [
    emitting("kafka", /kafka|sarama/, "Writer WriterConfig Message ProducerMessage TopicPartition", ["Topic"]),
    consuming("kafka", /kafka-go/, "ReaderConfig", ["Topic", "GroupTopics"]),
    consuming("kafka", /sarama/, "Consume", [1]),
    consuming("kafka", /kafka|sarama/, "ConsumePartition SubscribeTopics Subscribe"),
  ],
};

export const amqp: Model = {
  name: "amqp091-go",
  docs: "https://pkg.go.dev/github.com/rabbitmq/amqp091-go",
  finds: ["events"],
  packages: /\/amqp(091-go)?$/,
  imports: /\/amqp(091-go)?"/,
  triggers: /\.(?:Publish|PublishWithContext|Consume|ConsumeWithContext|QueueBind)\(/,
  rules: [
    rule(AMQP, "QueueDeclare", (call, cx) => cx.value(new Map([["Name", call.at(0)]]))),
    emitting("rabbitmq", AMQP, "Publish", routingKey([0], [1])),
    emitting("rabbitmq", AMQP, "PublishWithContext", routingKey([1], [2])),
    consuming("rabbitmq", AMQP, "QueueBind", routingKey([2], [1])),
    consuming("rabbitmq", AMQP, "Consume"),
    consuming("rabbitmq", AMQP, "ConsumeWithContext", [1]),
  ],
};

export const pubSub: Model = {
  name: "NATS and Redis pub/sub",
  docs: "https://pkg.go.dev/github.com/nats-io/nats.go",
  finds: ["events"],
  packages: /nats-io|\/(go-)?redis(\/v\d+)?$/,
  imports: /"github\.com\/(nats-io|redis|go-redis)\//,
  triggers: /\.(?:Publish|PublishAsync|Request|RequestWithContext|(?:Queue|Chan|Pull|P)?Subscribe(?:Sync)?)\(/,
  rules: [
    // An answer goes to the inbox that the request names.
    emitting("nats", NATS, "Publish PublishAsync Request RequestWithContext", (call) => {
      const subject = call.at(
        call.at(0).name === "ctx" || call.name.endsWith("Context") || call.at(0).origin?.startsWith("context") ? 1 : 0,
      );
      return subject.name === "Reply" ? call.at(9) : subject;
    }),
    consuming("nats", NATS, "Subscribe SubscribeSync QueueSubscribe QueueSubscribeSync ChanSubscribe PullSubscribe"),
    emitting("redis", /redis/, "Publish", [-2]),
    consuming("redis", /redis/, "Subscribe PSubscribe", [-1]),
  ],
};

export const httpClient: Model = {
  name: "net/http client",
  docs: "https://pkg.go.dev/net/http#Client",
  finds: ["calls"],
  triggers:
    /\bhttp\.(?:Get|Post|PostForm|NewRequest\w*)\([^\n]{0,80}(?:https?:|Getenv|[A-Z_]{3}URL|[sS]ervice(?:URL|Addr))/,
  rules: [
    requesting(/^net\/http\.\w+$/, "Get Post PostForm"),
    requesting(/^net\/http\./, "NewRequest", [1]),
    requesting(/^net\/http\./, "NewRequestWithContext", [2]),
  ],
};

export const cron: Model = {
  name: "robfig/cron",
  docs: "https://pkg.go.dev/github.com/robfig/cron/v3",
  finds: ["schedules"],
  packages: /robfig\/cron/,
  triggers: /\.(?:AddFunc|AddJob)\(/,
  rules: [
    rule(
      /robfig/,
      "AddFunc AddJob",
      (call, cx) => cx.schedule(call.at(0).texts, call.at(1).declaration?.name || call.at(1).name, call.site),
    ),
  ],
};
