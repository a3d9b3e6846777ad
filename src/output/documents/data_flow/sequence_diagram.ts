// A flow as a Mermaid sequence diagram.
import type { Effect } from "../../../inventory/types.ts";
import { plainText } from "../../formats/mermaid.ts";
import { firstFew } from "../../formats/terminal_text.ts";
import { type Flow, type Step, targetsOf } from "./flow.ts";

const MAX_NAME = 40;
const MAX_MESSAGE = 70;
const MAX_TARGETS = 3;
const MAX_SENDERS = 2;
const ARROWS = { request: "->>", event: "-)", doubtfulRequest: "-->>", doubtfulEvent: "--)" };

/** The diagram without a code fence. What is in doubt has a dotted arrow, and says so. */
export function sequenceDiagram(flow: Flow, nameOf: (project: string) => string): string {
  const diagram = new Diagram(nameOf);
  diagram.start(flow);
  diagram.work(flow.first);
  return diagram.text;
}

class Diagram {
  readonly #ids = new Map<string, string>();
  readonly #lifelines: string[] = [];
  readonly #messages: string[] = [];
  #hasTables = false;

  constructor(private readonly nameOf: (project: string) => string) {}

  get text(): string {
    const lines = [...this.#lifelines, ...this.#hasTables ? ["participant tables as Tables"] : [], ...this.#messages];
    return `sequenceDiagram\n${lines.map((line) => `  ${line}\n`).join("")}`;
  }

  start({ first: { actor }, senders }: Flow): void {
    const isEvent = actor.kind === "event";
    // A front end that lies in its server's project is a client all the same.
    const others = senders.filter(({ project }) => isEvent || project !== actor.project);
    const projects = [...new Set(others.map(({ project }) => project))].slice(0, MAX_SENDERS);
    if (projects.length === 0) {
      this.#lifelines.push(`actor start as ${{ endpoint: "Client", event: "Sender", schedule: "Clock" }[actor.kind]}`);
      this.#send("start", this.#idOf(actor.project), actor.name, { isEvent, isCertain: true });
    }
    for (const [index, id] of projects.map((it) => this.#idOf(it)).entries()) {
      const isCertain = others.some(({ project, fact }) => project === projects[index] && !fact.uncertain);
      this.#send(id, this.#idOf(actor.project), actor.name, { isEvent, isCertain });
    }
  }

  work(step: Step): void {
    const id = this.#idOf(step.actor.project);
    for (const kind of ["reads", "writes"] as const) this.#access(step, kind);
    const causes = new Set(step.next.map(({ cause }) => cause));
    const unreceived = (step.actor.fact.effects ?? []).filter((it) => /emits|calls/.test(it.kind) && !causes.has(it));
    for (const { kind, target, uncertain } of unreceived.slice(0, MAX_TARGETS)) {
      this.#note(id, `${verbOf(kind, step.isCertain && !uncertain)} ${target}`);
    }
    if (unreceived.length > MAX_TARGETS) this.#note(id, `and ${unreceived.length - MAX_TARGETS} more`);
    if (step.actor.fact.unfollowed || !step.actor.fact.effects) this.#note(id, "may do more");
    for (const next of step.next) {
      const { actor, isCertain } = next;
      this.#send(id, this.#idOf(actor.project), actor.name, { isEvent: actor.kind === "event", isCertain });
      this.work(next);
    }
  }

  #access({ actor, isCertain }: Step, kind: "reads" | "writes"): void {
    for (const areCertain of [true, false]) {
      const targets = targetsOf(actor, kind, areCertain);
      if (targets.length === 0) continue;
      const isSure = areCertain && isCertain;
      const shown = firstFew(targets, MAX_TARGETS, (it) => plainText(it, MAX_NAME));
      const arrow = isSure ? ARROWS.request : ARROWS.doubtfulRequest;
      this.#messages.push(`${this.#idOf(actor.project)}${arrow}tables: ${verbOf(kind, isSure)} ${shown}`);
      this.#hasTables = true;
    }
  }

  #send(
    from: string,
    to: string,
    name: string,
    { isEvent, isCertain }: { isEvent: boolean; isCertain: boolean },
  ): void {
    const [sure, doubtful] = isEvent ? [ARROWS.event, ARROWS.doubtfulEvent] : [ARROWS.request, ARROWS.doubtfulRequest];
    const text = plainText(name, MAX_MESSAGE);
    this.#messages.push(isCertain ? `${from}${sure}${to}: ${text}` : `${from}${doubtful}${to}: may send ${text}`);
  }

  #note(id: string, text: string): void {
    this.#messages.push(`Note over ${id}: ${plainText(text, MAX_MESSAGE)}`);
  }

  #idOf(project: string): string {
    if (!this.#ids.has(project)) {
      this.#ids.set(project, `p${this.#ids.size + 1}`);
      this.#lifelines.push(`participant ${this.#ids.get(project)} as ${plainText(this.nameOf(project), MAX_NAME)}`);
    }
    return this.#ids.get(project)!;
  }
}

/** `reads`, or `may read`. */
export function verbOf(kind: Effect["kind"], isCertain: boolean): string {
  return isCertain ? kind : `may ${kind.slice(0, -1)}`;
}
