// Runs a function only to see how it uses some values, such as a handler its request.
import type { Read } from "../adapter/views.ts";
import type { FunctionNode } from "../ir/nodes.ts";
import { renamesIn } from "../symbols/renamed_imports.ts";
import { invoke } from "./invoke.ts";
import type { Machine } from "./machine.ts";
import { Root, startAt } from "./scope.ts";
import { type Argument, type CallSite, type FunctionValue, type Probe, UNKNOWN, type Value } from "./values.ts";

const MAX_TRACED_DEPTH = 2;

/** The latest trace of a function. Routes that share a handler stand together. */
interface Trace {
  callee: FunctionValue;
  key: string;
  reads: Read[];
}

/** What a helper read and gave when the traced value was all that it got. */
interface HelperRun {
  depth: number;
  reads: Read[];
  result: Value;
}

/** How a function uses some of its parameters, by position, or some names. */
export function trace(m: Machine, callee: FunctionValue, traced: (number | string)[]): Read[] {
  const { node, scope, self } = callee;
  const key = traced.join();
  const traces = m.table<FunctionNode, Trace>("traces");
  const known = traces.get(node);
  if (known?.key === key && known.callee.scope === scope && known.callee.self === self) return known.reads;
  const reads: Read[] = [];
  const probe = (path: string[]): Probe => ({ kind: "probe", path, reads });
  const names = new Map(
    traced.map((it): [string, Value] =>
      typeof it === "number" ? [node.params[it]?.name ?? "", probe([])] : [it, probe(it === "this" ? [] : [it])]
    ),
  );
  for (const [alias, original] of renamesIn(m.symbols, scope.file.path)) {
    if (traced.includes(original)) names.set(alias, probe([original]));
  }
  const root = new Root(scope.file.path);
  root.drop();
  const args = node.params.map(() => ({ value: UNKNOWN }));
  m.under(
    { ...startAt(root, false), isTracing: true },
    () => invoke(m, callee, args, undefined, { standIns: true, names }),
  );
  traces.set(node, { callee, key, reads });
  return reads;
}

function wholeProbe(m: Machine, { value }: Argument): Probe | undefined {
  const known = m.peek(value);
  return known.kind === "probe" && known.path.length === 0 ? known : undefined;
}

/** A helper that is given the traced value itself is followed, a short way. */
export function isTracedCall(m: Machine, { args }: CallSite): boolean {
  return (m.activation.frame?.depth ?? 0) <= MAX_TRACED_DEPTH && args.some((argument) => wholeProbe(m, argument));
}

/** So is an extension of the traced value, or of a member of that. */
export function isTracedReceiver(m: Machine, receiver: Value): boolean {
  return receiver.kind === "probe" && receiver.path.length <= 2 &&
    (m.activation.frame?.depth ?? 0) <= MAX_TRACED_DEPTH + 1;
}

/** Inside such an extension, another is called by its bare name. */
export function isTracedExtension(m: Machine, { target, scope }: CallSite): boolean {
  const self = m.language.scopeFunctions && target ? scope.nearest(({ self }) => self)?.self : undefined;
  const callee = self && isTracedReceiver(m, self) ? m.force(target!) : undefined;
  return callee?.kind === "function" && callee.node.receiver !== undefined;
}

/** Enters a function during a trace. Most handlers call the same few helpers, which are run once. */
export function invokeTraced(m: Machine, callee: FunctionValue, args: Argument[], call: CallSite): Value {
  const probe = args.length === 1 && !callee.self && !callee.scope.parent ? wholeProbe(m, args[0]!) : undefined;
  if (!probe) return invoke(m, callee, args, call);
  const depth = m.activation.frame?.depth ?? 0;
  const helpers = m.table<FunctionNode, HelperRun>("traced helpers");
  const known = helpers.get(callee.node);
  if (known?.depth === depth) return probe.reads.push(...known.reads), known.result;
  const first = probe.reads.length;
  const result = invoke(m, callee, args, call);
  const givesProbe = (result.kind === "oneOf" ? result.options : [result]).some((it) => m.peek(it).kind === "probe");
  if (!givesProbe) helpers.set(callee.node, { depth, reads: probe.reads.slice(first, first + 1000), result });
  return result;
}
