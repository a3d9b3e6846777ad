// Lock files are large and need no lines, so they get the runtime's parser, which is several times as fast as ours.
import { parseJsonValue } from "../../formats/json.ts";

/** Parses JSON, which may hold comments and trailing commas. Throws a `FormatError`. */
export function parsePlainJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseJsonValue(text);
  }
}

/** What some keys lead to; undefined on a wrong shape. */
export function valueAt(value: unknown, ...keys: string[]): unknown {
  for (const key of keys) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}

export function textAt(value: unknown, ...keys: string[]): string | undefined {
  const found = valueAt(value, ...keys);
  return typeof found === "string" ? found : undefined;
}

/** The entries of an object, or of a list by position. */
export function entriesAt(value: unknown, ...keys: string[]): [string, unknown][] {
  const found = valueAt(value, ...keys);
  return typeof found === "object" && found !== null ? Object.entries(found) : [];
}
