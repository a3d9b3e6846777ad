// Feathers serves the standard methods of each service as REST, on Express or on Koa.
import type { Adapter, Api, Context } from "../../code/adapter/adapter.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Call, Operand } from "../../code/adapter/views.ts";
import { COLON } from "../shared/path_syntax.ts";
import { expressRouter } from "./express.ts";
import { ROUTE_CALL } from "./routing.ts";
import { unseen } from "./security/middleware.ts";

const METHODS = {
  find: ["GET", ""],
  get: ["GET", ":id"],
  create: ["POST", ""],
  update: ["PUT", ":id"],
  patch: ["PATCH", ":id"],
  remove: ["DELETE", ":id"],
} as const;
const DATABASE_ADAPTER = /^(@feathersjs\/(knex|mongodb|memory)|feathers-)/;

/** The standard methods that a value has. None means that it is no service. */
function methodsOf(service: Operand): string[] {
  const origin = service.origin ?? "";
  if (/^@feathersjs\/authentication\b/.test(origin)) return ["create", "remove"];
  if (DATABASE_ADAPTER.test(origin)) return Object.keys(METHODS);
  return service.kind === "object" ? Object.keys(METHODS).filter((it) => service.get(it).kind === "function") : [];
}

function use(self: Router, call: Call, cx: Context): Operand | void {
  const service = call.positional.slice(1).find((it) => methodsOf(it).length > 0);
  if (!service) return expressRouter.methods.use!(self, call, cx);
  const exposed = call.at(-1) === service ? undefined : call.at(-1).get("methods");
  const names = exposed?.exists ? exposed.words : methodsOf(service);
  const below = cx.routes.group(self, call.prefixes(0));
  for (const [name, [verb, path]] of Object.entries(METHODS).filter(([name]) => names.includes(name))) {
    const handler = service.get(name).declaration ?? `${service.name}.${name}`;
    cx.routes.add(below, { verbs: [verb], paths: [[path]], site: call.site, handler });
  }
}

const app: Api<Router> = {
  madeBy: ["@feathersjs/feathers", "@feathersjs/feathers.feathers", "@feathersjs/express", "@feathersjs/koa.koa"],
  types: ["feathers", "express", "koa"].map((it) => `@feathersjs/${it}.Application`),
  create: (cx, call) => call?.at(0).states(app)[0] ?? cx.routes.router(COLON, { isApp: true }),
  methods: {
    ...expressRouter.methods,
    use,
    configure: (_, call) => void call.at(0).invoke([call.receiver], call.receiver).kind,
    service: (_self, _call, cx) => cx.value(),
  },
};

export const feathers: Adapter = {
  name: "Feathers",
  docs: "https://feathersjs.com/api/client/rest.html#http-api",
  finds: ["endpoints"],
  security: unseen("Feathers' hooks"),
  packages: /^@feathersjs\/(express|koa)$/,
  triggers: new RegExp(`\\bapp\\.configure\\(|${ROUTE_CALL.source}`),
  apis: [app],
};
