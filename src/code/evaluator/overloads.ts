// Functions of one name, in a language that tells them apart by what they take.
import { lastName } from "../ir/nodes.ts";
import { evaluate } from "./evaluate.ts";
import { pickOverload } from "./invoke.ts";
import type { Machine } from "./machine.ts";
import { timesEntered } from "./scope.ts";
import { isOfType } from "./type_test.ts";
import type { Argument, FunctionValue, Member, Value } from "./values.ts";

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

/** Of a class's methods of one name, those that can take the objects which a call in hot code gives. */
export function admitting(m: Machine, members: Member[], args: Argument[]): Member[] {
  const paramsOf = ({ node }: Member) => node.kind === "function" ? node.params : [];
  const rivals = members.filter((it) => paramsOf(it).length === args.length);
  if (rivals.length < 2 || !m.activation.isHot || m.activation.isTracing) return members;
  const admits = (member: Member) =>
    paramsOf(member).every(({ type }, index) =>
      !type || args[index]!.key || isOfType(m, args[index]!.value, evaluate(m, type, member.scope)) !== false
    );
  return preferring(rivals, admits);
}

function preferring<T>(all: T[], test: (item: T) => boolean): T[] {
  return all.some(test) ? all.filter(test) : all;
}
