import { stemOf } from "../../../src/answers/words.ts";

const WORD_BREAK = /[._:,-]|(?<=\p{Ll})(?=\p{Lu})/u;
const SHORTEST_ROOT = 3;

/** What a text has to hold to match a query: `Categories.userEmail` asks for `categor`, `user` and `email`. */
export function rootsOf(query: string): string[] {
  const words = query.split(/\s+/).flatMap((term) => term.includes("/") ? term : term.split(WORD_BREAK));
  const roots = words.filter(Boolean).map((word) => rootOf(word.toLowerCase()));
  return roots.length > 0 ? roots : query.split(/\s+/).filter(Boolean);
}

/** The start that all forms of a word share. */
function rootOf(word: string): string {
  if (!/^[a-z]+$/.test(word)) return word;
  const root = stemOf(word).replace(/i$/, "");
  return root.length >= SHORTEST_ROOT && word.startsWith(root) ? root : word;
}

export function holdsAll(text: string, roots: string[]): boolean {
  const lower = text.toLowerCase();
  return roots.every((root) => lower.includes(root));
}
