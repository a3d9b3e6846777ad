import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Annotation, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { joinPath } from "../../folder/paths.ts";
import { verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { contractOf, inputsOf } from "./inputs.ts";
import { security } from "./security.ts";

/** For each trigger that takes messages, its transport and the position of the name. */
const MESSAGE_TRIGGERS: Record<string, [transport: string, position: number]> = {
  ServiceBusTrigger: ["azure service bus", 0],
  QueueTrigger: ["azure queue", 0],
  EventHubTrigger: ["azure event hubs", 0],
  RabbitMQTrigger: ["rabbitmq", 0],
  KafkaTrigger: ["kafka", 1],
};

/** `%Name%` stands for a setting. */
function withSettings({ texts }: Operand): Text[] {
  const split = (piece: string) => piece.split("%").map((it, index) => index % 2 === 0 ? it : { variable: it });
  return texts.map((text) => text.flatMap((part): Text => typeof part === "string" ? split(part) : [part]));
}

/** Without a route, a function answers under its name. Without verbs, it answers all. */
function addRoute(method: Declaration, name: Text[], trigger: Annotation, cx: Context): void {
  const host = cx.data(joinPath(cx.projectOf(method.site.file), "host.json"));
  const prefix = host.get("extensions", "http", "routePrefix").text ?? host.get("http", "routePrefix").text ?? "api";
  const level = trigger.positional.find((it) => it.origin?.includes("AuthorizationLevel."));
  cx.routes.add(cx.routes.router(BRACES, { isApp: true, site: method.site, prefixes: [[prefix]] }), {
    verbs: verbsIn(cx.value([...trigger.positional, trigger.at("methods")]), ["ANY"]),
    paths: trigger.at("Route").kind === "absent" ? name : trigger.at("Route").texts,
    site: trigger.site,
    handler: method,
    guards: level ? [level.label] : [],
    ...contractOf(method, "endpoints"),
    inputs: (names) => ({ parameters: inputsOf(method, names, true, "endpoints", cx).parameters }),
  });
}

function addFunction(method: Declaration, cx: Context): void {
  const name = method.annotation("Function", "FunctionName")?.at(0).texts;
  for (const trigger of name ? method.parameters.flatMap(({ annotations }) => annotations) : []) {
    const { site } = trigger;
    if (trigger.name === "HttpTrigger") addRoute(method, name!, trigger, cx);
    else if (trigger.name === "TimerTrigger") cx.schedule(withSettings(trigger.at(0)), method.qualifiedName, site);
    else if (Object.hasOwn(MESSAGE_TRIGGERS, trigger.name)) {
      const [transport, position] = MESSAGE_TRIGGERS[trigger.name]!;
      const names = withSettings(trigger.at("queueName", "topicName", position));
      cx.consumes({ transport, names, handler: method, site });
    }
  }
}

export const azureFunctions: Adapter = {
  name: "Azure Functions",
  docs: "https://learn.microsoft.com/azure/azure-functions/functions-triggers-bindings",
  finds: ["endpoints", "events", "schedules"],
  packages: /^Microsoft\.(Azure\.Functions\.Worker|NET\.Sdk\.Functions)/,
  imports: /\busing Microsoft\.Azure\.(Functions\.Worker|WebJobs)\b/,
  security,
  scan(program, cx) {
    for (const method of program.functionsUsing("*Trigger *TriggerAttribute")) addFunction(method, cx);
  },
};
