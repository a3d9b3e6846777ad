// What the evaluator and the readers hand to the last steps of a scan, which merge and join it.
import type { Migration, SchemaChange } from "../code/adapter/facts.ts";
import type { Call, DataModel, Endpoint, EnvVar, Evidence, Fact, MessageEvent, Schedule } from "../inventory/types.ts";
import { CallGraph, type PackedGraph } from "./effects/graph.ts";
import type { Definition, SchemaTable } from "./schemas/schema_table.ts";
import type { AccountedSite } from "./sites/outcome.ts";

/** A change and its place. Steps are replayed in the order of their files, then in the order found. */
export interface MigrationStep {
  change: SchemaChange;
  project: string;
  at: Evidence;
  migration?: Migration;
}

/** A piece of an address: text, a value from the environment or the settings, or something unknown. */
export type AddressPart = string | { variable: string; fallback?: string } | { unknown: true };

/** A call that leaves a project. */
export interface OutgoingRequest extends Fact {
  project: string;
  /** The service name of the caller, where an orchestrator in `project` wires the call for it. */
  from?: string;
  protocol: "http" | "grpc" | "websocket" | "tcp";
  /** A URL, `host:port`, or the name under which a service is discovered. Empty when only `service` is known. */
  address: AddressPart[];
  /** The verb, where the settings teach a whole request. */
  method?: string;
  /** The gRPC service that a stub calls, without its package. */
  service?: string;
}

/** A request in code. Once the calls are joined, it has its endpoint, and the guesses that nothing answers are gone. */
export interface FoundCall extends Call {
  /** The call that hands the path to a client or to a wrapper; for a declared client, its method. */
  sentAt: Evidence;
  /** True where so little shows a request that it counts only if an endpoint answers it. */
  isGuess?: boolean;
  /** The service that it goes to first: a gateway, or that of its endpoint. */
  reaches?: string;
}

/** Code that answers a field of a GraphQL schema which is written in SDL. */
export interface Resolver extends Pick<Endpoint, "authentication"> {
  project: string;
  /** `QUERY`, `MUTATION` or `SUBSCRIPTION`. */
  method: string;
  field: string;
  handler: string;
  guards: string[];
  at: Evidence;
}

/** A method that implements a generated interface, under the ID of an operation in an API document. */
export interface OperationHandler {
  project: string;
  name: string;
  /** The name with that of its class. */
  handler: string;
  at: Evidence;
}

/** A name that an orchestrator written in code, such as an Aspire host, gives to a project. */
export interface ServiceName {
  name: string;
  /** The project's path, or its name where the code gives only that. */
  project: string;
  at: Evidence;
}

/** A read of an environment variable. */
export type VariableRead = Omit<EnvVar, "project">;

/** A method that may answer an RPC. */
export interface RpcMethod {
  name: string;
  /** The names in the types of its parameters and its result. */
  types: string[];
  at: Evidence;
}

/** A place in code that serves or calls a gRPC service. */
export interface ServiceUse {
  role: "server" | "gateway" | "client";
  /** In lower case. */
  service: string;
  at: Evidence;
  /** The modules and files that its file names, with `/` between their parts. */
  imports: string[];
  /** Those of its project that are named after the service's RPCs. */
  methods: RpcMethod[];
}

/** The lists of `Findings`. */
type ListName = { [Name in keyof Findings]: Findings[Name] extends unknown[] ? Name : never }[keyof Findings];

/** Findings as plain data, which holds on to no syntax tree and can go to another thread. */
export interface PackedFindings extends Pick<Findings, "consumersAt"> {
  lists: [ListName, unknown[]][];
  definitions: [string, Definition][];
  graph: PackedGraph;
}

export class Findings {
  constructor(readonly schemas: SchemaTable) {}

  readonly endpoints: Endpoint[] = [];
  /** Entities that an ORM maps. */
  readonly entities: (DataModel & { columnsInMigrations?: boolean })[] = [];
  readonly migrations: MigrationStep[] = [];
  readonly events: MessageEvent[] = [];
  /** Where the handlers of those events are defined. */
  readonly consumersAt = new Map<MessageEvent, Evidence>();
  readonly graph = new CallGraph();
  readonly schedules: (Schedule & { project: string })[] = [];
  readonly requests: OutgoingRequest[] = [];
  calls: FoundCall[] = [];
  /** The guesses that nothing here answers. Another repository may. */
  guesses: FoundCall[] = [];
  readonly serviceNames: ServiceName[] = [];
  /** GraphQL SDL in strings that a server is given. `at` is the text's first line. */
  readonly graphqlSchemas: { text: string; project: string; at: Evidence }[] = [];
  readonly resolvers: Resolver[] = [];
  readonly operationHandlers: OperationHandler[] = [];
  readonly sites: AccountedSite[] = [];
  readonly variables: VariableRead[] = [];
  readonly serviceUses: ServiceUse[] = [];

  packed(): PackedFindings {
    return {
      lists: Object.entries(this).filter(([, it]) => Array.isArray(it)) as PackedFindings["lists"],
      consumersAt: this.consumersAt,
      definitions: [...this.schemas.definitions].map(([number, { build: _, ...built }]) => [number, built]),
      graph: this.graph.packed(),
    };
  }

  add({ lists, consumersAt, definitions, graph }: PackedFindings): void {
    for (const [name, items] of lists) for (const item of items) (this[name] as unknown[]).push(item);
    for (const [event, at] of consumersAt) this.consumersAt.set(event, at);
    for (const [number, definition] of definitions) this.schemas.definitions.set(number, definition);
    this.graph.join(graph);
  }
}
