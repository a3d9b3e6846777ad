// What an answer says of the gaps that could make it incomplete.
import { byRelevance } from "../../answers/gaps_hiding.ts";
import type { Gap } from "../../inventory/types.ts";
import { counted } from "../../output/formats/terminal_text.ts";
import { clipped } from "./paging.ts";

const MAX_GAPS = 5;
const MAX_FIELD = 220;

/** Lines that name the first few gaps, each with its remedy. None when there are no gaps. */
export function gapNote(gaps: Gap[]): string[] {
  if (gaps.length === 0) return [];
  const shown = byRelevance(gaps).slice(0, MAX_GAPS);
  const rest = gaps.length - shown.length;
  return [
    `${counted(gaps.length, "gap")} could hide facts from this answer:`,
    ...shown.map(gapLine),
    ...rest > 0 ? [`… and ${rest} more. The tool explain lists all for the query "gaps".`] : [],
  ];
}

function gapLine({ message, remedy, file, line }: Gap): string {
  const place = file && (line ? `${file}:${line}` : file);
  const fields = [message, place, remedy].flatMap((field) => field ? [clipped(field, MAX_FIELD, "explain")] : []);
  return `- ${fields.join(" | ")}`;
}
