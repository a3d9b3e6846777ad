import { decodeText } from "../../src/folder/decode_text.ts";
import { InventoryError, parseInventory } from "../../src/inventory/parse_inventory.ts";
import type { Inventory } from "../../src/inventory/types.ts";
import { inventoryTextOfHtml } from "../../src/output/formats/html.ts";

const WHAT_IS_ONE = "An inventory is the file that “Download JSON” or “reposcan scan --format json” gives.";

/** The Inventory in a JSON file or in a page such as `design.html`. */
export async function readSaved(file: File): Promise<Inventory> {
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  try {
    return await parseInventory(/^\s*</.test(text) ? inventoryTextOfHtml(text) ?? text : text);
  } catch (error) {
    throw error instanceof InventoryError ? new Error(`${file.name} is ${error.message}. ${WHAT_IS_ONE}`) : error;
  }
}
