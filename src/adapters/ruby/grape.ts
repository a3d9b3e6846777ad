import { type Adapter, type Api, type Context, each, type Program } from "../../code/adapter/adapter.ts";
import type { Check } from "../../code/adapter/contract.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { perVerb, verbsIn } from "../shared/handlers.ts";
import { COLON_AND_PARENTHESES } from "../shared/path_syntax.ts";
import { isBuiltOn, runBlockAs, runBody } from "./classes.ts";
import { type Declared, declaredIn, grapeContract, parameterBlock } from "./contracts/grape.ts";
import { joinedPaths, mountedIn, RACK_RULES, RACK_TRIGGER, reportUnseenMount, routerOf } from "./rack.ts";
import { handlerChecks, rubySecurity, verdictByMethodName, verdictOnFilter } from "./security.ts";

/** What a namespace or a mounted API inherits. A path is the mount's, the prefix, the version, then the namespace. */
interface Settings {
  /** Absent while the classes are only searched for what they mount. */
  router?: Router;
  prefix: Text[];
  versions: Text[];
  namespace: Text[];
  parameters: Declared[];
  /** The blocks of parameters that helpers name. */
  named: Map<string, Operand>;
  /** The calls of `before`, `use` and their kin so far. */
  filters: Args[];
  /** The APIs around this one, and all that were mounted so far. */
  around: string[];
  mounted: Set<string>;
  /** What `desc` and `params` said of the next route or namespace. */
  next?: { description?: Args; parameters?: Declared[] };
}

const NO_PATH: Text[] = [[""]];

function pathsOf(argument: Operand): Text[] {
  return argument.kind === "function" || argument.kind === "absent" ? NO_PATH : argument.texts;
}

/** Gives a namespace or a route what was said of it. */
function takeNext(self: Settings): Settings & { description?: Args } {
  const { description, parameters = [] } = self.next ?? {};
  self.next = undefined;
  return { ...self, description, parameters: [...self.parameters, ...parameters] };
}

function addRoute(self: Settings, verbs: string[], path: Operand, call: Args, cx: Context): void {
  const { router, prefix, versions, namespace, description, parameters, named, filters } = takeNext(self);
  if (!router) return;
  cx.routes.add(router, {
    ...grapeContract(parameters, named, description),
    verbs,
    paths: joinedPaths([prefix, versions, namespace, pathsOf(path)]),
    site: call.site,
    handler: call.at(-1).declaration,
    description: description?.at(0).word,
    checks: (_cx, { handler }) => [...filters.map(checkOf), ...handlerChecks(handler)],
  });
}

/** The methods of helpers are not followed, so a block that calls any with a name of access leaves a doubt. */
function checkOf(filter: Args): Check {
  const block = filter.at(-1).declaration;
  if (filter.name === "use" || filter.name === "auth") {
    return {
      verdict: filter.name === "auth" || /auth|token|jwt/i.test(filter.label) ? "unknown" : "unrelated",
      by: filter.at(0).label,
    };
  }
  if (filter.name.startsWith("http_") || !block) return { verdict: verdictByMethodName(filter.name), by: filter.name };
  const verdict = verdictOnFilter(block, undefined);
  const isInDoubt = verdict === "unrelated" && block.uses("*auth* *! *user* *token* *admin*");
  return { verdict: isInDoubt ? "unknown" : verdict, by: block.code?.ownCalls("*!")[0]?.name ?? filter.name };
}

/** Runs the body of a module of helpers, or a block of them, for the blocks of parameters that it names. */
function addHelpers(self: Settings, call: Args, cx: Context): void {
  const recording = cx.handle(helpers, self.named);
  for (const it of call.positional) {
    if (it.kind === "function") it.invoke([], recording);
    else if (it.declaration?.uses("params")) runBody(it.declaration, recording);
  }
}

const helpers: Api<Settings["named"]> = {
  create: () => new Map(),
  methods: {
    params: (named, call) => void named.set(call.at(0).word ?? "", call.at(-1)),
    "*": (_, __, cx) => cx.value(),
  },
};

