// What Go's routers share. Any of them is an `http.Handler`, so each can be mounted on any other.
import type { Parameter } from "../../inventory/types.ts";
import { joinText, type Text } from "../../ir/text.ts";
import type { PathSyntax, Router } from "../../model/facts.ts";
import { guardsIn, type RequestShape, routeOf } from "../../model/handlers.ts";
import type { Api, Context } from "../../model/model.ts";
import type { Call, Operand, Read } from "../../model/views.ts";

const MAX_WRAPPERS = 8;
const ROUTER_APIS: Api<Router>[] = [];

const HTTP_REQUEST: RequestShape = {
  traced: [1],
  query: /^URL\.Query\.\(\)$/,
  queryOrForm: /^(FormValue|Form)$/,
  header: /^Header$/,
  method: /^Method$/,
};

/** A library's router. A constructed one is the application unless it is mounted; a stand-in only if `appTypes` has it. */
export function routerApi(
  syntax: PathSyntax,
  { madeBy, appTypes = [], groupTypes }: { madeBy: string[]; appTypes?: string[]; groupTypes: string[] },
  methods: (api: Api<Router>) => Api<Router>["methods"],
): Api<Router> {
  const api: Api<Router> = {
    madeBy,
    types: [...appTypes, ...groupTypes],
    create: (cx, call, origin = "") =>
      cx.routes.router(syntax, { isApp: call !== undefined || appTypes.some((type) => origin.endsWith(type)) }),
    methods: {},
  };
  api.methods = methods(api);
  ROUTER_APIS.push(api);
  return api;
}

/** A router inside a handler, with the middleware around it and the prefix that `http.StripPrefix` takes off. */
export interface Wrapped {
  router: Router;
  stripped: Text;
  guards: string[];
}

export function routersIn(handler: Operand, depth = 0): Wrapped[] {
  const own = ROUTER_APIS.flatMap((api) => handler.states(api));
  if (own.length > 0 || depth > MAX_WRAPPERS) return own.map((router) => ({ router, stripped: [], guards: [] }));
  if (handler.kind === "object") {
    const type = handler.declaration;
    const fields = type?.member("ServeHTTP") || type?.base("Handler", "Router", "Mux") ? handler.entries : [];
    return fields.flatMap(([, field]) => routersIn(field, MAX_WRAPPERS + 1));
  }
  const { call } = handler;
  const strips = call?.name === "StripPrefix";
  return (call?.positional ?? []).flatMap((argument) => routersIn(argument, depth + 1)).map((
    { router, stripped, guards },
  ) => ({
    router,
    stripped: strips ? joinText(call.at(0).texts[0] ?? [], stripped) : stripped,
    guards: strips || !call!.name ? guards : [call!.name, ...guards],
  }));
}

/** Whether a handler only serves files. */
function servesFiles(handler: Operand, depth = 0): boolean {
  const { call } = handler;
  return call !== undefined && depth < MAX_WRAPPERS &&
    (/^FileServer/.test(call.name) || call.positional.some((it) => servesFiles(it, depth + 1)));
}

/** Adds a route, unless its handler serves files, or is a router that sees the whole path and is mounted instead. */
export function addHandler(
  self: Router,
  verbs: string[],
  paths: Text[],
  handlers: Operand[],
  call: Call,
  cx: Context,
  shape = HTTP_REQUEST,
) {
  const last = handlers.at(-1) ?? cx.value();
  const children = routersIn(last).filter(({ router }) => router !== self);
  for (const { router, stripped, guards } of children) cx.routes.mount(self, [stripped], router, { guards });
  return children.length > 0 || servesFiles(last)
    ? undefined
    : cx.routes.add(self, routeOf(call, verbs, paths, handlers, shape));
}

export function use(self: Router, call: Call, cx: Context): void {
  cx.routes.use(self, { guards: guardsIn(call.positional) });
}

/** The parameters in the tags of a struct that a request is bound to. */
export function boundParameters(binder: RegExp, tags: Record<string, Parameter["in"]>): (reads: Read[]) => Parameter[] {
  return (reads) =>
    reads.filter(({ path, args }) => args && binder.test(path.join("."))).flatMap(({ args }) =>
      args!.at(-1).declaration?.fields ?? []
    ).flatMap((field) =>
      Object.entries(tags).flatMap(([tag, place]) => {
        const name = field.annotation(tag)?.at(0).word?.split(",")[0];
        const required = /\brequired\b/.test(field.annotation("binding", "validate")?.at(0).word ?? "");
        return name && name !== "-" ? { name, in: place, type: field.type.written, required } : [];
      })
    );
}
