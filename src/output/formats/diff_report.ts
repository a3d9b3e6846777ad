import { alarmOf } from "../../answers/diff/diff.ts";
import type { Change, InventoryDiff, UnreadPart } from "../../answers/diff/types.ts";
import { startOfText } from "../../formats/cut_text.ts";
import { bulletList, codeSpan, inlineText, joinBlocks, table } from "../../formats/markdown.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Gap } from "../../inventory/types.ts";
import { knownPlaceOf } from "./places.ts";
import { counted, firstFew } from "./terminal_text.ts";

const KIND_NAMES: Record<Change["kind"], string> = {
  endpoint: "endpoint",
  guard: "guard",
  parameter: "parameter",
  authentication: "authentication",
  request: "request",
  response: "response",
  requestField: "request field",
  responseField: "response field",
  payloadField: "payload field",
  model: "model",
  column: "column",
  event: "event",
  link: "link",
  dependency: "dependency",
  envVar: "environment variable",
  agentComponent: "agent component",
};

const SIGNS: Record<Change["change"], string> = { added: "+", removed: "-", changed: "~", hidden: "?", revealed: "?" };
const UNREAD_BY: Record<UnreadPart["side"], string> = { old: "the old scan", new: "the new scan", both: "either scan" };

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_COMMENT = 45_000;
const MAX_GAPS_IN_COMMENT = 10;
const MAX_DETAIL = 300;
const MAX_NAMED = 3;
const HIT_WORDS = { called: "called from", consumed: "consumed at", emitted: "emitted at", used: "used at" };
/** From the least urgent to the most. */
const HEADINGS = [
  "Behind a gap of the old scan",
  "Changes",
  "Removed guards",
  "Hidden by a new gap",
  "Breaking",
  "Authentication in doubt",
  "Lost authentication",
];

/** A diff for a terminal: one line for each change, under its project. */
export function diffText(diff: InventoryDiff): string {
  const { changes, unread = [] } = diff;
  const newGaps = gapsInReadFiles(diff);
  const projectOf = ({ project }: Change) => project === undefined ? "Agent components" : `Project ${project}`;
  const projects = groupBy(changes, (change) => alarmOf(change) > 0 ? headingOf(change) : projectOf(change));
  const block = (heading: string, lines: string[]) => [heading, ...lines].map(oneLine).join("\n  ");
  return `${
    joinBlocks([
      ...[...projects].map(([heading, group]) => block(heading, group.map(changeLine))),
      newGaps.length > 0 && block("New gaps", newGaps.map((gap) => `${gap.message}  ${knownPlaceOf(gap)}`)),
      unread.length > 0 && block("Not compared", unread.map((part) => unreadLine(part, (text) => text))),
      tally(diff),
    ])
  }\n`;
}

/** The new gaps that are not listed as unread parts. */
function gapsInReadFiles({ newGaps, unread = [] }: InventoryDiff): Gap[] {
  const listed = new Set(unread.map(({ gap }) => gap));
  return newGaps.filter((gap) => !listed.has(gap));
}

function unreadLine({ side, gap }: UnreadPart, quote: (text: string) => string): string {
  const reason = shortened([gap.message, ...gap.remedy ? [gap.remedy] : []].join(". "));
  return `${quote(shortened(gap.file ?? "."))} was not read by ${UNREAD_BY[side]}: ${quote(reason)}`;
}

function changeLine(change: Change): string {
  const subject = `${SIGNS[change.change]} ${change.change} ${subjectOf(change, (name) => name)}`;
  const detail = detailOf(change);
  const line = `${subject}${detail && ` (${detail})`}${change.breaking ? " [breaking]" : ""}  ${
    knownPlaceOf(change.at)
  }`;
  return line + hitsOf(change, (place) => place);
}

/** `, and still called from …`, or nothing. */
function hitsOf({ hits = [] }: Change, quote: (place: string) => string): string {
  if (hits.length === 0) return "";
  return `, and still ${HIT_WORDS[hits[0]!.how]} ${named(hits.map(({ at }) => knownPlaceOf(at)), quote)}`;
}

function named(names: string[], quote: (name: string) => string): string {
  return firstFew(names, MAX_NAMED, (name) => quote(shortened(name)));
}

/** A diff as a pull request comment, with what matters most first. */
export function diffMarkdown(diff: InventoryDiff): string {
  const { changes, unread = [] } = diff;
  const newGaps = gapsInReadFiles(diff);
  const parts = unread.slice(0, MAX_GAPS_IN_COMMENT).map((part) => unreadLine(part, codeSpan));
  const shown = changesThatFit([...changes].sort((a, b) => urgency(b) - urgency(a)));
  const tables = [...groupBy(shown, headingOf)].flatMap(([heading, group]) => [
    `### ${heading}`,
    table(["Change", "What", "Detail", "Project", "Where"], group.map(changeRow)),
  ]);
  const gaps = newGaps.slice(0, MAX_GAPS_IN_COMMENT)
    .map((gap) => `${inlineText(shortened(gap.message))} ${codeSpan(knownPlaceOf(gap))}`);
  const unlisted = (count: number, what: string) => count > 0 && `${count} more ${what} are in \`--format json\`.`;
  return `${
    joinBlocks([
      "## Inventory changes",
      tally(diff),
      ...parts.length > 0 ? ["### Not compared", bulletList(parts)] : [],
      unlisted(unread.length - parts.length, "unread parts"),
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

function urgency(whole: Change): number {
  const { breaking, change, kind } = whole;
  if (breaking || alarmOf(whole) > 0) return 4 + alarmOf(whole);
  if (change === "hidden") return 3;
  if (change === "revealed") return 0;
  return kind === "guard" && change === "removed" ? 2 : 1;
}

function headingOf(change: Change): string {
  return HEADINGS[urgency(change)]!;
}

/** Scanned text stands in code spans, where `@name` notifies nobody. */
function changeRow(change: Change): string[] {
  const spans = [detailOf(change), change.project ?? "", knownPlaceOf(change.at)].map(codeSpan);
  return [change.change + hitsOf(change, codeSpan), subjectOf(change, codeSpan), ...spans];
}

function subjectOf({ kind, name, parent, otherParents = [] }: Change, quote: (name: string) => string): string {
  const subject = kind === "authentication" ? KIND_NAMES[kind] : `${KIND_NAMES[kind]} ${quote(name)}`;
  return parent ? `${subject} of ${named([parent, ...otherParents], quote)}` : subject;
}

function detailOf({ change, detail = "", gap }: Change): string {
  const whose = change === "hidden" ? "a new gap" : "a gap of the old scan";
  return shortened(gap ? `behind ${whose}: ${gap.message}` : detail);
}

function tally({ changes, unread = [] }: InventoryDiff): string {
  const caveat = unread.length > 0
    ? ` ${
      counted(unread.length, "file or folder", "files or folders")
    } could not be compared, so a break may be missed.`
    : "";
  if (changes.length === 0) return `No changes.${caveat}`;
  const breaking = changes.filter((change) => change.breaking).length;
  const opened = changes.filter(({ id }) => id === "authentication-lost").length;
  const alarm = opened > 0 ? `${counted(opened, "endpoint")} lost authentication. ` : "";
  return `${alarm}${counted(changes.length, "change")}, ${breaking || "none"} breaking.${caveat}`;
}

function shortened(text: string): string {
  return text.length > MAX_DETAIL ? `${startOfText(text, MAX_DETAIL)}…` : text;
}

function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\u2028\u2029]+/gu, " ").trimEnd();
}
