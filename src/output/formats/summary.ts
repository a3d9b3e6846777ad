// The one screen that a scan shows by default.
import { endOfText, startOfText } from "../../formats/cut_text.ts";
import {
  CATEGORY,
  isBroker,
  isDataStore,
  isFramework,
  isLanguage,
  isOutsideService,
} from "../../inventory/categories.ts";
import { costedMessage } from "../../inventory/gaps.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Endpoint, Gap, Inventory, Technology } from "../../inventory/types.ts";
import { counted, printable } from "./terminal_text.ts";

const WIDTH = 100;
const LABEL_WIDTH = 16;
const MAX_PROJECTS = 12;
const MAX_ENDPOINTS = 6;
const MAX_GAPS = 3;
const UNCOUNTED_GAPS = "With those of schemas, effects and calls: reposcan scan --only gaps";

type Paint = (code: number, text: string) => string;
const [BOLD, DIM, YELLOW, CYAN] = [1, 2, 33, 36];

export function renderSummary(inventory: Inventory, { color = false }: { color?: boolean }): string {
  const paint: Paint = (code, text) => color ? `\x1b[${code}m${text}\x1b[0m` : text;
  const { name, files, projects, gaps, endpoints, models, technologies } = inventory;
  const size = `${counted(files.length, "file")}, ${counted(projects.length, "project")}`;
  const title = `${paint(BOLD, printable(name))}  ${paint(DIM, size)}`;
  const isEmpty = [files, projects, gaps, endpoints, models, technologies].every(({ length }) => length === 0);
  if (isEmpty) {
    return `${title}\n\nThere is nothing to report: the folder has no files, or all of them are ignored or excluded.\n`;
  }
  const rows = (entries: [string, string[]][]) =>
    entries.filter(([, items]) => items.length > 0).map(([label, items]) =>
      paint(CYAN, label.padEnd(LABEL_WIDTH)) + fitted(items)
    );
  const blocks = [
    [title],
    rows(stackRows(inventory)),
    rows([...factRows(inventory), ...neighbourRows(inventory)]),
    projects.length > 1 ? projectTable(inventory, paint) : endpointTable(inventory, paint),
    [...gapLines(inventory, paint), ...inventory.quick ? [paint(DIM, UNCOUNTED_GAPS)] : []],
    [paint(DIM, "All facts: --format json, markdown or html. Why a fact is reported: reposcan explain QUERY.")],
  ];
  return `${blocks.filter(({ length }) => length > 0).map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

/** As many items as fit on a line, with the rest counted. */
function fitted(items: string[]): string {
  const room = WIDTH - LABEL_WIDTH - " and 999 more".length;
  let [count, length] = [0, 0];
  while (count < items.length && (count === 0 || length + items[count]!.length <= room)) {
    length += items[count++]!.length + 2;
  }
  return cut(items.slice(0, count).join(", "), room) +
    (count < items.length ? ` and ${items.length - count} more` : "");
}

function cut(text: string, width: number): string {
  const shown = printable(text);
  return shown.length > width ? `${startOfText(shown, width - 1)}…` : shown;
}

/** A long path loses its first folders. */
function shortened(path: string, width: number): string {
  return path.length > width ? `…${endOfText(path, width).replace(/^[^/]*(?=\/)/, "")}` : path;
}

function commonestFirst<T>(items: T[], keyOf: (item: T) => string): [string, T[]][] {
  return [...groupBy(items, keyOf)].sort(([, a], [, b]) => b.length - a.length);
}

function stackRows({ languages, technologies }: Inventory): [string, string[]][] {
  const named = (test: (it: Technology) => boolean) =>
    commonestFirst(technologies.filter(test), ({ name }) => name).map(([name]) => name);
  const inCategories = (...categories: string[]) => named(({ category }) => categories.includes(category));
  return [
    ["Languages", languages.map(({ name, percent }) => `${name} ${Math.round(percent) || "<1"}%`)],
    ["Frameworks", named(isFramework)],
    ["Data", [...named(isDataStore), ...inCategories(CATEGORY.orm)]],
    ["Messaging", [...named(isBroker), ...inCategories(CATEGORY.realtime, CATEGORY.jobs)]],
    ["Services", [...named(isOutsideService), ...inCategories(CATEGORY.cloud)]],
    ["Delivery", inCategories(CATEGORY.container, CATEGORY.infrastructure, CATEGORY.ci)],
  ];
}

function factRows(
  { endpoints, models, events, links, envVars, projects, agentComponents, quick }: Inventory,
): [string, string[]][] {
  const tally = <T>(items: T[], keyOf: (item: T) => string) =>
    commonestFirst(items, keyOf).map(([key, { length }]) => `${length} ${key}`);
  const total = (count: number, items: string[], isLeast = false) =>
    count > 0 ? [`${isLeast ? "at least " : ""}${count}: ${items[0]}`, ...items.slice(1)] : [];
  const starts = projects.flatMap(({ entryPoints }) => entryPoints).sort((a, b) =>
    Number(b.type === "server") - Number(a.type === "server")
  );
  const schedules = projects.flatMap((it) => it.schedules);
  return [
    [
      "Entry points",
      projects.length > 3
        ? tally(starts, ({ type }) => type)
        : starts.map(({ file, type, command }) => `${shortened(file, 40)} (${command ?? type})`),
    ],
    ["Endpoints", total(endpoints.length, tally(endpoints, ({ method }) => method))],
    ["Authentication", stateCounts(endpoints)],
    ["Models", total(models.length, [...new Set(models.map(({ name }) => name))])],
    ["Events", total(events.length, tally(events, ({ direction, transport }) => `${direction} on ${transport}`))],
    ["Schedules", total(schedules.length, schedules.map(({ expression }) => expression))],
    // Calls show further links between projects.
    ["Links", total(links.length, tally(links, ({ kind }) => kind), quick && projects.length > 1)],
    ["Environment", total(envVars.length, [...new Set(envVars.map(({ name }) => name))])],
    ["Agent files", total(agentComponents.length, tally(agentComponents, ({ type }) => type))],
  ];
}

/** An inventory of the first release has no states. */
function stateCounts(endpoints: Endpoint[]): string[] {
  const states = groupBy(endpoints.flatMap(({ authentication }) => authentication ?? []), ({ state }) => state);
  const counts = ["required", "optional", "none", "unknown"].map((state) =>
    `${states.get(state)?.length ?? 0} ${state}`
  );
  return states.size > 0 ? counts : [];
}

/** For one project, who is at the other end of its links. */
function neighbourRows({ projects, links }: Inventory): [string, string[]][] {
  const path = projects.length === 1 ? projects[0]!.path : undefined;
  const ends = (kind: string, near: "from" | "to", far: "from" | "to") =>
    links.filter((link) => link.kind === kind && link[near] === path).map((link) => link[far]);
  return [
    ["Called by", ends("calls", "to", "from")],
    ["Calls", ends("calls", "from", "to")],
    ["Events from", ends("event", "to", "from")],
    ["Events to", ends("event", "from", "to")],
    ["Imports", ends("imports", "from", "to")],
  ];
}

function aligned(header: string[], rows: string[][], widths: number[], paint: Paint): string[] {
  const all = [header, ...rows].map((row) => row.map((cell, column) => cut(cell, widths[column]!)));
  const line = (row: string[]) =>
    row.map((cell, column) => cell.padEnd(Math.max(...all.map((it) => it[column]!.length)))).join("  ").trimEnd();
  return all.map((row, index) => index === 0 ? paint(DIM, line(row)) : line(row));
}

function projectTable({ projects, technologies, endpoints, models, events }: Inventory, paint: Paint): string[] {
  const projectOf = ({ project }: { project: string }) => project;
  const stacks = groupBy(technologies.filter((it) => isFramework(it) || isLanguage(it)), projectOf);
  const facts = [endpoints, models, events].map((items) => groupBy(items, projectOf));
  const sum = (counts: number[]) => counts.reduce((a, b) => a + b);
  const rows = projects.map(({ path }) => ({ path, counts: facts.map((it) => it.get(path)?.length ?? 0) }))
    .sort((a, b) => sum(b.counts) - sum(a.counts)).slice(0, MAX_PROJECTS)
    .map(({ path, counts }) => [
      path,
      (stacks.get(path) ?? []).map(({ name }) => name).join(", "),
      ...counts.map((count) => count ? String(count) : "-"),
    ]);
  const rest = restLines(projects.length - rows.length, "project", paint);
  return [...aligned(["Project", "Stack", "Endpoints", "Models", "Events"], rows, [36, 36, 9, 6, 6], paint), ...rest];
}

function endpointTable({ endpoints }: Inventory, paint: Paint): string[] {
  const rows = endpoints.slice(0, MAX_ENDPOINTS)
    .map(({ method, path, evidence: [at] }) => [`${method} ${path}`, `${shortened(at!.file, 50)}:${at!.line}`]);
  const rest = restLines(endpoints.length - rows.length, "endpoint", paint);
  return rows.length > 0 ? [...aligned(["Endpoint", "Declared at"], rows, [42, 56], paint), ...rest] : [];
}

function restLines(count: number, noun: string, paint: Paint): string[] {
  return count > 0 ? [paint(DIM, `and ${counted(count, `more ${noun}`)}`)] : [];
}

function gapLines({ gaps }: Inventory, paint: Paint): string[] {
  if (gaps.length === 0) return [`${paint(CYAN, "Gaps".padEnd(LABEL_WIDTH))}none`];
  const kinds = [...groupBy(gaps, ({ kind }) => kind)].map(([kind, { length }]) => `${length} ${kind}`);
  const first = gaps.toSorted((a, b) => Number(a.kind === "skipped") - Number(b.kind === "skipped")).slice(0, MAX_GAPS);
  return [
    `${paint(YELLOW, "Gaps".padEnd(LABEL_WIDTH))}${gaps.length}: ${
      kinds.join(", ")
    }. With their remedies: reposcan explain gaps`,
    ...first.map((gap) => `  ${cut(placeOfGap(gap) + costedMessage(gap), WIDTH - 2)}`),
  ];
}

function placeOfGap({ file, line }: Gap): string {
  return file ? `${shortened(file, 40)}${line ? `:${line}` : ""}  ` : "";
}
