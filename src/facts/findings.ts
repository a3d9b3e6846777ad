// What the evaluator and the readers hand to the last steps of a scan, which merge and join it.
import type { Migration, SchemaChange } from "../code/adapter/facts.ts";
import type { DataModel, Endpoint, Evidence, Fact, MessageEvent, Schedule } from "../inventory/types.ts";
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
  /** The gRPC service that a stub calls, without its package. */
  service?: string;
}

/** Code that answers a field of a GraphQL schema which is written in SDL. */
export interface Resolver {
  project: string;
  /** `QUERY`, `MUTATION` or `SUBSCRIPTION`. */
  method: string;
  field: string;
  handler: string;
  guards: string[];
  at: Evidence;
}

/** A name that an orchestrator written in code, such as an Aspire host, gives to a project. */
export interface ServiceName {
  name: string;
  /** The project's path, or its name where the code gives only that. */
  project: string;
  at: Evidence;
}

export class Findings {
  readonly endpoints: Endpoint[] = [];
  /** Entities that an ORM maps. */
  readonly entities: (DataModel & { columnsInMigrations?: boolean })[] = [];
  readonly migrations: MigrationStep[] = [];
  readonly events: MessageEvent[] = [];
  readonly schedules: (Schedule & { project: string })[] = [];
  readonly requests: OutgoingRequest[] = [];
  readonly serviceNames: ServiceName[] = [];
  /** GraphQL SDL in strings that a server is given. `at` is the text's first line. */
  readonly graphqlSchemas: { text: string; project: string; at: Evidence }[] = [];
  readonly resolvers: Resolver[] = [];
  readonly sites: AccountedSite[] = [];
}
