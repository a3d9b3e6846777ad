// The server routes of TanStack Start. Each file repeats its own path, in a call that the generator keeps right.
import { type Adapter, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { HTTP_VERBS, routeOf } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { WEB_REQUEST } from "./routing.ts";

/** `$id` and `{$id}` are parameters, `{-$id}` an optional one, and `_layout` and `(group)` add nothing. */
function pathOf(id: string): string {
  return id.split("/").filter((segment) => !/^[_(]/.test(segment)).map((segment) =>
    segment.replace(/_$/, "").replace(/^\$\w*$/, "{$&}")
      .replace(/\{(-?)\$(\w*)\}/g, (_, optional, name) => `{${name || "wildcard"}${optional && "?"}}`)
  ).join("/");
}

function addHandlers(route: Call, server: Operand, cx: Context): void {
  const given = server.get("handlers");
  const helpers = cx.value(new Map([["createHandlers", cx.callback((call) => call.at(0))]]));
  const handlers = given.kind === "function" ? given.invoke([helpers]) : given;
  const app = cx.routes.router(BRACES, { isApp: true });
  const paths = route.at(0).words.map((id) => [pathOf(id)]);
  for (const [verb, entry] of handlers.entries.filter(([key]) => key === "ANY" || HTTP_VERBS.includes(key))) {
    const middleware = [server, entry].flatMap((it) => it.get("middleware").items);
    const handler = entry.kind === "object" ? entry.get("handler") : entry;
    cx.routes.add(app, routeOf(route, [verb], paths, [...middleware, handler], WEB_REQUEST));
  }
}

export const tanStackStart: Adapter = {
  name: "TanStack Start",
  docs: "https://tanstack.com/start/latest/docs/framework/react/guide/server-routes",
  finds: ["endpoints"],
  packages: /^@tanstack\/(react|solid)-start$/,
  triggers: /\bhandlers: [{(]/,
  rules: [
    rule(
      /^@tanstack\//,
      "createFileRoute",
      (route, cx) => cx.callback((call) => addHandlers(route, call.at("server"), cx)),
    ),
  ],
};
