// Frameworks whose routers are a method for each verb and one for groups, and little else.
import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import { type Guard, nameOfGuard, type Target, type Verdict } from "../../code/adapter/contract.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { singular, snakeCase } from "../../formats/inflection.ts";
import { capitalized, guardsIn } from "../shared/handlers.ts";
import { BRACES, keepingSlash } from "../shared/path_syntax.ts";
import { remembered } from "../shared/remembered.ts";
import { addPattern } from "./net_http.ts";
import {
  addHandler,
  addRoute,
  COLON_TO_SLASH,
  filling,
  grouping,
  groupOf,
  optionNamed,
  routeMethods,
  routerApi,
  use,
} from "./routers.ts";

const hertzRouter = routerApi(keepingSlash(COLON_TO_SLASH), {
  madeBy: [],
  appTypes: ["app/server.Hertz", "pkg/route.Engine"],
  groupTypes: ["pkg/route.RouterGroup", "pkg/route.IRouter", "pkg/route.IRoutes"],
}, (api) => ({
  ...routeMethods({ any: ["Any"], withVerbs: ["Handle"] }),
  // These take the handler's name after it.
  ...routeMethods({ spell: (verb) => `${verb}EX`, any: ["AnyEX"], withVerbs: ["HandleEX"], isNamed: true }),
  Group: grouping(api),
  Use: use,
}));
hertzRouter.fields = each("Engine RouterGroup", (self: Router, cx: Context) => cx.handle(hertzRouter, self));

function newHertz(call: Call, cx: Context): Operand {
  const prefixes = optionNamed(call, "WithBasePath")?.texts;
  return cx.handle(hertzRouter, cx.routes.router(keepingSlash(COLON_TO_SLASH), { isApp: true, prefixes }));
}

