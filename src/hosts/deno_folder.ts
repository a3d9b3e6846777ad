import type { DirectoryEntry, FileSystem } from "../folder/file_system.ts";
import { InputError } from "../inventory/input_error.ts";
import { resolveFrom } from "./host.ts";

/** A folder on disk, read with Deno's synchronous API, which is three times as fast as the other. */
export function openFolder(path: string): FileSystem {
  const folder = findFolder(path);
  if (!folder) throw new InputError(`There is no readable folder ${path}.`);
  return folder;
}

function findFolder(path: string): FileSystem | undefined {
  let root: string;
  try {
    root = Deno.realPathSync(path);
  } catch {
    return undefined;
  }
  const at = (relative: string) => `${root}/${relative}`;
  return {
    name: root.split(/[\\/]/).at(-1)!,
    list: (folder) => Array.from(Deno.readDirSync(at(folder)), (entry) => ({ name: entry.name, kind: kindOf(entry) })),
    read: (file) => Deno.readFileSync(at(file)),
    readRange: (file, offset, length) => readRange(at(file), offset, length),
    stat(file) {
      const { size, mtime } = Deno.statSync(at(file));
      return { size, modified: mtime?.getTime() ?? 0 };
    },
    outside: (other) => mayRead(resolveFrom(root, other)) ? findFolder(resolveFrom(root, other)) : undefined,
  };
}

/** Asks without prompting: a caller may have allowed only the scanned folder. */
function mayRead(path: string): boolean {
  return Deno.permissions.querySync({ name: "read", path }).state === "granted";
}

/** Most files fit this, which saves asking for their size. */
const scratch = new Uint8Array(2 ** 18);

function readRange(path: string, offset: number, length: number): Uint8Array {
  const file = Deno.openSync(path);
  try {
    if (offset > 0) file.seekSync(offset, Deno.SeekMode.Start);
    const count = fill(file, length < scratch.length ? scratch.subarray(0, length) : scratch);
    if (count < scratch.length) return scratch.slice(0, count);
    const bytes = new Uint8Array(Math.max(count, Math.min(length, file.statSync().size - offset)));
    bytes.set(scratch);
    return bytes.subarray(0, count + fill(file, bytes.subarray(count)));
  } finally {
    file.close();
  }
}

function fill(file: Deno.FsFile, buffer: Uint8Array): number {
  let filled = 0;
  while (filled < buffer.length) {
    const count = file.readSync(filled === 0 ? buffer : buffer.subarray(filled));
    if (!count) break;
    filled += count;
  }
  return filled;
}

function kindOf(entry: Deno.DirEntry): DirectoryEntry["kind"] {
  return entry.isSymlink ? "link" : entry.isFile ? "file" : entry.isDirectory ? "directory" : "other";
}
