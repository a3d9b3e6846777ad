// Frameworks in which a file's place is its path. Pages are not endpoints.
import { joinPath, relativeTo } from "../../fs/paths.ts";
import { handlerIn, HTTP_VERBS, inputsRead, renamed, type RequestShape, verbsAccepted } from "../../model/handlers.ts";
import type { Context, Model, Program } from "../../model/model.ts";
import { BRACES } from "../../model/path_syntax.ts";
import type { Operand } from "../../model/views.ts";
import { NODE_REQUEST } from "./express.ts";
import { WEB_REQUEST } from "./serve.ts";

export const SCRIPT = "{js,jsx,mjs,ts,tsx}";

/** A kind of route file. */
export interface Convention {
  /** Where the routes start, below the project. */
  roots: string[];
  glob: string;
  /** The path in a file's name, without its extension. */
  pathOf?(name: string): string;
  /** The handlers in a file's exports, by verb. */
  handlersOf(module: Operand, name: string): [verb: string, handler: Operand][];
  shape?: RequestShape;
  prefix?(project: string, cx: Context): string | undefined;
}

/** `[id]` is a parameter, `[[id]]` an optional one, and `(group)` and `@slot` add nothing. */
function bracketPath(name: string): string {
  return name.split("/").filter((segment) => !/^(\([^.]*\)|@.*)$/.test(segment)).join("/").replace(/(^|\/)index$/, "")
    .replace(
      /\[(\[?)(?:\.\.\.)?([\w-]*)(?:=\w+)?\]\]?/g,
      (_, optional, parameter) => `{${parameter || "wildcard"}${optional && "?"}}`,
    );
}

function exportedVerbs(module: Operand): [string, Operand][] {
  const verbs = HTTP_VERBS.map((verb): [string, Operand] => [verb, module.get(verb)]);
  return [...verbs, ["ANY", module.get("ALL")], ["ANY", module.get("fallback")]].filter(([, handler]) =>
    (handler as Operand).exists
  ) as [string, Operand][];
}

function scanFor(...conventions: Convention[]): Model["scan"] {
  return ({ projects }: Program, cx: Context) => {
    for (const project of projects) {
      for (const convention of conventions) {
        for (const root of convention.roots) addFiles(project, joinPath(project, root), convention, cx);
      }
    }
  };
}

export function addFiles(project: string, root: string, convention: Convention, cx: Context): void {
  const files = cx.files(root, convention.glob).filter((it) => cx.projectOf(it) === project && !it.endsWith(".d.ts"));
  for (const file of files) {
    const name = relativeTo(file, root).replace(/\.\w+$/, "");
    // tRPC's model lists the procedures behind its handler.
    if (!name.includes("[trpc]")) addFile(file, name, [bracketPath(convention.pathOf?.(name) ?? name)], convention, cx);
  }
}

/** Adds the handlers that a file exports. */
export function addFile(file: string, name: string, paths: string[], convention: Convention, cx: Context): void {
  const { handlersOf, shape = WEB_REQUEST, prefix } = convention;
  const prefixes = [[prefix?.(cx.projectOf(file), cx) ?? ""]];
  const app = cx.routes.router(BRACES, { isApp: true, site: { file, line: 1 }, prefixes });
  const subject = paths[0]!.split("/").findLast((it) => /^\w/.test(it)) ?? "the root";
  for (const [verb, exported] of handlersOf(cx.exportsOf(file), name)) {
    const { handler, guards } = handlerIn(exported);
    const declared = typeof handler === "object" ? handler : undefined;
    cx.routes.add(app, {
      verbs: verb === "ANY" ? verbsAccepted(handler, shape) : [verb],
      paths: paths.map((path) => [path]),
      site: [declared?.site, exported.site].find((it) => it?.file === file) ?? { file, line: 1 },
      handler: declared && !declared.name ? renamed(declared, verb === "ANY" ? "default" : verb) : handler,
      description: declared?.doc ?? `${verb === "ANY" ? "Handle" : verb} ${subject}`,
      guards,
      inputs: (names) => ({
        parameters: inputsRead(handler, shape).parameters?.filter((it) => !names.includes(it.name)),
      }),
    });
  }
}

function nextBasePath(project: string, cx: Context): string | undefined {
  const [file] = cx.files(project, "next.config.{js,mjs,ts}");
  const config = file ? cx.exportsOf(file).get("default") : undefined;
  return (config?.call?.at(0) ?? config)?.get("basePath").word;
}

