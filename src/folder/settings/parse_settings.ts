// Checks each setting as it is read, so that a misspelt one is never ignored.
import { type Data, FormatError } from "../../formats/data.ts";
import { parseDocuments } from "../../formats/documents.ts";
import { GAP_KINDS } from "../../inventory/gaps.ts";
import { InputError } from "../../inventory/input_error.ts";
import { nearestWords } from "../../inventory/nearest_word.ts";
import { HIGHEST_FILE_LIMIT } from "../tree/file_texts.ts";
import { isSafePattern } from "../tree/ignore_rules.ts";
import type { AcceptedGap, Settings, Source, TaughtMount, TaughtRule } from "./types.ts";

/** Gives the value under a key, or throws a `FormatError`. */
type Reader<T> = (data: Data, key: string) => T;
type Readers<T> = { [Key in keyof T]-?: Reader<NonNullable<T[Key]>> };

const VERBS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "ANY", "WS"];

function refuse(data: Data, key: string, expected: string): never {
  throw new FormatError(`"${key}" must be ${expected}`, data.line);
}

function refuseWord(data: Data, word: string, what: string, known: string[]): never {
  const [nearest] = nearestWords(word, known);
  const hint = nearest ? `Did you mean "${nearest}"?` : `It can be: ${known.join(", ")}`;
  throw new FormatError(`"${word}" is not ${what}. ${hint}`, data.line);
}

const text: Reader<string> = (data, key) => data.text ?? refuse(data, key, "a text");
const word: Reader<string> = (data, key) => data.text?.trim() || refuse(data, key, "a text");
const glob: Reader<string> = (data, key) =>
  data.text && isSafePattern(data.text) ? data.text : refuse(data, key, "a glob with few stars");
const source: Reader<Source> = (data, key) => /^-?\d{1,3}$/.test(word(data, key)) ? Number(data.text) : data.text!;

function oneOf<T extends string>(words: readonly T[]): Reader<T> {
  return (data, key) =>
    words.find((it) => it === data.text) ?? refuseWord(data, text(data, key), `a value of "${key}"`, [...words]);
}

function listOf<T>(item: Reader<T>): Reader<T[]> {
  return (data, key) => data.value instanceof Map ? refuse(data, key, "a list") : data.items.map((it) => item(it, key));
}

function mapOf(value: Reader<string>): Reader<Record<string, string>> {
  return (data, key) => {
    if (!(data.value instanceof Map)) refuse(data, key, "a map");
    return Object.fromEntries(data.entries.map(([name, it]) => [name, value(it, `${key}.${name}`)]));
  };
}

/** `needs` gives the keys that have to be there. */
function recordOf<T>(what: string, readers: Readers<T>, needs: (read: T) => (keyof T)[] = () => []): Reader<T> {
  const known: Record<string, Reader<unknown>> = readers;
  return (data, key) => {
    if (!(data.value instanceof Map)) refuse(data, key, "made of keys with values");
    const given = data.entries.filter(([name, { value }]) => name !== "$schema" && value !== null);
    const read = Object.fromEntries(given.map(([name, value]) => [
      name,
      Object.hasOwn(known, name) ? known[name]!(value, name) : refuseWord(value, name, what, Object.keys(known)),
    ])) as T;
    const missing = needs(read).find((name) => read[name] === undefined);
    if (missing) throw new FormatError(`An entry of "${key}" needs the key "${String(missing)}"`, data.line);
    return read;
  };
}

const RULE = recordOf<TaughtRule>("a key of a rule", {
  call: word,
  gives: oneOf(["endpoint", "request", "emits", "consumes"]),
  name: source,
  path: source,
  method: (data, key) => /^[A-Z]+$/.test(data.text ?? "") ? oneOf(VERBS)(data, key) : source(data, key),
  transport: word,
}, ({ gives }) => ["call", "gives", gives === "emits" || gives === "consumes" ? "name" : "path"]);

const MOUNT = recordOf<TaughtMount>("a key of a mount", { files: glob, prefix: text }, () => ["files", "prefix"]);

const ACCEPTED_GAP = recordOf<AcceptedGap>(
  "a key of an accepted gap",
  { kind: oneOf(GAP_KINDS), files: glob },
  ({ files }) => files ? [] : ["kind"],
);

const SETTINGS = recordOf<Settings>("a setting", {
  include: listOf(glob),
  exclude: listOf(glob),
  guard: oneOf(["default", "strict"]),
  maxFileBytes(data, key) {
    const bytes = Number(data.text);
    return bytes > 0 && bytes <= HIGHEST_FILE_LIMIT
      ? bytes
      : refuse(data, key, `a number from 1 to ${HIGHEST_FILE_LIMIT}`);
  },
  corrections: listOf(text),
  skills: mapOf(word),
  aliases: mapOf(word),
  rules: listOf(RULE),
  mounts: listOf(MOUNT),
  values: mapOf(text),
  authentication: listOf(word),
  acceptedGaps: listOf(ACCEPTED_GAP),
});

/** Reads the text of a settings file. Throws an `InputError` that names the file, the line and the fault. */
export function parseSettings(file: string, content: string): Settings {
  try {
    const [data] = parseDocuments(file, content);
    return data ? SETTINGS(data, "the settings") : {};
  } catch (error) {
    throw error instanceof FormatError ? new InputError(`${file}:${error.line}: ${error.message}`) : error;
  }
}
