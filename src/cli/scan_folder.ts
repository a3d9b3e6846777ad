import type { Reading } from "../api/notes.ts";
import type { DocumentOptions } from "../api/options.ts";
import { openRevision } from "../api/revisions.ts";
import type { FileSystem } from "../folder/file_system.ts";
import { foldersUpFrom, relativeTo } from "../folder/paths.ts";
import { IGNORED_SETTINGS } from "../folder/settings/read_settings.ts";
import type { Host } from "../hosts/host.ts";
import { InputError } from "../inventory/input_error.ts";
import { REDACTION, sanitize } from "../inventory/sanitize.ts";
import type { Section } from "../inventory/sections.ts";
import type { Gap, Inventory } from "../inventory/types.ts";
import { type Progress, type Scan, scanTree } from "../scan.ts";
import type { ExitStatus, Invocation } from "./command.ts";
import { isSavedFile, SavedFile } from "./saved_file.ts";
import { showProgress, warn } from "./terminal.ts";

/** Opens a folder that the user named, as it is or as a revision has it, or says why it cannot be scanned. */
export async function openUserFolder(host: Host, folder: string, revision?: string): Promise<FileSystem> {
  const kind = host.kindOf(folder, { followLinks: true });
  if (revision !== undefined && kind === undefined) return await openFolderOfCommit(host, folder, revision);
  if (kind === undefined) throw new InputError(`There is no folder ${folder}.`);
  if (kind !== "directory") throw new InputError(`${folder} is not a folder.`);
  return revision === undefined ? host.openFolder(folder) : await openRevision(host.openFolder(folder), revision);
}

/** A folder that is not on disk: one of a bare repository, or one that was deleted since. */
function openFolderOfCommit(host: Host, folder: string, revision: string): Promise<FileSystem> {
  const path = host.resolve(folder).replaceAll("\\", "/");
  const onDisk = foldersUpFrom(path).find((it) => host.kindOf(it || "/", { followLinks: true }) === "directory")!;
  return openRevision(host.openFolder(onDisk || "/"), revision, relativeTo(path, onDisk));
}

/** What the flags of a scan, and `SOURCE_DATE_EPOCH`, ask for. */
export function optionsOf({ host, flags: { include, exclude, guard, quick } }: Invocation): DocumentOptions {
  const epoch = host.env("SOURCE_DATE_EPOCH");
  if (epoch && !/^\d{1,11}$/.test(epoch)) throw new InputError("SOURCE_DATE_EPOCH must be a number of seconds.");
  return {
    include,
    exclude,
    guard,
    quick,
    now: epoch ? new Date(Number(epoch) * 1000) : new Date(),
    onWarning: (message) => warn(host, message),
  };
}

/** One for each further core, or as many as `REPOSCAN_WORKERS` says. */
function workersOf({ host, workers }: Invocation): Invocation["workers"] {
  const count = host.env("REPOSCAN_WORKERS");
  if (count && !/^\d+$/.test(count)) throw new InputError("REPOSCAN_WORKERS must be a number, such as 0.");
  return count ? { ...workers, count: Number(count) } : workers;
}

/** Scans DIR, or another folder, with progress and warnings. */
export async function scanFolder(
  invocation: Invocation,
  folder = invocation.folder,
  revision = invocation.flags.ref,
): Promise<Scan & { fileSystem: FileSystem }> {
  const { host, isSaved } = invocation;
  const fileSystem = await openUserFolder(host, folder, revision);
  const onProgress = ({ phase, done, total }: Progress) =>
    showProgress(host, `Scanning: ${phase}${done > 0 ? ` ${done}` : ""}${total > 0 ? `/${total}` : ""}`);
  const means = { isSaved, workers: workersOf(invocation) };
  const scan = await scanTree(fileSystem, { ...optionsOf(invocation), onProgress }, means)
    .finally(() => showProgress(host, ""));
  for (const { kind, message, file } of scan.inventory.gaps) {
    if (kind === REDACTION || kind === IGNORED_SETTINGS) warn(host, file ? `${file}: ${message}` : message);
  }
  return { ...scan, fileSystem };
}

/** The same use of a command, which then does no work for schemas, effects and calls. */
export function quickly(invocation: Invocation): Invocation {
  return { ...invocation, flags: { ...invocation.flags, quick: true } };
}

/** The same use of a command, which then does no work for what only a saved inventory needs. */
export function unsaved(invocation: Invocation): Invocation {
  return { ...invocation, isSaved: false };
}

/** A scan of DIR, or of another folder; for a file, what it has saved. `sections` are all that is needed of a merged one. */
export async function read(invocation: Invocation, path = invocation.folder, sections?: Section[]): Promise<Reading> {
  const file = savedFileOf(invocation, path);
  return file ? { inventory: guarded(invocation, await file.whole(sections)) } : await scanFolder(invocation, path);
}

export async function readInventory(invocation: Invocation, path?: string, sections?: Section[]): Promise<Inventory> {
  return (await read(invocation, path, sections)).inventory;
}

/** The saved inventory that stands for DIR, if one does. */
export function savedFileOf({ host, flags, folder }: Invocation, path = folder): SavedFile | undefined {
  if (!isSavedFile(host, path)) return undefined;
  const flag = (["ref", "include", "exclude"] as const).find((it) => flags[it] !== undefined);
  // Of the two sides of a diff, the other may be a folder.
  if (flag && path === folder) {
    throw new InputError(`--${flag} chooses what is scanned, and ${path} is a saved inventory.`);
  }
  return new SavedFile(host, path);
}

/** What a saved inventory gave, as `--guard strict` would have had it. */
export function guarded<T>({ host, flags }: Invocation, facts: T): T {
  return flags.guard ? sanitize(facts, flags.guard, ({ message }) => warn(host, message)) : facts;
}

/** The exit status that `--strict` asks for. */
export function strictStatus({ host, flags }: Invocation, all: readonly Gap[]): ExitStatus {
  const gaps = all.filter(({ accepted }) => !accepted);
  if (!flags.strict || gaps.length === 0) return 0;
  host.stderr.write(
    `reposcan: --strict allows no gaps, and there are ${gaps.length} that the settings do not accept.\n`,
  );
  return 1;
}
