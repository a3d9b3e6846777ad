// The state of the routes' mapper inside a block, and how `scope`, `member` and their kin change it.
import type { Context } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";

/** A part of a resource. `nested` is the one below a member, where its parameter is `:post_id`. */
export type Place = "collection" | "member" | "new" | "nested";

export type Options = Pick<Args, "at">;

export interface Resource {
  paths: Text[];
  isSingular: boolean;
  /** The parameter of a member, and that of a member with something nested below it. */
  id: string;
  nestedId: string;
}

export interface Scope {
  here: Router;
  /** Where the members of a shallow resource go: inside the namespaces, outside the resources. */
  shallowRoot: Router;
  /** The resource whose block this is, and the part of it. Without a part, `here` does not have its path yet. */
  resource?: Resource;
  place?: Place;
  modules: string[];
  controller?: string;
  isShallow?: boolean;
  /** Whether this resource, or one around it, was declared where resources are shallow. */
  inShallowResource?: boolean;
  /** The options of the enclosing scopes, the nearest first. */
  inherited: Options[];
}

/** A call's own options if they have one of these names, else those of the nearest scope that has. */
export function nearestWith({ inherited }: Scope, own: Options, ...names: string[]): Options {
  return [own, ...inherited].find((options) => options.at(...names).exists) ?? own;
}

/** The segment for an action, which `path_names` may translate. */
export function segmentOf({ inherited }: Scope, action: string): string {
  return inherited.map((options) => options.at("path_names").get(action).word).find(Boolean) ?? action;
}

/** An option's texts. Like a missing one, `nil` gives none. */
export function given(option: Operand): Text[] | undefined {
  return option.kind === "absent" ? undefined : option.texts;
}

export function withOptions(scope: Scope, options: Options, cx: Context, paths?: Text[], guards?: string[]): Scope {
  const shallowPaths = given(options.at("shallow_path")) ?? (scope.place === "nested" ? undefined : paths);
  const below = (parent: Router, prefixes: Text[] | undefined) =>
    prefixes || guards ? cx.routes.group(parent, prefixes ?? [[""]], { guards }) : parent;
  const here = below(scope.here, paths);
  return {
    ...scope,
    here,
    shallowRoot: scope.shallowRoot === scope.here && shallowPaths === paths
      ? here
      : below(scope.shallowRoot, shallowPaths),
    modules: [...scope.modules, ...options.at("module").words],
    controller: options.at("controller").word ?? scope.controller,
    isShallow: options.at("shallow").flag ?? scope.isShallow,
    inherited: [options, ...scope.inherited],
  };
}

/** The scope of a part of the resource at hand. */
export function placeIn(scope: Scope, place: Place, cx: Context): Scope {
  if (!scope.resource) return scope;
  const { paths, isSingular, id, nestedId } = scope.resource;
  const isMember = !isSingular && (place === "member" || place === "nested");
  const isCut = isMember && scope.isShallow && (place === "member" || scope.inShallowResource);
  const end = isMember
    ? `/:${place === "member" ? id : nestedId}`
    : place === "new"
    ? `/${segmentOf(scope, "new")}`
    : "";
  const here = cx.routes.group(isCut ? scope.shallowRoot : scope.here, paths.map((path) => [...path, end]));
  return { ...scope, here, place };
}

/** What is declared directly in a resource's block goes below a member. */
export function belowMember(scope: Scope, cx: Context): Scope {
  return scope.place ? scope : placeIn(scope, "nested", cx);
}
