// The sections of a repository's context file. Each is built from facts, and is empty where there are none.
import { isHealthCheck } from "../../../answers/resources.ts";
import { baseName } from "../../../folder/paths.ts";
import { bulletList, codeSpan, inlineText, joinBlocks, table } from "../../../formats/markdown.ts";
import { CATEGORY, isBroker, isDataStore, isFramework } from "../../../inventory/categories.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import type { Command, Endpoint, Fact, FileEntry, Inventory, Project, Technology } from "../../../inventory/types.ts";
import { counted } from "../../formats/terminal_text.ts";
import { commandTable } from "../commands.ts";
import { reachesStores } from "../context/project_stack.ts";
import { techStack } from "../context/slots.ts";
import { ContractWords, fileOfEvent, handlerFiles } from "../contract_words.ts";
import { directoryTree } from "../directories.ts";
import { flowSentences } from "../flows.ts";
import { builtOverview } from "../overview.ts";
import { codeList, countsSentence, cutList, inWords, namesOf } from "../prose.ts";
import { productEndpoints, sideProjects } from "../side_projects.ts";
import { glossary } from "./glossary.ts";
import type { NamedSchemas } from "./named_schemas.ts";

const NOTES = {
  graphql: "This service exposes a GraphQL API — endpoints field contains resolver names, not HTTP paths.",
  grpc: "This service exposes a gRPC API — endpoints field contains RPC method names.",
  websocket: "This service uses WebSocket — some endpoints are WebSocket event names.",
};
const MAX_ROWS = 40;
/** The most that a list of the registry holds. */
export const MAX_LISTED = 100;
const LEGEND = "`?` marks what may be absent, `…` stands for fields that are not known, and a dash says that nothing " +
  "was found. Shared contracts has the fields of named schemas.";
const API_DESCRIPTION = /(openapi|swagger|asyncapi)[\w.-]*\.(json|ya?ml)$/i;
const HANDLES_ERRORS =
  /(exception|error)s?[._-]?(handl|filter|mapper|middleware|advice)\w{0,60}\.\w+$|middlewares?\/errors?\.\w+$/i;
const DEFINES_ERRORS = /(?<!middlewares?\/)(?<![^/])(errors?|exceptions?)(_controller)?\.(go|rs|py|rb|[jt]s|php)$/;
const AMONG_MIGRATIONS = /(^|\/)(migrations?|migrate|versions)\/.*\.(sql|py|rb|php|[jt]s|cs|go)$/i;

/** Makes free text from the repository fit to be quoted. */
type Quote = (text: string) => string;
/** Lists the product's technologies that pass a test. */
type Named = (test: (technology: Technology) => boolean) => string;

const routeOf = ({ method, path }: Endpoint) => `${method} ${path}`;

/** The entry points, the files with the most endpoints, and the schema. */
export function criticalPaths(inventory: Inventory): string[] {
  const aside = sideProjects(inventory);
  const projects = inventory.projects.filter(({ path }) => !aside.has(path));
  const endpoints = productEndpoints(inventory, aside);
  const models = inventory.models.filter(({ project }) => !aside.has(project))
    .sort((a, b) => b.relations.length - a.relations.length);
  const busiest = (files: string[], most: number) =>
    [...groupBy(files, (it) => it)].sort(([, a], [, b]) => b.length - a.length).slice(0, most).map(([file]) => file);
  const served = groupBy(endpoints, ({ project }) => project);
  const sizeOf = ({ path }: { path: string }) => served.get(path)?.length ?? 0;
  const entryPoints = projects.toSorted((a, b) => sizeOf(b) - sizeOf(a)).flatMap((it) => it.entryPoints)
    .filter(({ type, command }) => type === "server" || type === "web" || (type === "worker" && command))
    .map(({ file }) => file);
  const files = (facts: { evidence: { file: string }[] }[]) => facts.map(({ evidence }) => evidence[0]!.file);
  return [
    ...new Set([
      ...entryPoints.slice(0, 4),
      ...busiest(files(endpoints), 4),
      ...busiest(files(models), 2),
      ...entryPoints,
    ]),
  ].slice(0, 10);
}

