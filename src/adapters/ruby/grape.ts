import { type Adapter, type Api, type Context, each, type Program } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import type { Parameter } from "../../inventory/types.ts";
import { perVerb, verbsIn } from "../shared/handlers.ts";
import { COLON_AND_PARENTHESES } from "../shared/path_syntax.ts";
import { isBuiltOn, joinedPaths, mountedIn, RACK_RULES, RACK_TRIGGER, routerOf, runBody } from "./rack.ts";

/** What a namespace or a mounted API inherits. A path is the mount's, the prefix, the version, then the namespace. */
interface Settings {
  /** Absent while the classes are only searched for what they mount. */
  router?: Router;
  prefix: Text[];
  versions: Text[];
  namespace: Text[];
  parameters: Parameter[];
  /** The APIs around this one, and all that were mounted so far. */
  around: string[];
  mounted: Set<string>;
  /** What `desc` and `params` said of the next route or namespace. */
  next?: { description?: string; parameters?: Parameter[] };
}

const NO_PATH: Text[] = [[""]];

function pathsOf(argument: Operand): Text[] {
  return argument.kind === "function" || argument.kind === "absent" ? NO_PATH : argument.texts;
}

/** Gives a namespace or a route what was said of it. */
function takeNext(self: Settings): Settings & { description?: string } {
  const { description, parameters = [] } = self.next ?? {};
  self.next = undefined;
  return { ...self, description, parameters: [...self.parameters, ...parameters] };
}

function addRoute(self: Settings, verbs: string[], path: Operand, { site }: Args, cx: Context): void {
  const { router, prefix, versions, namespace, description, parameters } = takeNext(self);
  // The parameters of other requests are in the body.
  const inQuery = /^(GET|HEAD|DELETE)$/.test(verbs[0]!) ? parameters : [];
  const inputs = (names: string[]) => ({ parameters: inQuery.filter(({ name }) => !names.includes(name)) });
  const paths = joinedPaths([prefix, versions, namespace, pathsOf(path)]);
  if (router) cx.routes.add(router, { verbs, paths, site, description, inputs });
}

function runBlock(self: Settings, call: Args, cx: Context): void {
  if (call.at(-1).kind === "function") call.at(-1).invoke([], cx.handle(api, self));
}

function nest(self: Settings, paths: Text[], call: Args, cx: Context): void {
  runBlock({ ...takeNext(self), namespace: joinedPaths([self.namespace, paths]) }, call, cx);
}

function mount(self: Settings, call: Args, cx: Context): void {
  const { type, path } = mountedIn(call, cx);
  if (!type || !isBuiltOn(type, "Grape")) {
    return cx.gap("routes in a library", "The routes that this mount adds are not listed", call.site);
  }
  if (self.around.includes(type.qualifiedName)) return;
  self.mounted.add(type.qualifiedName);
  if (!self.router) return;
  const router = cx.routes.group(self.router, pathsOf(path));
  runBody(type, cx.handle(api, { ...self, router, around: [...self.around, type.qualifiedName], next: undefined }));
}

/** The block of `params`. What is nested in a parameter is no parameter itself. */
const declared: Api<Parameter[]> = {
  create: () => [],
  methods: each("requires optional", (self: Parameter[], call: Args) => {
    const type = call.at("type").exists ? call.at("type").label : undefined;
    for (const name of call.positional.flatMap(({ word }) => word ?? [])) {
      self.push({ name, in: "query", type, required: call.name === "requires" });
    }
  }),
};

const api: Api<Settings> = {
  create: () => ({
    prefix: NO_PATH,
    versions: NO_PATH,
    namespace: NO_PATH,
    parameters: [],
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
      if (call.at(-1).kind === "function") runBlock({ ...self, versions }, call, cx);
      else self.versions = versions;
    },
    desc: (self, call) => void (self.next = { ...self.next, description: call.at(0).word }),
    params(self, call, cx) {
      const parameters = self.next?.parameters ?? [];
      call.at(-1).invoke([], cx.handle(declared, parameters));
      self.next = { ...self.next, parameters };
    },
    mount,
    // A concern's `included` block runs in the class that includes it.
    include: (self, call, cx) => runBody(call.at(0).declaration, cx.handle(api, self)),
    included: runBlock,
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
  apis: [api, declared],
  rules: RACK_RULES,
  scan,
};
