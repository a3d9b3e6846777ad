import { decodeText } from "./decode_text.ts";
import type { DirectoryEntry, FileSystem } from "./file_system.ts";
import { baseName, folderOf } from "./paths.ts";

const MAX_BYTES = 64 * 2 ** 20;

/** A folder's entries; none when it is absent or unreadable. */
export async function listOptional(fileSystem: FileSystem, folder: string): Promise<DirectoryEntry[]> {
  try {
    return await fileSystem.list(folder);
  } catch {
    return [];
  }
}

/** A regular file's bytes, or undefined. It looks before it reads, since a pipe would block for ever. */
export async function readOptional(fileSystem: FileSystem, path: string): Promise<Uint8Array | undefined> {
  const entries = await listOptional(fileSystem, folderOf(path));
  if (!entries.some(({ name, kind }) => name === baseName(path) && kind === "file")) return undefined;
  try {
    return await fileSystem.readRange(path, 0, MAX_BYTES);
  } catch {
    return undefined;
  }
}

/** A regular file's text, or undefined. */
export async function readOptionalText(fileSystem: FileSystem, path: string): Promise<string | undefined> {
  const bytes = await readOptional(fileSystem, path);
  return bytes && decodeText(bytes);
}
