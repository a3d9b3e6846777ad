// The servers that Node, Deno and Bun have built in.
import type { Evidence } from "../../inventory/types.ts";
import { HTTP_VERBS, inputsRead, routeOf, verbsAccepted } from "../../model/handlers.ts";
import { type Context, type Model, rule } from "../../model/model.ts";
import { COLON } from "../../model/path_syntax.ts";
import type { Call, Declaration, Operand } from "../../model/views.ts";
import { WEB_REQUEST } from "./routing.ts";

/** A comparison of the request's verb or path with some constants. */
interface Test {
  isVerb: boolean;
  values: string[];
}

/** The tests of a handler in order. One for a preflight request goes with no path. */
function testsOf(handler: Declaration | undefined): Test[] {
  return (handler?.reads(0) ?? []).flatMap(({ path, comparedWith = [] }) => {
    const isVerb = path.at(-1) === "method";
    const isPath = /^(pathname|url)$/.test(path.at(-1) ?? "");
    const values = comparedWith.filter((it) => isVerb ? it !== "OPTIONS" : isPath && it.startsWith("/"));
    return values.length > 0 ? { isVerb, values } : [];
  });
}

function pathsTested(handler: Declaration | undefined): string[] {
  return [...new Set(testsOf(handler).flatMap(({ isVerb, values }) => isVerb ? [] : values))];
}

/** The verbs and paths that go together, where the handler tests them in turn. Otherwise none. */
function pairsTested(handler: Declaration | undefined): [verbs: string[], paths: string[]][] {
  const tests = testsOf(handler);
  if (tests.length % 2 > 0 || tests.some(({ isVerb }, index) => isVerb === tests[index - 1]?.isVerb)) return [];
  const [verbs, paths] = [tests.filter(({ isVerb }) => isVerb), tests.filter(({ isVerb }) => !isVerb)];
  return verbs.map(({ values }, index) => [values, paths[index]!.values]);
}

function addHandler(paths: string[], handler: Operand, site: Evidence, cx: Context): void {
  const app = cx.routes.router(COLON, { isApp: true, site });
  const { declaration } = handler;
  const route = { site, handler: declaration, inputs: () => inputsRead(declaration, WEB_REQUEST) };
  const pairs = paths.length > 1
    ? pairsTested(declaration)
    : [[verbsAccepted(declaration, WEB_REQUEST), paths] as const];
  for (const [verbs, own] of pairs.length > 0 ? pairs : [[["ANY"], paths] as const]) {
    cx.routes.add(app, { ...route, verbs: [...verbs], paths: own.map((path) => [path]) });
  }
}

/** A handler of web requests that tests no path answers every one. */
export function addFetchHandler(handler: Operand, site: Evidence, cx: Context): void {
  const { declaration } = handler;
  // A framework's own handler is not the project's function, and that framework's model has the routes.
  if (declaration?.kind !== "function" || declaration.mentions(/\.(fetch|handle|exec|test)\(/)) return;
  // https://supabase.com/docs/guides/functions/routing
  const edgeFunction = /(?:^|\/)supabase\/functions\/([\w-]+)\/index\./.exec(site.file)?.[1];
  const paths = edgeFunction ? [`/functions/v1/${edgeFunction}`] : pathsTested(declaration);
  addHandler(paths.length > 0 ? paths : ["/*"], handler, site, cx);
}

/** https://bun.com/docs/runtime/http/routing */
function addBunRoutes(call: Call, cx: Context): void {
  if (!call.at("routes").exists) return addFetchHandler(call.at("fetch"), call.site, cx);
  const app = cx.routes.router(COLON, { isApp: true });
  for (const [path, target] of call.at("routes").entries) {
    const handlers = target.entries.filter(([verb]) => HTTP_VERBS.includes(verb));
    if (target.kind === "function") handlers.push(["ANY", target]);
    else if (target.is("Response", "Response.json", "Response.redirect")) handlers.push(["GET", target]);
    for (const [verb, handler] of handlers) {
      cx.routes.add(app, { ...routeOf(call, [verb], [[path]], [handler], WEB_REQUEST), site: handler.site });
    }
  }
}

function addPattern(call: Call, cx: Context): void {
  const isServer = cx.files(cx.projectOf(cx.file), "deno.json*").length > 0 && call.at("pathname").exists;
  if (isServer) {
    cx.routes.add(cx.routes.router(COLON, { isApp: true }), routeOf(call, ["ANY"], call.at("pathname").texts, []));
  }
}

export const serve: Model = {
  name: "Deno.serve, Bun.serve and node:http",
  docs: "https://docs.deno.com/runtime/fundamentals/http_server/",
  finds: ["endpoints"],
  triggers:
    /\b(?:Deno|Bun)\.serve(?:<\w+>)?\(|\bserve\(\{\s*(?:port|routes)\b|\bserve\(async \(req|\bnew URLPattern\(\{|\bcreateServer\((?:async )?(?:function ?)?\(req/,
  rules: [
    rule(
      /^Deno\.serve$|^std\/http\/server\.ts\.serve$/,
      "serve",
      (call, cx) =>
        addFetchHandler(call.positional.find(({ kind }) => kind === "function") ?? call.at("handler"), call.site, cx),
    ),
    rule(/^URLPattern$/, "URLPattern", addPattern),
    rule(/^[Bb]un\.serve$/, "serve", addBunRoutes),
    rule(/^https?\.createServer$/, "createServer", (call, cx) => {
      // One that tests no path usually hands the request to a framework.
      const paths = call.at(-1).kind === "function" ? pathsTested(call.at(-1).declaration) : [];
      if (paths.length > 0) addHandler(paths, call.at(-1), call.site, cx);
    }),
  ],
};
