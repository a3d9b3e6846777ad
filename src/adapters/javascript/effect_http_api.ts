// Effect's HttpApi. An API, its groups and their endpoints are chains of calls, which classes may extend.
import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Route } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { HOLE, joinText, type Text } from "../../code/ir/text.ts";
import { guardsIn } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { unseen } from "./security/middleware.ts";

const LIBRARY = /^(@effect\/platform|effect)\b/;

/** An API, a group or one endpoint. A prefix or a middleware applies to the routes that it holds so far. */
interface Part {
  routes: Route[];
  /** Whether it is an API, which is served unless another takes it in. */
  isWhole?: boolean;
  isAdded?: boolean;
}

function partsIn(given: Operand): Part[] {
  return (given.kind === "class" ? given.declaration!.bases : given.items).flatMap((it) => it.states(part));
}

function add(self: Part, call: Call, cx: Context): void {
  for (const given of call.positional) {
    const parts = partsIn(given);
    if (parts.length === 0) cx.gap("computed routes", "This part of the API could not be read", given.site);
    for (const it of parts) it.isAdded = true;
    self.routes = [...self.routes, ...parts.flatMap(({ routes }) => routes)];
  }
}

function change(self: Part, changes: (route: Route) => Partial<Route>): void {
  self.routes = self.routes.map((route) => ({ ...route, ...changes(route) }));
}

const below = (prefixes: Text[], paths: Text[]) =>
  prefixes.flatMap((it) => paths.map((path) => joinText(it, "/", path)));

const part: Api<Part> = {
  madeBy: ["HttpApi.make", "HttpApiGroup.make"],
  create: (_cx, _call, origin = "") => ({ routes: [], isWhole: origin.includes("HttpApi.make") }),
  methods: {
    ...each("add addHttpApi", add),
    "prefix": (self, call) => change(self, ({ paths }) => ({ paths: below(call.prefixes(0), paths) })),
    "middleware": (self, call) =>
      change(self, ({ guards = [] }) => ({ guards: [...guardsIn(call.positional), ...guards] })),
    // An endpoint without a path is the tag of a template that gives it.
    "()": (self, call) => change(self, () => ({ paths: call.at(0).texts })),
  },
};

function endpoint(call: Call, cx: Context): Operand {
  const verb = call.name === "del" ? "DELETE" : call.name.toUpperCase();
  const paths = call.at(1).exists ? call.at(1).texts : [HOLE];
  return cx.handle(part, { routes: [{ verbs: [verb], paths, site: call.site, handler: call.at(0).word }] });
}

export const effectHttpApi: Adapter = {
  name: "Effect HttpApi",
  docs: "https://effect-ts.github.io/effect/platform/HttpApi.ts.html",
  finds: ["endpoints"],
  security: unseen("the server's middleware"),
  packages: /^(@effect\/platform|effect)$/,
  triggers: /\bHttpApi\.make\(/,
  apis: [part],
  rules: [
    rule(/\bHttpApiEndpoint\.\w+$/, "get post put patch del delete head options", endpoint),
    rule(LIBRARY, "param", (call, cx) => call.at(0).word ? cx.value(`:${call.at(0).word}`) : undefined),
  ],
  scan(program, cx) {
    for (const type of program.triggered.classesUsing("HttpApi")) partsIn(type.value);
    for (const { routes } of cx.statesOf(part).filter((it) => it.isWhole && !it.isAdded && it.routes.length > 0)) {
      const app = cx.routes.router(COLON, { isApp: true, site: routes[0]!.site });
      for (const route of routes) cx.routes.add(app, route);
    }
  },
};
