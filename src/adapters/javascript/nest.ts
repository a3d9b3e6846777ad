import { type Adapter, type Api, type Context, each, type Program } from "../../code/adapter/adapter.ts";
import type { Guard } from "../../code/adapter/contract.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Annotation, Declaration, Operand } from "../../code/adapter/views.ts";
import { defaultWordOf, joinText, mapText, type Text } from "../../code/ir/text.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Evidence } from "../../inventory/types.ts";
import { accessAnnotations, capitalized, guardsIn, HTTP_VERBS, isPath } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { nestContract, nestInputs, resolverContract } from "./contracts/nest_contract.ts";
import { expressRouter } from "./express.ts";
import { sectionUnder } from "./nest_config.ts";
import { crudRoutes } from "./nest_crud.ts";
import { nestEffects } from "./nest_effects.ts";
import { excludes, type Exclusion, exclusionOf } from "./nest_exclusions.ts";
import { orpcRoutes } from "./orpc.ts";
import { judgeNestGuard } from "./security/nest_guards.ts";
import { BINDS_GLOBALLY, checksAt, type Gate, gateOf } from "./security/nest_modules.ts";
import { tsRestRoutes } from "./ts_rest.ts";

const MORE_VERBS = ["SEARCH", "PROPFIND", "PROPPATCH", "MKCOL", "COPY", "MOVE", "LOCK", "UNLOCK"];
const MAPPINGS = [...[...HTTP_VERBS, ...MORE_VERBS].map(capitalized), "All", "Sse", "RequestMapping"];
const MAX_MODULE_DEPTH = 8;
const ROUTER_MODULE = "RouterModule::register RouterModule::forRoutes";

interface App {
  isStarted?: boolean;
  router: Router;
  site?: Evidence;
  module?: Declaration;
  prefix?: { texts: Text[]; site: Evidence; excluded: Exclusion[] };
  versioning?: { prefix: string; fallback: Operand };
  used?: Gate["used"];
  guards?: Operand[];
  interceptors?: Operand[];
  gate?: Gate;
}

const application: Api<App> = {
  madeBy: ["NestFactory.create"],
  types: ["INestApplication", "NestExpressApplication", "NestFastifyApplication"],
  create(cx, call) {
    const router = cx.routes.router(COLON, { isApp: true });
    // An adapter may be given an application of Express, which another mounts.
    const hosts = call?.at(1).is("ExpressAdapter") ? call.at(1).call!.at(0).states(expressRouter) : [];
    for (const host of hosts) cx.routes.mount(host, [[""]], router);
    return { router, site: call?.site, module: call && moduleIn(call.at(0)) };
  },
  methods: {
    get: (_self, call) => call.at(0).declaration?.instance ?? sectionUnder(call.at(0)) ?? call.at(0),
    // Routes on the adapter pass neither the global prefix nor the guards.
    getHttpAdapter: (_self, _call, cx) => cx.handle(expressRouter, cx.routes.router(COLON, { isApp: true })),
    setGlobalPrefix: (self, call) =>
      void (self.prefix = {
        texts: call.at(0).texts,
        site: call.site,
        excluded: call.at(1).get("exclude").items.map(exclusionOf),
      }),
    ...each("listen init", (self: App) => void (self.isStarted = true)),
    use(self, call) {
      const under = isPath(call.at(0)) ? call.at(0).word ?? "" : undefined;
      const given = call.positional.slice(under === undefined ? 0 : 1);
      (self.used ??= []).push(...given.map((middleware) => ({ middleware, under: under?.replace(/\*.*/, "") ?? "" })));
    },
    useGlobalGuards(self, call, cx) {
      (self.guards ??= []).push(...call.positional);
      cx.routes.use(self.router, { guards: guardsIn(call.positional), toAll: true });
    },
    useGlobalInterceptors: (self, call) => void (self.interceptors ??= []).push(...call.positional),
    enableVersioning(self, call) {
      if (call.at("type").exists && !call.at("type").is("URI")) return;
      self.versioning = {
        prefix: call.at("prefix").flag === false ? "" : call.at("prefix").word ?? "v",
        fallback: call.at("defaultVersion"),
      };
    },
  },
};

/** A module's class: itself, the `module` of a dynamic one, or the target of `forwardRef`. */
function moduleIn(operand: Operand): Declaration | undefined {
  const value = operand.is("forwardRef") ? operand.call!.at(0).invoke() : operand;
  return value.kind === "class" ? value.declaration : value.get("module").declaration;
}

/**
 * The controllers that an application's modules register, each with the path that `RouterModule` gives its module.
 * The modules are added to `modules`.
 */
