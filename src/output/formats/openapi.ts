import { groupBy } from "../../inventory/group_by.ts";
import { pathParameters, pathShape } from "../../inventory/path_template.ts";
import type { Endpoint, Inventory, Parameter } from "../../inventory/types.ts";
import { renderJson } from "./json.ts";

/** The methods that OpenAPI 3.1 has a field for. */
const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE"];
/** OpenAPI has no word for every method, so an `ANY` endpoint stands under these. */
const USUAL_METHODS = METHODS.slice(0, 5);

const SCHEMAS: [RegExp, object][] = [
  [/^(str|string|char|&str)$/, { type: "string" }],
  [/^(u?int(eger|8|16|32|64)?|u?long|u?short|bigint|[iu](8|16|32|64|size))$/, { type: "integer" }],
  [/^(number|float(32|64)?|double|(big)?decimal|f32|f64)$/, { type: "number" }],
  [/^bool(ean)?$/, { type: "boolean" }],
  [/^(uuid|guid)$/, { type: "string", format: "uuid" }],
  [/\[\]$|^\[\]|^(list|array|set|vec)\b/, { type: "array" }],
];

/** The HTTP endpoints as an OpenAPI 3.1 document. What a scan does not know, such as responses, is absent. */
export function renderOpenApi(inventory: Inventory): string {
  const endpoints = inventory.endpoints.filter(({ protocol }) => protocol === "http");
  const resolved = endpoints.filter(isResolved);
  const projects = [...new Set(resolved.map(({ project }) => project))];
  // OpenAPI forbids two paths that differ only in their parameters' names.
  const routes = groupBy(resolved, ({ path }) => pathShape(rooted(path)));
  const document = {
    openapi: "3.1.0",
    info: { title: inventory.name, version: inventory.contentHash.replace("sha256:", "").slice(0, 12) },
    tags: projects.length > 1 ? projects.map((name) => ({ name })) : undefined,
    paths: Object.fromEntries([...routes.values()].map((route) => pathEntry(route, projects.length > 1))),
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

function pathEntry(route: Endpoint[], tagged: boolean): [string, object] {
  const names = distinct(pathParameters(route[0]!.path));
  let next = 0;
  const path = pathShape(rooted(route[0]!.path)).replaceAll("{}", () => `{${names[next++]}}`);
  const byMethod = groupBy(route, ({ method }) => method);
  const operations = METHODS.flatMap((method) => {
    const served = [...byMethod.get(method) ?? [], ...USUAL_METHODS.includes(method) ? byMethod.get("ANY") ?? [] : []];
    return served.length > 0 ? [[method.toLowerCase(), operation(served, names, tagged)]] : [];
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
function operation([endpoint, ...others]: Endpoint[], pathNames: string[], tagged: boolean): object {
  const { project, description, deprecated, body, handler, guards, uncertain, base, method } = endpoint!;
  return {
    tags: tagged ? [...new Set([project, ...others.map((other) => other.project)])] : undefined,
    description,
    deprecated,
    parameters: unlessEmpty(parametersOf(endpoint!, pathNames)),
    requestBody: body && { content: { "*/*": { schema: { title: body } } } },
    "x-any-method": method === "ANY" || undefined,
    "x-handler": handler,
    "x-guards": unlessEmpty(guards),
    "x-base-setting": base,
    "x-uncertain": uncertain,
    "x-source": sourceOf(endpoint!),
    "x-also-served-by": unlessEmpty(others.map(brief)),
  };
}

function parametersOf({ path, parameters }: Endpoint, pathNames: string[]): object[] {
  const declared = new Map(parameters.map((parameter) => [`${parameter.in} ${parameter.name}`, parameter]));
  const inPath = pathParameters(path).map((name, index): Parameter => (
    { ...declared.get(`path ${name}`), name: pathNames[index]!, in: "path", required: true }
  ));
  return [...inPath, ...[...declared.values()].filter((parameter) => parameter.in !== "path")]
    .map(({ name, in: place, required, type }) => ({ name, in: place, required, schema: schemaOf(type) }));
}

function schemaOf(type: string | undefined): object {
  if (!type) return {};
  const plain = type.toLowerCase().replace(/\?$/, "");
  return SCHEMAS.find(([pattern]) => pattern.test(plain))?.[1] ?? { title: type };
}

function brief(endpoint: Endpoint): object {
  return { method: endpoint.method, path: endpoint.path, project: endpoint.project, source: sourceOf(endpoint) };
}

function sourceOf({ evidence }: Endpoint): string {
  return `${evidence[0]!.file}:${evidence[0]!.line}`;
}

function unlessEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}
