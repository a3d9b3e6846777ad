import { readAgentComponents } from "./facts/agents/components.ts";
import { settleAuthentication } from "./facts/authentication/last_word.ts";
import { joinCalls, listedCalls } from "./facts/calls/join_calls.ts";
import { readDataModels } from "./facts/data/data_models.ts";
import { settleEffects } from "./facts/effects/settle_effects.ts";
import { readGraphql } from "./facts/endpoints/graphql.ts";
import { readGrpc } from "./facts/endpoints/grpc.ts";
import { declaredServices } from "./facts/endpoints/protobuf.ts";
import { hearWitnesses } from "./facts/endpoints/witnesses/witnesses.ts";
import { readEnvironmentVariables } from "./facts/environment/environment.ts";
import { Findings } from "./facts/findings.ts";
import { readCode } from "./facts/from_code/read_code.ts";
import type { Experiment } from "./facts/from_code/read_language.ts";
import { reportUnsupportedLibraries } from "./facts/from_code/unsupported_libraries.ts";
import type { Effort } from "./facts/from_code/with_symbols.ts";
import type { Workers } from "./facts/from_code/workers/workers.ts";
import { findLinks, readSurroundings } from "./facts/links/find_links.ts";
import { nameSchemas } from "./facts/schemas/name_schemas.ts";
import { SchemaTable } from "./facts/schemas/schema_table.ts";
import type { AccountedSite } from "./facts/sites/outcome.ts";
import type { FileSystem } from "./folder/file_system.ts";
import { NO_RECALL, type Recall } from "./folder/recall.ts";
import { Lessons } from "./folder/settings/lessons.ts";
import { readSettings } from "./folder/settings/read_settings.ts";
import type { Settings } from "./folder/settings/types.ts";
import { languageShares } from "./folder/tree/languages.ts";
import { type Checkpoint, openTree } from "./folder/tree/open_tree.ts";
import type { Tree } from "./folder/tree/tree.ts";
import { withoutCredentials } from "./inventory/credentials.ts";
import { type Draft, finishInventory } from "./inventory/finish.ts";
import type { Inventory } from "./inventory/types.ts";
import { completeProjects } from "./projects/complete_projects.ts";
import { readConfiguration } from "./projects/configuration/read_configuration.ts";
import { findProjects } from "./projects/find_projects.ts";
import { withResolvedVersions } from "./projects/locks/resolve_versions.ts";
import type { ProjectMap } from "./projects/project_map.ts";
import { detectTechnologies } from "./projects/technologies/detect.ts";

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
  /** Leaves out schemas, effects and calls. */
  quick?: boolean;
  /** Is told of each setting that matches nothing, and by the documents of each value that is withheld. */
  onWarning?(message: string): void;
}

/** A scan's result, with the files and settings that it came from. */
export interface Scan {
  inventory: Inventory;
  tree: Tree;
  map: ProjectMap;
  settings: Settings;
  effort: Effort;
  /** What became of each place that is shaped like a fact. */
  sites: AccountedSite[];
}

/** What a host, or a test, adds to a caller's options. */
export interface Means extends Experiment {
  recall?: Recall;
  workers?: Workers;
  /** False where no work is to be done for what only a saved inventory needs. */
  isSaved?: boolean;
}

/** Scans, and keeps the texts for what quotes them. */
export async function scanTree(
  fileSystem: FileSystem,
  options: ScanOptions = {},
  { recall, workers, isSaved = true, ...experiment }: Means = {},
): Promise<Scan> {
  const checkpoint = checkpointFor(options);
  const { tree, settings } = await openWithSettings(fileSystem, options, recall);
  await checkpoint("reading manifests");
  const map = findProjects(tree);
  const technologies = detectTechnologies(tree, map);
  const { quick = false } = options;
  const lessons = new Lessons(settings);
  const configuration = readConfiguration(tree, map, lessons);
  const findings = new Findings(new SchemaTable((gap) => tree.gap(gap)));
  const known = { tree, map, technologies, configuration, lessons, findings, quick, services: declaredServices(tree) };
  const effort = await readCode({ ...known, ...experiment }, { settings, checkpoint, workers });
  await checkpoint("reading schemas");
  await readGraphql(known);
  readGrpc(known);
  const { closed } = hearWitnesses(tree, map, findings, quick ? undefined : findings.schemas);
  const models = readDataModels(tree, map, configuration, findings);
  reportUnsupportedLibraries(tree, map, models, findings.events);
  await checkpoint("joining facts");
  const surroundings = readSurroundings({ ...known, isSaved });
  if (!quick) await joinCalls(surroundings);
  if (!quick) settleEffects(findings, models, findings.calls, map);
  const { endpoints, events, schedules } = findings;
  const projects = completeProjects(tree, map, { technologies, configuration, endpoints, events, schedules });
  settleAuthentication(endpoints, technologies);
  const { links, ends } = findLinks(surroundings);
  const draft: Draft = {
    name: tree.name,
    source: tree.source,
    files: [...tree.files],
    languages: languageShares(tree.files),
    projects: await withResolvedVersions(tree, fileSystem, projects, map.workspaces),
    workspaces: map.workspaces,
    technologies,
    quick: quick || undefined,
    endpoints,
    schemas: quick ? undefined : nameSchemas({ endpoints, events }, findings.schemas.definitions),
    calls: quick ? undefined : listedCalls(findings.calls),
    models,
    events,
    envVars: readEnvironmentVariables(tree, map, findings),
    links,
    agentComponents: await readAgentComponents(tree, fileSystem),
    gaps: tree.gaps.filter((gap) => !closed.has(gap)),
    ends,
  };
  const inventory = await finishInventory(draft, settings.guard ?? "default", (gap) => lessons.judged(gap));
  for (const warning of lessons.warnings) options.onWarning?.(withoutCredentials(warning));
  return { inventory, tree, map, settings, effort, sites: findings.sites };
}

/** The files that count under the folder's settings and the caller's options. */
export async function openWithSettings(
  fileSystem: FileSystem,
  options: ScanOptions,
  recall = NO_RECALL,
): Promise<Pick<Scan, "tree" | "settings">> {
  const settings = withOptions(await readSettings(fileSystem), options);
  return { tree: await openTree(fileSystem, settings, checkpointFor(options), recall), settings };
}

function checkpointFor({ signal, onProgress }: ScanOptions): Checkpoint {
  let calls = 0;
  return (phase, done = 0, total = 0) => {
    onProgress?.({ phase, done, total });
    signal?.throwIfAborted();
    // A timer or an event can abort the signal only if the scan lets them run now and then.
    if (signal && ++calls % 64 === 0) return new Promise((resume) => setTimeout(resume));
  };
}

function withOptions(settings: Settings, { include, exclude = [], guard }: ScanOptions): Settings {
  return {
    ...settings,
    include: include?.length ? include : settings.include,
    exclude: [...settings.exclude ?? [], ...exclude],
    guard: guard ?? settings.guard,
  };
}
