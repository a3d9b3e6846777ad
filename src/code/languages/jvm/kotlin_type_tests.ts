// Lowers Kotlin's tests of types, and what they say about a name: https://kotlinlang.org/docs/typecasts.html
import type { Node } from "../../ir/nodes.ts";
import { field, hasChild, type Lowerer, parts, partsOfKind, type Syntax } from "../lowerer.ts";

/** How far above a name a test of its type is looked for. */
const MAX_HEIGHT = 24;

function isNegated(test: Syntax): boolean {
  return hasChild(test, "!is");
}

/** `is T` or `!is T`, of a value. */
export function typeTest(l: Lowerer, syntax: Syntax, value: Node): Node {
  const test = l.op(syntax, "is", value, l.one(parts(syntax).at(-1)));
  return isNegated(syntax) ? l.op(syntax, "not", test) : test;
}

export function lowerWhen(syntax: Syntax, l: Lowerer): Node[] {
  const subject = parts(partsOfKind(syntax, "when_subject")[0]);
  const [variable, type] = subject.length > 1 ? parts(subject.at(-2)) : [];
  const name = variable ? l.text(variable) : l.temporary();
  const testOf = (condition: Syntax) => {
    if (subject.length === 0) return l.one(condition);
    const value = l.name(condition, name);
    return condition.type === "type_test"
      ? typeTest(l, condition, value)
      : l.op(condition, "equals", value, l.one(condition));
  };
  const arms = partsOfKind(syntax, "when_entry").map((arm) => ({
    tests: arm.childrenForFieldName("condition").map(testOf),
    body: l.statements(parts(arm).at(-1)),
  }));
  const named = subject.slice(-1).map((value) => l.bind(syntax, name, l.one(value), { type: l.optional(type) }));
  return [...named, ...l.cases(syntax, undefined, arms)];
}

/** An object whose member is taken. A name has the type that a test around it has shown. */
export function lowerReceiver(l: Lowerer, syntax: Syntax | undefined): Node {
  const value = l.one(syntax);
  if (value.kind !== "name") return value;
  for (let part = syntax!, height = 0; part.parent && height < MAX_HEIGHT; part = part.parent, height++) {
    const type = shownAround(l, part, value.name);
    if (type) return l.cast(value, l.one(type));
  }
  return value;
}

/** The type that the syntax right above a part gives a name inside that part. */
function shownAround(l: Lowerer, part: Syntax, name: string): Syntax | undefined {
  const holder = part.parent!;
  const isPart = (other: Syntax | undefined) => other?.startIndex === part.startIndex;
  switch (holder.type) {
    case "if_expression":
      return isPart(parts(holder)[1]) ? shownBy(l, field(holder, "condition"), name) : undefined;
    case "binary_expression":
      return isConjunction(holder) && isPart(field(holder, "right"))
        ? shownBy(l, field(holder, "left"), name)
        : undefined;
    case "when_entry":
      return isPart(parts(holder).at(-1)) ? shownByArm(l, holder, name) : undefined;
  }
}

function isConjunction(syntax: Syntax): boolean {
  return syntax.type === "binary_expression" && field(syntax, "operator")?.type === "&&";
}

/** The type that a name has where a condition holds. */
function shownBy(l: Lowerer, condition: Syntax | undefined, name: string, height = 0): Syntax | undefined {
  if (!condition || height > MAX_HEIGHT) return undefined;
  const [left, right] = [field(condition, "left"), field(condition, "right")];
  if (isConjunction(condition)) return shownBy(l, right, name, height + 1) ?? shownBy(l, left, name, height + 1);
  return condition.type === "is_expression" && !isNegated(condition) && l.text(left) === name ? right : undefined;
}

function shownByArm(l: Lowerer, arm: Syntax, name: string): Syntax | undefined {
  const [condition, other] = arm.childrenForFieldName("condition");
  if (other) return undefined;
  if (condition?.type !== "type_test") return shownBy(l, condition, name);
  const [subject] = parts(arm.parent?.children.find(({ type }) => type === "when_subject"));
  const tested = subject?.type === "variable_declaration" ? parts(subject)[0] : subject;
  return l.text(tested) === name && !isNegated(condition) ? parts(condition).at(-1) : undefined;
}
