// A declared type counts wherever a value is not known: for variables, fields, parameters, results and casts.
import { lastName, type Node } from "../ir/nodes.ts";
import { standIn } from "./classes.ts";
import type { Machine } from "./machine.ts";
import type { Scope } from "./scope.ts";
import type { Value } from "./values.ts";

/** A stand-in of such a type would only lose what is known of the value, such as the setting that it is. */
export function saysNothing(type: Node): boolean {
  return /^(any|unknown|object|dynamic|var|const|str|string)$/i.test(lastName(type));
}

/** A value, or where it turns out to be unknown, a stand-in of its type. */
export function ofDeclaredType(m: Machine, value: Value, type: Node | undefined, scope: Scope): Value {
  const isOpen = value.kind === "deferred" || value.kind === "unknown" || (value.kind === "library" && value.call);
  if (!type || !isOpen || saysNothing(type)) return value;
  const compute = () => {
    const known = m.force(value);
    if (known.kind === "library") {
      return m.libraries.isAdaptedType(type, scope) ? standIn(m, type, scope) : value;
    }
    return known.kind === "unknown" ? standIn(m, type, scope) : value;
  };
  const call = value.kind === "deferred" || value.kind === "library" ? value.call : undefined;
  return m.defer(compute, () => m.peek(value).kind !== "deferred", call);
}