/** Deprecated endpoints, and what the scan could not resolve. */
export function knownRisks({ endpoints, gaps }: Inventory): string[] {
  const risks = [
    ...new Set([
      ...endpoints.filter(({ deprecated }) => deprecated).map((it) => `${routeOf(it)} is deprecated`),
      ...[...groupBy(gaps.filter(({ kind }) => kind !== "skipped"), ({ message }) => message)].map(
        ([message, same]) => {
          const files = [...new Set(same.flatMap(({ file }) => file ?? []))];
          return files.length > 0 ? `${message} (${inWords(files, 1)})` : message;
        },
      ),
    ]),
  ];
  return cutList(risks, MAX_ROWS, "reposcan scan lists all");
}

/** The text for each placeholder of the template. */
export function sectionsOf(
  inventory: Inventory,
  { purpose, looseCommands }: { purpose?: string; looseCommands: Command[] },
  schemas: NamedSchemas,
  quote: Quote,
): Record<string, string | false> {
  const aside = sideProjects(inventory);
  const ofProduct = inventory.technologies.filter(({ project }) => !aside.has(project));
  const named: Named = (test) => inWords(namesOf(ofProduct, test).map(inlineText), 12);
  const words = new ContractWords(inventory, (name) => schemas.isListed(name));
  const entryPoints = entryPointLines(inventory.projects.filter(({ path }) => !aside.has(path)));
  return {
    purpose: joinBlocks([
      purpose ? inlineText(purpose) : builtOverview(inventory, techStack(inventory)),
      countsSentence(inventory),
    ]),
    architecture: joinBlocks([
      bulletList([
        ...labelled({ "Built with": named(isFramework) }),
        ...cutList(entryPoints, MAX_ROWS, "`reposcan stack` lists all entry points"),
        ...flowSentences(inventory),
      ]),
      directoryTree(inventory),
      commandTable(inventory, looseCommands),
    ]),
    endpoints: endpointsText(inventory, words, quote),
    events: eventsText(inventory, words, named),
    contracts: joinBlocks([bulletList(contractLines(inventory, aside)), schemas.table]),
    stores: storesText(inventory, named),
    errors: bulletList(errorLines(inventory, named)),
    versioning: bulletList(versioningLines(inventory, named)),
    issues: bulletList(knownRisks(inventory).map((risk) => inlineText(quote(risk)))),
    glossary: bulletList(glossary(inventory, schemas, quote)),
  };
}

function endpointsText({ endpoints, events }: Inventory, words: ContractWords, quote: Quote): string {
  const protocols = new Set<string>(endpoints.map(({ protocol }) => protocol));
  if (events.some(({ transport }) => /socket/.test(transport))) protocols.add("websocket");
  const fileOf = handlerFiles(endpoints);
  return joinBlocks([
    ...Object.entries(NOTES).map(([protocol, note]) => protocols.has(protocol) && note),
    registryNote(new Set(endpoints.map(routeOf)).size),
    endpoints.length > 0 && LEGEND,
    // New columns go last, so that a row which a person added keeps its meaning.
    projectTable(["Endpoint", "Description", "File", "Authentication", "Takes", "Returns"], endpoints, (it) => [
      withDoubts(routeOf(it), it),
      inlineText(quote(it.description ?? "")),
      codeSpan(fileOf(it)),
      words.authentication(it),
      words.takes(it) || "—",
      words.returns(it) || "—",
    ]),
  ]);
}

function eventsText({ events }: Inventory, words: ContractWords, named: Named): string {
  const carriers = named((it) => isBroker(it) || it.role === "Background jobs" || it.role === "Job queue");
  return projectTable(["Direction", "Event", "Transport", "File", "Payload"], events, (it) => [
    it.direction,
    withDoubts(it.name, it),
    it.transport,
    codeSpan(fileOfEvent(it)),
    words.value(it.schema) || "—",
  ]) || (carriers && `None identified.\n\nThe repository uses ${carriers}, whose messages the scan did not find.`);
}

