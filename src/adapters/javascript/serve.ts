// The servers that Node, Deno and Bun have built in.
import { type Adapter, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import type { Evidence } from "../../inventory/types.ts";
import { HTTP_VERBS, inputsRead, routeOf, verbsAccepted } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { WEB_REQUEST } from "./routing.ts";

/** A comparison of the request's verb or path with some constants. */
interface Test {
  isVerb: boolean;
  values: string[];
}

/** The tests of a handler in order. One for a preflight request goes with no path. */
function testsOf(handler: Declaration): Test[] {
  return handler.reads(0).flatMap(({ path, comparedWith = [] }) => {
    const isVerb = path.at(-1) === "method";
    const isPath = /^(pathname|url)$/.test(path.at(-1) ?? "");
    const values = comparedWith.filter((it) => isVerb ? it !== "OPTIONS" : isPath && it.startsWith("/"));
    return values.length > 0 ? { isVerb, values } : [];
  });
}

function pathsTested(handler: Declaration): string[] {
  return [...new Set(testsOf(handler).flatMap(({ isVerb, values }) => isVerb ? [] : values))];
}

/** Which verbs go with which of several paths is known only where the handler tests them in turn. */
function verbsAndPaths(handler: Declaration, paths: string[]): [verbs: string[], paths: string[]][] {
  if (paths.length === 1) return [[verbsAccepted(handler, WEB_REQUEST), paths]];
  const tests = testsOf(handler);
  const alternate = tests.length % 2 === 0 && tests.every(({ isVerb }, index) => isVerb !== tests[index - 1]?.isVerb);
  if (!alternate) return [[["ANY"], paths]];
  const pathTests = tests.filter(({ isVerb }) => !isVerb);
  return tests.filter(({ isVerb }) => isVerb).map(({ values }, index) => [values, pathTests[index]!.values]);
}

function addHandler(handler: Declaration, paths: string[], site: Evidence, cx: Context): void {
  const app = cx.routes.router(COLON, { isApp: true, site });
  const inputs = () => inputsRead(handler, WEB_REQUEST);
  for (const [verbs, own] of verbsAndPaths(handler, paths)) {
    cx.routes.add(app, { verbs, paths: own.map((path) => [path]), site, handler, inputs });
  }
}

/** A handler of web requests that tests no path answers every one, unless it hands them to a framework. */
export function addFetchHandler({ declaration }: Operand, site: Evidence, cx: Context): void {
  if (declaration?.kind !== "function") return;
  const delegates = declaration.calls("fetch handle exec test").some(({ path }) => path.length > 1);
  // https://supabase.com/docs/guides/functions/routing
  const edgeFunction = /(?:^|\/)supabase\/functions\/([\w-]+)\/index\./.exec(site.file)?.[1];
  const paths = edgeFunction ? [`/functions/v1/${edgeFunction}`] : pathsTested(declaration);
  if (paths.length > 0) addHandler(declaration, paths, site, cx);
  else if (!delegates) addHandler(declaration, ["/*"], site, cx);
}

/** A listener that tests no path usually hands the request to a framework. */
function addListener(call: Call, cx: Context): void {
  const { declaration } = call.at(-1);
  const paths = declaration?.kind === "function" ? pathsTested(declaration) : [];
  if (paths.length > 0) addHandler(declaration!, paths, call.site, cx);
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

export const serve: Adapter = {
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
    rule(/^https?\.createServer$/, "createServer", addListener),
  ],
};
