import { type Adapter, type Api, type Context, each, type Program } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Call } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { singular } from "../../formats/inflection.ts";
import { perVerb } from "../shared/handlers.ts";
import { COLON_AND_PARENTHESES } from "../shared/path_syntax.ts";
import { isBuiltOn, runBlockAs, runBody } from "./classes.ts";
import { RACK_RULES, RACK_TRIGGER, reportUnseenMount, routerOf } from "./rack.ts";

/** `:` stands for a member's parameter. */
const ACTIONS = [
  ["index", "GET", ""],
  ["create", "POST", ""],
  ["new", "GET", "/new"],
  ["show", "GET", ":"],
  ["edit", "GET", ":/edit"],
  ["update", "PATCH", ":"],
  ["destroy", "DELETE", ":"],
] as const;

function add(self: Router, verb: string, paths: Text[], call: Args, cx: Context): void {
  cx.routes.add(self, { verbs: [verb], paths, site: call.site, handler: call.at("to").word });
}

function addResources(self: Router, call: Call, cx: Context): void {
  const name = call.at(0).word;
  if (!name) return cx.gap("computed routes", "The name of this resource is not known", call.site);
  const isSingular = call.name === "resource";
  const router = cx.routes.group(self, [[call.at("path").word ?? name]]);
  const [only, omitted] = [call.at("only"), [...call.at("except").words, ...isSingular ? ["index"] : []]];
  for (const [action, verb, path] of ACTIONS) {
    if (omitted.includes(action) || (only.exists && !only.words.includes(action))) continue;
    const paths = [[path.replace(":", isSingular ? "" : "/:id")]];
    cx.routes.add(router, {
      verbs: [verb],
      paths,
      site: call.site,
      handler: `${call.at("to").word ?? name}.${action}`,
    });
  }
  runBlockAs(routes, cx.routes.group(router, [[isSingular ? "" : `:${singular(name)}_id`]]), call, cx);
}

/** A slice without a block has a file of routes of its own. */
function addSlice(self: Router, call: Call, cx: Context): void {
  const router = cx.routes.group(self, call.prefixes("at"));
  if (call.at(-1).kind === "function") return runBlockAs(routes, router, call, cx);
  const files = cx.files(cx.projectOf(cx.file), `slices/${call.at(0).word}/config/routes.rb`);
  const types = files.flatMap((file) => cx.classesOf(file)).filter((it) => isBuiltOn(it, "Hanami"));
  for (const type of types) runBody(type, cx.handle(routes, router));
  if (types.length === 0) cx.gap("computed routes", "The routes of this slice were not found", call.site);
}

const routes: Api<Router> = {
  create: (cx) => cx.routes.router(COLON_AND_PARENTHESES, { isApp: true }),
  methods: {
    ...perVerb((verb) => (self, call, cx) => add(self, verb, call.at(0).texts, call, cx)),
    root: (self, call, cx) => add(self, "GET", [["/"]], call, cx),
    redirect: (self, call, cx) =>
      void cx.routes.add(self, { verbs: ["GET"], paths: call.at(0).texts, site: call.site }),
    scope: (self, call, cx) => runBlockAs(routes, cx.routes.group(self, call.prefixes(0)), call, cx),
    ...each("resources resource", addResources),
    slice: addSlice,
    define: (self, call, cx) => runBlockAs(routes, self, call, cx),
    mount: (_, call, cx) => reportUnseenMount(call, cx),
    "*": (_, __, cx) => cx.value(),
  },
};

function scan(program: Program, cx: Context): void {
  const types = program.classesExtending("Routes", "API").filter((it) => isBuiltOn(it, "Hanami"));
  for (const type of types.filter(({ site }) => !/(^|\/)slices\//.test(site.file))) {
    runBody(type, cx.handle(routes, routerOf(type, COLON_AND_PARENTHESES, true, cx)));
  }
  for (const project of program.projects) {
    for (const file of cx.files(project, "apps/*/config/routes.rb")) {
      cx.gap("unread routes", "The routes of Hanami 1 are not read", { file, line: 1 });
    }
  }
}

export const hanami: Adapter = {
  name: "Hanami",
  docs: "https://guides.hanamirb.org/v2.3/routing/overview",
  finds: ["endpoints"],
  packages: /^hanami(-api)?$/,
  imports: /< Hanami::(Routes|API)\b/,
  triggers: RACK_TRIGGER,
  apis: [routes],
  rules: RACK_RULES,
  scan,
};
