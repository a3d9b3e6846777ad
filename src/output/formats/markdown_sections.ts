// The facts of an Inventory as one line of Markdown each.
import { callersIn } from "../../answers/contract.ts";
import { schemaText } from "../../answers/schema_text.ts";
import { codeSpan, inlineText } from "../../formats/markdown.ts";
import { isBroker, isDataStore, isFramework, isOutsideService } from "../../inventory/categories.ts";
import { costedMessage } from "../../inventory/gaps.ts";
import { groupBy } from "../../inventory/group_by.ts";
import type {
  Call,
  Column,
  DataModel,
  Endpoint,
  Fact,
  Gap,
  Inventory,
  Link,
  MessageEvent,
  Project,
} from "../../inventory/types.ts";
import { effectText, parameterText, replyText, requestText } from "./contract_text.ts";
import { knownPlaceOf, placeOf } from "./places.ts";
import { firstFew } from "./terminal_text.ts";

/** A line of a section. */
export interface Line {
  text: string;
  /** The project that it is listed under. */
  project?: string;
  /** Whether it waits until the other lines of its section and project are in. */
  minor?: boolean;
}

/** One kind of fact. */
export interface Section {
  title: string;
  /** Its share of a tight budget, in lines, relative to the other sections. */
  weight: number;
  lines: Line[];
}

const MAX_PROSE = 160;
const MAX_CALLERS = 5;

/** The sections that have lines, in the document's order. */
export function markdownSections(inventory: Inventory): Section[] {
  const { projects, endpoints, models, events, links, envVars, agentComponents, gaps, schemas = {}, calls = [] } =
    inventory;
  const callersOf = callersIn(inventory);
  const perProject = <T>(facts: (project: Project) => T[], text: (fact: T) => string, minor?: (fact: T) => boolean) =>
    projects.flatMap((project) =>
      facts(project).map((fact) => ({ project: project.path, text: text(fact), minor: minor?.(fact) }))
    );
  const sections: [title: string, weight: number, lines: Line[]][] = [
    ["Languages", 20, inventory.languages.length > 0 ? [{ text: languagesText(inventory) }] : []],
    ["Projects", 12, projects.map(projectLine)],
    ["Technologies", 5, technologyLines(inventory)],
    [
      "Entry points",
      2,
      perProject((p) => p.entryPoints, (e) => sentence(`${e.type} ${codeSpan(e.file)}`, codeSpan(e.command ?? ""))),
    ],
    ["Links", 6, links.map(linkLine)],
    ["Endpoints", 10, endpoints.map(endpointLine)],
    ["Models", 3, models.map(modelLine)],
    ["Events", 4, events.map(eventLine)],
    ["Contracts", 1, endpoints.flatMap((it) => contractLine(it, callersOf(it)))],
    [
      "Schemas",
      0.7,
      Object.entries(schemas).map(([name, it]) => ({ text: `${codeSpan(name)}: ${codeSpan(schemaText(it))}` })),
    ],
    ["Unanswered calls", 0.5, calls.filter(({ endpoint }) => !endpoint).map(callLine)],
    [
      "Schedules",
      1,
      perProject((p) => p.schedules, (s) => cited(s, sentence(codeSpan(s.expression), codeSpan(s.handler ?? "")))),
    ],
    ["Commands", 1, perProject((p) => p.commands, ({ command }) => codeSpan(command))],
    [
      "Environment variables",
      1.5,
      envVars.map(({ name, hasDefault, project }) => (
        { project, text: codeSpan(name) + (hasDefault ? " has a default" : ""), minor: hasDefault }
      )),
    ],
    [
      "Agent components",
      2,
      agentComponents.map(({ type, name, path, description }) => (
        { text: `${sentence(`${type} ${codeSpan(name)}`, prose(description))} (${codeSpan(path)})` }
      )),
    ],
    [
      "Dependencies",
      0.7,
      perProject(
        (p) => p.dependencies,
        ({ name, constraint = "", scope }) =>
          codeSpan(`${name} ${constraint}`) + (scope === "runtime" ? "" : " (development)"),
        ({ scope }) => scope !== "runtime",
      ),
    ],
    ["Gaps", 1, gaps.map(gapLine)],
  ];
  return sections.map(([title, weight, lines]) => ({ title, weight, lines })).filter(({ lines }) => lines.length > 0);
}

function languagesText({ languages }: Inventory): string {
  return languages.slice(0, 8).map(({ name, percent }) => `${inlineText(name)} ${Math.round(percent)}%`).join(", ");
}

function projectLine({ path, name, description, ports, entryPoints }: Project): Line {
  const listens = ports.length > 0 && `port ${ports.map(({ port }) => port).join(", ")}`;
  return {
    text: sentence(`${inlineText(name)} in ${codeSpan(path)}`, prose(description), listens),
    minor: entryPoints.length === 0,
  };
}

