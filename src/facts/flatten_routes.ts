// Turns the tree of routes into endpoints, each with every prefix and guard above it.
import { words } from "../formats/inflection.ts";
import { groupBy } from "../inventory/group_by.ts";
import { distinctEvidence, doubtList } from "../inventory/merge_facts.ts";
import { pathParameters } from "../inventory/path_template.ts";
import type { Doubt, Endpoint, Evidence, Gap, Parameter } from "../inventory/types.ts";
import { type Text, wordOf } from "../ir/text.ts";
import type { Passage, PathSyntax, Route } from "../model/facts.ts";
import type { Configuration } from "../projects/configuration.ts";
import { HOLE_MARK, resolveText, withHolesShown } from "./resolve_text.ts";
import type { Mount, PlacedRoute, RouterNode } from "./route_tree.ts";

const MAX_WAYS = 64;
const MAX_ENDPOINTS = 100_000;

/** What flattening needs of the scan. */
export interface Surroundings {
  projectOf(file: string): string;
  configuration: Configuration;
  gap(gap: Gap): void;
}

/** The mounts from a route's router up to one that nothing mounts. */
interface Way {
  top: RouterNode;
  mounts: Mount[];
}

/** A path in the making, read from the route upwards. */
interface Trail {
  path: string;
  doubts: Doubt[];
  guards: string[];
  parameters: Parameter[];
  base?: string;
  /** The variable that `path` starts with. */
  leadingVariable?: string;
}

/** A route under one of its full paths. */
export interface FlatRoute extends Trail {
  placed: PlacedRoute;
  way: Way;
  project: string;
}

/** Every full path of every live route. An incomplete one is left out where its line also gives a complete one. */
export function flattenRoutes(routes: PlacedRoute[], around: Surroundings): FlatRoute[] {
  const flat: FlatRoute[] = [];
  for (const placed of routes.filter(({ stamp }) => stamp.isLive())) {
    const ways = waysUp(placed.router, []);
    if (ways.length > MAX_WAYS || flat.length > MAX_ENDPOINTS) {
      around.gap({
        kind: "limit",
        message: "This route is mounted in more ways than are listed",
        ...placed.sites[0],
      });
      if (flat.length > MAX_ENDPOINTS) break;
    }
    for (const way of ways.slice(0, MAX_WAYS)) flat.push(...followWay(placed, way, around));
  }
  return [...groupBy(flat, ({ placed }) => lineOf(placed)).values()].flatMap(
    (same) => {
      const roots = new Set(same.filter(isComplete).map(({ placed }) => placed));
      const paths = new Set(same.filter(isComplete).map(({ path }) => path));
      // Where a prefix is either empty or unknown, the path without it is the route's own.
      const isFurther = ({ placed, doubts, path }: FlatRoute) =>
        roots.has(placed) && !doubts.includes("unmounted") && !paths.has(withoutHole(path));
      // One line of a wrapper may declare many routes, and a complete one says nothing of those with other paths.
      const declared = new Set([...roots].map(ownPaths));
      const isAnother = ({ placed }: FlatRoute) => ownPaths(placed) !== undefined && !declared.has(ownPaths(placed));
      return same.filter((it) => roots.size === 0 || isComplete(it) || isFurther(it) || isAnother(it));
    },
  );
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
  return path.replace(HOLE_MARK, "").replace("//", "/").replace(/(?<=.)\/$/, "");
}

export function isComplete({ doubts }: FlatRoute): boolean {
  return !doubts.includes("partial") && !doubts.includes("unmounted");
}

