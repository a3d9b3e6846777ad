import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration } from "../../code/adapter/views.ts";
import { HTTP_VERBS } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { HANDLER_CONTRACT } from "./contract/mod.ts";

/** The router of each generated server, by its file. */
const routers = () => new Map<string, Router>();

/** The router that stands for a type, if ogen generated that as a server. */
export function ogenRouter(type: Declaration | undefined, cx: Context): Router | undefined {
  if (!type?.site.file.endsWith("oas_server_gen.go") || !type.member("ServeHTTP")) return undefined;
  const known = cx.state(routers);
  if (!known.has(type.site.file)) known.set(type.site.file, cx.routes.router(BRACES, { isApp: true, site: type.site }));
  return known.get(type.site.file);
}

/** Each operation has a method, which spells its verb and its path for the traces. */
function addOperations(call: Call, cx: Context): void {
  const server = call.receiver.get("Server").declaration;
  const root = ogenRouter(server, cx);
  if (!root) return;
  const prefix = call.positional.find((it) => it.call?.name === "WithPathPrefix")?.call?.at(0);
  const router = cx.routes.group(root, prefix?.texts ?? [[""]], { site: call.site });
  for (const { name, constants, site } of server!.methods) {
    const operation = /^handle(\w+)Request$/.exec(name)?.[1];
    if (!operation) continue;
    const [verb, path] = [constants.find((it) => HTTP_VERBS.includes(it)), constants.find((it) => it.startsWith("/"))];
    if (!verb || !path) return cx.gap("unread routes", "The routes of this generated server are not listed", call.site);
    const handler = call.at(0).declaration?.member(operation) ?? operation;
    cx.routes.add(router, { ...HANDLER_CONTRACT, verbs: [verb], paths: [[path]], handler, site });
  }
}

/** It generates a server beside each client, so only one that the project constructs counts. */
export const ogen: Adapter = {
  name: "ogen",
  docs: "https://ogen.dev/docs/intro",
  finds: ["endpoints"],
  packages: /^github\.com\/ogen-go\/ogen$/,
  scan: (program, cx) => program.callsOf("NewServer").forEach((call) => addOperations(call, cx)),
};
