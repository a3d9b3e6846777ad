// The servers that Node, Deno and Bun have built in.
import { HTTP_VERBS, routeOf } from "../../model/handlers.ts";
import { type Context, type Model, rule } from "../../model/model.ts";
import { COLON } from "../../model/path_syntax.ts";
import type { Call, Declaration, Operand } from "../../model/views.ts";
import { WEB_REQUEST } from "./routing.ts";

/** The paths that a handler compares the URL with. */
function pathsTested(handler: Declaration | undefined): string[] {
  const reads = handler?.reads(0).filter(({ path }) => /^(pathname|url)$/.test(path.at(-1) ?? "")) ?? [];
  return [...new Set(reads.flatMap(({ comparedWith }) => comparedWith ?? []))].filter((it) => it.startsWith("/"));
}

function addHandler(paths: string[], handler: Operand, call: Call, cx: Context): void {
  const route = routeOf(call, ["ANY"], paths.map((path) => [path]), [handler], WEB_REQUEST);
  // Which verb goes with which of several paths is not followed.
  cx.routes.add(cx.routes.router(COLON, { isApp: true }), paths.length > 1 ? { ...route, verbs: ["ANY"] } : route);
}

/** A handler of web requests that tests no path answers every one. */
function addFetchHandler(handler: Operand, call: Call, cx: Context): void {
  const { declaration } = handler;
  // A framework's own handler is not the project's function, and that framework's model has the routes.
  if (declaration?.kind !== "function" || declaration.mentions(/\.(fetch|handle|exec|test)\(/)) return;
  // https://supabase.com/docs/guides/functions/routing
  const edgeFunction = /(?:^|\/)supabase\/functions\/([\w-]+)\/index\./.exec(cx.file)?.[1];
  const paths = edgeFunction ? [`/functions/v1/${edgeFunction}`] : pathsTested(declaration);
  addHandler(paths.length > 0 ? paths : ["/*"], handler, call, cx);
}

/** https://bun.com/docs/runtime/http/routing */
function addBunRoutes(call: Call, cx: Context): void {
  if (!call.at("routes").exists) return addFetchHandler(call.at("fetch"), call, cx);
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
        addFetchHandler(call.positional.find(({ kind }) => kind === "function") ?? call.at("handler"), call, cx),
    ),
    rule(/^URLPattern$/, "URLPattern", addPattern),
    rule(/^[Bb]un\.serve$/, "serve", addBunRoutes),
    rule(/^https?\.createServer$/, "createServer", (call, cx) => {
      // One that tests no path usually hands the request to a framework.
      const paths = call.at(-1).kind === "function" ? pathsTested(call.at(-1).declaration) : [];
      if (paths.length > 0) addHandler(paths, call.at(-1), call, cx);
    }),
  ],
};
