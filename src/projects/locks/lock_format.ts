import type { Tree } from "../../folder/tree/tree.ts";
import { FormatError } from "../../formats/data.ts";
import type { Dependency } from "../../inventory/types.ts";

/** A lock file's entry for a dependency. */
export interface Locked {
  version: string;
  /** The constraint that it was locked for, where the file says. */
  specifier?: string;
  /** Set where the file itself decides, as under an override. Otherwise the version has to meet the constraint. */
  verdict?: "current" | "stale";
}

/** A project, as a lock file in its folder or above it sees it. */
export interface Importer {
  /** From the lock file's folder; `.` for that folder itself. */
  path: string;
  /** The name of the package that it makes. */
  name?: string;
  /** Whether a workspace in the lock file's folder lists it. */
  isMember: boolean;
}

/** The entries for a project's direct dependency. */
export type Lookup = (dependency: Dependency) => Locked[];

/** A lock file that was read. It gives nothing for a project that it does not lock. */
export type Lock = (importer: Importer) => Lookup | undefined;

/** Where a lock file lies. */
export interface LockPlace {
  tree: Tree;
  folder: string;
}

/** One kind of lock file. */
export interface LockFormat {
  fileName: string;
  /** Tested against the path of the file that declares a dependency. */
  manifest: RegExp;
  /** What brings the file up to date. */
  command: string;
  /** The kinds of workspace whose members it locks. Without them, it is for its own folder alone. */
  workspaceTools?: string[];
  /** Whether the project's tool would pass over this file. */
  isUnused?(place: LockPlace, manifest: string): boolean;
  /** Throws a `FormatError`. Absent for a binary file. */
  read?(text: string, place: LockPlace): Lock;
}

/** An entry, if there is a version. */
export function lockedAt(version: string | undefined, rest: Omit<Locked, "version"> = {}): Locked[] {
  return version ? [{ version, ...rest }] : [];
}

/** For the readers that search a text and do not parse it, which would take any text for an empty lock file. */
export function requireSign(text: string, sign: RegExp): void {
  if (!sign.test(text) && /^[^#\s]/m.test(text)) throw new FormatError("This is not the format that its name shows");
}
