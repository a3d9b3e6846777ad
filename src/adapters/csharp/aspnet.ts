import { type Adapter, type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { accessAnnotations, capitalized, handlerIn, perVerb, verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { scanControllers } from "./controllers.ts";
import { conventionalRoute, tokenTransformer } from "./conventions.ts";
import { inputsOf } from "./inputs.ts";

const GUARDS = "RequireAuthorization AllowAnonymous AddEndpointFilter RequireRateLimiting RequireCors RequireHost";

/** What `MapGet` gives. */
const endpoint: Api<Route> = {
  create: () => ({ verbs: [], paths: [], site: { file: "", line: 1 } }),
  methods: {
    ...each(GUARDS, (self: Route, call: Call) => void self.guards?.push(call.ownLabel)),
    WithSummary: (self, call) => void (self.description = call.at(0).word),
    WithDescription: (self, call) => void (self.description ??= call.at(0).word),
  },
};

function add(
  self: Router,
  verbs: string[],
  call: Call,
  cx: Context,
  target: Operand | null = call.at("handler", -1),
): Operand {
  const handler = target?.exists ? handlerIn(target).handler : undefined;
  const declared = typeof handler === "object" && handler.kind === "function" ? handler : undefined;
  const guards = declared ? accessAnnotations(declared) : [];
  const route = {
    verbs,
    paths: call.at("pattern", 0).texts,
    site: call.site,
    handler,
    guards,
    description: declared?.annotation("EndpointSummary")?.at(0).word,
    inputs: (names: string[]) => inputsOf(declared, names, false),
  };
  return cx.handle(endpoint, cx.routes.add(self, route));
}

/** Whether a callback is handed a builder, with which `Map` branches the middleware and adds no route. */
function buildsMiddleware({ declaration }: Operand): boolean {
  const [builder] = declaration?.parameters ?? [];
  return builder !== undefined && declaration!.calls("Run Use*").some(({ path }) => path[0] === builder.name);
}

function libraryRoutes(_self: Router, call: Call, cx: Context): void {
  cx.gap("routes in a library", `The routes that ${call.name} adds are in a library, and are not listed`, call.site);
}

const routeBuilder: Api<Router> = {
  madeBy: [
    "WebApplication.CreateBuilder().Build",
    "WebApplication.CreateSlimBuilder().Build",
    "WebApplicationBuilder().Build",
    "WebApplication.Create",
  ],
  types: ["WebApplication", "IApplicationBuilder", "IEndpointRouteBuilder", "RouteGroupBuilder"],
  create: (cx, _, origin) =>
    cx.routes.router(BRACES, { isApp: origin !== "RouteGroupBuilder" && origin !== "IEndpointRouteBuilder" }),
  methods: {
    ...perVerb((verb) => (self, call, cx) => add(self, [verb], call, cx), (verb) => `Map${capitalized(verb)}`),
    MapMethods: (self, call, cx) => add(self, verbsIn(call.at(1)), call, cx),
    Map(self, call, cx) {
      if (!buildsMiddleware(call.at(-1))) return add(self, ["ANY"], call, cx);
      call.at(-1).invoke([cx.handle(routeBuilder, cx.routes.group(self, call.at(0).texts))]);
    },
    MapHub: (self, call, cx) => add(self, ["WS"], call, cx, call.typeArgs[0]),
    MapHealthChecks: (self, call, cx) => add(self, ["GET"], call, cx, null),
    MapGroup: (self, call, cx) => cx.handle(routeBuilder, cx.routes.group(self, call.at(0).texts)),
    NewVersionedApi: (self, _call, cx) => cx.handle(routeBuilder, cx.routes.group(self, [[""]])),
    ...each(
      "UseEndpoints UseMvc",
      (self: Router, call: Call, cx: Context) => void call.at(0).invoke([cx.handle(routeBuilder, self)]),
    ),
    ...each(
      "MapGrpcService MapControllers MapRazorPages MapRazorComponents MapFallbackToFile MapStaticAssets MapReverseProxy MapOpenApi",
      (_self: Router, _call: Call, cx: Context) => cx.value(),
    ),
    ...each("MapIdentityApi MapGraphQL", libraryRoutes),
    ...each(
      GUARDS,
      (self: Router, call: Call, cx: Context) => cx.routes.use(self, { guards: [call.ownLabel], toAll: true }),
    ),
    MapForwarder: (_self, call, cx) => (cx.request({ protocol: "http", addresses: call.at(1).texts }), cx.value()),
  },
};

export const aspNet: Adapter = {
  name: "ASP.NET Core",
  docs: "https://learn.microsoft.com/aspnet/core/fundamentals/minimal-apis",
  finds: ["endpoints"],
  covers: ["ASP.NET Core", "ASP.NET MVC"],
  packages: /^Microsoft\.(NET\.Sdk\.Web|AspNet)/,
  imports: /\busing (Microsoft\.AspNetCore|System\.Web\.(Http|Mvc))|\bWebApplication\./,
  triggers:
    /\bWebApplication\.Create|\.Map(?:Get|Post|Put|Patch|Delete|Methods|Group|Hub|HealthChecks|Forwarder|\w*ControllerRoute|(?:Http)?Route)\b|\.UseMvc|new RouteTokenTransformerConvention\(/,
  apis: [routeBuilder, endpoint],
  rules: [
    tokenTransformer,
    conventionalRoute,
  ],
  scan: scanControllers,
};

export const carter: Adapter = {
  name: "Carter",
  docs: "https://github.com/CarterCommunity/Carter",
  finds: ["endpoints"],
  packages: /^Carter$/,
  imports: /\busing Carter\b/,
  apis: [routeBuilder, endpoint],
  scan(program, cx) {
    for (const type of program.classesExtending("ICarterModule", "CarterModule").filter((it) => !it.has("abstract"))) {
      const prefixes = type.value.invoke().chain[0]?.prefixes(0);
      const app = cx.routes.router(BRACES, { isApp: true, site: type.site, prefixes });
      type.member("AddRoutes")?.value.invoke([cx.handle(routeBuilder, app)]);
    }
  },
};
