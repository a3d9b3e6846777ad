// Steps whose table or column has a name that is only known when they run.
import { isRemoval, type PlainChange } from "../../adapters/shared/schema/changes.ts";
import { UNKNOWN_NAME } from "../../code/adapter/facts.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { ScanGap } from "../../inventory/gaps.ts";
import { isMigration, type PlainStep } from "./series.ts";

/** Whether a change cannot be replayed for want of a name. */
export function hasUnknownName(change: PlainChange): boolean {
  const names = "column" in change ? [change.table, change.column.name] : Object.values(change);
  return names.includes(UNKNOWN_NAME);
}

/** What a step costs, if it adds or removes something. Outside migrations, what is dropped is a script's own. */
function costOf(step: PlainStep): string | undefined {
  const { change } = step;
  if (change.action === "create-table") return "creates a table by a computed name, so it is not listed";
  if (change.action === "add-column") return "adds a column by a computed name, so it may be missing";
  if (!isMigration(step) || !isRemoval(change)) return undefined;
  const subject = change.action.endsWith("-table") ? "table" : "column";
  return `drops or renames a ${subject} by a computed name, so one that is listed may be gone`;
}

/** One gap for each kind of loss in a project. */
export function reportComputedNames(steps: PlainStep[], gap: (gap: ScanGap) => void): void {
  const lost = steps.filter((step) => hasUnknownName(step.change) && costOf(step));
  // The columns of a table without a name are lost with it.
  const creating = new Set(lost.filter(({ change }) => change.action === "create-table").map(({ at }) => at.file));
  const told = lost.filter(({ change, at }) => change.action !== "add-column" || !creating.has(at.file));
  for (const alike of groupBy(told, (step) => `${step.project}\0${costOf(step)}`).values()) {
    const first = alike[0]!;
    const others = new Set(alike.map(({ at }) => `${at.line}:${at.file}`)).size - 1;
    const message = `This step ${costOf(first)}${others > 0 ? ` (and ${others} more)` : ""}`;
    gap({ kind: "unresolved", message, remedy: "Spell the name in the migration, or in a constant.", ...first.at });
  }
}
