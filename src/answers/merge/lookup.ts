// Tells which of many repositories a question concerns, so that only their facts have to be read.
import { baseName } from "../../folder/paths.ts";
import { repositoryOf } from "../../inventory/sections.ts";
import type { Inventory, Lookup, MergedRepository } from "../../inventory/types.ts";
import { cluesOf } from "../clues.ts";
import { wantedWords } from "../find.ts";
import { looseKey, readingsOf } from "../impact/targets.ts";
import { codeOf, codesIn, hasCode, setOf } from "../stem_sets.ts";

/** Up to so many repositories, `find` ranks the projects of all. */
export const MAX_SEARCHED = 50;
/** Of more, it ranks those of so many. */
const LIKELIEST = 25;
/** What a word is worth in each set. A clue goes to the first whose weight it has. */
const WEIGHTS = { names: 5, facts: 2.5, words: 0.5 };

/** `ownSchemaNames` are those that the merge replaced, which a target may still use. */
export function lookupOf(inventory: Inventory, ownSchemaNames: string[], stemsOf: (text: string) => string): Lookup {
  const { notes = [], endpoints, calls = [], models, events, schemas = {}, files } = inventory;
  const clues = cluesOf(inventory);
  const textsOf = (least: number, below: number) =>
    clues.filter(({ weight }) => least <= weight && weight < below).map(({ text }) => text);
  const keywords = notes.flatMap(({ owns }) => owns.flatMap((it) => it.keywords));
  const sets = [
    stemsOf(textsOf(0, WEIGHTS.facts).join("\n")),
    ...notes.flatMap(({ words }) => words.map((it) => it.stems)),
  ];
  const targets = [
    ...endpoints.flatMap(({ method, path, handler = "" }) => [`${method} ${path}`, path, handler]),
    ...calls.map(({ method, path }) => `${method} ${path}`),
    ...models.flatMap(({ name, table = "" }) => [name, table]),
    ...events.map(({ name }) => name),
    ...Object.keys(schemas),
    ...ownSchemaNames,
    ...files.map(({ path }) => baseName(path)),
  ];
  return {
    names: stemsOf([...textsOf(WEIGHTS.names, Infinity), ...keywords].join("\n")),
    facts: stemsOf(textsOf(WEIGHTS.facts, WEIGHTS.names).join("\n")),
    words: setOf(sets.flatMap(codesIn)),
    targets: setOf([...new Set(targets)].map((it) => codeOf(looseKey(it)))),
  };
}

/** The numbers of the repositories that have most of a text's rare words; of a few, all. */
export function likeliestFor(text: string, repositories: MergedRepository[]): number[] {
  if (repositories.length <= MAX_SEARCHED) return [...repositories.keys()];
  const scores = repositories.map(() => 0);
  for (const [stem, { share }] of wantedWords(text)) {
    const code = codeOf(stem);
    const weights = repositories.map(({ lookup }) =>
      Object.entries(WEIGHTS).find(([set]) => hasCode(lookup[set as keyof typeof WEIGHTS], code))?.[1] ?? 0
    );
    const spread = weights.reduce((sum, weight) => sum + Math.min(weight / WEIGHTS.facts, 1), 0) || 1;
    weights.forEach((weight, number) => scores[number]! += weight * share * Math.log(1 + repositories.length / spread));
  }
  return [...scores.keys()].sort((a, b) => scores[b]! - scores[a]! || a - b).slice(0, LIKELIEST).sort((a, b) => a - b);
}

/** The numbers of the repositories in which a target of `impact` may be a name. Where it is none, those with its words. */
export function holdersOf(target: string, repositories: MergedRepository[]): number[] {
  const { names, places } = readingsOf(target);
  const codes = names.map((it) => codeOf(looseKey(it)));
  const homes = new Set(places.map(repositoryOf));
  const named = [...repositories.keys()].filter((number) => homes.has(repositories[number]!.name));
  if (named.length > 0) return named;
  const holders = [...repositories.keys()].filter((number) =>
    codes.some((code) => hasCode(repositories[number]!.lookup.targets, code))
  );
  return holders.length > 0 ? holders : likeliestFor(target, repositories);
}
