import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { mapText, type Text } from "../../code/ir/text.ts";
import { guardsIn, isPath, perVerb, type RequestShape, routeOf, verbsIn } from "../shared/handlers.ts";
import { COLON, keepingSlash } from "../shared/path_syntax.ts";
import { bodiesBy } from "./contracts/bodies.ts";
import { withDeclared } from "./contracts/declared.ts";
import { declaredByDefinition, withSecurity } from "./contracts/operations.ts";
import { withValidation } from "./contracts/validators.ts";
import {
  addUnknownRoute,
  anyVerbsIn,
  isPathArgument,
  passesOn,
  reportIfUnknown,
  ROUTE_CALL,
  servesFiles,
} from "./routing.ts";
import { addProcedures } from "./trpc.ts";
import { BY_MIDDLEWARE } from "./security/middleware.ts";

const SYNTAX = keepingSlash(COLON, "ofOwnPath");
const REQUEST: RequestShape = {
  traced: [0],
  query: /^req\.(query|queries)(\.\(\))?$/,
  header: /^req\.header$/,
  method: /^req\.method$/,
  contract: bodiesBy({}),
};

interface App {
  /** All routes of the application, which `basePath` shares with the one that it makes. */
  table: Router;
  /** Where routes are added: the table, or a base path in it. */
  router: Router;
  /** A verb without a path takes that of the route before it. */
  lastPaths: Text[];
}

function add(self: App, verbs: string[], call: Call, args: Operand[], cx: Context): void {
  const hasPath = args.length > 1 && isPathArgument(args[0]!);
  if (hasPath) self.lastPaths = args[0]!.texts;
  const [paths, handlers, last] = [self.lastPaths, args.slice(Number(hasPath)), call.at(-1)];
  if (last.is("trpcServer")) return addTrpc(self, paths, last, cx);
  if (servesFiles(last)) return;
  if (verbs[0] === "ANY" && passesOn(last, paths, 1)) {
    return cx.routes.use(self.router, { guards: guardsIn(handlers), under: paths });
  }
  const isUpgrade = handlers.some(({ name }) => name === "upgradeWebSocket");
  const route = routeOf(call, isUpgrade ? ["WS"] : verbs, paths, handlers, REQUEST);
  cx.routes.add(self.router, withValidation(route, cx));
}

/** The procedures are below `endpoint`, which is a whole path, or else below the path of the middleware. */
function addTrpc({ router }: App, paths: Text[], middleware: Operand, cx: Context): void {
  const options = middleware.chain.at(-1)!;
  const parent = options.at("endpoint").exists
    ? cx.routes.router(SYNTAX, { isApp: true, prefixes: options.prefixes("endpoint") })
    : cx.routes.group(router, paths.map((path) => mapText(path, (piece) => piece.replace("*", ""))));
  addProcedures(parent, options.at("router"), cx);
}

function use(self: App, call: Call, cx: Context): void {
  const under = isPath(call.at(0)) ? call.prefixes(0) : undefined;
  if (call.at(-1).is("trpcServer")) addTrpc(self, under ?? [["/trpc"]], call.at(-1), cx);
  else cx.routes.use(self.router, { guards: guardsIn(call.positional.slice(under ? 1 : 0)), under });
}

/** A route of `@hono/zod-openapi`, whose definition may stand in another file. */
function definedRoute(call: Call, given: Operand, handler: Operand, cx: Context): Route {
  const definition = given.kind === "object" ? given : given.call?.at(0) ?? given;
  const middleware = definition.get("middleware");
  const route = routeOf(call, verbsIn(definition.get("method")), definition.get("path").texts, [handler], REQUEST);
  const described = {
    ...withSecurity(route, definition.get("security")),
    guards: [...guardsIn(middleware.items), ...route.guards!],
    description: definition.get("summary").word ?? definition.get("description").word,
  };
  return withDeclared(withValidation(described, cx), () => [declaredByDefinition(definition)], cx);
}

const app: Api<App> = {
  madeBy: [
    "hono.Hono",
    "hono/tiny.Hono",
    "hono/quick.Hono",
    "zod-openapi.OpenAPIHono",
    "hono/factory.createFactory().createApp",
  ],
  types: ["hono.Hono", "zod-openapi.OpenAPIHono"],
  create(cx, call) {
    const table = cx.routes.router(SYNTAX, { isApp: call !== undefined });
    return { table, router: table, lastPaths: [["/"]] };
  },
  methods: {
    ...perVerb((verb) => (self, call, cx) => add(self, [verb], call, call.positional, cx)),
    all: (self, call, cx) => add(self, ["ANY"], call, call.positional, cx),
    on: (self, call, cx) => add(self, anyVerbsIn(call.at(0)), call, call.positional.slice(1), cx),
    "": ({ router }, call, cx) => addUnknownRoute(router, call, cx),
    openapi: ({ router }, call, cx) => void cx.routes.add(router, definedRoute(call, call.at(0), call.at(1), cx)),
    openapiRoutes({ router }, call, cx) {
      for (const entry of call.at(0).items.filter((it) => it.get("addRoute").flag !== false)) {
        cx.routes.add(router, definedRoute(call, entry.get("route"), entry.get("handler"), cx));
      }
    },
    ...each("doc doc31", ({ router }: App, call: Call, cx: Context) => {
      const description = "OpenAPI document";
      cx.routes.add(router, { verbs: ["GET"], paths: call.at(0).texts, site: call.site, description });
    }),
    basePath: (self, call, cx) => cx.handle(app, { ...self, router: cx.routes.group(self.router, call.prefixes(0)) }),
    route({ router }, call, cx) {
      for (const { table } of call.at(1).states(app)) cx.routes.mount(router, call.prefixes(0), table);
      reportIfUnknown(call.at(1), call, cx);
    },
    mount: ({ router }, call, cx) =>
      void cx.routes.add(cx.routes.group(router, call.prefixes(0)), routeOf(call, ["ANY"], [["/*"]], [call.at(1)])),
    use,
  },
};

export const hono: Adapter = {
  name: "Hono",
  docs: "https://hono.dev/docs/api/routing",
  finds: ["endpoints"],
  security: BY_MIDDLEWARE,
  packages: /^(hono|@hono\/(hono|zod-openapi))$/,
  imports: /["'/:]hono["'@/]/,
  triggers: new RegExp(`\\bnew \\w*Hono\\b|\\.(?:openapi(?:Routes)?|basePath|doc(?:31)?)\\(|${ROUTE_CALL.source}`),
  apis: [app],
  rules: [
    // Each of these gives back the application or the route that it is given.
    rule(/^(@hono\/zod-openapi|chanfana)\./, "$ defineOpenAPIRoute fromHono", (call) => call.at(0)),
  ],
};