function technologyLines({ technologies }: Inventory): Line[] {
  return [...groupBy(technologies, ({ project, category }) => `${project}\0${category}`).values()].map((group) => {
    const first = group[0]!;
    const names = group.map(({ name, version = "" }) => inlineText(`${name} ${version}`));
    const minor = ![isFramework, isDataStore, isBroker, isOutsideService].some((test) => test(first));
    return { project: first.project, text: `${inlineText(first.category)}: ${names.join(", ")}`, minor };
  });
}

function linkLine(link: Link): Line {
  const verb = link.kind === "event" ? "sends events to" : link.kind;
  const via = link.kind === "calls" || link.kind === "event" ? link.via.map(codeSpan).join(", ") : "";
  return {
    text: cited(link, sentence(`${codeSpan(link.from)} ${verb} ${codeSpan(link.to)}`, via)),
    minor: link.kind === "imports",
  };
}

function endpointLine(endpoint: Endpoint): Line {
  const { method, path, handler = "", guards, body, parameters, deprecated, description, authentication } = endpoint;
  const state = authentication?.state ?? "unknown";
  const sent = parameters.filter((parameter) => parameter.in !== "path");
  const text = sentence(
    codeSpan(`${method} ${path}`),
    prose(description) || codeSpan(handler),
    deprecated && "deprecated",
    state !== "unknown" && `authentication ${state}`,
    guards.length > 0 && `guards ${codeSpan(guards.join(", "))}`,
    sent.length > 0 && `takes ${codeSpan(sent.map(({ name, required }) => required ? name : `${name}?`).join(", "))}`,
    body && `body ${codeSpan(body)}`,
  );
  return factLine(endpoint, text);
}

/** None for an endpoint of which no more is known than its line among the endpoints says. */
function contractLine(endpoint: Endpoint, callers: Call[]): Line[] {
  const { method, path, project, parameters, request, responses = [] } = endpoint;
  const typed = groupBy(parameters.filter(({ schema }) => schema), (it) => it.in);
  const places = callers.map(({ evidence }) => placeOf(evidence[0]!));
  const parts = [
    ...[...typed].map(([place, some]) => `${place} ${codeSpan(some.map(parameterText).join(", "))}`),
    ...request ? [`takes ${codeSpan(requestText(request))}`] : [],
    ...responses.length > 0 ? [`returns ${responses.map((it) => codeSpan(replyText(it))).join(", ")}`] : [],
    ...effectParts(endpoint),
    ...callers.length > 0 ? [`called at ${firstFew(places, MAX_CALLERS, codeSpan)}`] : [],
  ];
  return parts.length > 0 ? [{ project, text: sentence(codeSpan(`${method} ${path}`), ...parts) }] : [];
}

function effectParts({ effects = [], unfollowed }: Endpoint | MessageEvent): string[] {
  const parts = [...groupBy(effects, ({ kind }) => kind)]
    .map(([kind, some]) => `${kind} ${some.map((it) => codeSpan(effectText(it))).join(", ")}`);
  return unfollowed?.length ? [...parts, "may have further effects"] : parts;
}

function eventLine(event: MessageEvent): Line {
  const { direction, name, transport, schema } = event;
  const subject = `${direction} ${codeSpan(name)} on ${inlineText(transport)}`;
  return factLine(event, sentence(subject, schema && `carries ${codeSpan(schemaText(schema))}`, ...effectParts(event)));
}

function callLine(call: Call): Line {
  return factLine(call, sentence(codeSpan(`${call.method} ${call.path}`), call.host && `to ${codeSpan(call.host)}`));
}

function modelLine(model: DataModel): Line {
  const { name, table, columns } = model;
  const subject = codeSpan(name) + (table && table !== name ? ` in table ${codeSpan(table)}` : "");
  return factLine(model, sentence(subject, codeSpan(columns.map(columnText).join(", "))));
}

function columnText({ name, type, primaryKey, nullable, references }: Column): string {
  return [nullable ? `${name}?` : name, type, primaryKey && "PK", references && `-> ${references}`].filter(Boolean)
    .join(" ");
}

function gapLine(gap: Gap): Line {
  return { text: prose(costedMessage(gap)) + (gap.file ? ` (${codeSpan(knownPlaceOf(gap))})` : "") };
}

function factLine(fact: Fact & { project: string }, text: string): Line {
  return { project: fact.project, text: cited(fact, text), minor: fact.uncertain !== undefined };
}

function cited({ evidence, uncertain = [] }: Fact, text: string): string {
  return `${text} (${[codeSpan(placeOf(evidence[0]!)), ...uncertain].join(", ")})`;
}

function sentence(subject: string, ...details: (string | false | undefined)[]): string {
  const known = details.filter(Boolean);
  return known.length > 0 ? `${subject}: ${known.join("; ")}` : subject;
}

function prose(text = ""): string {
  return inlineText(text.length > MAX_PROSE ? `${[...text].slice(0, MAX_PROSE).join("")}…` : text);
}
