// The consumers of `registry.json` refuse unknown keys, so what we know about its entries lies in a file beside it.
import { FormatError } from "../../../formats/data.ts";
import { parseJson } from "../../../formats/json.ts";

export const LEDGER_PATH = ".repo-orchestrator/written.json";

/** Which folder was scanned. Each value is a checksum, since a path can say much about a machine. */
export interface Origin {
  /** Of the folder's path from the one that is written to. Absent where the index lies inside it. */
  location?: string;
  /** Of its git remote. */
  remote?: string;
}

/** Which repository an entry describes, and what we wrote into it. */
export interface LedgerEntry extends Origin {
  /** The repository's folder in the scanned one. */
  folder: string;
  /** The checksum of the repository's path from the folder that is written to. */
  place: string;
  /** `key:checksum` for each value. */
  checksums: string;
}

/** By the entry's name. */
export type Ledger = Map<string, LedgerEntry>;

/** A ledger that cannot be read, as after a conflict in git, counts as absent. */
export function readLedger(text = ""): Ledger {
  try {
    const entries = parseJson(text).entries.filter(([name]) => /^[a-z0-9-]+$/.test(name));
    return new Map(entries.map(([name, entry]) => [name, {
      location: entry.get("location").text,
      remote: entry.get("remote").text,
      folder: entry.get("folder").text ?? ".",
      place: entry.get("place").text ?? "",
      checksums: entry.get("checksums").text ?? "",
    }]));
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return new Map();
  }
}

/** Whether two scans were of one folder, or of its clones. An index inside a repository goes wherever that does. */
export function isSameScan(a: Origin, b: Origin): boolean {
  const areBothInside = !a.location && !b.location;
  return areBothInside || (a.remote && b.remote ? a.remote === b.remote : a.location === b.location);
}
