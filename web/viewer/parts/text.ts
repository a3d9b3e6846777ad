import { baseName } from "../../../src/folder/paths.ts";
import type { Evidence } from "../../../src/inventory/types.ts";

// `toLocaleString` makes a new formatter for each call.
const NUMBERS = new Intl.NumberFormat("en");

const MAX_FILE_NAME = 32;

export function numberText(count: number): string {
  return NUMBERS.format(count);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${numberText(count)} ${count === 1 ? noun : plural}`;
}

export function joined(...parts: (string | undefined | false)[]): string {
  return parts.filter(Boolean).join(" · ");
}

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** A fact's file, without its folders, and its line. */
export function shortPlace({ evidence: [at] }: { evidence: Evidence[] }): string {
  return `${shortened(baseName(at!.file), MAX_FILE_NAME)}:${at!.line}`;
}
