// Frameworks whose controllers are decorated classes, and whose prefixes are in a server's configuration.
import { type Adapter, type Context, type Program, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Declaration, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { joinPath } from "../../folder/paths.ts";
import { capitalized, perVerb } from "../shared/handlers.ts";
import { BRACES, COLON } from "../shared/path_syntax.ts";
import { remembered } from "../shared/remembered.ts";
import { addController, type Decorators, MAPPINGS } from "./controllers.ts";
import { defaultOf, valueOrResult } from "./operands.ts";
import { prefixesIn } from "./routing.ts";
import { unseen } from "./security/middleware.ts";

const MAX_DEPTH = 8;

/** The classes that have a decorator of a library. */
function controllersOf(program: Program, name: string, library: RegExp): Declaration[] {
  return program.classesAnnotated(name).filter((type) => library.test(type.annotation(name)?.value.origin ?? ""));
}

function application(type: Declaration, prefixes: Text[] | undefined, cx: Context, syntax = COLON): Router {
  return cx.routes.router(syntax, { isApp: prefixes !== undefined, prefixes, site: type.site });
}

/** The prefixes of the servers that a program sets up, by project. */
const inversifyRoots = () => new Map<string, Text[]>();

const INVERSIFY: Decorators = {
  mappings: { ...perVerb((verb) => verb, (verb) => `http${capitalized(verb)}`), all: "ANY" },
  places: { requestParam: "path", queryParam: "query", requestHeaders: "header" },
  body: "requestBody",
  middleware: "withMiddleware",
  takesMiddleware: true,
};

export const inversifyExpress: Adapter = {
  name: "inversify-express-utils",
  docs: "https://github.com/inversify/inversify-express-utils",
  finds: ["endpoints"],
  security: unseen("the server's configuration"),
  packages: /^inversify-express-utils$/,
  triggers: /\bnew InversifyExpressServer\(/,
  rules: [
    rule(/^inversify-express-utils\./, "InversifyExpressServer", (call, cx) => {
      cx.state(inversifyRoots).set(cx.projectOf(cx.file), prefixesIn(call.at(2).get("rootPath")));
    }),
  ],
  scan(program, cx) {
    const roots = cx.state(inversifyRoots);
    for (const type of controllersOf(program, "controller", /^inversify-express-utils\./)) {
      const prefixes = roots.get(cx.projectOf(type.site.file)) ?? [...roots.values()][0];
      addController(application(type, prefixes, cx), type, type.annotation("controller"), INVERSIFY, cx);
    }
  },
};

const TSED: Decorators = {
  mappings: MAPPINGS,
  places: { PathParams: "path", QueryParams: "query", HeaderParams: "header" },
  body: "BodyParams",
  middleware: "UseBefore",
  access: "UseAuth",
};

/** `mount` lists classes, or patterns of the files that hold them. */
function mountedClasses(listed: Operand, file: string, cx: Context): Declaration[] {
  return listed.items.flatMap((item) => {
    if (item.kind !== "text") return item.declaration ?? [];
    const folder = item.word?.startsWith("/") ? "." : cx.projectOf(file);
    const pattern = item.word?.replace("${rootDir}", "src").replace(/\.js$/, ".{js,ts}");
    return pattern ? cx.files(folder, pattern).flatMap((it) => cx.classesOf(it)) : [];
  });
}

function childrenOf(controller: Declaration): Declaration[] {
  return controller.annotation("Controller")!.at("children").items.flatMap(({ declaration }) => declaration ?? []);
}

export const tsEd: Adapter = {
  name: "Ts.ED",
  docs: "https://tsed.dev/docs/controllers.html",
  finds: ["endpoints"],
  security: unseen("Ts.ED's middleware"),
  packages: /^@tsed\/(common|platform-http)$/,
  scan(program, cx) {
    const served = new Set<Declaration>();
    const serve = (parent: Router, type: Declaration, depth = 0) => {
      const mark = type.annotation("Controller");
      if (!mark || depth > MAX_DEPTH) return;
      served.add(type);
      const own = addController(parent, type, mark, TSED, cx);
      for (const child of childrenOf(type)) serve(own, child, depth + 1);
    };
    const controllers = controllersOf(program, "Controller", /^@tsed\//);
    // A child is served only below its parent, even where a mount lists it.
    const children = new Set(controllers.flatMap(childrenOf));
    for (const server of program.classesAnnotated("Configuration", "Module", "ServerSettings")) {
      const mounts = server.annotation("Configuration", "Module", "ServerSettings")!.at("mount").entries;
      for (const [prefix, listed] of mounts) {
        const app = application(server, [[prefix]], cx);
        for (const type of mountedClasses(listed, server.site.file, cx)) if (!children.has(type)) serve(app, type);
      }
    }
    for (const type of controllers) {
      if (!served.has(type) && !children.has(type)) serve(application(type, undefined, cx), type);
    }
  },
};

const OVERNIGHT: Decorators = {
  mappings: MAPPINGS,
  places: {},
  body: "",
  middleware: "Middleware ClassMiddleware",
  takesRequest: true,
};

export const overnight: Adapter = {
  name: "OvernightJS",
  docs: "https://github.com/seanpmaxwell/overnight#readme",
  finds: ["endpoints"],
  security: unseen("the server's middleware"),
  packages: /^@overnightjs\/core$/,
  scan(program, cx) {
    const listedBy = (type: Declaration) =>
      type.annotation("ChildControllers", "Children")?.at(0).items.flatMap(({ declaration }) => declaration ?? []) ??
        [];
    const serve = (parent: Router, type: Declaration, depth = 0) => {
      const own = addController(parent, type, type.annotation("Controller"), OVERNIGHT, cx);
      for (const child of depth < MAX_DEPTH ? listedBy(type) : []) serve(own, child, depth + 1);
    };
    const controllers = controllersOf(program, "Controller", /^@overnightjs\//);
    const children = new Set(controllers.flatMap(listedBy));
    for (const type of controllers) if (!children.has(type)) serve(application(type, [[""]], cx), type);
  },
};

const MIDWAY: Decorators = {
  mappings: { ...MAPPINGS, Del: "DELETE" },
  places: { Param: "path", Query: "query", Headers: "header" },
  body: "Body",
  access: "UseGuard",
};

/** The global prefix stands under the name of the server that the application runs on. */
const midwayPrefixes = remembered((project: string, cx): Text[] => {
  const exported = cx.exportsOf(joinPath(project, "src/config/config.default.ts"));
  const config = valueOrResult(exported.get("default").exists ? defaultOf(exported) : exported);
  const prefix = ["koa", "express", "egg"].map((it) => config.get(it).get("globalPrefix")).find((it) => it.exists);
  return prefix?.texts ?? [[""]];
});

export const midway: Adapter = {
  name: "Midway",
  docs: "https://midwayjs.org/en/docs/controller",
  finds: ["endpoints"],
  security: unseen("Midway's middleware"),
  packages: /^@midwayjs\/(core|decorator)$/,
  scan(program, cx) {
    for (const type of controllersOf(program, "Controller", /^@midwayjs\//)) {
      const mark = type.annotation("Controller")!;
      const prefixes = mark.at("ignoreGlobalPrefix").flag ? [[""]] : midwayPrefixes(cx.projectOf(type.site.file), cx);
      addController(application(type, prefixes, cx), type, mark, MIDWAY, cx);
    }
  },
};

const LOOPBACK: Decorators = {
  mappings: { get: "GET", post: "POST", put: "PUT", patch: "PATCH", del: "DELETE" },
  places: {},
  typedPlaces: "param",
  body: "requestBody",
  access: "authenticate",
};

/** The application calls `basePath`, or its configuration has that key under `rest`. */
function loopBackPrefixes(project: string, cx: Context): Text[] {
  const setUp = cx.programIn(project).within((file) => /(^|\/)(application|index|server)\.[jt]s$/.test(file));
  const given = [
    ...setUp.callsOf("basePath").map((call) => call.at(0)),
    ...setUp.valuesOf("rest").map((rest) => rest.get("basePath")),
  ];
  return given.find(({ exists }) => exists)?.texts ?? [[""]];
}

export const loopBack: Adapter = {
  name: "LoopBack",
  docs: "https://loopback.io/doc/en/lb4/Controller.html",
  finds: ["endpoints"],
  security: unseen("LoopBack's sequence"),
  packages: /^@loopback\/rest$/,
  scan(program, cx) {
    for (const project of program.projects) {
      const own = program.within((file) => cx.projectOf(file) === project);
      const prefixes = loopBackPrefixes(project, cx);
      const methods = own.functionsAnnotated(...Object.keys(LOOPBACK.mappings));
      for (const type of new Set(methods.flatMap(({ owner }) => owner ?? []))) {
        const app = application(type, prefixes, cx, BRACES);
        const below = cx.routes.group(app, type.annotation("api")?.prefixes("basePath") ?? [[""]], { site: type.site });
        addController(below, type, undefined, LOOPBACK, cx);
      }
    }
  },
};
