// An impact as a tree that fits on a screen.
import { byRelevance } from "../../answers/gaps_hiding.ts";
import type { Impact, ImpactStep } from "../../answers/impact/types.ts";
import { costedMessage } from "../../inventory/gaps.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { knownPlaceOf, placeOf } from "./places.ts";
import { counted, firstFew, printable } from "./terminal_text.ts";

const MAX_STEPS = 28;
const MAX_NOTES = 3;
const MAX_OWNERS = 6;
const MAX_DETAIL = 60;
const MAX_MESSAGE = 160;
const MAX_INDENT = 30;
/** The fifth of like siblings ranks with a first step one level deeper. */
const COST_OF_SIBLING = 0.25;

const UNTOUCHED = { unless: /^(read|written)/, text: "No endpoint, consumer or job was seen to read or write it." };
const SILENCES: Partial<Record<ImpactStep["kind"], { unless: RegExp; text: string }>> = {
  endpoint: { unless: /^called/, text: "No code in the scan was seen to call it." },
  model: UNTOUCHED,
  column: UNTOUCHED,
  file: {
    unless: /./,
    text:
      "It declares no fact, and no read, write, event or request was seen to pass through it. Imports are not followed.",
  },
};

/** How much of the tree to show. One that `isPaged` is whole, and stands after the few lines that sum it up. */
interface Extent {
  isWhole?: boolean;
  isPaged?: boolean;
}

export function renderImpact(impact: Impact, { isWhole = false, isPaged = false }: Extent = {}): string {
  const { steps } = impact;
  const shown = isWhole || isPaged ? new Set(steps.keys()) : nearest(steps);
  const tree = treeLines(steps, shown);
  const notes = [
    [
      totalOf(impact) + (shown.size < steps.length ? " --all lists each." : ""),
      ...silenceLines(impact),
      ...ownerLines(impact),
    ],
    doubtLines(impact, isWhole ? Infinity : MAX_NOTES),
  ];
  const blocks = isPaged ? [...notes, tree] : [tree, ...notes];
  return `${blocks.filter(({ length }) => length > 0).map((lines) => lines.map(printable).join("\n")).join("\n\n")}\n`;
}

/** A step costs more than its parent, so none is shown without it. */
function nearest(steps: ImpactStep[]): Set<number> {
  const siblings = new Map<string, number>();
  const costs: number[] = [];
  for (const { parent, relation } of steps) {
    const rank = siblings.get(`${parent} ${relation}`) ?? 0;
    siblings.set(`${parent} ${relation}`, rank + 1);
    costs.push((parent === undefined ? 0 : costs[parent]! + 1) + rank * COST_OF_SIBLING);
  }
  return new Set([...steps.keys()].sort((a, b) => costs[a]! - costs[b]!).slice(0, MAX_STEPS));
}

function treeLines(steps: ImpactStep[], shown: Set<number>): string[] {
  const children = groupBy(steps.keys(), (index) => String(steps[index]!.parent));
  const lines: string[] = [];
  const open: (string | { index?: number; depth: number })[] = [{ depth: -1 }];
  for (let next = open.pop(); next !== undefined; next = open.pop()) {
    if (typeof next === "string") {
      lines.push(next);
      continue;
    }
    const { index, depth } = next;
    const below = children.get(String(index)) ?? [];
    const [visible, hidden] = [below.filter((it) => shown.has(it)), below.filter((it) => !shown.has(it))];
    const indent = (level: number) => "  ".repeat(Math.min(level, MAX_INDENT));
    const mark = visible.length === 0 && hidden.length > 0 ? `  +${hidden.length}` : "";
    if (index !== undefined) {
      lines.push(indent(depth) + stepLine(steps[index]!, steps[steps[index]!.parent ?? -1]) + mark);
    }
    if (visible.length > 0 && hidden.length > 0) {
      open.push(indent(depth + 1) + restLine(hidden.map((it) => steps[it]!)));
    }
    for (const child of visible.reverse()) open.push({ index: child, depth: depth + 1 });
  }
  return lines;
}

