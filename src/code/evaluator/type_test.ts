// Decides tests such as `x is Handler` and `x instanceof Handler`.
import { basesOf, lineageOf } from "./classes.ts";
import type { Machine } from "./machine.ts";
import { type ClassValue, type Forced, lastSegment, type Value } from "./values.ts";

/** Only an object that the program constructed decides: a stand-in may be of any class below its own. */
export function isOfType(m: Machine, value: Value, type: Value): boolean | undefined {
  const mayDeclare = m.activation.isHot && !m.activation.isTracing;
  if (!mayDeclare && m.peek(value).kind === "deferred") return undefined;
  const verdicts = m.alternatives(value).map((it) =>
    it.kind === "object" && it.type && !it.isStandIn ? descends(m, it.type, m.force(type)) : undefined
  );
  return verdicts.every((it) => it === verdicts[0]) ? verdicts[0] : undefined;
}

function descends(m: Machine, own: ClassValue, wanted: Forced): boolean | undefined {
  const lineage = lineageOf(m, own);
  if (wanted.kind === "class" && lineage.includes(wanted)) return true;
  const bases = lineage.flatMap((it) => basesOf(m, it)).map((base) => m.force(base));
  // What a library's class extends is not known.
  if (wanted.kind === "library") {
    return bases.some((base) => base.kind === "library" && base.origin === wanted.origin) || undefined;
  }
  if (wanted.kind !== "class") return undefined;
  // A base that was not found, or another part of the same class, may be the one that is asked for.
  const mayBeWanted = (base: Forced) =>
    base.kind === "class"
      ? base.node.name === wanted.node.name
      : base.kind !== "library" || lastSegment(base.origin) === wanted.node.name;
  return [own, ...bases].some(mayBeWanted) ? undefined : false;
}
