import { HOLE, joinText, type Text } from "../../ir/text.ts";
import { listens } from "../../model/messages.ts";
import { type Context, type Model, type Program, rule } from "../../model/model.ts";
import type { Annotation, Call, Declaration, Operand } from "../../model/views.ts";

const TRANSPORTS: [RegExp, string][] = [[/^kafkajs$/, "kafka"], [/^amqplib$/, "rabbitmq"], [/^nats$/, "nats"], [
  /^mqtt$/,
  "mqtt",
]];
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

function readHandler(method: Declaration, annotation: Annotation, cx: Context): void {
  const { name, site } = annotation;
  if (/Pattern$/.test(name)) {
    cx.consumes({ transport: transportOf(site.file, cx), names: namesOf(annotation.at(0)), handler: method, site });
  } else if (name === "OnEvent") listens("in-process", method, annotation, [annotation.at(0)], cx);
  else if (name === "SubscribeMessage") listens("socket.io", method, annotation, [annotation.at(0)], cx);
  else if (/^Rabbit(Subscribe|RPC)$/.test(name)) {
    listens("rabbitmq", method, annotation, [annotation.at("routingKey", "queue")], cx);
  } else if (name === "Interval") {
    cx.schedule([[`every ${annotation.at(-1).word ?? annotation.at(-1).written} ms`]], method.qualifiedName, site);
  } else if (name === "Cron") {
    const given = annotation.at(0);
    cx.schedule(
      CRON_NAMES.test(given.name) && given.kind === "library"
        ? [[given.name.toLowerCase().replaceAll("_", " ")]]
        : given.texts,
      method.qualifiedName,
      site,
    );
  }
}

function scan(program: Program, cx: Context): void {
  for (
    const method of program.functionsMentioning(
      /@(?:EventPattern|MessagePattern|OnEvent|SubscribeMessage|RabbitSubscribe|RabbitRPC|Cron|Interval)\(/,
    )
  ) {
    for (const annotation of method.annotations) readHandler(method, annotation, cx);
  }
  for (const type of program.classesMentioning(/@(?:Processor|InjectQueue)\(|\bClientsModule\.register/)) {
    for (const processor of type.annotated("Processor")) {
      listens("bullmq", type, processor, [processor.at("name", 0)], cx);
    }
    for (
      const field of type.ownFields.filter(({ name }) =>
        type.mentions(new RegExp(`\\b${name.replace(/\W/g, "")}\\s*\\.add`))
      )
    ) {
      for (const queue of field.annotated("InjectQueue")) {
        cx.emits({ transport: "bullmq", names: queue.at(0).texts, site: queue.site });
      }
    }
    void type.annotation("Module")?.at("imports").exists;
  }
}

function connect(client: Operand, cx: Context): void {
  const options = (client.get("useFactory").exists ? client.get("useFactory").invoke() : client).get("options");
  const [host, port] = [options.get("host").texts[0] ?? ["localhost"], options.get("port").texts[0]];
  const addresses = options.get("url").exists
    ? options.get("url").texts
    : port
    ? [["tcp://", ...host, ":", ...port]]
    : [];
  cx.request({ protocol: "tcp", addresses, site: client.site });
}

const namespaces = new WeakMap<Context, Map<string, Operand | undefined>>();

/** What the factory that `registerAs` gives a namespace returns. */
function namespaceNamed(name: string, cx: Context): Operand | undefined {
  const known = namespaces.get(cx) ?? namespaces.set(cx, new Map()).get(cx)!;
  const project = cx.projectOf(cx.file);
  if (!known.has(`${project} ${name}`)) {
    const [file] = cx.search(project, new RegExp(`\\bregisterAs(?:<\\w+>)?\\(\\s*["']${name}["']`));
    const registered = file ? cx.exportsOf(file).entries.find(([, it]) => it.is("registerAs")) : undefined;
    known.set(`${project} ${name}`, registered?.[1].call?.at(1).invoke());
  }
  return known.get(`${project} ${name}`);
}

// https://docs.nestjs.com/techniques/configuration#configuration-namespaces
function configured(call: Call, cx: Context): Operand {
  const variable = call.at(0).word;
  const [name, ...keys] = variable?.split(".") ?? [];
  const namespace = /^[a-z]\w*$/.test(name ?? "") ? namespaceNamed(name!, cx) : undefined;
  const value = namespace && keys.reduce((holder, key) => holder.get(key), namespace);
  const fallback = call.at(1).kind === "text" ? call.at(1).texts[0] : undefined;
  return value?.exists ? value : cx.value({ text: [{ variable, fallback }] });
}

export const nestEvents: Model = {
  name: "NestJS microservices, gateways, queues and schedules",
  docs: "https://docs.nestjs.com/microservices/basics",
  finds: ["events", "schedules", "calls"],
  packages:
    /^@nestjs\/(microservices|event-emitter|websockets|schedule|bull|bullmq|config)$|^@golevelup\/nestjs-rabbitmq$/,
  triggers:
    /\.(?:emit|send)(?<=(?:[cC]lient|[pP]roxy|[sS]ervice)\w{0,40}\s{0,40}\.\w+)(?:<[^()]{0,200}>)?\(|\bClientProxyFactory\.create|amqpConnection\.(?:publish|request)/,
  rules: [
    rule(
      /^@nestjs\/microservices/,
      "emit send",
      (call, cx) => cx.emits({ transport: transportOf(cx.file, cx), names: namesOf(call.at(0)) }),
    ),
    rule(
      /^@golevelup/,
      "publish request",
      (call, cx) => cx.emits({ transport: "rabbitmq", names: call.at("routingKey", 1).texts }),
    ),
    rule(
      /ClientsModule|ClientProxyFactory/,
      "register registerAsync create",
      (call, cx) => call.at(0).items.forEach((client) => connect(client, cx)),
    ),
    rule(/^@nestjs\/config\.ConfigService/, "get getOrThrow", configured),
  ],
  scan,
};
