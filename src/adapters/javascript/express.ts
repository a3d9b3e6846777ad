// Express, and the frameworks that copy its interface.
import { type Adapter, type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { guardsIn, pathsIn, perVerb, routeOf, statesWithin } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { withValidation } from "./contracts/validators.ts";
import {
  addUnknownRoute,
  isPathArgument,
  NODE_REQUEST,
  passesOn,
  reportIfUnknown,
  reportRewriting,
  ROUTE_CALL,
  servesFiles,
} from "./routing.ts";
import { BY_MIDDLEWARE } from "./security/middleware.ts";

/** The position of `next` among a handler's parameters. */
const NEXT = 2;

/** What the callback of an HTTP client calls its first parameter. A handler's is the request. */
const OUTCOME = /^(e|err|error|data|body|json|result|res|resp|response)$/;

/** Whether a call has a path and then a handler, as only the declaration of a route has. */
export function looksLikeRoute(call: Call): boolean {
  if (call.positional.length < 2 || !call.at(0).words[0]?.startsWith("/")) return false;
  const last = call.at(-1);
  if (last.kind !== "function") return last.kind !== "object" && last.states(expressRouter).length > 0;
  return !OUTCOME.test(last.declaration?.parameters[0]?.name ?? "");
}

/** Whether a function has no way to hand the request on. */
function isFinal({ declaration }: Operand): boolean {
  return declaration?.kind === "function" && declaration.parameters.length === NEXT;
}

function addRoute(verb: string) {
  return (self: Router, call: Call, cx: Context) => {
    // With one argument, `get` reads a setting.
    if (call.positional.length < 2) return cx.value();
    // Restify also takes the path in an object.
    const path = call.at(0).kind === "object" ? call.at("path", "url") : call.at(0);
    const [paths, handlers] = [pathsIn(path), call.positional.slice(1)];
    if (verb === "ANY" && passesOn(call.at(-1), paths, NEXT)) {
      cx.routes.use(self, { guards: guardsIn(handlers), under: paths });
    } else if (!servesFiles(call.at(-1))) {
      cx.routes.add(self, withValidation(routeOf(call, [verb], paths, handlers, NODE_REQUEST), cx));
    }
  };
}

/** A function in the place of a middleware that gives its own answer, other than a refusal or a file. */
function answersAll(handler: Operand): boolean {
  return handler.isAnonymous && isFinal(handler) && !refusesOrSendsFile(handler.declaration!);
}

function refusesOrSendsFile(handler: Declaration): boolean {
  return handler.uses("sendFile sendfile *NotFound* notFound* *NOT_FOUND* UNAUTHORIZED FORBIDDEN METHOD_NOT_ALLOWED") ||
    handler.constants.some((it) => /40[1345]|not[_ ]?found/i.test(it));
}

function use(self: Router, call: Call, cx: Context): void {
  const first = call.at(0);
  const hasPath = call.positional.length > 1 && isPathArgument(first);
  const prefixes = hasPath ? pathsIn(first) : [[""]];
  if (hasPath && answersAll(call.at(-1))) {
    return void cx.routes.add(self, routeOf(call, ["ANY"], prefixes, call.positional.slice(1), NODE_REQUEST));
  }
  const parts = call.positional.slice(Number(hasPath)).flatMap((it) => it.isListLiteral ? it.elements : it);
  for (const part of parts) {
    const children = statesWithin(part, expressRouter).filter((child) => child !== self);
    for (const child of children) cx.routes.mount(self, prefixes, child);
    if (children.length > 0) continue;
    cx.routes.use(self, { guards: guardsIn([part]), under: hasPath ? prefixes : undefined });
    if (self.isApp && !hasPath) reportRewriting(part, "req.url request.url", cx);
  }
  if (hasPath || /rout/i.test(first.name)) reportIfUnknown(call.at(-1), call, cx);
}

/** What `route(path)` gives. */
interface Chain {
  router: Router;
  paths: Text[];
}

function addToChain(verb: string) {
  return ({ router, paths }: Chain, call: Call, cx: Context) =>
    void cx.routes.add(router, withValidation(routeOf(call, [verb], paths, call.positional, NODE_REQUEST), cx));
}

const chain: Api<Chain> = {
  create: (cx) => ({ router: cx.routes.router(COLON), paths: [] }),
  methods: {
    ...perVerb(addToChain),
    all(self, call, cx) {
      // A final handler after other verbs is there to refuse the rest.
      const isRoute = isFinal(call.at(-1)) && call.receiver.name === "route";
      if (isRoute) addToChain("ANY")(self, call, cx);
      else cx.routes.use(self.router, { guards: guardsIn(call.positional) });
    },
  },
};

export const expressRouter: Api<Router> = {
  madeBy: ["express", "express.Router", "express-promise-router", "polka", "restify.createServer", "@tinyhttp/app.App"],
  types: [
    "express.Express",
    "express.Application",
    "express.Router",
    "express.IRouter",
    "express-serve-static-core.Express",
    "restify.Server",
  ],
  create: (cx, _, origin = "Router") => cx.routes.router(COLON, { isApp: !/router$/i.test(origin) }),
  adopts: looksLikeRoute,
  fields: { router: (self, cx) => cx.handle(expressRouter, self) },
  methods: {
    ...perVerb(addRoute),
    "": addUnknownRoute,
    all: addRoute("ANY"),
    ws: addRoute("WS"),
    // Restify's spellings.
    del: addRoute("DELETE"),
    opts: addRoute("OPTIONS"),
    route: (self, call, cx) => cx.handle(chain, { router: cx.routes.group(self, [[""]]), paths: pathsIn(call.at(0)) }),
    use,
  },
};

export const express: Adapter = {
  name: "Express",
  docs: "https://expressjs.com/en/5x/api.html",
  finds: ["endpoints"],
  security: BY_MIDDLEWARE,
  covers: ["Express", "Polka", "Restify", "tinyhttp"],
  packages: /^(express|polka|restify|@tinyhttp\/app)$/,
  imports: /["'](npm:)?express(@[^"']*)?["']/,
  triggers: new RegExp(
    `\\bexpress(?:["']\\))?\\(\\)|\\b(?:Router|polka|restify\\.createServer)\\(|${ROUTE_CALL.source}`,
  ),
  apis: [expressRouter, chain],
  rules: [rule(/^express-ws$/, "express-ws", (call, cx) => cx.value(new Map([["app", call.at(0)]])))],
};
