import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Operand } from "../../code/adapter/views.ts";
import type { Text } from "../../code/ir/text.ts";
import { joinPath } from "../../folder/paths.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type { Evidence } from "../../inventory/types.ts";
import { guardsIn, HTTP_VERBS, perVerb, statesWithin, verbsIn } from "../shared/handlers.ts";
import { BRACES, COLON } from "../shared/path_syntax.ts";
import { handledBy, isUnread, verbsOf } from "./handlers.ts";

/** Axum wrote `:id` before 0.8, and writes `{id}` since. */
const SYNTAX = { convert: (piece: string) => (piece.includes("{") ? BRACES : COLON).convert(piece) };
const VERBS = [...HTTP_VERBS, "TRACE", "CONNECT", "ANY"];
const SERVES_FILES = /Serve(Dir|File|Embed)|[Ss]tatic|[Aa]sset/;
const MAX_DEPTH = 8;

interface AxumRouter {
  node: Router;
  project: string;
  /** Whether another router has it below a prefix. */
  isNested?: boolean;
}

function newRouter(isApp: boolean, cx: Context): AxumRouter {
  return { node: cx.routes.router(SYNTAX, { isApp }), project: cx.projectOf(cx.file) };
}

function layerName(call: Args): string[] {
  const layer = call.at(0);
  return guardsIn([layer.call?.name.startsWith("from_fn") ? layer.call.at(-1) : layer]);
}

/** The calls that make a value, with those that make their first arguments. */
function callsBehind(value: Operand, through: RegExp, depth = 0): Args[] {
  return depth > MAX_DEPTH ? [] : value.items.flatMap(({ chain }) => chain)
    .flatMap((step) => through.test(step.name) ? [step, ...callsBehind(step.at(0), through, depth + 1)] : step);
}

function servesFiles(service: Operand): boolean {
  const parts = [service, ...callsBehind(service, /service$/).map((step) => step.at(0))];
  return parts.some(({ origin, name }) => SERVES_FILES.test(origin ?? name));
}

/** The verbs of a filter such as `MethodFilter::GET.or(MethodFilter::PUT)`. */
function verbsInFilter(filter: Operand, cx: Context): string[] {
  const first = cx.value(filter.origin?.split(".or(", 1)[0]);
  return [first, ...filter.chain.map((step) => step.at(0))].flatMap((it) => verbsIn(it));
}

/** Whether a step is written in the call of `route`, and not in a function that makes the method router. */
function isInside({ file, line }: Evidence, call: Call): boolean {
  return file === call.site.file && line >= call.site.line && line <= call.at(1).site.line;
}

/** Adds a method router, which is a chain such as `get(list).post(create)`. */
function route({ node }: AxumRouter, call: Call, cx: Context): void {
  const steps = callsBehind(call.at(1), /^merge$/);
  const layers = steps.filter(({ name }) => name.endsWith("layer")).flatMap(layerName);
  const answers = steps.map((step) => {
    const verb = step.name.replace(/_(with|service)$/, "").toUpperCase();
    if (verb === "ON") return { step, verbs: verbsInFilter(step.at(0), cx), target: step.at(1) };
    return { step, verbs: VERBS.includes(verb) ? [verb] : [], target: step.at(0) };
  }).filter(({ verbs }) => verbs.length > 0);
  if (answers.length === 0) cx.gap("computed routes", "The methods of this route are not known", call.site);
  for (const { step, verbs, target } of answers) {
    if (step.name.endsWith("_service") && servesFiles(target)) continue;
    const handled = handledBy(target);
    const guards = [...layers, ...handled.guards!];
    cx.routes.add(node, {
      ...handled,
      guards,
      verbs: verbsOf(handled, verbs),
      paths: call.at(0).texts,
      site: isInside(step.site, call) ? step.site : call.site,
    });
  }
}

function addService({ node }: AxumRouter, call: Call, cx: Context): void {
  if (!servesFiles(call.at(1))) cx.routes.add(node, { verbs: ["ANY"], paths: call.at(0).texts, site: call.site });
}

function attach(self: AxumRouter, prefixes: Text[], call: Call, cx: Context): void {
  const attached = call.at(-1);
  const children = statesWithin(attached, router);
  for (const child of children) {
    child.isNested ||= call.name !== "merge";
    cx.routes.mount(self.node, prefixes, child.node);
  }
  if (children.length > 0 || servesFiles(attached)) return;
  if (isUnread(attached)) cx.gap("computed routes", "The router that is attached here is not known", call.site);
  else if (call.name === "nest_service") addService(self, call, cx);
}

