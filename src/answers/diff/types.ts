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
  /** `hidden`: the fact is gone, but a new gap covers its place, so the code may still have it. */
  change: "added" | "removed" | "changed" | "hidden";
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
  /** The gap that a `hidden` fact is behind. */
  gap?: Gap;
}

/** What changed between two inventories. */
export interface InventoryDiff {
  changes: Change[];
  /** What only the new scan could not read or resolve. */
  newGaps: Gap[];
}
