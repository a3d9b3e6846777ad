// File-routed frameworks that need little more than a folder, and an export for each verb.
import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Operand } from "../../code/adapter/views.ts";
import {
  bracketPath,
  configOf,
  exportedVerbs,
  type Handlers,
  hasDefaultExport,
  scanFor,
  SCRIPT,
  withoutGroups,
} from "./file_routes.ts";
import { NODE_REQUEST } from "./routing.ts";
import { unseen } from "./security/middleware.ts";
import { byMiddlewareIn } from "./security/file_middleware.ts";

const groupedPath = (name: string) => bracketPath(withoutGroups(name));

/** `[x+2e]` is the character of that code. */
function sveltePath(name: string): string {
  return groupedPath(name.slice(0, -"+server".length))
    .replace(/\[[xu]\+([\da-f]{2,4})\]/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

/** The settings that Vite's plugin is given take the place of those in `svelte.config.js`. */
function svelteKitSettings(project: string, cx: Context): Operand {
  const plugin = configOf(project, "vite", cx).get("plugins").items.find((it) => it.is("sveltekit"));
  const given = plugin?.call?.at(0);
  return given?.exists ? given : configOf(project, "svelte", cx).get("kit");
}

export const svelteKit: Adapter = {
  name: "SvelteKit",
  docs: "https://svelte.dev/docs/kit/routing#server",
  finds: ["endpoints"],
  security: byMiddlewareIn("src/hooks.server.{js,ts}"),
  packages: /^@sveltejs\/kit$/,
  scan: scanFor((project, cx) => {
    const kit = svelteKitSettings(project, cx);
    return {
      roots: [kit.get("files").get("routes").word ?? "src/routes"],
      glob: "**/+server.{js,ts}",
      pathOf: sveltePath,
      handlersOf: (module) => exportedVerbs(module, { fallback: "ANY" }),
      prefix: kit.get("paths").get("base").word,
    };
  }),
};

/** The names in lower case are those before version 3. */
const ASTRO_EXPORTS = { ALL: "ANY", all: "ANY", get: "GET", post: "POST", put: "PUT", patch: "PATCH", del: "DELETE" };

export const astro: Adapter = {
  name: "Astro",
  docs: "https://docs.astro.build/en/guides/endpoints/",
  finds: ["endpoints"],
  security: byMiddlewareIn("src/middleware{,/index}.{js,ts}"),
  packages: /^astro$/,
  scan: scanFor((project, cx) => {
    const config = configOf(project, "astro", cx);
    return {
      roots: [`${config.get("srcDir").word ?? "src"}/pages`],
      glob: "**/*.{js,ts}",
      pathOf: bracketPath,
      handlersOf: (module, name) => /(^|\/)_/.test(name) ? [] : exportedVerbs(module, ASTRO_EXPORTS),
      prefix: config.get("base").word,
    };
  }),
};

export const solidStart: Adapter = {
  name: "SolidStart",
  docs: "https://docs.solidjs.com/solid-start/building-your-application/api-routes",
  finds: ["endpoints"],
  packages: /^@solidjs\/start$/,
  scan: scanFor(() => ({
    roots: ["src/routes"],
    glob: "**/*.{js,ts}",
    pathOf: groupedPath,
    handlersOf: (module) => exportedVerbs(module),
  })),
};

export const medusa: Adapter = {
  name: "Medusa",
  docs: "https://docs.medusajs.com/learn/fundamentals/api-routes",
  finds: ["endpoints"],
  security: unseen("Medusa's middleware"),
  packages: /^@medusajs\/(framework|medusa)$/,
  scan: scanFor(() => ({
    roots: ["src/api"],
    glob: "**/route.{js,ts}",
    pathOf: (name) => bracketPath(name.slice(0, -"route".length)),
    handlersOf: (module) => exportedVerbs(module),
    shape: NODE_REQUEST,
  })),
};

function freshHandlers(module: Operand, name: string): Handlers {
  const exported = module.get(module.get("handlers").exists ? "handlers" : "handler");
  if (/(^|\/)\(?_/.test(name) || !exported.exists) return [];
  const handler = exported.call?.at(0) ?? exported;
  const handlers: Handlers = handler.kind === "function" ? [["ANY", handler]] : exportedVerbs(handler);
  // With a component, GET gives a page.
  return handlers.filter(([verb]) => !hasDefaultExport(module) || (verb !== "GET" && verb !== "ANY"));
}

export const fresh: Adapter = {
  name: "Fresh",
  docs: "https://fresh.deno.dev/docs/concepts/file-routing",
  finds: ["endpoints"],
  packages: /^(@fresh\/core|fresh)$/,
  scan: scanFor(() => ({ roots: ["routes"], glob: `**/*.${SCRIPT}`, pathOf: groupedPath, handlersOf: freshHandlers })),
};
