import { type Adapter, type Api, type Context, each } from "../../code/adapter/adapter.ts";
import type { PathSyntax, Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { joinText, type Text } from "../../code/ir/text.ts";
import { kebabCase } from "../../formats/inflection.ts";
import { capitalized, HTTP_VERBS, perVerb, routeOf, verbsIn } from "../shared/handlers.ts";
import { COLON } from "../shared/path_syntax.ts";
import { addRoute, addUnknown, groupOf, routerApi, use } from "./routers.ts";

/** A pattern may end in `@domain`. */
const SYNTAX: PathSyntax = { convert: (piece) => COLON.convert(piece.replace(/@[\w.,-]*$/, "")) };

/** Where a handler or an object is bound. */
interface Binding {
  router: Router;
  verbs: string[];
  path: Text;
  call: Call;
}

/** A pattern is `[VERB:]/path`. */
function binding(router: Router, verb: string, [head = "", ...rest]: Text, call: Call): Binding {
  const [, named, path] = typeof head === "string" ? /^(?:([A-Za-z]+):(?=\/))?([^]*)/.exec(head)! : [];
  const verbs = [(named?.toUpperCase() ?? verb).replace("ALL", "ANY")];
  return { router, verbs, path: joinText(path ?? [head], rest), call };
}

/** The tags of `g.Meta` in the request that a handler takes. */
function metaOf(handler: Declaration | undefined): Declaration | undefined {
  return handler?.parameters[1]?.type.declaration?.ownFields.find(({ name }) => name === "Meta");
}

/** A path in the request's tags takes the place of the pattern's. */
function addTagged({ router, verbs, path }: Binding, handler: Declaration, meta: Declaration, cx: Context): void {
  const tag = (name: string) => meta.annotation(name)?.at(0) ?? cx.value([]);
  const paths = tag("path").word?.split(",").map((it): Text => [it]) ?? [path];
  const description = tag("summary").word ?? tag("sm").word;
  addRoute(router, { verbs: verbsIn(tag("method"), verbs), paths, handler, description, site: meta.site }, cx);
}

function isHandler({ name, parameters }: Declaration): boolean {
  const takesRequest = parameters.length === 1 && parameters[0]!.type.name === "Request";
  const takesStruct = parameters.length === 2 && parameters[0]!.type.name === "Context";
  return /^[A-Z]/.test(name) && !/^(Init|Shut)$/.test(name) && (takesRequest || takesStruct);
}

/** Each method of an object answers below the pattern under its own name, and `Index` also at the pattern. */
function bindMethod(at: Binding, handler: Declaration, cx: Context): void {
  const below = joinText(at.path, "/", kebabCase(handler.name));
  const meta = metaOf(handler);
  if (meta) return addTagged({ ...at, path: below }, handler, meta, cx);
  const paths = handler.name === "Index" ? [below, at.path] : [below];
  addRoute(at.router, { verbs: at.verbs, paths, handler, site: handler.site }, cx);
}

function bind(at: Binding, target: Operand, cx: Context): void {
  const { declaration } = target;
  const meta = target.kind === "function" ? metaOf(declaration) : undefined;
  if (meta) addTagged(at, declaration!, meta, cx);
  else if (declaration?.kind === "class") declaration.methods.filter(isHandler).forEach((it) => bindMethod(at, it, cx));
  else if (at.call.name === "Bind" && !declaration) addUnknown(at.router, at.call, cx);
  else addRoute(at.router, routeOf(at.call, at.verbs, [at.path], [target]), cx);
}

function binder(verb: string) {
  return (self: Router, call: Call, cx: Context): void => {
    const method = call.at(2).word;
    const target = method && !method.includes(",") ? call.at(1).get(method) : call.at(1);
    for (const pattern of call.at(0).texts) bind(binding(self, verb, pattern, call), target, cx);
  };
}

function bindMap(self: Router, call: Call, cx: Context): void {
  for (const [pattern, target] of call.at(0).entries) bind(binding(self, "ANY", [pattern], call), target, cx);
}

function bindRest(self: Router, call: Call, cx: Context): void {
  for (const verb of HTTP_VERBS) {
    const handler = call.at(1).declaration?.member(capitalized(verb));
    if (handler) addRoute(self, { verbs: [verb], paths: call.at(0).texts, handler, site: call.site }, cx);
  }
}

const router: Api<Router> = routerApi(SYNTAX, {
  madeBy: ["frame/g.Server", "ghttp.GetServer"],
  appTypes: ["ghttp.Server"],
  groupTypes: ["ghttp.RouterGroup"],
}, (api) => ({
  ...perVerb(binder, (verb) => verb),
  ...each("ALL BindHandler BindObject BindObjectMethod", binder("ANY")),
  ...each("Map ALLMap", bindMap),
  ...each("REST BindObjectRest", bindRest),
  ...each("Use Middleware", use),
  Bind(self, call, cx) {
    for (const target of cx.value(call.positional).items) bind(binding(self, "ANY", [""], call), target, cx);
  },
  Group(self, call, cx) {
    const group = cx.handle(api, groupOf(self, call.at(0).texts, [], cx));
    for (const fill of call.positional.slice(1)) fill.invoke([group]);
    return group;
  },
}));

export const goFrame: Adapter = {
  name: "GoFrame",
  docs: "https://pkg.go.dev/github.com/gogf/gf/v2/net/ghttp#RouterGroup",
  finds: ["endpoints"],
  packages: /^github\.com\/gogf\/gf(\/v\d+)?$/,
  triggers: /\bg\.Server\(|\bghttp\.(?:GetServer\(|Server\b|RouterGroup\b)/,
  apis: [router],
};
