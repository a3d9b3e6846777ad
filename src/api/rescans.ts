import type { FileSystem } from "../folder/file_system.ts";
import { ScanMemory } from "../folder/recall.ts";
import { type Means, type Scan, type ScanOptions, scanTree } from "../scan.ts";

export type Rescan = (fileSystem: FileSystem, options: ScanOptions, means?: Means) => Promise<Scan>;

/** Makes a function that scans again and again, and keeps the work on each text that an edit did not touch. */
export function rescanner(): Rescan {
  const recall = new ScanMemory();
  let latest: Promise<unknown> = Promise.resolve();
  // One scan must not free the syntax trees that another is reading.
  return (fileSystem, options, means) => {
    const scan = latest.then(() => scanTree(fileSystem, options, { ...means, recall })).finally(() =>
      recall.forgetUnused()
    );
    latest = scan.catch(() => {});
    return scan;
  };
}
