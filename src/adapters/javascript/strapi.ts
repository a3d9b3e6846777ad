// Strapi's content API: each file in an API's `routes` folder exports a core router or a list of routes.
import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Route } from "../../code/adapter/facts.ts";
import type { Args, Operand } from "../../code/adapter/views.ts";
import { joinPath } from "../../folder/paths.ts";
import { guardsIn, verbsIn } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { remembered } from "../shared/remembered.ts";
import { defaultOf, valueOrResult } from "./operands.ts";
import { prefixesIn } from "./routing.ts";
import { unseen } from "./security/middleware.ts";

const COLLECTION = {
  find: ["GET", ""],
  findOne: ["GET", "/:id"],
  create: ["POST", ""],
  update: ["PUT", "/:id"],
  delete: ["DELETE", "/:id"],
};
const SINGLE = { find: ["GET", ""], update: ["PUT", ""], delete: ["DELETE", ""] };

/** The routes of a content type such as `api::article.article`, under the name in its schema. */
function coreRoutes(maker: Args, project: string, cx: Context): Route[] {
  const [, api, type] = /^api::([\w-]+)\.([\w-]+)$/.exec(maker.at(0).word ?? "") ?? [];
  const schema = cx.data(joinPath(project, `src/api/${api}/content-types/${type}/schema.json`));
  const isSingle = schema.get("kind").text === "singleType";
  const name = schema.get("info", isSingle ? "singularName" : "pluralName").text;
  if (!name) {
    cx.gap("computed routes", "The content type of this router is not known", maker.site);
    return [];
  }
  const [only, except] = [maker.at("only"), maker.at("except").words];
  const isServed = (action: string) => (!only.exists || only.words.includes(action)) && !except.includes(action);
  return Object.entries(isSingle ? SINGLE : COLLECTION).filter(([action]) => isServed(action)).map((
    [action, [verb, path]],
  ) => ({
    verbs: [verb!],
    paths: [[`/${name}${path}`]],
    site: maker.site,
    handler: `${type}.${action}`,
    guards: guardsIn(maker.at("config").get(action).get("policies").items),
  }));
}

function listedRoute(entry: Operand): Route {
  return {
    verbs: verbsIn(entry.get("method")),
    paths: entry.get("path").texts,
    site: entry.site,
    handler: entry.get("handler").word ?? entry.get("handler").declaration,
    guards: guardsIn(entry.get("config").get("policies").items),
  };
}

const apiPrefix = remembered((project: string, cx): Operand => {
  const [file] = cx.files(project, "config/api.{js,ts}");
  const config = file ? defaultOf(cx.exportsOf(file)) : cx.value();
  const prefix = valueOrResult(config).get("rest").get("prefix");
  return prefix.exists ? prefix : cx.value("/api");
});

function addProject(project: string, cx: Context): void {
  for (const file of cx.files(project, "src/api/*/routes/*.{js,ts}")) {
    const prefixes = prefixesIn(apiPrefix(project, cx));
    const app = cx.routes.router(COLON, { isApp: true, prefixes, site: { file, line: 1 } });
    const exported = defaultOf(cx.exportsOf(file));
    const maker = exported.is("createCoreRouter") ? exported.call : undefined;
    const listed = exported.get("routes").items;
    if (!maker && (exported.kind !== "object" || listed.some(({ kind }) => kind !== "object"))) {
      cx.gap("computed routes", "Not all routes that this file exports could be read", { file, line: 1 });
    }
    const routes = maker
      ? coreRoutes(maker, project, cx)
      : listed.filter((it) => it.kind === "object").map(listedRoute);
    const below = cx.routes.group(app, prefixesIn(maker?.at("prefix") ?? exported.get("prefix")));
    for (const route of routes) cx.routes.add(below, route);
  }
  const [server] = cx.files(project, "config/server.{js,ts}");
  if (server) {
    const message = "The routes of Strapi's admin panel and plugins are not listed";
    cx.gap("routes in a library", message, { file: server, line: 1 });
  }
}

export const strapi: Adapter = {
  name: "Strapi",
  docs: "https://docs.strapi.io/cms/backend-customization/routes",
  finds: ["endpoints"],
  security: unseen("Strapi's permissions"),
  packages: /^@strapi\/strapi$/,
  scan: ({ projects }, cx) => projects.forEach((project) => addProject(project, cx)),
};
