// Nitro, on its own or as the server of Nuxt.
import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Operand } from "../../code/adapter/views.ts";
import { folderOf, relativeTo } from "../../folder/paths.ts";
import { bracketPath, configOf, type Handlers, scanFor, withoutGroups } from "./file_routes.ts";
import { RETURNS_DATA } from "./routing.ts";
import { byMiddlewareIn } from "./security/file_middleware.ts";

/** A file's name may end in a verb, and then in the environment that it is built for. */
const SUFFIX = /(?:\.(connect|delete|get|head|options|patch|post|put|trace))?(?:\.(?:dev|prod|prerender))?$/;

function handlersOf(module: Operand, name: string): Handlers {
  const handler = module.get("default");
  if (handler.kind === "object") return [];
  if (handler.call?.name === "defineWebSocketHandler") return [["WS", handler]];
  return [[SUFFIX.exec(name)?.[1]?.toUpperCase() ?? "ANY", handler]];
}

function nuxtFolders(project: string, config: Operand, cx: Context): string[] {
  const layers = cx.files(project, "layers/*/nuxt.config.*").map((file) =>
    `${relativeTo(folderOf(file), project)}/server`
  );
  return [config.get("serverDir").word ?? "server", `${config.get("srcDir").word ?? "src"}/server`, ...layers];
}

function nitroFolders(config: Operand): string[] {
  if (config.kind !== "object") return ["server", "src/server"];
  return [config.get("serverDir").word ?? config.get("srcDir").word ?? "."];
}

export const nuxt: Adapter = {
  name: "Nuxt",
  docs: "https://nuxt.com/docs/guide/directory-structure/server",
  finds: ["endpoints"],
  security: byMiddlewareIn("{,src/}server/middleware/*.{js,mjs,ts}"),
  covers: ["Nuxt", "Nitro"],
  packages: /^(nuxt|nitro|nitropack)$/,
  scan: scanFor((project, cx) => {
    const isNuxt = cx.dependency(project, /^nuxt$/) !== undefined;
    const config = configOf(project, isNuxt ? "nuxt" : "nitro", cx);
    return {
      roots: isNuxt ? nuxtFolders(project, config, cx) : nitroFolders(config),
      glob: "{api,routes}/**/*.{js,mjs,ts}",
      pathOf: (name) => bracketPath(withoutGroups(name.replace(SUFFIX, "").replace(/^routes\//, ""))),
      handlersOf,
      shape: {
        traced: [0, "getQuery", "getHeader", "getMethod"],
        query: /^getQuery\.\(\)$/,
        method: /^((node\.req\.)?method|getMethod\.\(\))$/,
        contract: RETURNS_DATA,
      },
      prefix: (isNuxt ? config.get("app") : config).get("baseURL").word,
    };
  }),
};
