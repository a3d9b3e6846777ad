import { HTTP_VERBS } from "../../model/handlers.ts";
import type { Model } from "../../model/model.ts";
import type { Operand } from "../../model/views.ts";
import {
  bracketPath,
  configOf,
  type Convention,
  exportedVerbs,
  type Handlers,
  scanFor,
  SCRIPT,
  withoutGroups,
} from "./file_routes.ts";
import { defaultOf, NODE_REQUEST } from "./routing.ts";

/** A slot such as `@modal` adds nothing to the path, and `%5F` is an underscore that does not make a folder private. */
function appPath(name: string): string {
  const folders = name.split("/").slice(0, -1).filter((segment) => !segment.startsWith("@"));
  return bracketPath(withoutGroups(`${folders.join("/")}/`)).replace(/%5F/gi, "_");
}

function pageHandlers(module: Operand): Handlers {
  const handler = defaultOf(module);
  const isVerb = ([name]: Handlers[number]) => HTTP_VERBS.includes(name);
  // A router of `next-connect` names its verbs in a chain.
  const chained = handler.chain.map((call): Handlers[number] => [call.name.toUpperCase(), call.at(-1)]).filter(isVerb);
  if (chained.length > 0) return chained;
  // A dispatcher is given a handler for each verb.
  const listed = (handler.call?.positional ?? []).flatMap((it) => it.kind === "object" ? it.entries : [])
    .map(([key, value]): Handlers[number] => [key.toUpperCase(), value]).filter(isVerb);
  if (listed.length > 0) return listed;
  return handler.kind === "object" || !handler.exists ? [] : [["ANY", handler]];
}

function conventionsOf(config: Operand): Convention[] {
  const prefix = config.get("basePath").word;
  // An extension may have several parts, as `api.ts` has.
  const marks = config.get("pageExtensions").words.flatMap((it) => /^([\w-]+)\.\w+$/.exec(it)?.[1] ?? []);
  const hasPlain = marks.length === 0 || config.get("pageExtensions").words.some((it) => /^[jt]s$/.test(it));
  const unmarked = (name: string) => marks.some((it) => name.endsWith(`.${it}`)) ? name.replace(/\.[^.]*$/, "") : name;
  const isRoute = (name: string) => hasPlain || unmarked(name) !== name;
  return [{
    roots: ["app", "src/app"],
    glob: `**/route.${marks.length > 0 ? "*" : SCRIPT}`,
    pathOf: appPath,
    // A folder whose name starts with an underscore is private.
    handlersOf: (module, name) => /(^|\/)_/.test(name) || !isRoute(name) ? [] : exportedVerbs(module),
    prefix,
  }, {
    roots: ["pages", "src/pages"],
    glob: `api/**/*.${SCRIPT}`,
    pathOf: (name) => bracketPath(unmarked(name)),
    handlersOf: (module, name) => isRoute(name) ? pageHandlers(module) : [],
    shape: NODE_REQUEST,
    prefix,
  }];
}

export const next: Model = {
  name: "Next.js",
  docs: "https://nextjs.org/docs/app/api-reference/file-conventions/route",
  finds: ["endpoints"],
  packages: /^next$/,
  scan: scanFor((project, cx) => conventionsOf(configOf(project, "next", cx))),
};
