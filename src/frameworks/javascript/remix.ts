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
 * Adds the entries of `routes.ts`. Gives whether all were known, which those of `flatRoutes` are not.
 * https://reactrouter.com/api/framework-conventions/routes.ts
 */
function addEntries(entries: Operand, above: string[], app: string, cx: Context): boolean {
  return entries.items.map((entry) => {
    const call = entry.chain.at(-1);
    const step = entry.kind === "object" ? undefined : call?.name;
    if (above.length > MAX_DEPTH || (entry.kind !== "object" && !/^(route|index|layout|prefix)$/.test(step ?? ""))) {
      return false;
    }
    const own = step ? /route|prefix/.test(step) ? call!.at(0).word : "" : entry.get("path").word;
    const file = step ? call!.at(Number(step === "route")).word : entry.get("file").word;
    const path = [...above, own ?? ""];
    if (file && step !== "prefix") {
      addFile(joinPath(app, file), file, [COLON.convert(path.join("/"))].flat(), CONVENTION, cx);
    }
    const children = step ? call!.at(-1) : entry.get("children");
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
