// Turns any step of a migration into changes of one table each.
import type { SchemaChange } from "../../../code/adapter/facts.ts";
import { lineFinder } from "../../../formats/lines.ts";
import type { Evidence } from "../../../inventory/types.ts";
import { type SqlChange, sqlSteps } from "./sql_changes.ts";

/** A change that needs no more parsing. */
export type PlainChange = Exclude<SqlChange, { action: "sql" }>;

/** A change and its place. */
export interface Step<Change = SchemaChange> {
  change: Change;
  at: Evidence;
}

/** The step itself, or those of its SQL. `unreadable` hears of each statement that could not be read. */
export function plainSteps(
  { change, at }: Step,
  unreadable?: (why: string, at: Evidence) => void,
): Step<PlainChange>[] {
  if (change.action !== "sql") return [{ change, at }];
  const lineAt = lineFinder(change.text);
  return sqlSteps(change.text).map((step) => {
    const place = { file: at.file, line: at.line + lineAt(step.offset) - 1 };
    if ("change" in step) return { change: step.change as PlainChange, at: place };
    unreadable?.(step.unreadable, place);
    return { change: { action: "unread" }, at: place };
  });
}

/** Whether a change takes a name away from a table or a column. */
export function isRemoval({ action }: PlainChange): boolean {
  return action.startsWith("drop-") || action.startsWith("rename-");
}
