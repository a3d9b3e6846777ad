// GraphQL schemas that are written in SDL, in files or in the strings that a server is given.
import type { DocumentNode } from "npm:graphql@16.11.0/language/ast.js";
import { folderOf, joinPath } from "../../folder/paths.ts";
import type { Lessons } from "../../folder/settings/lessons.ts";
import { withoutComments } from "../../folder/tree/code_text.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { lineFinder } from "../../formats/lines.ts";
import { groupBy } from "../../inventory/group_by.ts";
import { withoutQuotedInput } from "../../inventory/credentials.ts";
import { capped } from "../../inventory/guard.ts";
import { orExclude } from "../../inventory/remedies.ts";
import type { Endpoint, Evidence, Technology } from "../../inventory/types.ts";
import { ownFilesNamed } from "../../projects/own_files.ts";
import type { ProjectMap } from "../../projects/project_map.ts";
import { isForDevelopment } from "../../projects/technologies/detect.ts";
import type { Findings } from "../findings.ts";
import { authenticationOfField, guardsAmong } from "./graphql_directives.ts";
import { GraphqlTypes, isDeprecated, lineOf, summaryOf } from "./graphql_types.ts";

/** Servers that take their schema as SDL. A project with none of them holds only a client's copy. */
const SDL_SERVERS = [
  "Apollo Server",
  "GraphQL Yoga",
  "Mercurius",
  "Ariadne",
  "gqlgen",
  "Spring for GraphQL",
  "Netflix DGS",
  "Lighthouse",
];
const SDL_LIBRARY =
  /^(express-graphql|graphql-http|@nestjs\/graphql|@graphql-tools\/schema|com\.graphql-java.*|github\.com\/graph-gophers\/.*)$/;
