// The events that one repository emits and another consumes.
import { eventLinks } from "../../facts/links/events.ts";
import { repositoryOf } from "../../inventory/sections.ts";
import type { Link, MessageEvent } from "../../inventory/types.ts";
import { isCommonName } from "./common_names.ts";
import { mayBeKin, type Member } from "./outline.ts";

/** Such an event goes only to the other end of a connection. */
const OVER_A_CONNECTION = /socket|signalr|stomp|sse|cable/i;

/** `linked` are the pairs of repositories of which one calls the other. Between those, any name counts. */
export function eventBridges(members: Member[], linked: [Member, Member][]): Link[] {
  const byName = new Map(members.map((it) => [it.name, it]));
  const telling = members.flatMap(tellingEvents);
  const eventsOf = (direction: MessageEvent["direction"], isWhole?: boolean) =>
    telling.filter((it) => it.event.direction === direction && (isWhole ?? it.isWhole) === it.isWhole)
      .map(({ event }) => event);
  // Two repositories that each emit and consume a name are two systems that happen to share it.
  const byNameAlone = [
    ...eventLinks([...eventsOf("emits", false), ...eventsOf("consumes")]),
    ...eventLinks([...eventsOf("emits", true), ...eventsOf("consumes", false)]),
  ].filter(({ from, to }) => mayBeKin(byName.get(repositoryOf(from))!, byName.get(repositoryOf(to))!));
  const besideCalls = linked.flatMap(([one, other]) => eventLinks([...one.events, ...other.events]));
  return [...byNameAlone, ...besideCalls].filter(({ from, to }) => repositoryOf(from) !== repositoryOf(to));
}

/** The events whose name alone may join two repositories, and whether their own has the other end too. */
function tellingEvents({ events }: Member): { event: MessageEvent; isWhole: boolean }[] {
  const ends = new Set(events.map(({ direction, name }) => `${direction} ${name}`));
  return events.filter(({ name, transport }) => !isCommonName(name) && !OVER_A_CONNECTION.test(transport))
    .map((event) => ({ event, isWhole: ends.has(`emits ${event.name}`) && ends.has(`consumes ${event.name}`) }));
}
