// https://developer.mozilla.org/docs/Web/API/FileSystemDirectoryHandle
import type { DirectoryEntry, FileSystem } from "../folder/file_system.ts";
import { joinPath } from "../folder/paths.ts";

/** The part of a browser's `FileSystemDirectoryHandle` that a scan uses. */
export interface DirectoryHandle {
  readonly kind: "directory";
  readonly name: string;
  values(): AsyncIterable<DirectoryHandle | FileHandle>;
}

interface FileHandle {
  readonly kind: "file";
  readonly name: string;
  getFile(): Promise<File>;
}

/** A folder that a browser's user picked or dropped. */
export function openDirectoryHandle(root: DirectoryHandle): FileSystem {
  const handles = new Map<string, DirectoryHandle | FileHandle>([[".", root]]);
  const listings = new Map<string, Promise<DirectoryEntry[]>>();

  /** Listing a folder is what yields the handles inside it. */
  async function handleAt(path: string): Promise<DirectoryHandle | FileHandle | undefined> {
    if (!handles.has(path) && !path.startsWith("..")) await list(joinPath(path, ".."));
    return handles.get(path);
  }

  async function readFolder(folder: string): Promise<DirectoryEntry[]> {
    const handle = await handleAt(folder);
    if (handle?.kind !== "directory") throw new Error(`No such folder: ${folder}`);
    const entries: DirectoryEntry[] = [];
    for await (const child of handle.values()) {
      handles.set(joinPath(folder, child.name), child);
      entries.push({ name: child.name, kind: child.kind });
    }
    return entries;
  }

  async function list(folder: string): Promise<DirectoryEntry[]> {
    if (!listings.has(folder)) listings.set(folder, readFolder(folder));
    return [...await listings.get(folder)!];
  }

  return {
    name: root.name,
    list,
    ...readingFiles(async (path) => {
      const handle = await handleAt(path);
      if (handle?.kind !== "file") throw new Error(`No such file: ${path}`);
      return handle.getFile();
    }),
  };
}

/** The reading half of a file system whose files are the web's `File` objects. */
export function readingFiles(fileAt: (path: string) => Promise<File>): Pick<FileSystem, "read" | "readRange" | "stat"> {
  return {
    read: async (path) => new Uint8Array(await (await fileAt(path)).arrayBuffer()),
    readRange: async (path, offset, length) =>
      new Uint8Array(await (await fileAt(path)).slice(offset, offset + length).arrayBuffer()),
    async stat(path) {
      const { size, lastModified } = await fileAt(path);
      return { size, modified: lastModified };
    },
  };
}
