import { joinText, type Text } from "../../ir/text.ts";
import type { Router } from "../../model/facts.ts";
import { inputsRead, perVerb, type RequestShape, verbsIn } from "../../model/handlers.ts";
import { type Api, type Context, type Model, rule } from "../../model/model.ts";
import { BRACES } from "../../model/path_syntax.ts";
import type { Call, Declaration, Operand } from "../../model/views.ts";
import { toParameter } from "./annotated.ts";

const REQUEST: RequestShape = {
  traced: ["call"],
  query: /^call\.(request\.queryParameters|queryParameters|parameters)$/,
  header: /^call\.request\.headers?$/,
};

/** `verbs` are those that an enclosing `method` or `route` has chosen. */
interface Scope {
  router: Router;
  verbs: string[];
}

/** The path of a typed resource, below those of the resources that it holds as parents. */
function resourcePath(type: Declaration | undefined, depth = 0): Text | undefined {
  const own = type?.annotation("Resource", "Location")?.at("path", 0).texts[0];
  const parent = depth < 8
    ? type?.fields.map((it) => resourcePath(it.type.declaration, depth + 1)).find(Boolean)
    : undefined;
  return own && joinText(parent ?? "", "/", own);
}

function add({ router }: Scope, verbs: string[], call: Call, cx: Context): void {
  const resource = call.typeArgs[0]?.declaration;
  const path = resourcePath(resource);
  const handler = call.at(-1).declaration;
  const declared = path
    ? resource!.fields.filter((it) => !it.type.declaration?.annotation("Resource", "Location")).map((it) =>
      toParameter(it, "query")
    )
    : [];
  cx.routes.add(router, {
    verbs,
    paths: path ? [path] : call.prefixes("path", 0),
    site: call.site,
    handler,
    inputs: (names) => ({
      parameters: [...declared, ...inputsRead(handler, REQUEST).parameters ?? []].filter(({ name }) =>
        !names.includes(name)
      ),
    }),
  });
}

function runBlock(scope: Scope, call: Call, cx: Context): Operand {
  const handle = cx.handle(route, scope);
  if (call.at(-1).kind === "function") call.at(-1).invoke([], handle);
  return handle;
}

const route: Api<Scope> = {
  types: ["Route", "Routing"],
  create: (cx, _, origin = "") => ({
    router: cx.routes.router(BRACES, { isApp: origin.endsWith("Routing") }),
    verbs: ["ANY"],
  }),
  methods: {
    ...perVerb((verb) => (self, call, cx) => add(self, [verb], call, cx)),
    webSocket: (self, call, cx) => add(self, ["WS"], call, cx),
    sse: (self, call, cx) => add(self, ["GET"], call, cx),
    handle: (self, call, cx) => add(self, self.verbs, call, cx),
    route: (self, call, cx) =>
      runBlock(
        {
          router: cx.routes.group(self.router, call.prefixes("path", 0)),
          verbs: verbsIn(call.at("method", 1), self.verbs),
        },
        call,
        cx,
      ),
    method: (self, call, cx) => runBlock({ ...self, verbs: verbsIn(call.at(0), self.verbs) }, call, cx),
    authenticate: (self, call, cx) =>
      runBlock(
        {
          ...self,
          router: cx.routes.group(self.router, [[""]], { guards: [call.written.replace(/\(…\)$|, …(?=\)$)/, "")] }),
        },
        call,
        cx,
      ),
    install: () => {},
    intercept: () => {},
    // Any other builder, such as `rateLimit` or `host`, keeps the path.
    "*": (self, call, cx) => /^static/.test(call.name) ? undefined : runBlock(self, call, cx),
  },
};

function routing(call: Call, cx: Context): Operand {
  const prefixes = [[cx.setting(cx.projectOf(cx.file), "ktor.deployment.rootPath") ?? ""]];
  return runBlock({ router: cx.routes.router(BRACES, { isApp: true, prefixes }), verbs: ["ANY"] }, call, cx);
}

export const ktor: Model = {
  name: "Ktor",
  docs: "https://ktor.io/docs/server-routing.html",
  finds: ["endpoints"],
  packages: /^io\.ktor:ktor-server/,
  imports: /^import io\.ktor\.(server\.)?routing/,
  triggers: /\brouting ?\{|\b(?:Route|Routing)\.\w+\(|\binstall\(Routing|: (?:Route|Routing)\b/,
  apis: [route],
  rules: [
    rule(/routing$/, "routing", routing),
    rule(/install$/, "install", (call, cx) => call.at(0).name === "Routing" ? routing(call, cx) : undefined),
  ],
};