function waysUp(router: RouterNode, below: RouterNode[], budget = { left: 4096 }): Way[] {
  const mounts = router.mounts.filter(({ stamp, parent }) =>
    stamp.isLive() && parent !== router && !below.includes(parent)
  );
  if (mounts.length === 0 || --budget.left < 0 || below.length > MAX_WAYS) return [{ top: router, mounts: [] }];
  const ways = mounts.flatMap((mount) =>
    waysUp(mount.parent, [...below, router], budget).map(({ top, mounts }) => ({ top, mounts: [mount, ...mounts] }))
  ).slice(0, MAX_WAYS + 1);
  // An application that is wrapped both as it is and under a prefix, by nothing that is seen to run, serves as it is.
  const isBare = ({ mounts }: Way) => mounts.every(({ prefixes }) => prefixes.some((it) => wordOf(it) === ""));
  const standsAlone = router.isApp && ways.every(({ top }) => !top.isApp) && ways.some(isBare);
  return standsAlone ? [{ top: router, mounts: [] }] : ways;
}

function followWay(placed: PlacedRoute, way: Way, { projectOf, configuration }: Surroundings): FlatRoute[] {
  const { route, router, stamp } = placed;
  const project = projectOf(way.top.isApp ? way.top.stamp.site.file : placed.sites[0].file);

  const pieces = (texts: Text[], { syntax }: RouterNode) =>
    texts.flatMap((text) => {
      const { value, doubts, leadingVariable } = resolveText(text, project, configuration);
      return converted(value, syntax).map((path) => ({ path, doubts, leadingVariable }));
    });
  const prepend = (trails: Trail[], prefixes: Text[], on: RouterNode): Trail[] =>
    trails.flatMap((trail) =>
      pieces(prefixes, on).map(({ path, doubts, leadingVariable }) => ({
        ...trail,
        path: on.syntax.concatenates || !path || !trail.path ? path + trail.path : `${path}/${trail.path}`,
        doubts: [...trail.doubts, ...doubts],
        leadingVariable: /^\/?$/.test(path) ? trail.leadingVariable : leadingVariable,
      }))
    ).slice(0, MAX_WAYS * 4);
  const pass = (trail: Trail, { guards = [], parameters = [] }: Passage): Trail => (
    { ...trail, guards: [...guards, ...trail.guards], parameters: [...parameters, ...trail.parameters] }
  );
  const leave = (trails: Trail[], on: RouterNode, order: number): Trail[] => {
    const earlier = on.middleware.filter((it) => it.order < order && it.stamp.isLive()).reverse();
    const passed = trails.map((trail) =>
      earlier.filter(({ under }) => !under || pieces(under, on).some(({ path }) => isUnder(trail.path, path))).reduce(
        pass,
        trail,
      )
    );
    return prepend(passed, on.prefixes, on);
  };

  let trails = prepend([{ path: "", doubts: [], guards: route.guards ?? [], parameters: [] }], route.paths, router);
  trails = leave(trails, router, placed.order);
  for (const mount of way.mounts) {
    trails = leave(
      prepend(trails.map((trail) => pass(trail, mount)), mount.prefixes, mount.parent),
      mount.parent,
      mount.order,
    );
  }
  const doubts: Doubt[] = way.top.isApp ? [] : ["unmounted"];
  if ([stamp, ...way.mounts.map((it) => it.stamp)].some(({ isConditional }) => isConditional)) {
    doubts.push("conditional");
  }
  return trails.map((trail) => ({
    ...finishTrail({ ...trail, doubts: [...trail.doubts, ...doubts] }),
    placed,
    way,
    project,
  }));
}

const conversions = new WeakMap<PathSyntax, Map<string, string[]>>();

/** The forms of a piece of a path. A prefix is asked for once for each route below it. */
function converted(piece: string, syntax: PathSyntax): string[] {
  const known = conversions.get(syntax) ?? conversions.set(syntax, new Map()).get(syntax)!;
  if (known.size > MAX_ENDPOINTS) known.clear();
  return (known.has(piece) ? known : known.set(piece, [syntax.convert(piece)].flat())).get(piece)!;
}

function isUnder(path: string, prefix: string): boolean {
  const segments = path.split("/").filter(Boolean);
  return prefix.split("/").filter(Boolean).every((part, index) => part.startsWith("{") || part === segments[index]);
}

