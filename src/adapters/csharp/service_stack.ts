import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Contract, Input } from "../../code/adapter/contract.ts";
import type { Args, Declaration } from "../../code/adapter/views.ts";
import { accessAnnotations, HTTP_VERBS, verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { boundProperties, jsonBodyOf, toParameter } from "./inputs.ts";
import { security } from "./security.ts";
import { wireAt } from "./wire/host_options.ts";
import { replyOf } from "./wire/replies.ts";

const ROUTES = ["Route", "FallbackRoute"];

/** The verbs that a route names, else those of the methods that take its request, which are named for verbs. */
function verbsOfRequest(route: Args, handlers: Declaration[]): string[] {
  const named = route.at("Verbs", "verbs", 1).word?.toUpperCase().split(/[ ,]+/).filter(Boolean);
  return named ?? (handlers.length > 0 ? handlers.map(verbOfMethod) : ["ANY"]);
}

function verbOfMethod({ name }: Declaration): string {
  return name.replace(/Async$/, "").toUpperCase();
}

/** A request's properties come from the path, and then from the body or, where there is none, the query. */
function parametersOf(request: Declaration, verb: string, pathNames: string[]): Input[] {
  return boundProperties(request).flatMap((it) => {
    const inPath = pathNames.find((name) => name.toLowerCase() === it.name.toLowerCase());
    return inPath || !verb.startsWith("P")
      ? toParameter(it, inPath ?? it.name, inPath ? "path" : "query", false, "messages")
      : [];
  });
}

function contractOf(request: Declaration): Contract {
  const wireOf = (cx: Context) => wireAt(request.site.file, "messages", cx);
  return {
    request: (cx, { method }) => method.startsWith("P") ? jsonBodyOf(request.asType, wireOf(cx)) : undefined,
    responses(cx) {
      const [response] = request.supertype("IReturn")?.args ?? [];
      return response ? [replyOf(200, wireOf(cx).ofType(response))] : [];
    },
    checks: () => [{ verdict: "unknown", by: "request filters that are not read" }],
  };
}

function addRoute(request: Declaration, route: Args, methods: Declaration[], cx: Context): void {
  const handlers = methods.filter(({ parameters }) => parameters[0]?.type.name === request.name);
  for (const verb of verbsIn(cx.value(verbsOfRequest(route, handlers).join(",")))) {
    const handler = [verb, "ANY"].map((it) => handlers.find((method) => verbOfMethod(method) === it)).find(Boolean);
    cx.routes.add(cx.routes.router(BRACES, { isApp: true, site: (handler ?? request).site }), {
      verbs: [verb],
      paths: route.at("path", 0).texts,
      site: route.site,
      handler: handler ?? request,
      guards: accessAnnotations(request, ...handler?.owner ? [handler.owner, handler] : []),
      ...contractOf(request),
      inputs: (names) => ({ parameters: parametersOf(request, verb, names) }),
    });
  }
}

/** Each request with one of its routes, from an attribute or from `Routes.Add<Request>(path)`. */
function routesIn(program: Program): [Declaration, Args][] {
  const isRequest = (it: Declaration) => !it.name.endsWith("Controller") && !it.base("Controller", "ControllerBase");
  const marked = program.classesAnnotated(...ROUTES).filter(isRequest)
    .flatMap((request) => request.annotated(...ROUTES).map((route): [Declaration, Args] => [request, route]));
  const files = new Set(program.filesUsing("Routes"));
  const added = program.within((file) => files.has(file)).callsOf("Add")
    .filter(({ path, typeArgs }) => path.includes("Routes") && typeArgs[0]?.declaration);
  return [...marked, ...added.map((call): [Declaration, Args] => [call.typeArgs[0]!.declaration!, call])];
}

function scan(program: Program, cx: Context): void {
  const methods = cx.programIn(".").classesExtending("Service", "IService").flatMap((it) => it.methods)
    .filter((it) => it.has("public") && [...HTTP_VERBS, "ANY"].includes(verbOfMethod(it)));
  const routes = routesIn(program);
  for (const [request, route] of routes) addRoute(request, route, methods, cx);
  const routed = new Set(routes.map(([{ name }]) => name));
  const others = methods.filter(({ parameters: [request] }) =>
    request?.type.declaration && !routed.has(request.type.name)
  );
  if (others[0]) {
    cx.gap(
      "unread routes",
      `The services without a route (${others.length}) answer at pre-defined paths, which are not listed`,
      others[0].site,
    );
  }
}

export const serviceStack: Adapter = {
  name: "ServiceStack",
  docs: "https://docs.servicestack.net/routing",
  finds: ["endpoints"],
  packages: /^ServiceStack(\.Interfaces|\.Core)?$/,
  security,
  scan,
};
