// Every fact of an Inventory in one shape, for searching and explaining.
import { costedMessage } from "../inventory/gaps.ts";
import type {
  AgentComponent,
  Call,
  DataModel,
  Doubt,
  Endpoint,
  EnvVar,
  Evidence,
  Gap,
  Inventory,
  Link,
  MessageEvent,
  Project,
  Schema,
  Technology,
} from "../inventory/types.ts";
import { schemaText } from "./schema_text.ts";

/** A fact of any kind. */
export interface AnyFact {
  kind:
    | "endpoint"
    | "model"
    | "event"
    | "call"
    | "schema"
    | "link"
    | "variable"
    | "schedule"
    | "technology"
    | "dependency"
    | "entry point"
    | "component"
    | "gap";
  title: string;
  /** What else is known, in a few words. */
  detail: string;
  project?: string;
  uncertain?: Doubt[];
  /** Each line that led to it, with the part that it played. */
  steps: (Evidence & { role: string })[];
}

export const LINK_VERBS = { calls: "calls", event: "sends events to", imports: "imports", uses: "uses" };

function stepsOf(evidence: Evidence[], first: string, rest = "also"): AnyFact["steps"] {
  return evidence.map((at, index) => ({ ...at, role: index === 0 ? first : rest }));
}

function isSameLine(one: Evidence, other: Evidence | undefined): boolean {
  return one.file === other?.file && one.line === other.line;
}

function joined(...parts: (string | undefined | false)[]): string {
  return parts.filter(Boolean).join(" · ");
}

/** All facts, the most asked for first. */
export function allFacts(inventory: Inventory): AnyFact[] {
  return [
    ...inventory.endpoints.map(endpointAsFact),
    ...inventory.models.map(modelAsFact),
    ...inventory.events.map(eventAsFact),
    ...inventory.links.map(linkAsFact),
    ...inventory.envVars.map(variableAsFact),
    ...inventory.technologies.map(technologyAsFact),
    ...inventory.projects.flatMap(factsOfProject),
    ...inventory.agentComponents.map(componentAsFact),
    ...(inventory.calls ?? []).map(callAsFact),
    ...Object.entries(inventory.schemas ?? {}).map(schemaAsFact),
    ...inventory.gaps.map(gapAsFact),
  ];
}

function endpointAsFact(it: Endpoint): AnyFact {
  return {
    kind: "endpoint",
    title: `${it.method} ${it.path}`,
    detail: joined(
      it.handler,
      it.description,
      it.guards.length > 0 && `guards: ${it.guards.join(", ")}`,
      it.authentication && it.authentication.state !== "unknown" && `authentication: ${it.authentication.state}`,
    ),
    project: it.project,
    uncertain: it.uncertain,
    steps: [
      ...stepsOf(it.evidence, "declared", it.protocol === "grpc" ? "registered" : "through"),
      ...it.handlerAt && !isSameLine(it.handlerAt, it.evidence[0]) ? stepsOf([it.handlerAt], "handled") : [],
    ],
  };
}

function modelAsFact({ name, table, columns, project, evidence }: DataModel): AnyFact {
  const detail = joined(table, columns.map((it) => it.name).join(", "));
  return { kind: "model", title: name, detail, project, steps: stepsOf(evidence, "declared", "created") };
}

function eventAsFact(event: MessageEvent): AnyFact {
  const { direction, name, transport, handler, schema, project, uncertain, evidence } = event;
  const title = `${direction} ${name}`;
  const detail = joined(transport, handler, schema && `carries ${schemaText(schema)}`);
  return { kind: "event", title, detail, project, uncertain, steps: stepsOf(evidence, direction) };
}

function linkAsFact({ from, to, kind, via, evidence }: Link): AnyFact {
  const title = `${from} ${LINK_VERBS[kind]} ${to}`;
  return { kind: "link", title, detail: via.join(", "), project: from, steps: stepsOf(evidence, "shown") };
}

function variableAsFact({ name, hasDefault, project, evidence }: EnvVar): AnyFact {
  const detail = hasDefault ? "has a default" : "no default";
  return { kind: "variable", title: name, detail, project, steps: stepsOf(evidence, "read", "read") };
}

function technologyAsFact({ name, version, role, project, evidence }: Technology): AnyFact {
  return { kind: "technology", title: name, detail: joined(version, role), project, steps: stepsOf(evidence, "shown") };
}

function factsOfProject({ path: project, schedules, entryPoints, dependencies }: Project): AnyFact[] {
  const fact = (kind: AnyFact["kind"], title: string, detail: string, steps: AnyFact["steps"]) => (
    { kind, title, detail, project, steps }
  );
  return [
    ...schedules.map((it) => fact("schedule", it.expression, it.handler ?? "", stepsOf(it.evidence, "declared"))),
    ...entryPoints.map((it) =>
      fact("entry point", it.file, joined(it.type, it.command), stepsOf(it.evidence, "shown"))
    ),
    ...dependencies.map((it) => {
      const detail = joined(it.constraint, it.resolved && `locked at ${it.resolved}`, it.scope);
      return fact("dependency", it.name, detail, stepsOf(it.evidence, "declared"));
    }),
  ];
}

function componentAsFact({ type, name, description = "", path }: AgentComponent): AnyFact {
  const steps = stepsOf([{ file: path, line: 1 }], "declared");
  return { kind: "component", title: `${type} ${name}`, detail: description, steps };
}

function callAsFact({ method, path, host, endpoint, project, uncertain, evidence }: Call): AnyFact {
  const answer = endpoint ? `answered by ${endpoint.method} ${endpoint.path} of ${endpoint.project}` : "unanswered";
  const steps = stepsOf(evidence, "sent", "through");
  return { kind: "call", title: `${method} ${path}`, detail: joined(host, answer), project, uncertain, steps };
}

function schemaAsFact([title, schema]: [string, Schema]): AnyFact {
  const at = schema["x-source"];
  return { kind: "schema", title, detail: schemaText(schema), steps: stepsOf(at ? [at] : [], "declared") };
}

export function gapAsFact(gap: Gap): AnyFact {
  const { kind, remedy, file, line = 1, lines = [line] } = gap;
  const places = file ? lines.map((line) => ({ file, line })) : [];
  return { kind: "gap", title: costedMessage(gap), detail: joined(kind, remedy), steps: stepsOf(places, "at") };
}

/** The facts that hold every word of a query, in their names, details or files. */
export function searchFacts(facts: AnyFact[], query: string): AnyFact[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return facts.filter(({ kind, title, detail, steps }) => {
    const text = `${kind} ${title} ${detail} ${steps[0]?.file ?? ""}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