/** A leading variable with no known value is where the application is deployed, and no part of its paths. */
function finishTrail(trail: Trail): Trail {
  const bare = trail.path.replace(/^\/+/, "");
  const base = bare.startsWith(HOLE_MARK) ? trail.leadingVariable : undefined;
  const path = `/${base ? bare.slice(1) : bare}`.replace(/\/{2,}/g, "/").replace(/(?<=.)\/$/, "");
  return { ...trail, base, path, doubts: path.includes(HOLE_MARK) ? [...trail.doubts, "partial"] : trail.doubts };
}

/** The endpoints of a flat route. One with nothing known of its path is only a gap. */
export function toEndpoints(flat: FlatRoute, gap: (gap: Gap) => void): Endpoint[] {
  const { placed: { route, sites }, way, project, doubts, base } = flat;
  const [site] = sites;
  if (doubts.includes("partial")) {
    gap({ kind: "unresolved", message: "A part of this route's path is not known", ...site });
  }
  if (doubts.includes("unmounted")) {
    const message = "Nothing was seen to attach these routes to an application, so a prefix may be missing";
    gap({
      kind: "unresolved",
      message,
      ...way.top.stamp.site.file === site.file ? way.top.stamp.site : { file: site.file },
    });
  }
  if (doubts.includes("partial") && !/\w/.test(flat.path)) return [];
  const path = withHolesShown(flat.path);
  const names = pathParameters(path).filter((name) => name !== "?");
  const inputs = route.inputs?.(names) ?? {};
  const evidence = distinctEvidence([...sites, ...way.mounts.map(({ stamp }) => stamp.site)]);
  return route.verbs.map((method) => ({
    protocol: method === "WS" ? "websocket" : "http",
    method,
    path,
    project,
    base,
    ...describeHandler(route),
    guards: [...new Set(flat.guards)],
    body: method === "GET" ? undefined : inputs.body,
    parameters: parametersOf(names, [...inputs.parameters ?? [], ...flat.parameters]),
    evidence,
    uncertain: doubtList(doubts),
  }));
}

/** The handler's name, place and description. */
export function describeHandler(
  { handler, description, deprecated }: Pick<Route, "handler" | "description" | "deprecated">,
): { handler?: string; handlerAt?: Evidence; description?: string; deprecated?: boolean } {
  const declared = typeof handler === "object" ? handler : undefined;
  const name = (declared ? declared.qualifiedName : handler as string | undefined) || undefined;
  return {
    handler: name,
    handlerAt: declared?.site,
    description: description?.trim().split("\n", 1)[0]?.slice(0, 200) || declared?.doc || inWords(name),
    deprecated: deprecated || declared?.annotations.some(({ name }) => /^(deprecated|obsolete)$/i.test(name)) ||
      undefined,
  };
}

/** `getUserById` gives "Get user by id". A name of one word gains its class's: "List (user)". */
function inWords(name: string | undefined): string | undefined {
  const [own = [], holder = []] = (name ?? "").split(/[.#@]/).slice(-2).reverse()
    .map((part) => words(part).filter((word) => !/^(handler|handle|controller|view|async|action|invoke)$/.test(word)));
  const sentence = own.length > 1 || holder.length === 0 || own.join() === holder.join()
    ? own.join(" ")
    : own.length === 0
    ? holder.join(" ")
    : `${own[0]} (${holder.join(" ")})`;
  return sentence ? sentence[0]!.toUpperCase() + sentence.slice(1) : undefined;
}

/** The path's parameters in order, with their declared types, then the others, each once. */
function parametersOf(names: string[], declared: Parameter[]): Parameter[] {
  const others = groupBy(
    declared.filter((it) => it.in !== "path" && it.name),
    (it) => `${it.in} ${it.name.toLowerCase()}`,
  );
  return [
    ...names.map((name): Parameter => (
      { name, in: "path", type: declared.find((it) => it.in === "path" && it.name === name)?.type, required: true }
    )),
    ...[...others.values()].map(([first]) => ({
      name: first!.name,
      in: first!.in,
      type: first!.type,
      required: first!.required,
    })),
  ];
}
