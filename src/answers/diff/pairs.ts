import { groupBy } from "../../inventory/group_by.ts";

/** A fact in the old inventory and the same one in the new. At least one is present. */
export type Pair<T> = [before: T, after: T] | [before: T, after: undefined] | [before: undefined, after: T];

/** Matches the items of two lists by the first key, what is left by the next one, and so on. */
export function pairUp<T>(before: T[], after: T[], ...keys: ((item: T) => string)[]): Pair<T>[] {
  const partners = new Map<T, T>();
  const unmatched = new Set(after);
  for (const keyOf of keys) {
    const waiting = groupBy([...unmatched].reverse(), keyOf);
    for (const item of before) {
      const partner = partners.has(item) ? undefined : waiting.get(keyOf(item))?.pop();
      if (partner === undefined) continue;
      partners.set(item, partner);
      unmatched.delete(partner);
    }
  }
  return [
    ...before.map((item) => [item, partners.get(item)] as Pair<T>),
    ...[...unmatched].map((item): Pair<T> => [undefined, item]),
  ];
}
