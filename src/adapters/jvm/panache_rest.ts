import type { Adapter, Context } from "../../code/adapter/adapter.ts";
import type { Contract } from "../../code/adapter/contract.ts";
import type { Router } from "../../code/adapter/facts.ts";
import type { Declaration } from "../../code/adapter/views.ts";
import { kebabCase } from "../../formats/inflection.ts";
import { accessAnnotations } from "../shared/handlers.ts";
import { applicationsIn, routersFor } from "./jax_rs_applications.ts";
import { settingsOf } from "./modules.ts";
import { unknownSchema } from "../../inventory/schemas.ts";
import type { Reply, Schema } from "../../inventory/types.ts";
import { listOf } from "../shared/wire/compose.ts";
import { jsonBody, jsonReply } from "../shared/wire/replies.ts";
import { pagingParameters, sortParameter } from "./parameters.ts";
import { wireAt } from "./wire/project_wire.ts";

const BASES = ["", "Mongo"].flatMap((store) => [`Panache${store}EntityResource`, `Panache${store}RepositoryResource`]);
const ROUTES: [method: string, verb: string, path: string][] = [
  ["list", "GET", ""],
  ["count", "GET", "count"],
  ["get", "GET", "{id}"],
  ["add", "POST", ""],
  ["update", "PUT", "{id}"],
  ["delete", "DELETE", "{id}"],
];

const DEFAULT_PAGE_SIZE = 20;
const REPLIES: Record<string, (entity: Schema) => Reply[]> = {
  list: (entity) => [jsonReply(200, listOf(entity))],
  count: () => [jsonReply(200, { type: "integer" })],
  get: (entity) => [jsonReply(200, entity), { status: 404 }],
  add: (entity) => [jsonReply(201, entity)],
  update: (entity) => [jsonReply(201, entity), { status: 204 }],
  delete: () => [{ status: 204 }, { status: 404 }],
};

function contractOf(resource: Declaration, method: string): Contract {
  const entity = (cx: Context) => {
    const type = resource.supertype(...BASES)?.args.at(-2);
    return type ? wireAt(resource, cx).ofType(type) : unknownSchema("its entity is not known");
  };
  const isPaged = resource.annotation("ResourceProperties")?.at("paged").flag !== false;
  return {
    parameters: () => method !== "list" ? [] : isPaged ? pagingParameters(DEFAULT_PAGE_SIZE) : [sortParameter()],
    request: (cx) => method === "add" || method === "update" ? jsonBody(entity(cx)) : undefined,
    responses: (cx) => REPLIES[method]!(entity(cx)),
  };
}

function addResource(app: Router, type: Declaration, cx: Context): void {
  const { name, site } = type;
  const shared = type.annotation("ResourceProperties");
  const root = shared?.at("path").word || kebabCase(name.replace(/(Resource|Controller)$/, ""));
  const group = cx.routes.group(app, [[root]], { site, guards: accessAnnotations(type) });
  for (const [method, verb, path] of ROUTES) {
    const declared = type.member(method);
    const own = declared?.annotation("MethodProperties");
    const isExposed = own ? own.at("exposed").flag !== false : shared?.at("exposed").flag !== false;
    if (!isExposed) continue;
    cx.routes.add(group, {
      verbs: [verb],
      paths: [[`${own?.at("path").word ?? ""}/${path}`]],
      site: declared?.site ?? site,
      handler: declared ?? `${name}.${method}`,
      guards: declared && accessAnnotations(declared),
      ...contractOf(type, method),
      checks: () =>
        [own, shared].some((it) => it?.at("rolesAllowed").exists) ? [{ verdict: "requires", by: "rolesAllowed" }] : [],
    });
  }
}

export const panacheRest: Adapter = {
  name: "REST Data with Panache",
  docs: "https://quarkus.io/guides/rest-data-panache",
  finds: ["endpoints"],
  covers: [],
  packages: /^io\.quarkus:.*rest-data-panache$/,
  scan(program, cx) {
    const [settings, applications] = [settingsOf(program, cx), applicationsIn(program, cx)];
    for (const type of program.classesExtending(...BASES)) {
      for (const app of routersFor(type, applications, [], settings, cx)) addResource(app, type, cx);
    }
  },
};
