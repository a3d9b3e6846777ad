import { groupBy } from "../../inventory/group_by.ts";
import type { Evidence } from "../../inventory/types.ts";
import { defaultWordOf, joinText, type Text } from "../../ir/text.ts";
import type { Router } from "../../model/facts.ts";
import { accessAnnotations, capitalized, guardsIn, HTTP_VERBS, verbsIn } from "../../model/handlers.ts";
import type { Api, Context, Model, Program } from "../../model/model.ts";
import { COLON } from "../../model/path_syntax.ts";
import type { Annotation, Declaration, Operand } from "../../model/views.ts";
import { nestInputs } from "./nest_inputs.ts";

const MAPPINGS = [...HTTP_VERBS.map(capitalized), "All", "Sse"];

/** Routes that the global prefix leaves out. An open one covers all that lies below its segments. */
interface Exclusion {
  verbs: string[];
  segments: string[];
  isOpen: boolean;
}

interface App {
  router: Router;
  site?: Evidence;
  module?: Declaration;
  prefix?: { texts: Text[]; site: Evidence; excluded: Exclusion[] };
  versioning?: { prefix: string; fallback: Operand };
}

const application: Api<App> = {
  madeBy: ["NestFactory.create"],
  types: ["INestApplication", "NestExpressApplication", "NestFastifyApplication"],
  create: (cx, call) => ({
    router: cx.routes.router(COLON, { isApp: true }),
    site: call?.site,
    module: call && moduleIn(call.at(0)),
  }),
  methods: {
    get: (_self, call) => call.at(0).declaration?.instance ?? call.at(0),
    setGlobalPrefix: (self, call) =>
      void (self.prefix = {
        texts: call.at(0).texts,
        site: call.site,
        excluded: call.at(1).get("exclude").items.map(exclusionOf),
      }),
    useGlobalGuards: (self, call, cx) => cx.routes.use(self.router, { guards: guardsIn(call.positional), toAll: true }),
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

/** The controllers that an application's modules register, each with the path that `RouterModule` gives its module. */
function registeredControllers(root: Declaration): Map<Declaration, Text> {
  const modules = new Set([root]);
  const owners = new Map<Declaration, Declaration>();
  const paths = new Map<Declaration | undefined, Text>();
  const addRoutes = (routes: Operand, above: Text, depth: number) => {
    for (const route of depth < 8 ? routes.items : []) {
      const path = joinText(above, "/", route.get("path").texts[0] ?? "");
      paths.set(moduleIn(route), path);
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
      if (child && !modules.has(child) && modules.add(child) && imported.kind === "object") visit(child, imported);
    }
  };
  for (const module of modules) visit(module, module.annotation("Module")?.at(0));
  return new Map([...owners].map(([controller, module]) => [controller, paths.get(module) ?? [""]]));
}

/** The guards and the authorization decorators of a handler and its class. */
function nestGuards(...declarations: Declaration[]): string[] {
  return declarations.flatMap((it) => [
    ...it.annotated("UseGuards").flatMap(({ positional }) => guardsIn(positional)),
    ...accessAnnotations(it).filter((written) => !written.startsWith("UseGuards")),
  ]);
}

function exclusionOf(entry: Operand): Exclusion {
  const path = (entry.kind === "object" ? entry.get("path") : entry).word ?? "?";
  const segments = path.replace(/\{\/?\*|\(\.\*\)/, "/*").split("/").filter(Boolean);
  const open = segments.findIndex((part) => part.startsWith("*"));
  const verbs = verbsIn(entry.get("method"), ["ANY"]);
  return { verbs, segments: open < 0 ? segments : segments.slice(0, open), isOpen: open >= 0 };
}

function isExcluded({ prefix }: App, verb: string, path: string): boolean {
  const given = path.split("/").filter(Boolean);
  return prefix?.excluded.some(({ verbs, segments, isOpen }) =>
    (verbs.includes("ANY") || verbs.includes(verb)) && (isOpen || segments.length === given.length) &&
    segments.every((part, index) => part === given[index] || (part.startsWith(":") && index < given.length))
  ) ?? false;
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

function addController(app: App, type: Declaration, modulePath: Text, cx: Context): void {
  const controller = type.annotation("Controller")!;
  const prefixes = controller.prefixes("path", 0).map((prefix) => joinText(modulePath, "/", prefix));
  for (const method of type.methods) {
    for (const mapping of method.annotated(...MAPPINGS)) {
      const verb = { All: "ANY", Sse: "GET" }[mapping.name] ?? mapping.name.toUpperCase();
      for (
        const [prefix, path] of prefixes.flatMap((prefix) => mapping.prefixes(0).map((path) => [prefix, path] as const))
      ) {
        const isBare = !app.prefix || isExcluded(app, verb, defaultWordOf(joinText(prefix, "/", path)) ?? "");
        const outer = isBare ? app.router : cx.routes.group(app.router, app.prefix!.texts, { site: app.prefix!.site });
        const versioned = versionsOf(app, method, controller).map((version) => joinText(version, "/", prefix));
        cx.routes.add(cx.routes.group(outer, versioned, { site: controller.site }), {
          verbs: [verb],
          paths: [path],
          site: mapping.site,
          handler: method,
          guards: nestGuards(type, method),
          description: method.annotation("ApiOperation")?.at("summary", "description").word,
          deprecated: method.annotation("ApiOperation")?.at("deprecated").flag,
          inputs: () => nestInputs(method),
        });
      }
    }
  }
}

function scan(program: Program, cx: Context): void {
  const controllers = program.classesAnnotated("Controller");
  // A file may make an application only to read its settings, before the one that it serves.
  const apps = [
    ...new Map(
      cx.statesOf(application).filter(({ site }) => site).map((app) => [`${app.site!.file} ${app.module?.name}`, app]),
    ).values(),
  ];
  const byProject = groupBy(apps, ({ site }) => cx.projectOf(site!.file));
  // Following the modules parses each of them. One application that holds all controllers, with no routing by module, needs none of that.
  const isPlain = (app: App) =>
    apps.length === 1 && program.filesMentioning(/\bRouterModule\.(register|forRoutes)\(/).length === 0 && app.module;
  const served = new Set<Declaration>();
  for (const app of apps) {
    const registered = isPlain(app) || !app.module ? new Map() : registeredControllers(app.module);
    for (const [type, path] of registered) {
      if (type.annotation("Controller") && served.add(type)) addController(app, type, path, cx);
    }
  }
  for (const type of controllers.filter((it) => !served.has(it) && !it.has("abstract"))) {
    const [app] = apps.length === 1 ? apps : byProject.get(cx.projectOf(type.site.file)) ?? [];
    addController(app ?? { router: cx.routes.router(COLON, { site: type.site }) }, type, [""], cx);
  }
  for (const type of program.classesAnnotated("Resolver")) addResolver(type, cx);
}

// https://docs.nestjs.com/graphql/resolvers
function addResolver(type: Declaration, cx: Context): void {
  for (const method of type.methods) {
    const field = method.annotation("Query", "Mutation", "Subscription");
    const name = field?.at(0).kind === "text" ? field.at(0).word : field?.at("name").word;
    const description = field?.at("description").word;
    if (field) {
      cx.graphqlField({
        method: field.name.toUpperCase(),
        name: name ?? method.name,
        site: field.site,
        handler: method,
        guards: nestGuards(type, method),
        description,
      });
    }
  }
}

export const nest: Model = {
  name: "NestJS",
  docs: "https://docs.nestjs.com/controllers",
  finds: ["endpoints"],
  covers: ["NestJS", "TypeGraphQL"],
  packages: /^@nestjs\/(core|common)$|^type-graphql$/,
  imports: /["']@nestjs\/(core|common)["']/,
  triggers: /\bNestFactory\.create\b|\.(?:setGlobalPrefix|enableVersioning)\(/,
  apis: [application],
  scan,
};
