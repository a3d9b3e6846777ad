// Gives each route its full paths, with every prefix and guard above it.
import type { Passage, PathSyntax } from "../../code/adapter/facts.ts";
import { type Hole, type Text, wordOf } from "../../code/ir/text.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { ScanGap } from "../../inventory/gaps.ts";
import { withoutTrailingSlash } from "../../inventory/path_template.ts";
import type { Doubt, Evidence } from "../../inventory/types.ts";
import type { Configuration } from "../../projects/configuration/configuration.ts";
import { HOLE_MARK, resolveText } from "../from_code/resolve_text.ts";
import type { Mount, PlacedRoute, RouterNode } from "./route_tree.ts";

const MAX_WAYS = 64;
const MAX_PATHS = 256;
const MAX_ENDPOINTS = 100_000;

/** What flattening needs of the scan. */
export interface Surroundings {
  projectOf(file: string): string;
  configuration: Configuration;
  pieces: PathPieces;
  gap(gap: ScanGap): void;
}

/** The mounts from a route's router up to one that nothing mounts. */
interface Way {
  top: RouterNode;
  mounts: Mount[];
}

/** A part of a path, with its parameters in braces. */
interface Piece {
  path: string;
  doubts: Doubt[];
  /** The variable that `path` starts with. */
  leadingVariable?: string;
  missing?: Hole;
}

/** A path in the making, read from the route upwards. */
interface Trail extends Piece {
  /** The mounts and the middleware on the way, the innermost first. */
  passed: Passage[];
  /** Whether a slash at its end is a part of it. */
  keepsSlash?: boolean;
}

/** A route under one of its full paths. */
export interface FlatRoute {
  path: string;
  /** The variable that the path is deployed under. */
  base: string | undefined;
  doubts: Doubt[];
  /** What the first unknown piece of the path stands for. */
  missing: Hole | undefined;
  /** The mounts and the middleware that a request passes, in order. */
  passed: Passage[];
  placed: PlacedRoute;
  way: Way;
  project: string;
  /** Where an API document, or an annotation for one, gives its prefix. */
  witness?: Evidence;
}

/** Every full path of every live route. An incomplete one is left out where its line also gives a complete one. */
export function flattenRoutes(routes: PlacedRoute[], around: Surroundings): FlatRoute[] {
  const flat: FlatRoute[] = [];
  for (const placed of routes.filter(({ stamp }) => stamp.isLive())) {
    const ways = waysUp(placed.router, [], around.gap);
    if (ways.length > MAX_WAYS || flat.length > MAX_ENDPOINTS) {
      around.gap(tooMany(placed));
      if (flat.length > MAX_ENDPOINTS) break;
    }
    for (const way of ways.slice(0, MAX_WAYS)) flat.push(...followWay(placed, way, around));
  }
  for (const own of groupBy(flat, ({ project }) => project).values()) markConditional(own);
  return [...groupBy(flat, ({ placed }) => lineOf(placed)).values()].flatMap(
    (same) => {
      const roots = new Set(same.filter(isComplete).map(({ placed }) => placed));
      const paths = new Set(same.filter(isComplete).map(({ path }) => withoutTrailingSlash(path)));
      // Where a prefix is either empty or unknown, the path without it is the route's own.
      const isFurther = ({ placed, doubts, path }: FlatRoute) =>
        roots.has(placed) && !doubts.includes("unmounted") && !paths.has(withoutHole(path));
      // One line of a wrapper may declare many routes, and a complete one says nothing of those with other paths.
      const declared = new Set([...roots].map(ownPaths));
      const isAnother = ({ placed }: FlatRoute) => ownPaths(placed) !== undefined && !declared.has(ownPaths(placed));
      // So may a loop over a table, of which some rows are not known.
      const runs = new Set([...roots].map(({ stamp }) => stamp.run));
      const isUnknownRow = ({ placed }: FlatRoute) => placed.route.verbs.length === 0 && runs.has(placed.stamp.run);
      return same.filter((it) =>
        roots.size === 0 || isComplete(it) || isFurther(it) || isAnother(it) || isUnknownRow(it)
      );
    },
  );
}

/** A branch in which a project makes its only application decides whether it runs at all, and not what it serves. */
function markConditional(routes: FlatRoute[]): void {
  const [app, ...others] = new Set(routes.map(({ way }) => way.top).filter(({ isApp }) => isApp));
  const stampsOf = ({ placed, way }: FlatRoute) => [placed, ...way.mounts].map(({ stamp }) => stamp);
  const { site: madeAt, condition } = others.length === 0 && app?.stamp || {};
  // A library's default application comes into being with its first route, in whichever branch that stands.
  const isDefault = routes.flatMap(stampsOf).some(({ site }) =>
    site.file === madeAt?.file && site.line === madeAt.line
  );
  const given = new Set([undefined, isDefault ? undefined : condition]);
  for (const it of given) given.add(it?.outer);
  for (const route of routes) {
    if (stampsOf(route).some((it) => !given.has(it.condition))) route.doubts.push("conditional");
  }
}

