import type { Entry } from "../catalog/entries.ts";
import { forEach, type Work } from "../sliced.ts";
import { holdsAll, rootsOf } from "./words.ts";

/** Titles that are longer than the query by more than this rank alike. */
const MAX_EXCESS = 60;

/** The entries that hold each word of a query. Those whose title says little else come first. */
export function* search(entries: Entry[], query: string, admits: (entry: Entry) => boolean): Work<Entry[]> {
  const roots = rootsOf(query);
  const ranks = Array.from({ length: MAX_EXCESS + 2 }, (): Entry[] => []);
  yield* forEach(entries, (entry) => {
    const { kind, title, detail, words = "" } = entry;
    if (!admits(entry) || !holdsAll(`${kind} ${title} ${detail} ${words}`, roots)) return;
    const excess = Math.min(Math.max(title.length - query.length, 0), MAX_EXCESS);
    ranks[holdsAll(title, roots) ? excess : MAX_EXCESS + 1]!.push(entry);
  });
  return ([] as Entry[]).concat(...ranks);
}
