import type { Text } from "../../ir/text.ts";
import type { Passage, Route, Router } from "../../model/facts.ts";
import {
  accessAnnotations,
  HTTP_VERBS,
  inputsRead,
  perVerb,
  type RequestShape,
  verbsIn,
} from "../../model/handlers.ts";
import { type Api, type Context, each, type Model, rule } from "../../model/model.ts";
import { BRACES, concatenating } from "../../model/path_syntax.ts";
import type { Args, Call, Operand } from "../../model/views.ts";
import { dependenciesOf, typedInputs } from "./typed_inputs.ts";

const SYNTAX = concatenating(BRACES);
const REQUEST: RequestShape = { traced: [0], query: /^query_params$/, header: /^headers$/ };

function passageOf(call: Args | undefined): Passage {
  const dependencies = call?.at("dependencies").items ?? [];
  const parameters = dependencies.flatMap((it) =>
    typedInputs(it.call?.at(0, "dependency").declaration, []).parameters ?? []
  );
  return { guards: dependencies.map((it) => it.call?.at(0).written ?? it.written), parameters };
}

function addTyped(self: Router, verbs: string[], call: Call, endpoint: Operand, cx: Context): void {
  const handler = endpoint.declaration;
  const own = passageOf(call);
  cx.routes.add(self, {
    verbs,
    paths: call.at("path", 0).texts,
    site: call.site,
    handler: handler ?? endpoint.written,
    guards: [...own.guards!, ...handler ? [...accessAnnotations(handler), ...dependenciesOf(handler)] : []],
    description: call.at("summary", "description").word,
    deprecated: call.at("deprecated").flag,
    inputs(names) {
      const { parameters = [], body } = typedInputs(handler, names);
      return {
        parameters: [...own.parameters!, ...parameters].filter((it) => it.in === "path" || !names.includes(it.name)),
        body,
      };
    },
  });
}

function decorator(verbsOf: (call: Call) => string[]) {
  return (self: Router, call: Call, cx: Context) =>
    cx.callback((target) => (addTyped(self, verbsOf(call), call, target.at(0), cx), target.at(0)));
}

const methodsOf = (call: Args) => verbsIn(call.at("methods"), ["GET"]);

/** The routes of a Starlette endpoint: a function, or a class with a method for each verb. */
function plainRoutes(call: Args, paths: Text[], endpoint: Operand): Route[] {
  const target = endpoint.declaration;
  const isSocket = /websocket/i.test(call.name);
  const methods = target?.kind === "class" && !isSocket
    ? target.methods.filter(({ name }) => HTTP_VERBS.includes(name.toUpperCase()))
    : undefined;
  return (methods ?? [target]).map((handler) => ({
    verbs: isSocket ? ["WS"] : methods ? [handler!.name.toUpperCase()] : methodsOf(call),
    paths,
    site: call.site,
    handler: handler ?? endpoint.written,
    guards: handler && accessAnnotations(handler),
    inputs: () => inputsRead(handler, REQUEST),
  }));
}

function mountAll(parent: Router, prefixes: Text[], children: Operand, cx: Context, passage?: Passage): void {
  for (const child of children.items.flatMap((it) => it.states(router))) {
    cx.routes.mount(parent, prefixes, child, passage);
  }
}

const router: Api<Router> = {
  madeBy: ["FastAPI", "APIRouter", "Starlette", "starlette.routing.Router"],
  types: ["FastAPI", "APIRouter", "Starlette"],
  create(cx, call, origin = "") {
    const self = cx.routes.router(SYNTAX, { isApp: !origin.endsWith("Router"), prefixes: call?.prefixes("prefix") });
    cx.routes.use(self, passageOf(call));
    if (call) mountAll(self, [[""]], call.at("routes", 0), cx);
    return self;
  },
  fields: { router: (self, cx) => cx.handle(router, self), routes: (self, cx) => cx.handle(router, self) },
  methods: {
    ...perVerb((verb) => decorator(() => [verb])),
    ...each("api_route route", decorator(methodsOf)),
    ...each("websocket websocket_route", decorator(() => ["WS"])),
    add_api_route: (self, call, cx) => addTyped(self, methodsOf(call), call, call.at("endpoint", 1), cx),
    add_api_websocket_route: (self, call, cx) => addTyped(self, ["WS"], call, call.at("endpoint", 1), cx),
    ...each("add_route add_websocket_route", (self: Router, call: Call, cx: Context) => {
      for (const route of plainRoutes(call, call.at("path", 0).texts, call.at("route", "endpoint", 1))) {
        cx.routes.add(self, route);
      }
    }),
    include_router: (self, call, cx) =>
      mountAll(self, call.prefixes("prefix"), call.at("router", 0), cx, passageOf(call)),
    mount: (self, call, cx) => mountAll(self, call.prefixes("path", 0), call.at("app", 1), cx),
    // These are decorators too. Returning the application would hand it to the decorated function's callers.
    ...each("middleware exception_handler on_event", (_self: Router, _call: Call, cx: Context) => cx.value()),
  },
};

export const fastApi: Model = {
  name: "FastAPI and Starlette",
  docs: "https://fastapi.tiangolo.com/tutorial/bigger-applications/",
  finds: ["endpoints"],
  covers: ["FastAPI", "Starlette"],
  packages: /^(fastapi|starlette)$/i,
  imports: /^(from|import) (fastapi|starlette)\b/,
  triggers:
    /\b(?:FastAPI|Starlette|Route|Mount)\(|Router\(|\.(?:include_router|add_api_route|add_route|mount)\(|@[\w.]+\.(?:get|post|put|patch|delete|api_route|route|websocket)\(/,
  apis: [router],
  rules: [
    rule(/^(starlette|fastapi)\./, "Route WebSocketRoute APIRoute", (call, cx) => {
      const holder = cx.routes.router(SYNTAX);
      for (const route of plainRoutes(call, call.at("path", 0).texts, call.at("endpoint", 1))) {
        cx.routes.add(holder, route);
      }
      return cx.handle(router, holder);
    }),
    rule(/^(starlette|fastapi)\./, "Mount", (call, cx) => {
      const holder = cx.routes.router(SYNTAX);
      mountAll(holder, call.prefixes("path", 0), call.at("routes", "app", 1), cx);
      return cx.handle(router, holder);
    }),
  ],
};
