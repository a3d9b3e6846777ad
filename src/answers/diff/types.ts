import type { Evidence, Gap } from "../../inventory/types.ts";

/** One difference between two inventories. */
export interface Change {
  kind:
    | "endpoint"
    | "guard"
    | "parameter"
    | "model"
    | "column"
    | "event"
    | "link"
    | "dependency"
    | "envVar"
    | "agentComponent";
  /**
   * `hidden`: the fact is gone, but a new gap lies on its evidence, so the code may still have it.
   * `revealed`: the fact is new, but a gap of the old scan lay on its evidence, so the code may have had it.
   */
  change: "added" | "removed" | "changed" | "hidden" | "revealed";
  name: string;
  /** The endpoint of a guard or a parameter; the model of a column. */
  parent?: string;
  /** Absent for an agent component. */
  project?: string;
  /** What differs, for `changed`; otherwise what else is known of the fact. */
  detail?: string;
  /** Whether it can break a client, a listener or a reader of the data. */
  breaking: boolean;
  /** In the new tree; for a whole fact that is gone, in the old one. */
  at: Evidence;
  /** The gap that a `hidden` fact is behind, or that a `revealed` one was behind. */
  gap?: Gap;
}

/** A file or a folder that one scan or both did not read, so that a change in it may be missed. */
export interface UnreadPart {
  side: "old" | "new" | "both";
  gap: Gap;
}

/** What changed between two inventories. */
export interface InventoryDiff {
  changes: Change[];
  /** What only the new scan could not read or resolve. */
  newGaps: Gap[];
  /** What could not be compared. A diff of the first release has no such list. */
  unread?: UnreadPart[];
}