function nest(self: Settings, paths: Text[], call: Args, cx: Context): void {
  runBlockAs(api, { ...takeNext(self), namespace: joinedPaths([self.namespace, paths]) }, call, cx);
}

function mount(self: Settings, call: Args, cx: Context): void {
  const { type, path } = mountedIn(call, cx);
  if (!type || !isBuiltOn(type, "Grape")) return reportUnseenMount(call, cx);
  if (self.around.includes(type.qualifiedName)) return;
  self.mounted.add(type.qualifiedName);
  if (!self.router) return;
  const router = cx.routes.group(self.router, pathsOf(path));
  runBody(type, cx.handle(api, { ...self, router, around: [...self.around, type.qualifiedName], next: undefined }));
}

const api: Api<Settings> = {
  create: () => ({
    prefix: NO_PATH,
    versions: NO_PATH,
    namespace: NO_PATH,
    parameters: [],
    named: new Map(),
    filters: [],
    around: [],
    mounted: new Set(),
  }),
  methods: {
    ...perVerb((verb) => (self, call, cx) => addRoute(self, [verb], call.at(0), call, cx)),
    route: (self, call, cx) => addRoute(self, verbsIn(call.at(0), ["ANY"]), call.at(1), call, cx),
    ...each(
      "namespace group resource resources segment",
      (self: Settings, call: Args, cx: Context) => nest(self, pathsOf(call.at(0)), call, cx),
    ),
    route_param: (self, call, cx) => nest(self, call.at(0).texts.map((name) => [":", ...name]), call, cx),
    ...each("scope given mounted", (self: Settings, call: Args, cx: Context) => nest(self, NO_PATH, call, cx)),
    prefix: (self, call) => void (self.prefix = pathsOf(call.at(0))),
    version(self, call, cx) {
      const named = call.positional.filter(({ kind }) => kind !== "function").flatMap(({ texts }) => texts);
      const versions = (call.at("using").word ?? "path") === "path" && named.length > 0 ? named : NO_PATH;
      if (call.at(-1).kind === "function") runBlockAs(api, { ...self, versions }, call, cx);
      else self.versions = versions;
    },
    desc: (self, call) => void (self.next = { ...self.next, description: call }),
    params(self, call, cx) {
      const parameters = [...self.next?.parameters ?? [], ...declaredIn(call.at(-1), self.named, cx)];
      self.next = { ...self.next, parameters };
    },
    helpers: addHelpers,
    ...each(
      "before before_validation after_validation use auth http_basic http_digest",
      (self: Settings, call: Args) => void (self.filters = [...self.filters, call]),
    ),
    mount,
    // A concern's `included` block runs in the class that includes it.
    include: (self, call, cx) => runBody(call.at(0).declaration, cx.handle(api, self)),
    included: (self, call, cx) => runBlockAs(api, self, call, cx),
    "*": (_, __, cx) => cx.value(),
  },
};

function scan(program: Program, cx: Context): void {
  const types = program.classesExtending("API", "Instance").filter((it) => isBuiltOn(it, "Grape"));
  const mounted = new Set<string>();
  const run = (type: Declaration, router?: Router) =>
    runBody(type, cx.handle(api, { ...api.create(cx), router, mounted, around: [type.qualifiedName] }));
  for (const type of types.filter((it) => it.uses("mount"))) run(type);
  for (const type of types.filter((it) => !mounted.has(it.qualifiedName))) {
    const standsAlone = cx.dependency(cx.projectOf(type.site.file), /^(rails|railties)$/) === undefined;
    run(type, routerOf(type, COLON_AND_PARENTHESES, standsAlone, cx));
  }
}

export const grape: Adapter = {
  name: "Grape",
  docs: "https://github.com/ruby-grape/grape#readme",
  finds: ["endpoints"],
  packages: /^grape$/,
  imports: /< (?:::)?Grape::API\b/,
  triggers: RACK_TRIGGER,
  apis: [api, parameterBlock],
  security: rubySecurity,
  rules: RACK_RULES,
  scan,
};
