// What an answer says of the gaps that could make it incomplete.
import { nearestProject } from "../../answers/filter.ts";
import { foldersUpFrom } from "../../folder/paths.ts";
import type { AffectedKind, Gap, Inventory } from "../../inventory/types.ts";
import { counted } from "../../output/formats/terminal_text.ts";
import { clipped } from "./paging.ts";

const MAX_GAPS = 5;
const MAX_FIELD = 220;

/** The gaps that could hide facts of some kinds in some projects. Either is all of them when it is absent. */
export function gapsHiding(inventory: Inventory, kinds?: AffectedKind[], projects?: string[]): Gap[] {
  const ofKind = inventory.gaps.filter(({ affects }) => affects?.some((it) => kinds?.includes(it) ?? true) ?? true);
  if (!projects) return ofKind;
  const all = new Set(inventory.projects.map(({ path }) => path));
  const above = new Set(projects.flatMap(foldersUpFrom));
  // A project's routes and models may be declared in a library that it imports. A set's loop sees what is added to it.
  const sources = new Set(projects);
  const imports = inventory.links.filter(({ kind }) => kind === "imports");
  for (const project of sources) for (const { from, to } of imports) if (from === project) sources.add(to);
  return ofKind.filter(({ file = "." }) => above.has(file) || sources.has(nearestProject(file, all)));
}

/** Lines that name the first few gaps, each with its remedy. None when there are no gaps. */
export function gapNote(gaps: Gap[]): string[] {
  if (gaps.length === 0) return [];
  const shown = gaps.toSorted((a, b) => relevance(b) - relevance(a)).slice(0, MAX_GAPS);
  const rest = gaps.length - shown.length;
  return [
    `${counted(gaps.length, "gap")} could hide facts from this answer:`,
    ...shown.map(gapLine),
    ...rest > 0 ? [`… and ${rest} more. The tool explain lists all for the query "gaps".`] : [],
  ];
}

/** A gap that names its kinds surely bears on the answer, and a skipped file seldom does. */
function relevance({ affects, kind }: Gap): number {
  return affects ? 2 : kind === "skipped" ? 0 : 1;
}

function gapLine({ message, remedy, file, line }: Gap): string {
  const place = file && (line ? `${file}:${line}` : file);
  const fields = [message, place, remedy].flatMap((field) => field ? [clipped(field, MAX_FIELD, "explain")] : []);
  return `- ${fields.join(" | ")}`;
}
