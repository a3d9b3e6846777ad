// The words in the text of files. They catch a quoted message, a label on a screen, or a library's name.
import type { FileEntry, FileWords, Inventory } from "../inventory/types.ts";
import type { Clue } from "./clues.ts";
import { filesByProject } from "./project_kinds.ts";
import { CODE_LENGTH, codeOf, hasCode } from "./stem_sets.ts";

/** For each stem that is searched for, the ticket's word and how much a match counts. */
export type Wanted = Map<string, { text: string; share: number }>;

const LABELS =
  /(^|\/)(locales?|i18n|lang|translations|messages)\/(.{0,100}[/._-])?en([_-][a-z]{2})?[/.].{0,100}(json|ya?ml)$/i;
const WEIGHTS = { file: 0.4, label: 1.5, readme: 1 };
/** The words of so many source files are kept, shared among the projects, so that an Inventory stays small. */
const MAX_FILES = 240;
const MAX_FILES_OF_PROJECT = 60;
const MAX_LABEL_FILES = 8;
/** The constants of Okapi BM25: how soon repeats stop counting, and how much a file's length does. */
const SATURATION = 1.2;
const LENGTH_SHARE = 0.75;

/** The files whose words are kept: of each project some labels, and source files from all over it. */
export function sampledFiles(inventory: Inventory): Omit<FileWords, "stems">[] {
  // Each side of a contract holds a copy of it, so its words tell neither apart.
  const isOwnSource = ({ role, language }: FileEntry) => role === "source" && language !== "Protocol Buffers";
  const byProject = [...filesByProject(inventory)]
    .map(([project, files]) => ({ project, labels: files.filter(holdsLabels), sources: files.filter(isOwnSource) }));
  const filesAt = (share: number) => byProject.reduce((sum, { sources }) => sum + Math.min(share, sources.length), 0);
  let share = MAX_FILES_OF_PROJECT;
  while (share > 1 && filesAt(share) > MAX_FILES) share--;
  return byProject.flatMap(({ project, labels, sources }) => [
    ...evenly(sources, share).map(({ path: file }) => ({ project, file, kind: "file" as const })),
    ...evenly(labels, MAX_LABEL_FILES).map(({ path: file }) => ({ project, file, kind: "label" as const })),
  ]);
}

function evenly<T>(items: T[], most: number): T[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, index) => items[Math.floor(index * items.length / most)]!);
}

/** Whether a file has the texts of a user interface in English. */
function holdsLabels({ role, path }: FileEntry): boolean {
  return (role === "data" || role === "config") && LABELS.test(path);
}

/** The files that have some of the words, and for each project the score of the file that fits best. */
export function searchFiles(files: FileWords[], wanted: Wanted): { clues: Clue[]; bestFiles: Map<string, number> } {
  const codes = [...wanted.keys()].map((stem) => [stem, codeOf(stem)] as const);
  const searched = files.map((file) => (
    { ...file, found: codes.filter(([, code]) => hasCode(file.stems, code)).map(([stem]) => stem) }
  ));
  const clues = searched.filter(({ found }) => found.length > 0).map(({ project, kind, file, found }): Clue => (
    { project, kind, fact: file, text: file, stems: found, weight: WEIGHTS[kind], file }
  ));
  return { clues, bestFiles: bestFiles(searched.filter(({ kind }) => kind !== "readme"), wanted) };
}

/** Words that meet in one file say more than the same words spread over a project. */
function bestFiles(searched: (FileWords & { found: string[] })[], wanted: Wanted): Map<string, number> {
  const shares = searched.map(({ found }) => {
    const words = found.map((stem) => wanted.get(stem)!).sort((a, b) => a.share - b.share);
    return new Map(words.map(({ text, share }) => [text, share]));
  });
  const filesWith = new Map<string, number>();
  for (const word of shares.flatMap((it) => [...it.keys()])) filesWith.set(word, (filesWith.get(word) ?? 0) + 1);
  const usualLength = searched.reduce((sum, { stems }) => sum + stems.length / CODE_LENGTH, 0) / searched.length;
  const best = new Map<string, number>();
  searched.forEach(({ project, stems }, index) => {
    const damping = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * stems.length / CODE_LENGTH / usualLength);
    const score = [...shares[index]!].reduce(
      (sum, [word, share]) =>
        sum + Math.log(searched.length / filesWith.get(word)!) * share * (SATURATION + 1) / (share + damping),
      0,
    );
    best.set(project, Math.max(score, best.get(project) ?? 0));
  });
  return best;
}