export const next: Model = {
  name: "Next.js",
  docs: "https://nextjs.org/docs/app/api-reference/file-conventions/route",
  finds: ["endpoints"],
  packages: /^next$/,
  scan: scanFor({
    roots: ["app", "src/app"],
    glob: `**/route.${SCRIPT}`,
    pathOf: (name) => name.slice(0, -"route".length),
    // A folder whose name starts with an underscore is private.
    handlersOf: (module, name) => /(^|\/)_/.test(name) ? [] : exportedVerbs(module),
    prefix: nextBasePath,
  }, {
    roots: ["pages", "src/pages"],
    glob: `api/**/*.${SCRIPT}`,
    handlersOf(module) {
      const handler = module.get("default");
      // A router of `next-connect` names its verbs in a chain.
      const chained = handler.chain.filter(({ name }) => HTTP_VERBS.includes(name.toUpperCase()));
      if (chained.length > 0) return chained.map((call) => [call.name.toUpperCase(), call.at(-1)]);
      // A dispatcher is given a handler for each verb.
      const listed = (handler.call?.positional ?? []).flatMap((it) => it.kind === "object" ? it.entries : [])
        .map(([key, value]): [string, Operand] => [key.toUpperCase(), value]).filter(([key]) =>
          HTTP_VERBS.includes(key)
        );
      if (listed.length > 0) return listed;
      return handler.kind === "object" || !handler.exists ? [] : [["ANY", handler]];
    },
    shape: NODE_REQUEST,
    prefix: nextBasePath,
  }),
};

export const svelteKit: Model = {
  name: "SvelteKit",
  docs: "https://svelte.dev/docs/kit/routing#server",
  finds: ["endpoints"],
  packages: /^@sveltejs\/kit$/,
  scan: scanFor({
    roots: ["src/routes"],
    glob: "**/+server.{js,ts}",
    pathOf: (name) => name.slice(0, -"+server".length),
    handlersOf: exportedVerbs,
  }),
};

export const astro: Model = {
  name: "Astro",
  docs: "https://docs.astro.build/en/guides/endpoints/",
  finds: ["endpoints"],
  packages: /^astro$/,
  scan: scanFor({
    roots: ["src/pages"],
    glob: "**/*.{js,ts}",
    handlersOf: (module, name) => /(^|\/)_/.test(name) ? [] : exportedVerbs(module),
  }),
};

const VERB_SUFFIX = /\.(get|post|put|patch|delete|head|options)$/;
const nitroRoutes = {
  pathOf: (name: string) => name.replace(VERB_SUFFIX, "").replace(/^routes\//, ""),
  handlersOf(module: Operand, name: string): [string, Operand][] {
    const verb = module.get("default").call?.name === "defineWebSocketHandler"
      ? "WS"
      : VERB_SUFFIX.exec(name)?.[1]?.toUpperCase();
    return module.get("default").kind === "object" ? [] : [[verb ?? "ANY", module.get("default")]];
  },
  shape: { traced: [0, "getQuery", "getHeader"], query: /^getQuery\.\(\)$/, method: /^(node\.req\.)?method$/ },
};

export const nuxt: Model = {
  name: "Nuxt",
  docs: "https://nuxt.com/docs/guide/directory-structure/server",
  finds: ["endpoints"],
  covers: ["Nuxt", "Nitro"],
  packages: /^(nuxt|nitro|nitropack)$/,
  scan: scanFor({ roots: ["server", "src/server"], glob: "{api,routes}/**/*.{js,mjs,ts}", ...nitroRoutes }),
};

export const fresh: Model = {
  name: "Fresh",
  docs: "https://fresh.deno.dev/docs/concepts/file-routing",
  finds: ["endpoints"],
  packages: /^(@fresh\/core|fresh)$/,
  scan: scanFor({
    roots: ["routes"],
    glob: `**/*.${SCRIPT}`,
    handlersOf(module, name) {
      const exported = module.get(module.get("handlers").exists ? "handlers" : "handler");
      const handler = exported.call?.at(0) ?? exported;
      if (/(^|\/)\(?_/.test(name) || !exported.exists) return [];
      const isPage = module.entries.some(([key]) => key === "default");
      const handlers: [string, Operand][] = handler.kind === "function" ? [["ANY", handler]] : exportedVerbs(handler);
      return handlers.filter(([verb]) => !isPage || (verb !== "GET" && verb !== "ANY"));
    },
  }),
};
