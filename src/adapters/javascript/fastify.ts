import type { Adapter, Api, Context } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { guardsIn, perVerb, routeOf } from "../shared/handlers.ts";
import { COLON, keepingSlash } from "../shared/path_syntax.ts";
import { bodiesBy } from "./contracts/bodies.ts";
import { type Declared, withDeclared } from "./contracts/declared.ts";
import { withSecurity } from "./contracts/operations.ts";
import { withValidation } from "./contracts/validators.ts";
import { expressRouter, looksLikeRoute } from "./express.ts";
import { autoloaded } from "./fastify_autoload.ts";
import { defaultOf } from "./operands.ts";
import { addUnknownRoute, anyVerbsIn, NODE_REQUEST, prefixesIn, reportIfUnknown, ROUTE_CALL } from "./routing.ts";
import { addProcedures, addRestProcedures } from "./trpc.ts";
import { BY_MIDDLEWARE } from "./security/middleware.ts";

const SYNTAX = keepingSlash(COLON, "ofOwnPath");
const GUARD_HOOKS = ["onRequest", "preParsing", "preValidation", "preHandler"];

function add(self: Router, verbs: string[], path: Operand, call: Call, cx: Context): void {
  const handler = call.at(-1).kind === "object" ? call.at("handler") : call.at(-1);
  const schema = call.at("schema");
  const route = routeOf(call, call.at("websocket").flag ? ["WS"] : verbs, path.texts, [handler], NODE_REQUEST);
  route.guards!.unshift(...guardsIn(GUARD_HOOKS.map((hook) => call.at(hook))));
  route.description = schema.get("summary").word ?? schema.get("description").word;
  // A route that is an object of its own is cited there.
  if (call.name === "route" && path.site.file !== call.site.file) route.site = path.site;
  const access = { generic: call.writtenTypes[0] };
  const read = { ...route, ...bodiesBy({ responder: 1, returnsData: true }, access) };
  const typed = withValidation(withSecurity(read, schema.get("security")), cx, access);
  cx.routes.add(self, withDeclared(typed, () => [declaredIn(schema)], cx));
}

// https://fastify.dev/docs/latest/Reference/Validation-and-Serialization/
function declaredIn(schema: Operand): Declared {
  return {
    path: schema.get("params"),
    query: schema.get(schema.get("query").exists ? "query" : "querystring"),
    header: schema.get("headers"),
    body: schema.get("body"),
    mediaType: schema.get("consumes").words[0],
    responses: schema.get("response"),
  };
}

function withHooks(parent: Router, plugins: Operand[], cx: Context): Router {
  const scope = plugins.length > 0 ? cx.routes.group(parent, [[""]]) : parent;
  for (const it of plugins) (it.kind === "function" ? it : it.call?.at(0))?.invoke([cx.handle(instance, scope)]);
  return scope;
}

function register(parent: Router, plugin: Operand, options: Operand, cx: Context): void {
  const prefixes = prefixesIn(options.get("prefix"));
  const scope = () => cx.routes.group(parent, prefixes);
  if (plugin.is("@fastify/autoload", "fastify-autoload", "autoload.fastifyAutoload")) {
    parent.isApp = true;
    for (const loaded of autoloaded(options, cx)) {
      register(withHooks(parent, loaded.hooks, cx), loaded.plugin, loaded.options, cx);
    }
  } else if (plugin.is("@fastify/bearer-auth", "fastify-bearer-auth")) {
    if (options.get("addHook").flag !== false) cx.routes.use(parent, { guards: [plugin], toAll: true });
  } else if (plugin.is("fastifyTRPCPlugin")) addProcedures(scope(), options.get("trpcOptions").get("router"), cx);
  else if (plugin.is("fastifyTRPCOpenApiPlugin")) {
    const below = cx.routes.group(scope(), prefixesIn(options.get("basePath")));
    addRestProcedures(below, options.get("router"), plugin.origin!, cx);
  } else if (plugin.is("@fastify/http-proxy", "fastify-http-proxy", "http-proxy.fastifyHttpProxy")) {
    cx.routes.add(scope(), { verbs: ["ANY"], paths: [["/*"]], site: plugin.site, description: "Proxy" });
    cx.request({ protocol: "http", addresses: options.get("upstream").texts });
  } else if (plugin.is("fastify-plugin", "fastify-plugin.fastifyPlugin")) {
    // A wrapped plugin shares its parent's scope, and so has no prefix.
    const [wrapper] = plugin.chain;
    const own = wrapper?.at(1).get("encapsulate").flag ? scope() : parent;
    wrapper?.at(0).invoke([cx.handle(instance, own), options]);
  } else if (plugin.kind === "function") plugin.invoke([cx.handle(instance, scope()), options]);
  else if (plugin.get("method").exists) cx.handle(instance, scope()).send("route", [plugin]);
  else for (const child of plugin.states(expressRouter)) cx.routes.mount(parent, prefixes, child);
}

function registerCall(self: Router, call: Call, cx: Context): void {
  const options = call.at(1).kind === "function" ? call.at(1).invoke([call.receiver]) : call.at(1);
  register(self, defaultOf(call.at(0)), options, cx);
  if (options.get("prefix").exists || /rout/i.test(call.at(0).name)) reportIfUnknown(call.at(0), call, cx);
}

const newDecorations = () => new Map<string, Operand>();

/** A decoration reaches the plugins below it, and most are wrapped to reach all, so one project's are kept together. */
function decorationKey(name: string | undefined, cx: Context): string {
  return `${cx.projectOf(cx.file)} ${name}`;
}

const instance: Api<Router> = {
  madeBy: ["fastify", "fastify.fastify"],
  types: ["fastify.FastifyInstance"],
  create: (cx, call) => cx.routes.router(SYNTAX, { isApp: call !== undefined }),
  adopts: (call) =>
    call.name === "register" || call.at("url").kind === "text" ||
    (looksLikeRoute(call) && call.at(-1).states(expressRouter).length === 0),
  member: (_self, name, cx) => cx.state(newDecorations).get(decorationKey(name, cx)),
  methods: {
    ...perVerb((verb) => (self, call, cx) => add(self, [verb], call.at(0), call, cx)),
    all: (self, call, cx) => add(self, ["ANY"], call.at(0), call, cx),
    route: (self, call, cx) => add(self, anyVerbsIn(call.at("method")), call.at("url", "path"), call, cx),
    "": addUnknownRoute,
    register: registerCall,
    decorate: (_self, call, cx) => void cx.state(newDecorations).set(decorationKey(call.at(0).word, cx), call.at(1)),
    addHook(self, call, cx) {
      if (GUARD_HOOKS.includes(call.at(0).word ?? "")) {
        cx.routes.use(self, { guards: guardsIn([call.at(1)]), toAll: true });
      }
    },
  },
};

export const fastify: Adapter = {
  name: "Fastify",
  docs: "https://fastify.dev/docs/latest/Reference/Routes/",
  finds: ["endpoints"],
  security: BY_MIDDLEWARE,
  packages: /^fastify$/,
  imports: /["']fastify["']/,
  triggers: new RegExp(
    `\\b[fF]astify\\(|\\.(?:register|decorate|addHook)\\(|\\.route(?:<[^()]{0,200}>)?\\(\\{|${ROUTE_CALL.source}`,
  ),
  apis: [instance],
};
