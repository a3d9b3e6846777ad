// A file's `init` may add functions to a list that another file calls.
import { childrenOf, type Node, type Outline } from "../../ir/nodes.ts";

/** Whether a file's `init` hands one of its functions to a call, or puts it in a list. */
export function registers({ body }: Outline, name: string): boolean {
  const handsOn = (node: Node): boolean => {
    const given = node.kind === "call" ? node.args : node.kind === "list" ? node.items : [];
    const entries = node.kind === "record" ? node.entries : given;
    return entries.some(({ value }) => value.kind === "name" && value.name === name) || childrenOf(node).some(handsOn);
  };
  return body.some((node) =>
    node.kind === "bind" && node.value?.kind === "function" && node.value.name === "init" && handsOn(node.value)
  );
}
