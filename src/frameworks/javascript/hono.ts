import type { Parameter } from "../../inventory/types.ts";
import type { Text } from "../../ir/text.ts";
import type { Route, Router } from "../../model/facts.ts";
import { guardsIn, isPath, perVerb, type RequestShape, routeOf, verbsIn } from "../../model/handlers.ts";
import type { Api, Context, Model } from "../../model/model.ts";
import { COLON } from "../../model/path_syntax.ts";
import type { Call, Operand } from "../../model/views.ts";
import { ROUTE_CALL } from "./express.ts";
import { schemaParameters, withInputs } from "./schemas.ts";

const REQUEST: RequestShape = {
  traced: [0],
  query: /^req\.(query|queries)(\.\(\))?$/,
  header: /^req\.header$/,
  method: /^req\.method$/,
};

/** A verb without a path takes that of the route before it. */
interface App {
  router: Router;
  lastPaths: Text[];
}

function validated(handlers: Operand[]): Parameter[] {
  return handlers.flatMap(({ call }) => {
    const place = /validator$/i.test(call?.name ?? "") ? call!.at(0).word : undefined;
    return place === "query" || place === "header" ? schemaParameters(call!.at(1), place) : [];
  });
}

function add(self: App, verbs: string[], call: Call, args: Operand[], cx: Context): void {
  const handlers = args[0] && isPath(args[0]) ? (self.lastPaths = args[0].texts, args.slice(1)) : args;
  const isUpgrade = handlers.some(({ name }) => name === "upgradeWebSocket");
  cx.routes.add(
    self.router,
    withInputs(
      routeOf(call, isUpgrade ? ["WS"] : verbs, self.lastPaths, handlers, REQUEST),
      () => ({ parameters: validated(handlers) }),
    ),
  );
}

/** A route of `@hono/zod-openapi`, whose definition may stand in another file. */
function definedRoute(call: Call): Route {
  const definition = call.at(0).call?.at(0) ?? call.at(0);
  const request = definition.get("request");
  const route = routeOf(call, verbsIn(definition.get("method")), definition.get("path").texts, [call.at(1)], REQUEST);
  return withInputs(
    {
      ...route,
      guards: guardsIn(definition.get("middleware").items),
      description: definition.get("summary").word ?? definition.get("description").word,
    },
    () => ({
      parameters: [
        ...schemaParameters(request.get("query"), "query"),
        ...schemaParameters(request.get("headers"), "header"),
      ],
    }),
  );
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
  create: (cx, call) => ({ router: cx.routes.router(COLON, { isApp: call !== undefined }), lastPaths: [["/"]] }),
  methods: {
    ...perVerb((verb) => (self, call, cx) => add(self, [verb], call, call.positional, cx)),
    all: (self, call, cx) => add(self, ["ANY"], call, call.positional, cx),
    on: (self, call, cx) => add(self, verbsIn(call.at(0)), call, call.positional.slice(1), cx),
    openapi: ({ router }, call, cx) => void cx.routes.add(router, definedRoute(call)),
    doc: ({ router }, call, cx) =>
      void cx.routes.add(router, {
        verbs: ["GET"],
        paths: call.at(0).texts,
        site: call.site,
        description: "OpenAPI document",
      }),
    basePath(self, call, cx) {
      // The new application shares the routes of this one, but only it is mounted elsewhere.
      const router = cx.routes.router(COLON, { isApp: true, prefixes: call.prefixes(0) });
      return cx.handle(app, { router, lastPaths: self.lastPaths });
    },
    route({ router }, call, cx) {
      for (const child of call.at(1).states(app)) cx.routes.mount(router, call.prefixes(0), child.router);
    },
    use({ router }, call, cx) {
      const hasPath = isPath(call.at(0));
      cx.routes.use(router, {
        guards: guardsIn(call.positional.slice(Number(hasPath))),
        under: hasPath ? call.prefixes(0) : undefined,
      });
    },
  },
};

export const hono: Model = {
  name: "Hono",
  docs: "https://hono.dev/docs/api/routing",
  finds: ["endpoints"],
  packages: /^(@hono\/)?hono$/,
  imports: /["'/:]hono["'@/]/,
  triggers: new RegExp(`\\bnew \\w*Hono\\b|\\.(?:openapi|basePath|doc)\\(|${ROUTE_CALL.source}`),
  apis: [app],
};
