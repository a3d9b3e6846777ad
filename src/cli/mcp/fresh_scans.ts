import type { Reading } from "../../api/notes.ts";
import type { Rescan } from "../../api/rescans.ts";
import type { FileSystem } from "../../folder/file_system.ts";
import { findRepository } from "../../folder/git/repository.ts";
import type { ScanOptions } from "../../scan.ts";

/**
 * Gives a scan of the folder as it is now. It scans again only when a folder that the last scan listed, or a file that
 * it read, has changed, which takes a small part of a scan's time to check.
 */
export function freshScans(fileSystem: FileSystem, options: ScanOptions, rescan: Rescan): () => Promise<Reading> {
  let scan: Reading | undefined;
  let seen = new Map<string, string>();

  function stateOf(path: string): string {
    try {
      // The real file systems answer at once.
      const { size, modified } = fileSystem.stat(path) as Awaited<ReturnType<FileSystem["stat"]>>;
      return `${size} ${modified}`;
    } catch {
      return "absent";
    }
  }

  const noting =
    <Rest extends unknown[], T>(access: (path: string, ...rest: Rest) => T) => (path: string, ...rest: Rest) => {
      if (!seen.has(path)) seen.set(path, stateOf(path));
      return access(path, ...rest);
    };
  const watched = {
    ...fileSystem,
    list: noting(fileSystem.list),
    read: noting(fileSystem.read),
    readRange: noting(fileSystem.readRange),
  };

  return async () => {
    if (scan && [...seen].every(([path, state]) => stateOf(path) === state)) return scan;
    [scan, seen] = [undefined, new Map()];
    return scan = { ...await rescan(watched, options), fileSystem };
  };
}

/** Gives a scan of the commit that a revision names now. It scans again only when that is another commit. */
export function freshCommitScans(
  open: () => Promise<FileSystem>,
  options: ScanOptions,
  rescan: Rescan,
): () => Promise<Reading> {
  let scan: Reading | undefined;
  return async () => {
    const folder = await open();
    const commit = (await findRepository(folder))?.repository.commit;
    if (scan && scan.inventory.source?.commit === commit) return scan;
    return scan = { ...await rescan(folder, options), fileSystem: folder };
  };
}

/** Gives a saved inventory as its file is now. */
export function freshReads(savedAt: () => Promise<number>, read: () => Promise<Reading>): () => Promise<Reading> {
  let last: { time: number; reading: Reading } | undefined;
  return async () => {
    const time = await savedAt();
    if (last?.time !== time) last = { time, reading: await read() };
    return last.reading;
  };
}