function tooMany({ sites: [site] }: PlacedRoute): ScanGap {
  const remedy = "Leave this file out with the setting exclude, or mount its routes under a parameter.";
  return {
    kind: "limit",
    message: "This route has more paths than are listed",
    remedy,
    affects: ["endpoints"],
    ...site,
  };
}

function mountedInItself({ stamp }: Mount): ScanGap {
  const message = "A router is mounted in itself, so its paths never end, and only the shortest are listed";
  return { kind: "limit", message, remedy: "Check that this mount is meant.", affects: ["endpoints"], ...stamp.site };
}

/** The routes of each line that may give an incomplete path. Most have none, and need not be flattened to tell. */
export function inDoubt(routes: PlacedRoute[]): PlacedRoute[] {
  const areKnown = (texts: Text[]) => texts.every((text) => wordOf(text) !== undefined);
  const settled = new Map<RouterNode, boolean>();
  function isSettled(router: RouterNode): boolean {
    if (settled.has(router)) return settled.get(router)!;
    // A router that is mounted on itself stays in doubt.
    settled.set(router, false);
    const mounts = router.mounts.filter(({ stamp }) => stamp.isLive());
    const isPlaced = mounts.length > 0
      ? mounts.every((it) => areKnown(it.prefixes) && isSettled(it.parent))
      : router.isApp;
    return settled.set(router, isPlaced && areKnown(router.prefixes)).get(router)!;
  }
  const lines = new Set(routes.filter(({ route, router }) => !areKnown(route.paths) || !isSettled(router)).map(lineOf));
  return routes.filter((placed) => lines.has(lineOf(placed)));
}

/** A route's paths without any prefix, if they are fully known. */
function ownPaths({ route }: PlacedRoute): string | undefined {
  const words = route.paths.map(wordOf);
  return words.includes(undefined) ? undefined : words.join(" ");
}

function lineOf({ sites: [{ file, line }] }: PlacedRoute): string {
  return `${line}:${file}`;
}

function withoutHole(path: string): string {
  return withoutTrailingSlash(path.replace(HOLE_MARK, "").replace("//", "/"));
}

/** The path from its last unknown prefix on. Undefined where a piece of the route's own path is not known. */
export function knownEndOf({ path, placed: { route } }: FlatRoute): string | undefined {
  if (!path.includes(HOLE_MARK)) return path;
  const end = path.slice(path.lastIndexOf(HOLE_MARK) + 1);
  const isPrefixAlone = (text: Text) => wordOf(text) !== undefined || (text.length > 1 && wordOf(text.slice(1)));
  return route.paths.every(isPrefixAlone) && /^($|\/)/.test(end) ? end : undefined;
}

export function isComplete({ doubts }: FlatRoute): boolean {
  return !doubts.includes("partial") && !doubts.includes("unmounted");
}

function waysUp(router: RouterNode, below: RouterNode[], gap: Surroundings["gap"], budget = { left: 4096 }): Way[] {
  const live = router.mounts.filter(({ stamp }) => stamp.isLive());
  const isCircular = ({ parent }: Mount) => parent === router || below.includes(parent);
  const addsPrefix = ({ prefixes }: Mount) => prefixes.some((it) => /[^/]/.test(wordOf(it) ?? "?"));
  for (const mount of live) if (isCircular(mount) && addsPrefix(mount)) gap(mountedInItself(mount));
  const mounts = live.filter((it) => !isCircular(it));
  if (mounts.length === 0 || --budget.left < 0 || below.length > MAX_WAYS) return [{ top: router, mounts: [] }];
  const ways = mounts.flatMap((mount) =>
    waysUp(mount.parent, [...below, router], gap, budget).map(({ top, mounts }) => ({
      top,
      mounts: [mount, ...mounts],
    }))
  ).slice(0, MAX_WAYS + 1);
  // An application that is wrapped both as it is and under a prefix, by nothing that is seen to run, serves as it is.
  const isBare = ({ mounts }: Way) => mounts.every(({ prefixes }) => prefixes.some((it) => wordOf(it) === ""));
  const standsAlone = router.isApp && ways.every(({ top }) => !top.isApp) && ways.some(isBare);
  return standsAlone ? [{ top: router, mounts: [] }] : ways;
}

/** An application that a shared library makes for a project serves that project's own routes. */
function ownerOf(
  { sites, route: { handler } }: PlacedRoute,
  { top }: Way,
  projectOf: (file: string) => string,
): string {
  if (!top.isApp) return projectOf(sites[0].file);
  const maker = projectOf(top.stamp.site.file);
  const places = typeof handler === "object" ? [sites[0], handler.site] : [sites[0]];
  const foreign = places.map(({ file }) => projectOf(file)).filter((it) => it !== maker);
  return foreign.find((it) => top.stamp.callers().some(({ file }) => projectOf(file) === it)) ?? maker;
}

