// AdonisJS has one router, which adds each route to the group whose callback is running.
import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Guard } from "../../code/adapter/contract.ts";
import type { Route, Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { joinText, mapText } from "../../code/ir/text.ts";
import { singular, snakeCase } from "../../formats/inflection.ts";
import { guardsIn, type RequestShape, routeOf, verbsIn } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { bodiesBy } from "./contracts/bodies.ts";
import { withValidation } from "./contracts/validators.ts";
import { defaultOf } from "./operands.ts";

const ROUTER = /^(@adonisjs\/core\/services\/router|@ioc:Adonis\/Core\/Route)\.\w+$/;
const REQUEST: RequestShape = {
  traced: [0],
  query: /^request\.qs\.\(\)$/,
  header: /^request\.header$/,
  contract: bodiesBy({ responder: 1, returnsData: true }),
};

const ACTIONS: [action: string, verbs: string[], path: string][] = [
  ["index", ["GET"], ""],
  ["create", ["GET"], "/create"],
  ["store", ["POST"], ""],
  ["show", ["GET"], "/:id"],
  ["edit", ["GET"], "/:id/edit"],
  ["update", ["PUT", "PATCH"], "/:id"],
  ["destroy", ["DELETE"], "/:id"],
];

/** A group, a resource or one route. Each can be given a prefix and middleware afterwards. */
interface Declared {
  router: Router;
  actions: Map<string, Route>;
  /** Whether its callback is running. */
  isOpen?: boolean;
}

function declare(cx: Context): Declared {
  const parent = cx.statesOf(declared).findLast(({ isOpen }) => isOpen)?.router;
  return {
    router: parent ? cx.routes.group(parent, [[""]]) : cx.routes.router(COLON, { isApp: true }),
    actions: new Map(),
  };
}

function keepActions({ actions }: Declared, isKept: (action: string) => boolean): void {
  for (const [action, route] of actions) if (!isKept(action)) route.verbs = [];
}

function middlewareIn(given: Operand): Guard[] {
  return given.words.length > 0 && given.items.every(({ kind }) => kind === "text") ? given.words : guardsIn([given]);
}

function use({ router, actions }: Declared, call: Call, cx: Context): void {
  if (actions.size === 0) return cx.routes.use(router, { guards: middlewareIn(call.at(0)), toAll: true });
  // A resource takes the actions and then their middleware, or before version 6 an object of both.
  const entries = call.at(1).exists ? call.at(0).words.map((name) => [name, call.at(1)] as const) : call.at(0).entries;
  for (const [name, middleware] of entries) {
    for (const [action, route] of actions) {
      if (name === "*" || name === action) route.guards!.push(...middlewareIn(middleware));
    }
  }
}

function renameParameters({ actions }: Declared, names: [resource: string, parameter: string][]): void {
  const renamed = (path: string) =>
    names.reduce((result, [resource, name]) => {
      const segments = result.split("/");
      return segments.map((it, index) => it.startsWith(":") && segments[index - 1] === resource ? `:${name}` : it).join(
        "/",
      );
    }, path);
  for (const route of actions.values()) route.paths = route.paths.map((path) => mapText(path, renamed));
}

const declared: Api<Declared> = {
  create: declare,
  methods: {
    ...each("use middleware", use),
    prefix({ router }, call) {
      router.prefixes = call.prefixes(0).flatMap((outer) =>
        router.prefixes.map((inner) => joinText(outer, "/", inner))
      );
    },
    only: (self, call) => keepActions(self, (action) => call.at(0).words.includes(action)),
    except: (self, call) => keepActions(self, (action) => !call.at(0).words.includes(action)),
    apiOnly: (self) => keepActions(self, (action) => action !== "create" && action !== "edit"),
    params: (self, call) => renameParameters(self, call.at(0).entries.map(([key, { word = "id" }]) => [key, word])),
    paramFor: (self, call) => renameParameters(self, [[call.at(0).word ?? "", call.at(1).word ?? "id"]]),
    // `on(path)` is followed by these, and the first argument of some is a path.
    ...each("render renderInertia redirect redirectToPath", () => {}),
  },
};

/** A controller is a class, or a function that imports its file. */
function actionOf(controller: Operand, name: string): Operand | undefined {
  const type = controller.kind === "function" ? defaultOf(controller.invoke()) : controller;
  return type.declaration?.member(name)?.value;
}

/** A handler is a function, `"Controller.method"`, or a controller and a method in a list. */
function addRoute(verbs: string[], handler: Operand, call: Call, cx: Context): Operand {
  const self = declare(cx);
  const [controller, method] = handler.kind === "list" ? handler.elements : [];
  const action = method?.word ?? "handle";
  const code = controller ? actionOf(controller, action) : handler;
  const route = withValidation(
    routeOf(call, verbs, call.at(0).texts, code?.kind === "function" ? [code] : [], REQUEST),
    cx,
  );
  route.handler ??= controller ? `${controller.name}.${action}` : handler.word;
  cx.routes.add(self.router, route);
  return cx.handle(declared, self);
}

/** `posts.comments` lies below `/posts/:post_id`. In a shallow resource, the routes with an id do not. */
function addResource(call: Call, cx: Context): Operand {
  const self = declare(cx);
  const parents = call.at(0).word?.split(".") ?? [];
  const own = parents.pop();
  if (own === undefined) cx.gap("computed routes", "The name of this resource is not known", call.site);
  const above = parents.map((name) => `${name}/:${snakeCase(singular(name))}_id/`).join("");
  for (const [action, verbs, path] of own === undefined ? [] : ACTIONS) {
    const base = call.name === "shallowResource" && path.includes(":") ? own : above + own;
    const handler = `${call.at(1).word ?? call.at(1).name}.${action}`;
    const code = actionOf(call.at(1), action);
    const route = withValidation(routeOf(call, verbs, [[base + path]], code ? [code] : [], REQUEST), cx);
    route.handler ??= handler;
    self.actions.set(action, cx.routes.add(self.router, route));
  }
  return cx.handle(declared, self);
}

function addGroup(call: Call, cx: Context): Operand {
  const self = { ...declare(cx), isOpen: true };
  const group = cx.handle(declared, self);
  call.at(0).invoke();
  self.isOpen = false;
  return group;
}

export const adonis: Adapter = {
  name: "AdonisJS",
  docs: "https://docs.adonisjs.com/guides/basics/routing",
  finds: ["endpoints"],
  packages: /^@adonisjs\/core$/,
  triggers: /\b(?:router|Route)\s*\.(?:get|post|put|patch|delete|any|route|on|group|resource|shallowResource)\(/,
  apis: [declared],
  rules: [
    rule(
      ROUTER,
      "get post put patch delete any",
      (call, cx) => addRoute([call.name.toUpperCase()], call.at(1), call, cx),
    ),
    rule(ROUTER, "on", (call, cx) => addRoute(["GET"], call.at(1), call, cx)),
    rule(ROUTER, "route", (call, cx) => addRoute(verbsIn(call.at(1)), call.at(2), call, cx)),
    rule(ROUTER, "resource shallowResource", addResource),
    rule(ROUTER, "group", addGroup),
  ],
};
