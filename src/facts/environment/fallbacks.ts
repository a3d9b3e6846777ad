import { lastName, type Node } from "../../code/ir/nodes.ts";
import { isCalled, type Spot } from "../../code/symbols/spots.ts";

/** These give nothing where their argument is nothing. */
const CONVERSION = /^(Number|parseInt|parseFloat|Boolean|ofNullable)$/;
const GIVES_DEFAULT = /^(unwrap_or\w*|map_or\w*|orElse|orElseGet|orEmpty)$/;
/** What a test of a value gives is not that value. */
const TEST = /^(includes|startsWith|endsWith|match|is_\w+|isEmpty)$|\?$/;

/** What code takes in the place of an expression's value, where that is missing: `b` and `c` for `Number(a) || b || c`. */
export function fallbacksOf(spot: Spot): Node[] {
  const fallbacks: Node[] = [];
  for (let inner = spot; inner.parent; inner = inner.parent) {
    const { node } = inner.parent;
    if (node.kind === "op" && node.op === "either") {
      fallbacks.push(...node.operands.slice(node.operands.indexOf(inner.node) + 1));
    } else if (node.kind === "member" && GIVES_DEFAULT.test(lastName(node))) return [node.key];
    else if (!passesOn(inner, node)) break;
  }
  return fallbacks;
}

function passesOn(inner: Spot, outer: Node): boolean {
  if (outer.kind === "member") return outer.of === inner.node && !TEST.test(lastName(outer));
  if (outer.kind === "call") return isCalled(inner) || CONVERSION.test(lastName(outer));
  return outer.kind === "cast";
}
