import { type Adapter, type Context, type Rule, rule } from "../../code/adapter/adapter.ts";
import type { Guard, Target, Verdict } from "../../code/adapter/contract.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import { HOLE, type Text } from "../../code/ir/text.ts";
import { guardsIn, handlerIn, verbsIn } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { schemaName, spreadInput } from "./contracts/declared.ts";
import { resultOfProcedure } from "./contracts/procedures.ts";
import { expressRouter } from "./express.ts";
import { catchAllFolder, delegateFile } from "./file_routes.ts";
import { argumentsOf, defaultOf, withoutThis } from "./operands.ts";
import { allOf } from "./wire/objects.ts";
import { ofSchemaOrClass } from "./wire/typescript.ts";
import { judgeMiddleware } from "./security/middleware.ts";

const VERBS: Record<string, string> = { query: "GET", mutation: "POST", subscription: "GET" };
const MAX_DEPTH = 8;
/** The starts of a chain that stand for no middleware. */
const OPEN_PROCEDURE = /^(t|trpc|procedure)$|^public/;
const ORIGINAL_REST_LAYER = /^trpc-(to-)?openapi\b/;
const FORK_THAT_SERVES_ALL = /^@dokploy\/trpc-openapi\b/;

/** The keys that lead to a procedure, and the calls that build it. */
interface Procedure {
  keys: string[];
  chain: Args[];
}

function proceduresOf(definition: Operand, cx: Context, keys: string[] = [], depth = 0): Procedure[] {
  const { chain } = definition;
  const last = chain.at(-1);
  if (depth > MAX_DEPTH) return [];
  if (definition.origin?.startsWith("@trpc/server.router()")) return chainedProcedures(chain, cx, depth);
  if (last && Object.hasOwn(VERBS, last.name)) return [{ keys, chain }];
  const below = (part: Operand, ...key: string[]) => proceduresOf(part, cx, [...keys, ...key], depth + 1);
  if (last?.name === "mergeRouters") return last.positional.flatMap((part) => below(part));
  if (last?.name === "lazy") return below(onlyExportOf(last.at(0).invoke()));
  const record = last ? last.at(0) : definition;
  if (record.kind !== "object") {
    cx.gap("computed routes", "The procedures of this tRPC router could not be read", definition.site);
  }
  return record.entries.flatMap(([key, value]) => below(value, key));
}

/** Before version 10, a router is a chain of calls, each of which names a procedure or merges a router. */
function chainedProcedures(chain: Args[], cx: Context, depth: number): Procedure[] {
  return chain.flatMap((step) => {
    const name = step.at(0).word ?? "";
    if (Object.hasOwn(VERBS, step.name)) return { keys: [name], chain: [step] };
    const merged = step.name === "merge" ? proceduresOf(step.at(-1), cx, [], depth + 1) : [];
    return merged.map(({ keys, chain }) => ({ keys: [name + keys.join(".")], chain }));
  });
}

function onlyExportOf(module: Operand): Operand {
  return module.kind === "object" && module.entries.length === 1 ? module.entries[0]![1] : defaultOf(module);
}

/** A procedure under its dotted name: a query answers GET, and a mutation POST. */
function rpcRoute({ keys, chain }: Procedure, cx: Context): Route {
  const last = chain.at(-1)!;
  const inputs = argumentsOf(chain, "input");
  const middleware = argumentsOf(chain, "use");
  const toSchema = () => allOf(inputs.map((it) => ofSchemaOrClass(it, cx)), cx);
  const [first = "", second] = withoutThis(last.path);
  const base = second === "procedure" || OPEN_PROCEDURE.test(first) ? [] : [first];
  return {
    verbs: [VERBS[last.name]!],
    paths: [[keys.join(".")]],
    site: last.site,
    handler: handlerIn(last.at("resolve", 0)).handler,
    description: keys.join(" "),
    guards: [...guardsIn(middleware), ...base],
    inputs: () => ({
      body: schemaName(inputs[0]),
      parameters: inputs.length > 0 && last.name !== "mutation"
        ? [{ name: "input", in: "query", required: true, toSchema }]
        : [],
    }),
    request: spreadInput(inputs, false, cx).request,
    responses: resultOfProcedure(argumentsOf(chain, "output").at(-1)),
  };
}

function restMetaOf({ chain }: Procedure): Operand | undefined {
  return chain.filter(({ name }) => name === "meta").map((it) => it.at("openapi")).findLast(({ exists }) => exists);
}

function isDisabled(meta: Operand | undefined): boolean {
  return meta?.get("enabled").flag === false;
}

/**
 * The original serves only the procedures that ask for it. Some forks serve all, under their dotted names. A fork that
 * is not known does so where no procedure asks, since it would have nothing to serve.
 */
function servesAll(library: string, procedures: Procedure[]): boolean {
  if (ORIGINAL_REST_LAYER.test(library)) return false;
  return FORK_THAT_SERVES_ALL.test(library) || procedures.map(restMetaOf).every((it) => !it || isDisabled(it));
}

