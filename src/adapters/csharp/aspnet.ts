import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { accessAnnotations, capitalized, handlerIn, perVerb, verbsIn } from "../shared/handlers.ts";
import { scanControllers } from "./controllers.ts";
import { conventionalRoute, tokenTransformer, withDefaultsOptional } from "./conventions.ts";
import { type HostGroup, mountOnGroups } from "./hosts.ts";
import { contractOf, inputsOf } from "./inputs.ts";
import { controllerGroup } from "./mvc_options.ts";
import { reflection } from "./reflection.ts";
import { TEMPLATES } from "./templates.ts";
import { DECLARING_VERSIONS, versionSet, versionsOf } from "./versions.ts";
import { security } from "./security.ts";

const GUARDS = "RequireAuthorization AllowAnonymous AddEndpointFilter RequireRateLimiting RequireCors RequireHost";
const SOUNDS_LIKE_GUARD = /^Require|Authoriz|Permission|ApiKey/;

/** What `MapIdentityApi` adds: https://learn.microsoft.com/aspnet/core/security/authentication/identity-api-authorization */
const IDENTITY_ROUTES = {
  POST: "register login refresh resendConfirmationEmail forgotPassword resetPassword manage/2fa manage/info",
  GET: "confirmEmail manage/info",
};

function declareVersions(self: Router | Route, call: Call, cx: Context): void {
  versionsOf(cx).declare(self, call);
}

/** The calls that say what each route takes and returns. */
const newDescriptions = () => new Map<Route, Args[]>();

/** The attributes among an endpoint's metadata that open or protect it. */
function guardsInMetadata({ positional }: Args): string[] {
  return positional.map(({ name }) => name.replace(/Attribute$/, "")).filter((it) =>
    /Authoriz|AllowAnonymous/.test(it)
  );
}

