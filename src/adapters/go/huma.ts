import { type Adapter, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Route } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { capitalized, guardsIn, HTTP_VERBS, routeOf } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { humaContract } from "./contract/huma.ts";
import { addUnknown, routerApi, use, verbsGiven } from "./routers.ts";
import { routerIn } from "./wrapped_routers.ts";

const HUMA = /danielgtaylor\/huma(\/sse)?\.\w+$/;

const api = routerApi(BRACES, { madeBy: [], groupTypes: ["huma.API", "huma.Group"] }, () => ({ UseMiddleware: use }));

/** An API below another router, whose own syntax of paths does not apply to it. */
function below(parent: Operand, prefixes: Operand[], cx: Context): Operand {
  const child = cx.routes.router(BRACES);
  cx.routes.mount(routerIn(parent, cx), prefixes.length > 0 ? cx.value(prefixes).texts : [[""]], child);
  return cx.handle(api, child);
}

/** What `huma.Operation` says, or a shorthand's arguments. */
interface Operation extends Pick<Route, "verbs" | "site" | "description"> {
  path: Operand;
  given?: Operand;
}

function add({ path, given, ...operation }: Operation, call: Call, cx: Context): void {
  const [router, handler] = [routerIn(call.at(0), cx), call.at(-1)];
  if (operation.verbs.length === 0 || !path.exists) return void addUnknown(router, call, cx);
  const route = routeOf(call, operation.verbs, path.texts, [handler]);
  const guards = [...guardsIn(given?.get("Middlewares").items ?? []), ...route.guards!];
  cx.routes.add(router, { ...route, ...operation, ...humaContract(handler.declaration, given), guards });
}

function register(call: Call, cx: Context): void {
  const given = call.at(1);
  const operation = {
    verbs: verbsGiven(given.get("Method")),
    path: given.get("Path"),
    given,
    description: given.get("Summary").word,
    site: (given.call ?? call).site,
  };
  add(operation, call, cx);
}

/** Calls each method of an object whose name starts with `Register`. */
function autoRegister(call: Call, cx: Context): void {
  const { declaration } = call.at(1);
  if (!declaration) addUnknown(routerIn(call.at(0), cx), call, cx);
  for (const { name } of declaration?.methods ?? []) {
    if (name.startsWith("Register")) call.at(1).send(name, [call.at(0)]);
  }
}

export const huma: Adapter = {
  name: "Huma",
  docs: "https://huma.rocks/features/operations/",
  finds: ["endpoints"],
  packages: /^github\.com\/danielgtaylor\/huma(\/v\d+)?$/,
  triggers:
    /\bhuma\.(?:API\b|Operation\{|(?:(?:Auto)?Register|NewGroup|Get|Post|Put|Patch|Delete)\()|\bhuma[a-z]{2,12}\.New/,
  apis: [api],
  rules: [
    rule(/huma\/adapters\//, "New NewV4", (call, cx) => below(call.at(0), [], cx)),
    rule(/huma\/adapters\//, "NewWithGroup NewV4WithGroup", (call, cx) => below(call.at(1), [], cx)),
    rule(/huma\/adapters\//, "NewWithPrefix", (call, cx) => below(call.at(0), [call.at(1)], cx)),
    rule(HUMA, "NewGroup", (call, cx) => below(call.at(0), call.positional.slice(1), cx)),
    rule(HUMA, "Register", register),
    rule(HUMA, "AutoRegister", autoRegister),
    rule(
      HUMA,
      HTTP_VERBS.map(capitalized).join(" "),
      (call, cx) => add({ verbs: [call.name.toUpperCase()], path: call.at(1), site: call.site }, call, cx),
    ),
  ],
};
