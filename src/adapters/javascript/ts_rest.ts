// ts-rest: a contract lists the verbs and the paths, and an adapter for each server pairs it with handlers.
import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { HOLE, joinText, type Text } from "../../code/ir/text.ts";
import { guardsIn, handlerIn, verbsIn } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { withDeclared } from "./contracts/declared.ts";
import { expressRouter } from "./express.ts";
import { catchAllFolder, delegateFile } from "./file_routes.ts";
import { prefixesIn } from "./routing.ts";

const MAX_DEPTH = 8;

/** A route of a contract, with the prefixes of the routers around it. */
interface ContractRoute {
  definition: Operand;
  path: Text;
}

const contractRoute: Api<ContractRoute> = {
  create: (cx) => ({ definition: cx.value(), path: HOLE }),
  methods: {},
  fields: {
    path: ({ path }, cx) => cx.value({ text: path }),
    method: ({ definition }) => definition.get("method"),
  },
};

function asContractRoute(part: Operand): ContractRoute | undefined {
  const isPlain = part.kind === "object" && part.get("method").kind === "text";
  return isPlain ? { definition: part, path: part.get("path").texts[0] ?? HOLE } : part.states(contractRoute)[0];
}

function withPrefix(contract: Operand, prefix: Text, cx: Context, depth = 0): Operand {
  const route = asContractRoute(contract);
  if (route) return cx.handle(contractRoute, { ...route, path: joinText(prefix, route.path) });
  if (contract.kind !== "object" || depth > MAX_DEPTH) return contract;
  return cx.value(new Map(contract.entries.map(([key, part]) => [key, withPrefix(part, prefix, cx, depth + 1)])));
}

function toRoute({ definition, path }: ContractRoute, implementation: Operand, cx: Context): Route {
  const hasOptions = implementation.kind === "object";
  const route = {
    verbs: verbsIn(definition.get("method")),
    paths: [path],
    site: definition.site,
    handler: handlerIn(hasOptions ? implementation.get("handler") : implementation).handler,
    guards: guardsIn(implementation.get("middleware").items),
    description: definition.get("summary").word ?? definition.get("description").word,
    deprecated: definition.get("deprecated").flag,
  };
  return withDeclared(route, () => [{
    path: definition.get("pathParams"),
    query: definition.get("query"),
    header: definition.get("headers"),
    body: definition.get("body"),
    mediaType: definition.get("contentType").word,
    responses: definition.get("responses"),
  }], cx);
}

/** The routes of a contract or of a part of one, each with the handler that has the same keys. */
export function tsRestRoutes(contract: Operand, implementation: Operand, cx: Context, depth = 0): Route[] {
  const route = asContractRoute(contract);
  if (route) return [toRoute(route, implementation, cx)];
  if (contract.kind !== "object" || depth > MAX_DEPTH) {
    cx.gap("computed routes", "The routes of this ts-rest contract could not be read", contract.site);
    return [];
  }
  return contract.entries.flatMap(([key, part]) => tsRestRoutes(part, implementation.get(key), cx, depth + 1));
}

/** A router with a contract's routes. Without prefixes it has to be mounted. */
function serve(contract: Operand, implementation: Operand, cx: Context, prefixes?: Text[]): Operand {
  const router: Router = cx.routes.router(COLON, { isApp: prefixes !== undefined, prefixes });
  for (const route of tsRestRoutes(contract, implementation, cx)) cx.routes.add(router, route);
  if (prefixes) delegateFile(cx);
  return cx.handle(expressRouter, router);
}

/** Answers a call that is given a contract, its handlers and an application, which takes them by a method. */
function attachingBy(method: string) {
  return (call: Call, cx: Context) => void call.at(2).send(method, [serve(call.at(0), call.at(1), cx)]);
}

/** Fastify's router keeps its contract, for the plugin that is made of it. */
const CONTRACT_KEY = "\0contract";

const SERVERS = [
  rule(/^@ts-rest\/express\b/, "createExpressEndpoints", attachingBy("use")),
  rule(/^@ts-rest\/fastify\b/, "registerRouter", attachingBy("register")),
  rule(/^@ts-rest\/fastify\b/, "plugin", (call, cx) => serve(call.at(0).get(CONTRACT_KEY), call.at(0), cx)),
  rule(
    /^@ts-rest\/next\b/,
    "createNextRouter",
    (call, cx) => serve(call.at(0), call.at(1), cx, [catchAllFolder("...ts-rest", cx)]),
  ),
  rule(
    /^@ts-rest\/serverless\b/,
    "createFetchHandler createNextHandler createLambdaHandler createAzureFunctionHandler",
    (call, cx) => serve(call.at(0), call.at(1), cx, prefixesIn(call.at(2).get("basePath"))),
  ),
  rule(
    /^@ts-rest\/serverless\b/,
    "fetchRequestHandler",
    (call, cx) => serve(call.at("contract"), call.at("router"), cx, prefixesIn(call.at("options").get("basePath"))),
  ),
];

export const tsRest: Adapter = {
  name: "ts-rest",
  docs: "https://ts-rest.com/contract/overview",
  finds: ["endpoints"],
  packages: /^@ts-rest\/(express|fastify|nest|next|serverless)$/,
  triggers: new RegExp(`\\b(?:${SERVERS.flatMap(({ names }) => names).join("|")})\\(`),
  rules: [
    rule(
      /^@ts-rest\/core\b/,
      "router",
      (call, cx) => withPrefix(call.at(0), prefixesIn(call.at(1).get("pathPrefix"))[0] ?? HOLE, cx),
    ),
    rule(/^@ts-rest\/(core|nest)\b/, "query mutation nestControllerContract", (call) => call.at(0)),
    rule(
      /^@ts-rest\/fastify\b/,
      "router",
      (call, cx) => cx.value(new Map([...call.at(1).entries, [CONTRACT_KEY, call.at(0)]])),
    ),
    rule(/^@ts-rest\/(express|fastify|next|serverless)\b/, "router route createNextRoute", (call) => call.at(1)),
    ...SERVERS,
  ],
};
