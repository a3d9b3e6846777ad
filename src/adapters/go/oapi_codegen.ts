import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import type { Route } from "../../code/adapter/facts.ts";
import type { Call, Declaration } from "../../code/adapter/views.ts";
import { folderOf } from "../../folder/paths.ts";

/** The generated functions that take the project's implementation. */
const TAKERS = "NewStrictHandler* RegisterHandlers* HandlerFromMux* HandlerWithOptions";

/** The routes that a generated wrapper answers. */
export const wrappedRoutes = (): Route[] => [];

export function isGeneratedWrapper({ handler }: Route): boolean {
  return typeof handler === "object" && handler.qualifiedName.startsWith("ServerInterfaceWrapper.");
}

/** A wrapper only decodes the request, so each route is named for the method that it calls. */
function nameHandlers(call: Call, generated: string, cx: Context): void {
  const types = call.positional.flatMap((it) => it.kind === "object" ? it.declaration ?? [] : []);
  for (const route of cx.state(wrappedRoutes).filter(isGeneratedWrapper)) {
    const { name, site } = route.handler as Declaration;
    if (folderOf(site.file) !== folderOf(generated)) continue;
    const methods = types.flatMap((type) => type.member(name) ?? []);
    route.handler = methods.find((it) => it.site.file !== site.file) ?? route.handler;
  }
}

function scan(program: Program, cx: Context): void {
  for (const call of program.callsOf(TAKERS)) {
    const { receiver, name, site } = call;
    const generated = receiver.exists ? receiver.get(name).declaration?.site.file : site.file;
    if (generated) nameHandlers(call, generated, cx);
    else if (cx.state(wrappedRoutes).length === 0) {
      cx.gap("routes in a library", "The server that oapi-codegen generates is not in the folder", site);
    }
  }
}

/** Its routes are read as those of the router that they are generated for. */
export const oapiCodegen: Adapter = {
  name: "oapi-codegen",
  docs: "https://github.com/oapi-codegen/oapi-codegen#generating-server-side-boilerplate",
  finds: ["endpoints"],
  packages: /oapi-codegen/,
  scan,
};
