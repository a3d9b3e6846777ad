import { plural, singular } from "../../formats/inflection.ts";
import { folderOf, joinPath } from "../../fs/paths.ts";
import { HOLE, type Text } from "../../ir/text.ts";
import type { Router } from "../../model/facts.ts";
import { perVerb, verbsIn } from "../../model/handlers.ts";
import { type Api, type Context, each, type Model } from "../../model/model.ts";
import { COLON_AND_PARENTHESES } from "../../model/path_syntax.ts";
import type { Call, Operand } from "../../model/views.ts";
import { actionOf } from "./rails_controllers.ts";

/** The state of the mapper inside a block. */
interface Scope {
  /** Where a verb goes, unless `on:` says otherwise. */
  here: Router;
  /** Where the members of a shallow resource go: inside the namespaces, outside the resources. */
  outer: Router;
  member?: Router;
  collection?: Router;
  new?: Router;
  modules: string[];
  controller?: string;
  isShallow?: boolean;
  /** `only` and `except` of an enclosing `scope`. */
  limits?: Call;
}

/** Blocks change the scope of one mapper, as they do in Rails, so that concerns and drawn files see it. */
interface Mapper {
  scope: Scope;
  concerns: Map<string | undefined, Operand>;
}

const ACTIONS = [
  ["index", "collection", ["GET"], ""],
  ["create", "collection", ["POST"], ""],
  ["new", "collection", ["GET"], "new"],
  ["edit", "member", ["GET"], "edit"],
  ["show", "member", ["GET"], ""],
  ["update", "member", ["PATCH", "PUT"], ""],
  ["destroy", "member", ["DELETE"], ""],
] as const;
const OPTION = /^(to|as|via|on|controller|action|constraints|defaults|format|path|module|anchor|param|at)$/;

function within(self: Mapper, changes: Partial<Scope>, run: () => void): void {
  const outer = self.scope;
  self.scope = { ...outer, ...changes };
  run();
  self.scope = outer;
}

function block(self: Mapper, call: Call, cx: Context): () => void {
  return () => void (call.at(-1).kind === "function" && call.at(-1).invoke([], cx.handle(mapper, self)));
}

function add(
  { modules, controller }: Scope,
  router: Router,
  verbs: string[],
  paths: Text[],
  target: string | undefined,
  call: Call,
  cx: Context,
): void {
  const [named, action = named] = target?.split("#") ?? [];
  const holder = target?.includes("#") && named ? named : call.at("controller").word ?? controller;
  // In a namespace without a controller, the namespace's own name is the controller's.
  const path = holder?.startsWith("/") ? holder.slice(1) : [...modules, ...holder ? [holder] : []].join("/");
  cx.routes.add(router, { verbs, paths, site: call.site, ...path && action ? actionOf(path, action, cx) : {} });
}

