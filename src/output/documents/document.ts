/** A file that a documents function returns. Writing it is left to the caller. */
export interface DocumentFile {
  /** Relative to the folder that is written to, with `/`. */
  path: string;
  /** The whole content. Markdown and HTML end with a seal: see `seal`. */
  text: string;
  /** What `--format json` prints beside the path. */
  data?: unknown;
  /**
   * The part of a version of this file that counts as drift: its text without dates and fingerprints.
   * It is given text with `\n` line ends and no seal. All of that counts when this is absent.
   */
  comparable?(text: string): string;
  /** Whether an existing version may be replaced, for a format with no place for a seal, such as JSON. */
  isOurs?(existing: string): boolean;
  /** True where a person's version is as good as ours, so that keeping it is no drift. */
  userMayOwn?: boolean;
}

/** What became of a file. Only `--check` gives `missing` and `differs`. */
export interface Outcome {
  path: string;
  status: "written" | "unchanged" | "kept" | "missing" | "differs";
  removed?: string[];
  added?: string[];
  data?: unknown;
}

/** What a writing command prints with `--format json`. */
export interface WriteReport {
  files: Outcome[];
}

/** Whose an existing file is: ours as we wrote it, ours but `edited` since, or written by a `user`. */
export type Authorship = "ours" | "edited" | "user";

const SEAL = /\n<!-- Written by reposcan, which keeps this file once it is edited\. Checksum: ([0-9a-f]{8}) -->/;

/** Ends Markdown or HTML with a comment that holds its checksum, by which a later run sees any edit. */
export function seal(text: string): string {
  const body = bodyOf(text);
  return `${body}\n\n<!-- Written by reposcan, which keeps this file once it is edited. Checksum: ${
    checksum(body)
  } -->\n`;
}

/** Whose a sealed text is. Line ends do not count, since git may change them. */
export function authorshipBySeal(existing: string): Authorship {
  const recorded = SEAL.exec(existing)?.[1];
  if (recorded === undefined) return "user";
  return recorded === checksum(bodyOf(existing)) ? "ours" : "edited";
}

/** Whose the existing version of a file is. */
export function authorshipOf(file: DocumentFile, existing: string): Authorship {
  if (file.isOurs) return file.isOurs(existing) ? "ours" : "user";
  return authorshipBySeal(existing);
}

/** The lines that count as drift and that only one of two versions has. Undefined when the versions agree. */
export function driftOf(file: DocumentFile, existing: string): { removed: string[]; added: string[] } | undefined {
  const comparable = (text: string) => file.comparable?.(bodyOf(text)) ?? bodyOf(text);
  const [before, after] = [comparable(existing), comparable(file.text)];
  if (before === after) return undefined;
  return { removed: linesOnlyIn(before, after), added: linesOnlyIn(after, before) };
}

function linesOnlyIn(text: string, other: string): string[] {
  const shared = new Set(other.split("\n"));
  return text.split("\n").filter((line) => !shared.has(line));
}

function bodyOf(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(SEAL, "").trimEnd();
}

/** FNV-1a. It has to notice an edit, not to withstand a forger. */
function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
