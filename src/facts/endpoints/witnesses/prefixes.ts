// Gives a prefix to the routes that lack one: the one that the settings say, else the one that other witnesses agree on.
import type { Lessons } from "../../../folder/settings/lessons.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import { withoutTrailingSlash } from "../../../inventory/path_template.ts";
import type { Doubt } from "../../../inventory/types.ts";
import { HOLE_MARK } from "../../from_code/resolve_text.ts";
import { type FlatRoute, knownEndOf } from "../flatten_routes.ts";
import { type Address, byEnding, comparable, type Operation, type Testimony, winnerOf } from "./operation.ts";

const DOUBTS_OF_PREFIX: Doubt[] = ["unmounted", "inferred", "partial"];
/** A document is about a project's code where at least this share of its operations end as its routes do. */
const LEAST_SHARE_IN_CODE = 0.3;

const lacksPrefix = ({ doubts }: FlatRoute) => doubts.some((doubt) => DOUBTS_OF_PREFIX.includes(doubt));
const addressesOf = (flat: FlatRoute, path: string) => flat.placed.route.verbs.map((method) => ({ method, path }));

function under(prefix: string, flat: FlatRoute, end: string, doubts: Doubt[] = []): FlatRoute {
  const whole = `/${prefix}/${end}`.replace(/\/{2,}/g, "/");
  const path = /.\/$/.test(flat.path) ? whole : withoutTrailingSlash(whole);
  const others = flat.doubts.filter((doubt) => !DOUBTS_OF_PREFIX.includes(doubt));
  return { ...flat, path, base: undefined, doubts: [...others, ...doubts] };
}

export function withTaughtPrefix(flat: FlatRoute, lessons: Lessons): FlatRoute {
  const end = knownEndOf(flat);
  const prefix = end === undefined ? undefined : lessons.prefixOf(flat.placed.sites[0].file);
  if (prefix === undefined) return flat;
  const hasIt = !lacksPrefix(flat) && `${flat.path}/`.startsWith(`/${prefix}/`.replace(/\/{2,}/g, "/"));
  return hasIt ? flat : under(prefix, flat, end!);
}

/** `testimonyOn` is asked only of projects that have routes in doubt. */
export function withWitnessedPrefixes(routes: FlatRoute[], testimonyOn: (project: string) => Testimony[]): FlatRoute[] {
  const placed = new Map<FlatRoute, FlatRoute>();
  for (const [project, own] of groupBy(routes, (it) => it.project)) {
    const doubtful = own.filter((it) => lacksPrefix(it) && knownEndOf(it) !== undefined);
    if (doubtful.length === 0) continue;
    const find = byEnding(testimonyOn(project).flatMap((it) => openOperations(it, own)));
    for (const group of groupBy(doubtful, groupOf).values()) {
      for (const [flat, result] of placeGroup(group, find)) placed.set(flat, result);
    }
  }
  return routes.map((flat) => placed.get(flat) ?? flat);
}

/** Routes that share a prefix have one router above them. Those that are inferred only have their file. */
function groupOf({ way: { top }, placed, path }: FlatRoute): string {
  const { file, line } = placed.isInferred ? { ...placed.sites[0], line: 0 } : top.stamp.site;
  return `${file}:${line} ${placed.sites[0].file} ${path.split(HOLE_MARK).slice(0, -1)}`;
}

/** The operations, under their whole paths, that no complete route has. None for a witness of other code. */
function openOperations({ base, operations }: Testimony, routes: FlatRoute[]): Operation[] {
  const whole = operations.map((it) => ({ ...it, path: base + it.path }));
  const find = byEnding(whole);
  const ends = routes.flatMap((flat) => addressesOf(flat, knownEndOf(flat) ?? flat.path));
  const inCode = new Set(ends.flatMap(find).map(({ found }) => found));
  if (inCode.size < LEAST_SHARE_IN_CODE * whole.length) return [];
  const keyOf = ({ method, path }: Address) => `${method} ${comparable(path)}`;
  const taken = new Set(routes.filter((it) => !lacksPrefix(it)).flatMap((it) => addressesOf(it, it.path)).map(keyOf));
  return whole.filter((it) => !taken.has(keyOf(it)));
}

/** An annotation that is itself the route's declaration is no second witness. */
function declares({ at }: Operation, { placed: { sites: [site] } }: FlatRoute): boolean {
  return at.file === site.file && Math.abs(at.line - site.line) <= 1;
}

function placeGroup(group: FlatRoute[], find: ReturnType<typeof byEnding<Operation>>): [FlatRoute, FlatRoute][] {
  const matches = group.map((flat) =>
    addressesOf(flat, knownEndOf(flat)!).flatMap(find).filter(({ found }) => !declares(found, flat))
  );
  const winner = winnerOf(matches.map((some) => some.map(({ head }) => head)));
  // `GET /{id}` alone ends a path of any resource.
  const isTelling = group.length > 1 || /\/\w/.test(knownEndOf(group[0]!)!);
  if (!winner || !isTelling || 2 * winner.votes < group.length) return [];
  const witnessIn = (some: typeof matches[0]) => some.find(({ head }) => head === winner.choice)?.found.at;
  return group.map((flat, index) => {
    const witness = witnessIn(matches[index]!) ?? witnessIn(matches.flat());
    return [flat, { ...under(winner.choice, flat, knownEndOf(flat)!, ["assumed"]), witness }];
  });
}
