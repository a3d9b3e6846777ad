// The result of a scan. `schemas/inventory.schema.json` is generated from these types.

/** A place in the scanned folder. */
export interface Evidence {
  /** Relative to the scanned folder, with `/`. */
  file: string;
  /** Counted from 1. */
  line: number;
}

/**
 * Why a fact is not certain.
 * - `conditional`: it stands in a branch whose test is known only at run time.
 * - `assumed`: it uses the default of a setting or an environment variable, or a prefix that an API document gives.
 * - `partial`: a piece of its name could not be resolved, and is written `{?}`.
 * - `unmounted`: its router is attached to no application, so a prefix may be missing.
 * - `inferred`: only its shape, or an annotation for API documents, shows it. A prefix may be missing.
 * - `documented`: only an API document has it, since the code that serves it is generated or was not read.
 */
export type Doubt = "conditional" | "assumed" | "partial" | "unmounted" | "inferred" | "documented";

/** What every fact carries. */
export interface Fact {
  /**
   * The line that declares the fact, then the lines that led to it.
   * @minItems 1
   */
  evidence: Evidence[];
  /** Absent when the fact is certain. */
  uncertain?: Doubt[];
}

/** Everything that a scan found in a folder. */
export interface Inventory {
  schemaVersion: 1;
  name: string;
  /** Hash of the facts, without positions and file counts: equal in every clone. */
  contentHash: string;
  /** Absent where git does not track the folder. It is no part of `contentHash`. */
  source?: Source;
  files: FileEntry[];
  languages: LanguageShare[];
  projects: Project[];
  workspaces: Workspace[];
  technologies: Technology[];
  /** True where the scan left out schemas, effects and calls. */
  quick?: boolean;
  endpoints: Endpoint[];
  /** What `$ref` points to, by name. Absent in a quick scan, and in an inventory of the first release. */
  schemas?: Record<string, Schema>;
  /** Absent in a quick scan, and in an inventory of the first release. */
  calls?: Call[];
  models: DataModel[];
  events: MessageEvent[];
  envVars: EnvVar[];
  links: Link[];
  agentComponents: AgentComponent[];
  gaps: Gap[];
  /** What `merge` joins with other repositories. It is no part of `contentHash`, and absent in the first release. */
  ends?: Ends;
  /** One for each repository. They are no part of `contentHash`, and absent in the first release. */
  notes?: Notes[];
  /** Only in a merged inventory, where each path starts with one of their names. */
  repositories?: MergedRepository[];
}

/** What `find`, `explain` and `index` read in a folder beside its facts. */
export interface Notes {
  /** `.`, or in a merged inventory the repository's name. */
  project: string;
  words: FileWords[];
  /** The `owns` keywords that a person wrote into an index, and the file that has them. */
  owns: { project: string; keywords: string[]; file: string }[];
  sites: SiteGroup[];
  /** The folders that `index` takes for repositories. */
  folders: FolderNote[];
  /** Those of the settings. */
  corrections: string[];
}

/** The words of a README, of labels or of a source file. */
export interface FileWords {
  project: string;
  file: string;
  kind: "readme" | "label" | "file";
  /** Four characters of a hash for each stem, sorted. */
  stems: string;
}

/** The places of a file that are shaped like one kind of fact, and had one outcome. */
export interface SiteGroup {
  file: string;
  looksLike: "endpoint" | "mount" | "entity" | "message";
  state: "claimed" | "dismissed" | "degraded" | "gap";
  reason: string;
  /** The lines of each, as in `3 7-9`. */
  spans: string;
}

/** What an index says of a repository beside its facts. */
export interface FolderNote {
  /** The folder. */
  project: string;
  purpose?: string;
  /** The most frequent words of its README. The more often one is repeated, the higher it ranks. */
  keywords: string[];
  /** Its commands, where it is no project. */
  commands: Command[];
}

/** Sets of hashes, four characters each, by which a question finds the repositories that it concerns. */
export interface Lookup {
  /** The stems of its projects' names and `owns` keywords. */
  names: string;
  /** Those of its routes, models and events. */
  facts: string;
  /** All others. */
  words: string;
  /** The names that `impact` takes. */
  targets: string;
}

/** What a repository asks of others, and how others reach it. */
export interface Ends {
  names: ReachedName[];
  /** Those at which nothing in the repository answers. */
  addresses: EndAddress[];
  routes: ProxyRoute[];
  /** Requests that so little shows that they count only where an endpoint answers them. */
  guesses: Call[];
  /** The projects whose requests are sent by others: libraries, and folders that only hold projects. */
  passive: string[];
}

