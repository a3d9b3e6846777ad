import type { Evidence } from "../../inventory/types.ts";

/** Why a value is not known: what it is, as in "the result of load()", and where that stands. */
export interface Reason {
  what: string;
  at: Evidence;
  /** Whether it is a parameter of a function that nothing was seen to call. */
  lacksCaller?: boolean;
  /** Whether it is the result of a call that was not followed. */
  isComputed?: boolean;
}

/** A piece of a string that the source alone does not give. */
export interface Hole {
  /** The environment variable or the setting that fills it. Absent when nothing is known. */
  variable?: string;
  /** What the code uses when that is not set. */
  fallback?: Text;
  why?: Reason;
}

/** A string with holes. */
export type Text = readonly (string | Hole)[];

/** Text of which nothing is known. */
export const HOLE: Text = [{}];

const MAX_LENGTH = 100_000;
const MAX_PARTS = 64;

/** The texts, one after another. Past a limit the result is a hole, so that a string cannot double for ever. */
export function joinText(...texts: (Text | string)[]): Text {
  const parts: (string | Hole)[] = [];
  for (const part of texts.flat()) {
    const last = parts.at(-1);
    if (typeof part !== "string" || typeof last !== "string") parts.push(part);
    else if (last.length + part.length > MAX_LENGTH) return HOLE;
    else parts[parts.length - 1] = last + part;
  }
  return parts.length > MAX_PARTS ? HOLE : parts;
}

/** The string, if it has no holes. */
export function wordOf(text: Text): string | undefined {
  if (text.length === 1 && typeof text[0] === "string") return text[0];
  return text.every((part) => typeof part === "string") ? text.join("") : undefined;
}

/** The string with each hole's fallback in its place, if they all have one. */
export function defaultWordOf(text: Text): string | undefined {
  let word = "";
  for (const part of text) {
    const piece = typeof part === "string" ? part : part.fallback && defaultWordOf(part.fallback);
    if (piece === undefined) return undefined;
    word += piece;
  }
  return word;
}

/** Changes the known pieces of a text, those of its fallbacks too. */
export function mapText(text: Text, change: (piece: string) => string): Text {
  return text.map((part) => {
    if (typeof part === "string") return change(part);
    return part.fallback ? { ...part, fallback: mapText(part.fallback, change) } : part;
  });
}
