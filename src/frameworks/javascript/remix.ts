// Remix, and React Router as its successor. Only resource routes are endpoints.
import { folderOf, joinPath } from "../../fs/paths.ts";
import { verbsAccepted } from "../../model/handlers.ts";
import type { Context, Model } from "../../model/model.ts";
import { COLON } from "../../model/path_syntax.ts";
import type { Operand } from "../../model/views.ts";
import { addFile, addFiles, type Convention, SCRIPT } from "./file_routes.ts";
import { WEB_REQUEST } from "./serve.ts";

const MAX_DEPTH = 20;

/** Dots part the segments, `$` marks a parameter, and a segment that starts with an underscore adds nothing. */
function remixPath(name: string): string {
  return name.replace(/\/(route|index)$/, "").replace(/\[(.)\]/g, (_, escaped) => escaped === "." ? "\0" : escaped)
    .split(/\+?\/|\./)
    .filter((segment) => !segment.startsWith("_"))
    .map((segment) =>
      segment.replace(/_$/, "").replace(/^\(\$(\w+)\)$/, "{$1?}").replace(/\$(\w*)/, (_, it) => `{${it || "wildcard"}}`)
    )
    .join("/").replaceAll("\0", ".");
}

const CONVENTION: Convention = {
  roots: ["app/routes"],
  glob: `**/*.${SCRIPT}`,
  pathOf: remixPath,
  handlersOf(module, name) {
    // A module with a component is a page.
    if (module.entries.some(([key]) => key === "default") || /\.(server|client)$/.test(name)) return [];
    const action = module.get("action");
    const tested = verbsAccepted(action.declaration, WEB_REQUEST).filter((verb) => verb !== "GET" && verb !== "ANY");
    const handlers: [string, Operand][] = [
      ["GET", module.get("loader")],
      ...(tested.length > 0 ? tested : ["POST"]).map((verb): [string, Operand] => [verb, action]),
    ];
    return handlers.filter(([, { exists }]) => exists);
  },
};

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
function addEntries(entries: Operand, above: string[], app: string, cx: Context): boolean {
  return entries.items.map(readEntry).map((entry) => {
    if (!entry || above.length > MAX_DEPTH) return false;
    const { file, children } = entry;
    const path = [...above, entry.path ?? ""];
    if (file) addFile(joinPath(app, file), file, [COLON.convert(path.join("/"))].flat(), CONVENTION, cx);
    return children.kind !== "list" || addEntries(children, path, app, cx);
  }).every(Boolean);
}

export const remix: Model = {
  name: "Remix",
  docs: "https://remix.run/docs/en/main/guides/resource-routes",
  finds: ["endpoints"],
  packages: /^@remix-run\/(node|react|cloudflare)$|^@react-router\/(dev|fs-routes)$/,
  scan({ projects }, cx) {
    for (const project of projects) {
      const [config] = cx.files(project, "app/routes.{js,ts}");
      const entries = config === undefined ? undefined : cx.exportsOf(config).get("default");
      const isComplete = entries?.kind === "list" && addEntries(entries, [], folderOf(config!), cx);
      if (!isComplete) addFiles(project, joinPath(project, "app/routes"), CONVENTION, cx);
    }
  },
};