/** One way to reach a service or a store. */
export interface ReachedName {
  /**
   * `host`: a name that a deployment or a registry gives. `folder`: the name of a folder or a package, which counts only
   * where an address surely is one. `port`: on a developer's machine. `rpc`: a gRPC service. `namespace`: of Kubernetes.
   */
  kind: "host" | "folder" | "port" | "rpc" | "namespace";
  name: string;
  owner: { project?: string; technology?: string };
}

/** Where a call goes. */
export interface Address {
  host: string;
  port?: number;
  scheme?: string;
}

/** An address or a gRPC service that a project calls. */
export interface EndAddress extends Fact {
  project: string;
  /** The name of the service that calls, where `project` is an orchestrator that wires the call for it. */
  sender?: string;
  /** It has a port only on this machine. */
  address?: Address;
  rpc?: string;
  /** Where a client in code shows it. */
  protocol?: string;
  /** What the inventory's own link calls it. */
  outsideName?: string;
  /** The variable or the setting that holds it. */
  key?: string;
}

/** The requests that a gateway or a proxy passes on. One for `prefix + rest` goes to `forwardedAs + rest` at `address`. */
export interface ProxyRoute {
  /** The folder of the service that proxies. */
  project: string;
  /** The start of the paths that it matches, with `{name}` for any one segment; empty where it matches all. */
  prefix: string;
  /** What takes the prefix's place: the prefix itself where the path is kept. Absent where the rewrite is not understood. */
  forwardedAs?: string;
  address: Address;
  /** True for the proxy that a front end's development server runs. */
  isForDevelopment?: boolean;
  /** True for the entrance of a cluster, which is no service: a call through it links to what answers. */
  isEntrance?: boolean;
  /** The host under which an entrance takes requests. */
  host?: string;
  at: Evidence;
}

/** One repository of a merged inventory, with what it takes to merge it again. */
export interface MergedRepository {
  /** The first segment of its paths. */
  name: string;
  /** The fields of its own inventory that a merged one has only once. */
  own: { name: string; contentHash: string; source?: Source; quick?: boolean; languages: LanguageShare[]; ends?: Ends };
  /** False where its own inventory has no calls and schemas. */
  hasCalls: boolean;
  /** Its links before the merge, with their ends as its own inventory has them. */
  ownLinks: Link[];
  /** Its calls that other repositories answer, as they were before the merge. */
  ownCalls: Call[];
  /** Each merged and own name of the schemas that have a namesake in another repository. */
  ownSchemaNames: [string, string][];
  /** The repositories that it has a call, an event or a package in common with. */
  peers: string[];
  lookup: Lookup;
}

/** Where git says that the scanned folder comes from. */
export interface Source {
  /** The host and path of `origin`, else of the first remote, such as `github.com/acme/shop`. */
  remote?: string;
  /** The commit that was read; for a working tree its HEAD, whatever has been edited since. */
  commit?: string;
  /** The committer's date of that commit, in UTC. Of two inventories of a repository, `merge` keeps the later. */
  committed?: string;
  /** How many commits directly before it have no earlier date, where there are any. It orders those of one second. */
  follows?: number;
  /** The scanned folder's path in the repository, unless it is the root. */
  folder?: string;
}

/** What a file is for. Endpoints, models and events are read from `source` files, never from tests or copies. */
export type FileRole =
  | "source"
  | "test"
  | "manifest"
  | "lock"
  | "config"
  | "documentation"
  | "data"
  | "asset"
  | "generated"
  | "vendored";

/** A file that the scan saw. */
export interface FileEntry {
  path: string;
  language?: string;
  role: FileRole;
}

/** A language's share of the source and test files. */
export interface LanguageShare {
  name: string;
  files: number;
  percent: number;
  /** Files that configure the language, such as `tsconfig.json`. */
  configFiles: string[];
}

/** A folder with a manifest, an Nx `project.json`, or a container build of its own. */
export interface Project {
  /** `.` is the root. */
  path: string;
  name: string;
  description?: string;
  manifests: string[];
  /** The names under which other projects can depend on this one. */
  packages: { name: string; ecosystem: string }[];
  dependencies: Dependency[];
  entryPoints: EntryPoint[];
  runtimes: Runtime[];
  commands: Command[];
  images: Image[];
  ports: Port[];
  schedules: Schedule[];
  owners: string[];
}

/** A set of projects that one tool builds together. */
export interface Workspace extends Fact {
  /** Such as `pnpm`, `Nx` or `Maven`. */
  tool: string;
  path: string;
  /** Project paths. */
  members: string[];
}