function contractLines({ endpoints, files, links }: Inventory, aside: Set<string>): string[] {
  const hasGraphql = endpoints.some(({ protocol }) => protocol === "graphql");
  const declaring = hasGraphql ? endpoints.map(({ evidence }) => evidence[0]!.file) : [];
  const imports = links.filter(({ kind, from }) => kind === "imports" && !aside.has(from));
  return labelled({
    "Protocol Buffers": codeList(pathsLike(files, /\.proto$/), 10),
    "GraphQL schema": codeList(declaring.filter((it) => /\.g(raph)?qls?$/.test(it))),
    "API description": codeList(pathsLike(files, API_DESCRIPTION)),
    "Packages that other projects import": codeList(imports.flatMap(({ via }) => via), 10),
  });
}

function storesText({ models }: Inventory, named: Named): string {
  return joinBlocks([
    bulletList(labelled({ "Stores": named(isDataStore), "Reached through": named(reachesStores) })),
    projectTable(["Model", "Table", "Columns"], models, (it) => [
      codeSpan(it.name),
      codeSpan(it.table ?? ""),
      codeList(it.columns.map(({ name }) => name), 12),
    ]),
  ]);
}

function errorLines({ endpoints, files }: Inventory, named: Named): string[] {
  return labelled({
    "Files that handle errors": codeList(pathsLike(files, HANDLES_ERRORS), 6),
    "Files that define errors or answer with them": codeList(pathsLike(files, DEFINES_ERRORS), 6),
    "Health checks": codeList(endpoints.filter(({ path }) => isHealthCheck(path)).map(routeOf), 6),
    "Health checks from a library": named(({ role }) => role.startsWith("Health checks")),
    "Retries and circuit breakers": named(({ role }) => /^(Retries|Circuit)/.test(role)),
    "Error tracking": named(({ role }) => role === "Error tracking"),
  });
}

function versioningLines({ endpoints, files }: Inventory, named: Named): string[] {
  const versions = endpoints.flatMap(({ path }) => /(?<=\/)v\d+(?=\/|$)/.exec(path) ?? []);
  const migrations = pathsLike(files, AMONG_MIGRATIONS)
    .filter((path) => /\d|\.sql$/i.test(baseName(path)) && !path.endsWith(".Designer.cs"));
  const folders = migrations.map((path) => path.replace(/(?<=(migrations?|migrate|versions))\/.*/i, ""));
  return [
    ...labelled({
      "API versions in paths": codeList(versions.sort(), 10),
      "Migration tools": named(({ category }) => category === CATEGORY.migrations),
    }),
    ...migrations.length > 0 ? [`${counted(migrations.length, "migration file")}, in ${codeList(folders)}.`] : [],
  ];
}

/** A sentence for each list that is not empty. */
function labelled(lists: Record<string, string>): string[] {
  return Object.entries(lists).flatMap(([label, list]) => list ? `${label}: ${list}.` : []);
}

function pathsLike(files: FileEntry[], pattern: RegExp): string[] {
  return files.filter(({ path, role }) => role !== "test" && pattern.test(path)).map(({ path }) => path);
}

/** With a column for the project where the facts have several. */
function projectTable<T extends { project: string }>(header: string[], facts: T[], cells: (fact: T) => string[]) {
  return new Set(facts.map(({ project }) => project)).size > 1
    ? table(["Project", ...header], facts.map((it) => [codeSpan(it.project), ...cells(it)]))
    : facts.length > 0 && table(header, facts.map(cells));
}

/** The programs. A listener inside one has no command, and stands in the table of events. */
function entryPointLines(projects: Project[]): string[] {
  return projects.flatMap(({ path, entryPoints }) =>
    entryPoints.filter(({ type, command }) => type !== "cli" && (command || type !== "worker")).map((it) => {
      const start = it.command
        ? `, started with ${codeSpan(it.command)}${path === "." ? "" : ` in ${codeSpan(path)}`}`
        : "";
      return `Entry point (${it.type}): ${codeSpan(it.file)}${start}.`;
    })
  );
}

/** A fact's name, and why it is not certain. */
function withDoubts(name: string, { uncertain }: Fact): string {
  return codeSpan(name) + (uncertain ? ` (${uncertain.join(", ")})` : "");
}

function registryNote(endpoints: number): string | false {
  return endpoints > MAX_LISTED &&
    `The registry leaves out ${
      endpoints - MAX_LISTED
    } of these ${endpoints} endpoints, and shares its ${MAX_LISTED} places among the resources.`;
}
