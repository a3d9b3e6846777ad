import { type Adapter, type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { PathSyntax, Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { capitalized, guardsIn, isPath } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { filling, grouping, groupOf, ON_OWN_PATH, routeMethods, routerApi } from "./routers.ts";
import { routersIn } from "./wrapped_routers.ts";

/** In `lane::id`, the first colon is literal and the second starts a parameter. */
const SYNTAX: PathSyntax = { convert: (piece) => COLON.convert(piece.replace(/(?<![:\\])::(\w+)/g, "\\:{$1}")) };

/** Mounts the applications among the arguments, and takes the others as middleware. */
function use(self: Router, call: Call, cx: Context): void {
  const hasPath = isPath(call.at(0));
  for (const argument of call.positional.slice(Number(hasPath))) {
    const children = routersIn(argument).filter(({ router }) => router !== self);
    for (const { router } of children) cx.routes.mount(self, call.prefixes(0), router);
    if (children.length === 0) {
      cx.routes.use(self, { guards: guardsIn([argument]), under: hasPath ? call.prefixes(0) : undefined });
    }
  }
}

/** One path, to which each verb's method adds a handler. */
const chain: Api<Router> = {
  create: (cx) => cx.routes.router(SYNTAX),
  methods: { ...ON_OWN_PATH, ...each("Route RouteChain", startChain) },
};

function startChain(self: Router, call: Call, cx: Context): Operand {
  return cx.handle(chain, groupOf(self, call.at(0).texts, [], cx));
}

const router = routerApi(SYNTAX, {
  madeBy: ["fiber.New", "fiber.NewWithCustomCtx"],
  appTypes: ["fiber.App"],
  groupTypes: ["fiber.Router", "fiber.Group"],
}, (api) => ({
  ...routeMethods({ spell: capitalized, any: ["All"], withVerbs: ["Add"] }),
  Group: grouping(api),
  RouteChain: startChain,
  Route: (self, call, cx) => call.at(1).exists ? filling(api)(self, call, cx) : startChain(self, call, cx),
  Mount: use,
  Use: use,
}));

export const fiber: Adapter = {
  name: "Fiber",
  docs: "https://docs.gofiber.io/guide/routing",
  finds: ["endpoints"],
  packages: /^github\.com\/gofiber\/fiber(\/v\d+)?$/,
  imports: /\/fiber(\/v\d+)?"/,
  triggers: /\bfiber\.(?:New(?:WithCustomCtx)?\(|App\b|Router\b)|\.(?:Get|Post|Put|Patch|Delete|All|Group)\("\//,
  apis: [router, chain],
};
