// oRPC: one tree of procedures, which a handler serves by its own protocol or as REST.
import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Guard } from "../../code/adapter/contract.ts";
import type { Route } from "../../code/adapter/facts.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import { joinText, type Text } from "../../code/ir/text.ts";
import { guardsIn, handlerIn, verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { spreadInput, withDeclared } from "./contracts/declared.ts";
import { resultOfProcedure } from "./contracts/procedures.ts";
import { partsIn } from "./contracts/validators.ts";
import { delegateFile } from "./file_routes.ts";
import { argumentsOf, defaultOf } from "./operands.ts";
import { prefixesIn } from "./routing.ts";
import { unseen } from "./security/middleware.ts";

const MAX_DEPTH = 8;
const BUILDER = /^@orpc\/(server|contract|nest)\b/;

interface Procedure {
  /** The calls that build it, after those of its contract. */
  steps: Args[];
  /** What the routers around it put before the path of its route. */
  prefix: Text;
  /** The middleware of those routers. */
  guards: Guard[];
  /** Where it stands in its contract, if that is its path wherever it is served. */
  keys?: string[];
}

/** A procedure that has passed through a builder's `router`. */
const enhanced: Api<Procedure> = { create: () => ({ steps: [], prefix: [""], guards: [] }), methods: {} };

/** `implement(contract).planet.list.handler()` implements the part of the contract that its members name. */
function contractOf({ chain: [first], origin = "" }: Operand): Operand | undefined {
  if (first?.name !== "implement") return undefined;
  const members = origin.split("implement()").at(-1)!.split(".").filter((it) => it !== "" && !it.endsWith("()"));
  return members.reduce((part, key) => part.get(key), first.at(0));
}

function asProcedure(part: Operand, depth = 0): Procedure | undefined {
  const [known] = part.states(enhanced);
  if (known || !BUILDER.test(part.origin ?? "") || depth > MAX_DEPTH) return known;
  const contract = contractOf(part);
  const base = contract && asProcedure(contract, depth + 1);
  if (contract && !base) return undefined;
  return { prefix: [""], guards: [], ...base, steps: [...base?.steps ?? [], ...part.chain] };
}

/** A tree with each of its procedures replaced. `change` is given the keys that lead to one. */
function mapProcedures(
  tree: Operand,
  change: (procedure: Procedure, keys: string[]) => Procedure,
  cx: Context,
  keys: string[] = [],
): Operand {
  const procedure = asProcedure(tree);
  if (procedure) return cx.handle(enhanced, change(procedure, keys));
  if (tree.kind !== "object" || keys.length > MAX_DEPTH) return tree;
  return cx.value(new Map(tree.entries.map(([key, part]) => [key, mapProcedures(part, change, cx, [...keys, key])])));
}

/** Gives a tree the prefixes and the middleware of the builder whose method is called. */
function enhance(tree: Operand, { receiver: { chain } }: Call, cx: Context): Operand {
  const prefixes = argumentsOf(chain, "prefix").map(({ texts }) => texts[0] ?? [""]);
  const outerGuards = guardsIn(argumentsOf(chain, "use"));
  return mapProcedures(tree, ({ prefix, guards, ...rest }) => ({
    ...rest,
    prefix: joinText(...prefixes, prefix),
    guards: [...outerGuards, ...guards],
  }), cx);
}

function restRoute({ steps, prefix, guards }: Procedure, keys: string[], holder: Operand, cx: Context): Route {
  const options = argumentsOf(steps, "$route", "route");
  const option = (key: string) => options.map((it) => it.get(key)).findLast(({ exists }) => exists);
  const [method, path] = [option("method"), option("path")];
  const verbs = method ? verbsIn(method) : ["POST"];
  const implementation = steps.findLast(({ name }) => name === "handler");
  const input = argumentsOf(steps, "input").at(-1);
  const isDetailed = option("inputStructure")?.word === "detailed";
  const output = option("outputStructure")?.word === "detailed" ? undefined : argumentsOf(steps, "output").at(-1);
  const route: Route = {
    verbs,
    // A prefix applies only to a path that is given.
    paths: path ? path.texts.map((it) => joinText(prefix, it)) : [[keys.join("/")]],
    site: (implementation ?? steps.at(-1) ?? holder).site,
    handler: implementation && handlerIn(implementation.at(0)).handler,
    guards: [...new Set([...guards, ...guardsIn(argumentsOf(steps, "use"))])],
    description: option("summary")?.word ?? option("description")?.word ?? (keys.join(" ") || undefined),
    deprecated: option("deprecated")?.flag,
    responses: resultOfProcedure(output, option("successStatus")?.number),
  };
  if (!input) return route;
  return isDetailed
    ? withDeclared(route, () => [partsIn(input) ?? {}], cx)
    : { ...route, ...spreadInput([input], verbs[0] === "GET", cx) };
}

/** The routes of a tree of procedures as REST, each with the keys that lead to it. */
function routesByKeys(tree: Operand, cx: Context, keys: string[] = []): [keys: string[], route: Route][] {
  const procedure = asProcedure(tree);
  if (procedure) return [[keys, restRoute(procedure, procedure.keys ?? keys, tree, cx)]];
  if (tree.kind !== "object" || keys.length > MAX_DEPTH) {
    cx.gap("computed routes", "The procedures of this oRPC router could not be read", tree.site);
    return [];
  }
  return tree.entries.flatMap(([key, part]) => routesByKeys(part, cx, [...keys, key]));
}

/** The routes of a router or of a contract, or of a part of one, as REST. */
export function orpcRoutes(tree: Operand, cx: Context): Route[] {
  return routesByKeys(tree, cx).map(([, route]) => route);
}

/** The protocol's clients send POST, to the keys that lead to a procedure. */
function rpcRoutes(tree: Operand, cx: Context): Route[] {
  return routesByKeys(tree, cx).map(([keys, route]) => ({
    ...route,
    verbs: ["POST"],
    paths: [[keys.join("/")]],
    inputs: undefined,
    // The protocol has an envelope of its own.
    request: undefined,
    responses: undefined,
  }));
}

/** `prefix` is the whole path before the procedures, wherever the call of `handle` is mounted. */
function handlerOf(library: string, name: string, routesOf: (tree: Operand, cx: Context) => Route[]): Api<Operand> {
  return {
    madeBy: ["fetch", "node", "fastify", "aws-lambda"].map((server) => `${library}/${server}.${name}`),
    create: (cx, call) => call?.at(0) ?? cx.value(),
    methods: {
      handle(tree, call, cx) {
        const app = cx.routes.router(BRACES, { isApp: true, prefixes: prefixesIn(call.at(-1).get("prefix")) });
        for (const route of routesOf(tree, cx)) cx.routes.add(app, route);
        delegateFile(cx);
        return cx.value();
      },
    },
  };
}

export const orpc: Adapter = {
  name: "oRPC",
  docs: "https://orpc.dev/docs/openapi/routing",
  finds: ["endpoints"],
  security: unseen("the handler's interceptors"),
  packages: /^@orpc\/(server|openapi|nest)$/,
  triggers: /\.handle\(/,
  apis: [handlerOf("@orpc/server", "RPCHandler", rpcRoutes), handlerOf("@orpc/openapi", "OpenAPIHandler", orpcRoutes)],
  rules: [
    rule(BUILDER, "router", (call, cx) => enhance(call.at(0), call, cx)),
    rule(BUILDER, "lazy", (call, cx) => enhance(defaultOf(call.at(0).invoke()), call, cx)),
    rule(
      BUILDER,
      "populateContractRouterPaths",
      (call, cx) => mapProcedures(call.at(0), (it, keys) => ({ ...it, keys }), cx),
    ),
  ],
};