/** A direct dependency. */
export interface Dependency extends Fact {
  name: string;
  /** As written in the manifest; absent when it gives none. */
  constraint?: string;
  /** The version in the lock file. Absent without one, for a stale entry, and for a package of the same workspace. */
  resolved?: string;
  /** In place of `resolved` where several versions are locked, as for different platforms. Oldest first. */
  resolvedVariants?: string[];
  scope: "runtime" | "development";
  /** `npm`, `jsr`, `pypi`, `maven`, `nuget`, `go`, `cargo`, `rubygems`, `composer`, `swift`, `pub` or `url`. */
  ecosystem: string;
  /** The name that the code imports it by, where the manifest renames it. */
  alias?: string;
  /** The optional group, extra or build configuration that declares it. */
  group?: string;
  extras?: string[];
  marker?: string;
}

/** A file where a program starts. */
export interface EntryPoint extends Fact {
  file: string;
  type: "server" | "cli" | "web" | "serverless" | "worker";
  command?: string;
}

/** A version of a language or a runtime that a project asks for. */
export interface Runtime extends Fact {
  name: string;
  constraint: string;
}

/** A script or a task that a project defines. */
export interface Command extends Fact {
  name: string;
  /** What to type, such as `npm run build`. */
  command: string;
  /** What that runs, where the definition is one line. */
  runs?: string;
}

/** A container image that a project builds on or runs. */
export interface Image extends Fact {
  name: string;
  tag?: string;
}

/** A port that a project exposes. */
export interface Port extends Fact {
  port: number;
}

/** Work that a project starts by the clock. */
export interface Schedule extends Fact, Acting {
  /** A cron expression, or an interval such as `every 30s`. */
  expression: string;
  handler?: string;
}

/** A framework, tool, store or service that a project uses. */
export interface Technology extends Fact {
  name: string;
  category: string;
  /** What it does, in a few words. */
  role: string;
  /** The constraint or tag as written. */
  version?: string;
  project: string;
}

/** Something that a project serves. */
export interface Endpoint extends Fact, Acting {
  protocol: "http" | "graphql" | "grpc" | "websocket";
  /** An HTTP verb or `ANY`; `QUERY`, `MUTATION` or `SUBSCRIPTION`; `RPC`; or `WS`. */
  method: string;
  /** The path with every prefix and `{name}` for parameters; a GraphQL field; or `Service/Method`. */
  path: string;
  project: string;
  /** The setting that puts a further prefix before `path` in a deployment. */
  base?: string;
  handler?: string;
  /** Where the handler is defined. */
  handlerAt?: Evidence;
  /** Middleware, guards and authorization annotations on the way to the handler, as written. */
  guards: string[];
  description?: string;
  deprecated?: boolean;
  /** The name of the request body's type. */
  body?: string;
  parameters: Parameter[];
  /** Absent where the endpoint was not seen to take a body. */
  request?: Body;
  /** Absent where none could be worked out. Those of middleware and of thrown errors are not listed. */
  responses?: Reply[];
  /** Absent in an inventory of the first release. */
  authentication?: Authentication;
}

/** What an endpoint, the consumer of an event or a scheduled job does. */
export interface Acting {
  /** Absent where its code is not known. Empty only where nothing is touched, unless there is `unfollowed`. */
  effects?: Effect[];
  /** The first few calls that could not be followed, and may have further effects. */
  unfollowed?: Evidence[];
}

/** Its evidence is the line that does it, then the calls that lead there from the handler. */
export interface Effect extends Fact {
  kind: "reads" | "writes" | "emits" | "calls";
  /** A model's name, an event's name, or a call's method and path. */
  target: string;
  /** Absent where whole rows are taken, or the columns are not known. */
  columns?: string[];
}

/** A request that code sends. Its evidence starts at the line that spells its path. */
export interface Call extends Fact {
  /** As an endpoint's. `ANY` where it is not known. */
  method: string;
  path: string;
  project: string;
  /** Where it is sent, if the code or the settings say. */
  host?: string;
  /** The variable or the setting that stands before `path` and has no known value; `?` where it has no name. */
  base?: string;
  /** The one that answers it. Absent where none in the scan does. */
  endpoint?: { project: string; method: string; path: string };
}

/** The body of a request. */
export interface Body {
  mediaType: string;
  required: boolean;
  schema: Schema;
}

/** A response. One without a media type has no body. */
export interface Reply {
  status: number;
  mediaType?: string;
  schema?: Schema;
}

