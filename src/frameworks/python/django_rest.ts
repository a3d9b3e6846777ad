// https://www.django-rest-framework.org/api-guide/routers/
import { joinText, mapText, type Text } from "../../ir/text.ts";
import type { Router } from "../../model/facts.ts";
import { verbsIn } from "../../model/handlers.ts";
import type { Api, Context } from "../../model/model.ts";
import { BRACES, regexToPath } from "../../model/path_syntax.ts";
import type { Call, Operand } from "../../model/views.ts";
import { classView, libraryBases } from "./django_views.ts";

/** Each standard action: its verb, whether it is on one object, and the library classes that have it. */
const ACTIONS: [name: string, verb: string, isDetail: boolean, givenBy: RegExp][] = [
  ["list", "GET", false, /ModelViewSet$|^List/],
  ["create", "POST", false, /^ModelViewSet$|^(List)?Create/],
  ["retrieve", "GET", true, /ModelViewSet$|^Retrieve/],
  ["update", "PUT", true, /^ModelViewSet$|Update\w{0,40}(Mixin|APIView)$/],
  ["partial_update", "PATCH", true, /^ModelViewSet$|Update\w{0,40}(Mixin|APIView)$/],
  ["destroy", "DELETE", true, /^ModelViewSet$|Destroy/],
];

/** `lookups` holds the path of each registered prefix's object, under which nested routers stand. */
interface ViewSets {
  router: Router;
  lookups: Map<string | undefined, (name: string) => Text>;
  above: Text;
}

function register(self: ViewSets, call: Call, cx: Context): void {
  const holder = call.at("viewset", 1);
  const type = holder.declaration;
  const prefix = joinText(self.above, "/", mapText(call.at("prefix", 0).texts[0] ?? [], regexToPath));
  const lookup = holder.get("lookup_url_kwarg").word ?? holder.get("lookup_field").word ?? "pk";
  self.lookups.set(call.at("prefix", 0).word, (name) => joinText(prefix, `/{${name}_${lookup}}`));
  if (!type) {
    return cx.gap(`The view set ${holder.written} is not in the scanned code, so its routes are not listed`, call.site);
  }
  const add = (name: string, verbs: string[], isDetail: boolean, suffix = "") =>
    cx.routes.add(self.router, {
      ...classView(holder, name, verbs),
      paths: [joinText(prefix, isDetail ? `/{${lookup}}/` : "/", suffix)],
      site: call.site,
    });

  const bases = libraryBases(type);
  for (const [name, verb, isDetail, givenBy] of ACTIONS) {
    const own = type.member(name);
    if (own ? own.kind === "function" : bases.some((base) => givenBy.test(base))) add(name, [verb], isDetail);
  }
  for (const method of type.methods) {
    const mapped = method.annotations.find(({ written }) => /^\w+\.mapping\.\w+$/.test(written))?.written.split(".");
    const source = mapped ? type.member(mapped[0]!) : method;
    const action = source?.annotation("action");
    if (!action) continue;
    const verbs = mapped ? [mapped[2]!.toUpperCase()] : verbsIn(action.at("methods", 0), ["GET"]);
    add(
      method.name,
      verbs,
      action.at("detail", 1).flag ?? false,
      regexToPath(action.at("url_path").word ?? source!.name),
    );
  }
}

export const viewSetRouter: Api<ViewSets> = {
  madeBy: ["DefaultRouter", "SimpleRouter", "NestedSimpleRouter", "NestedDefaultRouter"],
  types: ["DefaultRouter", "SimpleRouter"],
  create(cx, call) {
    const [parent] = call?.at("parent_router", 0).states(viewSetRouter) ?? [];
    const above = parent?.lookups.get(call!.at("parent_prefix", 1).word)?.(call!.at("lookup").word ?? "nested_1");
    return { router: cx.routes.router(BRACES), lookups: new Map(), above: above ?? [] };
  },
  fields: {
    urls: (self, cx) => cx.handle(viewSetRouter, self),
    registry: (self, cx) => cx.handle(viewSetRouter, self),
  },
  methods: {
    register,
    extend(self, call, cx) {
      for (const other of call.at(0).states(viewSetRouter)) cx.routes.mount(self.router, [[""]], other.router);
    },
  },
};

/** The routers behind `router.urls`. */
export function viewSetRouters(operand: Operand): Router[] {
  return operand.states(viewSetRouter).map(({ router }) => router);
}
