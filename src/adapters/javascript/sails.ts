import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Operand } from "../../code/adapter/views.ts";
import { joinPath } from "../../folder/paths.ts";
import { COLON } from "../shared/path_syntax.ts";
import { unseen } from "./security/middleware.ts";

/** An address is a path, with or without a verb before it. */
const ADDRESS = /^(?:([a-z]+)\s+)?(\/.*)/i;

function handlerOf(target: Operand): string | undefined {
  return target.word ??
    ([target.get("controller").word, target.get("action").word].filter(Boolean).join(".") || undefined);
}

function addProject(project: string, cx: Context): void {
  const file = joinPath(project, "config/routes.js");
  const app = cx.routes.router(COLON, { isApp: true, site: { file, line: 1 } });
  for (const [address, target] of cx.exportsOf(file).get("routes").entries) {
    const [, verb = "ALL", path] = ADDRESS.exec(address) ?? [];
    if (path === undefined) cx.gap("computed routes", "The address of this route is not known", target.site);
    else {
      const verbs = [verb.toUpperCase().replace("ALL", "ANY")];
      cx.routes.add(app, { verbs, paths: [[path]], site: target.site, handler: handlerOf(target) });
    }
  }
  // The REST blueprints are on unless the configuration turns them off.
  const blueprints = cx.exportsOf(joinPath(project, "config/blueprints.js")).get("blueprints");
  const [model] = cx.files(project, "api/models/*.js");
  if (model && blueprints.get("rest").flag !== false) {
    cx.gap("routes in a library", "The routes that Sails makes for each model are not listed", {
      file: model,
      line: 1,
    });
  }
}

export const sails: Adapter = {
  name: "Sails",
  docs: "https://sailsjs.com/documentation/concepts/routes/custom-routes",
  finds: ["endpoints"],
  security: unseen("Sails' policies"),
  packages: /^sails$/,
  scan: ({ projects }, cx) => projects.forEach((project) => addProject(project, cx)),
};
