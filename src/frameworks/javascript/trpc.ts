import { folderOf } from "../../fs/paths.ts";
import type { Router } from "../../model/facts.ts";
import { guardsIn, handlerIn } from "../../model/handlers.ts";
import { type Context, type Model, rule } from "../../model/model.ts";
import { COLON } from "../../model/path_syntax.ts";
import type { Operand } from "../../model/views.ts";
import { expressRouter } from "./express.ts";
import { schemaName } from "./schemas.ts";

const VERBS: Record<string, string> = { query: "GET", mutation: "POST", subscription: "GET" };
const MAX_DEPTH = 8;

/** Adds each procedure of a router, under its dotted name: a query answers GET, and a mutation POST. */
export function trpcRoutes(parent: Router, definition: Operand, cx: Context, path: string[] = []): void {
  const { chain } = definition;
  const last = chain.at(-1);
  if (last && Object.hasOwn(VERBS, last.name)) {
    const input = chain.find(({ name }) => name === "input")?.at(0);
    return void cx.routes.add(parent, {
      verbs: [VERBS[last.name]!],
      paths: [[path.join(".")]],
      site: last.site,
      handler: handlerIn(last.at(0)).handler,
      description: path.join(" "),
      guards: guardsIn([...chain.filter(({ name }) => name === "use").map((it) => it.at(0))]).concat(
        /^\w+/.exec(last.written)?.filter((it) => !/^(t|public)/.test(it)) ?? [],
      ),
      inputs: () => ({
        body: input && schemaName(input),
        parameters: input && last.name !== "mutation" ? [{ name: "input", in: "query", required: true }] : [],
      }),
    });
  }
  if (path.length > MAX_DEPTH) return;
  if (last?.name === "mergeRouters") return last.positional.forEach((part) => trpcRoutes(parent, part, cx, path));
  const entries = (last ? last.at(0) : definition).entries;
  if (entries.length === 0) cx.gap("The procedures of this tRPC router could not be read", definition.site);
  for (const [name, value] of entries) trpcRoutes(parent, value, cx, [...path, name]);
}

function serve(prefixes: Router["prefixes"], definition: Operand, cx: Context, isApp = true): Operand {
  const router = cx.routes.router(COLON, { isApp, prefixes });
  trpcRoutes(router, definition, cx);
  return cx.handle(expressRouter, router);
}

export const trpc: Model = {
  name: "tRPC",
  docs: "https://trpc.io/docs/rpc",
  finds: ["endpoints"],
  packages: /^@trpc\/server$/,
  triggers:
    /\b(?:createExpressMiddleware|createHTTPServer|createHTTPHandler|fetchRequestHandler|createNextApiHandler|trpcServer)\(/,
  rules: [
    rule(/^@trpc\//, "createExpressMiddleware", (call, cx) => serve([[""]], call.at("router"), cx, false)),
    rule(
      /^@trpc\//,
      "createHTTPServer createHTTPHandler",
      (call, cx) => serve(call.prefixes("basePath"), call.at("router"), cx),
    ),
    rule(/^@trpc\//, "fetchRequestHandler", (call, cx) => serve(call.prefixes("endpoint"), call.at("router"), cx)),
    rule(
      /^@hono\//,
      "trpcServer",
      (call, cx) => void serve([[call.at("endpoint").word ?? "/trpc"]], call.at("router"), cx),
    ),
    rule(
      /^@trpc\//,
      "createNextApiHandler",
      (call, cx) => void serve([[/pages(\/.*)/.exec(folderOf(cx.file))?.[1] ?? ""]], call.at("router"), cx),
    ),
  ],
};
