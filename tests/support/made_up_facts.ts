// Made-up endpoints, schemas, effects and calls, for what is a function of an Inventory alone.

/** Evidence from `file:line` texts. */
export const at = (...places) => places.map((it) => ({ file: it.split(":")[0], line: Number(it.split(":")[1] ?? 1) }));
export const ref = (name) => ({ $ref: `#/schemas/${name}` });

/** A name that ends in `?` is optional. */
export function object(fields) {
  const entries = Object.entries(fields).map(([name, it]) => [name, typeof it === "string" ? { type: it } : it]);
  return {
    type: "object",
    properties: Object.fromEntries(entries.map(([name, schema]) => [name.replace(/\?$/, ""), schema])),
    required: entries.map(([name]) => name).filter((name) => !name.endsWith("?")),
  };
}

export const takes = (schema) => ({ request: { mediaType: "application/json", required: true, schema } });
export const gives = (schema, status = 200) => ({ responses: [{ status, mediaType: "application/json", schema }] });
export const effect = (kind, target, places, columns) => ({ kind, target, evidence: at(...places), columns });

export function endpoint(address, project, rest = {}) {
  const [method, path] = address.split(" ");
  return {
    protocol: "http",
    method,
    path,
    project,
    guards: [],
    parameters: [],
    authentication: { state: "unknown", by: [] },
    effects: [],
    evidence: at(`${project}/routes.ts`),
    ...rest,
  };
}

/** `answerer` is the project of the endpoint that has the same address. */
export function call(address, place, answerer) {
  const [method, path] = address.split(" ");
  const endpoint = answerer && { project: answerer, method, path };
  return { method, path, project: place.slice(0, place.lastIndexOf("/")), evidence: at(place), endpoint };
}

export function event(direction, name, project, rest = {}) {
  return { direction, name, transport: "kafka", project, evidence: at(`${project}/events.ts`), ...rest };
}

export function model(name, project, ...columns) {
  const evidence = at(`${project}/models.ts`);
  return { name, project, columns: columns.map((name) => ({ name })), relations: [], evidence };
}

const NO_PARTS = "manifests packages dependencies entryPoints runtimes commands images ports schedules".split(" ");
const NO_FACTS = "languages workspaces technologies endpoints calls models events envVars links agentComponents gaps";

/** Its projects and files are those that its facts name. Each project has an owner of its own name. */
export function inventoryOf(facts) {
  const empty = (names) => Object.fromEntries(names.map((name) => [name, []]));
  const lists = { ...empty(NO_FACTS.split(" ")), ...facts };
  const all = [lists.endpoints, lists.calls ?? [], lists.models, lists.events].flat();
  const places = all.flatMap(({ evidence, effects = [] }) => [evidence, ...effects.map((it) => it.evidence)]).flat();
  const projects = [...new Set(all.map(({ project }) => project))];
  return {
    schemaVersion: 1,
    name: "shop",
    contentHash: "sha256:0",
    files: [...new Set(places.map(({ file }) => file))].map((path) => ({ path, role: "source" })),
    projects: projects.map((path) => ({ path, name: path, ...empty(NO_PARTS), owners: [`@${path}`] })),
    schemas: {},
    ...lists,
  };
}
