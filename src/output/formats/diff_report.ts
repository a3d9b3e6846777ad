import type { Change, InventoryDiff } from "../../answers/diff/types.ts";
import { bulletList, codeSpan, inlineText, joinBlocks, table } from "../../formats/markdown.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Gap } from "../../inventory/types.ts";

const KIND_NAMES: Record<Change["kind"], string> = {
  endpoint: "endpoint",
  guard: "guard",
  parameter: "parameter",
  model: "model",
  column: "column",
  event: "event",
  link: "link",
  dependency: "dependency",
  envVar: "environment variable",
  agentComponent: "agent component",
};

const SIGNS: Record<Change["change"], string> = { added: "+", removed: "-", changed: "~", hidden: "?" };

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_COMMENT = 55_000;
const MAX_GAPS_IN_COMMENT = 10;
const MAX_DETAIL = 300;

/** A diff for a terminal: one line for each change, under its project. */
export function diffText({ changes, newGaps }: InventoryDiff): string {
  const projects = groupBy(changes, ({ project }) => project === undefined ? "Agent components" : `Project ${project}`);
  const block = (heading: string, lines: string[]) => [heading, ...lines].map(oneLine).join("\n  ");
  return `${
    joinBlocks([
      ...[...projects].map(([heading, group]) => block(heading, group.map(changeLine))),
      newGaps.length > 0 && block("New gaps", newGaps.map((gap) => `${gap.message}  ${placeOf(gap)}`)),
      tally(changes),
    ])
  }\n`;
}

function changeLine(change: Change): string {
  const subject = `${SIGNS[change.change]} ${change.change} ${subjectOf(change, (name) => name)}`;
  const detail = detailOf(change);
  return `${subject}${detail && ` (${detail})`}${change.breaking ? " [breaking]" : ""}  ${placeOf(change.at)}`;
}

/** A diff as a pull request comment, with what matters most first. */
export function diffMarkdown({ changes, newGaps }: InventoryDiff): string {
  const shown = changesThatFit([...changes].sort((a, b) => urgency(b) - urgency(a)));
  const tables = [...groupBy(shown, headingOf)].flatMap(([heading, group]) => [
    `### ${heading}`,
    table(["Change", "What", "Detail", "Project", "Where"], group.map(changeRow)),
  ]);
  const gaps = newGaps.slice(0, MAX_GAPS_IN_COMMENT)
    .map((gap) => `${inlineText(shortened(gap.message))} ${codeSpan(placeOf(gap))}`);
  const unlisted = (count: number, what: string) => count > 0 && `${count} more ${what} are in \`--format json\`.`;
  return `${
    joinBlocks([
      "## Inventory changes",
      tally(changes),
      ...tables,
      unlisted(changes.length - shown.length, "changes"),
      ...gaps.length > 0 ? ["### New gaps", bulletList(gaps)] : [],
      unlisted(newGaps.length - gaps.length, "gaps"),
    ])
  }\n`;
}

function changesThatFit(changes: Change[]): Change[] {
  let length = 0;
  return changes.filter((change) => (length += `| ${changeRow(change).join(" | ")} |\n`.length) <= MAX_COMMENT);
}

function urgency({ breaking, change, kind }: Change): number {
  return breaking ? 3 : change === "hidden" ? 2 : kind === "guard" && change === "removed" ? 1 : 0;
}

function headingOf(change: Change): string {
  return ["Changes", "Removed guards", "Hidden by a new gap", "Breaking"][urgency(change)]!;
}

/** Scanned text stands in code spans, where `@name` notifies nobody. */
function changeRow(change: Change): string[] {
  const spans = [detailOf(change), change.project ?? "", placeOf(change.at)].map(codeSpan);
  return [change.change, subjectOf(change, codeSpan), ...spans];
}

function subjectOf({ kind, name, parent }: Change, quote: (name: string) => string): string {
  return `${KIND_NAMES[kind]} ${quote(name)}${parent ? ` of ${quote(parent)}` : ""}`;
}

function detailOf({ detail = "", gap }: Change): string {
  return shortened(gap ? `behind a new gap: ${gap.message}` : detail);
}

function tally(changes: Change[]): string {
  if (changes.length === 0) return "No changes.";
  const breaking = changes.filter((change) => change.breaking).length;
  return `${changes.length} ${changes.length === 1 ? "change" : "changes"}, ${breaking || "none"} breaking.`;
}

function placeOf({ file = "", line }: Pick<Gap, "file" | "line">): string {
  return line ? `${file}:${line}` : file;
}

function shortened(text: string): string {
  return text.length > MAX_DETAIL ? `${text.slice(0, MAX_DETAIL)}…` : text;
}

function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\u2028\u2029]+/gu, " ").trimEnd();
}
