import { type Adapter, type Context, type Rule, rule } from "../../code/adapter/adapter.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { folderOf } from "../../folder/paths.ts";
import { guardsIn, handlerIn, verbsIn } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { expressRouter } from "./express.ts";
import { defaultOf, withoutThis } from "./routing.ts";
import { schemaName } from "./schemas.ts";

const VERBS: Record<string, string> = { query: "GET", mutation: "POST", subscription: "GET" };
const MAX_DEPTH = 8;
/** The starts of a chain that stand for no middleware. */
const OPEN_PROCEDURE = /^(t|trpc|procedure)$|^public/;

/** The keys that lead to a procedure, and the calls that build it. */
interface Procedure {
  keys: string[];
  chain: Args[];
}

function proceduresOf(definition: Operand, cx: Context, keys: string[] = [], depth = 0): Procedure[] {
  const { chain } = definition;
  const last = chain.at(-1);
  if (last && Object.hasOwn(VERBS, last.name)) return [{ keys, chain }];
  if (depth > MAX_DEPTH) return [];
  const below = (part: Operand, ...key: string[]) => proceduresOf(part, cx, [...keys, ...key], depth + 1);
  if (last?.name === "mergeRouters") return last.positional.flatMap((part) => below(part));
  if (last?.name === "lazy") return below(onlyExportOf(last.at(0).invoke()));
  const record = last ? last.at(0) : definition;
  if (record.kind !== "object") {
    cx.gap("computed routes", "The procedures of this tRPC router could not be read", definition.site);
  }
  return record.entries.flatMap(([key, value]) => below(value, key));
}

function onlyExportOf(module: Operand): Operand {
  return module.kind === "object" && module.entries.length === 1 ? module.entries[0]![1] : defaultOf(module);
}

/** A procedure under its dotted name: a query answers GET, and a mutation POST. */
function rpcRoute({ keys, chain }: Procedure): Route {
  const last = chain.at(-1)!;
  const input = chain.find(({ name }) => name === "input")?.at(0);
  const middleware = chain.filter(({ name }) => name === "use").map((it) => it.at(0));
  const base = withoutThis(last.path).slice(0, 1).filter((it) => !OPEN_PROCEDURE.test(it));
  return {
    verbs: [VERBS[last.name]!],
    paths: [[keys.join(".")]],
    site: last.site,
    handler: handlerIn(last.at(0)).handler,
    description: keys.join(" "),
    guards: [...guardsIn(middleware), ...base],
    inputs: () => ({
      body: input && schemaName(input),
      parameters: input && last.name !== "mutation" ? [{ name: "input", in: "query", required: true }] : [],
    }),
  };
}

/** A procedure under the verb and the path in its `meta`. https://github.com/mcampa/trpc-to-openapi */
function restRoutes(procedure: Procedure, cx: Context): Route[] {
  const meta = procedure.chain.filter(({ name }) => name === "meta").map((it) => it.at("openapi")).findLast((it) =>
    it.exists
  );
  const route = rpcRoute(procedure);
  if (!meta || meta.get("enabled").flag === false) {
    cx.dismiss(route.site, "its meta gives it no path for REST");
    return [];
  }
  return [{
    ...route,
    verbs: verbsIn(meta.get("method")),
    paths: meta.get("path").texts,
    description: meta.get("summary").word ?? route.description,
    inputs: (names) => ({ body: route.inputs!(names).body }),
  }];
}

/** Adds each procedure of a tRPC router. */
export function addProcedures(
  parent: Router,
  definition: Operand,
  cx: Context,
  routesOf: (procedure: Procedure, cx: Context) => Route | Route[] = rpcRoute,
): void {
  for (const route of proceduresOf(definition, cx).flatMap((it) => routesOf(it, cx))) cx.routes.add(parent, route);
}

/** Adapters that answer below a prefix. One without a prefix is a middleware, which has to be mounted. */
function adapters(names: string, prefixesOf?: (call: Call, cx: Context) => Text[]): Rule {
  return rule(/^@trpc\/|^trpc-(to-)?openapi\./, names, (call, cx) => {
    const router = cx.routes.router(COLON, { isApp: prefixesOf !== undefined, prefixes: prefixesOf?.(call, cx) });
    addProcedures(router, call.at("router"), cx, call.name.includes("OpenApi") ? restRoutes : rpcRoute);
    return cx.handle(expressRouter, router);
  });
}

const ADAPTERS = [
  adapters("createExpressMiddleware createOpenApiExpressMiddleware"),
  adapters(
    "createHTTPServer createHTTPHandler createOpenApiHttpHandler awsLambdaRequestHandler",
    (call) => call.prefixes("basePath"),
  ),
  adapters("fetchRequestHandler createOpenApiFetchHandler", (call) => call.prefixes("endpoint")),
  adapters(
    "createNextApiHandler createOpenApiNextHandler",
    (_, cx) => [[/pages(\/.*)/.exec(folderOf(cx.file))?.[1] ?? ""]],
  ),
];

export const trpc: Adapter = {
  name: "tRPC",
  docs: "https://trpc.io/docs/rpc",
  finds: ["endpoints"],
  packages: /^@trpc\/server$/,
  triggers: new RegExp(`\\b(?:${ADAPTERS.flatMap(({ names }) => names).join("|")})(?:<\\w+>)?\\(`),
  rules: ADAPTERS,
};
