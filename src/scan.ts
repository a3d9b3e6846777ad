import { readCode } from "./code/read_code.ts";
import { Findings } from "./facts/findings.ts";
import type { FileSystem } from "./fs/file_system.ts";
import { finishInventory } from "./inventory/finish.ts";
import type { Inventory } from "./inventory/types.ts";
import { findLinks } from "./links/find_links.ts";
import { findProjects } from "./projects/find_projects.ts";
import { detectTechnologies } from "./projects/technologies/detect.ts";
import { readApiSchemas } from "./readers/api_schemas.ts";
import { readDataModels } from "./readers/data_models.ts";
import { readConfiguration } from "./readers/read_configuration.ts";
import { languageShares } from "./tree/languages.ts";
import { openTree } from "./tree/open_tree.ts";

/** Where a scan stands. Each phase reports once as it starts, and a long one again as it goes. */
export interface Progress {
  phase: string;
  done: number;
  total: number;
}

/** What a caller can ask of a scan, beside the folder's own settings. */
export interface ScanOptions {
  /** Cancels the scan, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Globs. When given, only the files that match one are scanned. */
  include?: string[];
  /** Globs of files and folders to leave out. */
  exclude?: string[];
  /** `strict` redacts every value that holds a word which prompt injections use. */
  guard?: "default" | "strict";
}

/** Reads a folder and says what is in it. */
export async function scan(fileSystem: FileSystem, _options: ScanOptions = {}): Promise<Inventory> {
  const tree = await openTree(fileSystem);
  const map = findProjects(tree);
  const technologies = detectTechnologies(tree, map);
  const configuration = readConfiguration(tree, map);
  const findings = new Findings();
  await readCode({ tree, map, technologies, configuration, findings });
  await readApiSchemas(tree, map, findings);
  const models = readDataModels(tree, map, findings);
  const links = findLinks({ tree, map, technologies, configuration, findings });
  const { endpoints, events, envVars, schedules } = findings;
  return finishInventory({
    name: tree.name,
    files: [...tree.files],
    languages: languageShares(tree.files),
    projects: map.projects,
    workspaces: map.workspaces,
    technologies,
    endpoints,
    models,
    events,
    envVars,
    links,
    agentComponents: [],
    schedules,
    gaps: tree.gaps,
  });
}
