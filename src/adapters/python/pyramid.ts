// Pyramid's URL dispatch, and Cornice's services. A view finds its route by name, so both wait for the end.
import type { Adapter, Api, Context, Program } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { HOLE, type Text } from "../../code/ir/text.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { HTTP_VERBS, perVerb, type RequestShape, verbsAccepted, verbsIn } from "../shared/handlers.ts";
import { STRICT_BRACES } from "../shared/path_syntax.ts";
import { decorating, imported } from "./libraries.ts";
import { routeTo } from "./routes.ts";
import { KNOWN_GUARDS } from "./security/libraries.ts";

const REQUEST: RequestShape = {
  traced: [0],
  query: /^(GET|params)$/,
  header: /^headers$/,
  method: /^method$/,
};

interface Pattern {
  router: Router;
  call: Args;
}

interface View {
  handler?: Declaration | string;
  option(name: string): Operand;
}

interface Service {
  router: Router;
  paths: Text[];
}

const patterns: Api<Pattern> = { create: () => undefined!, methods: {} };
const views: Api<View> = { create: () => undefined!, methods: {} };
const includedModules = () => new Set<Declaration>();

function include(self: Router, call: Call, cx: Context): void {
  const given = imported(call.at("callable", 0), cx);
  const target = given.kind === "function" ? given : given.get("includeme");
  const running = cx.state(includedModules);
  const { declaration } = target;
  if (!declaration || running.has(declaration)) return;
  running.add(declaration);
  target.invoke([cx.handle(configurator, cx.routes.group(self, call.prefixes("route_prefix", 1)))]);
  running.delete(declaration);
}

const configurator: Api<Router> = {
  madeBy: ["pyramid.config.Configurator"],
  types: ["pyramid.config.Configurator"],
  create: (cx, call) => cx.routes.router(STRICT_BRACES, { isApp: true, prefixes: call?.prefixes("route_prefix") }),
  adopts: (call) => call.name === "add_route" && call.at("pattern", 1).kind === "text",
  methods: {
    add_route(router, call, cx) {
      const onlyMakesUrls = call.at("static").flag || /^https?:/.test(call.at("pattern", 1).word ?? "");
      if (onlyMakesUrls) cx.dismiss(call.site, "the route only serves to make addresses");
      else cx.handle(patterns, { router, call });
    },
    add_view(_self, call, cx) {
      const view = imported(call.at("view", 0), cx);
      const handler = view.declaration?.member(call.at("attr").word ?? "") ?? view.declaration ?? view.label;
      cx.handle(views, { handler, option: (name) => call.at(name) });
    },
    include,
    route_prefix_context: (_self, call, cx) =>
      cx.gap("prefix", "The routes in this block are listed without its prefix", call.site),
    "*": (_self, _call, cx) => cx.value(),
  },
};

function declaredViews(program: Program): View[] {
  const decorated = [...program.functionsAnnotated("view_config"), ...program.classesAnnotated("view_config")];
  return decorated.flatMap((handler) => {
    const defaults = (handler.kind === "class" ? handler : handler.owner)?.inherited("view_defaults") ?? [];
    return handler.annotated("view_config").map((own) => ({
      handler,
      option: (name: string) =>
        [own, ...defaults].map((it) => it.at(name)).find(({ exists }) => exists) ?? own.at(name),
    }));
  });
}

function addPattern({ router, call }: Pattern, { handler, option }: View, cx: Context): void {
  const allowed = verbsIn(call.at("request_method"));
  const own = verbsIn(option("request_method"), allowed.length > 0 ? allowed : verbsAccepted(handler, REQUEST));
  const verbs = own.filter((verb) => allowed.length === 0 || allowed.includes(verb));
  const route = routeTo(handler, { verbs, paths: call.at("pattern", "path", 1).texts, site: call.site }, REQUEST);
  const permission = option("permission");
  cx.routes.add(router, { ...route, guards: [...permission.exists ? [permission.label] : [], ...route.guards!] });
}

// https://cornice.readthedocs.io/en/latest/resources.html
function addResource(type: Declaration, cx: Context): void {
  const mark = type.annotation("resource")!;
  if (!mark.value.origin?.startsWith("cornice.")) return;
  const router = cx.routes.router(STRICT_BRACES, { isApp: true, site: type.site });
  for (const start of ["", "collection_"]) {
    const paths = mark.at(`${start}path`).texts;
    for (const verb of HTTP_VERBS) {
      const handler = type.member(start + verb.toLowerCase());
      if (handler) cx.routes.add(router, routeTo(handler, { verbs: [verb], paths, site: mark.site }));
    }
  }
}

function scan(program: Program, cx: Context): void {
  const byRoute = groupBy(
    [...cx.statesOf(views), ...declaredViews(program)],
    (it) => it.option("route_name").word ?? "",
  );
  for (const pattern of cx.statesOf(patterns)) {
    const { word } = pattern.call.at("name", 0);
    const found = word ? byRoute.get(word) : undefined;
    for (const view of found ?? [{ option: () => cx.value([]) }]) addPattern(pattern, view, cx);
  }
  for (const type of program.classesAnnotated("resource")) addResource(type, cx);
}

function serve({ router, paths }: Service, verbs: string[], view: Operand, call: Args, cx: Context): void {
  const place = { verbs, paths, site: call.site };
  cx.routes.add(router, routeTo(view.declaration, place, REQUEST));
}

// https://cornice.readthedocs.io/en/latest/services.html
const service: Api<Service> = {
  madeBy: ["cornice.Service", "cornice.service.Service"],
  create: (cx, call) => ({
    router: cx.routes.router(STRICT_BRACES, { isApp: true }),
    paths: call?.at("path", 1).texts ?? [HOLE],
  }),
  methods: {
    ...perVerb((verb) => (self, call, cx) => decorating((view) => serve(self, [verb], view, call, cx), cx)),
    add_view: (self, call, cx) => serve(self, verbsIn(call.at("method", 0)), call.at("view", 1), call, cx),
  },
};

export const pyramid: Adapter = {
  name: "Pyramid",
  docs: "https://docs.pylonsproject.org/projects/pyramid/en/latest/narr/urldispatch.html",
  finds: ["endpoints"],
  security: KNOWN_GUARDS,
  packages: /^(pyramid|cornice)$/i,
  imports: /^(from|import) (pyramid|cornice)\b/,
  triggers: /\b(?:Configurator|Service)\(|\.add_(?:route|view)\(|@\w+\.(?:get|post|put|patch|delete)\(/,
  apis: [configurator, service],
  scan,
};
