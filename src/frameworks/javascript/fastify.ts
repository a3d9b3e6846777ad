import { baseName, folderOf, joinPath, relativeTo } from "../../fs/paths.ts";
import type { Router } from "../../model/facts.ts";
import { guardsIn, perVerb, routeOf, verbsIn } from "../../model/handlers.ts";
import type { Api, Context, Model } from "../../model/model.ts";
import { COLON } from "../../model/path_syntax.ts";
import type { Call, Operand } from "../../model/views.ts";
import { expressRouter, looksLikeRoute, NODE_REQUEST, ROUTE_CALL } from "./express.ts";
import { schemaName, schemaParameters, withInputs } from "./schemas.ts";
import { trpcRoutes } from "./trpc.ts";

const GUARD_HOOKS = ["onRequest", "preParsing", "preValidation", "preHandler"];

function add(self: Router, verbs: string[], path: Operand, call: Call, cx: Context): void {
  const handler = call.at(-1).kind === "object" ? call.at("handler") : call.at(-1);
  const schema = call.at("schema");
  const route = routeOf(call, call.at("websocket").flag ? ["WS"] : verbs, path.texts, [handler], NODE_REQUEST);
  route.guards!.unshift(...guardsIn(GUARD_HOOKS.map((hook) => call.at(hook))));
  route.description = schema.get("summary").word ?? schema.get("description").word;
  cx.routes.add(
    self,
    withInputs(route, () => ({
      parameters: [
        ...["querystring", "query"].flatMap((key) => schemaParameters(schema.get(key), "query")),
        ...schemaParameters(schema.get("headers"), "header"),
      ],
      body: schemaName(schema.get("body")),
    })),
  );
}

/** A plugin gets a scope of its own under its prefix, unless `fastify-plugin` wraps it. */
function register(parent: Router, plugin: Operand, options: Operand, cx: Context): void {
  const prefixes = options.get("prefix").exists ? options.get("prefix").texts : [[""]];
  if (plugin.is("@fastify/autoload", "fastify-autoload", "autoload.fastifyAutoload")) {
    return autoload(parent, options, cx);
  }
  if (plugin.is("fastifyTRPCPlugin")) {
    return trpcRoutes(cx.routes.group(parent, prefixes), options.get("trpcOptions").get("router"), cx);
  }
  const isShared = plugin.is("fastify-plugin", "fastify-plugin.fastifyPlugin");
  const body = isShared ? plugin.chain[0]?.at(0) : plugin.get("default");
  if (body?.kind === "function") {
    body.invoke([cx.handle(instance, isShared ? parent : cx.routes.group(parent, prefixes)), options]);
  }
}

/** Each folder adds its name to the prefix. In a folder with an index file, only that file is loaded. */
function autoload(parent: Router, options: Operand, cx: Context): void {
  const root = options.get("dir").word;
  if (root === undefined) return cx.gap("The folder that this autoload reads is not known", options.site);
  parent.isApp = true;
  const files = cx.files(joinPath(root), "**/*.{js,cjs,mjs,ts}").filter((file) =>
    !/\.d\.ts$|\/[._]?auto_?hooks\.\w+$/i.test(file)
  );
  const indexed = new Set(files.filter((file) => /^index\./.test(baseName(file))).map(folderOf));
  for (const file of files.filter((it) => /^index\./.test(baseName(it)) || !indexed.has(folderOf(it)))) {
    const module = cx.exportsOf(file);
    const folders = options.get("dirNameRoutePrefix").flag === false
      ? ""
      : joinPath("/", relativeTo(folderOf(file), joinPath(root))).replace(/^\.$/, "");
    const named = options.get("routeParams").flag ? folders.replace(/(^|\/)_/g, "$1:") : folders;
    const own = module.get("autoPrefix").word ?? module.get("autoConfig").get("prefix").word ?? "";
    const prefix = module.get("prefixOverride").word ??
      [options.get("options").get("prefix").word ?? "", named, own].join("/");
    register(parent, module.get("default"), cx.value(new Map([["prefix", cx.value(prefix)]])), cx);
  }
}

const instance: Api<Router> = {
  madeBy: ["fastify", "fastify.fastify"],
  types: ["fastify.FastifyInstance"],
  create: (cx, call) => cx.routes.router(COLON, { isApp: call !== undefined }),
  adopts: (call) =>
    call.name === "register" || call.at("url").kind === "text" ||
    (looksLikeRoute(call) && call.at(-1).states(expressRouter).length === 0),
  methods: {
    ...perVerb((verb) => (self, call, cx) => add(self, [verb], call.at(0), call, cx)),
    all: (self, call, cx) => add(self, ["ANY"], call.at(0), call, cx),
    route: (self, call, cx) => add(self, verbsIn(call.at("method")), call.at("url", "path"), call, cx),
    register: (self, call, cx) => register(self, call.at(0), call.at(1), cx),
    addHook(self, call, cx) {
      if (GUARD_HOOKS.includes(call.at(0).word ?? "")) {
        cx.routes.use(self, { guards: guardsIn([call.at(1)]), toAll: true });
      }
    },
  },
};

export const fastify: Model = {
  name: "Fastify",
  docs: "https://fastify.dev/docs/latest/Reference/Routes/",
  finds: ["endpoints"],
  packages: /^fastify$/,
  imports: /["']fastify["']/,
  triggers: new RegExp(`\\b[fF]astify\\(|\\.register\\(|\\.route(?:<[^()]{0,200}>)?\\(\\{|${ROUTE_CALL.source}`),
  apis: [instance],
};
