import { bulletList, codeSpan, inlineText, joinBlocks } from "../../formats/markdown.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Inventory } from "../../inventory/types.ts";
import { type Line, markdownSections, type Section } from "./markdown_sections.ts";
import { estimateTokens } from "./token_estimate.ts";

/** The smallest budget that holds a title and says what was left out. */
export const MIN_TOKENS = 50;
const MAX_TITLE = 40;
/** Under this budget the closing note gives one count, not one for each section. */
const DETAILED_NOTE_FROM = 300;

/** The Inventory as context for a language model. With `maxTokens`, the most useful facts that fit. */
export function renderMarkdown(inventory: Inventory, { maxTokens = Infinity }: { maxTokens?: number } = {}): string {
  const sections = markdownSections(inventory);
  const title = `# ${inlineText([...inventory.name].slice(0, MAX_TITLE).join(""))}`;
  const byProject = inventory.projects.length > 1;
  const write = (shown: Section[], note?: string) =>
    `${joinBlocks([title, ...shown.map((section) => sectionText(section, byProject)), note])}\n`;

  const whole = write(sections);
  if (maxTokens === Infinity || estimateTokens(whole) <= maxTokens) return whole;

  const room = maxTokens - estimateTokens(write([], leftOutNote(sections, new Set(), maxTokens)));
  const kept = linesThatFit(sections, room, byProject);
  const shown = sections.map((section) => ({ ...section, lines: section.lines.filter((line) => kept.has(line)) }));
  return write(shown, leftOutNote(sections, kept, maxTokens));
}

function sectionText({ title, lines }: Section, byProject: boolean): string {
  if (lines.length === 0) return "";
  const groups = groupBy(lines, (line) => projectHeading(line, byProject));
  const blocks = [...groups].flatMap(([heading, group]) => [heading, bulletList(group.map(({ text }) => text))]);
  return joinBlocks([`## ${title}`, ...blocks]);
}

function projectHeading({ project }: Line, byProject: boolean): string {
  return byProject && project !== undefined ? `### ${codeSpan(project)}` : "";
}

function linesThatFit(sections: Section[], room: number, byProject: boolean): Set<Line> {
  const kept = new Set<Line>();
  const opened = new Set<string>();
  for (const { title, line } of byUsefulness(sections)) {
    const headings = [`## ${title}`, projectHeading(line, byProject)];
    const unopened = headings.filter((heading) => heading !== "" && !opened.has(title + heading));
    const price = estimateTokens([...unopened, `- ${line.text}\n`].join("\n\n"));
    if (price > room) continue;
    room -= price;
    kept.add(line);
    for (const heading of unopened) opened.add(title + heading);
  }
  return kept;
}

/** Sections take turns by their weight, and within one the projects take turns, so that none is left out whole. */
function byUsefulness(sections: Section[]): { title: string; line: Line }[] {
  return sections.flatMap(({ title, weight, lines }) => {
    const [major, minor] = [lines.filter((line) => !line.minor), lines.filter((line) => line.minor)];
    return [...inTurns(major), ...inTurns(minor)]
      .map((line, index) => ({ title, line, turn: (index + 1) / weight * (line.minor ? 3 : 1) }));
  }).sort((a, b) => a.turn - b.turn);
}

function inTurns(lines: Line[]): Line[] {
  return [...groupBy(lines, ({ project = "" }) => project).values()]
    .flatMap((group) => group.map((line, turn) => ({ line, turn })))
    .sort((a, b) => a.turn - b.turn).map(({ line }) => line);
}

function leftOutNote(sections: Section[], kept: Set<Line>, maxTokens: number): string {
  const counts = sections
    .map(({ title, lines }) => ({ title, count: lines.filter((line) => !kept.has(line)).length }))
    .filter(({ count }) => count > 0);
  const what = maxTokens < DETAILED_NOTE_FROM
    ? `${counts.reduce((sum, { count }) => sum + count, 0)} facts`
    : counts.map(({ title, count }) => `${title.toLowerCase()} ${count}`).join(", ");
  return `Left out to fit ${maxTokens} tokens: ${what}.`;
}
