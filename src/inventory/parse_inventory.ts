import type { Inventory } from "./types.ts";

const SCHEMA_VERSION: Inventory["schemaVersion"] = 1;

/** Thrown for text that is no Inventory which this version can read. The message says why. */
export class InventoryError extends Error {
  override name = "InventoryError";
}

/** Reads what `scan --format json` printed, checking every field. */
export async function parseInventory(text: string): Promise<Inventory> {
  return await checkedInventory(parseJson(text));
}

/** The value, if it is an Inventory. */
export async function checkedInventory(value: unknown): Promise<Inventory> {
  const version = typeof value === "object" && value !== null && "schemaVersion" in value && value.schemaVersion;
  if (typeof version !== "number") throw new InventoryError(`not an inventory: it has no "schemaVersion" number`);
  if (version > SCHEMA_VERSION) {
    throw new InventoryError(
      `an inventory of a newer schema: it has version ${version}, and this reposcan reads version ${SCHEMA_VERSION}`,
    );
  }
  const { faultIn } = await import("./inventory_shape.ts");
  const fault = faultIn(value);
  if (fault) throw new InventoryError(`not an inventory: ${fault}`);
  return value as Inventory;
}

/** Throws an `InventoryError` for what is no JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which may be a file of secrets that was chosen by mistake.
    throw new InventoryError(`not an inventory: ${text.trim() === "" ? "it is empty" : "it is not valid JSON"}`);
  }
}
