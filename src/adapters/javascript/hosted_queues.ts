// Brokers of cloud providers, and job queues that need no broker.
import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { consuming, emitting } from "../shared/messages.ts";

/** Picks the name at the end of the URL or the ARN under some key. */
function resourceNamed(key: string) {
  return (call: Call, cx: Context): Operand =>
    call.at(key).exists ? cx.value(call.at(key).texts.map((it) => cx.value({ text: lastSegment(it) }))) : cx.value([]);
}

function lastSegment(address: Text): Text {
  const index = address.findLastIndex((part) => typeof part === "string" && /[/:]/.test(part));
  if (index >= 0) return [(address[index] as string).split(/[/:]/).at(-1)!, ...address.slice(index + 1)];
  return address.map((it) =>
    typeof it !== "string" && it.fallback ? { ...it, fallback: lastSegment(it.fallback) } : it
  );
}

const AWS = /^(@aws-sdk\/client-s[qn]s|aws-sdk)/;

export const amazonMessaging: Adapter = {
  name: "Amazon SQS and SNS",
  docs: "https://docs.aws.amazon.com/sdk-for-javascript/v3/developer-guide/javascript_sqs_code_examples.html",
  finds: ["events"],
  packages: /^(@aws-sdk\/client-s[qn]s|aws-sdk|sqs-consumer)$/,
  triggers: /\b(?:[qQ]ueueUrl|TopicArn)[:,]|\bnew (?:SendMessage|ReceiveMessage|Publish)(?:Batch)?Command\(/,
  rules: [
    emitting(
      "sqs",
      AWS,
      "SendMessageCommand SendMessageBatchCommand sendMessage sendMessageBatch",
      resourceNamed("QueueUrl"),
    ),
    consuming("sqs", AWS, "ReceiveMessageCommand receiveMessage", resourceNamed("QueueUrl")),
    consuming("sqs", /^sqs-consumer/, "create Consumer", resourceNamed("queueUrl")),
    emitting("sns", AWS, "PublishCommand PublishBatchCommand publish publishBatch", resourceNamed("TopicArn")),
  ],
};

/** Picks the argument of the first of these calls that made the receiver. */
function madeBy(...names: string[]) {
  return (call: Call, cx: Context): Operand =>
    call.receiver.chain.find(({ name }) => names.includes(name))?.at(0) ?? cx.value();
}

export const googlePubSub: Adapter = {
  name: "Google Pub/Sub",
  docs: "https://cloud.google.com/nodejs/docs/reference/pubsub/latest",
  finds: ["events"],
  packages: /^@google-cloud\/pubsub$/,
  triggers: /\.publish(?:Message|JSON)?\(|\.on\(\s*["']message["']/,
  rules: [
    emitting("pubsub", /^@google-cloud\/pubsub/, "publish publishMessage publishJSON", madeBy("topic")),
    // Code seldom says which topic a subscription belongs to. Its own name then stands in.
    consuming(
      "pubsub",
      /^@google-cloud\/pubsub/,
      "on",
      (call, cx) => call.at(0).word === "message" ? madeBy("topic", "subscription")(call, cx) : cx.value([]),
    ),
  ],
};

export const azureServiceBus: Adapter = {
  name: "Azure Service Bus",
  docs: "https://learn.microsoft.com/javascript/api/overview/azure/service-bus-readme",
  finds: ["events"],
  packages: /^@azure\/service-bus$/,
  triggers: /\.(?:createSender|createReceiver|acceptSession|acceptNextSession)\(/,
  rules: [
    emitting("servicebus", /^@azure\/service-bus/, "createSender"),
    consuming("servicebus", /^@azure\/service-bus/, "createReceiver acceptSession acceptNextSession"),
  ],
};

/** The first argument is the name, or a request that has it. The job's data may have a `name` too. */
function jobName(call: Call): Operand {
  return call.at(0).kind === "object" ? call.at(0).get("name") : call.at(0);
}

export const pgBoss: Adapter = {
  name: "pg-boss",
  docs: "https://timgit.github.io/pg-boss/",
  finds: ["events"],
  packages: /^pg-boss$/,
  triggers: /[bB]oss\.(?:send|work|schedule|publish|subscribe)|\.work(?:<[^()]{0,200}>)?\(/,
  rules: [
    emitting("pg-boss", /^pg-boss/, "send sendAfter sendThrottled sendDebounced schedule publish", jobName),
    consuming("pg-boss", /^pg-boss/, "work subscribe"),
  ],
};
