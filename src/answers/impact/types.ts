import type { Call, DataModel, Endpoint, Evidence, Gap, MessageEvent, Schedule } from "../../inventory/types.ts";

/** What a change to one thing reaches, and what reaches it. Each list has the nearest first, and the target's own facts. */
export interface Impact {
  /** As the Inventory spells it. */
  target: string;
  endpoints: Endpoint[];
  calls: Call[];
  models: DataModel[];
  events: MessageEvent[];
  schedules: Schedule[];
  /** Names among the Inventory's `schemas`: those that the target uses, or for a schema those that hold it. */
  schemas: string[];
  /** How each of those is reached, as a tree. A step stands after its parent. */
  steps: ImpactStep[];
  /** The projects of the steps. */
  projects: { path: string; owners: string[] }[];
  /** Calls that the scan could not follow, and handlers that it could not read. Each may lead to more. */
  unfollowed: Evidence[];
  /** The gaps that could hide more. */
  gaps: Gap[];
}

/** One fact on the way from the target, or to it. */
export interface ImpactStep {
  /** The index of the step that it follows from. The target's own facts have none. */
  parent?: number;
  /** How its parent stands to it, such as `writes` or `called from`. */
  relation?: string;
  kind: "endpoint" | "call" | "model" | "column" | "event" | "schedule" | "schema" | "file";
  name: string;
  project: string;
  /** The columns that are named, a consumer's handler, the host of a call, or the schema that holds the target. */
  detail?: string;
  /** The line that ties it to its parent, else where it is declared. */
  at: Evidence;
}
