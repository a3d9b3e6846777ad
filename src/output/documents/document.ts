/** The lines whose facts only the existing version of a document has, and those that only the next has. */
export interface Drift {
  removed: string[];
  added: string[];
}

/** What a document should hold, given what it holds. */
export interface Revision {
  /** The whole content: the present facts, and all that people wrote into the existing version. */
  text: string;
  /** `kept` is a person's own file, which `text` repeats. Only `written` asks for a write. */
  status: "written" | "unchanged" | "kept";
  /** Present where the existing version does not have the present facts. */
  drift?: Drift;
  /** What the user should know about the way that their text was kept. */
  notices?: string[];
}

/** A file that a documents function returns. Writing it is left to the caller. */
export interface DocumentFile extends Revision {
  /** Relative to the folder that is written to, with `/`. */
  path: string;
  /** What `--format json` prints beside the path. */
  data?: unknown;
  /** True for a file that states no facts, and that `--check` does without. */
  isOptional?: boolean;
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

/** Leaves a person's file as it is. It lacks our facts, which is drift unless a person's version is as good as ours. */
export function keptRevision(existing: string, { userMayOwn = false } = {}): Revision {
  return {
    text: existing,
    status: "kept",
    notices: ["kept, because a person wrote or edited it. --force replaces it."],
    ...!userMayOwn && { drift: { removed: [], added: [] } },
  };
}

/** A drift, or undefined where there is none. */
export function driftOf(removed: string[], added: string[]): Drift | undefined {
  return removed.length + added.length > 0 ? { removed, added } : undefined;
}

/** The drift between two lists of facts, whose order does not count. */
export function driftBetween(before: string[], after: string[]): Drift | undefined {
  const without = (facts: string[], others: Set<string>) => facts.filter((fact) => !others.has(fact));
  return driftOf(without(before, new Set(after)), without(after, new Set(before)));
}
