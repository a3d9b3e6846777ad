// Pairs the facts of two inventories whose projects have the same paths, and says how each pair differs.
import type { AffectedKind, Endpoint, Evidence, Fact, Inventory } from "../../inventory/types.ts";
import { authenticationChanges, requestChanges, responseChanges } from "./contracts.ts";
import { endpointBreaks, withDoubtfulPairs } from "./endpoints.ts";
import { type Pair, pairUp } from "./pairs.ts";
import { dependenciesOf } from "./relocate.ts";
import * as rules from "./rules.ts";
import type { Change } from "./types.ts";

type PlacedFact = Fact & { project?: string; handlerAt?: Evidence };
type Place = Pick<Change, "project" | "parent" | "at">;

/** A fact of either inventory or of both. */
export interface Comparison {
  kind: AffectedKind;
  was?: PlacedFact;
  now?: PlacedFact;
  /** Its own change, and those of its parts, which have a `parent`. */
  changes: Change[];
}

/** One comparison for each fact, also for those that did not change. */
export function compareFacts(before: Inventory, after: Inventory): Comparison[] {
  const pairsOf = <T extends PlacedFact>(rule: rules.Rule<T>, factsOf: (inventory: Inventory) => T[]) => {
    const keys = rule.keys.map((keyOf) => (fact: T) => `${fact.project}\0${keyOf(fact)}`);
    return pairUp(factsOf(before), factsOf(after), ...keys);
  };
  const plain = <T extends PlacedFact>(kind: AffectedKind, rule: rules.Rule<T>, factsOf: (it: Inventory) => T[]) =>
    compared(kind, rule, pairsOf(rule, factsOf));
  const endpoints = withDoubtfulPairs(pairsOf(rules.ENDPOINT, (it) => it.endpoints));
  const haveSchemas = Boolean(before.schemas && after.schemas);
  const contractChanges = (was: Endpoint, now: Endpoint, place: Place) => {
    const ofBodies = haveSchemas ? [...requestChanges(was, now), ...responseChanges(was, now)] : [];
    const unplaced = [...authenticationChanges(was, now), ...ofBodies];
    return [...inputChanges(was, now, place), ...unplaced.map((change) => ({ ...change, ...place }))];
  };
  return [
    ...compared("endpoints", { ...rules.ENDPOINT, breaks: endpointBreaks(endpoints) }, endpoints, contractChanges),
    ...compared("models", rules.MODEL, pairsOf(rules.MODEL, (it) => it.models), (was, now, place) => {
      return partChanges(rules.COLUMN, was.columns, now.columns, place);
    }),
    ...plain("events", rules.EVENT, (it) => it.events),
    ...plain("links", rules.LINK, linksOf),
    ...plain("dependencies", rules.DEPENDENCY, dependenciesOf),
    ...plain("envVars", rules.ENV_VAR, (it) => it.envVars),
    ...plain<ReturnType<typeof componentsOf>[0]>("agentComponents", rules.COMPONENT, componentsOf),
  ];
}

function linksOf({ links }: Inventory) {
  return links.map((link) => ({ ...link, project: link.from }));
}

function componentsOf({ agentComponents }: Inventory) {
  return agentComponents.map((component) => ({ ...component, evidence: [{ file: component.path, line: 1 }] }));
}

function inputChanges(was: Endpoint, now: Endpoint, place: Place): Change[] {
  const sent = ({ parameters }: Endpoint) => parameters.filter((parameter) => parameter.in !== "path");
  return [
    ...partChanges(rules.GUARD, [...new Set(was.guards)], [...new Set(now.guards)], place),
    ...partChanges(rules.PARAMETER, sent(was), sent(now), place),
  ];
}

function compared<T extends PlacedFact>(
  kind: AffectedKind,
  rule: rules.Rule<T>,
  pairs: Pair<T>[],
  inside?: (was: T, now: T, place: Place) => Change[],
): Comparison[] {
  return pairs.map((pair) => {
    const [was, now] = pair;
    const { project, evidence } = (now ?? was)!;
    const place = { ...project !== undefined && { project }, at: evidence[0]! };
    const parts = was && now && inside ? inside(was, now, { ...place, parent: rule.name(now) }) : [];
    return { kind, was, now, changes: [...changeOf(rule, pair, place), ...parts] };
  });
}

function partChanges<T>(rule: rules.Rule<T>, before: T[], after: T[], place: Place): Change[] {
  return pairUp(before, after, ...rule.keys).flatMap((pair) => changeOf(rule, pair, place));
}

function changeOf<T>(rule: rules.Rule<T>, [was, now]: Pair<T>, place: Place): Change[] {
  const fact = (now ?? was)!;
  const change = was === undefined ? "added" : now === undefined ? "removed" : "changed";
  const detail = change === "changed" ? differences(rule, was!, now!) : rule.summary?.(fact);
  if (change === "changed" && !detail) return [];
  const breaking = rule.breaks?.(was, now) ?? false;
  // What breaks is what others know, so it goes by its old name.
  const name = rule.name(breaking && was !== undefined ? was : fact);
  const id = rule.idOf?.(was, now) ?? rules.plainId(rule.kind, change);
  return [{ id, kind: rule.kind, change, name, ...(detail ? { detail } : {}), breaking, ...place }];
}

function differences<T>({ properties, whereKnown, outranked }: rules.Rule<T>, was: T, now: T): string {
  const current = { ...properties?.(now), ...whereKnown?.(now) };
  const known = Object.entries(whereKnown?.(was) ?? {}).filter(([name, value]) => value && current[name]);
  const ignored = outranked?.(was, now) ?? [];
  return [...Object.entries(properties?.(was) ?? {}), ...known]
    .filter(([name, value]) => value !== current[name] && !ignored.includes(name))
    .map(([name, value]) => `${name}: ${value ?? "none"} → ${current[name] ?? "none"}`)
    .join("; ");
}