// https://docs.rs/utoipa-axum
function documentedRoutes({ node }: AxumRouter, call: Call, cx: Context): void {
  for (const handler of call.at(0).chain[0]?.positional ?? [call.at(0)]) {
    const path = handler.declaration?.annotation("path");
    if (!path) {
      cx.gap("computed routes", "The path of this handler is not known", handler.site);
      continue;
    }
    const words = path.positional.flatMap((it) => it.name === "method" ? it.call?.positional ?? [] : it);
    const handled = handledBy(handler);
    const verbs = verbsOf(handled, words.flatMap(({ name }) => verbsIn(cx.value(name))));
    cx.routes.add(node, { ...handled, verbs, paths: path.at("path").texts, site: path.site });
  }
}

// https://docs.rs/axum-extra/latest/axum_extra/routing/trait.TypedPath.html
function typedRoute({ node }: AxumRouter, verb: string, call: Call, cx: Context): void {
  const path = call.at(0).declaration?.parameters[0]?.type.declaration?.annotation("typed_path")?.at(0) ?? cx.value();
  cx.routes.add(node, { ...handledBy(call.at(0)), verbs: [verb], paths: path.texts, site: call.site });
}

const router: Api<AxumRouter> = {
  madeBy: [
    "Router.new",
    "Router.default",
    "OpenApiRouter.new",
    "OpenApiRouter.default",
    "OpenApiRouter.with_openapi",
    "ApiRouter.new",
  ],
  types: ["axum.Router", "OpenApiRouter", "ApiRouter"],
  create: (cx, call) => newRouter(call !== undefined, cx),
  methods: {
    ...each("route route_with_tsr api_route api_route_with", route),
    ...each("route_service route_service_with_tsr", addService),
    ...perVerb((verb) => (self, call, cx) => typedRoute(self, verb, call, cx), (verb) => `typed_${verb.toLowerCase()}`),
    routes: documentedRoutes,
    merge: (self, call, cx) => attach(self, [[""]], call, cx),
    ...each(
      "nest nest_service nest_api_service",
      (self: AxumRouter, call: Call, cx: Context) => attach(self, call.at(0).texts, call, cx),
    ),
    // A layer wraps the routes so far, so those that come later go to a new router around this one.
    ...each("layer route_layer", (self: AxumRouter, call: Call, cx: Context) => {
      const outer = newRouter(self.node.isApp, cx);
      cx.routes.mount(outer.node, [[""]], self.node, { guards: layerName(call) });
      return cx.handle(router, outer);
    }),
  },
};

/** What a project hands to a server. Without routers, that is not known. */
const server: Api<{ project: string; routers: AxumRouter[] }> = {
  create: () => ({ project: "", routers: [] }),
  methods: {},
};

function serve(call: Call, cx: Context): void {
  const routers = statesWithin(call.at(-1), router);
  // A router that is below a prefix only under some condition also serves as it is.
  const nested = routers.filter(({ isNested }) => isNested);
  const roots = nested.map(({ node }) => {
    const root = newRouter(true, cx);
    cx.routes.mount(root.node, [[""]], node);
    return root;
  });
  cx.handle(server, { project: cx.projectOf(cx.file), routers: [...routers, ...roots] });
}

// https://doc.rust-lang.org/cargo/reference/cargo-targets.html#target-auto-discovery
function hasBinary(project: string, cx: Context): boolean {
  const found = cx.files(project, "{**/main.rs,src/bin/*.rs,examples/*.rs}");
  return found.some((file) => cx.projectOf(file) === project) ||
    cx.data(joinPath(project, "Cargo.toml")).get("bin").items.length > 0;
}

/**
 * Any router may be an application, until some are seen to be served. The others then lack a parent.
 * A library's routers are served by other crates.
 */
function demoteUnserved(cx: Context): void {
  const servers = cx.statesOf(server);
  for (const [project, made] of groupBy(cx.statesOf(router), (it) => it.project)) {
    const own = servers.filter((it) => it.project === project);
    const isLibrary = own.length === 0 && !hasBinary(project, cx);
    const serving = isLibrary ? servers : own;
    if (serving.length === 0 || serving.some(({ routers }) => routers.length === 0)) continue;
    for (const it of made) it.node.isApp = servers.some(({ routers }) => routers.includes(it));
  }
}

export const axum: Adapter = {
  name: "Axum",
  docs: "https://docs.rs/axum/latest/axum/struct.Router.html",
  finds: ["endpoints"],
  packages: /^axum$/,
  imports: /\buse axum\b|\baxum::(?:\{|Router\b)/,
  triggers:
    /Router(?:::<[^()]{0,80}>)?::(?:new|default|with_openapi)\(|\.(?:(?:api_)?route(?:_with)?|nest)\(\s*"|\bserve\(\w{1,40},|\.into_make_service/,
  apis: [router],
  rules: [
    rule(/./, "serve", serve),
    rule(
      /\bResource\.named$/,
      "named",
      (call, cx) => cx.gap("unread routes", "The routes of this resource are not listed", call.site),
    ),
  ],
  scan: (_, cx) => demoteUnserved(cx),
};
