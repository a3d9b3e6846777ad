import type { Evidence, Gap } from "../../inventory/types.ts";

/** `file:line`. */
export function placeOf({ file, line }: Evidence): string {
  return `${file}:${line}`;
}

/** As much of `file:line` as is known: a gap may have neither. */
export function knownPlaceOf({ file = "", line }: Pick<Gap, "file" | "line">): string {
  return line ? placeOf({ file, line }) : file;
}
