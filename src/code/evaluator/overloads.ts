// Functions of one name that stand outside any class, in a language that tells them apart by what they take.
import { lastName } from "../ir/nodes.ts";
import { pickOverload } from "./invoke.ts";
import type { Machine } from "./machine.ts";
import { timesEntered } from "./scope.ts";
import type { Argument, FunctionValue, Value } from "./values.ts";

/** Lets a function carry those of its name that were declared before it. */
export function withOverloads(m: Machine, value: Value, earlier: Value): Value {
  const other = m.force(earlier);
  if (value.kind === "function" && other.kind === "function") value.overloads = [...other.overloads ?? [], other];
  return value;
}

/** The one that a call means: one that extends an adapted type where such an object is at hand, and then by its arguments. */
export function chooseOverload(
  m: Machine,
  last: FunctionValue,
  self: Value | undefined,
  args: Argument[],
): FunctionValue {
  if (!last.overloads) return last;
  const isOnHandle = self !== undefined && m.peek(self).kind === "handle";
  const extendsAdapted = ({ node: { receiver } }: FunctionValue) =>
    m.libraries.apiOfType(lastName(receiver?.type)) !== undefined;
  const fitting = preferring([...last.overloads, last], (it) => extendsAdapted(it) === isOnHandle);
  // An overload more often calls another than itself.
  const idle = preferring(fitting, ({ node }) => timesEntered(m.activation.frame, node) === 0);
  return pickOverload(idle, args) ?? last;
}

function preferring<T>(all: T[], test: (item: T) => boolean): T[] {
  return all.some(test) ? all.filter(test) : all;
}
