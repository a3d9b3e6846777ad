import type { ScanGap } from "../../inventory/gaps.ts";
import type { FileSystem } from "../file_system.ts";
import { listOptional, readOptionalText } from "../read_optional.ts";
import { parseSettings } from "./parse_settings.ts";
import type { Settings } from "./types.ts";

/** The names of the settings file. The first that exists counts. */
export const SETTINGS_FILES = ["reposcan.json", "reposcan.yaml", "reposcan.yml"];

/** The kind of the gap for a settings file that is not read. */
export const IGNORED_SETTINGS = "settings";

/** Reads a folder's settings. Throws an `InputError` that names the file, the line and the fault. */
export async function readSettings(fileSystem: FileSystem): Promise<Settings> {
  for (const file of SETTINGS_FILES) {
    const text = await readOptionalText(fileSystem, file);
    if (text !== undefined) return parseSettings(file, text);
  }
  return {};
}

/** A gap for each settings file that does not count: one beside the file that does, or a link. */
export async function ignoredSettings(fileSystem: FileSystem): Promise<ScanGap[]> {
  const kinds = new Map((await listOptional(fileSystem, ".")).map(({ name, kind }) => [name, kind]));
  const read = SETTINGS_FILES.find((file) => kinds.get(file) === "file");
  return SETTINGS_FILES.filter((file) => file !== read && kinds.has(file)).map((file) => ({
    kind: IGNORED_SETTINGS,
    message: `These settings are ignored, because ${read ? `${read} is read instead` : "this is not a regular file"}`,
    remedy: read ? `Move them into ${read}, and delete this file.` : "Put the settings themselves in its place.",
    affects: [],
    file,
  }));
}
