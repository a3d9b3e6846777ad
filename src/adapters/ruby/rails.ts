import { type Adapter, type Api, type Context, each, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { folderOf, joinPath } from "../../folder/paths.ts";
import { snakeCase } from "../../formats/inflection.ts";
import { perVerb, verbsIn } from "../shared/handlers.ts";
import { COLON_AND_PARENTHESES } from "../shared/path_syntax.ts";
import { isBuiltOn, isRoda } from "./classes.ts";
import { joinedPaths, mountedIn, rackMount, reportUnseenMount } from "./rack.ts";
import { deviseFor, useDoorkeeper } from "./rails_libraries.ts";
import { addActions, addRoot, addVerb, resourceScope } from "./rails_routes.ts";
import {
  belowMember,
  given,
  nearestWith,
  type Options,
  type Place,
  placeIn,
  type Scope,
  withOptions,
} from "./rails_scope.ts";
import { rubySecurity } from "./security.ts";

/** Methods that may be called among routes, and that declare none. */
const DECLARES_NOTHING =
  /^(redirect|direct|resolve|default_url_options=?|require\w*|load|puts|warn|include|Array|\w+\?)$/;

/** Blocks change the scope of one mapper, as they do in Rails, so that concerns and drawn files see it. */
interface Mapper {
  scope: Scope;
  /** The options of each enclosing `with_options`, the nearest first. */
  merged: Options[];
  concerns: Map<string | undefined, Operand>;
  /** Absent for the application's routes. */
  engine?: Engine;
}

/** An engine's name as it is written, and the file that draws on it. */
interface Engine {
  name: string;
  file: string;
}

type Method = (self: Mapper, call: Call, cx: Context) => void;

function within(self: Mapper, changes: Partial<Pick<Mapper, "scope" | "merged">>, run: () => void): void {
  const { scope, merged } = self;
  Object.assign(self, changes);
  run();
  Object.assign(self, { scope, merged });
}

function runBlock(self: Mapper, call: Call, cx: Context): void {
  const handle = cx.handle(mapper, self);
  if (call.at(-1).kind === "function") call.at(-1).invoke([handle], handle);
}

/** A method that runs its block in another scope. */
function entering(scopeOf: (scope: Scope, call: Call, options: Options, cx: Context) => Scope): Method {
  return (self, call, cx) =>
    within(self, { scope: scopeOf(self.scope, call, optionsOf(self, call), cx) }, () => runBlock(self, call, cx));
}

function optionsOf({ merged }: Mapper, call: Call): Options {
  return { at: (...names) => [call, ...merged].map((it) => it.at(...names)).find(({ exists }) => exists) ?? call.at() };
}

const match: Method = (self, call, cx) => {
  const options = optionsOf(self, call);
  const via = nearestWith(self.scope, options, "via").at("via");
  addVerb(self.scope, verbsIn(via, ["ANY"]), call, options, cx);
};

function useConcerns(self: Mapper, names: string[], options: [string, Operand][], call: Call, cx: Context): void {
  for (const concern of names.map((name) => self.concerns.get(name))) {
    if (concern?.kind === "function") concern.invoke([cx.value(new Map(options))], cx.handle(mapper, self));
    else cx.gap("computed routes", "The routes of this concern are not known", call.site);
  }
}

const addResources: Method = (self, call, cx) => {
  const options = optionsOf(self, call);
  for (const { word } of call.positional.filter(({ kind }) => kind !== "function" && kind !== "object")) {
    if (word === undefined) return cx.gap("computed routes", "The name of this resource is not known", call.site);
    within(self, { scope: resourceScope(self.scope, word, call.name === "resource", options, cx) }, () => {
      runBlock(self, call, cx);
      useConcerns(self, options.at("concerns").words, [], call, cx);
      addActions(self.scope, call, options, cx);
    });
  }
};

/** Several arguments are the segments of one path. */
function pathsOfScope(call: Call, options: Options): Text[] | undefined {
  const segments = call.positional.filter(({ kind }) => !/^(function|object|absent)$/.test(kind));
  return segments.length > 0 ? joinedPaths(segments.map(({ texts }) => texts)) : given(options.at("path"));
}

function namespaceScope(outer: Scope, call: Call, options: Options, cx: Context): Scope {
  const parent = belowMember(outer, cx);
  // Unlike a scope, a namespace is a part of shallow paths also inside a resource.
  const scope = withOptions({ ...parent, place: undefined }, options, cx, call.prefixes("path", 0));
  const modules = options.at("module").exists ? scope.modules : [...scope.modules, ...call.at(0).words];
  return { ...scope, place: parent.place, modules };
}

/** The folder of the application or the engine that a file of routes belongs to. */
function rootOf(file: string): string {
  return file.replace(/(^|\/)config\/.*/, "");
}

const draw: Method = (self, call, cx) => {
  const [file] = cx.files(rootOf(cx.file), `config/routes/${call.at(0).word}.rb`);
  if (file) cx.include(file, cx.handle(mapper, self));
  else cx.gap("computed routes", "The file of routes that is drawn here was not found", call.site);
};

/** Runs a block, or the file in `File.read(Rails.root.join("config/routes/a.rb"))`. */
const evaluateFile: Method = (self, call, cx) => {
  if (call.at(-1).kind === "function") return runBlock(self, call, cx);
  const { call: read } = call.at(0);
  const path = read?.at(0).exists ? read.at(0) : (read as Call | undefined)?.receiver;
  const pieces = path?.call?.name === "join" ? path.call.positional.map(({ word }) => word) : [path?.word];
  const files = pieces.includes(undefined) ? [] : cx.files(rootOf(cx.file), pieces.join("/"));
  for (const file of files) cx.include(file, cx.handle(mapper, self));
  if (files.length === 0) cx.gap("computed routes", "The file of routes that is run here was not found", call.site);
};

/** A version in a header adds nothing to the path, and the default one is also served without its own. */
function versionPaths(options: Options): Text[] {
  const path = options.at("path").get("value");
  const isAlsoBare = options.at("default").flag || options.at("header", "parameter").exists;
  return [...path.exists ? path.texts : [], ...isAlsoBare || !path.exists ? [[""]] : []];
}

/** A constraint as a guard. Of its literals only the scope that Devise authenticates is shown: another could be a secret. */
function guardOf({ name, positional, named }: Call): string {
  const isNamed = ({ path }: Operand) => path.length > 0;
  const shown = [
    ...positional.flatMap((it) => isNamed(it) ? it.label : name === "authenticate" && it.word ? `"${it.word}"` : []),
    ...named.filter(([, value]) => isNamed(value)).map(([key, { label }]) => `${key} = ${label}`),
  ];
  return shown.length > 0 ? `${name}(${shown.join(", ")})` : name;
}

const mount: Method = ({ scope }, call, cx) => {
  const { type, path } = mountedIn(call, cx);
  if ((call.at(0).origin ?? call.named[0]?.[0]) === "ActionCable.server") {
    cx.routes.add(scope.here, { verbs: ["WS"], paths: path.texts, site: call.site });
  } else if (type && (isRoda(type) || ["Rails", "Grape", "Sinatra", "Hanami"].some((it) => isBuiltOn(type, it)))) {
    cx.handle(rackMount, { type, parent: belowMember(scope, cx).here, paths: path.texts, site: call.site });
  } else reportUnseenMount(call, cx);
};

/** The modules in which an isolated engine looks for its controllers. Its class may be opened in several files. */
function modulesOfEngine({ name, file }: Engine, cx: Context): string[] {
  const enginesIn = (files: string[]) => files.flatMap((it) => cx.exportsOf(it).get("Engine").declaration ?? []);
  const named = cx.import(name.replaceAll("::", "."), file).declaration;
  const opened = named ? [named, ...enginesIn(cx.files(folderOf(named.site.file), "engine.rb"))] : [];
  const isolated = [...opened, ...enginesIn(cx.files(rootOf(file), "lib/**/engine.rb"))]
    .map((it) => it.annotation("isolate_namespace")).find(Boolean);
  return isolated?.at(0).path.map(snakeCase) ?? [];
}

function mapperFor(engine: Engine | undefined, cx: Context): Mapper {
  const here = cx.routes.router(COLON_AND_PARENTHESES, { isApp: !engine });
  const scope = { here, shallowRoot: here, modules: engine ? modulesOfEngine(engine, cx) : [], inherited: [] };
  return { scope, merged: [], concerns: new Map(), engine };
}

const mapper: Api<Mapper> = {
  madeBy: ["routes.draw", "routes.append", "routes.prepend"],
  create(cx, call, origin = "") {
    const name = call?.path.slice(0, -2).join("::") ?? "";
    const self = mapperFor(/Engine\./.test(origin) ? { name, file: cx.file } : undefined, cx);
    if (call) runBlock(self, call, cx);
    return self;
  },
  methods: {
    ...perVerb((verb): Method => (self, call, cx) => addVerb(self.scope, [verb], call, optionsOf(self, call), cx)),
    match,
    root: (self, call, cx) => addRoot(self.scope, verbsIn(call.at("via"), ["GET"]), call, optionsOf(self, call), cx),
    ...each("resources resource", addResources),
    ...each("member collection new nested", entering((scope, call, _, cx) => placeIn(scope, call.name as Place, cx))),
    namespace: entering(namespaceScope),
    scope: entering((scope, call, options, cx) => withOptions(scope, options, cx, pathsOfScope(call, options))),
    controller: entering((scope, call) => ({ ...scope, controller: call.at(0).word })),
    shallow: entering((scope) => ({ ...scope, isShallow: true })),
    ...each(
      "constraints authenticate authenticated",
      entering((scope, call, _, cx) => withOptions(scope, { at: () => call.at() }, cx, undefined, [guardOf(call)])),
    ),
    ...each("defaults unauthenticated devise_scope as instance_exec", runBlock),
    with_options: (self, call, cx) => within(self, { merged: [call, ...self.merged] }, () => runBlock(self, call, cx)),
    concern: (self, call) => void self.concerns.set(call.at(0).word, call.at(-1)),
    concerns: (self, call, cx) =>
      useConcerns(self, call.positional.flatMap(({ words }) => words), call.named, call, cx),
    extend: (self, call, cx) =>
      void call.at(0).declaration?.member("extended")?.value.invoke([cx.handle(mapper, self)]),
    devise_for: ({ scope }, call, cx) => deviseFor(scope, call, cx),
    use_doorkeeper: ({ scope }, call, cx) => useDoorkeeper(scope, call, cx),
    // https://github.com/bploetz/versionist
    api_version: entering((scope, _, options, cx) => withOptions(scope, options, cx, versionPaths(options))),
    localized: runBlock,
    instance_eval: evaluateFile,
    draw,
    mount,
    "*"(_, call, cx) {
      if (!DECLARES_NOTHING.test(call.name)) {
        cx.gap("unread routes", `The routes that this ${call.name} adds are not listed`, call.site);
      }
      return cx.value();
    },
  },
};

/** Runs the blocks that an engine keeps for later: `routes do` in its class, or `Shop::Engine.add_routes do`. */
function drawKeptBlocks(program: Program, cx: Context): void {
  const draw = (name: string, call: Call) => {
    if (call.at(-1).kind === "function") runBlock(mapperFor({ name, file: call.site.file }, cx), call, cx);
  };
  const holders = program.within((file) => /(config\/routes|engine)\.rb$/.test(file));
  for (const call of holders.callsOf("routes *_routes")) {
    if (call.path.at(-2)?.endsWith("Engine")) draw(call.path.slice(0, -1).join("::"), call);
  }
  for (const type of holders.classesUsing("routes").filter((it) => it.has("class") && isBuiltOn(it, "Rails"))) {
    const own = type.calls("routes draw append prepend").filter(({ path }) => path[0] === "routes");
    for (const call of own) draw(type.qualifiedName.replaceAll(".", "::"), call);
  }
}

/** An engine's routes are in its own folder, or in any file that draws on it by its whole name. */
function mountEngines(cx: Context): void {
  const mappers = cx.statesOf(mapper);
  for (const { type, parent, paths, site } of cx.statesOf(rackMount)) {
    if (!type || !parent || !isBuiltOn(type, "Rails")) continue;
    const drawn = mappers.filter((it) => drawsOn(it, type));
    for (const { scope } of drawn) cx.routes.mount(parent, paths, scope.here, { site });
  }
}

function drawsOn({ engine }: Mapper, type: Declaration): boolean {
  if (!engine) return false;
  const isBeside = type.site.file.startsWith(joinPath(rootOf(engine.file), "lib"));
  return engine.name === type.qualifiedName.replace(".", "::") || (engine.name === "Engine" && isBeside);
}

export const rails: Adapter = {
  name: "Ruby on Rails",
  docs: "https://guides.rubyonrails.org/routing.html",
  finds: ["endpoints"],
  packages: /^(rails|railties)$/,
  imports: /\.routes\.draw\b|Engine\.\w{1,20}_routes do\b/,
  triggers: /\.routes\.(?:draw|append|prepend)\b/,
  apis: [mapper],
  security: rubySecurity,
  rules: [
    rule(
      /^ActiveAdmin\./,
      "routes",
      (call, cx) => cx.gap("routes in a library", "The routes of Active Admin are not listed", call.site),
    ),
  ],
  scan(program, cx) {
    drawKeptBlocks(program, cx);
    mountEngines(cx);
    for (const { word, site } of program.within((file) => file.includes("config/")).valuesOf("relative_url_root")) {
      if (word && word !== "/") cx.gap("prefix", "The routes are listed without this root of the application", site);
    }
  },
};