/** A procedure under the verb and the path in its `meta`. https://github.com/mcampa/trpc-to-openapi */
function restRoute(procedure: Procedure, isServedUnasked: boolean, cx: Context): Route | [] {
  const [meta, route] = [restMetaOf(procedure), rpcRoute(procedure, cx)];
  if (!(meta || isServedUnasked) || isDisabled(meta) || procedure.chain.at(-1)!.name === "subscription") {
    cx.dismiss(route.site, "its meta gives it no path for REST");
    return [];
  }
  const given = meta ?? cx.value();
  const verbs = verbsIn(given.get("method"), route.verbs);
  return {
    ...route,
    verbs,
    paths: given.get("path").exists ? given.get("path").texts : route.paths,
    description: given.get("summary").word ?? route.description,
    ...spreadInput(argumentsOf(procedure.chain, "input"), /^(GET|DELETE)$/.test(verbs[0]!), cx),
  };
}

/** Adds each procedure of a tRPC router. */
export function addProcedures(parent: Router, definition: Operand, cx: Context, checks?: Route["checks"]): void {
  for (const procedure of proceduresOf(definition, cx)) cx.routes.add(parent, { ...rpcRoute(procedure, cx), checks });
}

/** Adds the procedures that a library, given by an origin, serves as REST. */
export function addRestProcedures(
  parent: Router,
  definition: Operand,
  library: string,
  cx: Context,
  checks?: Route["checks"],
): void {
  const procedures = proceduresOf(definition, cx);
  const isServedUnasked = servesAll(library, procedures);
  for (const route of procedures.flatMap((it) => restRoute(it, isServedUnasked, cx))) {
    cx.routes.add(parent, { ...route, checks });
  }
}

/** The function that calls an adapter, and the one that makes the context, may refuse a request first. */
function checksAround(call: Call): Route["checks"] {
  const { caller } = call;
  return (cx, target) =>
    [caller?.parameters.length ? caller : undefined, call.at("createContext").declaration].flatMap((it) => {
      const check = it && cx.judge(it, target);
      return check?.verdict === "requires" ? { ...check, verdict: "unknown" as const } : [];
    });
}

/** Adapters that answer below a prefix. One without a prefix is a middleware, which has to be mounted. */
function adapters(names: string, prefixesOf?: (call: Call, cx: Context) => Text[]): Rule {
  return rule(/trpc/, names, (call, cx) => {
    const router = cx.routes.router(COLON, { isApp: prefixesOf !== undefined, prefixes: prefixesOf?.(call, cx) });
    const definition = call.at("router");
    const checks = checksAround(call);
    // A wrapper's callers tell which router it is given.
    if (!definition.exists || definition.kind === "unknown") {
      cx.routes.add(router, { verbs: [], paths: [HOLE], site: call.site });
    } else if (call.name.includes("OpenApi")) addRestProcedures(router, definition, call.origin ?? "", cx, checks);
    else addProcedures(router, definition, cx, checks);
    delegateFile(cx);
    return cx.handle(expressRouter, router);
  });
}

function optionOr(name: string, fallback: string) {
  return (call: Call): Text[] => call.at(name).exists ? call.prefixes(name) : [[fallback]];
}

const ADAPTERS = [
  adapters("createExpressMiddleware createOpenApiExpressMiddleware"),
  adapters(
    "createHTTPServer createHTTPHandler createHTTP2Handler createOpenApiHttpHandler awsLambdaRequestHandler " +
      "createOpenApiAwsLambdaHandler",
    (call) => call.prefixes("basePath"),
  ),
  adapters(
    "fetchRequestHandler createOpenApiFetchHandler createOpenApiNodeHttpHandler createBunServeHandler createBunHttpHandler",
    (call) => call.prefixes("endpoint"),
  ),
  adapters("createKoaMiddleware createOpenApiKoaMiddleware", (call) => call.prefixes("prefix")),
  adapters("createTRPCHandle", optionOr("url", "/trpc")),
  adapters("createTRPCNuxtHandler", optionOr("endpoint", "/api/trpc")),
  adapters(
    "createNextApiHandler createOpenApiNextHandler createNuxtApiHandler createOpenApiNuxtHandler",
    (call, cx) => [catchAllFolder(call.name.includes("OpenApi") ? "...trpc" : "trpc", cx)],
  ),
];

/** The procedure that a chain starts with does only what its middleware does, which is judged beside it. */
function judgeStep(guard: Guard, cx: Context, target: Target): Verdict | undefined {
  return typeof guard === "string" && /procedure/i.test(guard) ? "unrelated" : judgeMiddleware(guard, cx, target);
}

export const trpc: Adapter = {
  name: "tRPC",
  docs: "https://trpc.io/docs/rpc",
  finds: ["endpoints"],
  security: { judge: judgeStep, seesAll: true },
  packages: /^@trpc\/server$/,
  triggers: new RegExp(`\\b(?:${ADAPTERS.flatMap(({ names }) => names).join("|")})(?:<[\\w ]{1,80}>)?\\(`),
  rules: ADAPTERS,
};
