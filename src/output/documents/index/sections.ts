// The sections of a repository's context file. Each is built from facts, and is empty where there are none.
import { testProjects } from "../../../answers/project_kinds.ts";
import { isHealthCheck } from "../../../answers/resources.ts";
import { baseName, preferInside } from "../../../folder/paths.ts";
import { bulletList, codeSpan, inlineText, joinBlocks, table } from "../../../formats/markdown.ts";
import { CATEGORY, isDataStore, isFramework } from "../../../inventory/categories.ts";
import { groupBy } from "../../../inventory/group_by.ts";
import type { Command, EntryPoint, Inventory } from "../../../inventory/types.ts";
import { counted } from "../../formats/terminal_text.ts";
import { commandTable } from "../commands.ts";
import { reachesStores } from "../context/project_stack.ts";
import { techStack } from "../context/slots.ts";
import { directoryTree } from "../directories.ts";
import { flowSentences } from "../flows.ts";
import { builtOverview } from "../overview.ts";
import { codeList, countsSentence, cutList, inWords, namesOf } from "../prose.ts";

const NOTES = {
  graphql: "This service exposes a GraphQL API — endpoints field contains resolver names, not HTTP paths.",
  grpc: "This service exposes a gRPC API — endpoints field contains RPC method names.",
  websocket: "This service uses WebSocket — some endpoints are WebSocket event names.",
};
const MAX_ROWS = 40;
/** The most that a list of the registry holds. */
export const MAX_LISTED = 100;
const IN_SCAN = "`reposcan scan` lists all";

/** Makes free text from the repository fit to be quoted. */
type Quote = (text: string) => string;

/** The entry points, the files with the most endpoints, and the schema. */
export function criticalPaths({ projects, endpoints, models }: Inventory): string[] {
  const busiest = (files: string[], most: number) =>
    [...groupBy(files, (it) => it)].sort(([, a], [, b]) => b.length - a.length).slice(0, most).map(([file]) => file);
  const entryPoints = projects.flatMap((it) => it.entryPoints).filter(({ type }) => type === "server" || type === "web")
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
      ...endpoints.filter(({ deprecated }) => deprecated).map(({ method, path }) => `${method} ${path} is deprecated`),
      ...gaps.filter(({ kind }) => kind !== "skipped").map(({ message, file }) =>
        file ? `${message} (${file})` : message
      ),
    ]),
  ];
  return cutList(risks, MAX_ROWS, "reposcan scan lists all");
}

