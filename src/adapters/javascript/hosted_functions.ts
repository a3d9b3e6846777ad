// Functions that a host serves from a folder of the project.
import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Operand } from "../../code/adapter/views.ts";
import { joinPath } from "../../folder/paths.ts";
import { capitalized, HTTP_VERBS } from "../shared/handlers.ts";
import { addFiles, bracketPath, type Convention, exportedVerbs, type Handlers } from "./file_routes.ts";
import { defaultOf } from "./operands.ts";
import { NODE_REQUEST } from "./routing.ts";
import { addFetchHandler } from "./serve.ts";

function vercelHandlers(module: Operand, name: string): Handlers {
  if (/(^|\/)[_.]/.test(name)) return [];
  const handler = defaultOf(module);
  // The application of a framework has routes of its own.
  return handler.kind === "function" ? [["ANY", handler]] : exportedVerbs(module);
}

/** https://vercel.com/docs/functions/runtimes/node-js */
const VERCEL: Convention = {
  roots: ["api"],
  glob: "**/*.{js,mjs,ts}",
  pathOf: bracketPath,
  handlersOf: vercelHandlers,
  shape: NODE_REQUEST,
  prefix: "/api",
};

const PAGES_EXPORTS = Object.fromEntries([
  ["onRequest", "ANY"],
  ...HTTP_VERBS.map((verb) => [`onRequest${capitalized(verb)}`, verb]),
]);

/** https://developers.cloudflare.com/pages/functions/routing/ */
const CLOUDFLARE_PAGES: Convention = {
  roots: ["functions"],
  glob: "**/*.{js,ts}",
  pathOf: bracketPath,
  handlersOf: (module, name) => name.endsWith("_middleware") ? [] : exportedVerbs(module, PAGES_EXPORTS),
};

function conventionsOf(project: string, cx: Context): Convention[] {
  const isOnVercel = cx.data(joinPath(project, "vercel.json")).exists ||
    cx.dependency(project, /^@vercel\/node$/) !== undefined;
  const isOnPages = cx.dependency(project, /^(wrangler|@cloudflare\/workers-types)$/) !== undefined;
  return [...isOnVercel ? [VERCEL] : [], ...isOnPages ? [CLOUDFLARE_PAGES] : []];
}

/** https://developers.cloudflare.com/workers/runtime-apis/handlers/fetch/ */
function addWorker(project: string, cx: Context): void {
  const [main] = ["toml", "json", "jsonc"].flatMap((it) =>
    cx.data(joinPath(project, `wrangler.${it}`)).get("main").texts
  );
  if (main === undefined) return;
  const handler = defaultOf(cx.exportsOf(joinPath(project, main))).get("fetch");
  if (handler.declaration) addFetchHandler(handler, handler.declaration.site, cx);
}

export const hostedFunctions: Adapter = {
  name: "Vercel Functions, Cloudflare Workers and Pages Functions",
  docs: "https://vercel.com/docs/functions",
  finds: ["endpoints"],
  scan({ projects }, cx) {
    for (const project of projects) {
      for (const convention of conventionsOf(project, cx)) addFiles(project, convention, cx);
      addWorker(project, cx);
    }
  },
};
