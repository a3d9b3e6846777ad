import type { FileSystem } from "../folder/file_system.ts";
import { listOptional } from "../folder/read_optional.ts";
import { SETTINGS_FILES } from "../folder/settings/read_settings.ts";
import { InputError } from "../inventory/input_error.ts";
import type { Inventory } from "../inventory/types.ts";
import { correctedInventory } from "../output/documents/context/corrected_inventory.ts";
import { parseCorrection } from "../output/documents/context/corrections.ts";
import type { Scan } from "../scan.ts";
import type { DocumentOptions } from "./options.ts";

/** The file that holds a folder's corrections, or will once they are saved. */
export async function settingsFileOf(fileSystem: FileSystem): Promise<string> {
  const names = (await listOptional(fileSystem, ".")).map(({ name }) => name);
  return SETTINGS_FILES.find((name) => names.includes(name)) ?? SETTINGS_FILES[0]!;
}

/** A scan's facts as the corrections in its settings have them. One that is not understood is a warning. */
export async function withCorrections(
  { inventory, settings }: Pick<Scan, "inventory" | "settings">,
  fileSystem: FileSystem,
  { onWarning }: DocumentOptions,
): Promise<Inventory> {
  const corrections = (settings.corrections ?? []).flatMap((text) => {
    try {
      return parseCorrection(text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onWarning?.(error.message);
      return [];
    }
  });
  return await correctedInventory(inventory, corrections, await settingsFileOf(fileSystem));
}