function registeredControllers(root: Declaration, modules = new Set<Declaration>()): Map<Declaration, Text> {
  modules.add(root);
  const owners = new Map<Declaration, Declaration>();
  const paths = new Map<Declaration | undefined, Text>();
  const addRoutes = (routes: Operand, above: Text, depth: number) => {
    for (const route of depth < MAX_MODULE_DEPTH ? routes.items : []) {
      const path = joinText(above, "/", route.get("path").texts[0] ?? "");
      paths.set(moduleIn(route.kind === "object" ? route.get("module") : route), path);
      addRoutes(route.get("children"), path, depth + 1);
    }
  };
  const visit = (module: Declaration, metadata: Operand | undefined) => {
    for (const { declaration } of metadata?.get("controllers").items ?? []) {
      if (declaration) owners.set(declaration, module);
    }
    for (const imported of metadata?.get("imports").items ?? []) {
      if (imported.is("RouterModule.register", "RouterModule.forRoutes")) addRoutes(imported.call!.at(0), [], 0);
      const child = moduleIn(imported);
      if (!child || modules.has(child)) continue;
      modules.add(child);
      // A dynamic module brings metadata beside that of its class.
      if (imported.kind === "object") visit(child, imported);
    }
  };
  for (const module of modules) visit(module, module.annotation("Module")?.at(0));
  return new Map([...owners].map(([controller, module]) => [controller, paths.get(module) ?? [""]]));
}

/** The guards and the authorization decorators of a handler and its class. */
function nestGuards(...declarations: Declaration[]): Guard[] {
  return declarations.flatMap((it) => it.kind === "class" ? it.lineage.toReversed() : it).flatMap((it) => [
    ...it.annotated("UseGuards", "UseMiddleware").flatMap(({ positional }) => guardsIn(positional)),
    ...accessAnnotations(it),
  ]);
}

function versionsOf({ versioning }: App, method: Declaration, controller: Annotation): Text[] {
  const given = [method.annotation("Version")?.at(0), controller.at("version"), versioning?.fallback].find((it) =>
    it?.exists
  );
  if (!versioning || !given) return [[""]];
  return given.items.flatMap((item) =>
    item.is("VERSION_NEUTRAL") ? [[""]] : item.texts.map((text) => joinText(versioning.prefix, text))
  );
}

/** A verb and a path that a method answers. */
interface Mapping {
  verb: string;
  path: Text;
  site: Evidence;
  /** What a contract says of it. */
  contract?: Route;
}

/** The routes of the contracts, of ts-rest or oRPC, that a method implements. */
function contractRoutes(method: Declaration, cx: Context): Route[] {
  return method.annotated("TsRestHandler", "TsRest", "Implement").flatMap((mark) => {
    if (mark.name !== "Implement") return tsRestRoutes(mark.at(0), cx.value(), cx);
    return mark.value.origin?.startsWith("@orpc/") ? orpcRoutes(mark.at(0), cx).map(withColons) : [];
  });
}

/** oRPC writes `{id}` and `{+rest}`. */
function withColons(route: Route): Route {
  return { ...route, paths: route.paths.map((path) => mapText(path, (it) => it.replace(/\{\+?(\w+)\}/g, ":$1"))) };
}

function mappingsOf(method: Declaration, cx: Context): Mapping[] {
  const contracted = contractRoutes(method, cx).flatMap((contract) =>
    contract.verbs.flatMap((verb) => contract.paths.map((path) => ({ verb, path, site: method.site, contract })))
  );
  return [...contracted, ...annotatedMappings(method)];
}

function annotatedMappings(method: Declaration): Mapping[] {
  return method.annotated(...MAPPINGS).flatMap((mapping) => {
    const { name, site } = mapping;
    const named = name === "RequestMapping" ? mapping.at("method").name || "GET" : name.toUpperCase();
    const verb = { ALL: "ANY", SSE: "GET" }[named] ?? named;
    return mapping.prefixes("path", 0).map((path) => ({ verb, path, site }));
  });
}

/** The application's router, or the one below its global prefix. */
function routerFor(app: App, verb: string, path: Text, cx: Context): Router {
  if (!app.prefix || app.prefix.excluded.some((it) => excludes(it, verb, defaultWordOf(path) ?? ""))) return app.router;
  return cx.routes.group(app.router, app.prefix.texts, { site: app.prefix.site });
}

/** Only several applications need their imports followed to tell whose a module is. */
function gateOfApp(app: App, project: string, cx: Context): Gate {
  const isAlone = servedApplications(cx).length < 2;
  const modules = new Set(
    isAlone || !app.module ? cx.programIn(isAlone ? "." : project).classesUsing(BINDS_GLOBALLY) : [],
  );
  if (!isAlone && app.module) registeredControllers(app.module, modules);
  return gateOf([...modules].filter((it) => it.annotation("Module")), app.used ?? []);
}

function checksOf(app: App, path: Text): Route["checks"] {
  return (cx, target) =>
    checksAt(app.gate ??= gateOfApp(app, target.project, cx), defaultWordOf(path) ?? "", cx, target);
}