export function sectionsOf(
  inventory: Inventory,
  { purpose, looseCommands }: { purpose?: string; looseCommands: Command[] },
  quote: Quote,
): Record<string, string | false> {
  const { endpoints, events, models, technologies, files } = inventory;
  const named = (test: (it: Inventory["technologies"][0]) => boolean) =>
    inWords(namesOf(technologies, test).map(inlineText), 12);
  const protocols = new Set<string>([
    ...endpoints.map(({ protocol }) => protocol),
    ...events.some(({ transport }) => /socket/.test(transport)) ? ["websocket"] : [],
  ]);
  const pathsLike = (pattern: RegExp) =>
    files.filter(({ path, role }) => role !== "test" && pattern.test(path)).map(({ path }) => path);
  const projectTable = <T extends { project: string }>(header: string[], facts: T[], cells: (fact: T) => string[]) =>
    new Set(facts.map(({ project }) => project)).size > 1
      ? table(["Project", ...header], facts.map((it) => [codeSpan(it.project), ...cells(it)]))
      : facts.length > 0 && table(header, facts.map(cells));
  const sentence = (label: string, list: string) => list ? `${label}: ${list}.` : [];
  const versions = new Set(endpoints.flatMap(({ path }) => /(?<=\/)v\d+(?=\/|$)/.exec(path) ?? []));
  const migrations = pathsLike(/(^|\/)(migrations?|migrate|versions)\/.*\.(sql|py|rb|php|[jt]s|cs|go)$/i)
    .filter((path) => /\d|\.sql$/i.test(baseName(path)) && !path.endsWith(".Designer.cs"));
  const tests = testProjects(inventory);
  return {
    purpose: joinBlocks([
      purpose ? inlineText(purpose) : builtOverview(inventory, techStack(inventory)),
      countsSentence(inventory),
    ]),
    architecture: joinBlocks([
      bulletList([
        sentence("Built with", named(isFramework)),
        cutList(entryPointLines(inventory), MAX_ROWS, "`reposcan stack` lists all entry points"),
        cutList(flowSentences(inventory), MAX_ROWS, IN_SCAN),
      ].flat()),
      directoryTree(inventory),
      commandTable(inventory, looseCommands),
    ]),
    endpoints: joinBlocks([
      ...Object.entries(NOTES).map(([protocol, note]) => protocols.has(protocol) && note),
      registryNote(new Set(endpoints.map(({ method, path }) => `${method} ${path}`)).size),
      projectTable(["Endpoint", "Description", "File"], endpoints, (it) => [
        codeSpan(`${it.method} ${it.path}`),
        inlineText(quote(it.description ?? "")),
        codeSpan((it.handlerAt ?? it.evidence[0]!).file),
      ]),
    ]),
    events: projectTable(["Direction", "Event", "Transport", "File"], events, (it) => [
      it.direction,
      codeSpan(it.name),
      it.transport,
      codeSpan(preferInside(it.evidence, it.project).file),
    ]),
    contracts: bulletList([
      sentence("Protocol Buffers", codeList(pathsLike(/\.proto$/), 10)),
      sentence(
        "GraphQL schema",
        protocols.has("graphql")
          ? codeList(endpoints.map(({ evidence }) => evidence[0]!.file).filter((it) => /\.g(raph)?qls?$/.test(it)))
          : "",
      ),
      sentence("API description", codeList(pathsLike(/(openapi|swagger|asyncapi)[\w.-]*\.(json|ya?ml)$/i))),
      sentence(
        "Packages that other projects import",
        codeList(
          inventory.links.filter(({ kind, from }) => kind === "imports" && !tests.has(from)).flatMap(({ via }) => via),
          10,
        ),
      ),
    ].flat()),
    stores: joinBlocks([
      bulletList(
        [
          sentence("Stores", named(isDataStore)),
          sentence("Reached through", named(reachesStores)),
        ].flat(),
      ),
      projectTable(["Model", "Table", "Columns"], models, (it) => [
        codeSpan(it.name),
        codeSpan(it.table ?? ""),
        codeList(it.columns.map(({ name }) => name), 12),
      ]),
    ]),
    errors: bulletList([
      sentence(
        "Files that handle errors",
        codeList(
          pathsLike(
            /(exception|error)s?[._-]?(handl|filter|mapper|middleware|advice)\w{0,60}\.\w+$|middlewares?\/errors?\.\w+$/i,
          ),
          6,
        ),
      ),
      sentence(
        "Health checks",
        codeList(
          endpoints.filter(({ path }) => isHealthCheck(path)).map((
            { method, path },
          ) => `${method} ${path}`),
          6,
        ),
      ),
      sentence("Health checks from a library", named(({ role }) => role.startsWith("Health checks"))),
      sentence("Retries and circuit breakers", named(({ role }) => /^(Retries|Circuit)/.test(role))),
      sentence("Error tracking", named(({ role }) => role === "Error tracking")),
    ].flat()),
    versioning: bulletList([
      sentence("API versions in paths", codeList([...versions].sort(), 10)),
      sentence("Migration tools", named(({ category }) => category === CATEGORY.migrations)),
      migrations.length > 0
        ? `${counted(migrations.length, "migration file")}, in ${
          codeList(migrations.map((path) => path.replace(/(?<=(migrations?|migrate|versions))\/.*/i, "")))
        }.`
        : [],
    ].flat()),
    issues: bulletList(knownRisks(inventory).map((risk) => inlineText(quote(risk)))),
    glossary: bulletList(cutList(glossary(models, quote), MAX_ROWS, "the table of data stores has all models")),
  };
}

/** The programs come before the listeners inside them, which have no command. */
function entryPointLines({ projects }: Inventory): string[] {
  const isListener = ({ type, command }: EntryPoint) => Number(type === "worker" && !command);
  return projects.flatMap(({ entryPoints }) => entryPoints).filter(({ type }) => type !== "cli")
    .sort((a, b) => isListener(a) - isListener(b))
    .map(({ file, type, command }) =>
      `Entry point (${type}): ${codeSpan(file)}${command ? `, started with ${codeSpan(command)}` : ""}.`
    );
}

function registryNote(endpoints: number): string | false {
  return endpoints > MAX_LISTED &&
    `The registry leaves out ${
      endpoints - MAX_LISTED
    } of these ${endpoints} endpoints, and shares its ${MAX_LISTED} places among the resources.`;
}

/** The models of which more is known than a name, which the table of stores has. The most related come first. */
function glossary(models: Inventory["models"], quote: Quote): string[] {
  return [...new Map(models.map((it) => [it.name, it])).values()]
    .filter(({ description, relations }) => description || relations.length > 0)
    .sort((a, b) => b.relations.length - a.relations.length)
    .map(({ name, description, relations }) => {
      const said = description && inlineText(quote(description)).replace(/(?<![.!?…])$/, ".");
      const related = relations.length > 0 && `Related to ${codeList(relations.map(({ target }) => target), 5)}.`;
      return `${codeSpan(name)}: ${[said, related].filter(Boolean).join(" ")}`;
    });
}
