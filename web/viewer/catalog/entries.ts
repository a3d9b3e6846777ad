// Every fact of an Inventory in one shape, which can be searched, linked to and named in an address.
import { LINK_VERBS } from "../../../src/answers/facts.ts";
import { groupBy } from "../../../src/inventory/group_by.ts";
import type * as Types from "../../../src/inventory/types.ts";
import { typeText } from "../facts/schema_text.ts";
import { joined } from "../parts/text.ts";

interface Facts {
  project: Types.Project;
  endpoint: Types.Endpoint;
  model: Types.DataModel;
  event: Types.MessageEvent;
  schema: Types.Schema;
  call: Types.Call;
  link: Types.Link;
  column: Types.Column;
  field: Types.Schema;
  parameter: Types.Parameter;
  /** Each project's use of it. */
  technology: Types.Technology[];
  variable: Types.EnvVar;
  dependency: Types.Dependency;
  schedule: Types.Schedule;
  "entry point": Types.EntryPoint;
  command: Types.Command;
  runtime: Types.Runtime;
  image: Types.Image;
  port: Types.Port;
  component: Types.AgentComponent;
  gap: Types.Gap;
  file: Types.FileEntry;
}

export type Kind = keyof Facts;

interface Described {
  title: string;
  /** What else is known, in a few words. */
  detail: string;
  /** Searched, and not shown. */
  words?: string;
  project?: string;
  /** The fact that this one is a part of, and that opens in its place. */
  parent?: object;
}

type Draft<K extends Kind = Kind> = { [One in K]: Described & { kind: One; fact: Facts[One] } }[K];

/** Its id holds no line, so that an address outlives an edit. */
export type Entry<K extends Kind = Kind> = Draft<K> & { id: string };

const MAX_FIELD_DEPTH = 4;

export function* draftsOf(inventory: Types.Inventory, nameOf: (end: string) => string): Generator<Draft> {
  for (const project of inventory.projects) yield* ofProject(project, nameOf(project.path));
  for (const endpoint of inventory.endpoints) yield* ofEndpoint(endpoint);
  for (const model of inventory.models) yield* ofModel(model);
  for (const fact of inventory.events) {
    const { name: title, direction, transport, handler, project, schema } = fact;
    yield { kind: "event", fact, project, title, detail: joined(direction, transport, handler) };
    yield* fieldsOf(schema, title, { parent: fact, project });
  }
  for (const [title, fact] of Object.entries(inventory.schemas ?? {})) {
    yield { kind: "schema", fact, title, detail: fact.description ?? "" };
    yield* fieldsOf(fact, title, { parent: fact });
  }
  for (const fact of inventory.calls ?? []) {
    const { method, path, project, endpoint, host } = fact;
    const receiver = endpoint ? nameOf(endpoint.project) : host;
    yield { kind: "call", fact, project, title: `${method} ${path}`, detail: receiver ? `to ${receiver}` : "" };
  }
  for (const fact of inventory.links) {
    const title = `${nameOf(fact.from)} ${LINK_VERBS[fact.kind]} ${nameOf(fact.to)}`;
    yield { kind: "link", fact, project: fact.from, title, detail: fact.via.join(", ") };
  }
  for (const [title, fact] of groupBy(inventory.technologies, ({ name }) => name)) {
    yield { kind: "technology", fact, title, detail: joined(fact[0]!.category, fact[0]!.role) };
  }
  for (const fact of inventory.envVars) {
    const detail = fact.hasDefault ? "has a default" : "no default";
    yield { kind: "variable", fact, project: fact.project, title: fact.name, detail };
  }
  for (const fact of inventory.agentComponents) {
    yield { kind: "component", fact, title: fact.name, detail: joined(fact.type, fact.description) };
  }
  for (const fact of inventory.gaps) {
    yield { kind: "gap", fact, title: fact.message, detail: joined(fact.kind, fact.file) };
  }
  for (const fact of inventory.files) yield { kind: "file", fact, title: fact.path, detail: fact.role };
}

