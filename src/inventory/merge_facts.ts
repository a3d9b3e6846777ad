import { groupBy } from "./group_by.ts";
import { compareText } from "./order.ts";
import type { Doubt, Evidence, Fact } from "./types.ts";

const MAX_EVIDENCE = 20;

/** Facts sorted by their key, with equal ones merged. The most certain of them speaks for all. */
export function mergeFacts<T extends Fact>(facts: T[], keyOf: (fact: T) => (string | number | undefined)[]): T[] {
  return [...groupBy(facts, (fact) => keyOf(fact).join("\0"))]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, equal]) => {
      const [best, ...others] = equal.sort((a, b) => doubtOf(a) - doubtOf(b));
      const evidence = distinctEvidence([...best!.evidence, ...others.map((fact) => fact.evidence[0]!)]);
      return { ...best!, evidence, uncertain: doubtList(best!.uncertain ?? []) };
    });
}

function doubtOf(fact: Fact): number {
  return fact.uncertain?.length ?? 0;
}

/** Doubts as a fact carries them: sorted, each once, and absent when there is none. */
export function doubtList(doubts: Iterable<Doubt>): Doubt[] | undefined {
  const list = [...new Set(doubts)].sort();
  return list.length > 0 ? list : undefined;
}

/** Each place once, in the order given. */
export function distinctEvidence(places: Evidence[]): Evidence[] {
  const distinct = new Map(places.map(({ file, line }) => [`${line}:${file}`, { file, line }]));
  return [...distinct.values()].slice(0, MAX_EVIDENCE);
}
