import { type Data, FormatError } from "../../formats/data.ts";
import { parseDocuments } from "../../formats/documents.ts";
import { InputError } from "../../inventory/input_error.ts";
import type { ScanGap } from "../../inventory/gaps.ts";
import type { FileSystem } from "../file_system.ts";
import { listOptional, readOptionalText } from "../read_optional.ts";
import { HIGHEST_FILE_LIMIT } from "./file_texts.ts";
import { isSafePattern } from "./ignore_rules.ts";

/** The content of `reposcan.json`, `reposcan.yaml` or `reposcan.yml`. */
export interface Settings {
  /** Globs. When given, only the files that match one are scanned. */
  include?: string[];
  /** Globs of files and folders to leave out. */
  exclude?: string[];
  /** `strict` redacts every value that holds a word which prompt injections use. */
  guard?: "default" | "strict";
  /** The size of the largest file that is read, up to 16,777,216. The default is 1,048,576. */
  maxFileBytes?: number;
  /** What the user corrected in `reposcan context`. */
  corrections?: string[];
  /** The skill file of a technology, for `tech-stack.md`. */
  skills?: Record<string, string>;
}

/** The names of the settings file. The first that exists counts. */
export const SETTINGS_FILES = ["reposcan.json", "reposcan.yaml", "reposcan.yml"];

/** The kind of the gap for a settings file that is not read. */
export const IGNORED_SETTINGS = "settings";

const KEYS = ["include", "exclude", "guard", "maxFileBytes", "corrections", "skills"];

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

/** Reads the text of a settings file. Throws an `InputError`. */
export function parseSettings(file: string, text: string): Settings {
  try {
    const [data] = parseDocuments(file, text);
    return data ? toSettings(data) : {};
  } catch (error) {
    throw error instanceof FormatError ? new InputError(`${file}:${error.line}: ${error.message}`) : error;
  }
}

function toSettings(data: Data): Settings {
  if (!(data.value instanceof Map)) throw new FormatError("The settings must be a map of keys", data.line);
  const settings: Record<string, unknown> = {};
  for (const [key, value] of data.entries) {
    if (key !== "$schema" && value.value !== null) settings[key] = readValue(key, value);
  }
  return settings;
}

function readValue(key: string, data: Data): unknown {
  const refuse = (expected: string) => {
    throw new FormatError(`"${key}" must be ${expected}`, data.line);
  };
  const isTextList = !(data.value instanceof Map) && data.texts.length === data.items.length;
  switch (key) {
    case "include":
    case "exclude":
      return isTextList && data.texts.every(isUsableGlob) ? data.texts : refuse("a list of globs with few stars");
    case "corrections":
      return isTextList ? data.texts : refuse("a list of texts");
    case "guard":
      return data.text === "default" || data.text === "strict" ? data.text : refuse('"default" or "strict"');
    case "maxFileBytes": {
      const bytes = Number(data.text);
      return bytes > 0 && bytes <= HIGHEST_FILE_LIMIT ? bytes : refuse(`a number from 1 to ${HIGHEST_FILE_LIMIT}`);
    }
    case "skills":
      if (!(data.value instanceof Map) || data.entries.some(([, file]) => !file.text)) refuse("a map of file names");
      return Object.fromEntries(data.entries.map(([technology, file]) => [technology, file.text]));
    default:
      throw new FormatError(`"${key}" is not a setting. The settings are: ${KEYS.join(", ")}`, data.line);
  }
}

function isUsableGlob(glob: string): boolean {
  return glob !== "" && isSafePattern(glob);
}
