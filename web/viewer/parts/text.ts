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

export function firstFew(names: string[], most: number): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

/** A fact's file, without its folders, and its line. */
export function shortPlace({ evidence: [at] }: { evidence: Evidence[] }): string {
  return `${shortened(at!.file.slice(at!.file.lastIndexOf("/") + 1), MAX_FILE_NAME)}:${at!.line}`;
}
