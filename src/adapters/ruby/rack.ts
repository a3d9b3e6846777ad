// Where Rack applications are attached: by `mount` among Rails's routes, or by `map` in `config.ru`.
import { type Api, type Context, each, type Rule, rule } from "../../code/adapter/adapter.ts";
import type { PathSyntax, Router } from "../../code/adapter/facts.ts";
import type { Args, Declaration, Operand } from "../../code/adapter/views.ts";
import { joinText, type Text } from "../../code/ir/text.ts";
import type { Evidence } from "../../inventory/types.ts";
import { isBuiltOn } from "./classes.ts";

const MAX_PATHS = 256;
/** What follows a class of Roda where it is handed to Rack. */
const AS_APPLICATION = /(\.freeze)?(\.app)?$/;

export interface RackMount {
  /** Absent for an application of a library. */
  type?: Declaration;
  /** Absent where the server itself is the parent. */
  parent?: Router;
  paths: Text[];
  site: Evidence;
}

export const rackMount: Api<RackMount> = { create: (cx) => ({ paths: [], site: cx.value().site }), methods: {} };

/** Each way of choosing one path from every list, joined by slashes. */
export function joinedPaths(parts: Text[][]): Text[] {
  return parts.reduce((heads, tails) =>
    heads.flatMap((head) => tails.map((tail) => joinText(head, "/", tail))).slice(0, MAX_PATHS)
  );
}

/** The class that has the routes of an application. Those of `Hanami.app` are in the project's file of routes. */
function applicationIn({ declaration, path, site }: Operand, cx: Context): Declaration | undefined {
  if (declaration) return declaration;
  const written = path.join(".");
  if (written === "Hanami.app") {
    const types = cx.files(cx.projectOf(site.file), "config/routes.rb").flatMap((file) => cx.classesOf(file));
    return types.find((it) => isBuiltOn(it, "Hanami"));
  }
  return written ? cx.import(written.replace(AS_APPLICATION, ""), site.file).declaration : undefined;
}

/** The block of `map`, with its prefixes. */
const builder: Api<Text[]> = {
  create: () => [[""]],
  methods: {
    ...each("run use", (paths: Text[], call: Args, cx: Context) => {
      cx.handle(rackMount, { type: applicationIn(call.at(0), cx), paths, site: call.site });
    }),
    map,
  },
};

function map(outer: Text[], call: Args, cx: Context): void {
  const paths = joinedPaths([outer, call.at(0).texts]);
  call.at(-1).invoke([], cx.handle(builder, paths));
}

export const RACK_TRIGGER = /^(?:map[ (]+["']|run Rack::URLMap)/;

/** Each gives a value, so that a call is answered once, however many adapters hold these rules. */
export const RACK_RULES: Rule[] = [
  rule(/^map$/, "map", (call, cx) => {
    map([[""]], call, cx);
    return cx.value();
  }),
  rule(/^Rack\.URLMap\.new$/, "new", (call, cx) => {
    for (const [path, app] of [...call.named, ...call.at(0).entries]) {
      cx.handle(rackMount, { type: applicationIn(app, cx), paths: [[path]], site: call.site });
    }
    return cx.value();
  }),
];

/** The application and its path in `mount App, at: "/path"` and in `mount App => "/path"`. */
export function mountedIn(call: Args, cx: Context): { type?: Declaration; path: Operand } {
  if (call.at(0).exists) return { type: applicationIn(call.at(0), cx), path: call.at("at") };
  const [name = "", path = call.at(0)] = call.named[0] ?? [];
  return { type: cx.import(name, call.site.file).declaration, path };
}

/** A router for an application's class, attached wherever that is mounted. */
export function routerOf(type: Declaration, syntax: PathSyntax, isApp: boolean, cx: Context): Router {
  const router = cx.routes.router(syntax, { isApp, site: type.site });
  for (const { type: mounted, parent, paths, site } of cx.statesOf(rackMount)) {
    if (mounted?.qualifiedName !== type.qualifiedName) continue;
    cx.routes.mount(parent ?? cx.routes.router(syntax, { isApp: true, site }), paths, router, { site });
  }
  return router;
}

export function reportUnseenMount({ site }: Args, cx: Context): void {
  cx.gap("routes in a library", "The routes that this mount adds are not listed", site);
}
