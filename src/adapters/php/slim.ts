import { type Adapter, type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { Guard, Verdict } from "../../code/adapter/contract.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { wordOf } from "../../code/ir/text.ts";
import { guardsIn, perVerb, verbsIn } from "../shared/handlers.ts";
import { BRACES_AND_BRACKETS, keepingSlash } from "../shared/path_syntax.ts";
import { handlerOf } from "./callables.ts";
import { contractWith } from "./contract/mod.ts";

const SYNTAX = keepingSlash(BRACES_AND_BRACKETS);
const route: Api<Route> = {
  create: () => ({ verbs: [], paths: [], site: { file: "", line: 1 } }),
  methods: { add: (self, call) => void self.guards!.unshift(call.at(0)) },
};

function add(self: Router, verbs: string[], path: Operand, call: Call, cx: Context): Operand {
  const handler = handlerOf(call.at(-1), cx);
  return cx.handle(
    route,
    cx.routes.add(self, {
      ...contractWith(),
      verbs,
      paths: path.texts,
      site: call.site,
      handler,
      guards: [],
    }),
  );
}

function addMiddleware(self: Router, call: Call, cx: Context): void {
  cx.routes.use(self, { guards: guardsIn([call.at(0)]), toAll: true });
}

/** What starts with nothing written is the folder that a deployment chooses. The known forms stand for the others. */
function setBasePath(self: Router, call: Call): void {
  const written = call.at(0).texts.filter((text) => /^\/?\w/.test(wordOf(text.slice(0, 1)) ?? ""));
  const known = written.filter((text) => wordOf(text) !== undefined);
  if (written.length > 0) self.prefixes = known.length > 0 ? known : written;
}

/** Tuupola's middleware takes the paths that it covers and those that it spares. */
function judge(guard: Guard): Verdict | undefined {
  if (typeof guard === "string" || !("kind" in guard) || guard.kind !== "library") return undefined;
  if (!/(Jwt|HttpBasic)Authentication/.test(guard.origin ?? "")) {
    return /^Slim\./.test(guard.origin ?? "") ? "unrelated" : undefined;
  }
  return ["path", "ignore", "passthrough", "rules"].some((it) => guard.chain[0]?.at(it).exists)
    ? "unknown"
    : "requires";
}

const app: Api<Router> = {
  madeBy: ["AppFactory.create", "AppFactory.createFromContainer", "Slim.App", "Bridge.create"],
  types: ["Slim.App", "RouteCollectorProxy", "RouteCollectorProxyInterface"],
  create: (cx, _, origin = "") => cx.routes.router(SYNTAX, { isApp: !origin.includes("Proxy") }),
  adopts: (call) =>
    call.positional.length === 2 && /^[/[]/.test(call.at(0).word ?? "") && /function|class|list/.test(call.at(1).kind),
  methods: {
    ...perVerb((verb) => (self, call, cx) => add(self, [verb], call.at(0), call, cx)),
    any: (self, call, cx) => add(self, ["ANY"], call.at(0), call, cx),
    map: (self, call, cx) => add(self, verbsIn(call.at(0)), call.at(1), call, cx),
    redirect: (self, call, cx) =>
      cx.handle(route, cx.routes.add(self, { verbs: ["GET"], paths: call.at(0).texts, site: call.site, guards: [] })),
    group(self, call, cx) {
      const group = cx.handle(app, cx.routes.group(self, call.at(0).texts));
      // Before version 4, the closure had the application as `$this`.
      call.at(1).invoke([group], group);
      return group;
    },
    ...each("add addMiddleware", addMiddleware),
    setBasePath,
    getContainer: (_self, _call, cx) => cx.value(),
  },
};

export const slim: Adapter = {
  name: "Slim",
  docs: "https://www.slimframework.com/docs/v4/objects/routing.html",
  finds: ["endpoints"],
  packages: /^slim\/slim$/,
  imports: /\bSlim\\(App|Factory)/,
  triggers: /AppFactory::create|new \\?(?:Slim\\)?App\(|\$(?:app|group)->(?:get|post|put|patch|delete|any|map|group)\(/,
  apis: [app, route],
  security: { judge, seesAll: true },
};
