// Libraries that turn decorated classes into routes of Express or Koa.
import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Inputs, Router } from "../../code/adapter/facts.ts";
import type { Annotation, Declaration } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { joinPath } from "../../folder/paths.ts";
import type { Parameter } from "../../inventory/types.ts";
import { capitalized, guardsIn, HTTP_VERBS, pathsIn, typeName } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";

const MAPPINGS = [...HTTP_VERBS.map(capitalized), "All"];

/** A library's names for its decorators. */
interface Decorators {
  /** Those that bind one value of the request. */
  places: Record<string, Parameter["in"]>;
  /** The one that binds the whole query to an object. */
  query: string;
  /** The one whose arguments are middleware. */
  middleware: string;
  access: string;
}

function inputsOf(method: Declaration, { places, query }: Decorators): Inputs {
  const toParameter = (source: Declaration, place: Parameter["in"], name = source.name): Parameter => (
    { name, in: place, type: typeName(source.type), required: !source.has("optional") && !source.value.exists }
  );
  const parameters = method.parameters.flatMap((source) => {
    if (source.annotation(query)) return source.type.declaration?.fields.map((it) => toParameter(it, "query")) ?? [];
    const binding = source.annotation(...Object.keys(places));
    return binding ? toParameter(source, places[binding.name]!, binding.at(0).word) : [];
  });
  const body = method.parameters.find((it) => it.annotation("Body"));
  return { parameters, body: body && typeName(body.type) };
}

function addController(app: Router, type: Declaration, mark: Annotation, decorators: Decorators, cx: Context): void {
  const group = cx.routes.group(app, mark.prefixes(0), { site: mark.site });
  const guardsOf = (it: Declaration) => [
    ...it.annotated(decorators.middleware).flatMap(({ positional }) => guardsIn(positional)),
    ...it.annotated(decorators.access).map(({ label }) => label),
  ];
  for (const method of type.methods) {
    for (const mapping of method.annotated(...MAPPINGS)) {
      cx.routes.add(group, {
        verbs: [mapping.name === "All" ? "ANY" : mapping.name.toUpperCase()],
        paths: mapping.at(0).is("RegExp") ? pathsIn(mapping.at(0)) : mapping.prefixes(0),
        site: mapping.site,
        handler: method,
        guards: [type, method].flatMap(guardsOf),
        inputs: () => inputsOf(method, decorators),
      });
    }
  }
}

const ROUTING_CONTROLLERS: Decorators = {
  places: { Param: "path", QueryParam: "query", HeaderParam: "header" },
  query: "QueryParams",
  middleware: "UseBefore",
  access: "Authorized",
};

/** The `routePrefix` of each server that the program sets up. */
const server: Api<{ project: string; prefixes: Text[] }> = {
  create: (cx) => ({ project: cx.projectOf(cx.file), prefixes: [[""]] }),
  methods: {},
};

export const routingControllers: Adapter = {
  name: "routing-controllers",
  docs: "https://github.com/typestack/routing-controllers",
  finds: ["endpoints"],
  packages: /^routing-controllers$/,
  triggers: /\b(?:create|use)(?:Express|Koa)Server\(/,
  rules: [
    rule(/^routing-controllers\./, "createExpressServer useExpressServer createKoaServer useKoaServer", (call, cx) => {
      cx.handle(server, { ...server.create(cx), prefixes: call.prefixes("routePrefix") });
    }),
  ],
  scan(program, cx) {
    const servers = cx.statesOf(server);
    for (const type of program.classesAnnotated("JsonController", "Controller")) {
      const mark = type.annotation("JsonController", "Controller")!;
      if (!mark.value.origin?.startsWith("routing-controllers.")) continue;
      const own = servers.find(({ project }) => project === cx.projectOf(type.site.file)) ?? servers[0];
      const app = cx.routes.router(COLON, { isApp: own !== undefined, prefixes: own?.prefixes, site: type.site });
      addController(app, type, mark, ROUTING_CONTROLLERS, cx);
    }
  },
};

const TSOA: Decorators = {
  places: { Path: "path", Query: "query", Header: "header" },
  query: "Queries",
  middleware: "Middlewares",
  access: "Security",
};

/** Without a base path of their own, the routes are mounted where the specification says. */
function tsoaBasePath(project: string, cx: Context): string {
  const configs = ["json", "yml", "yaml"].map((extension) => cx.data(joinPath(project, `tsoa.${extension}`)));
  return configs.flatMap((it) => it.get("routes", "basePath").text ?? it.get("spec", "basePath").text ?? [])[0] ?? "";
}

export const tsoa: Adapter = {
  name: "tsoa",
  docs: "https://tsoa-community.github.io/docs/getting-started.html",
  finds: ["endpoints"],
  packages: /^(tsoa|@tsoa\/runtime)$/,
  scan(program, cx) {
    for (const type of program.classesAnnotated("Route")) {
      const prefixes = [[tsoaBasePath(cx.projectOf(type.site.file), cx)]];
      const app = cx.routes.router(COLON, { isApp: true, prefixes, site: type.site });
      addController(app, type, type.annotation("Route")!, TSOA, cx);
    }
  },
};
