// `schemas/context.schema.json` is generated from these types. Null means that the source does not say.

/** The content of `docs/context/context.json`. */
export interface ProjectContext {
  project_name: string;
  /** @format date-time */
  scanned_at: string;
  /** The `contentHash` of the scan behind it. A planned project has none. */
  content_hash: string | null;
  /** True where the project has no code yet, and this describes a plan. */
  planned: boolean;
  tech_stack: TechStack;
  file_structure: FileStructure;
  api_endpoints: ApiEndpoint[];
  /** The columns of each table. Where projects differ on a table, the last has its name, the others `name (project)`. */
  database_schema: Record<string, string[]>;
  /** Of each value that reposcan wrote. By them a later run tells its own values from a person's. */
  checksums?: string;
}

/** An endpoint. Its fields are in the notation of a type, where `?` marks what may be absent and `…` what is not known. */
export interface ApiEndpoint {
  method: string;
  path: string;
  description: string;
  /** Absent where only a correction or a person names the endpoint. */
  authentication?: "required" | "optional" | "none" | "unknown";
  /** Its query parameters. This and those below are absent where none was found. */
  query?: string;
  /** The request's body. */
  request?: string;
  /** The body of its first answer of success. */
  response?: string;
}

/** The technologies that fill each part of the system. */
export interface TechStack {
  frontend: {
    framework: string | null;
    version: string | null;
    language: string | null;
    state_management: string | null;
    css: string | null;
  };
  /** The back end with the most endpoints. */
  backend: {
    framework: string | null;
    version: string | null;
    language: string | null;
    version_required: string | null;
    orm: string | null;
    auth: string | null;
    others: { project: string; framework: string }[];
  };
  /** That back end's. `others` are the further engines that it can use. */
  database: { engine: string | null; version: string | null; migration_tool: string | null; others: string[] };
  /** Each project that runs, where there are several. */
  services?: Service[];
  /** What the user added. */
  additional: { name: string; purpose: string | null }[];
}

/** What one project of a system is built with. */
export interface Service {
  project: string;
  kind: "server" | "web" | "serverless" | "worker";
  language: string | null;
  framework: string | null;
  /** Databases, caches, search engines and object stores. */
  stores: string[];
  orm: string | null;
  auth: string | null;
}

/** Counts of what the code holds. */
export interface FileStructure {
  backend: {
    app: { routes: number; models: number; services: number };
    tests: { unit: number; integration: number; e2e: number };
  };
  frontend: { components: number; pages: number; hooks: number };
  /** For a planned project: the folders that its back end's conventions expect. */
  expected_layout?: string[];
}
