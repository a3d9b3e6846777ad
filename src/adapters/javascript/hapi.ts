import { type Adapter, type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { Check, Target } from "../../code/adapter/contract.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { guardsIn, routeOf, verbsIn } from "../shared/handlers.ts";
import { BRACES, keepingSlash } from "../shared/path_syntax.ts";
import { remembered } from "../shared/remembered.ts";
import { withDeclared } from "./contracts/declared.ts";
import { partsIn } from "./contracts/validators.ts";
import { NODE_REQUEST_RETURNING_DATA } from "./routing.ts";

const SYNTAX = keepingSlash(BRACES, "ofOwnPath");
const setUpCalls = remembered((project: string, cx) => cx.programIn(project).callsOf("auth::default ext"));

/** A route's `auth`, or else the server's default. https://hapi.dev/api/#route.options.auth */
function checksOf(auth: Operand, cx: Context, target: Target): Check[] {
  if (auth.flag === false) return [{ verdict: "waives", by: "auth: false" }];
  const calls = setUpCalls(target.project, cx);
  const fallback = calls.find(({ name }) => name === "default")?.at(0);
  const extensions = calls.filter((it) =>
    it.name === "ext" && /^on(Request|PreAuth|PostAuth|PreHandler)$/.test(it.at(0).word ?? "")
  );
  const checks = extensions.map((it) => cx.judge(it.at(1), target));
  if (!auth.exists && !fallback) return checks;
  const mode = auth.get("mode").word ?? fallback?.get("mode").word ?? "required";
  return [...checks, {
    verdict: mode === "required" ? "requires" : "accepts",
    by: auth.word ?? fallback?.word ?? "auth",
  }];
}

function strategiesIn(auth: Operand): string[] {
  if (auth.kind === "object") return [auth.get("strategy"), auth.get("strategies")].flatMap(({ words }) => words);
  return auth.kind === "text" ? auth.words : [];
}

function add(self: Router, definition: Operand, call: Call, cx: Context): void {
  const options = definition.get(definition.get("config").exists ? "config" : "options");
  const handler = definition.get("handler").exists ? definition.get("handler") : options.get("handler");
  if (handler.get("directory").exists || handler.get("file").exists) return;
  const [auth, validate] = [options.get("auth"), options.get("validate")];
  const [verbs, paths] = [verbsIn(definition.get("method")), definition.get("path").texts];
  const route = routeOf(call, verbs, paths, [handler], NODE_REQUEST_RETURNING_DATA);
  const strategies = strategiesIn(auth);
  const described = {
    ...route,
    site: definition.get("path").site,
    guards: [...strategies, ...guardsIn(options.get("pre").items), ...route.guards!],
    description: options.get("description").word,
    checks: (cx: Context, target: Target) => [...checksOf(auth, cx, target), ...route.checks?.(cx, target) ?? []],
  };
  const responses = options.get("response").get(options.get("response").get("schema").exists ? "schema" : "status");
  cx.routes.add(self, withDeclared(described, () => [{ ...partsIn(validate), responses }], cx));
}

/** Stands for each object on the way to `server.realm.modifiers.route.prefix`. */
const realm: Api<Router> = {
  create: (cx) => cx.routes.router(SYNTAX),
  fields: each("modifiers route", (self: Router, cx: Context): Operand => cx.handle(realm, self)),
  methods: { "prefix=": (self, call) => void (self.prefixes = call.prefixes(0)) },
};

const server: Api<Router> = {
  madeBy: ["hapi.server", "hapi.Server"],
  types: ["hapi.Server"],
  create: (cx, call) => cx.routes.router(SYNTAX, { isApp: call !== undefined }),
  adopts: (call) =>
    call.name === "route" && call.at(0).items.some((it) => it.get("path").exists && it.get("method").exists),
  fields: { realm: (self, cx) => cx.handle(realm, self) },
  methods: {
    route: (self, call, cx) => call.at(0).items.forEach((definition) => add(self, definition, call, cx)),
    register(self, call, cx) {
      for (const entry of call.at(0).items) {
        const prefix = [entry, call.at(1)].map((it) => it.get("routes").get("prefix")).find(({ exists }) => exists);
        const plugin = [entry.get("plugin").get("plugin"), entry.get("plugin"), entry].find((it) =>
          it.get("register").kind === "function"
        );
        // Before version 17, a plugin was the function itself.
        (plugin?.get("register") ?? entry).invoke([
          cx.handle(server, cx.routes.group(self, prefix?.texts ?? [[""]])),
          entry.get("options"),
        ]);
      }
    },
  },
};

export const hapi: Adapter = {
  name: "hapi",
  docs: "https://hapi.dev/api/#server.route()",
  finds: ["endpoints"],
  // A strategy's name says nothing without its mode, which the route's checks read.
  security: { seesAll: true, judge: (guard) => typeof guard === "string" ? "unrelated" : undefined },
  packages: /^(@hapi\/)?hapi$/,
  imports: /["'](@hapi\/)?hapi["']/,
  triggers: /\b[hH]api\.[sS]erver\(|\bnew Server\(|\.(?:route|register)\(/,
  apis: [server, realm],
};
