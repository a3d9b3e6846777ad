import type { Inventory, Schedule } from "./types.ts";

/** The facts as the steps of a scan found them: unsorted, with repeats. */
export interface Draft extends Omit<Inventory, "schemaVersion" | "contentHash"> {
  schedules: (Schedule & { project: string })[];
}

/** Turns a draft into the Inventory. */
export function finishInventory({ schedules: _, ...facts }: Draft): Promise<Inventory> {
  return Promise.resolve({ schemaVersion: 1, contentHash: `sha256:${"0".repeat(64)}`, ...facts });
}
