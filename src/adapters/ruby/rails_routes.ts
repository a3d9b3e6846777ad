// How a verb and a resource become routes.
import type { Context } from "../../code/adapter/adapter.ts";
import type { Args, Operand } from "../../code/adapter/views.ts";
import { HOLE, type Text } from "../../code/ir/text.ts";
import { plural, singular } from "../../formats/inflection.ts";
import { actionOf } from "./rails_controllers.ts";
import {
  belowMember,
  given,
  nearestWith,
  type Options,
  type Place,
  placeIn,
  type Scope,
  segmentOf,
  withOptions,
} from "./rails_scope.ts";

const ACTIONS = [
  ["index", "collection", ["GET"]],
  ["create", "collection", ["POST"]],
  ["new", "new", ["GET"]],
  ["edit", "member", ["GET"]],
  ["show", "member", ["GET"]],
  ["update", "member", ["PATCH", "PUT"]],
  ["destroy", "member", ["DELETE"]],
] as const;
/** As a symbol in a part of a resource, one of these adds nothing to the path. */
const CANONICAL = /^(index|create|new|show|update|destroy)$/;
const OPTION = /^(to|as|via|on|controller|action|constraints|defaults|format|path|module|anchor|param|at)$/;

interface Target {
  controller?: string;
  action?: string;
}

function add(scope: Scope, verbs: string[], paths: Text[], target: Target, { site }: Args, cx: Context): void {
  const { controller = scope.controller, action } = target;
  // In a namespace without a controller, the namespace's own name is the controller's.
  const path = controller?.startsWith("/")
    ? controller.slice(1)
    : [...scope.modules, controller].filter(Boolean).join("/");
  cx.routes.add(scope.here, { verbs, paths, site, ...path && action ? actionOf(path, action, cx) : {} });
}

/** The entry of a call such as `get "path" => "controller#action"`, whose key is no option. */
function mappingIn(call: Args): [key: string, value: Operand] | undefined {
  return call.positional.length === 0 ? call.named.find(([name]) => !OPTION.test(name)) : undefined;
}

/** What answers a route: `to`, else the options, else what the path spells. A redirect or a Rack app names none. */
function targetOf(scope: Scope, name: string, to: Operand, options: Options): Target {
  const option = (key: string) => nearestWith(scope, options, key).at(key);
  const controller = options.at("controller").word;
  const destination = to.exists ? to : option("to");
  if (destination.exists) {
    const [first, second] = destination.word?.split("#") ?? [];
    return second ? { controller: first || controller, action: second } : { controller, action: first };
  }
  const action = option("action").word ?? options.at("defaults").get("action").word;
  const spelled = name.replace(/^\/|\(\.:format\)$/g, "").replaceAll("-", "_");
  if (action || !/^[\w/]+$/.test(spelled)) return { controller, action };
  const slash = spelled.lastIndexOf("/");
  return { controller: slash < 0 ? controller : spelled.slice(0, slash), action: spelled.slice(slash + 1) };
}

export function addVerb(outer: Scope, verbs: string[], call: Args, options: Options, cx: Context): void {
  const on = options.at("on").word as Place | undefined;
  const placed = on ? placeIn(outer, on, cx) : belowMember(outer, cx);
  const scope = { ...placed, modules: [...placed.modules, ...options.at("module").words] };
  const [key, mapped] = mappingIn(call) ?? [];
  const names = mapped
    ? [cx.value({ text: key === "?" ? HOLE : [key!] })]
    : call.positional.filter(({ kind }) => kind !== "function" && kind !== "object");
  for (const name of names.length > 0 ? names : [options.at("path")]) {
    const paths = given(options.at("path")) ?? (name.isSymbol ? pathOfAction(scope, name.word!) : name.texts);
    add(scope, verbs, paths, targetOf(scope, name.word ?? "", mapped ?? options.at("to"), options), call, cx);
  }
}

function pathOfAction(scope: Scope, action: string): Text[] {
  const isOwn = scope.place && (scope.place !== "nested" || scope.resource?.isSingular);
  return [[isOwn && CANONICAL.test(action) ? "" : segmentOf(scope, action)]];
}

export function addRoot(outer: Scope, verbs: string[], call: Args, options: Options, cx: Context): void {
  const scope = outer.place ? outer : placeIn(outer, "collection", cx);
  add(scope, verbs, [[""]], targetOf(scope, "", call.at("to", 0), options), call, cx);
}

/** The scope of a resource's block. */
export function resourceScope(outer: Scope, name: string, isSingular: boolean, options: Options, cx: Context): Scope {
  const isShallow = options.at("shallow").flag || outer.isShallow;
  const parent = belowMember({ ...outer, isShallow }, cx);
  // The limits of a resource are not handed down to those inside it.
  const handedDown: Options = {
    at: (...names) => options.at(...names.filter((it) => it !== "only" && it !== "except")),
  };
  const scope = withOptions(parent, handedDown, cx);
  const id = options.at("param").word ?? "id";
  const nestedId = `${singular(options.at("as").word ?? name)}_${id}`;
  return {
    ...scope,
    resource: { paths: given(options.at("path")) ?? [[name]], isSingular, id, nestedId },
    place: undefined,
    controller: options.at("controller").word ?? (isSingular ? plural(name) : name),
    inShallowResource: scope.inShallowResource || scope.isShallow,
  };
}

/** Adds the standard actions that a resource's options leave. */
export function addActions(scope: Scope, call: Args, options: Options, cx: Context): void {
  const limits = nearestWith(scope, options, "only", "except");
  const only = limits.at("only").kind === "absent" ? undefined : limits.at("only").words;
  const isApiOnly = cx.setting(cx.projectOf(cx.file), "config.api_only") === "true";
  const omitted = [
    ...limits.at("except").words,
    ...scope.resource?.isSingular ? ["index"] : [],
    ...isApiOnly && !only ? ["new", "edit"] : [],
  ];
  for (const [action, place, verbs] of ACTIONS) {
    if (omitted.includes(action) || only?.includes(action) === false) continue;
    const inner = placeIn(scope, place, cx);
    add(inner, [...verbs], pathOfAction(inner, action), { action }, call, cx);
  }
}
