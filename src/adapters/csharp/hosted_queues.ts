// Brokers that a cloud or a sidecar provides.
import type { Adapter } from "../../code/adapter/adapter.ts";
import type { Operand } from "../../code/adapter/views.ts";
import { consuming, emitting, listens } from "../shared/messages.ts";

export const azureServiceBus: Adapter = {
  name: "Azure Service Bus",
  docs: "https://learn.microsoft.com/dotnet/api/azure.messaging.servicebus.servicebusclient",
  finds: ["events"],
  packages: /^Azure\.Messaging\.ServiceBus$/,
  imports: /\busing Azure\.Messaging\.ServiceBus;/,
  triggers: /\.(?:Create(?:Sender|Receiver|(?:Session)?Processor)|Accept(?:Next)?SessionAsync)\(/,
  rules: [
    emitting("servicebus", /ServiceBusClient/, "CreateSender", ["queueOrTopicName", 0]),
    consuming(
      "servicebus",
      /ServiceBusClient/,
      "CreateReceiver CreateProcessor CreateSessionProcessor AcceptSessionAsync AcceptNextSessionAsync",
      ["queueName", "topicName", 0],
    ),
  ],
};

/** Such an event is emitted where it is made, and goes over the project's own bus. */
function isIntegrationEvent({ word }: Operand): boolean {
  return word?.endsWith("IntegrationEvent") ?? false;
}

export const dapr: Adapter = {
  name: "Dapr's publish and subscribe",
  docs: "https://docs.dapr.io/developing-applications/building-blocks/pubsub/howto-publish-subscribe/",
  finds: ["events"],
  packages: /^Dapr\.(AspNetCore|Client)$/,
  triggers: /\.(?:(?:Bulk)?PublishEventAsync|WithTopic)[(<]/,
  rules: [
    emitting(
      "dapr",
      /DaprClient/,
      "PublishEventAsync BulkPublishEventAsync",
      (call, cx) => isIntegrationEvent(call.at("topicName", 1)) ? cx.value([]) : call.at("topicName", 1),
    ),
    consuming("dapr", /./, "WithTopic", ["name", 1]),
  ],
  scan(program, cx) {
    for (const handler of program.functionsAnnotated("Topic")) {
      for (const topic of handler.annotated("Topic")) {
        const name = topic.at("name", 1);
        listens(isIntegrationEvent(name) ? "event bus" : "dapr", handler, topic, [name], cx);
      }
    }
  },
};
