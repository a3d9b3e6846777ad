import { onEachLine } from "../../inventory/gaps.ts";
import type { Doubt, Endpoint, Gap, Inventory, MessageEvent } from "../../inventory/types.ts";
import { type Filter, filterInventory } from "../filter.ts";
import { BlindSpots, leavesUnread } from "./blind_spots.ts";
import { onCommonGround } from "./common_ground.ts";
import { compareFacts, type Comparison } from "./compare.ts";
import { gained } from "./endpoints.ts";
import { Dependents } from "./hits.ts";
import { movedProjects } from "./moved_projects.ts";
import { type Pair, pairUp } from "./pairs.ts";
import { type PathMap, pathMap, relocated } from "./relocate.ts";
import { plainId } from "./rules.ts";
import { schemaChanges } from "./schemas/schema_changes.ts";
import type { Change, InventoryDiff, Located, Subject, UnreadPart } from "./types.ts";

const causeOf = ({ kind, message }: Gap) => `${kind}\0${message}`;

/** What changed from one inventory to another. Lines, files and a project's folder may move without any change. */
export function diff(before: Inventory, after: Inventory): InventoryDiff {
  return filteredDiff(before, after, {});
}

/** The changes to some projects, named by their paths in either inventory, or to some kinds of fact. */
export function filteredDiff(older: Inventory, newer: Inventory, { projects, only }: Filter): InventoryDiff {
  const [before, after] = onCommonGround(older, newer);
  const moves = movedProjects(before, after);
  const newPathOf = pathMap(before, after, moves);
  const oldPathOf = pathMap(after, before, new Map([...moves].map(([from, to]) => [to, from])));
  const filter = { only, projects: projects?.flatMap((path) => [path, moves.get(path) ?? path]) };
  const moved = relocated(before, after, moves);
  const comparisons = compareFacts(filterInventory(moved, filter), filterInventory(after, filter));

  // All gaps count, whatever is filtered: one in a folder above a project can hide it.
  const gaps = pairGaps(before.gaps.flatMap(onEachLine), after.gaps.flatMap(onEachLine), newPathOf);
  const oldOnly = gaps.flatMap(([was, now]) => now ? [] : [was]);
  const newOnly = gaps.flatMap(([was, now]) => was ? [] : [now]);
  const fromOld = comparisons.map(({ kind, was, now }) => ({ kind, seen: was, blind: now }));
  const fromNew = comparisons.map(({ kind, was, now }) => ({ kind, seen: now, blind: was }));
  const [inNew, inOld] = [new BlindSpots(newOnly, fromOld, newPathOf), new BlindSpots(oldOnly, fromNew, oldPathOf)];
  const located = comparisons.flatMap((comparison) =>
    comparison.changes.map((change) => (
      { change: inLightOfGaps(change, comparison, inOld, inNew), subjects: subjectsOf(comparison) }
    ))
  );
  const pairsOf = <T>(wanted: Comparison["kind"]) =>
    comparisons.flatMap(({ kind, was, now }) => kind === wanted && was && now ? [[was, now] as [T, T]] : []);
  const inSchemas = before.schemas && after.schemas
    ? schemaChanges(before, after, pairsOf<Endpoint>("endpoints"), pairsOf<MessageEvent>("events"))
    : [];
  const changes = withHits([...located, ...inSchemas], moved, after).sort((a, b) => alarmOf(b) - alarmOf(a));

  // A gap that only moved to another file is not new, unless it hides something there.
  const hiding = new Set(changes.map(({ gap }) => gap));
  const hasMoved = new Set(pairUp(oldOnly, newOnly, causeOf).map(([was, now]) => was && now));
  const newGaps = newOnly.filter((gap) => hiding.has(gap) || !hasMoved.has(gap));
  return { changes, newGaps, unread: unreadParts(gaps) };
}

function subjectsOf({ kind, was }: Comparison): Subject[] {
  return was && (kind === "endpoints" || kind === "events" || kind === "models") ? [was as Subject] : [];
}

/** Callers count from every project, whatever is filtered. */
function withHits(located: Located[], before: Inventory, after: Inventory): Change[] {
  const dependents = located.some(({ change }) => change.breaking) ? new Dependents(before, after) : undefined;
  return located.map((it) => {
    const hits = it.change.breaking ? dependents!.hitBy(it) : [];
    return hits.length > 0 ? { ...it.change, hits } : it.change;
  });
}

/** Above zero for an endpoint that lost its authentication, or may have. */
export function alarmOf({ id }: Change): number {
  return id === "authentication-lost" ? 2 : id === "authentication-became-unknown" ? 1 : 0;
}

/** Pairs the gaps that have one cause in one file: those on the same line first. */
function pairGaps(before: Gap[], after: Gap[], newPathOf: PathMap): Pair<Gap>[] {
  const old = new Set(before);
  const keyOf = (gap: Gap) => `${gap.file && old.has(gap) ? newPathOf(gap.file) : gap.file}\0${causeOf(gap)}`;
  return pairUp(before, after, (gap) => `${keyOf(gap)}\0${gap.line}`, keyOf);
}

function inLightOfGaps(change: Change, comparison: Comparison, inOld: BlindSpots, inNew: BlindSpots): Change {
  const { kind, was, now } = comparison;
  const behind = (gap: Gap | undefined, state: "hidden" | "revealed") =>
    gap ? { ...change, id: plainId(change.kind, state), change: state, breaking: false, gap } : change;
  // A state other than `unknown` says that all which bears on it was read.
  if (change.kind === "authentication") return change;
  if (change.change === "changed") {
    return behind(change.kind === "endpoint" ? gapBehindDoubt(comparison, inNew) : undefined, "hidden");
  }
  const isGone = change.change === "removed";
  const [{ evidence, handlerAt }, spots] = isGone ? [was!, inNew] : [now!, inOld];
  // A part has no line of its own. A route stands without its handler's file, but its inputs do not.
  const gap = change.parent === undefined
    ? spots.overFiles(kind, evidence) ?? spots.inPlaceOf(kind, evidence)
    : spots.overFiles(kind, [...evidence, ...handlerAt ? [handlerAt] : []]);
  return behind(gap, isGone ? "hidden" : "revealed");
}

/** The gap because of which less is known of an endpoint that may be as it was. */
function gapBehindDoubt({ kind, was, now }: Comparison, inNew: BlindSpots): Gap | undefined {
  const hasGained = (doubt: Doubt) => gained(doubt, was!, now!);
  // The gap that says "unmounted" excuses nothing: only an unread file that held the mount does.
  if (hasGained("unmounted")) return inNew.overFiles(kind, was!.evidence);
  return hasGained("partial") && !hasGained("conditional") ? inNew.at(kind, now!.evidence[0]!) : undefined;
}

function unreadParts(gaps: Pair<Gap>[]): UnreadPart[] {
  return gaps
    .map(([was, now]): UnreadPart => ({ side: was && now ? "both" : was ? "old" : "new", gap: (now ?? was)! }))
    .filter(({ gap }) => leavesUnread(gap));
}
