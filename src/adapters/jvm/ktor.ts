import { type Adapter, type Api, type Context, each, rule } from "../../code/adapter/adapter.ts";
import type { Input } from "../../code/adapter/contract.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Declaration, Operand } from "../../code/adapter/views.ts";
import { joinText, mapText, type Text } from "../../code/ir/text.ts";
import { inputsRead, perVerb, type RequestShape, typeName, verbsIn } from "../shared/handlers.ts";
import { regexToPath, STRICT_BRACES } from "../shared/path_syntax.ts";
import { remembered } from "../shared/remembered.ts";
import { toParameter } from "./parameters.ts";
import { contractOf, describedParameters } from "./ktor_bodies.ts";
import { checksOf, type Layer } from "./security/ktor_security.ts";

const RESOURCE = ["Resource", "Location"];
const MAX_PARENTS = 8;
const VERB_IN_NAME = /(?:Get|Post|Put|Patch|Delete)$/;
const REQUEST: RequestShape = {
  traced: ["call"],
  query: /^call\.(request\.queryParameters|queryParameters|parameters)$/,
  header: /^call\.request\.headers?$/,
  cookie: /^call\.request\.cookies$/,
};

/** `verbs` are those that an enclosing `method` or `route` has chosen. */
interface Scope {
  router: Router;
  verbs: string[];
  layer: Layer;
}

function outermost(router: Router): Scope {
  return { router, verbs: ["ANY"], layer: { calls: [] } };
}

/** The path of a typed resource, below those of the resources that it holds as parents. */
function resourcePath(type: Declaration | undefined, depth = 0): Text | undefined {
  const own = type?.annotation(...RESOURCE)?.at("path", 0).texts[0];
  const parent = depth < MAX_PARENTS
    ? type?.fields.map((it) => resourcePath(it.type.declaration, depth + 1)).find(Boolean)
    : undefined;
  return own && joinText(parent ?? "", "/", own);
}

/** A typed resource's fields are parameters, except for its parent. */
function parametersOf(resource: Declaration | undefined): Input[] {
  const fields = resource?.annotation(...RESOURCE) ? resource.fields : [];
  return fields.filter((it) => !it.has("static") && !it.type.declaration?.annotation(...RESOURCE))
    .map((it) => toParameter(it, "query"));
}

/** The path that a builder adds: a typed resource's, a regular expression or a string. */
function pathsOf(call: Call): Text[] {
  const [typed, given] = [resourcePath(call.typeArgs[0]?.declaration), call.at("path", 0)];
  if (typed) return [typed];
  // Only the verbs that have a body take a type which is no resource.
  if (call.typeArgs.length === 1 && !/^p/.test(call.name)) return call.typeArgs[0]!.texts;
  const pattern = given.is("Regex") ? given.call?.at(0) : undefined;
  return pattern ? pattern.texts.map((it) => mapText(it, regexToPath)) : call.prefixes("path", 0);
}

function declaredBody(call: Call): Operand | undefined {
  return call.typeArgs.slice(-1).find(({ declaration }) => !declaration?.annotation(...RESOURCE));
}

/** The type of the body is in `post<Order>("/a")` or in `call.receive<Order>()`. */
function bodyOf(call: Call, handler: Declaration | undefined): string | undefined {
  const type = declaredBody(call) ??
    handler?.reads("call").find(({ path }) => /^receive(Nullable|OrNull)?$/.test(path[1] ?? ""))?.args?.typeArgs[0];
  return type && typeName(type);
}

/** An injector's `get()` and a project's own `delete(store, hash)` only share the name of a builder. */
function hasHandler(call: Call): boolean {
  const [first, last] = [call.at(0), call.at("body", -1)];
  if (call.positional.length + call.named.length < 2) return last.kind === "function";
  return first.kind !== "object" || last.name === "";
}

function add({ router, layer }: Scope, verbs: string[], call: Call, cx: Context): Operand | void {
  if (!hasHandler(call)) return cx.value();
  // The calls of a builder's overload are read as the builder's own.
  const passesOn = call.caller?.name === call.name && !call.at("body", -1).isAnonymous;
  if (passesOn) return cx.dismiss(call.site, "it only passes on what an overload of its own name is given");
  const handler = call.at("body", -1).declaration;
  const description = call.positional.slice(0, -1).find(({ kind }) => kind === "function")?.declaration;
  const inputs = (names: string[]) => {
    const all = [
      ...parametersOf(call.typeArgs[0]?.declaration),
      ...describedParameters(description),
      ...inputsRead(handler, REQUEST).parameters ?? [],
    ];
    const body = /^P/.test(verbs[0]!) ? bodyOf(call, handler) : undefined;
    return { parameters: all.filter(({ name }) => !names.includes(name)), body };
  };
  cx.routes.add(router, {
    verbs,
    paths: pathsOf(call),
    site: call.site,
    handler,
    inputs,
    ...contractOf(() => declaredBody(call), description),
    checks: (cx, target) => checksOf(layer, cx, target),
  });
}