const DECLARES_TYPES = /\b(type|schema)\b[^{}]{0,200}\{/;
const MAX_TOKENS = 500_000;
/** Enough of a schema to find it by. */
const OPENING_LENGTH = 120;

/** SDL that a project serves. `at` is the text's first line. */
type Schema = Findings["graphqlSchemas"][number];

interface Parsed {
  document: DocumentNode;
  at: Evidence;
}

interface GraphqlInput {
  tree: Tree;
  map: ProjectMap;
  technologies: Technology[];
  lessons: Lessons;
  findings: Findings;
  quick: boolean;
}

/** Adds the queries, mutations and subscriptions of each project that serves a schema. */
export async function readGraphql(input: GraphqlInput): Promise<void> {
  const { tree, map, technologies, findings } = input;
  const servers = technologies.filter(({ name }) => SDL_SERVERS.includes(name));
  // A library that builds the schema from code has an adapter, or a gap of its own.
  const builders = technologies.filter(({ role }) => role.startsWith("Code-first GraphQL"));
  const fields = findings.endpoints.filter(({ protocol }) => protocol === "graphql");
  const inCode = new Set([...builders, ...fields, ...findings.graphqlSchemas].map(({ project }) => project));
  const schemas = [
    ...schemasInFiles(tree, map, servers, inCode),
    ...findings.graphqlSchemas.map((it) => ({ ...it, at: whereWritten(tree, it.project, it.text, it.at) })),
  ].filter(({ text }) => DECLARES_TYPES.test(text));
  for (const [project, own] of groupBy(schemas, (schema) => schema.project)) {
    findings.endpoints.push(...rootFields(await parseAll(tree, own), project, input));
  }
  if (builders.length > 0 || findings.endpoints.some(({ protocol }) => protocol === "graphql")) return;
  for (const { name, evidence } of servers.filter((it) => !isForDevelopment(it, map))) {
    const message = `No schema was found for ${name}, so its operations are not listed`;
    const remedy = "Commit the server's schema as a .graphql file in this project.";
    tree.gap({ kind: "unresolved", message, remedy, affects: ["endpoints"], ...evidence[0] });
  }
}

/** A server with no schema in its own files or code takes the files of the tree's packages that it depends on. */
function schemasInFiles(tree: Tree, map: ProjectMap, servers: Technology[], inCode: Set<string>): Schema[] {
  const files = groupBy(ownFilesNamed(tree, /\.(graphqls?|gql)$/), map.projectOf);
  const serves = (project: string) =>
    servers.some((it) => it.project === project) ||
    map.visibleDependencies(project).some(({ name }) => SDL_LIBRARY.test(name));
  const packages = map.projects.filter(({ path }) => files.has(path) && !serves(path));
  const borrowed = (project: string) =>
    packages.filter(({ name }) => map.visibleDependencies(project).some((it) => it.name === name))
      .flatMap(({ path }) => files.get(path)!);
  const projects = new Set([...[...files.keys()].filter(serves), ...servers.map(({ project }) => project)]);
  return [...projects].flatMap((project) =>
    (listedSchemas(tree, project) ?? files.get(project) ?? (inCode.has(project) ? [] : borrowed(project)))
      .map((file) => ({ text: tree.text(file) ?? "", project, at: { file, line: 1 } }))
  );
}

async function parseAll(tree: Tree, schemas: Schema[]): Promise<Parsed[]> {
  const parse = await graphqlParser();
  return schemas.flatMap(({ text, at }) => {
    try {
      return { document: parse(text, { maxTokens: MAX_TOKENS }), at };
    } catch (error) {
      const { message, locations } = error as Error & { locations?: { line: number }[] };
      const line = at.line + (locations?.[0]?.line ?? 1) - 1;
      tree.gap({
        kind: "syntax",
        message: `Invalid GraphQL: ${capped(withoutQuotedInput(message))}`,
        remedy: orExclude("Mend the schema", at.file),
        affects: ["endpoints"],
        file: at.file,
        line,
      });
      return [];
    }
  });
}

/** The files that gqlgen's settings name as the schema. */
function listedSchemas(tree: Tree, project: string): string[] | undefined {
  const settings = tree.filesIn(project).find(({ path }) => /(^|\/)\.?gqlgen\.ya?ml$/.test(path))?.path;
  const globs = settings ? tree.data(settings).get("schema").texts : [];
  return globs.length > 0
    ? globs.flatMap((glob) => tree.glob(joinPath(folderOf(settings!), glob))).map(({ path }) => path)
    : undefined;
}

function rootFields(
  documents: Parsed[],
  project: string,
  { findings: { resolvers, schemas }, lessons, quick }: GraphqlInput,
): Endpoint[] {
  const definitions = documents.flatMap(({ document, at }) =>
    document.definitions.map((definition) => ({ definition, at }))
  );
  const renamed = definitions.flatMap(({ definition }) =>
    "operationTypes" in definition ? definition.operationTypes ?? [] : []
  );
  const roots = new Map(
    ["Query", "Mutation", "Subscription"].map((name) => [
      renamed.find(({ operation }) => operation === name.toLowerCase())?.type.name.value ?? name,
      name.toUpperCase(),
    ]),
  );
  const answers = new Map(
    resolvers.filter((it) => it.project === project).map((it) => [`${it.method} ${it.field}`, it]),
  );
  const types = quick ? undefined : new GraphqlTypes(definitions, project, schemas);
  return definitions.flatMap(({ definition, at }) => {
    if (definition.kind !== "ObjectTypeDefinition" && definition.kind !== "ObjectTypeExtension") return [];
    const method = roots.get(definition.name.value);
    if (!method) return [];
    return (definition.fields ?? []).filter(({ name }) => !name.value.startsWith("_")).map((field): Endpoint => {
      const resolver = answers.get(`${method} ${field.name.value}`);
      const directives = [...definition.directives ?? [], ...field.directives ?? []];
      return {
        protocol: "graphql",
        method,
        path: field.name.value,
        project,
        handler: resolver?.handler,
        handlerAt: resolver?.at,
        description: summaryOf(field),
        deprecated: isDeprecated(field.directives),
        guards: [...new Set([...guardsAmong(directives, lessons), ...resolver?.guards ?? []])],
        parameters: [],
        ...types?.contractOf(field),
        authentication: authenticationOfField(directives, resolver?.authentication, lessons),
        evidence: [lineOf(field.name, at)],
      };
    });
  });
}

/** A schema in a string is known by the place that uses it, but its lines count from where it is written. */
function whereWritten(tree: Tree, project: string, schema: string, usedAt: Evidence): Evidence {
  const opening = schema.slice(0, OPENING_LENGTH);
  if (!opening) return usedAt;
  const sources = tree.filesBelow(project).filter(({ role }) => role === "source").map(({ path }) => path);
  for (const file of [usedAt.file, ...sources]) {
    const text = tree.text(file, { quietly: true }) ?? "";
    const offset = text.includes(opening) ? offsetInCode(text, withoutComments(text, file), opening) : -1;
    if (offset >= 0) return { file, line: lineFinder(text)(offset) };
  }
  return usedAt;
}

/** Where a piece of text first stands that a comment does not hold whole. */
function offsetInCode(text: string, code: string, piece: string): number {
  let offset = text.indexOf(piece);
  while (offset >= 0 && code.slice(offset, offset + piece.length).trim() === "") {
    offset = text.indexOf(piece, offset + piece.length);
  }
  return offset;
}

/** The parser is loaded only for a tree that needs it. */
export async function graphqlParser(): Promise<(text: string, options?: { maxTokens?: number }) => DocumentNode> {
  return (await import("npm:graphql@16.11.0/language/parser.mjs")).parse;
}
