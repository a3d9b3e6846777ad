import type { Adapter } from "../../code/adapter/adapter.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { addHandler, routerApi, use, verbsGiven } from "./routers.ts";

/** The generated code has a function `MountListHandler` for the method `List` of a service. */
const muxer = routerApi(BRACES, {
  madeBy: ["goa/http.NewMuxer"],
  appTypes: ["goa/http.Muxer", "goa/http.MiddlewareMuxer", "goa/http.ResolverMuxer"],
}, () => ({
  Handle(self, call, cx) {
    const mounting = call.caller?.name ?? "";
    const method = /^Mount(\w+)Handler$/.exec(mounting)?.[1];
    // The other generated functions mount files, and the answers to preflight requests.
    if (mounting.startsWith("Mount") && (call.at(2).name === "ServeHTTP" || method === "CORS")) return;
    const given = { verbs: verbsGiven(call.at(0)), paths: call.at(1).texts, handlers: [call.at(2)] };
    const route = addHandler(self, given, call, cx);
    if (route && method) route.handler = method;
  },
  Use: use,
}));

export const goa: Adapter = {
  name: "Goa",
  docs: "https://pkg.go.dev/goa.design/goa/v3/http#Muxer",
  finds: ["endpoints"],
  packages: /^goa\.design\/goa(\/v\d+)?$/,
  triggers: /\bgoahttp\.(?:NewMuxer\(|\w{0,10}Muxer\b)|\bhttp\.NewMuxer\(/,
  apis: [muxer],
  scan(program, cx) {
    for (const project of program.projects) {
      const [file] = cx.files(project, "**/design/*.go");
      if (!file || cx.files(project, "**/{http,grpc}/*/server/server.go").length > 0) continue;
      cx.gap("routes in a library", "The server that Goa generates is not in the folder", { file, line: 1 });
    }
  },
};