/** Whether a request has to say who sends it. */
export interface Authentication {
  /** `none` only where all that lies on the way, and the handler, were understood. */
  state: "required" | "optional" | "none" | "unknown";
  /** What asks for credentials; for `none`, what opts out; for `unknown`, what was not understood. */
  by: string[];
}

export type JsonType = "string" | "integer" | "number" | "boolean" | "array" | "object" | "null";
export type Scalar = string | number | boolean | null;

/** JSON Schema 2020-12 of a value as it is on the wire. What a type inherits or embeds stands among its properties. */
export interface Schema {
  /** `#/schemas/` and a name. */
  $ref?: string;
  type?: JsonType | JsonType[];
  format?: string;
  description?: string;
  enum?: Scalar[];
  default?: Scalar;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema;
  items?: Schema;
  prefixItems?: Schema[];
  anyOf?: Schema[];
  readOnly?: boolean;
  writeOnly?: boolean;
  deprecated?: boolean;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  pattern?: string;
  /** Why the value could not be worked out. Beside `properties`, why there may be more of them. */
  "x-unknown"?: string;
  /** Where a named schema is declared. */
  "x-source"?: Evidence;
}

/** An input of an endpoint, under the name that a client sends. */
export interface Parameter {
  name: string;
  in: "path" | "query" | "header" | "cookie";
  /** As the code writes it. */
  type?: string;
  required: boolean;
  /** Its type on the wire, with its default. */
  schema?: Schema;
}

/** A stored entity, table or collection. */
export interface DataModel extends Fact {
  name: string;
  table?: string;
  project: string;
  description?: string;
  columns: Column[];
  relations: Relation[];
}

/** A stored field of a model. */
export interface Column {
  name: string;
  type?: string;
  primaryKey?: boolean;
  unique?: boolean;
  /** Absent when the source does not say. */
  nullable?: boolean;
  /** The model that this foreign key points to. */
  references?: string;
}

/** A model's tie to another. */
export interface Relation {
  name: string;
  kind: "one-to-one" | "one-to-many" | "many-to-one" | "many-to-many";
  /** The other model's name. */
  target: string;
}

/** A message that a project sends or listens for. */
export interface MessageEvent extends Fact, Acting {
  direction: "emits" | "consumes";
  /** Its value at run time: a topic, a routing key or queue, a message type or a task's name. */
  name: string;
  /** Such as `kafka`, `rabbitmq`, `nats`, `celery`, `socket.io` or `in-process`. */
  transport: string;
  project: string;
  handler?: string;
  /** Its payload. */
  schema?: Schema;
}

/** An environment variable that a project reads. Its value is never recorded. */
export interface EnvVar extends Fact {
  name: string;
  hasDefault: boolean;
  project: string;
}

/** A dependency between a project and another, a data store or an outside service. */
export interface Link extends Fact {
  /** A project's path, or the folder of a program within one or of a proxy's settings. */
  from: string;
  /** The same, or the name of what is outside the folder. */
  to: string;
  kind: "calls" | "event" | "imports" | "uses";
  /** What carries it: protocols, event names or package names. */
  via: string[];
}

/** A file that configures a coding agent. */
export interface AgentComponent {
  id: string;
  type: "agent" | "skill" | "command" | "hook" | "setting" | "mcp" | "sandbox" | "rule";
  name: string;
  path: string;
  category?: string;
  description?: string;
  tags: string[];
  tools: string[];
  dependencies: string[];
  /** The language model that it asks for. */
  model?: string;
  /** When a hook runs: on an event, for the tools that its matcher names. */
  triggers?: { event: string; matcher?: string }[];
}

/** A kind of fact that a gap can hide. */
export type AffectedKind =
  | "endpoints"
  | "schemas"
  | "calls"
  | "models"
  | "events"
  | "schedules"
  | "links"
  | "dependencies"
  | "envVars"
  | "agentComponents";

/** Something that was skipped, unreadable, unresolved or cut by a limit. */
export interface Gap {
  /** Such as `unreadable`, `syntax`, `limit`, `unresolved` or `unsupported`. */
  kind: string;
  message: string;
  /** One sentence that says what would close it. An inventory of the first release has none. */
  remedy?: string;
  /** The kinds of fact that may be missing because of it. Absent means any kind; empty means none of these. */
  affects?: AffectedKind[];
  /** Whether the setting `acceptedGaps` names it, so that it does not fail `--strict`. */
  accepted?: boolean;
  /** How many routes, declarations or places it costs, where that is more than one. */
  count?: number;
  file?: string;
  line?: number;
  /** Each line of the file that has the same cause, where there are several. `line` is the first. */
  lines?: number[];
}
