import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { mapText, type Text } from "../../code/ir/text.ts";
import { guardsIn, HTTP_VERBS, type RequestShape, routeOf, verbsIn } from "../shared/handlers.ts";
import { COLON, regexToPath } from "../shared/path_syntax.ts";
import { contractBy } from "./wire/context_calls.ts";

const REQUEST: RequestShape = {
  traced: [0],
  query: /^queryParam$/,
  header: /^request\.\(\)\.getHeader$/,
  contract: contractBy({
    decode: "asPojo mapTo decodeValue",
    field: "getFormAttribute",
    send: "json",
    status: "setStatusCode",
  }),
};

const SUPPORTING_HANDLER =
  /(?:Static|Favicon|Body|Cors|CSRF|Session|Auth(?:orization|entication)?|Logger|Timeout|SockJS)Handler\b/;

/** https://vertx.io/docs/vertx-web/java/#_authentication_authorization */
const LOGIN_HANDLER = /\b(?:Basic|Digest|JWT|OAuth2|Redirect|Chain)AuthHandler\.|\b(?:APIKey|Authorization)Handler\./;

/** A route while its calls are chained. It is declared by its first handler, and the last one answers. */
interface Chain {
  router: Router;
  call: Call;
  verbs: string[];
  paths: Text[];
  handlers: Operand[];
  route?: Route;
}

function pathsIn(call: Call, given: Operand): Text[] {
  return call.name.endsWith("Regex") ? given.texts.map((it) => mapText(it, regexToPath)) : given.texts;
}

/** What answers any verb below an open end, and a library's handler, only prepares requests or serves files. */
function isMiddleware({ verbs, paths, handlers }: Chain): boolean {
  const isOpen = paths.every((path) => path.join("").endsWith("*"));
  return paths.length === 0 || (verbs.length === 0 && isOpen) ||
    handlers.every(({ origin }) => SUPPORTING_HANDLER.test(origin ?? ""));
}

function addHandler(self: Chain, call: Call, cx: Context): void {
  self.handlers.push(call.at(-1));
  if (isMiddleware(self)) {
    const under = self.paths.length > 0 ? self.paths : undefined;
    if (self.verbs.length === 0) cx.routes.use(self.router, { guards: guardsIn([call.at(-1)]), under });
    return;
  }
  const route = routeOf(self.call, self.verbs.length > 0 ? self.verbs : ["ANY"], self.paths, self.handlers, REQUEST);
  self.route = self.route ? Object.assign(self.route, route) : cx.routes.add(self.router, route);
}

function mount(parent: Router, paths: Text[], child: Operand, cx: Context): void {
  const prefixes = paths.map((path) => mapText(path, (it) => it.replace(/\*$/, "")));
  for (const it of child.states(router)) cx.routes.mount(parent, prefixes.length > 0 ? prefixes : [[""]], it);
}

const chain: Api<Chain> = {
  create: (cx, call) => ({ router: router.create(cx), call: call!, verbs: [], paths: [], handlers: [] }),
  methods: {
    ...each("handler blockingHandler respond coHandler coRespond coroutineHandler", addHandler),
    ...each("path pathRegex", (self: Chain, call: Call) => void (self.paths = pathsIn(call, call.at(0)))),
    method: (self, call) => void self.verbs.push(...verbsIn(call.at(0))),
    subRouter: (self, call, cx) => mount(self.router, self.paths, call.at(0), cx),
  },
};

function startChain(router: Router, call: Call, cx: Context): Operand {
  const verb = call.name.replace("WithRegex", "").toUpperCase();
  const verbs = verb !== "ROUTE" ? [verb] : call.positional.length > 1 ? verbsIn(call.at(0)) : [];
  const paths = call.at(-1).exists ? pathsIn(call, call.at(-1)) : [];
  return cx.handle(chain, { router, call, verbs, paths, handlers: [] });
}

const STARTERS = [...HTTP_VERBS, "ROUTE"].map((it) => `${it.toLowerCase()} ${it.toLowerCase()}WithRegex`).join(" ");

const router: Api<Router> = {
  madeBy: ["Router.router"],
  types: ["Router"],
  create: (cx, call) => cx.routes.router(COLON, { isApp: call !== undefined }),
  methods: {
    ...each(STARTERS, startChain),
    mountSubRouter: (self, call, cx) => mount(self, call.at(0).texts, call.at(1), cx),
  },
};

export const vertx: Adapter = {
  name: "Vert.x Web",
  docs: "https://vertx.io/docs/vertx-web/java/",
  finds: ["endpoints"],
  packages: /^io\.vertx:vertx-web$/,
  imports: /^import io\.vertx\.(\w+\.)?ext\.web\.Router\b/,
  triggers: /\bRouter\.router\(|\bRouter \w|: Router\b|\bRouterBuilder\.create\(/,
  apis: [router, chain],
  security: {
    judge: (guard) =>
      typeof guard === "object" && "origin" in guard && LOGIN_HANDLER.test(guard.origin ?? "") ? "requires" : undefined,
  },
  rules: [
    rule(/RouterBuilder\.create$/, "create", (call, cx) => {
      cx.gap(
        "unread routes",
        "These routes are taken from an OpenAPI document at run time, and are not listed",
        call.site,
      );
    }),
  ],
};
