import { distance } from "npm:fastest-levenshtein@1.0.16";

const MAX_COMPARED_LENGTH = 200;

/** The words that one may be a misspelling of, the nearest first. */
export function nearestWords(written: string, words: string[]): string[] {
  const wanted = written.slice(0, MAX_COMPARED_LENGTH).toLowerCase();
  return words.map((word) => ({ word, edits: distance(wanted, word.toLowerCase()) }))
    .filter(({ word, edits }) => edits <= Math.max(2, word.length / 3))
    .sort((a, b) => a.edits - b.edits).map(({ word }) => word);
}
