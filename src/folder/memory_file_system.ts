import type { DirectoryEntry, FileSystem } from "./file_system.ts";
import { baseName, folderOf, joinPath } from "./paths.ts";

/**
 * A folder held in memory, from paths and their contents.
 *
 * ```ts
 * const folder = memoryFileSystem({ "src/app.py": "print('hello')" }, "shop");
 * ```
 */
export function memoryFileSystem(files: Record<string, string | Uint8Array>, name = "project"): FileSystem {
  const contents = new Map(Object.entries(files).map(([path, content]) => [joinPath(path), content]));
  const folders = new Map<string, DirectoryEntry[]>([[".", []]]);

  function addEntry(path: string, kind: DirectoryEntry["kind"]): void {
    const parent = folderOf(path);
    if (!folders.has(parent)) {
      folders.set(parent, []);
      addEntry(parent, "directory");
    }
    folders.get(parent)!.push({ name: baseName(path), kind });
  }
  for (const path of contents.keys()) addEntry(path, "file");

  function read(path: string): Uint8Array {
    const content = contents.get(path) ?? missing(path);
    return typeof content === "string" ? new TextEncoder().encode(content) : content;
  }

  return {
    name,
    list: (folder) => [...folders.get(folder) ?? missing(folder)],
    read,
    readRange: (path, offset, length) => read(path).subarray(offset, offset + length),
    stat: (path) => ({ size: read(path).length, modified: 0 }),
  };
}

function missing(path: string): never {
  throw new Error(`No such file or directory: ${path}`);
}
