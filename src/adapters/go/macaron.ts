// Macaron and its successor Flamego. A group is open while its function runs, and has no object of its own.
import { type Adapter, type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { PathSyntax, Router } from "../../code/adapter/facts.ts";
import type { Call } from "../../code/adapter/views.ts";
import { capitalized, verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import {
  addHandler,
  groupOf,
  type Methods,
  ON_OWN_PATH,
  routeMethods,
  routerApi,
  TYPED_COLON,
  use,
} from "./routers.ts";

/** Macaron writes `:id:int` and `?:id`, and Flamego `{id}` and `?{id}`. */
const SYNTAX: PathSyntax = {
  concatenates: true,
  convert: (piece) =>
    /\{[a-z*]/i.test(piece)
      ? BRACES.convert(piece.replace(/\?\{(\w+)(?:[^\w{}][^{}]{0,200})?\}/g, "{$1?}"))
      : TYPED_COLON.convert(piece),
};

/** The innermost open group of each router. */
const openGroups = () => new Map<Router, Router>();

function current(self: Router, cx: Context): Router {
  return cx.state(openGroups).get(self) ?? self;
}

function group(self: Router, call: Call, cx: Context): void {
  const outer = current(self, cx);
  cx.state(openGroups).set(self, groupOf(outer, call.at(0).texts, call.positional.slice(2), cx));
  call.at(1).invoke();
  cx.state(openGroups).set(self, outer);
}

const combo: Api<Router> = { create: (cx) => cx.routes.router(SYNTAX), methods: ON_OWN_PATH };

const IN_OPEN_GROUP: Methods = {
  ...routeMethods({ spell: capitalized, any: ["Any"] }),
  ...each("Route Routes", (self: Router, call: Call, cx: Context) => {
    // Macaron takes the path first, and Flamego's `Route` the verb.
    const isVerbFirst = verbsIn(call.at(0)).length > 0 && verbsIn(call.at(1)).length === 0;
    const [verbs, path] = isVerbFirst ? [call.at(0), call.at(1)] : [call.at(1), call.at(0)];
    addHandler(self, { verbs: verbsIn(verbs), paths: path.texts, handlers: call.positional.slice(2) }, call, cx);
  }),
  Combo: (self, call, cx) => cx.handle(combo, groupOf(self, call.at(0).texts, call.positional.slice(1), cx)),
};

const router = routerApi(SYNTAX, {
  madeBy: ["macaron.New", "macaron.Classic", "macaron.NewWithLogger", "flamego.New", "flamego.Classic"],
  appTypes: ["macaron.Macaron", "flamego.Flame"],
}, () => ({
  ...Object.fromEntries(
    Object.entries(IN_OPEN_GROUP).map(([name, run]): [string, Methods[string]] => [
      name,
      (self, call, cx) => run(current(self, cx), call, cx),
    ]),
  ),
  Group: group,
  Use: (self, call, cx) => use(self, call, cx, true),
}));

export const macaron: Adapter = {
  name: "Macaron and Flamego",
  covers: ["Macaron", "Flamego"],
  docs: "https://go-macaron.com/middlewares/routing",
  finds: ["endpoints"],
  packages: /^(gopkg\.in\/macaron\.v1|github\.com\/flamego\/flamego)$/,
  triggers: /\b(?:macaron|flamego)\.(?:New(?:WithLogger)?\(|Classic\(|Macaron\b|Flame\b)/,
  apis: [router, combo],
};
