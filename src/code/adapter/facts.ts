// What an adapter can report.
import type { Column, Evidence, Relation, Schema } from "../../inventory/types.ts";
import type { Text } from "../ir/text.ts";
import type { Context } from "./adapter.ts";
import type { Contract, Guard, Input, Inputs, Schemas } from "./contract.ts";
import type { Loss } from "./losses.ts";
import type { Declaration, Operand } from "./views.ts";

/** How a framework writes and joins paths. */
export interface PathSyntax {
  /** A piece of a path with its parameters as `{name}`. A piece with optional parts gives each form. */
  convert(piece: string): string | string[];
  /** True where pieces are put together as they are, with no slash between them. */
  concatenates?: boolean;
  /** Set where `/a/` is another path than `/a`. With `ofOwnPath`, a route of only `/` is served at its bare prefix. */
  keepsSlash?: "always" | "ofOwnPath";
}

/** A node in the tree of routes. */
export interface Router {
  /** Stands before all that is added to it or mounted on it. */
  prefixes: Text[];
  /** Whether requests arrive here, unless it is mounted on another. */
  isApp: boolean;
}

/** One declaration of a route. */
export interface Route extends Contract {
  /** HTTP verbs in upper case, `ANY` or `WS`. */
  verbs: string[];
  paths: Text[];
  site: Evidence;
  /** The function, or only its name. */
  handler?: Declaration | string;
  guards?: Guard[];
  /** Where absent, the handler's documentation or its name gives it. */
  description?: string;
  deprecated?: boolean;
  /** Asked only of routes that are reported. It is given the names of the path's parameters. */
  inputs?(pathParameters: string[]): Inputs;
}

/** What a mount, a group or a middleware adds to the routes below it. */
export interface Passage {
  /** The only verbs that it lets through. */
  verbs?: string[];
  guards?: Guard[];
  parameters?: Input[];
}

/** The tree of routes, which is flattened into endpoints at the end. */
export interface Routes {
  /** The router's endpoints belong to the project of `site`, where it is an application. */
  router(syntax: PathSyntax, options?: Partial<Router> & { site?: Evidence }): Router;
  /** A new router, mounted on a parent. */
  group(parent: Router, prefixes: Text[], passage?: Passage & { site?: Evidence }): Router;
  mount(parent: Router, prefixes: Text[], child: Router, passage?: Passage & { site?: Evidence }): void;
  /** Applies to what is added later, or with `toAll` also earlier; with `under`, only to paths that start so. */
  use(router: Router, passage: Passage & { under?: Text[]; toAll?: boolean }): void;
  /** Gives the route back, so that a later call in a chain can change it. */
  add(router: Router, route: Route): Route;
}

/** A class or a definition that maps a table or a collection. */
export interface Entity {
  name: string;
  table?: string;
  site: Evidence;
  description?: string;
  columns: Column[];
  relations?: Relation[];
  /** True where the columns are in the migrations, and the class names at most some of them. */
  columnsInMigrations?: boolean;
}

/** Stands in a step for a name that is computed. */
export const UNKNOWN_NAME = "?";

/** One step of a migration. Names are those of the database. */
export type SchemaChange =
  | { action: "create-table"; table: string; columns: Column[] }
  | { action: "drop-table"; table: string }
  | { action: "rename-table"; table: string; to: string }
  | { action: "add-column"; table: string; column: Column }
  /** Sets the properties that `column` has, and keeps the others. */
  | { action: "change-column"; table: string; column: Column }
  | { action: "drop-column"; table: string; name: string }
  | { action: "rename-column"; table: string; name: string; to: string }
  /** Statements written in code, such as a migration's raw query. */
  | { action: "sql"; text: string }
  /** Makes a table, or with `name` a column, as its entity has it. */
  | { action: "restore"; table: string; name?: string }
  /** A step that could not be read, and may do anything. */
  | { action: "unread" }
  /** The ORM makes the tables that its entities lack, and with `addsColumns` their columns too. */
  | { action: "follow-entities"; addsColumns: boolean };

/** A migration whose tool gives the order. Its steps are replayed as they are reported, after all others. */
export interface Migration {
  file: string;
  /** True where the migrations that only add were not read. */
  isExcerpt?: boolean;
}

/** A message that is sent or listened for. */
export interface Message {
  transport: string;
  names: Text[];
  handler?: Declaration;
  payload?(cx: Context): Schema | undefined;
  /** The current call, unless given. */
  site?: Evidence;
}

/** The kinds of fact. */
export interface Facts {
  readonly routes: Routes;
  readonly schemas: Schemas;
  /** A field of a GraphQL root type that code declares. */
  graphqlField(field: Omit<Route, "paths" | "verbs"> & { method: string; name: string }): void;
  /** SDL that a server is given. */
  graphqlSchema(text: Operand): void;
  /** Code that answers a field of a schema in SDL. */
  resolver(method: string, field: string, handler: Declaration, guards?: Guard[]): void;
  /** A method that answers the operation of its name, if a server is generated from an API document which has one. */
  operationHandler(method: Declaration): void;
  /** Says why a place that looks like a fact is none. The reason ends the sentence "It gives no fact, because…". */
  dismiss(site: Evidence, reason: string): void;
  /** Reports what could not be worked out. */
  gap(loss: Loss, message: string, site: Evidence): void;
  entity(entity: Entity): void;
  /** A step of a migration that is written in code. */
  migrate(change: SchemaChange, site: Evidence, migration?: Migration): void;
  emits(message: Message): void;
  consumes(message: Message): void;
  schedule(expressions: Text[], handler: string | undefined, site: Evidence): void;
  /** A call to another service, by its address or its name. An orchestrator names the caller in `from`. */
  request(
    request: { protocol: "http" | "tcp"; addresses: Text[]; site?: Evidence; from?: string; method?: string },
  ): void;
  /** The name under which an orchestrator runs a project. */
  serviceName(name: string, project: string, site: Evidence): void;
}
