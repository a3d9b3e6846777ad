import { groupBy } from "../../inventory/group_by.ts";
import { pathShape } from "../../inventory/path_template.ts";
import type { Endpoint, Evidence, Fact, Gap, Inventory } from "../../inventory/types.ts";
import { type Pair, pairUp } from "./pairs.ts";
import * as rules from "./rules.ts";
import type { Change, InventoryDiff } from "./types.ts";

/** Where a fact, or the fact that it is a part of, stands. */
interface Place {
  project?: string;
  parent?: string;
  at: Evidence;
  /** The files that the old scan read it from. */
  files: string[];
}

type PlacedChange = Change & Pick<Place, "files">;
type ProjectFact = Fact & { project: string; handlerAt?: Evidence };

/** What changed from one inventory to another. Lines, files and a project's folder may move without any change. */
export function diff(before: Inventory, after: Inventory): InventoryDiff {
  const old = withMovedProjects(before, after);
  const changes = [
    ...endpointChanges(old.endpoints, after.endpoints),
    ...factChanges(rules.MODEL, old.models, after.models, (was, now, place) => {
      return partChanges(rules.COLUMN, was.columns, now.columns, place);
    }),
    ...factChanges(rules.EVENT, old.events, after.events),
    ...factChanges(rules.LINK, linksOf(old), linksOf(after)),
    ...factChanges(rules.DEPENDENCY, dependenciesOf(old), dependenciesOf(after)),
    ...factChanges(rules.ENV_VAR, old.envVars, after.envVars),
    ...componentChanges(old, after),
  ];
  const newGaps = gapsOnlyIn(after, before);
  return { changes: changes.map(hiddenBehind(newGaps, before)), newGaps };
}

/** The old inventory, with the new path of each project that kept its name and changed its folder. */
function withMovedProjects(before: Inventory, after: Inventory): Inventory {
  const pairs = pairUp(before.projects, after.projects, ({ path }) => path, ({ name }) => name);
  const moves = new Map(pairs.flatMap(([was, now]) => was && now ? [[was.path, now.path]] : []));
  const moved = (path: string) => moves.get(path) ?? path;
  const move = <T extends ProjectFact>(facts: T[]) => facts.map((fact) => ({ ...fact, project: moved(fact.project) }));
  return {
    ...before,
    projects: before.projects.map((project) => ({ ...project, path: moved(project.path) })),
    endpoints: move(before.endpoints),
    models: move(before.models),
    events: move(before.events),
    envVars: move(before.envVars),
    links: before.links.map((link) => ({ ...link, from: moved(link.from), to: moved(link.to) })),
  };
}

function linksOf({ links }: Inventory) {
  return links.map((link) => ({ ...link, project: link.from }));
}

function dependenciesOf({ projects }: Inventory) {
  return projects.flatMap(({ path, dependencies }) => dependencies.map((item) => ({ ...item, project: path })));
}

function endpointChanges(before: Endpoint[], after: Endpoint[]): PlacedChange[] {
  const route = ({ project, path }: Endpoint) => `${project}\0${pathShape(path)}`;
  const open = new Set(after.filter(({ method }) => method === "ANY").map(route));
  const breaks: rules.Rule<Endpoint>["breaks"] = (was, now) =>
    was !== undefined && now === undefined && !(was.protocol === "http" && open.has(route(was)));
  const sent = ({ parameters }: Endpoint) => parameters.filter((parameter) => parameter.in !== "path");
  return factChanges({ ...rules.ENDPOINT, breaks }, before, after, (was, now, place) => [
    ...partChanges(rules.GUARD, [...new Set(was.guards)], [...new Set(now.guards)], place),
    ...partChanges(rules.PARAMETER, sent(was), sent(now), place),
  ]);
}

