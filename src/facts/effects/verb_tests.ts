import { lastName, type Node } from "../../code/ir/nodes.ts";
import type { Block } from "../../code/symbols/block.ts";
import { resolve } from "../../code/symbols/resolve.ts";
import type { Symbols } from "../../code/symbols/symbols.ts";

const VERB = /^(?:Method)?(GET|POST|PUT|PATCH|DELETE)$/i;
/** Tests of forms that fail unless the request has a body. */
const IS_SUBMITTED = /^(validate_on_submit|is_submitted|isSubmitted)$/;

/** What a test gives for a request of a verb. Undefined where the verb does not decide it. */
export function decidedBy(s: Symbols, test: Node, block: Block, verb: string): boolean | undefined {
  const of = (node: Node) => decidedBy(s, node, block, verb);
  if (test.kind === "call" || test.kind === "member") return askedBy(test, verb);
  if (test.kind !== "op") return undefined;
  if (test.op === "equals") {
    const [subject, other] = test.operands as [Node, Node];
    const named = (other.kind === "list" ? other.items.map(({ value }) => value) : [other]).map(verbIn);
    return named.every(Boolean) && isMethod(s, subject, block) ? named.includes(verb) : undefined;
  }
  const verdicts = test.operands.map(of);
  if (test.op === "not") return verdicts[0] === undefined ? undefined : !verdicts[0];
  if (test.op !== "and" && test.op !== "either") return undefined;
  const deciding = test.op === "either";
  return verdicts.includes(deciding) ? deciding : verdicts.includes(undefined) ? undefined : !deciding;
}

function verbIn(node: Node): string | undefined {
  return VERB.exec(lastName(node))?.[1]?.toUpperCase();
}

function isMethod(s: Symbols, node: Node, block: Block): boolean {
  const symbol = node.kind === "name" ? resolve(s, node, block) : undefined;
  const value = symbol?.kind === "variable" ? symbol.node.value ?? node : node;
  return /^(get)?method$/i.test(lastName(value));
}

/** `request.post?`, `$request->isMethod('post')` and the tests of forms. */
function askedBy(test: Node, verb: string): boolean | undefined {
  const name = lastName(test);
  if (IS_SUBMITTED.test(name)) return verb === "GET" ? false : undefined;
  const given = test.kind === "call" && name === "isMethod" && test.args[0] ? verbIn(test.args[0].value) : undefined;
  const asked = given ?? /^(get|post|put|patch|delete)\?$/.exec(name)?.[1]?.toUpperCase();
  return asked === undefined ? undefined : asked === verb;
}