export const hertz: Adapter = {
  name: "Hertz",
  docs: "https://www.cloudwego.io/docs/hertz/tutorials/basic-feature/route/",
  finds: ["endpoints"],
  packages: /^github\.com\/cloudwego\/hertz$/,
  triggers: /\bserver\.(?:Default\(|New\(|Hertz\b)|\broute\.(?:Engine|RouterGroup|IRouter)\b/,
  apis: [hertzRouter],
  rules: [rule(/hertz\/pkg\/app\/server\.\w+$/, "Default New", newHertz)],
};

export const iris: Adapter = {
  name: "Iris",
  docs: "https://pkg.go.dev/github.com/kataras/iris/v12/core/router#Party",
  finds: ["endpoints"],
  packages: /^github\.com\/kataras\/iris(\/v\d+)?$/,
  triggers: /\biris\.(?:New\(|Default\(|Application\b|Party\b)|\bmvc\.(?:New|Configure)\(/,
  apis: [
    routerApi(BRACES, {
      madeBy: ["iris.New", "iris.Default"],
      appTypes: ["iris.Application"],
      groupTypes: ["iris.Party", "iris/core/router.Party"],
    }, (api) => ({
      ...routeMethods({ spell: capitalized, any: ["Any"], withVerbs: ["Handle", "HandleFunc"] }),
      HandleMany(self, call, cx) {
        const wordsAt = (position: number) => call.at(position).word?.split(" ") ?? [];
        const [verbs, paths] = [wordsAt(0), wordsAt(1).map((it) => [it])];
        addHandler(self, { verbs, paths, handlers: call.positional.slice(2) }, call, cx);
      },
      Subdomain: (self, call, cx) => cx.handle(api, groupOf(self, [[""]], call.positional.slice(1), cx)),
      ...each("UseGlobal UseRouter", (self: Router, call: Call, cx: Context) => use(self, call, cx, true)),
      UseOnce: use,
      Party: grouping(api),
      PartyFunc: filling(api),
      PartyConfigure(self, call, cx) {
        const party = cx.handle(api, groupOf(self, call.at(0).texts, [], cx));
        for (const configurator of call.positional.slice(1)) configurator.send("Configure", [party]);
        return party;
      },
      ConfigureContainer: (self, call, cx) => call.positional.forEach((it) => it.invoke([cx.handle(api, self)])),
      Use: use,
    })),
  ],
  rules: [
    rule(
      /iris\/mvc\.\w+$/,
      "New Configure",
      (call, cx) => cx.gap("unread routes", "The routes of Iris's controllers are not listed", call.site),
    ),
  ],
};

const KRATOS_SERVER = /kratos\/transport\/http\.(New)?Server\(\)\.\w+$/;

const kratosRouter = routerApi(BRACES, { madeBy: [], groupTypes: ["kratos/transport/http.Router"] }, (api) => ({
  ...routeMethods({ withVerbs: ["Handle"], handlerFirst: true }),
  Group: grouping(api),
}));

/** A server may put a prefix before all of its routes. */
function kratosServer({ receiver }: Call, cx: Context): Router {
  const made = receiver.chain.find(({ name }) => name === "NewServer");
  return cx.routes.router(BRACES, { isApp: true, prefixes: made && optionNamed(made, "PathPrefix")?.texts });
}

/** The routes that are generated from proto files are read with those. */
function kratosRoute(call: Call, cx: Context): Operand | undefined {
  if (call.site.file.endsWith(".pb.go")) return undefined;
  return cx.handle(kratosRouter, groupOf(kratosServer(call, cx), call.at(0).texts, call.positional.slice(1), cx));
}

export const kratos: Adapter = {
  name: "Kratos",
  docs: "https://pkg.go.dev/github.com/go-kratos/kratos/v2/transport/http",
  finds: ["endpoints"],
  packages: /^github\.com\/go-kratos\/kratos(\/v\d+)?$/,
  triggers: /\.Route\("/,
  apis: [kratosRouter],
  rules: [
    rule(KRATOS_SERVER, "Route", kratosRoute),
    rule(KRATOS_SERVER, "Handle HandleFunc", (call, cx) => addPattern(kratosServer(call, cx), call, cx)),
  ],
};

const isBunRouter = (cx: Context) => cx.dependency(cx.projectOf(cx.file), /uptrace\/bunrouter$/) !== undefined;

/** The options of a router or a group give it middleware, and may fill it. */
function withOptions(api: Api<Router>, router: Router, call: Call, cx: Context): Operand {
  const handle = cx.handle(api, router);
  for (const option of call.positional.flatMap((it) => it.call ?? [])) {
    if (option.name === "WithGroup") option.at(0).invoke([handle]);
    else if (/^(Use|WithMiddleware)$/.test(option.name)) cx.routes.use(router, { guards: guardsIn(option.positional) });
  }
  return handle;
}

const treeRouter: Api<Router> = routerApi(keepingSlash(COLON_TO_SLASH), {
  madeBy: ["httptreemux.New", "httptreemux.NewContextMux"],
  appTypes: ["bunrouter.Router", "bunrouter.CompatRouter", "httptreemux.TreeMux", "httptreemux.ContextMux"],
  groupTypes: ["bunrouter.Group", "bunrouter.CompatGroup", "httptreemux.Group", "httptreemux.ContextGroup"],
}, (api) => ({
  ...routeMethods({ withVerbs: ["Handle", "Handler"] }),
  ...each(
    "NewGroup NewContextGroup",
    (self: Router, call: Call, cx: Context) => withOptions(api, groupOf(self, call.at(0).texts, [], cx), call, cx),
  ),
  // bunrouter's middleware applies to the group that is given back, and httptreemux's to the group itself.
  WithMiddleware: (self, call, cx) => cx.handle(api, groupOf(self, [[""]], call.positional, cx)),
  Use: (self, call, cx) => isBunRouter(cx) ? api.methods.WithMiddleware!(self, call, cx) : use(self, call, cx),
  UseHandler: use,
  WithGroup: filling(api),
}));

export const bunRouter: Adapter = {
  name: "bunrouter and httptreemux",
  docs: "https://bunrouter.uptrace.dev/guide/golang-router.html",
  finds: ["endpoints"],
  packages: /^github\.com\/(uptrace\/bunrouter|dimfeld\/httptreemux(\/v\d+)?)$/,
  triggers: /\b(?:bunrouter|httptreemux)\.(?:New\w{0,10}\(|\w{0,7}(?:Router|Group|Mux)\b)/,
  apis: [treeRouter],
  rules: [
    rule(/\/bunrouter\.New$/, "New", (call, cx) => withOptions(treeRouter, treeRouter.create(cx, call), call, cx)),
  ],
};

/** The actions of a resource, each with its verb and its path. */
const BUFFALO_ACTIONS = [
  ["List", "GET", ""],
  ["New", "GET", "new"],
  ["Create", "POST", ""],
  ["Show", "GET", "{id}"],
  ["Edit", "GET", "{id}/edit"],
  ["Update", "PUT", "{id}"],
  ["Destroy", "DELETE", "{id}"],
] as const;

function buffaloResource(self: Router, call: Call, cx: Context): Router {
  const group = groupOf(self, call.at(0).texts, [], cx);
  const type = call.at(1).declaration;
  const name = type?.member("ParamKey")?.value.invoke().word ??
    `${singular(snakeCase(type?.name.replace(/Resource$/, "") ?? "resource"))}_id`;
  const key = `{${name}}`;
  cx.routes.use(group, { guards: guardsIn(type?.member("Use")?.value.invoke().items ?? []) });
  for (const [action, verb, path] of BUFFALO_ACTIONS) {
    const handler = type?.member(action);
    const isOptional = action === "New" || action === "Edit";
    if (isOptional && !handler) continue;
    addRoute(group, { verbs: [verb], paths: [[path.replace("{id}", key)]], handler, site: call.site }, cx);
  }
  // What is added to the result lies below one item.
  return groupOf(group, [[key]], [], cx);
}

const exemptionsIn = remembered((project, cx) =>
  cx.programIn(project).callsOf("Middleware.Skip Middleware.Remove Middleware.Replace Middleware.Clear")
);

/** `Middleware.Skip` takes middleware off some handlers, and the others off a whole group. */
function judgeBuffalo(guard: Guard, cx: Context, { project, handler }: Target): Verdict | undefined {
  const own = exemptionsIn(project, cx).filter((it) => it.name === "Clear" || it.at(0).name === nameOfGuard(guard));
  const isHandler = ({ declaration }: Operand) => declaration?.qualifiedName === handler?.qualifiedName;
  if (own.some(({ name, positional }) => name === "Skip" && positional.slice(1).some(isHandler))) return "unrelated";
  return own.some(({ name }) => name !== "Skip") ? "unknown" : undefined;
}

export const buffalo: Adapter = {
  name: "Buffalo",
  docs: "https://gobuffalo.io/documentation/request_handling/routing/",
  finds: ["endpoints"],
  packages: /^github\.com\/gobuffalo\/buffalo$/,
  triggers: /\bbuffalo\.(?:New\(|App\b)/,
  security: { judge: judgeBuffalo },
  apis: [
    routerApi(BRACES, { madeBy: ["buffalo.New"], groupTypes: ["buffalo.App"] }, (api) => ({
      ...routeMethods({ any: ["ANY"] }),
      Group: grouping(api),
      Redirect: (self, call, cx) =>
        void cx.routes.add(self, { verbs: ["GET"], paths: call.at(1).texts, site: call.site }),
      Resource: (self, call, cx) => cx.handle(api, buffaloResource(self, call, cx)),
      Use: use,
    })),
  ],
};

/** Middleware is a function, or an object that holds one. */
const boundBy = (call: Call) => guardsIn(call.positional.map((it) => it.get("Func").exists ? it.get("Func") : it));

const pocketBaseRoute: Api<Route> = {
  create: (cx) => ({ verbs: [], paths: [], site: { file: cx.file, line: 1 } }),
  methods: {
    ...each("Bind BindFunc", (self: Route, call: Call) => void self.guards?.push(...boundBy(call))),
    Unbind: (self, { name }) =>
      void (self.checks = () => [{ verdict: "waives", by: name }, { verdict: "unknown", by: name }]),
  },
};

const pocketBaseRouter: Api<Router> = routerApi(BRACES, {
  madeBy: [],
  appTypes: ["pocketbase/tools/router.Router"],
  groupTypes: ["pocketbase/tools/router.RouterGroup"],
}, (api) => ({
  ...routeMethods({ any: ["Any"], withVerbs: ["Route"], result: pocketBaseRoute }),
  ...each(
    "Bind BindFunc",
    (self: Router, call: Call, cx: Context) => cx.routes.use(self, { guards: boundBy(call), toAll: true }),
  ),
  Group: grouping(api),
}));

/** The event of a starting server holds its router. */
const serveEvent: Api<Router> = {
  types: ["pocketbase/core.ServeEvent"],
  create: (cx) => cx.routes.router(BRACES, { isApp: true }),
  methods: {},
  fields: { Router: (self, cx) => cx.handle(pocketBaseRouter, self) },
};

export const pocketBase: Adapter = {
  name: "PocketBase",
  docs: "https://pocketbase.io/docs/go-routing/",
  finds: ["endpoints"],
  packages: /^github\.com\/pocketbase\/pocketbase$/,
  triggers: /\bcore\.ServeEvent\b|\brouter\.Router(?:Group)?\[/,
  apis: [pocketBaseRouter, pocketBaseRoute, serveEvent],
};
