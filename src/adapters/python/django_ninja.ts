// https://django-ninja.dev/guides/routers/ and https://eadwincode.github.io/django-ninja-extra/api_controller/
import type { Api, Context, Program } from "../../code/adapter/adapter.ts";
import type { Guard } from "../../code/adapter/contract.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Declaration } from "../../code/adapter/views.ts";
import { accessAnnotations, guardsIn, HTTP_VERBS, perVerb, verbsIn } from "../shared/handlers.ts";
import { BRACES, keepingSlash } from "../shared/path_syntax.ts";
import { authOf, ninjaContract } from "./contracts/django_ninja.ts";
import { decorating, imported, libraryBases, reportUnseenRoutes } from "./libraries.ts";
import { typedInputs } from "./typed_inputs.ts";

/** Ninja writes a converter before the name: `{int:id}`. */
const SYNTAX = keepingSlash({ convert: (piece) => BRACES.convert(piece.replace(/\{\w+:(\w+)\}/g, "{$1}")) });
const CONTROLLER_ROUTES = [...HTTP_VERBS, "generic"].flatMap((it) => [it.toLowerCase(), `http_${it.toLowerCase()}`]);

function guardsOf(call: Args): Guard[] {
  return [...authOf(call), ...guardsIn(call.at("permissions").items)];
}

function addOperation(self: Router, verbs: string[], call: Args, handler: Declaration | undefined, cx: Context): void {
  cx.routes.add(self, {
    ...ninjaContract(call),
    verbs,
    paths: call.prefixes("path", call.name === "api_operation" ? 1 : 0),
    site: call.site,
    handler,
    guards: [...guardsOf(call), ...handler ? accessAnnotations(handler) : []],
    description: call.at("summary", "description").word,
    deprecated: call.at("deprecated").flag,
    inputs: (names) => typedInputs(handler, names),
  });
}

function decorator(verbsOf: (call: Call) => string[]) {
  return (self: Router, call: Call, cx: Context) =>
    decorating((view) => addOperation(self, verbsOf(call), call, view.declaration, cx), cx);
}

function addController(parent: Router, type: Declaration, cx: Context): void {
  const mark = type.annotation("api_controller");
  const passage = { guards: mark && guardsOf(mark), site: type.site };
  const group = cx.routes.group(parent, mark?.prefixes("prefix_or_class", 0) ?? [[""]], passage);
  for (const method of type.methods) {
    for (const route of method.annotated(...CONTROLLER_ROUTES)) {
      const verbs = verbsIn(route.at("methods"), [route.name.replace("http_", "").toUpperCase()]);
      addOperation(group, verbs, route, method, cx);
    }
  }
  for (const { name, site } of libraryBases(type).filter((it) => /Controller$|^ModelControllerBase$/.test(it.name))) {
    cx.gap("routes in a library", `The routes of ${name} are in a library, and are not listed`, site);
  }
}

/** The APIs that take every controller of the project. */
const discovering: Api<Router> = { create: (cx) => cx.routes.router(SYNTAX), methods: {} };

/** Registers the controllers for which `auto_discover_controllers` was called. */
export function addDiscoveredControllers(program: Program, cx: Context): void {
  for (const api of cx.statesOf(discovering)) {
    for (const type of program.classesAnnotated("api_controller")) {
      if (type.annotation("api_controller")!.at("auto_import").flag !== false) addController(api, type, cx);
    }
  }
}

export const ninjaRouter: Api<Router> = {
  madeBy: ["NinjaAPI", "NinjaExtraAPI", "ninja.Router", "ninja.router.Router", "ninja_extra.Router", "RouterPaginated"],
  types: ["NinjaAPI", "ninja.Router"],
  create(cx, call) {
    const self = cx.routes.router(SYNTAX);
    if (call) cx.routes.use(self, { guards: guardsOf(call) });
    return self;
  },
  fields: { urls: (self, cx) => cx.handle(ninjaRouter, self) },
  methods: {
    ...perVerb((verb) => decorator(() => [verb])),
    api_operation: decorator((call) => verbsIn(call.at("methods", 0))),
    add_api_operation: (self, call, cx) =>
      addOperation(self, verbsIn(call.at("methods", 1)), call, call.at("view_func", 2).declaration, cx),
    add_router(self, call, cx) {
      const given = call.at("router", 1);
      const children = imported(given, cx).states(ninjaRouter);
      for (const child of children) {
        cx.routes.mount(self, call.prefixes("prefix", 0), child, { guards: guardsOf(call) });
      }
      if (children.length === 0) reportUnseenRoutes(given, call.site, cx);
    },
    register_controllers(self, call, cx) {
      for (const given of call.positional) {
        const type = imported(given, cx).declaration;
        type ? addController(self, type, cx) : reportUnseenRoutes(given, call.site, cx);
      }
    },
    auto_discover_controllers: (self, _call, cx) => void cx.handle(discovering, self),
    exception_handler: (_self, _call, cx) => cx.value(),
  },
};
