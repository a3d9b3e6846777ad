import type { DirectoryEntry, FileSystem } from "../fs/file_system.ts";

/** A folder on disk, read with Deno's synchronous API. */
export function openFolder(path: string): FileSystem {
  const at = (relative: string) => `${path}/${relative}`;
  return {
    name: Deno.realPathSync(path).split(/[\\/]/).at(-1)!,
    list: (folder) => Array.from(Deno.readDirSync(at(folder)), (entry) => ({ name: entry.name, kind: kindOf(entry) })),
    read: (file) => Deno.readFileSync(at(file)),
    readRange: (file, offset, length) => Deno.readFileSync(at(file)).subarray(offset, offset + length),
    stat(file) {
      const { size, mtime } = Deno.statSync(at(file));
      return { size, modified: mtime?.getTime() ?? 0 };
    },
  };
}

function kindOf(entry: Deno.DirEntry): DirectoryEntry["kind"] {
  return entry.isSymlink ? "link" : entry.isFile ? "file" : entry.isDirectory ? "directory" : "other";
}
