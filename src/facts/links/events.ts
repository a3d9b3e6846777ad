import { groupBy } from "../../inventory/group_by.ts";
import type { Link, MessageEvent } from "../../inventory/types.ts";

/** Whether a pattern with a broker's wildcards takes in an emitted name. */
function listensFor(pattern: string, name: string): boolean {
  const [wanted, given] = [pattern.split("."), name.split(".")];
  const open = wanted.findIndex((part) => part === "#" || part === ">");
  return (open >= 0 || wanted.length === given.length) &&
    wanted.slice(0, open < 0 ? undefined : open).every((part, index) => part === "*" || part === given[index]);
}

const hasWholeName = ({ uncertain }: MessageEvent) => !uncertain?.includes("partial");

/** The consumers among some events, by what they take in. */
export class Listeners {
  readonly #byName: Map<string, MessageEvent[]>;
  readonly #patterns: MessageEvent[];

  constructor(events: MessageEvent[]) {
    const consumers = events.filter((it) => it.direction === "consumes" && hasWholeName(it));
    this.#byName = groupBy(consumers, ({ name }) => name);
    this.#patterns = consumers.filter(({ name }) => /[*#>]/.test(name));
  }

  get hasPatterns(): boolean {
    return this.#patterns.length > 0;
  }

  of(emitted: MessageEvent): MessageEvent[] {
    if (!hasWholeName(emitted)) return [];
    const matching = this.#patterns.filter(({ name }) => name !== emitted.name && listensFor(name, emitted.name));
    return [...this.#byName.get(emitted.name) ?? [], ...matching]
      .filter(({ transport }) => transport === emitted.transport || [transport, emitted.transport].includes("nestjs"));
  }
}

/** A link from each project that emits an event to each other that consumes it. */
export function eventLinks(events: MessageEvent[]): Link[] {
  const shared = events.filter(({ transport }) => transport !== "in-process");
  const listeners = new Listeners(shared);
  return shared.filter(({ direction }) => direction === "emits").flatMap((emitted) =>
    listeners.of(emitted).filter(({ project }) => project !== emitted.project).map((consumer): Link => ({
      from: emitted.project,
      to: consumer.project,
      kind: "event",
      via: [emitted.name],
      evidence: [emitted.evidence[0]!, consumer.evidence[0]!],
    }))
  );
}
