import { groupBy } from "../../inventory/group_by.ts";
import type { Link, MessageEvent } from "../../inventory/types.ts";

/** Whether a pattern takes in an emitted name. `*` is one word, `#` any number of them, and `>` at least one. */
function listensFor(pattern: string, name: string): boolean {
  const words = name.split(".");
  // How many words the parts so far can have taken, in rising order.
  let counts = [0];
  for (const part of pattern.split(".").flatMap((it) => it === ">" ? ["*", "#"] : it)) {
    const [least = Infinity] = counts;
    counts = part === "#"
      ? [...words.keys(), words.length].filter((count) => count >= least)
      : counts.filter((count) => count < words.length && (part === "*" || part === words[count])).map((it) => it + 1);
  }
  return counts.includes(words.length);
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
