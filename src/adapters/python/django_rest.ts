// https://www.django-rest-framework.org/api-guide/routers/
import { type Api, type Context, rule } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { joinText, type Text, wordOf } from "../../code/ir/text.ts";
import { verbsIn } from "../shared/handlers.ts";
import { classView } from "./django_views.ts";
import { constructedClass, hasMethod, libraryBases } from "./libraries.ts";
import { djoserActionPaths } from "./library_routes.ts";
import { REGEX } from "./regex_paths.ts";

/** A router's `routes`: the action for each verb on the list, then on one object, each before its extra actions. */
const STANDARD_ROUTES: Record<string, string>[] = [
  { get: "list", post: "create" },
  {},
  { get: "retrieve", put: "update", patch: "partial_update", delete: "destroy" },
  {},
];
const FIRST_DETAIL_ROUTE = 2;

/** The library classes that have each standard action. */
const GIVEN_BY = new Map(Object.entries({
  list: /ModelViewSet$|^List/,
  create: /(?<!ReadOnly)ModelViewSet$|^(List)?Create/,
  retrieve: /ModelViewSet$|^Retrieve/,
  update: /(?<!ReadOnly)ModelViewSet$|Update\w{0,40}(Mixin|APIView)$/,
  partial_update: /(?<!ReadOnly)ModelViewSet$|Update\w{0,40}(Mixin|APIView)$/,
  destroy: /(?<!ReadOnly)ModelViewSet$|Destroy/,
}));
const GENERIC_VIEW_SET = /(^|Model|Generic)ViewSet$/;
const UNREAD_TABLE = "A router's own table of routes is not read, so its view sets are listed with the standard one";
const DJOSER_USERS = "djoser.views.UserViewSet";

interface ViewSets {
  router: Router;
  /** A subclass may change these before anything is registered. */
  routes: Operand;
  /** The calls of `Route` and `DynamicRoute` with which a subclass replaces them all. */
  table?: Args[];
  /** For each registered prefix, the path of its object, under which nested routers stand. */
  lookups: Map<string | undefined, (name: string) => Text>;
  above: Text;
  depth: number;
  /** The prefixes of the calls of `register` that this one is chained to. */
  parents: Text[];
  /** What ends each path: a slash, unless the router is told otherwise. */
  slash: string;
}

/** A method of a view set, and where it is served. */
interface Action {
  name: string;
  verbs: string[];
  isDetail: boolean;
  paths?: Text[];
}

function hasAction(type: Declaration, name: string): boolean {
  const bases = libraryBases(type).map(({ name, origin }) => origin === DJOSER_USERS ? "ModelViewSet" : name);
  return type.member(name) ? hasMethod(type, name) : bases.some((base) => GIVEN_BY.get(name)?.test(base));
}

/** Those that a view set has, of the actions that a route maps its verbs to. */
function mappedActions(type: Declaration, mapping: Operand, place: Pick<Action, "isDetail" | "paths">): Action[] {
  return mapping.entries.flatMap(([verb, { word: name }]) =>
    name && hasAction(type, name) ? { name, verbs: [verb.toUpperCase()], ...place } : []
  );
}

/** The actions of a router's own table. Their paths follow the prefix, and have the lookup in them. */
function tabledActions(type: Declaration, table: Args[], lookup: string, slash: string): Action[] {
  return table.flatMap((route): Action[] => {
    const url = route.at("url", 0).word!.replace(/^.*\{prefix\}|\$$/g, "").replace("{trailing_slash}", slash)
      .replace("{lookup}", `<${lookup}>`);
    if (route.name === "Route") return mappedActions(type, route.at("mapping", 1), { isDetail: false, paths: [[url]] });
    const [before = "", after = ""] = url.split("{url_path}");
    return extraActions(type).filter(({ isDetail }) => isDetail === route.at("detail", 2).flag)
      .map((it) => ({ ...it, isDetail: false, paths: it.paths!.map((path) => joinText(before, path, after)) }));
  });
}

/** The table of routes that a router's class has, if all of it can be read. */
function tableOf(call: Call, cx: Context): Args[] | undefined {
  const routes = constructedClass(call, cx)?.member("routes");
  const calls = routes?.value.elements.map((it) => it.is("Route", "DynamicRoute") ? it.call : undefined) ?? [];
  if (calls.length > 0 && calls.every((it) => it?.at("url", 0).word)) return calls as Args[];
  if (routes?.uses("Route DynamicRoute")) cx.gap("unread routes", UNREAD_TABLE, routes.site);
}

function standardActions(type: Declaration, routes: Operand): Action[] {
  return routes.elements.flatMap((route, position) =>
    mappedActions(type, route.get("mapping"), { isDetail: position >= FIRST_DETAIL_ROUTE })
  );
}

function extraActions(type: Declaration): Action[] {
  return type.methods.flatMap((method) => {
    const mapped = method.annotations.find(({ path }) => path.length === 3 && path[1] === "mapping")?.path;
    const source = mapped ? type.member(mapped[0]!) : method;
    const action = source?.annotation("action", "detail_route", "list_route");
    if (!action) return [];
    return {
      name: method.name,
      verbs: mapped ? [mapped[2]!.toUpperCase()] : verbsIn(action.at("methods", 0), ["GET"]),
      isDetail: action.at("detail", 1).flag ?? action.name === "detail_route",
      paths: [action.at("url_path", 2).texts.find((it) => wordOf(it) !== "") ?? [source!.name]],
    };
  });
}

