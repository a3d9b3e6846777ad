// Roda's routes are a tree of blocks that runs for each request. Every branch is entered once.
import { type Adapter, type Api, type Context, each, type Program } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import { HOLE, type Text } from "../../code/ir/text.ts";
import type { Evidence } from "../../inventory/types.ts";
import { pathsIn, perVerb, verbsIn } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { isRoda } from "./classes.ts";
import { joinedPaths, RACK_RULES, RACK_TRIGGER, routerOf } from "./rack.ts";

const MAX_DEPTH = 24;
const LEADS_ELSEWHERE = "run multi_run hash_routes hash_paths route rodauth";
const BRANCHING = "on is get post put patch delete hash_branches multi_route run";

/** What a block knows of the requests that reach it. */
interface Branch {
  router: Router;
  paths: Text[];
  verbs?: string[];
  site: Evidence;
  depth: number;
  /** The number of routes below it so far. */
  routes: number;
}

/** One object stands for the request in all blocks, so it holds the branch at hand. */
interface Request {
  branch: Branch;
  /** The calls of `hash_branch` and `route` that name a branch, in all files. */
  named: Call[];
}

type Step = Pick<Args, "name" | "site">;

/** A class, a symbol or a pattern captures a segment. A test of something else adds nothing to the path. */
function segmentsOf(matcher: Operand, names: string[]): Text[] {
  const capture = () => names.shift() ?? "parameter";
  if (matcher.kind === "list") return alternativesOf(matcher.elements, names);
  const all = matcher.entries.find(([key]) => key === "all")?.[1];
  if (all) return joinedPaths([[[""]], ...all.elements.map((it) => segmentsOf(it, names))]);
  if (matcher.kind === "text" && !matcher.isSymbol) return matcher.texts;
  if (matcher.isSymbol || /^(String|Integer)$/.test(matcher.name)) return [[`:${capture()}`]];
  if (matcher.is("RegExp")) return pathsIn(matcher).map((it) => /^[\w/-]+$/.test(it.join("")) ? it : [`:${capture()}`]);
  if (matcher.kind === "scalar" || matcher.kind === "object" || matcher.name.endsWith("?")) return [[""]];
  // What gives the block an argument has captured it.
  return names.length > 0 ? [[`:${capture()}`]] : [HOLE];
}

/** Whichever matcher of a list fits gives the block the same arguments. Here a string is captured too. */
function alternativesOf(matchers: Operand[], names: string[]): Text[] {
  const offered = [...names];
  return matchers.flatMap((matcher) => {
    const left = offered.slice(matcher.kind === "text" && !matcher.isSymbol ? 1 : 0);
    const segments = segmentsOf(matcher, left);
    names.splice(0, names.length - left.length);
    return segments;
  });
}

function branchOf({ branch }: Request, call: Args, verb?: string): Branch {
  const names = call.at(-1).declaration?.parameters.map(({ name }) => name) ?? [];
  const matchers = call.positional.filter(({ kind }) => kind !== "function");
  const segments = [...matchers, ...call.named.find(([key]) => key === "all")?.[1].elements ?? []].map((it) =>
    segmentsOf(it, names)
  );
  const verbs = verb ? [verb] : verbsIn(call.at("method"), branch.verbs);
  return {
    ...branch,
    paths: joinedPaths([branch.paths, ...segments]),
    verbs,
    site: call.site,
    depth: branch.depth + 1,
    routes: 0,
  };
}

function addRoute(self: Request, { router, paths, verbs }: Branch, { site }: Args, cx: Context): void {
  self.branch.routes++;
  cx.routes.add(router, { verbs: verbs?.length ? verbs : ["ANY"], paths, site });
}

/** Runs a block, which is a route itself where none is inside it. */
function enter(self: Request, inner: Branch, call: Args, args: Operand[], cx: Context): void {
  const [outer, block] = [self.branch, call.at(-1)];
  self.branch = inner;
  if (block.kind === "function" && inner.depth < MAX_DEPTH) block.invoke(args);
  self.branch = outer;
  outer.routes += inner.routes;
  if (inner.routes === 0) addRoute(self, inner, call, cx);
}