/** What `MapGet` gives. */
const endpoint: Api<Route> = {
  create: () => ({ verbs: [], paths: [], site: { file: "", line: 1 } }),
  methods: {
    ...each(GUARDS, (self: Route, call: Call) => void self.guards?.push(call.ownLabel)),
    ...each(DECLARING_VERSIONS, declareVersions),
    ...each(
      "Accepts Produces ProducesProblem ProducesValidationProblem",
      (self: Route, call: Call, cx: Context) => void cx.state(newDescriptions).get(self)?.push(call),
    ),
    WithMetadata: (self, call) => void self.guards?.push(...guardsInMetadata(call)),
    // Other libraries add guards of their own.
    "*": (self, call) => void (SOUNDS_LIKE_GUARD.test(call.name) && self.guards?.push(call.ownLabel)),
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
  const stated: Args[] = [];
  const route = {
    verbs,
    paths: call.at("pattern", 0).texts.map(withDefaultsOptional),
    site: call.site,
    handler,
    guards,
    description: declared?.annotation("EndpointSummary")?.at(0).word,
    ...contractOf(declared, "endpoints", false, stated),
    inputs: (names: string[]) => inputsOf(declared, names, false, "endpoints", cx),
  };
  const added = cx.routes.add(self, route);
  cx.state(newDescriptions).set(added, stated);
  versionsOf(cx).route(self, added);
  return cx.handle(endpoint, added);
}

function addSocket(self: Router, call: Call, cx: Context): Operand {
  return add(self, ["WS"], call, cx, call.typeArgs[0]);
}

/** The routers that `MapGroup` made. */
const newGroups = () => new Set<Router>();

function addGroup(self: Router, prefixes: Text[], cx: Context): Operand {
  const group = cx.routes.group(self, [[""]]);
  group.prefixes = versionsOf(cx).group(self, group, prefixes);
  cx.state(newGroups).add(group);
  return cx.handle(routeBuilder, group);
}

function addIdentity(self: Router, { site }: Call, cx: Context): Operand {
  const group = cx.routes.group(self, [[""]]);
  for (const [verb, paths] of Object.entries(IDENTITY_ROUTES)) {
    for (const path of paths.split(" ")) {
      const guards = path.startsWith("manage") ? ["RequireAuthorization"] : [];
      versionsOf(cx).route(self, cx.routes.add(group, { verbs: [verb], paths: [[path]], site, guards }));
    }
  }
  return cx.handle(routeBuilder, group);
}

/** Prometheus is scraped at `/metrics`, unless a path is given. */
function addMetrics(self: Router, call: Call, cx: Context): Operand {
  const paths = call.at(0).kind === "text" ? call.at(0).texts : [["/metrics"]];
  return cx.handle(endpoint, cx.routes.add(self, { verbs: ["GET"], paths, site: call.site }));
}

/** Notes a group on which all classes of a kind are mapped. */
function hosting(kind: Api<HostGroup>) {
  return (self: Router, _call: Call, cx: Context): Operand => {
    if (cx.state(newGroups).has(self)) cx.handle(kind, { router: self, file: cx.file });
    return cx.value();
  };
}

const carterGroup: Api<HostGroup> = { create: () => ({ file: "" }), methods: {} };

/** A method whose callback, at a position, goes on with the same builder. */
function handingItselfTo(position: number) {
  return (self: Router, call: Call, cx: Context): void =>
    void call.at(position).invoke([cx.handle(routeBuilder, self)]);
}

/** Whether a callback is handed a builder, with which `Map` branches the middleware and adds no route. */
function buildsMiddleware({ declaration }: Operand): boolean {
  const [builder] = declaration?.parameters ?? [];
  return builder !== undefined && declaration!.calls("Run Use*").some(({ path }) => path[0] === builder.name);
}

/** After a library's own `Map…`, a guard is for that library's routes, and not for the application's. */
function guardAll(self: Router, call: Call, cx: Context): void {
  const isOfLibrary = !cx.state(newGroups).has(self) && call.path.some((name) => /^Map[A-Z]/.test(name));
  if (!isOfLibrary) cx.routes.use(self, { guards: [call.ownLabel], toAll: true });
}

function libraryRoutes(_self: Router, call: Call, cx: Context): void {
  cx.gap("routes in a library", `The routes that ${call.name} adds are in a library, and are not listed`, call.site);
}

const routeBuilder: Api<Router> = {
  madeBy: [
    "WebApplication.CreateBuilder().Build",
    "WebApplication.CreateSlimBuilder().Build",
    "WebApplication.CreateEmptyBuilder().Build",
    "WebApplicationBuilder().Build",
    "WebApplication.Create",
  ],
  types: ["WebApplication", "IApplicationBuilder", "IEndpointRouteBuilder", "RouteGroupBuilder"],
  create: (cx, _, origin) =>
    cx.routes.router(TEMPLATES, { isApp: origin !== "RouteGroupBuilder" && origin !== "IEndpointRouteBuilder" }),
  methods: {
    ...perVerb((verb) => (self, call, cx) => add(self, [verb], call, cx), (verb) => `Map${capitalized(verb)}`),
    MapMethods: (self, call, cx) => add(self, verbsIn(call.at(1)), call, cx),
    Map(self, call, cx) {
      if (!buildsMiddleware(call.at(-1))) return add(self, ["ANY"], call, cx);
      call.at(-1).invoke([cx.handle(routeBuilder, cx.routes.group(self, call.at(0).texts))]);
    },
    ...each("MapWhen UseWhen", handingItselfTo(-1)),
    // Without a pattern, a fallback only answers what has no route.
    MapFallback: (self, call, cx) => call.positional.length > 1 ? add(self, ["ANY"], call, cx) : cx.value(),
    ...each("MapHub MapConnectionHandler", addSocket),
    MapHealthChecks: (self, call, cx) => add(self, ["GET"], call, cx, null),
    UseHealthChecks: (self, call, cx) => void add(self, ["GET"], call, cx, null),
    ...each("MapMetrics MapPrometheusScrapingEndpoint", addMetrics),
    MapIdentityApi: addIdentity,
    MapControllers: hosting(controllerGroup),
    MapCarter: hosting(carterGroup),
    MapGroup: (self, call, cx) => addGroup(self, call.at("prefix", 0).texts, cx),
    NewVersionedApi: (self, _call, cx) => addGroup(self, [[""]], cx),
    NewApiVersionSet: (_self, _call, cx) => cx.handle(versionSet, []),
    ...each(DECLARING_VERSIONS, declareVersions),
    ...each("UseEndpoints UseMvc", handingItselfTo(0)),
    ...each(
      "MapGrpcService MapRazorPages MapRazorComponents MapFallbackToFile MapStaticAssets MapReverseProxy MapOpenApi",
      (_self: Router, _call: Call, cx: Context) => cx.value(),
    ),
    MapGraphQL: libraryRoutes,
    ...each(`${GUARDS} RequireScope`, guardAll),
    WithMetadata: (self, call, cx) => cx.routes.use(self, { guards: guardsInMetadata(call), toAll: true }),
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
    /\bWebApplication\.Create|\.Map(?:Get|Post|Put|Patch|Delete|Methods|Group|Hub|HealthChecks|IdentityApi|Metrics|Forwarder|\w*ControllerRoute|(?:Http)?Route)\b|\.Use(?:Mvc|HealthChecks)|new RouteTokenTransformerConvention\(/,
  apis: [routeBuilder, endpoint, versionSet],
  rules: [
    tokenTransformer,
    conventionalRoute,
    ...reflection,
    rule(/RoutePatternFactory\.Parse$/, "Parse", (call) => call.at(0)),
  ],
  security,
  scan: scanControllers,
};

/** What the constructors of a module put before all its routes. */
function guardsOfModule({ lineage }: Declaration): string[] {
  return lineage.flatMap((it) => it.member("constructor") ?? []).flatMap((constructor) => [
    ...constructor.calls("RequireAuthorization").map(({ ownLabel }) => ownLabel),
    ...constructor.assigns("Before") ? ["Before"] : [],
  ]);
}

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
      const app = cx.routes.router(TEMPLATES, { isApp: true, site: type.site, prefixes });
      mountOnGroups(app, type.site, carterGroup, cx);
      cx.routes.use(app, { guards: guardsOfModule(type), toAll: true });
      type.member("AddRoutes")?.value.invoke([cx.handle(routeBuilder, app)]);
    }
  },
};
