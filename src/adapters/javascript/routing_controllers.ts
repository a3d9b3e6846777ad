import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Declaration, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { COLON } from "../shared/path_syntax.ts";
import { remembered } from "../shared/remembered.ts";
import { addController, type Decorators, MAPPINGS } from "./controllers.ts";
import { unseen } from "./security/middleware.ts";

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

/** A pattern may name the built file. */
const filesMatching = remembered((pattern: string, cx) => new Set(cx.files(".", pattern.replace(/\.js$/, ".{js,ts}"))));

/** The servers that list a controller, or else the first in its project. */
function serversOf(type: Declaration, servers: Server[], cx: Context): Server[] {
  const { file } = type.site;
  const listing = servers.filter(({ controllers }) =>
    controllers.some((it) => it.declaration === type || (it.word && filesMatching(it.word, cx).has(file)))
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
