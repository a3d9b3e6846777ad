// The types of `types.ts` as a check at run time. The compiler fails when a required field is missing here.
import * as v from "npm:valibot@1.6.0";
import type { Inventory, Schema } from "./types.ts";

const text = v.string();
const texts = v.array(text);
const maybeText = v.optional(text);
const maybeFlag = v.optional(v.boolean());
const place = v.object({ file: text, line: v.number() });

function listOf<Entries extends v.ObjectEntries>(entries: Entries) {
  return v.array(v.object(entries));
}

function factsOf<Entries extends v.ObjectEntries>(entries: Entries) {
  return listOf({
    ...entries,
    evidence: v.pipe(v.array(place), v.nonEmpty()),
    uncertain: v.optional(
      v.array(v.picklist(["conditional", "assumed", "partial", "unmounted", "inferred", "documented"])),
    ),
  });
}

const jsonType = v.picklist(["string", "integer", "number", "boolean", "array", "object", "null"]);
const schema: v.GenericSchema<Schema> = v.lazy(() => schemaObject);
const maybeSchema = v.optional(schema);
const schemaObject = v.object({
  $ref: maybeText,
  type: v.optional(v.union([jsonType, v.array(jsonType)])),
  format: maybeText,
  description: maybeText,
  enum: v.optional(v.array(v.nullable(v.union([text, v.number(), v.boolean()])))),
  properties: v.optional(v.record(text, schema)),
  required: v.optional(texts),
  additionalProperties: maybeSchema,
  items: maybeSchema,
  prefixItems: v.optional(v.array(schema)),
  anyOf: v.optional(v.array(schema)),
  "x-unknown": maybeText,
  "x-source": v.optional(place),
});

const acting = {
  effects: v.optional(
    factsOf({ kind: v.picklist(["reads", "writes", "emits", "calls"]), target: text, columns: v.optional(texts) }),
  ),
  unfollowed: v.optional(v.array(place)),
};

const calls = factsOf({
  method: text,
  path: text,
  project: text,
  host: maybeText,
  base: maybeText,
  endpoint: v.optional(v.object({ project: text, method: text, path: text })),
});

const commands = factsOf({ name: text, command: text, runs: maybeText });

const projects = listOf({
  path: text,
  name: text,
  description: maybeText,
  manifests: texts,
  packages: listOf({ name: text, ecosystem: text }),
  dependencies: factsOf({
    name: text,
    constraint: maybeText,
    resolved: maybeText,
    resolvedVariants: v.optional(texts),
    scope: v.picklist(["runtime", "development"]),
    ecosystem: text,
    alias: maybeText,
    group: maybeText,
    extras: v.optional(texts),
    marker: maybeText,
  }),
  entryPoints: factsOf({
    file: text,
    type: v.picklist(["server", "cli", "web", "serverless", "worker"]),
    command: maybeText,
  }),
  runtimes: factsOf({ name: text, constraint: text }),
  commands,
  images: factsOf({ name: text, tag: maybeText }),
  ports: factsOf({ port: v.number() }),
  schedules: factsOf({ ...acting, expression: text, handler: maybeText }),
  owners: texts,
});

const endpoints = factsOf({
  ...acting,
  protocol: v.picklist(["http", "graphql", "grpc", "websocket"]),
  method: text,
  path: text,
  project: text,
  base: maybeText,
  handler: maybeText,
  handlerAt: v.optional(place),
  guards: texts,
  description: maybeText,
  deprecated: maybeFlag,
  body: maybeText,
  parameters: listOf({
    name: text,
    in: v.picklist(["path", "query", "header", "cookie"]),
    type: maybeText,
    required: v.boolean(),
    schema: maybeSchema,
  }),
  request: v.optional(v.object({ mediaType: text, required: v.boolean(), schema })),
  responses: v.optional(listOf({ status: v.number(), mediaType: maybeText, schema: maybeSchema })),
  authentication: v.optional(v.object({ state: v.picklist(["required", "optional", "none", "unknown"]), by: texts })),
});

const models = factsOf({
  name: text,
  table: maybeText,
  project: text,
  description: maybeText,
  columns: listOf({
    name: text,
    type: maybeText,
    primaryKey: maybeFlag,
    unique: maybeFlag,
    nullable: maybeFlag,
    references: maybeText,
  }),
  relations: listOf({
    name: text,
    kind: v.picklist(["one-to-one", "one-to-many", "many-to-one", "many-to-many"]),
    target: text,
  }),
});

