// Libraries that turn decorated classes into routes of Express or Koa.
import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Guard, Target, Verdict } from "../../code/adapter/contract.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Annotation, Declaration, Operand, Type } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import type { Reply } from "../../inventory/types.ts";
import { capitalized, guardsIn, pathsIn, perVerb, routeOf } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { listOf } from "../shared/wire/compose.ts";
import { withDocumented } from "../shared/wire/documented.ts";
import { JSON_TYPE } from "../shared/wire/replies.ts";
import { statusIn } from "../shared/wire/statuses.ts";
import { type Bindings, boundInputs, boundRequest } from "./contracts/decorated.ts";
import { repliesOf, replyOf } from "./contracts/handler_replies.ts";
import { expressRouter } from "./express.ts";
import { NODE_REQUEST } from "./routing.ts";
import { ofSchemaOrClass, wireOf } from "./wire/typescript.ts";
import { judgeMiddleware, unseen, valueOfGuard } from "./security/middleware.ts";

/** The usual names of the decorators that map a request, with their verbs. */
export const MAPPINGS = { ...perVerb((verb) => verb, capitalized), All: "ANY" };

/** A library's names for its decorators. */
export interface Decorators extends Bindings {
  mappings: Record<string, string>;
  /** The status of a method that returns nothing. */
  emptyStatus?: number;
  /** Whether a method is a handler of Express, with the request and the response as its parameters. */
  takesRequest?: boolean;
  /** Those whose arguments are middleware, with spaces between them. */
  middleware?: string;
  /** Those that restrict access or lift that, with spaces between them. */
  access?: string;
  /** Whether the arguments after the path of a mapping or a controller are middleware. */
  takesMiddleware?: boolean;
}

/** tsoa's `@Response<T>(404)`, and the parameters through which its methods answer. */
function declaredReplies(type: Declaration, method: Declaration, cx: Context): Reply[] {
  const wire = wireOf(cx);
  const replyWith = (status: number | undefined, body: Type | undefined) =>
    status ? replyOf(status, body && wire.ofType(body), true) : [];
  const marked = [method, type].flatMap((it) => it.annotated("Response")).flatMap((it) =>
    replyWith(statusIn(it.at(0)), it.writtenTypes[0])
  );
  const responders = method.parameters.filter((it) => it.type.name === "TsoaResponse").map((it) =>
    it.resolvedType.args
  );
  return [
    ...marked,
    ...responders.flatMap(([status, body]) =>
      [status!, ...status?.args ?? []].flatMap((it) => replyWith(Number(it?.value), body))
    ),
  ];
}

function responsesOf(type: Declaration, method: Declaration, { emptyStatus }: Decorators, cx: Context): Reply[] {
  const mark = method.annotation("SuccessResponse", "HttpCode", "Status", "OnUndefined");
  const stated = mark && statusIn(mark.at(0));
  const returns = method.annotated("Returns", "ResponseSchema").flatMap((it) => {
    const model = it.positional.find(({ kind }) => kind === "class");
    const schema = model && ofSchemaOrClass(model, cx);
    return schema
      ? replyOf(it.at(0).number ?? stated ?? 200, it.at("isArray").flag ? listOf(schema) : schema, true)
      : [];
  });
  const position = method.parameters.findIndex((it) =>
    it.annotation("Res", "response") && it.type.name !== "TsoaResponse"
  );
  const own = repliesOf(
    method,
    { status: stated, returnsData: true, responder: position < 0 ? undefined : position },
    cx,
  );
  const isEmpty = ({ status, schema }: Reply) => status === 200 && !schema && !stated && position < 0;
  const isText = ({ mediaType }: Reply) => mediaType === "text/plain" && position < 0;
  const sent = own.map((it) =>
    isEmpty(it) ? { status: emptyStatus ?? 200 } : isText(it) ? { ...it, mediaType: JSON_TYPE } : it
  );
  return [...withDocumented(returns, sent), ...declaredReplies(type, method, cx)];
}

/** Adds the routes of a class below the path in its mark, and gives the router that holds them. */
export function addController(
  app: Router,
  type: Declaration,
  mark: Annotation | undefined,
  decorators: Decorators,
  cx: Context,
): Router {
  const { mappings, middleware, access, takesMiddleware, takesRequest } = decorators;
  const group = mark ? cx.routes.group(app, mark.prefixes("path", 0), { site: mark.site }) : app;
  const guardsAfterPath = (it?: Annotation) => takesMiddleware && it ? guardsIn(it.positional.slice(1)) : [];
  const guardsOf = (it: Declaration) => [
    ...middleware ? it.annotated(...middleware.split(" ")).flatMap(({ positional }) => guardsIn(positional)) : [],
    ...access ? it.annotated(...access.split(" ")) : [],
  ];
  for (const method of type.methods) {
    for (const mapping of method.annotated(...Object.keys(mappings))) {
      const verbs = [mappings[mapping.name]!];
      const paths = mapping.at(0).is("RegExp") ? pathsIn(mapping.at(0)) : mapping.prefixes(0);
      cx.routes.add(group, {
        ...takesRequest ? routeOf(mapping, verbs, paths, [method.value], NODE_REQUEST) : {
          inputs: () => boundInputs(method, decorators, cx),
          request: () => boundRequest(method, decorators, cx),
          responses: () => responsesOf(type, method, decorators, cx),
        },
        verbs,
        paths,
        site: mapping.site,
        handler: method,
        guards: [...guardsAfterPath(mark), ...[type, method].flatMap(guardsOf), ...guardsAfterPath(mapping)],
      });
    }
  }
  return group;
}

const ROUTING_CONTROLLERS: Decorators = {
  mappings: MAPPINGS,
  body: "Body",
  places: {
    Param: "path",
    QueryParam: "query",
    HeaderParam: "header",
    CookieParam: "cookie",
    Params: "path",
    QueryParams: "query",
    HeaderParams: "header",
  },
  bodyKey: "BodyParam",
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
  security: unseen("global middleware"),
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
  places: { Path: "path", Query: "query", Header: "header", Queries: "query" },
  keyed: ["Path", "Query", "Header"],
  bodyKey: "BodyProp",
  formKey: "FormField",
  emptyStatus: 204,
  middleware: "Middlewares",
  access: "Security NoSecurity",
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

// https://tsoa-community.github.io/docs/authentication.html
function judgeSecurity(guard: Guard, cx: Context, target: Target): Verdict | undefined {
  const mark = valueOfGuard(guard);
  if (mark?.is("NoSecurity")) return "waives";
  return mark?.is("Security") ? "requires" : judgeMiddleware(guard, cx, target);
}

export const tsoa: Adapter = {
  name: "tsoa",
  docs: "https://tsoa-community.github.io/docs/getting-started.html",
  finds: ["endpoints"],
  security: { judge: judgeSecurity, seesAll: true },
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
