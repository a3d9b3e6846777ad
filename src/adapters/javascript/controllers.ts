// Libraries that turn decorated classes into routes of Express or Koa.
import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Inputs } from "../../code/adapter/contract.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Annotation, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import type { Parameter } from "../../inventory/types.ts";
import { capitalized, guardsIn, pathsIn, perVerb, typeName } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { expressRouter } from "./express.ts";

/** The usual names of the decorators that map a request, with their verbs. */
export const MAPPINGS = { ...perVerb((verb) => verb, capitalized), All: "ANY" };

/** A library's names for its decorators. */
export interface Decorators {
  mappings: Record<string, string>;
  /** Those that bind one value of the request. */
  places: Record<string, Parameter["in"]>;
  /** The one that binds the whole query to an object. */
  query?: string;
  body: string;
  /** The one whose arguments are middleware. */
  middleware?: string;
  access?: string;
  /** Whether the arguments after the path of a mapping or a controller are middleware. */
  takesMiddleware?: boolean;
}

function inputsOf(method: Declaration, { places, query, body: bindsBody }: Decorators): Inputs {
  const toParameter = (source: Declaration, place: Parameter["in"], name = source.name): Parameter => (
    { name, in: place, type: typeName(source.type), required: !source.has("optional") && !source.value.exists }
  );
  const parameters = method.parameters.flatMap((source) => {
    if (query && source.annotation(query)) {
      return source.type.declaration?.fields.map((it) => toParameter(it, "query")) ?? [];
    }
    const binding = source.annotation(...Object.keys(places));
    if (!binding) return [];
    const [place, name] = [places[binding.name]!, binding.at(0).word];
    const fields = name === undefined ? source.type.declaration?.fields : undefined;
    return fields?.map((it) => toParameter(it, place)) ?? toParameter(source, place, name);
  });
  const body = method.parameters.find((it) => it.annotation(bindsBody));
  return { parameters, body: body && typeName(body.type) };
}

/** Adds the routes of a class below the path in its mark, and gives the router that holds them. */
export function addController(
  app: Router,
  type: Declaration,
  mark: Annotation | undefined,
  decorators: Decorators,
  cx: Context,
): Router {
  const { mappings, middleware, access, takesMiddleware } = decorators;
  const group = mark ? cx.routes.group(app, mark.prefixes("path", 0), { site: mark.site }) : app;
  const guardsAfterPath = (it?: Annotation) => takesMiddleware && it ? guardsIn(it.positional.slice(1)) : [];
  const guardsOf = (it: Declaration) => [
    ...middleware ? it.annotated(middleware).flatMap(({ positional }) => guardsIn(positional)) : [],
    ...access ? it.annotated(access).map(({ label }) => label) : [],
  ];
  for (const method of type.methods) {
    for (const mapping of method.annotated(...Object.keys(mappings))) {
      cx.routes.add(group, {
        verbs: [mappings[mapping.name]!],
        paths: mapping.at(0).is("RegExp") ? pathsIn(mapping.at(0)) : mapping.prefixes(0),
        site: mapping.site,
        handler: method,
        guards: [...guardsAfterPath(mark), ...[type, method].flatMap(guardsOf), ...guardsAfterPath(mapping)],
        inputs: () => inputsOf(method, decorators),
      });
    }
  }
  return group;
}

const ROUTING_CONTROLLERS: Decorators = {
  mappings: MAPPINGS,
  body: "Body",
  places: { Param: "path", QueryParam: "query", HeaderParam: "header" },
  query: "QueryParams",
  middleware: "UseBefore",
  access: "Authorized",
};

/** A server that the program sets up. */
interface Server {
  project: string;
  prefixes: Text[];
  /** The classes and the patterns of files that it is given. */
  controllers: Operand[];
}

const server: Api<Server> = {
  create: (cx) => ({ project: cx.projectOf(cx.file), prefixes: [[""]], controllers: [] }),
  methods: {},
};

