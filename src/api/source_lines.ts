import { startOfText } from "../formats/cut_text.ts";
import { isSuspicious, REDACTED } from "../inventory/guard.ts";
import { memoized } from "../inventory/memoized.ts";
import { maskedLine } from "../inventory/secrets/source_line.ts";
import type { Evidence } from "../inventory/types.ts";
import type { Scan } from "../scan.ts";

const MAX_LINE_LENGTH = 240;

/** A reader of the scanned files' lines, fit to be shown: secrets are masked, and orders to a model withheld. */
export function sourceLines({ tree, settings }: Scan): (at: Evidence) => string | undefined {
  const linesOf = memoized((file: string) => tree.text(file, { quietly: true })?.split("\n"));
  return ({ file, line }) => {
    const lines = linesOf(file);
    if (lines?.[line - 1] === undefined) return undefined;
    const shown = maskedLine(file, lines, line - 1);
    if (isSuspicious(shown, settings.guard ?? "default")) return REDACTED;
    return shown.length > MAX_LINE_LENGTH ? `${startOfText(shown, MAX_LINE_LENGTH)}… (the file has the rest)` : shown;
  };
}
