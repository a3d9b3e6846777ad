import type { Expression, Invocation } from "../../code/adapter/expressions.ts";

/** A variable that is made from itself has no first step. */
const MAX_STEPS = 64;

/** The calls that make a value, the last first. */
export function stepsOf(built: Expression | undefined): Invocation[] {
  const steps: Invocation[] = [];
  for (let call = built?.sources[0]?.call; call && steps.length < MAX_STEPS; call = call.receiver?.sources[0]?.call) {
    steps.push(call);
  }
  return steps;
}
