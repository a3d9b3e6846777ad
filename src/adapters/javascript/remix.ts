// Remix, and React Router as its successor. Only resource routes are endpoints.
import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Operand } from "../../code/adapter/views.ts";
import { baseName, folderOf, joinPath } from "../../folder/paths.ts";
import { verbsAccepted } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import {
  addFile,
  addFiles,
  configOf,
  type Convention,
  type Handlers,
  hasDefaultExport,
  SCRIPT,
} from "./file_routes.ts";
import { defaultOf } from "./operands.ts";
import { RETURNS_DATA, WEB_REQUEST } from "./routing.ts";

const MAX_DEPTH = 20;

/** Dots and folders part the segments, except inside the square brackets that escape. */
const SEGMENT = /(?:\[[^[\]]*\]|[^./[])+/g;

/** `$` marks a parameter, parentheses an optional segment, and a segment that starts with an underscore adds nothing. */
function remixPaths(name: string): string[] {
  const segments = name.replace(/\/(route|index)$/, "").replaceAll("+/", "/").match(SEGMENT) ?? [];
  const path = segments.filter((segment) => !segment.startsWith("_")).map((segment) => {
    const optional = /^\((.*)\)$/.exec(segment)?.[1];
    const text = (optional ?? segment.replace(/_$/, "")).replace(/^\$$/, "*").replace(/^\$/, ":").replace(/[[\]]/g, "");
    return optional === undefined ? `/${text}` : `{/${text}}`;
  });
  return [COLON.convert(path.join(""))].flat();
}

function handlersOf(module: Operand, name: string): Handlers {
  // A module with a component is a page.
  if (hasDefaultExport(module) || /\.(server|client)$/.test(name)) return [];
  const action = module.get("action");
  const tested = verbsAccepted(action.declaration, WEB_REQUEST).filter((verb) => verb !== "GET" && verb !== "ANY");
  const actions: Handlers = (tested.length > 0 ? tested : ["POST"]).map((verb) => [verb, action]);
  return [["GET", module.get("loader")] satisfies Handlers[number], ...actions].filter(([, { exists }]) => exists);
}

/**
 * An entry of `routes.ts`, written as an object or by a helper. Undefined for any other, such as `flatRoutes()`.
 * https://reactrouter.com/api/framework-conventions/routes.ts
 */
function readEntry(entry: Operand): { path?: string; file?: string; children: Operand } | undefined {
  if (entry.kind === "object") {
    return { path: entry.get("path").word, file: entry.get("file").word, children: entry.get("children") };
  }
  const call = entry.chain.at(-1);
  switch (call?.name) {
    case "route":
      return { path: call.at(0).word, file: call.at(1).word, children: call.at(-1) };
    case "index":
    case "layout":
      return { file: call.at(0).word, children: call.at(-1) };
    case "prefix":
      return { path: call.at(0).word, children: call.at(-1) };
  }
}

/** Adds entries and their children. Gives whether all were known. */
function addEntries(entries: Operand, above: string[], add: (file: string, path: string) => void): boolean {
  return entries.items.map(readEntry).map((entry) => {
    if (!entry || above.length > MAX_DEPTH) return false;
    const { file, children } = entry;
    const path = [...above, entry.path ?? ""];
    if (file) add(file, path.join("/"));
    return children.kind !== "list" || addEntries(children, path, add);
  }).every(Boolean);
}

/** Adds the routes that the files of a folder stand for. Beside a `route` module, the other files are its helpers. */
function addFolder(project: string, root: string, convention: Convention, cx: Context): void {
  const owned = cx.files(joinPath(project, root), `*/route.${SCRIPT}`).map((file) => baseName(folderOf(file)));
  const isHelper = (name: string) => owned.includes(name.split("/")[0]!) && !/^[^/]*(\/route)?$/.test(name);
  const ownHandlers = (module: Operand, name: string) => isHelper(name) ? [] : handlersOf(module, name);
  addFiles(project, { ...convention, roots: [root], handlersOf: ownHandlers }, cx);
}

function addProject(project: string, cx: Context): void {
  const config = configOf(project, "{react-router,remix}", cx);
  const app = config.get("appDirectory").word ?? "app";
  const prefix = config.get("basename").word;
  const convention: Convention = {
    roots: [],
    glob: `**/*.${SCRIPT}`,
    pathOf: remixPaths,
    handlersOf,
    prefix,
    shape: { ...WEB_REQUEST, contract: RETURNS_DATA },
  };
  const add = (file: string, path: string) =>
    addFile(joinPath(project, app, file), file, [COLON.convert(path)].flat(), convention, cx);
  const [table] = cx.files(joinPath(project, app), "routes.{js,ts}");
  const entries = table === undefined ? cx.value() : defaultOf(cx.exportsOf(table));
  if (entries.kind === "list" && addEntries(entries, [], add)) return;
  const folder = entries.items.find((it) => it.is("flatRoutes"))?.chain.at(-1)?.at("rootDirectory").word;
  addFolder(project, joinPath(app, folder ?? "routes"), convention, cx);
}

export const remix: Adapter = {
  name: "Remix",
  docs: "https://remix.run/docs/en/main/guides/resource-routes",
  finds: ["endpoints"],
  packages: /^@remix-run\/(node|react|cloudflare)$|^@react-router\/(dev|fs-routes)$/,
  scan: ({ projects }, cx) => projects.forEach((project) => addProject(project, cx)),
};
