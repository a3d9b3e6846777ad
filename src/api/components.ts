import { type ComponentFilter, filterComponents } from "../answers/component_filter.ts";
import { readAgentComponents } from "../facts/agents/components.ts";
import type { FileSystem } from "../folder/file_system.ts";
import { type Changes, changesOf } from "../folder/git/history.ts";
import { findRepository, GitError } from "../folder/git/repository.ts";
import { joinPath } from "../folder/paths.ts";
import { Lessons } from "../folder/settings/lessons.ts";
import { sanitize } from "../inventory/sanitize.ts";
import type { AgentComponent, Gap, Inventory } from "../inventory/types.ts";
import { openWithSettings } from "../scan.ts";
import type { DocumentOptions } from "./options.ts";

const RECENT_DAYS = 30;
const NO_HISTORY = { last_updated: null, commit_count: 0, commit_frequency_30d: 0 };

/** An agent component, with what git's history says of its file. */
export interface ComponentWithHistory extends AgentComponent {
  /** The committer's date of the latest change; null outside git, and where a shallow clone does not reach it. */
  last_updated: string | null;
  commit_count: number;
  /** The commits of the last 30 days, divided by 30. */
  commit_frequency_30d: number;
}

/** The agents, skills, commands, hooks and rules in a folder, or in an inventory, which has no history. */
export async function components(
  fileSystem: FileSystem | Inventory,
  options: DocumentOptions & ComponentFilter = {},
): Promise<ComponentWithHistory[]> {
  return (await componentsAndGaps(fileSystem, options)).found;
}

/** Each gap is a warning too. A history that is cut or absent is only a warning, as a scan does not read it. */
export async function componentsAndGaps(
  fileSystem: FileSystem | Inventory,
  options: DocumentOptions & ComponentFilter,
): Promise<{ found: ComponentWithHistory[]; gaps: Gap[] }> {
  if ("schemaVersion" in fileSystem) {
    const found = filterComponents(fileSystem.agentComponents, options);
    return { found: found.map((it) => ({ ...it, ...NO_HISTORY })), gaps: [] };
  }
  const { now = new Date(), onWarning = () => {} } = options;
  const { tree, settings } = await openWithSettings(fileSystem, options);
  const found = filterComponents(await readAgentComponents(tree, fileSystem), options);
  const history = await historyOf(fileSystem, found.map(({ path }) => path), onWarning);
  const cut = found.filter(({ path }) => history(path)?.isCut).length;
  if (cut > 0) {
    onWarning(
      `This shallow clone cuts the history of ${cut} of ${found.length} components: they count only the commits that ` +
        "it shows, and have no date without one. Run `git fetch --unshallow`",
    );
  }
  const withHistory = found.map((it) => ({ ...it, ...summaryOf(history(it.path)?.times ?? [], now) }));
  const gaps: Gap[] = tree.gaps.filter(({ file }) => /\.(mdc?|json)$/.test(file ?? ""));
  const guarded = sanitize(withHistory, settings.guard ?? "default", (gap) => gaps.push(gap));
  for (const { message, file } of gaps) onWarning(`${file}: ${message}`);
  const lessons = new Lessons(settings);
  return { found: guarded, gaps: gaps.map((gap) => lessons.judged(gap)) };
}

/** `times` are those of a file's commits, in seconds. */
function summaryOf(times: number[], now: Date): Omit<ComponentWithHistory, keyof AgentComponent> {
  if (times.length === 0) return NO_HISTORY;
  const recent = times.filter((time) => time * 1000 >= now.getTime() - RECENT_DAYS * 86_400_000).length;
  const last = times.reduce((a, b) => Math.max(a, b), 0);
  return {
    last_updated: new Date(last * 1000).toISOString().replace(".000", ""),
    commit_count: times.length,
    commit_frequency_30d: Math.round(recent / RECENT_DAYS * 100) / 100,
  };
}

async function historyOf(
  fileSystem: FileSystem,
  paths: string[],
  warn: (message: string) => void,
): Promise<(path: string) => Changes | undefined> {
  const found = await findRepository(fileSystem);
  try {
    const changes = found && await changesOf(found.repository, paths.map((path) => joinPath(found.prefix, path)));
    return (path) => changes?.get(joinPath(found!.prefix, path));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    warn(`${error.message}, so the components have no history`);
    return () => undefined;
  }
}
