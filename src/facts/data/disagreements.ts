// The gaps that say where entities and their migrations disagree, and which of the two is listed.
import type { Removal } from "../../adapters/shared/schema/history.ts";
import { compareText } from "../../inventory/order.ts";
import type { ScanGap } from "../../inventory/gaps.ts";
import type { DataModel, Evidence } from "../../inventory/types.ts";

const MAX_NAMED = 5;

/** The first few names, and how many more there are. */
export function someOf(names: string[]): string {
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "";
  return names.slice(0, MAX_NAMED).join(", ") + more;
}

function removed(entity: DataModel, { to, at }: Removal, subject: string, remedy: string): ScanGap {
  const deed = to ? `renames ${subject} to ${to}` : `drops ${subject}`;
  const message = `This migration ${deed}, which ${entity.name} still maps, so it is not listed`;
  return { kind: "mismatch", message, remedy, ...at };
}

export function removedTable(entity: DataModel, removal: Removal): ScanGap {
  const remedy = `Remove or update ${entity.name}, or create its table in a migration.`;
  return removed(entity, removal, `the table ${removal.name}`, remedy);
}

export function removedColumn(entity: DataModel, removal: Removal): ScanGap {
  const remedy = `Remove or update the field of ${entity.name}, or add its column in a migration.`;
  return removed(entity, removal, `the column ${entity.table}.${removal.name}`, remedy);
}

/** A column, with its table, that only one side has. */
export interface Stray {
  name: string;
  at: Evidence;
}

function namesOf(strays: Stray[]): string {
  return someOf(strays.map(({ name }) => name).sort(compareText));
}

export function neverMigrated(strays: Stray[]): ScanGap {
  return {
    kind: "mismatch",
    message: `No migration makes ${namesOf(strays)}: listed as the entities have it, but the database may lack it`,
    remedy: "Add a migration for each such column, or remove its field.",
    ...strays[0]!.at,
  };
}

export function perhapsRemoved(strays: Stray[], unreadFile: string): ScanGap {
  return {
    kind: "mismatch",
    message: `No entity maps ${namesOf(strays)}: not listed, as migrations that are not read may have dropped it`,
    remedy: "Map each such column that still exists, or remove it from the script that creates it.",
    file: unreadFile,
  };
}