function componentChanges(before: Inventory, after: Inventory): PlacedChange[] {
  return pairUp(before.agentComponents, after.agentComponents, ...rules.COMPONENT.keys).flatMap((pair) => {
    const { path } = pair[1] ?? pair[0];
    return changeOf(rules.COMPONENT, pair, { at: { file: path, line: 1 }, files: [path] });
  });
}

function factChanges<T extends ProjectFact>(
  rule: rules.Rule<T>,
  before: T[],
  after: T[],
  inside?: (was: T, now: T, place: Place) => PlacedChange[],
): PlacedChange[] {
  const keys = rule.keys.map((keyOf) => (fact: T) => `${fact.project}\0${keyOf(fact)}`);
  return pairUp(before, after, ...keys).flatMap((pair) => {
    const [was, now] = pair;
    const fact = (now ?? was)!;
    const files = [...was?.evidence ?? [], ...was?.handlerAt ? [was.handlerAt] : []].map(({ file }) => file);
    const place = { project: fact.project, at: fact.evidence[0]!, files };
    const parts = was && now && inside ? inside(was, now, { ...place, parent: rule.name(now) }) : [];
    return [...changeOf(rule, pair, place), ...parts];
  });
}

function partChanges<T>(rule: rules.Rule<T>, before: T[], after: T[], place: Place): PlacedChange[] {
  return pairUp(before, after, ...rule.keys).flatMap((pair) => changeOf(rule, pair, place));
}

function changeOf<T>(rule: rules.Rule<T>, [was, now]: Pair<T>, place: Place): PlacedChange[] {
  const fact = (now ?? was)!;
  const change = was === undefined ? "added" : now === undefined ? "removed" : "changed";
  const detail = change === "changed" ? differences(rule, was!, now!) : rule.summary?.(fact);
  if (change === "changed" && !detail) return [];
  const breaking = rule.breaks?.(was, now) ?? false;
  return [{ kind: rule.kind, change, name: rule.name(fact), ...(detail ? { detail } : {}), breaking, ...place }];
}

function differences<T>({ properties }: rules.Rule<T>, was: T, now: T): string {
  const current = properties?.(now) ?? {};
  return Object.entries(properties?.(was) ?? {})
    .filter(([name, value]) => value !== current[name])
    .map(([name, value]) => `${name}: ${value ?? "none"} → ${current[name] ?? "none"}`)
    .join("; ");
}

/** A gap that only moved, to another line or file, is not new. */
function gapsOnlyIn(after: Inventory, before: Inventory): Gap[] {
  const cause = ({ kind, message }: Gap) => `${kind}\0${message}`;
  return pairUp(before.gaps, after.gaps, (gap) => `${gap.file}\0${cause(gap)}`, cause)
    .flatMap(([was, now]) => was ? [] : [now]);
}

/**
 * Turns a removal into `hidden` when a new gap covers a file that the fact came from, a folder above it, a manifest of
 * its project, which could not be read, or the whole scan.
 */
function hiddenBehind(newGaps: Gap[], before: Inventory): (change: PlacedChange) => Change {
  const gaps = groupBy(newGaps.filter((gap) => gap.file || gap.kind === "limit"), (gap) => gap.file ?? ".");
  const manifests = new Map(before.projects.map((project) => [project.path, project.manifests]));
  const isUnread = ({ kind }: Gap) => kind === "syntax" || kind === "unreadable";
  return ({ files, ...change }) => {
    if (change.change !== "removed") return change;
    const gapsAt = (paths: string[] = []) => paths.flatMap((path) => gaps.get(path)?.[0] ?? []);
    const gap = gapsAt(files.flatMap(pathsUpFrom))[0] ?? gapsAt(manifests.get(change.project ?? "")).find(isUnread);
    return gap ? { ...change, change: "hidden", breaking: false, gap } : change;
  };
}

function pathsUpFrom(file: string): string[] {
  const segments = file.split("/");
  return [...segments.map((_, index) => segments.slice(0, segments.length - index).join("/")), "."];
}
