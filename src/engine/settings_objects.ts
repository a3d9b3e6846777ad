// A value that is read from an object of settings and cannot be worked out is still known to be a setting.
import { lastName, type Node } from "../ir/nodes.ts";
import type { Machine } from "./machine.ts";
import type { Value } from "./values.ts";

const SETTINGS = /^(\w*(config|configuration|settings)|cfg|conf|viper)$/i;

/** The value of `config.a.b` or `config.get("a.b")`, named after that setting where it turns out to be unknown. */
export function asSetting(m: Machine, node: Node, value: Value): Value {
  const path = node.kind === "call" ? node.callee : node;
  const isOpen = value.kind === "deferred" || value.kind === "unknown" || value.kind === "library";
  if (path.kind !== "member" || !isOpen || !readsSettings(path.of)) return value;
  const key = node.kind === "call" && node.args[0]?.value.kind === "literal" ? lastName(node.args[0].value) : "";
  const compute = () => {
    const known = m.force(value);
    return known.kind === "unknown" || known.kind === "library" ? { ...known, setting: key || lastName(path) } : value;
  };
  return m.defer(compute, () => m.peek(value).kind !== "deferred", value.kind === "deferred" ? value.call : undefined);
}

function readsSettings(holder: Node, depth = 0): boolean {
  if (SETTINGS.test(lastName(holder))) return true;
  return depth < 2 && holder.kind === "member" && readsSettings(holder.of, depth + 1);
}
