// Sets of words as an Inventory holds them: four characters for each, from which no text of the folder can be read back.
import { memoized } from "../inventory/memoized.ts";
import { significantWords } from "./words.ts";

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
export const CODE_LENGTH = 4;

/** 24 bits of the text's FNV-1a hash. */
export function codeOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  hash ^= hash >>> 24;
  return DIGITS[hash & 63]! + DIGITS[hash >> 6 & 63]! + DIGITS[hash >> 12 & 63]! + DIGITS[hash >> 18 & 63]!;
}

export function setOf(codes: Iterable<string>): string {
  return [...new Set(codes)].sort().join("");
}

export function codesIn(set: string): string[] {
  return set.match(/.{4}/g) ?? [];
}

export function hasCode(set: string, code: string): boolean {
  let at = set.indexOf(code);
  while (at > 0 && at % CODE_LENGTH !== 0) at = set.indexOf(code, at + 1);
  return at >= 0;
}

/** Makes a function that gives the set of a text's stems. It works each name out once. */
export function stemCoder(): (text: string) => string {
  const codesOf = memoized((name) => significantWords(name).map(({ stem }) => codeOf(stem)));
  return (text) => setOf([...new Set(text.match(/[\p{L}_]{2,60}(?: (?:in|out|up|on|off)\b)?/gu))].flatMap(codesOf));
}
