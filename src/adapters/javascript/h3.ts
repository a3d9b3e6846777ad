// h3 on its own: the applications and routers of version 1, and the `H3` class of version 2.
import { type Adapter, type Api, type Context, each, type Rule, rule } from "../../code/adapter/adapter.ts";
import { nameOfGuard } from "../../code/adapter/contract.ts";
import type { PathSyntax, Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { mapText, type Text } from "../../code/ir/text.ts";
import { guardsIn, handlerIn, isPath, perVerb, type RequestShape, routeOf } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { withValidation } from "./contracts/validators.ts";
import { addUnknownRoute, anyVerbsIn, reportIfUnknown, RETURNS_DATA, ROUTE_CALL } from "./routing.ts";

interface App {
  /** Absent in a project of Nuxt or Nitro, whose endpoints are its files. */
  router?: Router;
  /** Decides what `use` means. */
  kind: "createApp" | "createRouter" | "H3" | "handler";
  /** What `useBase` takes off the path. */
  base?: string;
}

/** Colons, with `**:name` for the rest of a path. */
const SYNTAX: PathSyntax = { convert: (piece) => COLON.convert(piece.replaceAll("**:", "*")) };

const REQUEST: RequestShape = {
  traced: [0, "getQuery"],
  query: /^(getQuery\.\(\)|url\.searchParams)$/,
  header: /^((node\.)?req\.)?headers$/,
  method: /^((node\.)?req\.)?method$/,
  contract: RETURNS_DATA,
};

/** A function that gives a value, or sends one, ends the request. */
const SENDS = "send* end";

function isNitro(cx: Context): boolean {
  return cx.dependency(cx.projectOf(cx.file), /^(nuxt|nitro|nitropack)$/) !== undefined;
}

/** Version 2 keeps `createApp` and `createRouter` as other names for `new H3()`. */
function kindOf(origin: string, cx: Context): App["kind"] {
  if (origin.endsWith("H3") || /^[\^~]?2\b/.test(cx.dependency(cx.projectOf(cx.file), /^h3$/) ?? "")) return "H3";
  return origin.endsWith("Router") ? "createRouter" : "createApp";
}

/** Mounts the applications in an argument, and tells whether there were any. */
function mount(parent: Router, prefixes: Text[], mounted: Operand, cx: Context): boolean {
  const children = mounted.states(app);
  for (const { router, base } of children) {
    // A base that the parent has already taken off is not taken off again.
    const outer = prefixes.map((prefix) => prefix.join("") === base ? [""] : prefix);
    if (router) cx.routes.mount(parent, outer, router);
  }
  return children.length > 0;
}

function add({ router }: App, verbs: string[], [path, handler, options]: Operand[], call: Call, cx: Context): void {
  // A route hands the whole path to an application behind it.
  if (!router || !path || !handler || mount(router, [[""]], handler, cx)) return;
  const definition = handler.kind === "object" ? handler : handler.call?.at(0);
  const inner = definition?.kind === "object" ? definition.get("handler") : handler;
  const route = withValidation(routeOf(call, verbs, path.texts, [inner], REQUEST), cx);
  const middleware = [options?.get("middleware"), definition?.get("middleware"), definition?.get("onRequest")]
    .flatMap((it) => it?.exists ? it : []);
  const wrappers = route.guards!.filter((it) => !/^(define\w*Handler|from(Node|Web)\w+)$/.test(nameOfGuard(it)));
  const isSocket = handler.call?.name === "defineWebSocketHandler";
  cx.routes.add(router, {
    ...route,
    verbs: isSocket ? ["WS"] : route.verbs,
    guards: [...guardsIn(middleware), ...wrappers],
  });
}

/** An empty or a missing verb stands for all. */
function verbsOf(verb: Operand): string[] {
  return verb.exists && verb.word !== "" ? anyVerbsIn(verb) : ["ANY"];
}

function answers(operand: Operand): boolean {
  const { handler } = handlerIn(operand);
  if (operand.call?.name === "defineWebSocketHandler") return true;
  return typeof handler === "object" && (handler.returnsValue || handler.calls(SENDS).length > 0);
}

function use(self: App, call: Call, cx: Context): void {
  const { router, kind } = self;
  if (!router) return;
  if (kind === "createRouter") return add(self, verbsOf(call.at(2)), [call.at(0), call.at(1)], call, cx);
  const hasPath = isPath(call.at(0));
  const used = call.at(Number(hasPath));
  for (const layer of used.isListLiteral ? used.elements : [used]) {
    // Version 2 takes the prefix off for an application, but not for a function.
    const keepsPath = kind === "H3" && layer.states(app).some((it) => it.kind === "handler");
    if (mount(router, keepsPath ? [[""]] : call.prefixes(0), layer, cx)) continue;
    if (kind === "createApp" && hasPath && answers(layer)) add(self, ["ANY"], [call.at(0), layer], call, cx);
    else {
      const under = call.prefixes(0).map((prefix) => mapText(prefix, (piece) => piece.replace(/\/\*\*$/, "")));
      cx.routes.use(router, { guards: guardsIn([layer]), under: hasPath ? under : undefined, toAll: kind === "H3" });
    }
  }
}

function register(self: App, plugins: Operand, cx: Context): void {
  for (const plugin of plugins.items) plugin.invoke([cx.handle(app, self)]);
}

const addRoute = (verb: string) => (self: App, call: Call, cx: Context) => add(self, [verb], call.positional, call, cx);

const app: Api<App> = {
  types: ["h3.App", "h3.Router", "h3.H3"],
  create(cx, call, origin = "") {
    const kind = kindOf(origin, cx);
    if (isNitro(cx)) return { kind };
    const self = { kind, router: cx.routes.router(SYNTAX, { isApp: !origin.endsWith("Router") }) };
    if (call) register(self, call.at(0).get("plugins"), cx);
    return self;
  },
  fields: { handler: (self, cx) => cx.handle<App>(app, { ...self, kind: "handler" }) },
  methods: {
    ...perVerb(addRoute),
    ...each(
      "connect trace query",
      (self: App, call: Call, cx: Context) => addRoute(call.name.toUpperCase())(self, call, cx),
    ),
    all: addRoute("ANY"),
    "": ({ router }, call, cx) => router && addUnknownRoute(router, call, cx),
    on: (self, call, cx) => add(self, verbsOf(call.at(0)), call.positional.slice(1), call, cx),
    add: (self, call, cx) => add(self, verbsOf(call.at(2)), [call.at(0), call.at(1)], call, cx),
    use,
    mount({ router }, call, cx) {
      if (!router || mount(router, call.prefixes(0), call.at(1), cx)) return;
      cx.gap(
        "computed routes",
        "What is mounted here is no known h3 application, so its routes may be missing or lack the prefix",
        call.site,
      );
    },
    register(self, call, cx) {
      if (self.router) reportIfUnknown(call.at(0), call, cx);
      register(self, call.at(0), cx);
    },
  },
};

/** Unlike `madeBy`, a rule can leave the value as it is for the adapter of Nitro. */
function outsideNitro(names: string, run: Rule["run"]): Rule {
  return rule(/^h3\./, names, (call, cx) => isNitro(cx) ? undefined : run(call, cx));
}

export const h3: Adapter = {
  name: "h3",
  docs: "https://h3.dev/guide/basics/routing",
  finds: ["endpoints"],
  packages: /^h3$/,
  imports: /(from |require\()["'](npm:)?h3["'@]/,
  triggers: new RegExp(
    `\\bnew H3\\b|\\b(?:createApp|createRouter|useBase|withBase)\\(|\\.(?:on|add|mount|register)\\(|${ROUTE_CALL.source}`,
  ),
  apis: [app],
  rules: [
    outsideNitro("createApp createRouter H3", (call, cx) => cx.handle(app, app.create(cx, call, call.name))),
    outsideNitro("useBase withBase", (call, cx) => {
      if (call.at(1).states(app).length === 0) return;
      const router = cx.routes.router(SYNTAX);
      mount(router, call.prefixes(0), call.at(1), cx);
      return cx.handle<App>(app, { router, kind: "handler", base: call.at(0).word });
    }),
    outsideNitro(
      "definePlugin",
      (call, cx) => cx.callback((options) => cx.callback((use) => call.at(0).invoke([use.at(0), options.at(0)]))),
    ),
    outsideNitro("defineRoute", (call, cx) =>
      cx.callback((use) => {
        const route = call.at(0);
        for (const self of use.at(0).states(app)) {
          add(self, verbsOf(route.get("method")), [route.get("route"), route], call, cx);
        }
      })),
  ],
};
