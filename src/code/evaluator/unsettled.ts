// What code that did not run could change decides no branch.
import type { Node } from "../ir/nodes.ts";
import { assignersOf } from "../symbols/changes.ts";
import { assign } from "./evaluate.ts";
import type { Machine } from "./machine.ts";
import type { Scope } from "./scope.ts";
import { type CallSite, type ObjectValue, textValue, UNKNOWN, type Value } from "./values.ts";

const MAX_DEPTH = 3;

/** Whether a test reads a variable or a field that a function which has not run assigns. */
export function dependsOnSkippedCode(
  m: Machine,
  { test }: Extract<Node, { kind: "branch" }>,
  { file }: Scope,
): boolean {
  if (test.kind === "literal" || !m.activation.isHot || m.activation.isTracing) return false;
  return assignersOf(m.symbols, file.path, test).some(({ node }) => !m.hasEntered(node) && !isRunning(m, node));
}

function isRunning(m: Machine, node: Node): boolean {
  for (let { frame } = m.activation; frame; frame = frame.caller) if (frame.callee.node === node) return true;
  return false;
}

/** After a call, a variable whose address it was handed may have any value. What it held is then only a default. */
export function unsettleArguments(m: Machine, { args, scope, receiver, target }: CallSite, hasRun: boolean): void {
  for (const { node, value } of args) {
    if (node?.kind !== "op" || node.op !== "address") continue;
    const known = m.peek(value);
    const isForeign = m.peek(receiver ?? target!).kind === "library";
    if (known.kind !== "object") assign(m, node.operands[0]!, unsettled(known, true) ?? value, scope);
    else if (isForeign || !hasRun) unsettleFields(m, known, isForeign);
  }
}

/** The project's own code seldom rewrites a text that it is handed, and a library that fills an object does. */
export function unsettleFields(m: Machine, object: ObjectValue, withTexts: boolean, depth = 0): void {
  for (const [name, value] of object.fields) {
    const known = m.peek(value);
    const changed = unsettled(known, withTexts);
    if (changed) m.write(object.fields, name, changed);
    else if (known.kind === "object" && depth < MAX_DEPTH) unsettleFields(m, known, withTexts, depth + 1);
  }
}

function unsettled(value: Value, withTexts: boolean): Value | undefined {
  if (value.kind === "scalar") return UNKNOWN;
  const isKnownText = value.kind === "text" && value.text.every((part) => typeof part === "string");
  return isKnownText && withTexts ? textValue([{ fallback: value.text }]) : undefined;
}
