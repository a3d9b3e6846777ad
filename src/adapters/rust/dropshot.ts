import type { Adapter, Context, Program } from "../../code/adapter/adapter.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { handledBy } from "./handlers.ts";
import { security } from "./security.ts";

const MACROS = ["endpoint", "channel"];

/** Each macro has the whole path, on a function or on the method of a trait that describes an API. */
function scan(program: Program, cx: Context): void {
  for (const handler of program.functionsAnnotated(...MACROS)) {
    const macro = handler.annotation(...MACROS)!;
    const { site } = macro;
    if (!macro.at("path").exists) continue;
    const verbs = [macro.name === "channel" ? "WS" : macro.at("method").name];
    const router = cx.routes.router(BRACES, { isApp: true, site });
    cx.routes.add(router, { ...handledBy(handler.value), handler, verbs, paths: macro.at("path").texts, site });
  }
}

export const dropshot: Adapter = {
  name: "Dropshot",
  docs: "https://docs.rs/dropshot/latest/dropshot/#api-handler-functions",
  finds: ["endpoints"],
  packages: /^dropshot$/,
  imports: /\buse dropshot\b/,
  // It has no middleware, so each handler checks in a way of its own.
  security: { ...security, seesAll: false },
  scan,
};
