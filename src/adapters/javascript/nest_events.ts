import { type Adapter, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Annotation, Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { HOLE, joinText, type Text } from "../../code/ir/text.ts";
import { listens } from "../shared/messages.ts";
import { sent, taken } from "./contracts/payloads.ts";
import { noteListener } from "./emitters.ts";
import { configured } from "./nest_config.ts";

const TRANSPORTS: [client: RegExp, transport: string][] = [
  [/^kafkajs$/, "kafka"],
  [/^amqplib$/, "rabbitmq"],
  [/^nats$/, "nats"],
  [/^mqtt$/, "mqtt"],
];
const CRON_NAMES = /^EVERY_/;

/** The microservices package speaks through whichever broker's client is installed. */
function transportOf(file: string, cx: Context): string {
  return TRANSPORTS.find(([name]) => cx.dependency(cx.projectOf(file), name) !== undefined)?.[1] ?? "nestjs";
}

/** A pattern is a string, or an object such as `{ cmd: "sum" }`. */
function namesOf(pattern: Operand): Text[] {
  if (pattern.kind !== "object") return pattern.texts;
  // Kafka's own producer, which a client gives, takes a record.
  if (pattern.get("messages").exists) return pattern.get("topic").texts;
  return [joinText(...pattern.entries.flatMap(([, value]) => [".", value.texts[0] ?? HOLE]).slice(1))];
}

type ReadHandler = (method: Declaration, annotation: Annotation, cx: Context) => void;

const readPattern: ReadHandler = (handler, annotation, cx) => {
  const { site } = annotation;
  cx.consumes({
    transport: transportOf(site.file, cx),
    names: annotation.at(0).items.flatMap(namesOf),
    handler,
    payload: taken(handler),
    site,
  });
};

const readRabbitHandler: ReadHandler = (method, annotation, cx) =>
  listens("rabbitmq", method, annotation, [annotation.at("routingKey", "queue")], cx, taken(method));

/** The decorators of methods that listen or are scheduled. */
const HANDLERS: Record<string, ReadHandler> = {
  EventPattern: readPattern,
  MessagePattern: readPattern,
  RabbitSubscribe: readRabbitHandler,
  RabbitRPC: readRabbitHandler,
  OnEvent(method, annotation, cx) {
    listens("in-process", method, annotation, [annotation.at(0)], cx, taken(method));
    noteListener(annotation.at(0), cx);
  },
  SubscribeMessage: (method, annotation, cx) =>
    listens("socket.io", method, annotation, [annotation.at(0)], cx, taken(method)),
  Interval(method, annotation, cx) {
    const period = annotation.at(-1);
    cx.schedule([[`every ${period.word ?? period.label} ms`]], method.qualifiedName, annotation.site);
  },
  Cron(method, annotation, cx) {
    const given = annotation.at(0);
    const isNamed = given.kind === "library" && CRON_NAMES.test(given.name);
    const expressions = isNamed ? [[given.name.toLowerCase().replaceAll("_", " ")]] : given.texts;
    cx.schedule(expressions, method.qualifiedName, annotation.site);
  },
};

/** A class works off a queue, or adds to one that it is given. */
function readQueues(type: Declaration, cx: Context): void {
  for (const processor of type.annotated("Processor")) {
    listens("bullmq", type, processor, [processor.at("name", 0)], cx, taken(type.member("process")));
  }
  for (const field of type.ownFields) {
    const queue = field.annotation("InjectQueue");
    const adds = `${field.name}.add ${field.name}.addBulk ${field.name}.upsertJobScheduler`;
    if (queue && type.uses(adds)) cx.emits({ transport: "bullmq", names: queue.at(0).texts, site: queue.site });
  }
}

// https://docs.nestjs.com/recipes/cqrs#events. An event is named by its class.
function readEventsHandler(type: Declaration, cx: Context): void {
  for (const { positional, site } of type.annotated("EventsHandler")) {
    const names = positional.flatMap(({ items }) => items).map(({ name }) => [name]);
    cx.consumes({
      transport: "in-process",
      names,
      handler: type.member("handle") ?? type,
      payload: taken(type.member("handle")),
      site,
    });
  }
}

function publishEvents(call: Call, cx: Context): void {
  const names = call.at(0).items.map(({ declaration }) => declaration ? [declaration.name] : HOLE);
  cx.emits({ transport: "in-process", names, payload: names.length === 1 ? sent(call.at(0)) : undefined });
}

function scan(program: Program, cx: Context): void {
  for (const method of program.functionsAnnotated(...Object.keys(HANDLERS))) {
    for (const [name, read] of Object.entries(HANDLERS)) {
      for (const annotation of method.annotations.filter((it) => it.name === name)) read(method, annotation, cx);
    }
  }
  for (
    const type of program.classesUsing("Processor InjectQueue EventsHandler ClientsModule::register*")
  ) {
    readQueues(type, cx);
    readEventsHandler(type, cx);
    // Clients are registered in the decorator of a module, which nothing else runs.
    void type.annotation("Module")?.at("imports").exists;
  }
}

function connect(client: Operand, cx: Context): void {
  const options = (client.get("useFactory").exists ? client.get("useFactory").invoke() : client).get("options");
  const [host, port] = [options.get("host").texts[0] ?? ["localhost"], options.get("port").texts[0]];
  const byPort = port ? [["tcp://", ...host, ":", ...port]] : [];
  const addresses = options.get("url").exists ? options.get("url").texts : byPort;
  cx.request({ protocol: "tcp", addresses, site: client.site });
}

export const nestEvents: Adapter = {
  name: "NestJS microservices, gateways, queues and schedules",
  docs: "https://docs.nestjs.com/microservices/basics",
  finds: ["events", "schedules", "calls"],
  packages:
    /^@nestjs\/(microservices|event-emitter|websockets|schedule|bull|bullmq|config|cqrs)$|^@golevelup\/nestjs-rabbitmq$/,
  imports:
    /["']@(?:nestjs\/(?:microservices|event-emitter|websockets|schedule|bull|bullmq|cqrs)|golevelup\/nestjs-rabbitmq)["']/,
  triggers:
    /\.(?:emit|send)(?<=(?:[cC]lient|[pP]roxy|[sS]ervice)\w{0,40}\s{0,40}\.\w+)(?:<[^()]{0,200}>)?\(|\bClientProxyFactory\.create|amqpConnection\.(?:publish|request)|[bB]us\.publish(?:All)?\(|\bthis\.apply\(\s*new /,
  rules: [
    rule(
      /^@nestjs\/microservices/,
      "emit send",
      (call, cx) =>
        cx.emits({ transport: transportOf(cx.file, cx), names: namesOf(call.at(0)), payload: sent(call.at(1)) }),
    ),
    rule(
      /^@golevelup/,
      "publish request",
      (call, cx) =>
        cx.emits({
          transport: "rabbitmq",
          names: call.at("routingKey", 1).texts,
          payload: sent(call.at("payload", 2)),
        }),
    ),
    rule(
      /ClientsModule|ClientProxyFactory/,
      "register registerAsync create",
      (call, cx) => call.at(0).items.forEach((client) => connect(client, cx)),
    ),
    rule(/^@nestjs\/cqrs/, "publish publishAll apply", publishEvents),
    rule(/^@nestjs\/config\.ConfigService/, "get getOrThrow", configured),
  ],
  scan,
};