/** The servers that list a controller, or else the first in its project. */
function serversOf(type: Declaration, servers: Server[], cx: Context): Server[] {
  const { file } = type.site;
  // A pattern may name the built file.
  const filesOf = ({ word }: Operand) => word ? cx.files(".", word.replace(/\.js$/, ".{js,ts}")) : [];
  const listing = servers.filter(({ controllers }) =>
    controllers.some((it) => it.declaration === type || filesOf(it).includes(file))
  );
  if (listing.length > 0) return listing;
  return [...servers.filter(({ project }) => project === cx.projectOf(file)), ...servers].slice(0, 1);
}

export const routingControllers: Adapter = {
  name: "routing-controllers",
  docs: "https://github.com/typestack/routing-controllers",
  finds: ["endpoints"],
  packages: /^routing-controllers$/,
  triggers: /\b(?:create|use)(?:Express|Koa)Server\(/,
  rules: [
    rule(/^routing-controllers\./, "createExpressServer useExpressServer createKoaServer useKoaServer", (call, cx) => {
      cx.handle(server, {
        ...server.create(cx),
        prefixes: call.prefixes("routePrefix"),
        controllers: call.at("controllers").items,
      });
    }),
  ],
  scan(program, cx) {
    const servers = cx.statesOf(server);
    for (const type of program.classesAnnotated("JsonController", "Controller")) {
      const mark = type.annotation("JsonController", "Controller")!;
      if (!mark.value.origin?.startsWith("routing-controllers.")) continue;
      const own = serversOf(type, servers, cx).flatMap(({ prefixes }) => prefixes);
      const app = cx.routes.router(COLON, {
        isApp: own.length > 0,
        prefixes: own.length > 0 ? own : undefined,
        site: type.site,
      });
      addController(app, type, mark, ROUTING_CONTROLLERS, cx);
    }
  },
};

const TSOA: Decorators = {
  mappings: MAPPINGS,
  body: "Body",
  places: { Path: "path", Query: "query", Header: "header" },
  query: "Queries",
  middleware: "Middlewares",
  access: "Security",
};

/** The specification's base path serves nothing, but it tells where routes are mounted whose mount was not followed. */
function tsoaBasePath(project: string, isMounted: boolean, cx: Context): string {
  const configs = ["tsoa", "{,*/}tsoa?*", "*/tsoa"].flatMap((stem) => cx.files(project, `${stem}.{json,yml,yaml}`));
  const config = configs.map((file) => cx.data(file)).find((it) => it.get("routes").exists || it.get("spec").exists);
  const documented = isMounted ? undefined : config?.get("spec", "basePath").text;
  return config?.get("routes", "basePath").text ?? documented ?? "";
}

/** A router of Express that the generated `RegisterRoutes` is given. */
const registration: Api<{ project: string; router?: Router }> = {
  create: (cx) => ({ project: cx.projectOf(cx.file) }),
  methods: {},
};

export const tsoa: Adapter = {
  name: "tsoa",
  docs: "https://tsoa-community.github.io/docs/getting-started.html",
  finds: ["endpoints"],
  packages: /^(tsoa|@tsoa\/runtime)$/,
  triggers: /\bRegisterRoutes\(/,
  rules: [
    rule(/^(?!\?)/, "RegisterRoutes", (call, cx) => {
      const [router] = call.at(0).states(expressRouter);
      cx.handle(registration, { ...registration.create(cx), router });
    }),
  ],
  scan(program, cx) {
    for (const type of program.classesAnnotated("Route")) {
      const project = cx.projectOf(type.site.file);
      const given = cx.statesOf(registration).filter((it) => it.project === project).map(({ router }) => router);
      // An application adds no prefix, and several routers may each be given other controllers.
      const host = given.length === 1 && given[0]?.isApp === false ? given[0] : undefined;
      const prefixes = [[tsoaBasePath(project, host !== undefined, cx)]];
      const app = cx.routes.router(COLON, { isApp: true, prefixes, site: type.site });
      if (host) cx.routes.mount(host, [[""]], app, { site: type.site });
      addController(app, type, type.annotation("Route")!, TSOA, cx);
    }
  },
};
