// How a function's branches test something, such as the method of a request.
import { childrenOf, lastName, type Node } from "../ir/nodes.ts";

/** How some statements test a member or a variable. */
export interface Tests {
  /** Whether one asks that it is not some value. */
  isNegated: boolean;
  /** Whether the last statement is such a test with no other arm, so that nothing is done for other values. */
  leavesOthers: boolean;
}

export function testsOf(statements: Node[], name: string): Tests {
  const copies = new Set([name.toLowerCase()]);
  const reads = (node: Node): boolean => copies.has(lastName(node).toLowerCase()) || childrenOf(node).some(reads);
  const negates = (node: Node): boolean => {
    if (node.kind === "bind" && node.value && isPlain(node.value) && reads(node.value)) {
      copies.add(node.name.toLowerCase());
    }
    const isNegation = node.kind === "op" && node.op === "not" && node.operands.some(reads);
    return childrenOf(node).filter(negates).length > 0 || isNegation;
  };
  const endsInTest = (nodes: Node[]): boolean => {
    const last = nodes.at(-1);
    if (last?.kind !== "branch") return false;
    if (last.test.kind === "literal") return endsInTest(last.then);
    return reads(last.test) && (last.else.length === 0 || endsInTest(last.else));
  };
  return { isNegated: statements.filter(negates).length > 0, leavesOthers: endsInTest(statements) };
}

/** A value that is read, perhaps with its case changed, and not one that a function is asked for. */
function isPlain(node: Node): boolean {
  return node.kind === "member" || node.kind === "name" || (node.kind === "call" && node.args.length === 0);
}

/** The values whose being empty makes a test hold. */
export function emptyUnder(test: Node): Node[] {
  if (test.kind !== "op") return [];
  const [first, second] = test.operands;
  if (test.op === "either") return test.operands.flatMap(emptyUnder);
  if (test.op === "not") return first!.kind === "op" ? [] : [first!];
  return test.op === "equals" && second?.kind === "literal" && !second.value ? [measuredBy(first!)] : [];
}

/** The `x` of `len(x)`, or else the node itself. */
function measuredBy(node: Node): Node {
  return (node.kind === "call" && lastName(node) === "len" && node.args[0]?.value) || node;
}
