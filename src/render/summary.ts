import type { Inventory } from "../inventory/types.ts";
import { counted, printable } from "./terminal_text.ts";

/** PLACEHOLDER */
export function renderSummary(inventory: Inventory, _options: { color?: boolean }): string {
  return `${printable(inventory.name)}: ${counted(inventory.files.length, "file")}\n`;
}