function addController(app: App, type: Declaration, modulePath: Text, cx: Context): void {
  const controller = type.annotation("Controller")!;
  const prefixes = controller.prefixes("path", 0).map((prefix) => joinText(modulePath, "/", prefix));
  const place = (source: Declaration, route: Route) => {
    for (const prefix of prefixes) {
      const path = joinText(prefix, "/", route.paths[0]!);
      const outer = routerFor(app, route.verbs[0]!, path, cx);
      const versioned = versionsOf(app, source, controller).map((version) => joinText(version, "/", prefix));
      cx.routes.add(cx.routes.group(outer, versioned, { site: controller.site }), {
        ...route,
        checks: checksOf(app, path),
      });
    }
  };
  for (const method of type.methods) {
    const operation = method.annotation("ApiOperation");
    for (const { verb, path, site, contract } of mappingsOf(method, cx)) {
      const { request, responses } = contract ?? nestContract(type, method, app.interceptors);
      place(method, {
        request,
        responses,
        verbs: [verb],
        paths: [path],
        site,
        handler: method,
        guards: nestGuards(type, method),
        description: operation?.at("summary", "description").word ?? contract?.description,
        deprecated: operation?.at("deprecated").flag,
        inputs: contract?.inputs ?? (() => nestInputs(type, method, cx)),
      });
    }
  }
  const crud = type.annotation("Crud");
  for (const { verb, path } of crud ? crudRoutes(crud) : []) {
    place(type, { verbs: [verb], paths: [[path]], site: crud!.site, guards: nestGuards(type) });
  }
}

/**
 * A file may make an application only to read its settings, before the one that it serves. A script may make one only
 * to describe it, where another file starts the same module.
 */
function servedApplications(cx: Context): App[] {
  const made = cx.statesOf(application).filter(({ site }) => site);
  const isStartedElsewhere = ({ module }: App) => made.some((it) => it.isStarted && it.module === module);
  const served = made.filter((app) => app.isStarted || !isStartedElsewhere(app));
  return [...new Map(served.map((app) => [`${app.site!.file} ${app.module?.name}`, app])).values()];
}

function scan(program: Program, cx: Context): void {
  const controllers = program.classesAnnotated("Controller");
  const apps = servedApplications(cx);
  const byProject = groupBy(apps, ({ site }) => cx.projectOf(site!.file));
  // Following the modules parses each of them, which one application with no routing by module does not need.
  const followsModules = apps.length > 1 || program.filesUsing(ROUTER_MODULE).length > 0;
  const served = new Set<Declaration>();
  for (const app of apps) {
    const registered = followsModules && app.module ? registeredControllers(app.module) : [];
    for (const [type, path] of registered) {
      if (!type.annotation("Controller")) continue;
      served.add(type);
      addController(app, type, path, cx);
    }
  }
  for (const type of controllers.filter((it) => !served.has(it) && !it.has("abstract"))) {
    const [app] = apps.length === 1 ? apps : byProject.get(cx.projectOf(type.site.file)) ?? [];
    addController(app ?? { router: cx.routes.router(COLON, { site: type.site }) }, type, [""], cx);
  }
  for (const type of program.classesAnnotated("Resolver")) {
    addResolver(type, byProject.get(cx.projectOf(type.site.file))?.[0] ?? apps[0], cx);
  }
}

// https://docs.nestjs.com/graphql/resolvers
function addResolver(type: Declaration, app: App | undefined, cx: Context): void {
  for (const method of type.methods) {
    const field = method.annotation("Query", "Mutation", "Subscription");
    if (!field) continue;
    const name = field.at(0).kind === "text" ? field.at(0).word : field.at("name").word;
    const description = field.at("description").word;
    cx.graphqlField({
      ...resolverContract(method, field),
      checks: app ? checksOf(app, ["/graphql"]) : () => [{ verdict: "unknown", by: "the GraphQL server's middleware" }],
      method: field.name.toUpperCase(),
      name: name ?? method.name,
      site: field.site,
      handler: method,
      guards: [...app?.guards ?? [], ...nestGuards(type, method)],
      description,
    });
  }
}

export const nest: Adapter = {
  name: "NestJS",
  docs: "https://docs.nestjs.com/controllers",
  effects: nestEffects,
  finds: ["endpoints"],
  covers: ["NestJS", "TypeGraphQL"],
  packages: /^@nestjs\/(core|common)$|^type-graphql$/,
  imports: /["']@nestjs\/(core|common)["']/,
  triggers: /\bNestFactory\.create\b|\.(?:setGlobalPrefix|enableVersioning|useGlobal(?:Guards|Interceptors))\(/,
  apis: [application],
  security: { judge: judgeNestGuard, seesAll: true },
  scan,
};
