// Switches in which an arm may run on into the next.
import type { Node } from "../ir/nodes.ts";
import { field, type Lowerer, parts, type Syntax } from "./lowerer.ts";

const MAX_TESTS_OF_AN_ARM = 16;
const MAX_DEPTH_OF_A_BREAK = 40;
/** The kinds of node, in the grammars of JavaScript, Java, C# and PHP. */
const JUMP = /^((break|return|throw|continue|yield|exit)_statement|throw_expression)$/;
const HOLDS_STATEMENTS = /^((statement_)?block|(compound|try|expression|using)_statement|else_clause)$/;

export interface Arm {
  /** The default has none. */
  values: Node[];
  body: Node[];
  fallsThrough: boolean;
}

/** An arm that runs on into the next, unless one of its statements leaves it. */
export function openArm(l: Lowerer, values: Node[], statements: Syntax[]): Arm {
  const body = statements.flatMap((it) => l.statements(it));
  return { values, body, fallsThrough: !statements.some((it) => leavesArm(it)) };
}

/** Whether a statement keeps the next arm from running, on all of its paths. */
function leavesArm(statement: Syntax | undefined, depth = 0): boolean {
  if (!statement || depth > MAX_DEPTH_OF_A_BREAK) return false;
  if (JUMP.test(statement.type)) return true;
  const leaves = (it: Syntax | undefined) => leavesArm(it, depth + 1);
  if (statement.type !== "if_statement") return HOLDS_STATEMENTS.test(statement.type) && parts(statement).some(leaves);
  const others = statement.childrenForFieldName("alternative");
  return leaves(field(statement, "consequence") ?? field(statement, "body")) && others.length === 1 &&
    leaves(others[0]);
}

/** Without a subject, each value is a condition. */
export function lowerArms(l: Lowerer, at: Syntax, subject: Node | undefined, arms: Arm[]): Node[] {
  const name = l.temporary();
  const testOf = (value: Node) => subject ? l.op(at, "equals", l.name(at, name), value) : value;

  function matches(some: Arm[]): Node {
    const tests = some.flatMap(({ values }) => values).map(testOf);
    const isDecidable = tests.length > 0 && tests.length <= MAX_TESTS_OF_AN_ARM;
    return isDecidable ? tests.reduce((left, right) => l.op(at, "either", left, right)) : l.unknown(at, tests);
  }

  /** An arm runs unless its run was entered below it. */
  function bodyOf(run: Arm[]): Node[] {
    return run.flatMap(({ body }, index) => {
      if (body.length === 0 || index === run.length - 1) return body;
      if (run.length > MAX_TESTS_OF_AN_ARM) return l.perhaps(at, body);
      const [above, below] = [run.slice(0, index + 1), run.slice(index + 1)];
      return l.branch(at, above.some(isDefault) ? l.op(at, "not", matches(below)) : matches(above), body);
    });
  }

  const cases = runsOf(arms).map((run) => ({ tests: run.some(isDefault) ? [] : [matches(run)], body: bodyOf(run) }));
  return [...subject ? [l.bind(at, name, subject)] : [], ...l.cases(at, undefined, cases)];
}

function isDefault({ values }: Arm): boolean {
  return values.length === 0;
}

/** The arms in groups, each up to one that does not fall through. */
function runsOf(arms: Arm[]): Arm[][] {
  const runs: Arm[][] = [];
  for (const [index, arm] of arms.entries()) {
    if (arms[index - 1]?.fallsThrough) runs.at(-1)!.push(arm);
    else runs.push([arm]);
  }
  return runs;
}
