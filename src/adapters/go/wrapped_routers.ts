// Finds the routers inside a handler: behind middleware, in the fields of a struct, or in what a function passes requests to.
import type { Api, Context } from "../../code/adapter/adapter.ts";
import type { Guard } from "../../code/adapter/contract.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Args, Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { joinText, type Text } from "../../code/ir/text.ts";
import { BRACES } from "../shared/path_syntax.ts";
import { ogenRouter } from "./ogen.ts";

const MAX_WRAPPERS = 8;

/** Those of all libraries. */
const ROUTER_APIS: Api<Router>[] = [];

/** They are kept sorted, so that the order of imports does not decide which of a handler's routers comes first. */
export function addRouterApi(api: Api<Router>): void {
  const keyOf = ({ types, madeBy }: Api<Router>) => `${types} ${madeBy}`;
  ROUTER_APIS.splice(ROUTER_APIS.filter((it) => keyOf(it) < keyOf(api)).length, 0, api);
}

/** A router inside a handler, with the middleware around it and the prefix that `http.StripPrefix` takes off. */
export interface Wrapped {
  /** Absent for a generated server. */
  api?: Api<Router>;
  router: Router;
  stripped: Text;
  guards: Guard[];
}

/** A request that is sent through a function to see which routers it reaches. */
const trial: Api<{ reached?: Wrapped[] }> = { create: () => ({}), methods: {} };

/** For a call of `ServeHTTP` whose request is on trial, the list of the routers that it has reached. */
export function reachedBy(call: Call): Wrapped[] | undefined {
  return call.at(1).states(trial)[0]?.reached;
}

/** With a context, functions that pass requests on are run too, which costs more. */
export function routersIn(handler: Operand, cx?: Context, depth = 0): Wrapped[] {
  const own = ROUTER_APIS.flatMap((api) =>
    handler.states(api).map((router) => ({ api, router, stripped: [], guards: [] }))
  );
  if (own.length > 0 || depth > MAX_WRAPPERS) return own;
  if (handler.kind === "object") {
    const generated = cx && ogenRouter(handler.declaration, cx);
    if (generated) return [{ router: generated, stripped: [], guards: [] }];
    const fields = isHandler(handler.declaration) ? handler.entries : [];
    return fields.flatMap(([name, field]) =>
      cx && /handler|router|mux|next/i.test(name)
        ? routersIn(field, cx, depth + MAX_WRAPPERS / 2)
        : routersIn(field, undefined, MAX_WRAPPERS + 1)
    );
  }
  const given = routersGivenTo(handler, handler.call, cx, depth);
  if (given.length > 0 || !cx) return given;
  if (handler.kind === "function") return routersReachedBy(handler, cx);
  // The call at hand may be the project's own, which returns what a library's wrapper made.
  const made = handler.chain.at(-1);
  return made?.name === handler.call?.name ? [] : routersGivenTo(handler, made, cx, depth);
}

/** The router in an argument. An unknown one may add a prefix. */
export function routerIn(operand: Operand, cx: Context): Router {
  return routersIn(operand)[0]?.router ?? cx.routes.router(BRACES);
}

function isHandler(type: Declaration | undefined): boolean {
  return Boolean(type?.member("ServeHTTP") ?? type?.base("Handler", "Router", "Mux"));
}

function routersGivenTo(value: Operand, wrapper: Args | undefined, cx: Context | undefined, depth: number): Wrapped[] {
  if (!wrapper) return [];
  const inner = wrapper.positional.flatMap((argument) => routersIn(argument, cx, depth + 1));
  if (wrapper.name === "StripPrefix") {
    return inner.map((it) => ({ ...it, stripped: joinText(wrapper.at(0).texts[0] ?? [], it.stripped) }));
  }
  const isGuard = wrapper.name !== "" && !/^(HandlerFunc|Wrap[HF]|WrapHandler)$/.test(wrapper.name);
  const guard = { name: wrapper.name, label: wrapper.name, value };
  return isGuard ? inner.map((it) => ({ ...it, guards: [guard, ...it.guards] })) : inner;
}

function routersReachedBy(handler: Operand, cx: Context): Wrapped[] {
  if (!handler.declaration?.uses("ServeHTTP")) return [];
  const reached: Wrapped[] = [];
  const request: { reached?: Wrapped[] } = { reached };
  handler.invoke([cx.value(), cx.handle(trial, request)]);
  // The evaluator may hand the request to further methods later, when it is an ordinary one.
  request.reached = undefined;
  // What passes a request on may also refuse it.
  const guard = { name: handler.declaration.name, label: "", value: handler };
  return reached.filter(({ router }, index) => reached.findIndex((it) => it.router === router) === index)
    .map((it) => ({ ...it, guards: [guard, ...it.guards] }));
}

/** Whether a handler only serves files. */
export function servesFiles(handler: Operand, depth = 0): boolean {
  const { call } = handler;
  if (!call || depth >= MAX_WRAPPERS) return false;
  const isFileServer = /^(FileServer|StaticDirectoryHandler$|StaticFileHandler$)/.test(call.name) ||
    (call.name === "New" && handler.is("middleware/static.New", "middleware/filesystem.New"));
  return isFileServer || call.positional.some((it) => servesFiles(it, depth + 1));
}