/** With a matcher, a verb takes the whole path. Without one, more branches may follow. */
function onVerb(verb: string) {
  return (self: Request, call: Call, cx: Context) => {
    const inner = branchOf(self, call, verb);
    const mayBranch = call.positional.length === 1 && call.at(0).declaration?.uses(BRANCHING);
    if (mayBranch) enter(self, inner, call, [], cx);
    else addRoute(self, inner, call, cx);
  };
}

/** `hash_branch(:namespace, "segment")` and `route("segment", :namespace)` may both leave the namespace out. */
function enterNamed(self: Request, step: Step, given: string | undefined, cx: Context): void {
  const isHashed = step.name === "hash_branches";
  const wanted = given ?? (isHashed ? matchedPath(self) : "");
  const before = self.branch.routes;
  for (const named of self.named.filter(({ name }) => (name === "hash_branch") === isHashed)) {
    const words = named.positional.filter(({ kind }) => kind !== "function").map(({ word }) => word);
    const [segment, namespace] = isHashed ? words.toReversed() : words;
    if (segment === undefined || (namespace ?? "") !== wanted) continue;
    const paths = joinedPaths([self.branch.paths, [[segment]]]);
    enter(
      self,
      { ...self.branch, paths, depth: self.branch.depth + 1, routes: 0 },
      named,
      [cx.handle(request, self)],
      cx,
    );
  }
  if (self.branch.routes === before) unread(self, step, cx);
}

function matchedPath({ branch }: Request): string {
  return branch.paths[0]!.join("").replace(/\/+/g, "/").replace(/\/$/, "");
}

function unread(self: Request, call: Step, cx: Context): void {
  self.branch.routes++;
  cx.gap("unread routes", `The routes that this ${call.name} leads to are not listed`, call.site);
}

/** A call without arguments reads like a member, and is placed at the block that holds it. */
function withoutArguments(
  names: string,
  run: (self: Request, step: Step, cx: Context) => void,
): Api<Request>["fields"] {
  return Object.fromEntries(
    names.split(" ").map((name) => [name, (self: Request, cx: Context) => {
      run(self, { name, site: self.branch.site }, cx);
      return cx.value();
    }]),
  );
}

const request: Api<Request> = {
  create: () => undefined!,
  fields: {
    ...withoutArguments("hash_branches multi_route", (self, step, cx) => enterNamed(self, step, undefined, cx)),
    ...withoutArguments(LEADS_ELSEWHERE, unread),
  },
  methods: {
    ...perVerb(onVerb),
    ...each("on is", (self: Request, call: Call, cx: Context) => enter(self, branchOf(self, call), call, [], cx)),
    root: (self, call, cx) => addRoute(self, { ...self.branch, verbs: ["GET"] }, call, cx),
    ...each(
      "hash_branches multi_route",
      (self: Request, call: Call, cx: Context) => enterNamed(self, call, call.at(0).word, cx),
    ),
    ...each(LEADS_ELSEWHERE, unread),
    // The project's own matchers mostly test something other than the path.
    "*"(_, call, cx) {
      if (call.at(-1).kind === "function" && call.at(-1).declaration?.uses(BRANCHING)) call.at(-1).invoke();
      return cx.value();
    },
  },
};

function scan(program: Program, cx: Context): void {
  const types = program.classesExtending("Roda").filter(isRoda);
  const isNamed = ({ positional }: Args) => positional.length > 1 && positional.at(-1)!.kind === "function";
  const named = types.length > 0 ? program.callsOf("hash_branch route").filter(isNamed) : [];
  for (const type of types) {
    for (const route of type.annotated("route").filter((it) => it.at(0).kind === "function")) {
      const branch: Branch = {
        router: routerOf(type, COLON, true, cx),
        paths: [[""]],
        site: route.site,
        depth: 0,
        routes: 0,
      };
      route.at(0).invoke([cx.handle(request, { branch, named })], type.instance);
      // A block that was passed by may still be run, outside its branch.
      branch.paths = [HOLE];
    }
  }
}

export const roda: Adapter = {
  name: "Roda",
  docs: "https://roda.jeremyevans.net/rdoc/files/README_rdoc.html",
  finds: ["endpoints"],
  packages: /^roda$/,
  imports: /< (?:::)?Roda$/,
  triggers: RACK_TRIGGER,
  apis: [request],
  rules: RACK_RULES,
  scan,
};
