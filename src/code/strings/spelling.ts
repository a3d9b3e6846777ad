// A string as the code spells it: pieces of text, each with its line, and named holes.
import type { Evidence } from "../../inventory/types.ts";
import type { CodeSymbol } from "../symbols/block.ts";

/** A piece that the source does not give. */
export interface Blank {
  /** What the code calls it. */
  name: string;
  /** The environment variable or the setting that fills it. */
  variable?: string;
  /** What the code uses where it is empty. */
  fallback?: Spelling;
  /** The parameter that it comes from. */
  open?: CodeSymbol;
  /** The name of that parameter, or of the member that is taken from it. */
  openAs?: string;
}

export interface Written {
  text: string;
  at: Evidence;
}

export type Spelling = (Written | Blank)[];

const MAX_SPELLINGS = 48;
const MAX_PIECES = 40;
const MAX_LENGTH = 2000;

export function isText(piece: Written | Blank | undefined): piece is Written {
  return piece !== undefined && "text" in piece;
}

/** With `{name}` for each blank. */
export function shown(spelling: Spelling): string {
  return spelling.map((piece) => isText(piece) ? piece.text : `{${piece.name}}`).join("");
}

/** Each way to put one of each part's spellings after another. Nothing after a `?` counts, as these are addresses. */
export function concatenated(parts: Spelling[][]): Spelling[] {
  let all: Spelling[] = [[]];
  for (const part of parts) {
    const longer = all.flatMap((start) =>
      isEnded(start) || part.length === 0 ? [start] : part.map((end) => [...start, ...end])
    );
    all = distinct(longer.map(withoutQuery));
  }
  return all;
}

export function distinct(spellings: Spelling[]): Spelling[] {
  const keyOf = (spelling: Spelling) => shown(spelling) + spelling.map((it) => isText(it) ? it.at.file : "").join();
  return [...new Map(spellings.map((it) => [keyOf(it), it])).values()].slice(0, MAX_SPELLINGS);
}

function isEnded(spelling: Spelling): boolean {
  const last = spelling.at(-1);
  return spelling.length >= MAX_PIECES || (isText(last) && last.text.endsWith("?"));
}

function withoutQuery(spelling: Spelling): Spelling {
  const kept: Spelling = [];
  for (const piece of spelling) {
    if (!isText(piece)) kept.push(piece);
    else if (piece.text.length > MAX_LENGTH) kept.push({ name: "" });
    else if (piece.text.includes("?")) {
      return [...kept, { ...piece, text: `${piece.text.split("?", 1)[0]!.replace(/\{$/, "")}?` }];
    } else if (piece.text) kept.push(piece);
  }
  return kept;
}

/** Text in which `${key:default}` stands for a setting. */
export function withSettings(text: string, at: Evidence): Spelling {
  return text.split(/\$\{((?:[^{}]|\{[^{}]{0,200}\}){0,200})\}/).flatMap((piece, index): Spelling => {
    if (index % 2 === 0) return piece ? [{ text: piece, at }] : [];
    const [variable = "", ...rest] = piece.split(":");
    return [{ name: variable, variable, fallback: rest.length > 0 ? withSettings(rest.join(":"), at) : undefined }];
  });
}
