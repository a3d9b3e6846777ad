// `schemas/registry.schema.json` is generated from these types. Its consumers refuse any other key.

/** The content of `.repo-orchestrator/registry.json`. */
export interface Registry {
  version: 1;
  /** @format date-time */
  generatedAt: string;
  /** @minItems 1 */
  repos: RegistryEntry[];
}

/** The lists that a registry entry shares with the frontmatter of its context file. */
export interface SharedLists {
  languages: string[];
  frameworks: string[];
  /** @maxItems 100 */
  owns: string[];
  /** @maxItems 100 */
  endpoints: string[];
  /** @maxItems 100 */
  emits: string[];
  /** @maxItems 100 */
  consumes: string[];
  dependsOn: string[];
  providesTo: string[];
}

/** One repository. */
export interface RegistryEntry extends SharedLists {
  /** @pattern ^[a-z0-9-]+$ */
  name: string;
  /** @pattern ^\./ */
  path: string;
  agentType: string;
  agentFile: string;
  contextFile: string;
  /** @pattern ^sha256:[0-9a-f]{64}$ */
  fingerprint: string;
  /** @format date-time */
  lastIndexed: string;
  userEdited: boolean;
}
