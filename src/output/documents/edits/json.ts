// JSON documents that people edit: reading them, merging them value by value, and writing them with their comments.
import { FormatError } from "../../../formats/data.ts";
import { parseJsonValue, withCommentsOf } from "../../../formats/json.ts";
import { InputError } from "../../../inventory/input_error.ts";
import { renderJson } from "../../formats/json.ts";
import type { Revision } from "../document.ts";
import { checksum, numbered } from "./checksum.ts";

export type JsonObject = Record<string, unknown>;

/** The fields that say which item of a list an object is. */
const IDENTIFYING = ["method", "path", "name", "project"];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An existing document's value. One that cannot be read stops the command, so that it is not overwritten. */
export function readJson(path: string, text: string): unknown {
  try {
    return parseJsonValue(text);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new InputError(`${path} is not valid JSON, at line ${error.line}. --force replaces it.`);
  }
}

/** JSON text that is equal for equal values, whatever the order of their keys. */
export function canonical(value: unknown): string {
  const sorted = (object: JsonObject) => Object.fromEntries(Object.entries(object).sort(([a], [b]) => a < b ? -1 : 1));
  return JSON.stringify(value, (_, inner) => isObject(inner) ? sorted(inner) : inner) ?? "";
}

/** A file that already has the value stays as its formatter left it. Any other keeps its comments. */
export function reviseJson(value: unknown, existing: string | undefined): Revision {
  if (existing === undefined) return { text: renderJson(value), status: "written" };
  if (canonical(parseJsonValue(existing)) === canonical(value)) return { text: existing, status: "unchanged" };
  return { text: withCommentsOf(existing, renderJson(value)), status: "written" };
}

/** What a list or an object holds, by key or by what identifies an item. Undefined for any other value. */
function membersOf(value: unknown): Map<string, unknown> | undefined {
  if (isObject(value)) return new Map(Object.entries(value));
  if (!Array.isArray(value)) return undefined;
  const nameOf = (item: unknown) =>
    isObject(item) ? IDENTIFYING.flatMap((key) => item[key] ?? []).join(" ") : canonical(item);
  return new Map(numbered(value.map(nameOf)).map((name, index) => [`[${name}]`, value[index]]));
}

/** Whether a member's place already says its value: a list's plain item, or a field that identifies an item. */
function isNamedByPlace(place: string[]): boolean {
  const [parent, key] = [place.at(-2), place.at(-1)!];
  return key.startsWith("[") || (parent?.startsWith("[") === true && IDENTIFYING.includes(key));
}

/** One statement for each list, object and value: its place, then its value. */
export function statementsOf(value: unknown, place: string[] = []): string[] {
  const members = [...membersOf(value) ?? []];
  const isIdentifying = (key: string) => !key.startsWith("[") && isNamedByPlace([...place, key]);
  return members.filter(([key]) => !isIdentifying(key)).flatMap(([key, member]) => [
    statementOf(member, [...place, key]),
    ...statementsOf(member, [...place, key]),
  ]);
}

function statementOf(value: unknown, place: string[]): string {
  const isPlaceEnough = (typeof value === "object" && value !== null) || isNamedByPlace(place);
  return isPlaceEnough ? place.join(".") : `${place.join(".")}: ${canonical(value)}`;
}

/** The checksums of the statements of what we wrote. */
export interface Written {
  /** Says that a value is ours. */
  values: Set<string>;
  /** Says that an absent item, list or object was deleted. */
  present: Set<string>;
}

/** `fresh`, with what a person changed, added or deleted in `theirs`. */
export function mergeJson(theirs: unknown, fresh: unknown, written: Written, place: string[] = []): unknown {
  if (theirs === undefined) return written.present.has(checksum(place.join("."))) ? undefined : fresh;
  const isOurs = place.length === 0 || written.values.has(checksum(statementOf(theirs, place)));
  const [theirMembers, freshMembers] = [membersOf(theirs), membersOf(fresh)];
  if (!theirMembers) return isOurs ? fresh : theirs;
  const isOtherShape = fresh !== undefined && (!freshMembers || Array.isArray(fresh) !== Array.isArray(theirs));
  if (isOtherShape || (fresh === undefined && !isOurs)) return theirs;

  const isIdentifying = (key: string) => !Array.isArray(theirs) && isNamedByPlace([...place, key]);
  const merged = orderOf([...theirMembers.keys()], [...freshMembers?.keys() ?? []]).flatMap((key) => {
    const value = isIdentifying(key)
      ? theirMembers.get(key)
      : mergeJson(theirMembers.get(key), freshMembers?.get(key), written, [...place, key]);
    return value === undefined ? [] : [[key, value] as const];
  });
  if (fresh === undefined && merged.every(([key]) => isIdentifying(key))) return undefined;
  return Array.isArray(theirs) ? merged.map(([, value]) => value) : Object.fromEntries(merged);
}

/** Today's order, with each other key after the one of today's that it followed. */
function orderOf(theirs: string[], fresh: string[]): string[] {
  const opening: string[] = [];
  const followers = new Map(fresh.map((key) => [key, [] as string[]]));
  let current = opening;
  for (const key of theirs) {
    if (followers.has(key)) current = followers.get(key)!;
    else current.push(key);
  }
  return [...opening, ...fresh.flatMap((key) => [key, ...followers.get(key)!])];
}
