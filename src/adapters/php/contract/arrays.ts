// The keys of a PHP array, through the ways in which code puts one together.
import type { Expression } from "../../../code/adapter/expressions.ts";

const MAX_DEPTH = 6;

/** A key is undefined where a part is not known. */
export type Entry = [key: string | undefined, value: Expression];

/** Those of literals, of `array_merge`, of spreads, and of the methods that return them. */
export function entriesOf(value: Expression, depth = 0): Entry[] {
  const inner = (part: Expression) => depth < MAX_DEPTH ? entriesOf(part, depth + 1) : [[undefined, part] as Entry];
  return value.sources.flatMap((source): Entry[] => {
    const { entries, items, call } = source;
    if (entries) {
      return entries.flatMap(([key, it]) => key === undefined ? inner(it) : [[key === "*" ? undefined : key, it]]);
    }
    if (items) return [];
    if (call && /^array_(merge|replace)(_recursive)?$/.test(call.name)) return call.positional.flatMap(inner);
    return call?.code ? call.code.results.flatMap(inner) : [[undefined, source]];
  });
}
