// Frameworks whose routers are a method for each verb and one for groups, and little else.
import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { singular, snakeCase } from "../../formats/inflection.ts";
import { capitalized } from "../shared/handlers.ts";
import { BRACES, keepingSlash } from "../shared/path_syntax.ts";
import { addPattern } from "./net_http.ts";
import {
  addRoute,
  COLON_TO_SLASH,
  grouping,
  groupOf,
  type Methods,
  optionNamed,
  routeMethods,
  routerApi,
  use,
} from "./routers.ts";

/** The method `Group(prefix, func(group))`. */
function filling(api: Api<Router>): Methods[string] {
  return (self, call, cx) => {
    const group = cx.handle(api, groupOf(self, call.at(0).texts, [], cx));
    call.at(1).invoke([group]);
    return group;
  };
}

const hertzRouter = routerApi(keepingSlash(COLON_TO_SLASH), {
  madeBy: [],
  appTypes: ["app/server.Hertz", "pkg/route.Engine"],
  groupTypes: ["pkg/route.RouterGroup", "pkg/route.IRouter", "pkg/route.IRoutes"],
}, (api) => ({ ...routeMethods({ any: ["Any"], withVerbs: ["Handle"] }), Group: grouping(api), Use: use }));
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
      ...routeMethods({ spell: capitalized, any: ["Any"], withVerbs: ["Handle"] }),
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

const newApp = (cx: Context) => cx.routes.router(BRACES, { isApp: true });

/** The routes that are generated from proto files are read with those. */
function kratosRoute(call: Call, cx: Context): Operand | undefined {
  if (call.site.file.endsWith(".pb.go")) return undefined;
  return cx.handle(kratosRouter, groupOf(newApp(cx), call.at(0).texts, call.positional.slice(1), cx));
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
    rule(KRATOS_SERVER, "Handle HandleFunc", (call, cx) => addPattern(newApp(cx), call, cx)),
  ],
};

export const bunRouter: Adapter = {
  name: "bunrouter and httptreemux",
  docs: "https://bunrouter.uptrace.dev/guide/golang-router.html",
  finds: ["endpoints"],
  packages: /^github\.com\/(uptrace\/bunrouter|dimfeld\/httptreemux(\/v\d+)?)$/,
  triggers: /\b(?:bunrouter|httptreemux)\.(?:New\w{0,10}\(|\w{0,7}(?:Router|Group|Mux)\b)/,
  apis: [
    routerApi(keepingSlash(COLON_TO_SLASH), {
      madeBy: ["bunrouter.New", "httptreemux.New", "httptreemux.NewContextMux"],
      appTypes: ["bunrouter.Router", "bunrouter.CompatRouter", "httptreemux.TreeMux", "httptreemux.ContextMux"],
      groupTypes: ["bunrouter.Group", "bunrouter.CompatGroup", "httptreemux.Group", "httptreemux.ContextGroup"],
    }, (api) => ({
      ...routeMethods({ withVerbs: ["Handle", "Handler"] }),
      ...each("NewGroup NewContextGroup", grouping(api)),
      WithGroup: filling(api),
    })),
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
  const key = `{${singular(snakeCase(type?.name.replace(/Resource$/, "") ?? "resource"))}_id}`;
  for (const [action, verb, path] of BUFFALO_ACTIONS) {
    const handler = type?.member(action);
    const isOptional = action === "New" || action === "Edit";
    if (isOptional && !handler) continue;
    addRoute(group, { verbs: [verb], paths: [[path.replace("{id}", key)]], handler, site: call.site }, cx);
  }
  return group;
}

export const buffalo: Adapter = {
  name: "Buffalo",
  docs: "https://gobuffalo.io/documentation/request_handling/routing/",
  finds: ["endpoints"],
  packages: /^github\.com\/gobuffalo\/buffalo$/,
  triggers: /\bbuffalo\.(?:New\(|App\b)/,
  apis: [
    routerApi(BRACES, { madeBy: ["buffalo.New"], groupTypes: ["buffalo.App"] }, (api) => ({
      ...routeMethods({ any: ["ANY"] }),
      Group: grouping(api),
      Resource: (self, call, cx) => cx.handle(api, buffaloResource(self, call, cx)),
      Use: use,
    })),
  ],
};

const pocketBaseRouter: Api<Router> = routerApi(BRACES, {
  madeBy: [],
  appTypes: ["pocketbase/tools/router.Router"],
  groupTypes: ["pocketbase/tools/router.RouterGroup"],
}, (api) => ({ ...routeMethods({ any: ["Any"], withVerbs: ["Route"] }), Group: grouping(api) }));

/** The event of a starting server holds its router. */
const serveEvent: Api<Router> = {
  types: ["pocketbase/core.ServeEvent"],
  create: newApp,
  methods: {},
  fields: { Router: (self, cx) => cx.handle(pocketBaseRouter, self) },
};

export const pocketBase: Adapter = {
  name: "PocketBase",
  docs: "https://pocketbase.io/docs/go-routing/",
  finds: ["endpoints"],
  packages: /^github\.com\/pocketbase\/pocketbase$/,
  triggers: /\bcore\.ServeEvent\b|\brouter\.Router(?:Group)?\[/,
  apis: [pocketBaseRouter, serveEvent],
};