const ROLES = [
  "source",
  "test",
  "manifest",
  "lock",
  "config",
  "documentation",
  "data",
  "asset",
  "generated",
  "vendored",
] as const;

const AFFECTED_KINDS = [
  "endpoints",
  "schemas",
  "calls",
  "models",
  "events",
  "schedules",
  "links",
  "dependencies",
  "envVars",
  "agentComponents",
] as const;

const source = v.object({
  remote: maybeText,
  commit: maybeText,
  committed: maybeText,
  follows: v.optional(v.number()),
  folder: maybeText,
});
const languages = listOf({ name: text, files: v.number(), percent: v.number(), configFiles: texts });
const links = factsOf({ from: text, to: text, kind: v.picklist(["calls", "event", "imports", "uses"]), via: texts });
const address = v.object({ host: text, port: v.optional(v.number()), scheme: maybeText });

const ends = v.object({
  names: listOf({
    kind: v.picklist(["host", "folder", "port", "rpc", "namespace"]),
    name: text,
    owner: v.object({ project: maybeText, technology: maybeText }),
  }),
  addresses: factsOf({
    project: text,
    address: v.optional(address),
    sender: maybeText,
    rpc: maybeText,
    protocol: maybeText,
    outsideName: maybeText,
    key: maybeText,
  }),
  routes: listOf({ project: text, prefix: text, forwardedAs: maybeText, address, host: maybeText, at: place }),
  guesses: calls,
  passive: texts,
});

const own = {
  name: text,
  contentHash: text,
  source: v.optional(source),
  quick: maybeFlag,
  languages,
  ends: v.optional(ends),
};

const repositories = listOf({
  name: text,
  own: v.object(own),
  hasCalls: v.boolean(),
  ownLinks: links,
  ownCalls: calls,
  ownSchemaNames: v.array(v.tuple([text, text])),
  peers: texts,
  lookup: v.object({ names: text, facts: text, words: text, targets: text }),
});

const notes = listOf({
  project: text,
  words: listOf({ project: text, file: text, kind: v.picklist(["readme", "label", "file"]), stems: text }),
  owns: listOf({ project: text, keywords: texts, file: text }),
  sites: listOf({
    file: text,
    looksLike: v.picklist(["endpoint", "mount", "entity", "message"]),
    state: v.picklist(["claimed", "dismissed", "degraded", "gap"]),
    reason: text,
    spans: text,
  }),
  folders: listOf({ project: text, purpose: maybeText, keywords: texts, commands }),
  corrections: texts,
});

const inventory: v.GenericSchema<Inventory> = v.object({
  schemaVersion: v.literal(1),
  ...own,
  notes: v.optional(notes),
  repositories: v.optional(repositories),
  files: listOf({ path: text, language: maybeText, role: v.picklist(ROLES) }),
  projects,
  workspaces: factsOf({ tool: text, path: text, members: texts }),
  technologies: factsOf({ name: text, category: text, role: text, version: maybeText, project: text }),
  endpoints,
  schemas: v.optional(v.record(text, schema)),
  calls: v.optional(calls),
  models,
  events: factsOf({
    ...acting,
    direction: v.picklist(["emits", "consumes"]),
    name: text,
    transport: text,
    project: text,
    handler: maybeText,
    schema: maybeSchema,
  }),
  envVars: factsOf({ name: text, hasDefault: v.boolean(), project: text }),
  links,
  agentComponents: listOf({
    id: text,
    type: v.picklist(["agent", "skill", "command", "hook", "setting", "mcp", "sandbox", "rule"]),
    name: text,
    path: text,
    category: maybeText,
    description: maybeText,
    tags: texts,
    tools: texts,
    dependencies: texts,
    model: maybeText,
    triggers: v.optional(listOf({ event: text, matcher: maybeText })),
  }),
  gaps: listOf({
    kind: text,
    message: text,
    remedy: maybeText,
    accepted: maybeFlag,
    count: v.optional(v.number()),
    lines: v.optional(v.array(v.number())),
    affects: v.optional(v.array(v.picklist(AFFECTED_KINDS))),
    file: maybeText,
    line: v.optional(v.number()),
  }),
});

/** The first field that keeps a value from being an Inventory, in words. Unknown fields are allowed. */
export function faultIn(value: unknown): string | undefined {
  const issue = v.safeParse(inventory, value, { abortEarly: true }).issues?.[0];
  if (!issue) return undefined;
  const problem = issue.input === undefined ? "is missing" : `should be ${issue.expected}`;
  return `"${v.getDotPath(issue)}" ${problem}`;
}
