// CherryPy's dispatchers walk a tree of objects: each attribute is a segment.
import { type Adapter, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Input } from "../../code/adapter/contract.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { HTTP_VERBS, verbsIn } from "../shared/handlers.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { routeTo } from "./routes.ts";

const MAX_DEPTH = 8;

/** Whether its class says `method.exposed = True`, which is all that the decorator does. */
function isMarkedExposed({ name, site }: Declaration, cx: Context): boolean {
  const text = cx.text(site.file);
  return text.includes(` ${name}.exposed = True`) || text.includes(`\t${name}.exposed = True`);
}

/** The keys of the query are the arguments of a page's method. */
function queryOf({ parameters }: Declaration): Input[] {
  return parameters.filter((it) => !it.has("rest")).map(({ name, value }) => ({
    name,
    in: "query",
    required: !value.exists,
  }));
}

function addExposed(router: Router, method: Declaration, cx: Context): void {
  const mark = method.annotation("expose");
  if (!mark && !isMarkedExposed(method, cx)) return;
  const own = method.name === "index" ? "" : method.name === "default" ? "*" : method.name;
  const paths = [[own], ...mark?.at("alias", 0).texts ?? []];
  const verbs = verbsIn(method.annotation("allow")?.at("methods") ?? cx.value(), ["ANY"]);
  const inputs = () => ({ parameters: method.name === "default" ? [] : queryOf(method) });
  cx.routes.add(router, { ...routeTo(method, { verbs, paths, site: method.site }), inputs });
}

/** Under the dispatcher by method, the parameters without a default are the rest of the path. */
function addVerb(router: Router, method: Declaration, cx: Context): void {
  const required = method.parameters.filter((it) => !it.has("rest") && !it.value.exists);
  const paths = [[required.map(({ name }) => `{${name}}`).join("/")]];
  cx.routes.add(router, routeTo(method, { verbs: [method.name], paths, site: method.site }));
}

function addNode(router: Router, node: Operand, around: Declaration[], cx: Context): void {
  const type = node.declaration;
  if (!type || around.includes(type) || around.length > MAX_DEPTH) return;
  for (const method of type.methods) (HTTP_VERBS.includes(method.name) ? addVerb : addExposed)(router, method, cx);
  if (type.member("_cp_dispatch") || type.annotation("popargs")) {
    cx.gap("unread routes", `The segments that ${type.name} takes from the path are not read`, type.site);
  }
  const attributes = new Map([
    ...type.fields.map((it) => [it.name, it.value] as const),
    ...type.value.entries,
    ...node.entries,
  ]);
  for (const [name, child] of attributes) {
    const isNode = !name.startsWith("_") && child.kind === "object";
    if (isNode) addNode(cx.routes.group(router, [[name]]), child, [...around, type], cx);
  }
}

function mount(call: Call, cx: Context): void {
  const root = call.at("root", 0);
  if (!root.exists) return;
  const router = cx.routes.router(BRACES, { isApp: true, prefixes: call.prefixes("script_name", 1) });
  if (root.declaration) addNode(router, root, [], cx);
  else cx.gap("unread routes", "The routes of this application are not listed", call.site);
}

export const cherryPy: Adapter = {
  name: "CherryPy",
  docs: "https://docs.cherrypy.dev/en/latest/basics.html#hosting-one-or-more-applications",
  finds: ["endpoints"],
  packages: /^cherrypy$/i,
  imports: /^(from|import) cherrypy\b/,
  triggers: /\.(?:quickstart|tree\.mount|RoutesDispatcher)\(|\bcherrypy\.Application\(/,
  rules: [
    rule(/^cherrypy\./, "quickstart mount Application", mount),
    rule(
      /^cherrypy\./,
      "RoutesDispatcher",
      (call, cx) => cx.gap("unread routes", "The routes that this dispatcher connects are not listed", call.site),
    ),
  ],
};