function nest(self: Scope, call: Call, cx: Context): Operand {
  const router = cx.routes.group(self.router, pathsOf(call));
  const verbs = verbsIn(call.at("method", 1), self.verbs);
  return runBlock({ router, verbs, layer: { outer: self.layer, calls: [] } }, call, cx);
}

function authenticate(self: Scope, call: Call, cx: Context): Operand {
  const guards = [call.ownLabel];
  const layer = { outer: self.layer, calls: [call] };
  return runBlock({ ...self, router: cx.routes.group(self.router, [[""]], { guards }), layer }, call, cx);
}

function runBlock(scope: Scope, call: Call, cx: Context): Operand {
  const handle = cx.handle(route, scope);
  if (call.at(-1).kind === "function") call.at(-1).invoke([], handle);
  return handle;
}

/** A builder such as `rateLimit` or `host` keeps the path. A library's that is named after a verb declares a route. */
function otherBuilder(self: Scope, call: Call, cx: Context): Operand | undefined {
  if (call.name.startsWith("static")) return undefined;
  if (call.name === "inject") return cx.value();
  if (!VERB_IN_NAME.test(call.name) || call.at(-1).kind !== "function") {
    const opensScope = call.name === "createChild" || call.at(-1).kind === "function";
    return runBlock(opensScope ? { ...self, layer: { outer: self.layer, calls: [call] } } : self, call, cx);
  }
  cx.gap("unread routes", `The method ${call.name} has no adapter, so a route may be missing`, call.site);
}

const route: Api<Scope> = {
  types: ["Route", "Routing"],
  create: (cx, _, origin = "") => outermost(cx.routes.router(STRICT_BRACES, { isApp: origin.endsWith("Routing") })),
  methods: {
    ...perVerb((verb) => (self, call, cx) => add(self, [verb], call, cx)),
    ...each("webSocket webSocketRaw", (self: Scope, call: Call, cx: Context) => add(self, ["WS"], call, cx)),
    sse: (self, call, cx) => add(self, ["GET"], call, cx),
    handle: (self, call, cx) => add(self, self.verbs, call, cx),
    ...each("route resource location createRouteFromPath", nest),
    method: (self, call, cx) => runBlock({ ...self, verbs: verbsIn(call.at(0), self.verbs) }, call, cx),
    authenticate,
    ...each("install intercept", (self: Scope, call: Call) => void self.layer.calls.push(call)),
    "*": otherBuilder,
  },
};

/** A setting, or an assignment in the block that configures the server. */
const rootPathOf = remembered((project, cx) => {
  const program = cx.programIn(project);
  const hosts = new Set(program.filesUsing("serverConfig applicationEngineEnvironment embeddedServer"));
  const inCode = program.within((file) => hosts.has(file)).valuesOf("rootPath").find(({ word }) =>
    word?.startsWith("/")
  );
  return cx.setting(project, "ktor.deployment.rootPath") ?? inCode?.word;
});

function routing(call: Call, cx: Context): Operand {
  const prefixes = [[rootPathOf(cx.projectOf(cx.file), cx) ?? ""]];
  return runBlock(outermost(cx.routes.router(STRICT_BRACES, { isApp: true, prefixes })), call, cx);
}

export const ktor: Adapter = {
  name: "Ktor",
  docs: "https://ktor.io/docs/server-routing.html",
  finds: ["endpoints"],
  packages: /^io\.ktor:ktor-server/,
  imports: /^import io\.ktor\.(server\.)?routing/,
  triggers: /\brouting ?\{|\b(?:Route|Routing)\.\w+\(|\bfun \w{1,40}Route\.|\binstall\(Routing|: (?:Route|Routing)\b/,
  apis: [route],
  // A route's own checks see the arguments of `authenticate`.
  security: {
    seesAll: true,
    judge: (guard) => typeof guard === "string" && /^authenticate\b/.test(guard) ? "unrelated" : undefined,
  },
  rules: [
    rule(/routing$/, "routing", routing),
    rule(/install$/, "install", (call, cx) => call.at(0).name === "Routing" ? routing(call, cx) : undefined),
  ],
};