function followWay(placed: PlacedRoute, way: Way, { projectOf, pieces: known, gap }: Surroundings): FlatRoute[] {
  const { route, router } = placed;
  const project = ownerOf(placed, way, projectOf);
  const piecesOf = (texts: Text[], { syntax }: RouterNode) => texts.flatMap((text) => known.of(text, syntax, project));
  let trails: Trail[] = [{ path: "", doubts: [], passed: [] }];

  function prepend(prefixes: Text[], on: RouterNode): void {
    if (prefixes.length === 1 && wordOf(prefixes[0]!) === "") return;
    const all = piecesOf(prefixes, on);
    const pieces = prefixes === route.paths ? all : underDefaults(all);
    trails = trails.flatMap((trail) => pieces.map((piece) => joined(piece, trail, on.syntax)));
    if (trails.splice(MAX_PATHS).length > 0) gap(tooMany(placed));
  }
  function leave(on: RouterNode, order: number): void {
    for (const it of on.middleware.toReversed()) {
      if (it.order >= order || !it.stamp.isLive()) continue;
      const under = it.under && piecesOf(it.under, on);
      for (const { path, passed } of trails) if (!under || under.some((at) => isUnder(path, at.path))) passed.push(it);
    }
    prepend(on.prefixes, on);
  }

  prepend(route.paths, router);
  const { keepsSlash } = router.syntax;
  for (const it of trails) it.keepsSlash = keepsSlash === "ofOwnPath" ? /[^/]\/$/.test(it.path) : Boolean(keepsSlash);
  leave(router, placed.order);
  for (const mount of way.mounts) {
    for (const { passed } of trails) passed.push(mount);
    prepend(mount.prefixes, mount.parent);
    leave(mount.parent, mount.order);
  }
  const doubts: Doubt[] = placed.isInferred ? ["inferred"] : way.top.isApp ? [] : ["unmounted"];
  return trails.map((trail) => {
    const { path, base } = finishedPath(trail);
    const all: Doubt[] = [...trail.doubts, ...doubts, ...path.includes(HOLE_MARK) ? ["partial" as const] : []];
    return { path, base, doubts: all, missing: trail.missing, passed: trail.passed.toReversed(), placed, way, project };
  });
}

/** Code that tidies a prefix has a branch for an empty one, which the prefix's default does not take. */
function underDefaults(pieces: Piece[]): Piece[] {
  const named = pieces.filter(({ path }) => /\w/.test(path));
  return named.length > 0 && named.every(({ doubts }) => doubts.includes("assumed")) ? named : pieces;
}

function joined(piece: Piece, trail: Trail, { concatenates }: PathSyntax): Trail {
  return {
    path: concatenates || !piece.path || !trail.path ? piece.path + trail.path : `${piece.path}/${trail.path}`,
    doubts: trail.doubts.concat(piece.doubts),
    passed: trail.passed.slice(),
    keepsSlash: trail.keepsSlash,
    missing: piece.missing ?? trail.missing,
    leadingVariable: /^\/?$/.test(piece.path) ? trail.leadingVariable : piece.leadingVariable,
  };
}

/** The forms of the pieces of paths. A prefix is asked for once for each route below it. */
export class PathPieces {
  readonly #known = new Map<Text, { syntax: PathSyntax; project: string; pieces: Piece[] }>();

  constructor(private readonly configuration: Configuration) {}

  of(text: Text, syntax: PathSyntax, project: string): Piece[] {
    const known = this.#known.get(text);
    if (known?.syntax === syntax && known.project === project) return known.pieces;
    const { value, ...rest } = resolveText(text, project, this.configuration);
    const pieces = [syntax.convert(value)].flat().map((path) => ({ path, ...rest }));
    this.#known.set(text, { syntax, project, pieces });
    return pieces;
  }
}

function isUnder(path: string, prefix: string): boolean {
  const segments = path.split("/").filter(Boolean);
  return prefix.split("/").filter(Boolean).every((part, index) => part.startsWith("{") || part === segments[index]);
}

/** A leading variable with no known value is where the application is deployed, and no part of its paths. */
function finishedPath(trail: Trail): Pick<FlatRoute, "path" | "base"> {
  const bare = trail.path.replace(/^\/+/, "");
  const base = bare.startsWith(HOLE_MARK) ? trail.leadingVariable : undefined;
  const path = `/${base ? bare.slice(1) : bare}`.replace(/\/{2,}/g, "/");
  return { path: trail.keepsSlash ? path : withoutTrailingSlash(path), base };
}
