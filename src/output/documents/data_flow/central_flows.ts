// Which flows say most about a system. No line number, file name or order of declarations has a part in the choice.
import { type Node, SystemGraph } from "../../../answers/impact/system_graph.ts";
import { isHealthCheck, resourceOf } from "../../../answers/resources.ts";
import { words } from "../../../formats/inflection.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import { compareText } from "../../../inventory/order.ts";
import type { Inventory } from "../../../inventory/types.ts";
import { productEndpoints, sideProjects } from "../side_projects.ts";
import { type Actor, type Flow, flowFrom, isActor, stepsFrom, targetsOf } from "./flow.ts";

const MAX_FLOWS = 3;
/** A flow that a document has gives way only to one that weighs this many times as much. */
const INCUMBENCY = 2;
const WEIGHT_OF_METHOD: Record<string, number> = { POST: 4, DELETE: -2, HEAD: -4, OPTIONS: -4 };
/** Nearly every system has these, so they say little about this one. */
const HOUSEKEEPING =
  /^(admin|o?auth|login|logout|sign(in|up|out)?|register|password|sessions?|tokens?|refresh|reset|wipe|import|export|seed|debug|private|internal)$/;

/** A few flows that have no actor and no resource in common, in the order of their names. */
export function centralFlows(inventory: Inventory, isDocumented: (flow: Flow) => boolean): Flow[] {
  const graph = new SystemGraph(inventory);
  const aside = sideProjects(inventory);
  const served = new Set(productEndpoints(inventory, aside));
  const isShown = (node: Node) => node.kind === "endpoint" ? served.has(node.fact) : !aside.has(node.project);
  const actors = graph.nodes.filter(isActor).filter(isShown);
  const resources = groupBy(actors, resourceKey);
  const acting = actors.filter(({ fact, name }) => fact.effects?.length && !isHealthCheck(name));
  const telling = acting.filter(({ fact, name }) =>
    !fact.uncertain && !words(name).some((it) => HOUSEKEEPING.test(it))
  );
  const ranked = (telling.length > 0 ? telling : acting).map((actor) => {
    const flow = flowFrom(actor, graph, isShown);
    const weight = weightOf(flow, resources.get(resourceKey(actor))!.length);
    return { flow, weight: isDocumented(flow) ? weight * INCUMBENCY : weight };
  }).sort((a, b) => b.weight - a.weight || byName(a.flow, b.flow));

  const chosen: Flow[] = [];
  for (const { flow } of ranked) {
    if (chosen.length < MAX_FLOWS && !chosen.some((it) => overlap(it, flow))) chosen.push(flow);
  }
  return chosen.sort(byName);
}

/** Requests come first, and a short name before a long one. */
function byName({ first: { actor: a } }: Flow, { first: { actor: b } }: Flow): number {
  return compareText(a.kind, b.kind) || a.name.length - b.name.length || compareText(a.name, b.name) ||
    compareText(a.project, b.project);
}

/** A GraphQL field is a resource of its own. An event is one for all of its consumers. */
function resourceKey(actor: Actor): string {
  const isRoute = actor.kind === "endpoint" && actor.fact.protocol !== "graphql";
  return isRoute ? `${actor.project} ${resourceOf(actor.fact)}` : actor.name;
}

function overlap(one: Flow, other: Flow): boolean {
  const holds = (outer: Flow, inner: Flow) => stepsFrom(outer.first).some(({ actor }) => actor === inner.first.actor);
  return resourceKey(one.first.actor) === resourceKey(other.first.actor) || holds(one, other) || holds(other, one);
}

/** Each count is capped or taken by its magnitude, so that one more table or endpoint seldom changes the order. */
function weightOf({ first, senders }: Flow, sizeOfResource: number): number {
  const { actor } = first;
  const steps = stepsFrom(first).filter(({ isCertain }) => isCertain);
  const allTargets = (kind: "reads" | "writes") => steps.flatMap((it) => targetsOf(it.actor, kind));
  const [written, read] = [allTargets("writes"), allTargets("reads")];
  const signs: [count: number, weight: number][] = [
    [new Set(steps.map((it) => it.actor.project)).size - 1, 5],
    [Math.min(steps.length - 1, 2), 2],
    [Math.min(written.length, 2), 2],
    [Math.min(read.length, 1), 1],
    [Math.min(senders.length, 1), 2],
    [Number(written.some((model) => isNamedAfter(actor.name, model))), 3],
    [Math.floor(Math.log2(sizeOfResource)), 2],
    [Number(actor.kind === "endpoint"), 2],
  ];
  const method = actor.kind === "endpoint" ? WEIGHT_OF_METHOD[actor.fact.method] ?? 0 : 0;
  return Math.max(1, signs.reduce((sum, [count, each]) => sum + count * each, method));
}

/** As `POST /orders` and `createOrder` are after `Order`. */
function isNamedAfter(name: string, model: string): boolean {
  const stemOf = (text: string) => text.toLowerCase().replace(/[^a-z]/g, "").replace(/(ies|es|s|y|e)$/, "");
  return stemOf(model) !== "" && stemOf(name).endsWith(stemOf(model));
}
