import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Route } from "../../code/adapter/facts.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import { folderOf } from "../../folder/paths.ts";

/** The generated functions that take the project's implementation. */
const TAKERS = "NewStrictHandler* RegisterHandlers* HandlerFromMux* HandlerWithOptions";

/** The routes that a generated wrapper answers. */
export const wrappedRoutes = (): Route[] => [];

export function isGeneratedWrapper({ handler }: Route): boolean {
  return typeof handler === "object" && handler.qualifiedName.startsWith("ServerInterfaceWrapper.");
}

/** A wrapper only decodes the request, so each route is named for the method that it calls. */
function nameHandlers(program: Program, cx: Context): void {
  const routes = cx.state(wrappedRoutes);
  for (const call of routes.length > 0 ? program.callsOf(TAKERS) : []) {
    const generated = call.receiver.get(call.name).declaration?.site.file ?? call.site.file;
    const types = call.positional.flatMap((it) => it.kind === "object" ? it.declaration ?? [] : []);
    for (const route of routes.filter(isGeneratedWrapper)) {
      const { name, site } = route.handler as Declaration;
      if (folderOf(site.file) !== folderOf(generated)) continue;
      route.handler = types.map((type) => type.member(name)).find((it) => it && it.site.file !== site.file) ??
        route.handler;
    }
  }
}

/** Its routes are read as those of the router that they are generated for. */
export const oapiCodegen: Adapter = {
  name: "oapi-codegen",
  docs: "https://github.com/oapi-codegen/oapi-codegen#generating-server-side-boilerplate",
  finds: ["endpoints"],
  packages: /oapi-codegen/,
  scan: nameHandlers,
};
