// Branches and loops, over tests and collections that may not be known.
import { childrenOf, lastName, type Node } from "../ir/nodes.ts";
import { holdsHandle } from "./calls.ts";
import { evaluate, execute } from "./evaluate.ts";
import { type Flow, LIMITS, type Machine } from "./machine.ts";
import { entriesOf } from "./members.ts";
import { truthOf } from "./operators.ts";
import { perhaps, type Scope } from "./scope.ts";
import { dependsOnSkippedCode } from "./unsettled.ts";
import { isUnfilled, listValue, NULL, oneOf, textValue, UNKNOWN, type Value } from "./values.ts";

/** What running one arm of a branch came to. Its writes have been undone. */
interface Arm {
  value: Value;
  exit: Flow["exit"];
  writes: Map<Map<string, Value>, Map<string, Value>> | undefined;
}

const EMPTY_ARM: Arm = { value: NULL, exit: undefined, writes: undefined };

function blockScope(m: Machine, scope: Scope): Scope {
  return m.language.blockScoped ? scope.child() : scope;
}

/** Under an unknown test both arms run. What they assign is merged, unless the arm has left the function. */
export function branch(m: Machine, node: Extract<Node, { kind: "branch" }>, scope: Scope): Value {
  const truth = truthOf(m, evaluate(m, node.test, scope));
  if (truth !== undefined && !dependsOnSkippedCode(m, node, scope)) {
    if (m.activation.isHot) m.watch.passOver(truth ? node.else : node.then);
    return execute(m, truth ? node.then : node.else, blockScope(m, scope));
  }
  const first = runArm(m, node.then, scope);
  const second = runArm(m, node.else, scope);
  const arms = [first, second];
  const merging = !first.exit === !second.exit ? arms : [first.exit ? second : first];
  if (first.writes || second.writes) mergeWrites(m, arms, merging);
  if (first.exit && second.exit) m.flow.exit = first.exit === second.exit ? first.exit : "iteration";
  return oneOf(merging.map(({ value }) => value));
}

function mergeWrites(m: Machine, arms: Arm[], merging: Arm[]): void {
  for (const { writes } of arms) {
    for (const [holder, names] of writes ?? []) {
      for (const [name, own] of names) {
        const values = merging.flatMap((arm) => arm.writes?.get(holder)?.get(name) ?? holder.get(name) ?? []);
        m.write(holder, name, values.length > 0 ? oneOf(values) : own);
        for (const arm of arms) arm.writes?.get(holder)?.delete(name);
      }
    }
  }
}

function runArm(m: Machine, nodes: Node[], scope: Scope): Arm {
  if (nodes.length === 0) return EMPTY_ARM;
  const { activation, journal } = m;
  const undo: NonNullable<Machine["journal"]> = m.journal = new Map();
  m.activation = perhaps(activation);
  const value = execute(m, nodes, blockScope(m, scope));
  const arm: Arm = { value, exit: m.flow.exit, writes: undefined };
  m.flow.exit = undefined;
  m.activation = activation;
  m.journal = journal;
  undo.forEach((earlier, holder) => {
    const written = new Map<string, Value>();
    earlier.forEach((old, name) => {
      written.set(name, holder.get(name)!);
      if (old) holder.set(name, old);
      else holder.delete(name);
    });
    (arm.writes ??= new Map()).set(holder, written);
  });
  return arm;
}

export function loop(m: Machine, node: Extract<Node, { kind: "loop" }>, scope: Scope): Value {
  const isWorthUnrolling = worthUnrolling(m, node.body, scope);
  if (isWorthUnrolling && m.activation.isHot) m.fillCollection(node.over, scope.file.path);
  const over = evaluate(m, node.over, scope);
  const source = isWorthUnrolling ? m.force(over) : m.peek(over);
  const pairs = pairsOf(m, source, { file: scope.file.path, line: node.line });
  // A field that starts empty is filled by code that has not been seen.
  if (pairs.length === 0 && m.activation.isHot && readsOwnField(m, node.over)) pairs.push([UNKNOWN, UNKNOWN]);
  const results = pairs.flatMap(([key, item]) => {
    const inner = blockScope(m, scope);
    if (node.key) inner.variables.set(node.key, key);
    const takesEntry = !node.key && source.kind === "object";
    inner.variables.set(node.item, takesEntry ? source.isMap ? listValue([key, item]) : key : item);
    if (m.flow.exit) return NULL;
    const result = execute(m, node.body, inner);
    if (m.flow.exit !== "iteration") return result;
    m.flow.exit = undefined;
    return [];
  });
  return listValue(results);
}

function readsOwnField(m: Machine, node: Node): boolean {
  const selves = ["this", "self", m.activation.frame?.callee.node.receiver?.name];
  return (node.kind === "member" && selves.includes(lastName(node.of))) ||
    childrenOf(node).some((it) => readsOwnField(m, it));
}

/** The keys and the values to loop over. What is not a known collection gives one unknown pair. */
export function pairsOf(m: Machine, source: Value, site: { file: string; line: number }): [Value, Value][] {
  const pairs = allPairs(m, source);
  if (!m.activation.isHot) return pairs.slice(0, LIMITS.iterations);
  if (pairs.length > LIMITS.declaringIterations) {
    m.limit(`Only the first ${LIMITS.declaringIterations} items of this loop are followed`, site);
  }
  return pairs.slice(0, LIMITS.declaringIterations);
}

function allPairs(m: Machine, source: Value): [Value, Value][] {
  if (isUnfilled(source)) return [[UNKNOWN, UNKNOWN]];
  if (source.kind === "list") return source.items.map((item, index) => [{ kind: "scalar", value: index }, item]);
  if (source.kind === "object" && !source.type) {
    return entriesOf(m, source).map(([key, it]) => [source.keys?.get(key) ?? textValue(key), it]);
  }
  return source.kind === "oneOf" ? m.alternatives(source).flatMap((it) => allPairs(m, it)) : [[UNKNOWN, UNKNOWN]];
}

/** Whether a loop's body could declare something, so that its collection has to be worked out. */
export function worthUnrolling(m: Machine, body: Node[], scope: Scope): boolean {
  const matters = (node: Node): boolean => {
    if (node.kind === "call" && (m.watch.has(node) || m.knownNames.has(lastName(node.callee)))) return true;
    if (node.kind === "import" && node.inline) return true;
    if (node.kind !== "name") return childrenOf(node).some(matters);
    const variable = scope.nearest(({ variables }) => variables.has(node.name))?.variables.get(node.name);
    return variable !== undefined && holdsHandle(m, variable);
  };
  return !m.activation.isTracing && (!m.activation.isHot || body.some(matters));
}