// https://djoser.readthedocs.io/en/latest/base_endpoints.html
function djoserActions(type: Declaration, cx: Context): Action[] {
  const actions: [string, string[]][] = [["me", ["me"]], ...djoserActionPaths(cx)];
  return actions.filter(([name]) => !type.member(name)).map(([name, paths]) => ({
    name,
    verbs: name === "me" ? ["GET", "PUT", "PATCH", "DELETE"] : ["POST"],
    isDetail: false,
    paths: paths.map((path) => [path]),
  }));
}

/** The actions of a library's own view set. Where they are not known, that is a gap. */
function libraryActions(type: Declaration, cx: Context): Action[] {
  return libraryBases(type).flatMap(({ name, origin, site }) => {
    if (origin === DJOSER_USERS) return djoserActions(type, cx);
    if (name.endsWith("ViewSet") && !GENERIC_VIEW_SET.test(name)) {
      cx.gap("routes in a library", `The actions of ${name} are in a library, and are not listed`, site);
    }
    return [];
  });
}

function actionsOf({ table, routes, slash }: ViewSets, type: Declaration, lookup: string, cx: Context): Action[] {
  const standard = table ? [] : [...standardActions(type, routes), ...extraActions(type)];
  const placed = [...standard, ...libraryActions(type, cx)].map(({ paths, ...action }) => {
    const start = action.isDetail ? `/<${lookup}>` : "";
    return { ...action, paths: paths?.map((end) => joinText(start, "/", end, slash)) ?? [[start + slash]] };
  });
  return [...table ? tabledActions(type, table, lookup, slash) : [], ...placed];
}

function lookupOf(viewSet: Operand): string {
  const isDjoser = viewSet.declaration && libraryBases(viewSet.declaration).some((it) => it.origin === DJOSER_USERS);
  return viewSet.get("lookup_url_kwarg").word ?? viewSet.get("lookup_field").word ?? (isDjoser ? "id" : "pk");
}

/** Gives a router on which further view sets nest, as those of DRF-extensions do. */
function register(self: ViewSets, call: Call, cx: Context): Operand {
  const [given, viewSet, site] = [call.at("prefix", 0), call.at("viewset", 1), call.site];
  const [type, lookup] = [viewSet.declaration, lookupOf(viewSet)];
  const names = call.at("parents_query_lookups").words;
  const above = self.parents.map((parent, index) => joinText(parent, `/<parent_lookup_${names[index]}>/`));
  const prefix = joinText(self.above, "/", ...above, given.texts[0] ?? []);
  self.lookups.set(given.word, (name) => joinText(prefix, `/<${name}_${lookup}>`));
  // Only a subclass of some library takes more than a name here.
  if (call.at("nested", 2).kind === "list") cx.gap("unread routes", "The view sets nested here are not listed", site);
  if (!type) {
    cx.gap(
      "routes in a library",
      `The view set ${viewSet.label} is not in the scanned code, so its routes are not listed`,
      site,
    );
  }
  for (const { name, verbs, paths: ends = [] } of type ? actionsOf(self, type, lookup, cx) : []) {
    const paths = ends.map((end) => joinText(prefix, end));
    cx.routes.add(self.router, { ...classView(viewSet, name, verbs), paths, site });
  }
  return cx.handle(viewSetRouter, { ...self, parents: [...self.parents, given.texts[0] ?? []] });
}

export const viewSetRouter: Api<ViewSets> = {
  madeBy: ["", "Nested", "Extended"].flatMap((kind) => [`${kind}DefaultRouter`, `${kind}SimpleRouter`]),
  types: ["DefaultRouter", "SimpleRouter"],
  create(cx, call) {
    const [parent] = call?.at("parent_router", 0).states(viewSetRouter) ?? [];
    const depth = parent ? parent.depth + 1 : 0;
    const above = parent?.lookups.get(call!.at("parent_prefix", 1).word)?.(
      call!.at("lookup").word ?? `nested_${depth}`,
    );
    const routes = cx.value(STANDARD_ROUTES.map((mapping) => {
      const actions = new Map(Object.entries(mapping).map(([verb, action]) => [verb, cx.value(action)]));
      return cx.value(new Map([["mapping", cx.value(actions)]]));
    }));
    const table = call && tableOf(call, cx);
    return {
      router: cx.routes.router(REGEX),
      routes,
      table,
      lookups: new Map(),
      above: above ?? [],
      depth,
      parents: [],
      slash: call?.at("trailing_slash").flag === false ? "" : "/",
    };
  },
  fields: {
    urls: (self, cx) => cx.handle(viewSetRouter, self),
    registry: (self, cx) => cx.handle(viewSetRouter, self),
    routes: (self) => self.routes,
  },
  adopts: (call) => call.name === "register" && /ViewSet$/i.test(call.at("viewset", 1).name),
  methods: {
    register,
    "trailing_slash=": (self, call) => void (self.slash = call.at(0).word === "/" ? "/" : ""),
    extend(self, call, cx) {
      for (const other of viewSetRouters(call.at(0))) cx.routes.mount(self.router, [[""]], other);
    },
  },
};

export const customRoute = rule(/^rest_framework\.routers\./, "DynamicRoute", (call, cx) => {
  // A table in the body of a class is read when the router is made.
  if (call.caller?.kind === "function") cx.gap("unread routes", UNREAD_TABLE, call.site);
});

/** The routers behind `router.urls`. */
export function viewSetRouters(operand: Operand): Router[] {
  return operand.states(viewSetRouter).map(({ router }) => router);
}
