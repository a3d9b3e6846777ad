import type { Adapter, Api } from "../../code/adapter/adapter.ts";
import type { Operand } from "../../code/adapter/views.ts";
import { HTTP_VERBS, perVerb } from "../shared/handlers.ts";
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
import { defaultOf } from "./operands.ts";
import { NODE_REQUEST } from "./routing.ts";
import { byMiddlewareIn } from "./security/file_middleware.ts";

/** A slot such as `@modal` adds nothing to the path, and `%5F` is an underscore that does not make a folder private. */
function appPath(name: string): string {
  const folders = name.split("/").slice(0, -1).filter((segment) => !segment.startsWith("@"));
  return bracketPath(withoutGroups(`${folders.join("/")}/`)).replace(/%5F/gi, "_");
}

/** A router of `next-connect`, which gathers the handlers of one file. */
const connectRouter: Api<Handlers> = {
  madeBy: ["next-connect", "next-connect.createRouter"],
  create: () => [],
  methods: {
    ...perVerb((verb) => (self, call) => void self.push([verb, call.at(-1)])),
    all: (self, call) => void self.push(["ANY", call.at(-1)]),
    clone: (self, _, cx) => cx.handle(connectRouter, [...self]),
  },
};

function pageHandlers(module: Operand): Handlers {
  const handler = defaultOf(module);
  const [connected] = handler.states(connectRouter);
  if (connected?.length) return connected;
  // A dispatcher is given a handler for each verb.
  const listed = (handler.call?.positional ?? []).flatMap((it) => it.kind === "object" ? it.entries : [])
    .map(([key, value]): Handlers[number] => [key.toUpperCase(), value]).filter(([key]) => HTTP_VERBS.includes(key));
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

export const next: Adapter = {
  name: "Next.js",
  docs: "https://nextjs.org/docs/app/api-reference/file-conventions/route",
  finds: ["endpoints"],
  security: byMiddlewareIn("{,src/}{middleware,proxy}.{js,ts}"),
  packages: /^next$/,
  apis: [connectRouter],
  scan: scanFor((project, cx) => conventionsOf(configOf(project, "next", cx))),
};
