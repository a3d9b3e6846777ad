// One request, event or job, followed through the code that it sets off.
import type { Edge, Node, SystemGraph } from "../../../answers/impact/system_graph.ts";
import type { Effect } from "../../../inventory/types.ts";

/** An endpoint, the consumer of an event, or a job. */
export type Actor = Extract<Node, { kind: "endpoint" | "event" | "schedule" }>;

/** An actor at work, and the actors that it sets off. */
export interface Step {
  actor: Actor;
  /** False where the actor, or anything on the way to it, is in doubt. */
  isCertain: boolean;
  /** The request or the event by which the step before sets it off. */
  cause?: Effect;
  next: Step[];
}

export interface Flow {
  first: Step;
  /** The calls or the emitted events that start it. */
  senders: Node[];
  /** How many actors that these steps set off have no step of their own. */
  omitted: number;
}

/** More lifelines than these do not fit on a page. */
const MAX_STEPS = 6;

export function isActor(node: Node): node is Actor {
  return node.kind === "event" ? node.fact.direction === "consumes" : /^(endpoint|schedule)$/.test(node.kind);
}

/** The nearest steps are kept. Each actor has one at most, so that a cycle of events ends. */
export function flowFrom(actor: Actor, graph: SystemGraph, isShown: (node: Node) => boolean): Flow {
  const first: Step = { actor, isCertain: true, next: [] };
  const steps = [first];
  const met = new Set<Node>([actor]);
  for (const step of steps) {
    for (const { to, effect } of receiversOf(step.actor, graph)) {
      if (!isActor(to) || !isShown(to) || met.has(to)) continue;
      met.add(to);
      if (steps.length === MAX_STEPS) continue;
      const isCertain = step.isCertain && !effect!.uncertain && !to.fact.uncertain;
      steps.push({ actor: to, isCertain, cause: effect, next: [] });
      step.next.push(steps.at(-1)!);
    }
  }
  const senders = graph.edgesTo(actor).map(({ from }) => from).filter(isShown);
  return { first, senders, omitted: met.size - steps.length };
}

/** Each edge leads past a call or an emitted event to what takes it. The certain come first. */
function receiversOf(actor: Actor, graph: SystemGraph): Edge[] {
  return graph.edgesFrom(actor).filter(({ to }) => to.kind !== "model")
    .flatMap((edge) => graph.edgesFrom(edge.to).map(({ to }) => ({ ...edge, to })))
    .sort((a, b) => Number(Boolean(a.effect!.uncertain)) - Number(Boolean(b.effect!.uncertain)));
}

/** A step, then those that it sets off, each with all that follows it. */
export function stepsFrom(step: Step): Step[] {
  return [step, ...step.next.flatMap(stepsFrom)];
}

/** The targets of an actor's effects of one kind: the certain ones, or those in doubt. */
export function targetsOf({ fact }: Actor, kind: Effect["kind"], areCertain = true): string[] {
  return (fact.effects ?? []).filter((it) => it.kind === kind && !it.uncertain === areCertain).map((it) => it.target);
}