function addVerb({ scope }: Mapper, verbs: string[], call: Call, cx: Context): void {
  // In `get "path" => "controller#action"` the path is a key.
  const [key, mapped] = call.positional.length === 0 ? call.named.find(([name]) => !OPTION.test(name)) ?? [] : [];
  const paths = call.at("path").exists
    ? call.at("path").texts
    : key !== undefined
    ? [key === "?" ? HOLE : [key]]
    : call.positional.filter(({ kind }) => kind !== "function").flatMap(({ texts }) => texts);
  const written = (key ?? call.at(0).word ?? "").replace(/^\//, "");
  const to = mapped ?? call.at("to");
  const implied = scope.controller || call.at("controller").exists ? written : written.replace(/\/(\w+)$/, "#$1");
  const target = to.exists
    ? to.word
    : call.at("action").word ?? (/^[\w/#-]+$/.test(implied) ? implied.replaceAll("-", "_") : undefined);
  const place = call.at("on").word as "member" | "collection" | "new" | undefined;
  add(scope, (place && scope[place]) || scope.here, verbs, paths, target, call, cx);
}

function addResource(self: Mapper, name: string, call: Call, cx: Context): void {
  const { scope } = self;
  const isSingular = call.name === "resource";
  const paths = call.at("path").exists ? call.at("path").texts : [[name]];
  const isShallow = call.at("shallow").flag ?? scope.isShallow;
  const id = call.at("param").word ?? "id";
  const collection = cx.routes.group(scope.here, paths);
  const base = isShallow && !isSingular ? cx.routes.group(scope.outer, paths) : collection;
  const places = {
    collection,
    member: isSingular ? collection : cx.routes.group(base, [[`:${id}`]]),
    new: cx.routes.group(collection, [["new"]]),
  };
  const here = isSingular ? collection : cx.routes.group(base, [[`:${singular(call.at("as").word ?? name)}_${id}`]]);
  const controller = call.at("controller").word ?? (isSingular ? plural(name) : name);
  const limits = call.at("only", "except").exists ? call : scope.limits;
  const [only, except] = [limits?.at("only"), limits?.at("except").words ?? []];
  const omitted = [...except, ...isSingular ? ["index"] : [], ...isApiOnly(cx) && !only?.exists ? ["new", "edit"] : []];
  within(
    self,
    { ...places, here, controller, isShallow, modules: [...scope.modules, ...call.at("module").words] },
    () => {
      block(self, call, cx)();
      for (const concern of call.at("concerns").words) self.concerns.get(concern)?.invoke([], cx.handle(mapper, self));
      for (const [action, place, verbs, suffix] of ACTIONS) {
        const isWanted = (!only?.exists || only.words.includes(action)) && !omitted.includes(action);
        if (isWanted) {
          add(
            self.scope,
            places[place],
            [...verbs],
            [[call.at("path_names").get(suffix).word ?? suffix]],
            action,
            call,
            cx,
          );
        }
      }
    },
  );
}

function isApiOnly(cx: Context): boolean {
  return cx.setting(cx.projectOf(cx.file), "config.api_only") === "true";
}

function enterScope(self: Mapper, call: Call, cx: Context): void {
  const { scope } = self;
  const isNamespace = call.name === "namespace";
  const paths = call.prefixes("path", 0);
  const guards = /^(authenticated?|constraints)$/.test(call.name)
    ? [call.written.replace(/(, )?…\)$/, ")").replace("()", "")]
    : [];
  const nest = (parent: Router) =>
    cx.routes.group(parent, isNamespace || call.name === "scope" ? paths : [[""]], { guards });
  const here = nest(scope.here);
  within(self, {
    here,
    outer: scope.outer === scope.here ? here : isNamespace ? nest(scope.outer) : scope.outer,
    modules: [
      ...scope.modules,
      ...call.at("module").exists || !isNamespace ? call.at("module").words : call.at(0).words,
    ],
    controller: (call.name === "controller" ? call.at(0) : call.at("controller")).word ??
      (isNamespace ? undefined : scope.controller),
    isShallow: call.name === "shallow" || (call.at("shallow").flag ?? scope.isShallow),
    limits: call.at("only", "except").exists ? call : scope.limits,
  }, block(self, call, cx));
}

const mapper: Api<Mapper> = {
  madeBy: ["routes.draw", "routes.append", "routes.prepend"],
  create(cx, call, origin = "") {
    const here = cx.routes.router(COLON_AND_PARENTHESES, { isApp: !/Engine\./.test(origin) });
    const self = { scope: { here, outer: here, modules: [] }, concerns: new Map() };
    if (call) block(self, call, cx)();
    return self;
  },
  methods: {
    ...perVerb((verb) => (self, call, cx) => addVerb(self, [verb], call, cx)),
    match: (self, call, cx) => addVerb(self, verbsIn(call.at("via"), ["ANY"]), call, cx),
    root: ({ scope }, call, cx) => add(scope, scope.here, ["GET"], [[""]], call.at("to", 0).word, call, cx),
    ...each("resources resource", (self: Mapper, call: Call, cx: Context) => {
      for (const name of call.positional.filter(({ kind }) => kind !== "function" && kind !== "object")) {
        if (name.word === undefined) cx.gap("The name of this resource is not known", call.site);
        else addResource(self, name.word, call, cx);
      }
    }),
    ...each(
      "member collection new",
      (self: Mapper, call: Call, cx: Context) =>
        within(self, { here: self.scope[call.name as "member"] ?? self.scope.here }, block(self, call, cx)),
    ),
    ...each(
      "namespace scope controller shallow constraints defaults authenticate authenticated unauthenticated devise_scope as with_options nested",
      enterScope,
    ),
    concern: (self, call) => void self.concerns.set(call.at(0).word, call.at(-1)),
    concerns(self, call, cx) {
      for (const name of call.positional.flatMap(({ words }) => words)) {
        self.concerns.get(name)?.invoke([], cx.handle(mapper, self));
      }
    },
    draw(self, call, cx) {
      const config = folderOf(cx.file).replace(/(^|\/)config\/routes(\/|$)/, "$1config");
      cx.include(joinPath(config, "routes", `${call.at(0).word}.rb`), cx.handle(mapper, self));
    },
    ...each(
      "mount devise_for use_doorkeeper",
      (_self: Mapper, call: Call, cx: Context) =>
        cx.gap(`The routes that this ${call.name} adds are in a library or an engine, and are not listed`, call.site),
    ),
    ...each("redirect direct resolve", (_self: Mapper, _call: Call, cx: Context) => cx.value()),
  },
};

export const rails: Model = {
  name: "Ruby on Rails",
  docs: "https://guides.rubyonrails.org/routing.html",
  finds: ["endpoints"],
  packages: /^(rails|railties)$/,
  imports: /\.routes\.draw\b/,
  triggers: /\.routes\.(?:draw|append|prepend)\b/,
  apis: [mapper],
};
