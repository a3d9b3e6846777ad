// A ticket's words in the text of files. They catch a quoted message, a label on a screen, or a library's name.
import type { FileEntry, Inventory } from "../inventory/types.ts";
import type { Clue } from "./clues.ts";
import { filesByProject } from "./project_kinds.ts";
import { significantWords } from "./words.ts";

/** For each stem that is searched for, the ticket's word and how much a match counts. */
export type Wanted = Map<string, { text: string; share: number }>;

const LABELS =
  /(^|\/)(locales?|i18n|lang|translations|messages)\/(.{0,100}[/._-])?en([_-][a-z]{2})?[/.].{0,100}(json|ya?ml)$/i;
const WEIGHTS = { file: 0.4, label: 1.5 };
/** The constants of Okapi BM25: how soon repeats stop counting, and how much a file's length does. */
const SATURATION = 1.2;
const LENGTH_SHARE = 0.75;

interface Searched {
  project: string;
  file: FileEntry;
  /** The names in it that may have a wanted stem. */
  names: string[];
  /** How often it has each of the ticket's words. */
  counts: Map<string, number>;
  length: number;
}

/** Whether a file has the texts of a user interface in English. */
export function holdsLabels({ role, path }: FileEntry): boolean {
  return (role === "data" || role === "config") && LABELS.test(path);
}

/** The files that have some of the words, and for each project the score of the file that fits best. */
export function searchSources(
  inventory: Inventory,
  wanted: Wanted,
  textOf: (file: string) => string,
): { clues: Clue[]; bestFiles: Map<string, number> } {
  // A stem's last letter may not be the word's: "expiri" is that of "expiry".
  const starts = new RegExp(
    [...wanted.keys()].map((stem) => stem.length > 4 ? stem.slice(0, -1) : stem).join("|"),
    "iu",
  );
  const searched = wanted.size === 0
    ? []
    : [...filesByProject(inventory)].flatMap(([project, files]) =>
      files.filter((file) => file.role === "source" || holdsLabels(file)).map(
        (file): Searched => {
          const all = textOf(file.path).match(/[\p{L}_]{3,60}/gu) ?? [];
          const names = all.filter((name) => starts.test(name));
          return { project, file, names: [...new Set(names)], counts: countWords(names, wanted), length: all.length };
        },
      )
    );
  const clues = searched.filter(({ names }) => names.length > 0).map(
    ({ project, file: { path, role }, names }): Clue => {
      const kind = role === "source" ? "file" : "label";
      return { project, kind, fact: path, text: names.join(", "), weight: WEIGHTS[kind], file: path };
    },
  );
  return { clues, bestFiles: bestFiles(searched) };
}

function countWords(names: string[], wanted: Wanted): Map<string, number> {
  const repeats = new Map<string, number>();
  for (const name of names) repeats.set(name, (repeats.get(name) ?? 0) + 1);
  const counts = new Map<string, number>();
  for (const [name, times] of repeats) {
    for (const { text, share } of significantWords(name).flatMap(({ stem }) => wanted.get(stem) ?? [])) {
      counts.set(text, (counts.get(text) ?? 0) + times * share);
    }
  }
  return counts;
}

/** Words that meet in one file say more than the same words spread over a project. */
function bestFiles(searched: Searched[]): Map<string, number> {
  const usualLength = searched.reduce((sum, { length }) => sum + length, 0) / searched.length;
  const filesWith = new Map<string, number>();
  for (const word of searched.flatMap(({ counts }) => [...counts.keys()])) {
    filesWith.set(word, (filesWith.get(word) ?? 0) + 1);
  }
  const best = new Map<string, number>();
  // Each side of a contract holds a copy of it.
  for (const { project, counts, length } of searched.filter(({ file }) => file.language !== "Protocol Buffers")) {
    const damping = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * length / usualLength);
    const score = [...counts].reduce(
      (sum, [word, count]) =>
        sum + Math.log(searched.length / filesWith.get(word)!) * count * (SATURATION + 1) / (count + damping),
      0,
    );
    best.set(project, Math.max(score, best.get(project) ?? 0));
  }
  return best;
}
