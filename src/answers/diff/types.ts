import type { DataModel, Endpoint, Evidence, Gap, MessageEvent } from "../../inventory/types.ts";

/** The kinds of fact that are compared as a whole. */
export type FactKindOfChange =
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

/** The kinds of value that have a schema. */
export type SchemaKind = "parameter" | "requestField" | "responseField" | "payloadField";

/** What can happen to a value that has a schema. */
export type Aspect =
  | "added"
  | "added-required"
  | "removed"
  | "became-required"
  | "became-optional"
  | "became-nullable"
  | "became-non-null"
  | "type-changed"
  | "type-narrowed"
  | "type-widened"
  | "format-changed"
  | "value-added"
  | "value-removed"
  | "limit-tightened"
  | "limit-loosened"
  | "pattern-changed"
  | "default-changed"
  | "deprecated";

/** Names a kind of change, and stays the same in later releases. */
export type ChangeId =
  | `${
    | "endpoint"
    | "guard"
    | "parameter"
    | "model"
    | "column"
    | "event"
    | "link"
    | "dependency"
    | "env-var"
    | "agent-component"
    | "request"
    | "response"}-${"added" | "removed" | "changed" | "hidden" | "revealed"}`
  | `${"parameter" | "request-field" | "response-field" | "payload-field"}-${Aspect}`
  | `request-${"added-required" | "became-required" | "became-optional" | "media-type-changed"}`
  | `response-${"status-changed" | "media-type-changed"}`
  | `authentication-${"lost" | "became-required" | "became-unknown" | "changed"}`;

/** One difference between two inventories. */
export interface Change {
  /** A diff of the first release has none. */
  id?: ChangeId;
  kind: FactKindOfChange | SchemaKind | "authentication" | "request" | "response";
  /**
   * `hidden`: the fact is gone, but a new gap lies on its evidence, so the code may still have it.
   * `revealed`: the fact is new, but a gap of the old scan lay on its evidence, so the code may have had it.
   */
  change: "added" | "removed" | "changed" | "hidden" | "revealed";
  name: string;
  /** The endpoint, the event or the model that it is a part of. */
  parent?: string;
  /** The other endpoints or events that share the schema in which a field changed. */
  otherParents?: string[];
  /** Absent for an agent component. */
  project?: string;
  /** What differs, for `changed`; otherwise what else is known of the fact. */
  detail?: string;
  /** Whether it can break a client, a listener or a reader of the data. */
  breaking: boolean;
  /** For a breaking change, the places in the new tree that still depend on it. Absent where none was seen. */
  hits?: Hit[];
  /** In the new tree; for a whole fact that is gone, in the old one. */
  at: Evidence;
  /** The gap that a `hidden` fact is behind, or that a `revealed` one was behind. */
  gap?: Gap;
}

/** A place that calls an endpoint, consumes or emits an event, or uses a model. */
export interface Hit {
  how: "called" | "consumed" | "emitted" | "used";
  project: string;
  at: Evidence;
}

/** A fact that others can depend on. */
export type Subject = Endpoint | MessageEvent | DataModel;

/** A change, with the facts of the old inventory that it concerns. */
export interface Located {
  change: Change;
  subjects: Subject[];
}

/** A file or a folder that one scan or both did not read, so that a change in it may be missed. */
export interface UnreadPart {
  side: "old" | "new" | "both";
  gap: Gap;
}

/** What changed between two inventories. */
export interface InventoryDiff {
  /** Those of endpoints that lost their authentication come first. */
  changes: Change[];
  /** What only the new scan could not read or resolve. */
  newGaps: Gap[];
  /** What could not be compared. A diff of the first release has no such list. */
  unread?: UnreadPart[];
}
