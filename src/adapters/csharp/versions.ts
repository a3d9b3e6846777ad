// Versions in paths: https://github.com/dotnet/aspnet-api-versioning/wiki/Versioning-via-the-URL-Path
import { type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Args, Call } from "../../code/adapter/views.ts";
import { joinText, mapText, type Text } from "../../code/ir/text.ts";

const VERSION = /\{\w+:apiVersion\}/i;

export const DECLARING_VERSIONS = "HasApiVersion HasDeprecatedApiVersion MapToApiVersion WithApiVersionSet";

/** None, or the version in `("1.0")`, `(1, 1)` or `(new ApiVersion(2))`. A minor version of zero is left out. */
export function versionIn(args: Args): string[] {
  const { positional: [major, minor] } = args.at(0).is("ApiVersion") ? args.at(0).chain.at(-1) ?? args : args;
  const numbers = [major?.word, minor?.kind === "scalar" ? minor.word : undefined];
  return major?.word ? [numbers.filter(Boolean).join(".").replace(/\.0$/, "")] : [];
}

/** A template for each version. Without any, its parameter stays. */
export function forVersions(template: Text, versions: string[]): Text[] {
  if (versions.length === 0 || !hasVersion(template)) return [template];
  return versions.map((version) => mapText(template, (piece) => piece.replace(VERSION, version)));
}

export function hasVersion(template: Text): boolean {
  return template.some((part) => typeof part === "string" && VERSION.test(part));
}

/** What `NewApiVersionSet` gives. */
export const versionSet: Api<string[]> = {
  create: () => [],
  methods: each(
    "HasApiVersion HasDeprecatedApiVersion",
    (self: string[], call: Call) => void self.push(...versionIn(call)),
  ),
};

/** A group or a route of a minimal API. */
interface Member {
  parent?: Member;
  /** Its templates from the group with the version on, which wait until each route's versions are known. */
  templates?: Text[];
  declared: string[];
  mapped: string[];
}

/** The versions of groups and routes, which calls may declare before or after the routes themselves. */
class Versions {
  readonly #members = new Map<Router | Route, Member>();
  /** The routes that have a version in their path. */
  readonly #versioned = new Set<Route>();

  /** Notes a group, and gives the prefixes that it has in the tree of routes. */
  group(parent: Router, group: Router, prefixes: Text[]): Text[] {
    return this.#add(parent, group, prefixes).templates ? [[""]] : prefixes;
  }

  route(parent: Router, route: Route): void {
    if (this.#add(parent, route, route.paths).templates) this.#versioned.add(route);
    this.#fill(route);
  }

  declare(target: Router | Route, call: Call): void {
    const member = this.#member(target);
    const versions = call.name === "WithApiVersionSet" ? call.at(0).states(versionSet).flat() : versionIn(call);
    (call.name === "MapToApiVersion" ? member.mapped : member.declared).push(...versions);
    for (const it of "paths" in target ? [target] : this.#versioned) this.#fill(it);
  }

  #member(target: Router | Route): Member {
    if (!this.#members.has(target)) this.#members.set(target, { declared: [], mapped: [] });
    return this.#members.get(target)!;
  }

  #add(router: Router, target: Router | Route, own: Text[]): Member {
    const parent = this.#member(router);
    const joined = parent.templates?.flatMap((head) => own.map((tail) => joinText(head, "/", tail)));
    return Object.assign(this.#member(target), {
      parent,
      templates: joined ?? (own.some(hasVersion) ? own : undefined),
    });
  }

  #fill(route: Route): void {
    const member = this.#member(route);
    if (!member.templates) return;
    const lineage: Member[] = [];
    for (let it: Member | undefined = member; it; it = it.parent) lineage.push(it);
    const choices = [...lineage.map(({ mapped }) => mapped), ...lineage.map(({ declared }) => declared)];
    const versions = [...new Set(choices.find(({ length }) => length > 0))];
    route.paths = member.templates.flatMap((template) => forVersions(template, versions));
  }
}

const newVersions = () => new Versions();

export function versionsOf(cx: Context): Versions {
  return cx.state(newVersions);
}
