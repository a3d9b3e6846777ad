import { type Adapter, rule } from "../../code/adapter/adapter.ts";
import type { Operand } from "../../code/adapter/views.ts";
import { consuming, emitting, routingKey } from "../shared/messages.ts";

const NATS = /nats-io/;
const AMQP = /\/amqp(091-go)?\./;

function isContext({ name, origin }: Operand): boolean {
  return /ctx$|context$/i.test(name) || Boolean(origin?.startsWith("context"));
}

export const amqp: Adapter = {
  name: "amqp091-go",
  docs: "https://pkg.go.dev/github.com/rabbitmq/amqp091-go",
  finds: ["events"],
  packages: /\/amqp(091-go)?$/,
  imports: /\/amqp(091-go)?"/,
  triggers: /\.(?:Publish(?:WithDeferredConfirm)?(?:WithContext)?|Consume|ConsumeWithContext|QueueBind)\(/,
  rules: [
    rule(AMQP, "QueueDeclare", (call, cx) => cx.value(new Map([["Name", call.at(0)]]))),
    emitting("rabbitmq", AMQP, "Publish PublishWithDeferredConfirm", routingKey([0], [1])),
    emitting("rabbitmq", AMQP, "PublishWithContext PublishWithDeferredConfirmWithContext", routingKey([1], [2])),
    consuming("rabbitmq", AMQP, "QueueBind", routingKey([2], [1])),
    consuming("rabbitmq", AMQP, "Consume"),
    consuming("rabbitmq", AMQP, "ConsumeWithContext", [1]),
  ],
};

export const pubSub: Adapter = {
  name: "NATS and Redis pub/sub",
  docs: "https://pkg.go.dev/github.com/nats-io/nats.go",
  finds: ["events"],
  packages: /nats-io|\/(go-)?redis(\/v\d+)?$/,
  imports: /"github\.com\/(nats-io|redis|go-redis)\//,
  triggers:
    /\.(?:Publish(?:Msg)?(?:Async)?|Request(?:Msg)?(?:WithContext)?|(?:Queue|Chan|Pull|P)?Subscribe(?:Sync)?)\((?!\))|\bFilterSubjects?:/,
  rules: [
    emitting("nats", NATS, "Publish PublishAsync Request RequestWithContext", (call) => {
      const subject = call.at(Number(call.name.endsWith("Context") || isContext(call.at(0))));
      // An answer goes to the inbox that the request names.
      return subject.name === "Reply" ? call.at() : subject;
    }),
    consuming("nats", NATS, "Subscribe SubscribeSync QueueSubscribe QueueSubscribeSync PullSubscribe"),
    consuming("nats", NATS, "ChanSubscribe ChanQueueSubscribe"),
    emitting("nats", NATS, "PublishMsg PublishMsgAsync RequestMsg RequestMsgWithContext", (call) => {
      const message = call.at(Number(isContext(call.at(0))));
      return message.call?.at("Subject", 0) ?? message;
    }),
    consuming("nats", NATS, "ConsumerConfig", ["FilterSubject", "FilterSubjects"]),
    emitting("redis", /redis/, "Publish", [-2]),
    consuming(
      "redis",
      /redis/,
      "Subscribe PSubscribe",
      (call, cx) => cx.value(call.positional.slice(Number(isContext(call.at(0))))),
    ),
  ],
};

export const asynq: Adapter = {
  name: "Asynq",
  docs: "https://pkg.go.dev/github.com/hibiken/asynq",
  finds: ["events"],
  packages: /^github\.com\/hibiken\/asynq$/,
  triggers: /\basynq\.(?:NewTask\(|NewServeMux\(|ServeMux\b)/,
  rules: [emitting("asynq", /asynq/, "NewTask"), consuming("asynq", /asynq\.\w*ServeMux/, "Handle HandleFunc")],
};
