import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Args, Declaration } from "../../code/adapter/views.ts";
import { folderOf, isInside } from "../../folder/paths.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { addRoute } from "./routers.ts";

const BESIDE_OPERATION = /_(parameters|responses|urlbuilder)\.go$/;

/** The server reads its base path from the document that is embedded in a package above the operations. */
function basePathOf({ site }: Declaration, project: string, cx: Context): string | undefined {
  const isAbove = (file: string) => file.endsWith("embedded_spec.go") && isInside(site.file, folderOf(file));
  const [embedding] = cx.programIn(project).within(isAbove).functionsUsing("SwaggerJSON");
  if (!embedding) return undefined;
  return embedding.constants.map((it) => /^ {2}"basePath": "([^"]*)"/m.exec(it)?.[1]).find(Boolean) ?? "";
}

/** The type of each operation says in its comment which route it answers, and the table lists those that are served. */
function addOperations(table: Declaration, project: string, program: Program, cx: Context): void {
  const base = basePathOf(table, project, cx);
  const router = cx.routes.router(BRACES, { isApp: base !== undefined, prefixes: [[base ?? ""]], site: table.site });
  const makers = new Map(table.calls("New*").map((maker) => [maker.name, maker]));
  const files = cx.files(folderOf(table.site.file), "**/*.go").filter((file) => !BESIDE_OPERATION.test(file));
  for (const { name, doc = "", site } of files.flatMap(cx.classesOf)) {
    const [, verb, path] = /swagger:route ([A-Z]+) (\S+)/.exec(doc) ?? [];
    const maker = makers.get(`New${name}`);
    if (!verb || !maker) continue;
    addRoute(router, { verbs: [verb], paths: [[path!]], handler: handlerOf(maker, program), site }, cx);
  }
}

/** The project puts its function into the field that an operation is made from. */
function handlerOf(maker: Args, program: Program): Declaration | string {
  const given = program.valuesOf(maker.at(1).name).map((it) => it.call?.at(0).declaration);
  return given.find((it) => it?.name) ?? maker.name.slice("New".length);
}

/** Its runtime also serves generated clients, so the dependency alone shows no server. */
function scan(program: Program, cx: Context): void {
  const tables = program.projects.flatMap((project) =>
    cx.programIn(project).within((file) => file.endsWith("_api.go") && cx.projectOf(file) === project)
      .filesUsing("initHandlerCache").flatMap(cx.classesOf).flatMap((type) => type.member("initHandlerCache") ?? [])
      .map((table) => ({ table, project }))
  );
  if (tables.length === 0) return reportMissingServers(program, cx);
  const types = tables.map(({ table }) => table.owner!.name);
  const users = new Set(program.filesUsing(types.map((name) => `${name} New${name}`).join(" ")));
  for (const { table, project } of tables) addOperations(table, project, program.within((it) => users.has(it)), cx);
}

/** The generated code is not committed. */
function reportMissingServers(program: Program, cx: Context): void {
  const calls = program.callsOf("operations::*API restapi::Handler restapi::HandlerAPI");
  for (const { site } of calls.filter(({ name }) => /^(New|Handler)/.test(name))) {
    cx.gap("routes in a library", "The routes of a server that go-swagger generates are not listed", site);
  }
}

export const goSwagger: Adapter = {
  name: "go-swagger",
  docs: "https://goswagger.io/go-swagger/generate/server/",
  finds: ["endpoints"],
  packages: /^github\.com\/go-openapi\/runtime$/,
  scan,
};
