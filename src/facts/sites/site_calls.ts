import type { Call } from "../../code/adapter/views.ts";
import type { Machine } from "../../code/evaluator/machine.ts";
import { viewOfCall } from "../../code/evaluator/views/args.ts";
import { viewOfWrittenCall } from "../../code/evaluator/views/unrun.ts";
import type { CallNode } from "../../code/ir/nodes.ts";
import type { Spot } from "../../code/symbols/spots.ts";

/** A call as evaluation met it each time, or as it is written if evaluation never came to it. */
export function callsAt(m: Machine, spot: Spot): Call[] {
  const visits = m.watch.visitsOf(spot.node);
  return visits.length > 0 ? visits.map(({ call }) => viewOfCall(m, call)) : [writtenCall(m, spot)];
}

/** An annotation without parentheses counts as a call without arguments. */
export function writtenCall(m: Machine, { node, ...place }: Spot): Call {
  const call: CallNode = node.kind === "call" ? node : { kind: "call", line: node.line, callee: node, args: [] };
  return viewOfWrittenCall(m, { ...place, node: call });
}
