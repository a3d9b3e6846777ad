// Describes a route under its full path: its handler, guards, inputs and evidence.
import type { Input } from "../../code/adapter/contract.ts";
import type { Route } from "../../code/adapter/facts.ts";
import { words } from "../../formats/inflection.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { capped } from "../../inventory/guard.ts";
import { distinctEvidence, doubtList } from "../../inventory/merge_facts.ts";
import { pathParameters } from "../../inventory/path_template.ts";
import type { Endpoint, Evidence } from "../../inventory/types.ts";
import { withHolesShown } from "../from_code/resolve_text.ts";
import type { Describer } from "./describer.ts";
import type { FlatRoute } from "./flatten_routes.ts";

/** Code that runs from several starting points declares its routes each time. Their handlers are worth reading once. */
export function withoutRepeats(routes: FlatRoute[]): FlatRoute[] {
  const keyOf = ({ project, path, doubts, placed: { route, sites }, way }: FlatRoute) => {
    const lines = [...sites, ...way.mounts.map(({ stamp }) => stamp.site)].map(({ file, line }) => `${file}:${line}`);
    return [project, path, route.verbs, way.mounts.map(({ verbs }) => verbs), doubts, lines].join("\0");
  };
  // A run that lacks the caller's router, or makes a default one, has not seen its middleware.
  const guardsOn = ({ passed }: FlatRoute) => passed.flatMap(({ guards = [] }) => guards).length;
  return [...groupBy(routes, keyOf).values()].map((same) => same.reduce((a, b) => guardsOn(b) > guardsOn(a) ? b : a));
}

/** A route's verbs, less those that a mount on the way keeps out. */
function verbsReaching({ placed, passed }: FlatRoute): string[] {
  let reaching = placed.route.verbs;
  for (const { verbs } of passed) {
    if (!verbs || verbs.includes("ANY")) continue;
    reaching = reaching.includes("ANY") ? verbs : reaching.filter((it) => verbs.includes(it === "WS" ? "GET" : it));
  }
  return reaching;
}

/** Whether a route's whole path is a parameter of a wrapper that nothing calls, so that it may well not exist. */
function isOfUnusedWrapper({ paths }: Route): boolean {
  return paths.every((path) => path.length === 1 && typeof path[0] === "object" && path[0].why?.lacksCaller === true);
}

/** The endpoints of a flat route. One with nothing known of its path is only a gap. */
export function toEndpoints(flat: FlatRoute, describer: Describer): Endpoint[] {
  const { placed: { route, sites }, way, project, doubts, base, witness } = flat;
  if (doubts.includes("partial") && (!/\w/.test(flat.path) || isOfUnusedWrapper(route))) return [];
  const path = withHolesShown(flat.path);
  const names = pathParameters(path).filter((name) => name !== "?");
  const inputs = route.inputs?.(names) ?? {};
  const evidence = distinctEvidence([
    ...sites,
    ...way.mounts.map(({ stamp }) => stamp.site),
    ...witness ? [witness] : [],
  ]);
  const handler = typeof route.handler === "object" ? route.handler : undefined;
  const guards = [...flat.passed, route].flatMap(({ guards }) => guards ?? []);
  // What a mount takes by name is in the path wherever the path has that name.
  const above = flat.passed.flatMap((it) => it.parameters ?? [])
    .filter((it) => it.in !== "query" || !names.includes(it.name));
  const declared = [...inputs.parameters ?? [], ...above];
  const isWayKnown = way.top.isApp && !flat.placed.isInferred;
  function describe(method: string) {
    const target = { method, path, project, handler, guards };
    const parameters = parametersOf(names, [...describer.parametersOf(route, target), ...declared]);
    return describer.describe(route, target, parameters, isWayKnown);
  }
  return verbsReaching(flat).map((method) => ({
    protocol: method === "WS" ? "websocket" : "http",
    method,
    path,
    project,
    base,
    ...describeHandler(route),
    body: method === "GET" ? undefined : inputs.body,
    ...describe(method),
    evidence,
    uncertain: doubtList(doubts),
  }));
}

/** A comment for those who edit a handler, which does not say what it does. */
const REMARK = /^(NOTE|TODO|FIXME|HACK|XXX)\b/;

/** The handler's name, place and description. */
export function describeHandler(
  { handler, description, deprecated }: Pick<Route, "handler" | "description" | "deprecated">,
): { handler?: string; handlerAt?: Evidence; description?: string; deprecated?: boolean } {
  const declared = typeof handler === "object" ? handler : undefined;
  const name = (declared ? declared.qualifiedName : handler as string | undefined) || undefined;
  const doc = REMARK.test(declared?.doc ?? "") ? undefined : declared?.doc;
  return {
    handler: name,
    handlerAt: declared?.site,
    description: capped(description?.trim().split("\n", 1)[0] ?? "") || doc || inWords(name),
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
function parametersOf(names: string[], declared: Input[]): Input[] {
  const others = groupBy(
    declared.filter((it) => it.in !== "path" && it.name),
    (it) => `${it.in} ${it.name.toLowerCase()}`,
  );
  const inPath = names.map((name): Input => {
    const { type, toSchema } = declared.find((it) => it.in === "path" && it.name === name) ?? {};
    return { name, in: "path", type, required: true, toSchema };
  });
  return [...inPath, ...[...others.values()].map(([first]) => first!)]
    .map(({ name, in: place, type, required, toSchema }) => ({ name, in: place, type, required, toSchema }));
}
