// GraphQL schemas that are written in SDL, in files or in the strings that a server is given.
import type { DocumentNode } from "npm:graphql@16.11.0/language/ast.js";
import type { Findings } from "../facts/findings.ts";
import { lineFinder } from "../formats/lines.ts";
import { folderOf, joinPath } from "../fs/paths.ts";
import { groupBy } from "../inventory/group_by.ts";
import { capped } from "../inventory/guard.ts";
import type { Endpoint, Evidence, Technology } from "../inventory/types.ts";
import { ownFilesNamed } from "../projects/own_files.ts";
import type { ProjectMap } from "../projects/project_map.ts";
import type { Tree } from "../tree/tree.ts";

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

/** Adds the queries, mutations and subscriptions of each project that serves a schema. */
export async function readGraphql(
  tree: Tree,
  map: ProjectMap,
  technologies: Technology[],
  findings: Findings,
): Promise<void> {
  const servers = new Set(technologies.filter(({ name }) => SDL_SERVERS.includes(name)).map(({ project }) => project));
  const serves = (project: string) =>
    servers.has(project) || map.visibleDependencies(project).some(({ name }) => SDL_LIBRARY.test(name));
  const files = [...groupBy(ownFilesNamed(tree, /\.(graphqls?|gql)$/), map.projectOf)].filter(([project]) =>
    serves(project)
  )
    .flatMap(([project, own]) => listedSchemas(tree, project) ?? own);
  const schemas = [
    ...files.map((file) => ({ text: tree.text(file) ?? "", project: map.projectOf(file), at: { file, line: 1 } })),
    ...findings.graphqlSchemas.map((it) => ({ ...it, at: whereWritten(tree, it.project, it.text, it.at) })),
  ]
    .filter(({ text }) => DECLARES_TYPES.test(text));
  if (schemas.length === 0) return;
  // @ts-types="npm:graphql@16.11.0/language/parser.js"
  const { parse } = await import("npm:graphql@16.11.0/language/parser.mjs");
  for (const [project, own] of groupBy(schemas, (schema) => schema.project)) {
    const documents = own.flatMap(({ text, at }) => {
      try {
        return { document: parse(text, { maxTokens: MAX_TOKENS }), at };
      } catch (error) {
        const { message, locations } = error as Error & { locations?: { line: number }[] };
        tree.gap({
          kind: "syntax",
          message: `Invalid GraphQL: ${capped(message)}`,
          file: at.file,
          line: at.line + (locations?.[0]?.line ?? 1) - 1,
        });
        return [];
      }
    });
    findings.endpoints.push(...rootFields(documents, project, findings));
  }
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
  documents: { document: DocumentNode; at: Evidence }[],
  project: string,
  { resolvers }: Findings,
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
  return definitions.flatMap(({ definition, at }) => {
    if (definition.kind !== "ObjectTypeDefinition" && definition.kind !== "ObjectTypeExtension") return [];
    const method = roots.get(definition.name.value);
    return (method ? definition.fields ?? [] : []).filter(({ name }) => !name.value.startsWith("_")).map(
      (field): Endpoint => {
        const resolver = answers.get(`${method} ${field.name.value}`);
        const directives = field.directives?.map(({ name }) => name.value) ?? [];
        return {
          protocol: "graphql",
          method: method!,
          path: field.name.value,
          project,
          handler: resolver?.handler,
          handlerAt: resolver?.at,
          description: field.description &&
            capped(field.description.value.trim().split("\n\n")[0]!.replace(/\s+/g, " ")),
          deprecated: directives.includes("deprecated") || undefined,
          guards: [
            ...directives.filter((name) => /auth|role|permi|guard|scope|can/i.test(name)).map((name) => `@${name}`),
            ...resolver?.guards ?? [],
          ],
          parameters: [],
          evidence: [{ file: at.file, line: at.line + (field.name.loc?.startToken.line ?? 1) - 1 }],
        };
      },
    );
  });
}

/** A schema in a string is known by the place that uses it, but its lines count from where it is written. */
function whereWritten(tree: Tree, project: string, schema: string, usedAt: Evidence): Evidence {
  const opening = schema.slice(0, OPENING_LENGTH);
  const sources = tree.filesBelow(project).filter(({ role }) => role === "source").map(({ path }) => path);
  for (const file of [usedAt.file, ...sources]) {
    const text = tree.text(file, { quietly: true }) ?? "";
    const offset = text.indexOf(opening);
    if (offset >= 0) return { file, line: lineFinder(text)(offset) };
  }
  return usedAt;
}
