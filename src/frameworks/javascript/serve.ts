// The servers that Deno and Bun have built in.
import { HTTP_VERBS, type RequestShape, routeOf } from "../../model/handlers.ts";
import { type Context, type Model, rule } from "../../model/model.ts";
import { COLON } from "../../model/path_syntax.ts";
import type { Call, Operand } from "../../model/views.ts";

/** The web's `Request`, or an object that holds one. */
export const WEB_REQUEST: RequestShape = {
  traced: [0],
  query: /^(?:(?:request|req)\.)?(?:url|nextUrl)\.searchParams$/,
  header: /^(?:(?:request|req)\.)?headers$/,
  method: /^(?:(?:request|req)\.)?method$/,
};

/** The paths that a handler compares the URL with. One that compares none answers every path. */
function addHandler(handler: Operand, call: Call, cx: Context): void {
  const { declaration } = handler;
  // A framework's own handler is not the project's function, and that framework's model has the routes.
  if (declaration?.kind !== "function" || declaration.mentions(/\.(fetch|handle|exec|test)\(/)) return;
  const paths = new Set(
    declaration.reads(0).filter(({ path }) => path.at(-1) === "pathname").flatMap(({ comparedWith }) =>
      comparedWith ?? []
    ),
  );
  const route = routeOf(
    call,
    ["ANY"],
    paths.size > 0 ? [...paths].map((path) => [path]) : [["/*"]],
    [handler],
    WEB_REQUEST,
  );
  // https://supabase.com/docs/guides/functions/routing
  const edgeFunction = /(?:^|\/)supabase\/functions\/([\w-]+)\/index\./.exec(cx.file)?.[1];
  if (edgeFunction) route.paths = [[`/functions/v1/${edgeFunction}`]];
  // Which verb goes with which of several paths is not followed.
  cx.routes.add(cx.routes.router(COLON, { isApp: true }), paths.size > 1 ? { ...route, verbs: ["ANY"] } : route);
}

export const serve: Model = {
  name: "Deno.serve and Bun.serve",
  docs: "https://docs.deno.com/runtime/fundamentals/http_server/",
  finds: ["endpoints"],
  triggers: /\b(?:Deno|Bun)\.serve\(|\bnew URLPattern\(\{/,
  rules: [
    rule(
      /^Deno\.serve$/,
      "serve",
      (call, cx) => addHandler(call.at(-1).kind === "object" ? call.at("handler") : call.at(-1), call, cx),
    ),
    rule(/^URLPattern$/, "URLPattern", (call, cx) => {
      const isServer = cx.files(cx.projectOf(cx.file), "deno.json*").length > 0 && call.at("pathname").exists;
      if (isServer) {
        cx.routes.add(cx.routes.router(COLON, { isApp: true }), routeOf(call, ["ANY"], call.at("pathname").texts, []));
      }
    }),
    rule(/^Bun\.serve$/, "serve", (call, cx) => {
      const app = cx.routes.router(COLON, { isApp: true });
      for (const [path, target] of call.at("routes").entries) {
        const byVerb = target.entries.filter(([verb]) => HTTP_VERBS.includes(verb));
        const handlers: [string, Operand][] = target.kind === "function" ? [["ANY", target]] : byVerb;
        for (const [verb, handler] of handlers) {
          cx.routes.add(app, { ...routeOf(call, [verb], [[path]], [handler], WEB_REQUEST), site: handler.site });
        }
      }
      if (!call.at("routes").exists) addHandler(call.at("fetch"), call, cx);
    }),
  ],
};
