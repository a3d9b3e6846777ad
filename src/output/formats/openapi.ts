import { schemaOfName } from "../../facts/endpoints/contracts.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { pathParameters, pathShape } from "../../inventory/path_template.ts";
import type { Endpoint, Inventory, Parameter, Reply } from "../../inventory/types.ts";
import { renderJson } from "./json.ts";
import { Components } from "./openapi_schemas.ts";
import { SecuritySchemes } from "./openapi_security.ts";
import { operationId } from "./operation_id.ts";
import { placeOf } from "./places.ts";

/** The methods that OpenAPI 3.1 has a field for. */
const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE"];
/** OpenAPI has no word for every method, so an `ANY` endpoint stands under these. */
const USUAL_METHODS = METHODS.slice(0, 5);

/** By the first digit of a status. */
const STATUS_CLASSES = ["", "Information", "Success", "Redirection", "Client error", "Server error"];

/** What the operations of one document share. */
interface Shared {
  isTagged: boolean;
  components: Components;
  security: SecuritySchemes;
}

/** The HTTP endpoints as an OpenAPI 3.1 document. What a scan does not know is absent. */
export function renderOpenApi(inventory: Inventory): string {
  const endpoints = inventory.endpoints.filter(({ protocol }) => protocol === "http");
  const resolved = endpoints.filter(isResolved);
  const projects = [...new Set(resolved.map(({ project }) => project))];
  // OpenAPI forbids two paths that differ only in their parameters' names.
  const routes = groupBy(resolved, ({ path }) => pathShape(rooted(path)));
  const shared = {
    isTagged: projects.length > 1,
    components: new Components(inventory.schemas),
    security: new SecuritySchemes(),
  };
  const paths = Object.fromEntries([...routes.values()].map((route) => pathEntry(route, shared)));
  const [{ schemas }, { schemes: securitySchemes }] = [shared.components, shared.security];
  const document = {
    openapi: "3.1.0",
    info: { title: inventory.name, version: inventory.contentHash.replace("sha256:", "").slice(0, 12) },
    tags: shared.isTagged ? projects.map((name) => ({ name })) : undefined,
    paths,
    components: (schemas ?? securitySchemes) && { schemas, securitySchemes },
    "x-unresolved-endpoints": unlessEmpty(endpoints.filter((endpoint) => !isResolved(endpoint)).map(brief)),
  };
  return renderJson(document);
}

function isResolved({ path }: Endpoint): boolean {
  return !/[{}]/.test(pathShape(path).replaceAll("{}", ""));
}

function rooted(path: string): string {
  return path.startsWith("/") ? path : `/${path}`;
}

function pathEntry(route: Endpoint[], shared: Shared): [string, object] {
  const names = distinct(pathParameters(route[0]!.path));
  let next = 0;
  const path = pathShape(rooted(route[0]!.path)).replaceAll("{}", () => `{${names[next++]}}`);
  const byMethod = groupBy(route, ({ method }) => method);
  const operations = METHODS.flatMap((method) => {
    const served = [...byMethod.get(method) ?? [], ...USUAL_METHODS.includes(method) ? byMethod.get("ANY") ?? [] : []];
    return served.length > 0 ? [[method.toLowerCase(), operation(served, method, path, shared)]] : [];
  });
  const others = route.filter(({ method }) => method !== "ANY" && !METHODS.includes(method));
  return [path, { ...Object.fromEntries(operations), "x-other-methods": unlessEmpty(others.map(brief)) }];
}

/** Each parameter of a path needs a name of its own. */
function distinct(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((name, index) => {
    let free = name || "parameter";
    while (taken.has(free)) free += index + 1;
    taken.add(free);
    return free;
  });
}

/** Describes the first of the endpoints that share a method and a path, and names the others. */
function operation([endpoint, ...others]: Endpoint[], verb: string, path: string, shared: Shared): object {
  const { project, description, deprecated, handler, guards, uncertain, base, method, responses = [] } = endpoint!;
  const { isTagged, components, security } = shared;
  return {
    operationId: operationId(verb, path),
    tags: isTagged ? [...new Set([project, ...others.map((other) => other.project)])] : undefined,
    description,
    deprecated,
    parameters: unlessEmpty(parametersOf(endpoint!, pathParameters(path), components)),
    requestBody: verb === "GET" || verb === "HEAD" ? undefined : requestBodyOf(endpoint!, components),
    responses: responsesOf(responses, components),
    security: security.requirementsOf(endpoint!),
    "x-authentication": endpoint!.authentication,
    "x-any-method": method === "ANY" || undefined,
    "x-handler": handler,
    "x-guards": unlessEmpty(guards),
    "x-base-setting": base,
    "x-uncertain": uncertain,
    "x-source": placeOf(endpoint!.evidence[0]!),
    "x-also-served-by": unlessEmpty(others.map(brief)),
  };
}

function parametersOf({ path, parameters }: Endpoint, pathNames: string[], components: Components): object[] {
  const declared = new Map(parameters.map((parameter) => [`${parameter.in} ${parameter.name}`, parameter]));
  const inPath = pathParameters(path).map((name, index): Parameter => (
    { ...declared.get(`path ${name}`), name: pathNames[index]!, in: "path", required: true }
  ));
  return [...inPath, ...[...declared.values()].filter((parameter) => parameter.in !== "path")]
    .map(({ name, in: place, required, type, schema = schemaOfName(type) }) => (
      { name, in: place, required, schema: schema ? components.use(schema) : { title: type } }
    ));
}

function requestBodyOf({ request, body }: Endpoint, components: Components): object | undefined {
  if (!request) return body ? { content: { "*/*": { schema: { title: body } } } } : undefined;
  return { required: request.required, content: { [request.mediaType]: { schema: components.use(request.schema) } } };
}

function responsesOf(replies: Reply[], components: Components): object | undefined {
  const byStatus = groupBy(
    replies.filter(({ status }) => /^[1-5]\d\d$/.test(String(status))),
    ({ status }) => String(status),
  );
  const responses = [...byStatus].map(([status, same]) => {
    const bodies = same.flatMap(({ mediaType, schema }) =>
      mediaType ? [[mediaType, { schema: schema && components.use(schema) }]] : []
    );
    const content = bodies.length > 0 ? Object.fromEntries(bodies) : undefined;
    return [status, { description: STATUS_CLASSES[Number(status[0])], content }];
  });
  return responses.length > 0 ? Object.fromEntries(responses) : undefined;
}

function brief({ method, path, project, evidence }: Endpoint): object {
  return { method, path, project, source: placeOf(evidence[0]!) };
}

function unlessEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}
