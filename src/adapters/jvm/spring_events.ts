import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Declaration, Operand, Type } from "../../code/adapter/views.ts";
import { HOLE, type Text } from "../../code/ir/text.ts";
import { classIn } from "./annotated.ts";
import { payloadOfType, payloadSentIn, payloadTakenBy } from "./wire/payloads.ts";

const LISTENERS = ["EventListener", "TransactionalEventListener", "ApplicationModuleListener"];
const PUBLISHERS = "*EventPublisher* *ApplicationContext* AbstractAggregateRoot";
/** What a framework announces of its own life is no event of the application. */
const FRAMEWORK = /^(org\.springframework|io\.micronaut|java|kotlin)\./;
const transport = "in-process";

/** A library's class without an origin comes from a wildcard import, or is the language's own. */
function isApplicationEvent({ kind, declaration, origin = "" }: Type): boolean {
  return kind === "named" &&
    (declaration !== undefined || (/^[\w.]+\.[A-Z]\w*$/.test(origin) && !FRAMEWORK.test(origin)));
}

function namesOf(types: (Type | undefined)[]): Text[] {
  return types.flatMap((type) => type && isApplicationEvent(type) ? [[type.name]] : []);
}

/** The class that is constructed says more than the type of the variable that holds it. */
function nameOfPublished(event: Operand): Text[] {
  const made = event.declaration;
  if (made?.kind === "class") return [[made.name]];
  const names = namesOf([event.staticType]);
  return names.length > 0 || FRAMEWORK.test(event.origin ?? "") ? names : [HOLE];
}

function addListener(handler: Declaration, cx: Context): void {
  const listener = handler.annotation(...LISTENERS)!;
  const { site } = listener;
  const listed = [...listener.positional, listener.at("classes", "value")].flatMap(({ items }) => items);
  const own = listed.filter(({ origin = "" }) => !FRAMEWORK.test(origin)).map((it) => [classIn(it)]);
  const names = listed.length > 0 ? own : namesOf([handler.parameters[0]?.resolvedType]);
  cx.consumes({ transport, names, handler, site, payload: listed.length > 1 ? undefined : payloadTakenBy(handler) });
  // What a listener returns is published in turn.
  const result = handler.type.exists ? handler.resolvedType : undefined;
  cx.emits({ transport, names: namesOf([result?.kind === "list" ? result.args[0] : result]), site });
}

function scan(program: Program, cx: Context): void {
  for (const handler of program.functionsAnnotated(...LISTENERS)) addListener(handler, cx);
  for (const type of program.classesExtending("ApplicationListener").filter((it) => !it.has("abstract", "interface"))) {
    const event = type.supertype("ApplicationListener")?.args[0];
    const [handler, payload] = [type.member("onApplicationEvent") ?? type, payloadOfType(() => event, type)];
    cx.consumes({ transport, names: namesOf([event]), handler, site: type.site, payload });
  }
  const calls = program.callsOf("publishEvent registerEvent andEvent").filter(({ positional }) =>
    positional.length === 1
  );
  const files = new Set(calls.map(({ site }) => site.file));
  const publishing = new Set(program.within((file) => files.has(file)).filesUsing(PUBLISHERS));
  for (const call of calls.filter(({ site }) => publishing.has(site.file))) {
    cx.emits({
      transport,
      names: nameOfPublished(call.at(0)),
      site: call.site,
      payload: payloadSentIn(call.positional),
    });
  }
}

export const applicationEvents: Adapter = {
  name: "Application events of Spring and Micronaut",
  docs:
    "https://docs.spring.io/spring-framework/reference/core/beans/context-introduction.html#context-functionality-events",
  finds: ["events"],
  imports:
    /^import (?:org\.springframework\.(?:context\.(?:event|Application(?:Event|Listener))|transaction\.event|modulith|data\.domain\.AbstractAggregateRoot)|io\.micronaut\.(?:context|runtime)\.event)/,
  packages: /^org\.springframework/,
  scan,
};