function stepLine(step: ImpactStep, parent: ImpactStep | undefined): string {
  const { kind, detail, at } = step;
  const note = detail && !isActingConsumer(step, parent) ? ` (${cut(detail, MAX_DETAIL)})` : "";
  return kind === "file" ? `file ${step.name}` : `${subjectOf(step, parent)}${note}  ${placeOf(at)}`;
}

function isActingConsumer({ kind, relation = "" }: ImpactStep, parent: ImpactStep | undefined): boolean {
  return kind === "event" && relation.endsWith(" by") && parent?.kind !== "schema";
}

function subjectOf(step: ImpactStep, parent: ImpactStep | undefined): string {
  const { relation, kind, name, project } = step;
  const place = project === "." ? "the root project" : project;
  if (relation === "called from") return project === parent?.project ? "called from" : `called from ${place}`;
  if (relation?.endsWith(" in")) return `${relation} ${place}${name === parent?.name ? "" : ` as ${name}`}`;
  const elsewhere = project === "." || project === parent?.project ? "" : ` in ${place}`;
  if (!relation) return `${kind} ${name}${elsewhere}`;
  const isConsumer = isActingConsumer(step, parent);
  const isSelfEvident = kind === "endpoint" || kind === "call" || /^(reads|writes|emits|consumes)/.test(relation);
  return `${relation} ${isConsumer ? "the consumer of " : isSelfEvident ? "" : `${kind} `}${name}${elsewhere}`;
}

function restLine(hidden: ImpactStep[]): string {
  const counts = [...groupBy(hidden, ({ relation, kind }) => relation ?? kind)].map(([words, { length }]) =>
    `${words} ${length} more`
  );
  return `… ${counts.join(", ")}`;
}

function totalOf({ endpoints, calls, models, events, schedules, schemas, projects }: Impact): string {
  const lists = {
    endpoint: endpoints,
    call: calls,
    model: models,
    event: [...new Set(events.map(({ name }) => name))],
    schedule: schedules,
    schema: schemas,
  };
  const counts = Object.entries(lists).filter(([, { length }]) => length > 0).map(([noun, { length }]) =>
    counted(length, noun)
  );
  return `In all: ${counts.join(", ") || "nothing"}${projects.length > 1 ? `, in ${projects.length} projects` : ""}.`;
}

/** A tree cannot show that a branch is missing. */
function silenceLines({ steps }: Impact): string[] {
  const [first] = steps;
  const relations = steps.filter(({ parent }) => parent === 0).map(({ relation }) => relation!);
  const silence = SILENCES[first!.kind];
  return silence && !relations.some((it) => silence.unless.test(it)) ? [silence.text] : [];
}

function ownerLines({ projects }: Impact): string[] {
  const owned = groupBy(
    projects.flatMap(({ path, owners }) => owners.map((owner) => ({ owner, path }))),
    ({ owner }) => owner,
  );
  const named = [...owned].map(([owner, its]) =>
    projects.length > 1 ? `${owner} (${cut(its.map(({ path }) => path).join(", "), MAX_DETAIL)})` : owner
  );
  return named.length > 0 ? [`Owners: ${firstFew(named, MAX_OWNERS)}`] : [];
}

function doubtLines({ unfollowed, gaps }: Impact, most: number): string[] {
  const listed = (heading: string, lines: string[]) =>
    lines.length > 0
      ? [`${heading}${lines.length > most ? ", such as" : ""}:`, ...lines.slice(0, most).map((it) => `  ${it}`)]
      : [];
  const gapLines = byRelevance(gaps).map((gap) =>
    [gap.file && knownPlaceOf(gap), cut(costedMessage(gap), MAX_MESSAGE)].filter(Boolean).join("  ")
  );
  return [
    ...listed(
      `More may lie behind ${counted(unfollowed.length, "place")} that the scan could not follow`,
      unfollowed.map(placeOf),
    ),
    ...listed(`${counted(gaps.length, "gap")} could hide more`, gapLines),
  ];
}

function cut(text: string, length: number): string {
  return text.length > length ? `${[...text].slice(0, length - 1).join("")}…` : text;
}
