// Every fact of an Inventory in one shape, for searching and explaining.
import { costedMessage } from "../inventory/gaps.ts";
import type { Doubt, Evidence, Gap, Inventory } from "../inventory/types.ts";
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
    ...inventory.endpoints.map((it): AnyFact => ({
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
    })),
    ...inventory.models.map(({ name, table, columns, project, evidence }): AnyFact => (
      {
        kind: "model",
        title: name,
        detail: joined(table, columns.map((it) => it.name).join(", ")),
        project,
        steps: stepsOf(evidence, "declared", "created"),
      }
    )),
    ...inventory.events.map((
      { direction, name, transport, handler, schema, project, uncertain, evidence },
    ): AnyFact => (
      {
        kind: "event",
        title: `${direction} ${name}`,
        detail: joined(transport, handler, schema && `carries ${schemaText(schema)}`),
        project,
        uncertain,
        steps: stepsOf(evidence, direction),
      }
    )),
    ...inventory.links.map(({ from, to, kind, via, evidence }): AnyFact => (
      {
        kind: "link",
        title: `${from} ${LINK_VERBS[kind]} ${to}`,
        detail: via.join(", "),
        project: from,
        steps: stepsOf(evidence, "shown"),
      }
    )),
    ...inventory.envVars.map(({ name, hasDefault, project, evidence }): AnyFact => (
      {
        kind: "variable",
        title: name,
        detail: hasDefault ? "has a default" : "no default",
        project,
        steps: stepsOf(evidence, "read", "read"),
      }
    )),
    ...inventory.technologies.map(({ name, version, role, project, evidence }): AnyFact => (
      { kind: "technology", title: name, detail: joined(version, role), project, steps: stepsOf(evidence, "shown") }
    )),
    ...inventory.projects.flatMap(({ path: project, schedules, entryPoints, dependencies }): AnyFact[] => [
      ...schedules.map((it): AnyFact => ({
        kind: "schedule",
        title: it.expression,
        detail: it.handler ?? "",
        project,
        steps: stepsOf(it.evidence, "declared"),
      })),
      ...entryPoints.map((it): AnyFact => ({
        kind: "entry point",
        title: it.file,
        detail: joined(it.type, it.command),
        project,
        steps: stepsOf(it.evidence, "shown"),
      })),
      ...dependencies.map((it): AnyFact => ({
        kind: "dependency",
        title: it.name,
        detail: joined(it.constraint, it.resolved && `locked at ${it.resolved}`, it.scope),
        project,
        steps: stepsOf(it.evidence, "declared"),
      })),
    ]),
    ...inventory.agentComponents.map(({ type, name, description = "", path }): AnyFact => (
      {
        kind: "component",
        title: `${type} ${name}`,
        detail: description,
        steps: stepsOf([{ file: path, line: 1 }], "declared"),
      }
    )),
    ...(inventory.calls ?? []).map(({ method, path, host, endpoint, project, uncertain, evidence }): AnyFact => ({
      kind: "call",
      title: `${method} ${path}`,
      detail: joined(
        host,
        endpoint ? `answered by ${endpoint.method} ${endpoint.path} of ${endpoint.project}` : "unanswered",
      ),
      project,
      uncertain,
      steps: stepsOf(evidence, "sent", "through"),
    })),
    ...Object.entries(inventory.schemas ?? {}).map(([title, schema]): AnyFact => (
      {
        kind: "schema",
        title,
        detail: schemaText(schema),
        steps: stepsOf(schema["x-source"] ? [schema["x-source"]] : [], "declared"),
      }
    )),
    ...inventory.gaps.map(gapAsFact),
  ];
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
