// Libraries in which code names a channel, and the settings bind it to a topic or a queue.
import { type Adapter, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import type { Evidence } from "../../inventory/types.ts";
import { payloadOfType, payloadSentIn, payloadTakenBy } from "./wire/payloads.ts";

const BINDING = /^spring\.cloud\.stream\.bindings\.([\w-]+)\.destination$/;
const CONNECTOR = /^mp\.messaging\.(incoming|outgoing)\.([\w.-]+)\.connector$/;
const TOPIC = /^mp\.messaging\.(incoming|outgoing)\.([\w.-]+)\.topics?$/;
const DESTINATIONS = ["topic", "topics", "queue.name", "exchange.name", "address"];

function transportOf(project: string, cx: Context): string {
  return cx.dependency(project, /kafka/) === undefined ? "rabbitmq" : "kafka";
}

function namesIn(value: string): string[][] {
  return value.split(",").map((name) => [name.trim()]);
}

/** A binding's name says which way it goes, and its destination is the name at run time. */
function addBinding(binding: string, value: string, site: Evidence, transport: string, cx: Context): void {
  const message = { transport, names: namesIn(value), site };
  if (/-in-\d+$|input/i.test(binding)) cx.consumes(message);
  else if (/-out-\d+$|output/i.test(binding)) cx.emits(message);
}

export const cloudStream: Adapter = {
  name: "Spring Cloud Stream",
  docs: "https://docs.spring.io/spring-cloud-stream/reference/",
  finds: ["events"],
  packages: /spring-cloud-(starter-)?stream/,
  triggers: /[bB]ridge\.send\(/,
  rules: [
    // A binding that has no destination is one itself.
    rule(/StreamBridge\(\)\.send$/, "send", (call, cx) => {
      const project = cx.projectOf(cx.file);
      const destination = cx.setting(project, `spring.cloud.stream.bindings.${call.at(0).word}.destination`);
      cx.emits({
        transport: transportOf(project, cx),
        names: destination ? [[destination]] : call.at(0).texts,
        payload: payloadSentIn(call.positional.slice(1)),
      });
    }),
  ],
  scan(program, cx) {
    for (const project of program.projects) {
      for (const { key, value, at } of cx.settings(project, BINDING)) {
        addBinding(BINDING.exec(key)![1]!, value, at, transportOf(project, cx), cx);
      }
    }
  },
};

/** One end of a channel. */
interface Channel {
  direction: string;
  name: string;
  project: string;
  site: Evidence;
  handler?: Declaration;
}

/** The channels that methods read and write, and that emitters write. */
function channelsInCode(program: Program, cx: Context): Channel[] {
  const members = program.classesUsing("Incoming Outgoing Channel")
    .flatMap(({ methods, ownFields }) => [...methods, ...ownFields]);
  return members.flatMap((member) =>
    member.annotated("Incoming", "Outgoing", "Channel").map((it) => {
      const isOutgoing = it.name === "Outgoing" || (it.name === "Channel" && member.type.name.endsWith("Emitter"));
      return {
        direction: isOutgoing ? "outgoing" : "incoming",
        name: it.at("value", 0).word ?? "",
        project: cx.projectOf(it.site.file),
        site: it.site,
        handler: it.name === "Incoming" ? member : undefined,
      };
    })
  );
}

function channelsInSettings(project: string, pattern: RegExp, cx: Context): Channel[] {
  return cx.settings(project, pattern).map(({ key, at }) => {
    const [, direction, name] = pattern.exec(key)!;
    return { direction: direction!, name: name!, project, site: at };
  });
}

/** A channel without a topic is named like it. One with both ends in the project and no settings stays in memory. */
function scanReactiveMessaging(program: Program, cx: Context): void {
  const inCode = channelsInCode(program, cx);
  const configured = program.projects.flatMap((it) =>
    [TOPIC, CONNECTOR].flatMap((key) => channelsInSettings(it, key, cx))
  );
  const sameAs = (a: Channel) => (b: Channel) => a.project === b.project && a.name === b.name;
  for (const channel of [...configured, ...inCode]) {
    const { direction, name, project, site, handler } = channel;
    const hasOtherEnd = inCode.filter(sameAs(channel)).some((it) => it.direction !== direction);
    if (hasOtherEnd && !configured.some(sameAs(channel))) {
      cx.dismiss(site, "its channel stays in the application's memory");
      continue;
    }
    const setting = (key: string) => cx.setting(project, `mp.messaging.${direction}.${name}.${key}`);
    const topic = DESTINATIONS.map(setting).find(Boolean);
    const transport = setting("connector")?.replace(/^smallrye-/, "") ?? transportOf(project, cx);
    const payload = handler &&
      (direction === "incoming" ? payloadTakenBy(handler) : payloadOfType(() => handler.resolvedType, handler));
    const message = { transport, names: namesIn(topic ?? name), site, handler, payload };
    cx[direction === "incoming" ? "consumes" : "emits"](message);
  }
}

export const reactiveMessaging: Adapter = {
  name: "MicroProfile Reactive Messaging",
  docs: "https://quarkus.io/guides/messaging",
  finds: ["events"],
  packages: /quarkus-(smallrye-reactive-)?messaging/,
  scan: scanReactiveMessaging,
};
