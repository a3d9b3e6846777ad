// https://git-scm.com/docs/git-merge#_how_conflicts_are_presented
import type { ScanGap } from "../../inventory/gaps.ts";
import type { FileEntry } from "../../inventory/types.ts";
import { quotedSpans } from "./quoted_spans.ts";

/** The attribute `conflict-marker-size` makes markers longer than seven. */
const MARKER = /^(<{7,64}|\|{7,64}|={7,64}|>{7,64})(?: .*)?$/gm;

/** A text that parsers can read, and the gap that says what it lacks. */
export interface Resolution {
  text: string;
  gap?: ScanGap;
}

/** Offsets in a text. The lines from `start` to `end` are a conflict, of which `ours` is kept. */
interface Conflict {
  start: number;
  end: number;
  ours?: [start: number, end: number];
}

/**
 * Blanks the markers and the other side of each merge conflict, so that the lines keep their numbers.
 * Markers that a string, a comment or a code block only shows are left, unless git has the file as unmerged.
 */
export function withoutConflicts(file: FileEntry, text: string, isUnmerged: boolean): Resolution {
  if (!text.includes("<<<<<<<") && !text.includes(">>>>>>>")) return { text };
  // In prose, a lone marker is a quotation or an ornament.
  const marked = conflictsIn(text).filter(({ ours }) => ours || file.role !== "documentation");
  const conflicts = isUnmerged ? marked : outsideOf(quotedSpans(file, text), marked);
  if (conflicts.length === 0) return { text };
  const count = conflicts.length === 1 ? "a merge conflict" : `${conflicts.length} merge conflicts`;
  const gap = {
    kind: "syntax",
    message: `This file has the markers of ${count}; only the first side was read`,
    remedy: "Resolve the conflict and remove its markers.",
    file: file.path,
    line: text.slice(0, conflicts[0]!.start).split("\n").length,
  };
  return { text: keepOurs(text, conflicts), gap };
}

/** A marker whose partners were deleted is a conflict of one line. */
function conflictsIn(text: string): Conflict[] {
  const conflicts: Conflict[] = [];
  let open: { conflict: Conflict; size: number; oursEnd?: number } | undefined;
  for (const { 0: line, 1: marker, index: start } of text.matchAll(MARKER)) {
    const [sign, end] = [marker![0], start + line.length];
    if (open && marker!.length !== open.size) continue;
    if (sign === "=" || sign === "|") {
      if (open) open.oursEnd ??= start;
    } else if (sign === ">" && open) {
      open.conflict.ours = [open.conflict.end, open.oursEnd ?? start];
      open.conflict.end = end;
      open = undefined;
    } else {
      conflicts.push({ start, end });
      if (sign === "<") open = { conflict: conflicts.at(-1)!, size: marker!.length };
    }
  }
  return conflicts;
}

/** Both lists are in the order of the text. */
function outsideOf(spans: [start: number, end: number][], conflicts: Conflict[]): Conflict[] {
  let next = 0;
  return conflicts.filter(({ start, end }) => {
    while (next < spans.length && spans[next]![1] < end) next++;
    return next === spans.length || spans[next]![0] > start;
  });
}

function keepOurs(text: string, conflicts: Conflict[]): string {
  let kept = "";
  let from = 0;
  for (const { start, end, ours } of conflicts) {
    const lineEnds = text.slice(ours?.[1] ?? start, end).replace(/[^\n]+/g, "");
    kept += text.slice(from, start) + (ours ? text.slice(...ours) : "") + lineEnds;
    from = end;
  }
  return kept + text.slice(from);
}
