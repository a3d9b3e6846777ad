// What a scan could not see, where that could hide a part of an impact.
import type { AffectedKind, Evidence, Gap, Inventory } from "../../inventory/types.ts";
import { gapsHiding } from "../gaps_hiding.ts";
import { oneForEachLine } from "../line_keys.ts";
import type { Node, SystemGraph } from "./system_graph.ts";
import type { Walk } from "./walk.ts";

const WITHOUT_EFFECTS: Gap = {
  kind: "skipped",
  message: "This inventory holds no schemas, effects or calls, so little can be followed",
  remedy: "Scan the folder again, without --quick.",
  affects: ["schemas", "calls"],
};

/** Such a folder holds the settings of tools, and no code of a service. */
const IN_HIDDEN_FOLDER = /(^|\/)\.[^/]{1,100}\//;

/** Behind these may lie further effects of what was reached, or further users of a model that was asked about. */
export function unfollowedAround({ entered }: Walk, graph: SystemGraph): Evidence[] {
  const ownersOfData = new Set(
    [...entered.backward].filter(({ kind }) => kind === "model").map(({ project }) => project),
  );
  const projects = [...new Set(graph.nodes.map(({ project }) => project))];
  const seesData = new Set(projects.filter((it) => [...graph.withImports(it)].some((one) => ownersOfData.has(one))));
  const mayTouch = graph.nodes.filter((node) => seesData.has(node.project) && !entered.backward.has(node));
  return oneForEachLine([...entered.forward, ...mayTouch].flatMap(unfollowedIn), (at) => at);
}

function unfollowedIn(node: Node): Evidence[] {
  if (node.kind === "call" || node.kind === "model" || (node.kind === "event" && node.fact.direction === "emits")) {
    return [];
  }
  return node.fact.effects ? node.fact.unfollowed ?? [] : [node.fact.evidence[0]!];
}

/** The gaps of the projects that were reached, and the hidden calls of those that are known to call them. */
export function gapsAround({ steps, entered }: Walk, inventory: Inventory): Gap[] {
  const kinds = new Set(steps.map(({ kind }) => kind));
  const backward = [...entered.backward];
  const called = new Set(backward.filter(({ kind }) => kind === "endpoint").map(({ project }) => project));
  const isEndpointMissed = kinds.has("schema") || kinds.has("file") || backward.some(({ kind }) => kind !== "endpoint");
  const affected: AffectedKind[] = ["calls", "events", "models"];
  if (isEndpointMissed) affected.push("endpoints", "schedules");
  if (kinds.has("schema")) affected.push("schemas");
  const callers = inventory.links.filter(({ kind, to }) => kind === "calls" && called.has(to)).map(({ from }) => from);
  const gaps = new Set([
    ...inventory.schemas ? [] : [WITHOUT_EFFECTS],
    ...gapsHiding(inventory, affected, [...new Set(steps.map(({ project }) => project))]),
    ...gapsHiding(inventory, ["calls"], callers),
  ]);
  return [...gaps].filter(({ affects, file = "" }) => affects || !IN_HIDDEN_FOLDER.test(file));
}
