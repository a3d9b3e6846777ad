import { costedMessage } from "../../inventory/gaps.ts";
import type { Call, Column, Endpoint, Evidence, Fact, Inventory, Project } from "../../inventory/types.ts";

const HEADER = ["kind", "project", "type", "name", "detail", "file", "line", "uncertain"];

type Row = (string | number | undefined)[];

/** One row for each fact, under the same columns for every kind. */
export function renderCsv(inventory: Inventory): string {
  const rows: Row[] = [
    HEADER,
    ...inventory.languages.map(({ name, percent }) => ["language", "", "", name, `${percent}%`]),
    ...inventory.technologies.map((t) => ["technology", t.project, t.category, t.name, t.version, ...source(t)]),
    ...inventory.projects.flatMap(projectRows),
    ...inventory.endpoints.map((e) => ["endpoint", e.project, e.method, e.path, endpointDetail(e), ...source(e)]),
    ...(inventory.calls ?? []).map((c) => ["call", c.project, c.method, c.path, callDetail(c), ...source(c)]),
    ...inventory.models.flatMap((m) => [
      ["model", m.project, "", m.name, m.table, ...source(m)],
      ...m.columns.map((c) => ["column", m.project, c.type, `${m.name}.${c.name}`, columnDetail(c), ...source(m)]),
    ]),
    ...inventory.events.map((e) => ["event", e.project, e.direction, e.name, e.transport, ...source(e)]),
    ...inventory.envVars.map((
      v,
    ) => ["envVar", v.project, "", v.name, v.hasDefault ? "has a default" : "", ...source(v)]),
    ...inventory.links.map((l) => ["link", l.from, l.kind, l.to, l.via.join(", "), ...source(l)]),
    ...inventory.agentComponents.map((c) => ["agentComponent", "", c.type, c.name, c.description, c.path]),
    ...inventory.gaps.map((gap) => ["gap", "", gap.kind, "", costedMessage(gap), gap.file, gap.line]),
  ];
  return rows.map((row) => `${HEADER.map((_, index) => cell(String(row[index] ?? ""))).join(",")}\n`).join("");
}

function projectRows(
  { path, dependencies, entryPoints, runtimes, commands, images, ports, schedules }: Project,
): Row[] {
  return [
    ...dependencies.map((d) => ["dependency", path, `${d.ecosystem} ${d.scope}`, d.name, d.constraint, ...source(d)]),
    ...entryPoints.map((e) => ["entryPoint", path, e.type, e.file, e.command, ...source(e)]),
    ...runtimes.map((r) => ["runtime", path, "", r.name, r.constraint, ...source(r)]),
    ...commands.map((c) => ["command", path, "", c.name, c.command, ...source(c)]),
    ...images.map((i) => ["image", path, "", i.name, i.tag, ...source(i)]),
    ...ports.map((p) => ["port", path, "", p.port, "", ...source(p)]),
    ...schedules.map((s) => ["schedule", path, "", s.expression, s.handler, ...source(s)]),
  ];
}

function source({ evidence, uncertain = [] }: Fact): Row {
  const [{ file, line }] = evidence as [Evidence];
  return [file, line, uncertain.join(" ")];
}

function endpointDetail({ handler, guards, authentication }: Endpoint): string {
  return [
    handler,
    guards.length > 0 && `guards: ${guards.join(", ")}`,
    authentication && `authentication: ${authentication.state}`,
  ].filter(Boolean).join(", ");
}

function callDetail({ endpoint, host }: Call): string {
  if (endpoint) return `answered by ${endpoint.method} ${endpoint.path} of ${endpoint.project}`;
  return host ? `unanswered, to ${host}` : "unanswered";
}

function columnDetail({ primaryKey, unique, nullable, references }: Column): string {
  return [
    primaryKey && "primary key",
    unique && "unique",
    nullable && "nullable",
    references && `references ${references}`,
  ]
    .filter(Boolean).join(", ");
}

/**
 * A spreadsheet runs a cell that starts with one of these signs, also after spaces. Where the list separator is a
 * semicolon, it starts a new cell after each one.
 */
const FORMULA_START = /(^|;)(?=[\s"]{0,64}[=+\-@＝＋－＠])/g;

function cell(value: string): string {
  const text = value.replace(/[\s\p{Cc}\p{Cf}]+/gu, " ").trim().replace(FORMULA_START, "$1'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
