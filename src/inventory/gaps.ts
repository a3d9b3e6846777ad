import { groupBy } from "./group_by.ts";
import { compareText } from "./order.ts";
import type { Evidence, Gap } from "./types.ts";

export const GAP_KINDS = [
  "unresolved",
  "unsupported",
  "mismatch",
  "syntax",
  "limit",
  "skipped",
  "unreadable",
  "redacted",
  "settings",
  "internal",
] as const;

/** A gap as a scan reports it. Only a saved inventory may hold one without a remedy. */
export type ScanGap = Gap & { remedy: string };

/** The gap for an error that reposcan did not expect. */
export function internalGap(error: unknown, place: Partial<Evidence>): ScanGap {
  const message = `The scanner failed on this code, so facts may be missing: ${(error as Error).message}`;
  return { kind: "internal", message, remedy: "Report this to reposcan's maintainers, with the code.", ...place };
}

/** Gaps in the order of their places, with those of one cause in a file joined. */
export function oneForEachCause(gaps: Gap[]): Gap[] {
  const keyOf = (gap: Gap) => [gap.file, String(gap.line ?? 0).padStart(9, "0"), gap.kind, gap.message].join("\0");
  const distinct = [...new Map(gaps.map((gap) => [keyOf(gap), gap]))].sort(([a], [b]) => compareText(a, b));
  const causeOf = ({ file, line, kind, message }: Gap) => [file, line === undefined, kind, message].join("\0");
  return [...groupBy(distinct.map(([, gap]) => gap), causeOf).values()].map(joined);
}

function joined(same: Gap[]): Gap {
  const { kind, message, remedy, affects, accepted, file, line } = same[0]!;
  const count = same.reduce((sum, gap) => sum + (gap.count ?? 1), 0);
  return {
    kind,
    message,
    ...remedy && { remedy },
    ...affects && { affects },
    ...accepted && { accepted },
    ...count > 1 && { count },
    ...file && { file },
    ...line && { line },
    ...same.length > 1 && { lines: same.map((gap) => gap.line!) },
  };
}

/** A gap once for each of its lines. */
export function onEachLine(gap: Gap): Gap[] {
  const { lines, count: _, ...cause } = gap;
  return lines?.map((line) => ({ ...cause, line })) ?? [gap];
}

/** A gap's message with what it costs. */
export function costedMessage({ message, count }: Gap): string {
  return count ? `${message} (${count} times)` : message;
}