function* ofProject(whole: Types.Project, name: string): Generator<Draft> {
  const project = whole.path;
  yield {
    kind: "project",
    fact: whole,
    title: name,
    detail: joined(project, ...whole.owners),
    words: whole.description,
  };
  for (const fact of whole.dependencies) {
    const detail = joined(fact.constraint, fact.resolved && `locked at ${fact.resolved}`, fact.scope);
    yield { kind: "dependency", fact, project, title: fact.name, detail };
  }
  for (const fact of whole.schedules) {
    yield { kind: "schedule", fact, project, title: fact.expression, detail: fact.handler ?? "" };
  }
  for (const fact of whole.entryPoints) {
    yield { kind: "entry point", fact, project, title: fact.file, detail: joined(fact.type, fact.command) };
  }
  for (const fact of whole.commands) {
    yield { kind: "command", fact, project, title: fact.command, detail: fact.runs ?? "" };
  }
  for (const fact of whole.runtimes) {
    yield { kind: "runtime", fact, project, title: fact.name, detail: fact.constraint };
  }
  for (const fact of whole.images) yield { kind: "image", fact, project, title: fact.name, detail: fact.tag ?? "" };
  for (const fact of whole.ports) yield { kind: "port", fact, project, title: String(fact.port), detail: "" };
}

function* ofEndpoint(endpoint: Types.Endpoint): Generator<Draft> {
  const { method, path, handler, description, guards, project, parameters, request, responses = [] } = endpoint;
  const title = `${method} ${path}`;
  const detail = joined(handler, description);
  yield { kind: "endpoint", fact: endpoint, project, title, detail, words: guards.join(" ") };
  const owner = { parent: endpoint, project };
  for (const fact of parameters) {
    // A parameter of the path is found with the path.
    if (fact.in !== "path") yield { kind: "parameter", fact, title: fact.name, detail: `of ${title}`, ...owner };
  }
  for (const body of [request, ...responses]) yield* fieldsOf(body?.schema, title, owner);
}

function* ofModel(model: Types.DataModel): Generator<Draft> {
  const { name, table, description, columns, project } = model;
  yield { kind: "model", fact: model, project, title: name, detail: joined(table !== name && table, description) };
  for (const fact of columns) {
    const detail = joined(fact.type, table && table !== name && name);
    yield { kind: "column", fact, project, parent: model, title: `${table ?? name}.${fact.name}`, detail };
  }
}

function* fieldsOf(
  schema: Types.Schema | undefined,
  path: string,
  owner: Pick<Described, "parent" | "project">,
  depth = 0,
): Generator<Draft> {
  if (!schema || depth > MAX_FIELD_DEPTH) return;
  for (const [name, fact] of Object.entries(schema.properties ?? {})) {
    const title = `${path}${path.includes(" ") && depth === 0 ? " · " : "."}${name}`;
    yield { kind: "field", fact, title, detail: typeText(fact), ...owner };
    yield* fieldsOf(fact, title, owner, depth + 1);
  }
  for (const part of [schema.items, ...schema.anyOf ?? []]) yield* fieldsOf(part, path, owner, depth + 1);
}

/** The lines that led to a fact, each with the part that it played. */
export function stepsOf(entry: Entry): (Types.Evidence & { role: string })[] {
  const as = (places: Types.Evidence[], first: string, rest = "also") =>
    places.map((at, index) => ({ ...at, role: index === 0 ? first : rest }));
  switch (entry.kind) {
    case "endpoint": {
      const { evidence, handlerAt, protocol } = entry.fact;
      const isApart = handlerAt && (handlerAt.file !== evidence[0]!.file || handlerAt.line !== evidence[0]!.line);
      const declared = as(evidence, "declared", protocol === "grpc" ? "registered" : "through");
      return isApart ? [...declared, ...as([handlerAt], "handled")] : declared;
    }
    case "event":
      return as(entry.fact.evidence, entry.fact.direction);
    case "call":
      return as(entry.fact.evidence, "sent", "through");
    case "variable":
      return as(entry.fact.evidence, "read", "read");
    case "link":
      return as(entry.fact.evidence, "shown");
    case "technology":
      return as(entry.fact.flatMap(({ evidence }) => evidence), "shown");
    case "schema":
      return as(entry.fact["x-source"] ? [entry.fact["x-source"]] : [], "declared");
    case "component":
      return as([{ file: entry.fact.path, line: 1 }], "declared");
    case "gap": {
      const { file, line = 1, lines = [line] } = entry.fact;
      return as(file ? lines.map((line) => ({ file, line })) : [], "at", "at");
    }
    default:
      return "evidence" in entry.fact ? as(entry.fact.evidence, "declared") : [];
  }
}
