import { type Adapter, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Message } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Operand, Type } from "../../code/adapter/views.ts";
import { HOLE, type Text } from "../../code/ir/text.ts";
import { consuming, emitting, routingKey } from "../shared/messages.ts";
import { boundType } from "./generics.ts";
import { wireAt } from "./wire/host_options.ts";

const CONSUMERS = ["IConsumer", "IJobConsumer", "IHandleMessages", "IAmStartedByMessages"];
const TYPE_PARAMETER = /^T([A-Z][a-z]\w*)?$/;
const EVENT_HANDLERS = ["IIntegrationEventHandler", "IDistributedEventHandler"];

/** A mapper's result has the type that it is asked for, as in `Map<OrderPlaced>(order)`, also when a variable holds it. */
function mappedType(message: Operand, cx: Context): string | undefined {
  const { file, line } = message.site;
  const values = message.isName ? cx.programIn(".").within((it) => it === file).valuesOf(message.name) : [];
  const source = values.findLast(({ site }) => site.line <= line) ?? message;
  return (source.typeArgs.at(-1) ?? source.call?.typeArgs.at(-1))?.name;
}

function typeOfMessage(message: Operand, cx: Context): string | undefined {
  const { staticType } = message;
  const declared = staticType.kind === "list" ? staticType.args[0]! : staticType;
  // The type of a library's call is only that call's name.
  const named = declared.kind === "named" && declared.name !== message.call?.name ? declared.name : undefined;
  return message.declaration?.name ?? declared.declaration?.name ?? mappedType(message, cx) ?? named;
}

function payloadOf(typeOf: () => Type | undefined, { site }: Pick<Call, "site">): Message["payload"] {
  return (cx) => {
    const type = typeOf();
    return type?.declaration && wireAt(site.file, "messages", cx).ofType(type.nonNull);
  };
}

/** In these buses a message is named by its type. One that is scheduled follows its address and its time. */
function publish(call: Call, cx: Context): void {
  const position = ["SchedulePublish", "ScheduleSend"].indexOf(call.name) + 1;
  const name = call.typeArgs[0]?.name ?? typeOfMessage(call.at("message", position), cx);
  const payload = payloadOf(() => call.typeArgs[0]?.asType ?? call.at("message", position).staticType, call);
  cx.emits({ transport: "masstransit", names: [messageNamed(name)], payload });
}

/** A type parameter names no message. */
function messageNamed(name: string | undefined): Text {
  return name && name !== "object" && !TYPE_PARAMETER.test(name) ? [name] : HOLE;
}

/** Where a generic base implements the interface, the message is what the handler gives for its type parameter. */
function messagesOf(handler: Declaration, interfaces: string[]): Text[] {
  return handler.lineage.flatMap((type) =>
    type.bases.filter(({ name }) => interfaces.includes(name)).flatMap(({ typeArgs }) => typeArgs)
      .flatMap((it) => it.name === "Batch" ? it.typeArgs : it)
      .map((message) => messageNamed(boundType(message, type, handler).name))
  );
}

function addHandlers(program: Program, transport: string, names: string[], cx: Context): void {
  for (const handler of program.classesExtending(...names).filter((it) => !it.has("abstract", "interface"))) {
    for (const name of messagesOf(handler, names)) {
      const payload = payloadOf(() => cx.typeNamed([name.join("")], handler.site.file), handler);
      cx.consumes({ transport, names: [name], handler, site: handler.site, payload });
    }
  }
}

export const massTransit: Adapter = {
  name: "MassTransit and NServiceBus",
  docs: "https://masstransit.io/documentation/concepts/producers",
  finds: ["events"],
  packages: /^(MassTransit|NServiceBus)/,
  imports: /\busing (MassTransit|NServiceBus)\b/,
  triggers:
    /(?:[bB]us|[eE]ndpoint\w{0,40}|[cC]ontext|[pP]ublisher|[sS]ession)\.(?:Publish|Send|RespondAsync)(?:Batch|Local)?\b|\.Schedule(?:Publish|Send)\b|\.GetResponse</,
  rules: [
    rule(
      /^(IPublishEndpoint|ISendEndpoint\w*|IBus\w*|ConsumeContext|IMessage(Session|HandlerContext|Scheduler))\(\)/,
      "Publish PublishBatch Send SendBatch SendLocal SchedulePublish ScheduleSend",
      publish,
    ),
    rule(
      /^IRequestClient\(\)/,
      "GetResponse",
      (call, cx) => cx.emits({ transport: "masstransit", names: call.receiver.typeArgs.map(({ name }) => [name]) }),
    ),
  ],
  scan: (program, cx) => addHandlers(program, "masstransit", CONSUMERS, cx),
};

export const integrationEvents: Adapter = {
  name: "Integration events over an event bus",
  docs:
    "https://learn.microsoft.com/dotnet/architecture/microservices/multi-container-microservice-net-applications/integration-event-based-microservice-communications",
  finds: ["events"],
  // The bus is the project's own code, and its outbox stores each event and loads it again. So an event counts where it is made.
  scan(program, cx) {
    const events = new Set(program.classesExtending("IntegrationEvent").map(({ name }) => name));
    if (events.size === 0 && program.classesExtending(...EVENT_HANDLERS).length === 0) return;
    const transport = program.filesUsing("BasicPublish BasicPublishAsync").length > 0 ? "rabbitmq" : "event bus";
    addHandlers(program, transport, EVENT_HANDLERS, cx);
    const made = events.size > 0 ? program.callsOf([...events].join(" ")) : [];
    for (const { name, site } of made) {
      cx.emits({
        transport,
        names: [[name]],
        site,
        payload: payloadOf(() => cx.typeNamed([name], site.file), { site }),
      });
    }
  },
};

export const brokers: Adapter = {
  name: "RabbitMQ.Client and Confluent.Kafka",
  docs: "https://www.rabbitmq.com/client-libraries/dotnet-api-guide",
  finds: ["events"],
  packages: /^(RabbitMQ\.Client|Confluent\.Kafka)$/,
  triggers: /\.(?:BasicPublish|BasicConsume|QueueBind|Produce)(?:Async)?\(|[cC]onsumer\.Subscribe\(/,
  rules: [
    emitting("rabbitmq", /./, "BasicPublish BasicPublishAsync", routingKey(["exchange", 0], ["routingKey", 1])),
    consuming("rabbitmq", /./, "QueueBind QueueBindAsync", routingKey(["exchange", 1], ["routingKey", 2])),
    consuming(
      "rabbitmq",
      /./,
      "BasicConsume BasicConsumeAsync",
      (call) =>
        call.at("queue", 0).chain.find(({ name }) => /^QueueDeclare/.test(name))?.at("queue", 0) ?? call.at("queue", 0),
    ),
    emitting("kafka", /Producer/, "Produce ProduceAsync", ["topic", 0]),
    consuming("kafka", /Consumer/, "Subscribe"),
  ],
};
