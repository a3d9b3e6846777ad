import { type Adapter, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { joinText } from "../../code/ir/text.ts";
import { capitalized, HTTP_VERBS } from "../shared/handlers.ts";
import { STRICT_BRACES } from "../shared/path_syntax.ts";
import { addHandler, addUnknown, mountWhole, routerApi } from "./routers.ts";
import { security, servers } from "./security.ts";
import { reachedBy, routersIn } from "./wrapped_routers.ts";

const VERB_CONSTANTS = new Map([...HTTP_VERBS, "CONNECT", "TRACE"].map((verb) => [`Method${capitalized(verb)}`, verb]));

/** Adds a pattern of the form `[VERB ][host]/path`. */
export function addPattern(self: Router, call: Call, cx: Context): void {
  for (const [head = "", ...rest] of call.at(0).texts) {
    const [, verb, path] = typeof head === "string" ? /^(?:([A-Z]+)\s+)?(?:[\w.-]+(?=\/))?([^]*)/.exec(head)! : [];
    const paths = [joinText(path ?? [head], rest)];
    addHandler(self, { verbs: [verb ?? "ANY"], paths, handlers: [call.at(1)] }, call, cx);
  }
}

const newApp = (cx: Context) => cx.routes.router(STRICT_BRACES, { isApp: true });

/** A handler that calls `http.StripPrefix(prefix, inner).ServeHTTP` mounts the inner one by hand. */
function delegate(call: Call, cx: Context): void {
  const { receiver } = call;
  const reached = reachedBy(call);
  if (reached) return void reached.push(...routersIn(receiver, cx));
  for (const child of receiver.is("net/http.StripPrefix") ? routersIn(receiver, cx) : []) {
    if (child.router.isApp) mountWhole(newApp(cx), child, cx);
    else addUnknown(newApp(cx), call, cx);
  }
}

/** What a server is given is an application. Asking for it also runs the code that makes it, which may be generated. */
function serve(handler: Operand, cx: Context): void {
  const served = routersIn(handler);
  for (const { router, stripped, guards } of served) {
    if (stripped.length === 0) router.isApp = true;
    if (guards.length > 0) cx.routes.use(router, { guards, toAll: true });
  }
  const [known, place] = [cx.state(servers), `${handler.site.file} ${handler.site.line}`];
  if (!known.get(place)?.hasRouter) {
    known.set(place, { project: cx.projectOf(cx.file), handler, hasRouter: served.length > 0 });
  }
}

const mux = routerApi(STRICT_BRACES, {
  madeBy: ["net/http.NewServeMux", "net/http.ServeMux"],
  groupTypes: ["net/http.ServeMux"],
}, () => each("Handle HandleFunc", addPattern));

const TRIGGERS = [
  /\bhttp\.(?:NewServeMux|ServeMux|Handle|HandleFunc)\b|\.Handle(?:Func)?\("(?:[A-Z]+ )?\/|[mM]ux\.Handle(?:Func)?\(/,
  /\bhttp\.(?:ListenAndServe|Serve(?:TLS)?\(|Server\{|StripPrefix\([^\n]{1,120}\)\.ServeHTTP\()/,
  // The usual methods of a project's own router, where they are declared and where they are called.
  /[. ](?:GET|POST|PUT|PATCH|DELETE)\(|\(http\.Method\w{3,7}, "\//,
];

export const netHttp: Adapter = {
  name: "net/http",
  docs: "https://pkg.go.dev/net/http#ServeMux",
  finds: ["endpoints"],
  triggers: new RegExp(TRIGGERS.map(({ source }) => source).join("|")),
  apis: [mux],
  security,
  members: { "net/http": (key, cx) => VERB_CONSTANTS.has(key) ? cx.value(VERB_CONSTANTS.get(key)) : undefined },
  rules: [
    rule(/^net\/http\.(DefaultServeMux\.)?Handle/, "Handle HandleFunc", (call, cx) => addPattern(newApp(cx), call, cx)),
    rule(/\(\)\.ServeHTTP$/, "ServeHTTP", delegate),
    rule(/^net\/http\.\w+$/, "ListenAndServe ListenAndServeTLS", (call, cx) => serve(call.at(-1), cx)),
    rule(/^net\/http\.\w+$/, "Serve ServeTLS", (call, cx) => serve(call.at(1), cx)),
    rule(/^net\/http\.Server$/, "Server", (call, cx) => serve(call.at("Handler"), cx)),
  ],
};
