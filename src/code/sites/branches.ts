// The shape of a handler that does a router's work by hand.
import { childrenOf, namePath, type Node } from "../ir/nodes.ts";
import type { Spot } from "../symbols/spots.ts";
import type { Shape } from "./site.ts";

type Branch = Extract<Node, { kind: "branch" }>;

/** Middleware too tests a path or two. */
const LEAST_ARMS = 3;

function reads(node: Node, members: string): boolean {
  return namePath(node).join(".").endsWith(members) || childrenOf(node).some((it) => reads(it, members));
}

function choosesRoute(node: Node | undefined): node is Branch {
  return node?.kind === "branch" && reads(node.test, ".URL.Path") && reads(node.test, ".Method");
}

/** An `else if` stands in a block of its own, with what it declares. */
function armAfter({ else: [block] }: Branch): Node | undefined {
  return block?.kind === "branch" && block.test.kind === "literal" ? block.then.at(-1) : block;
}

/** The first of a chain of tests of both the verb and the path of a request. */
export function shapeOfBranches({ node, parent }: Spot): Shape | undefined {
  let arms = 0;
  for (let arm: Node | undefined = node; choosesRoute(arm) && arms < LEAST_ARMS; arm = armAfter(arm)) arms++;
  if (arms < LEAST_ARMS || choosesRoute(parent?.parent?.node)) return undefined;
  return { form: "convention", what: "routes that tests of a request choose" };
}
