import type { FileSystem } from "./file_system.ts";
import { baseName, joinPath } from "./paths.ts";

/** A folder inside a file system, as a file system of its own. */
export function subFolder(fileSystem: FileSystem, folder: string): FileSystem {
  if (folder === ".") return fileSystem;
  const at = (path: string) => joinPath(folder, path);
  return {
    name: baseName(folder),
    list: (path) => fileSystem.list(at(path)),
    read: (path) => fileSystem.read(at(path)),
    readRange: (path, offset, length) => fileSystem.readRange(at(path), offset, length),
    stat: (path) => fileSystem.stat(at(path)),
    outside: (path) => folderAt(fileSystem, isAbsolute(path) ? path : at(path)),
  };
}

/** The folder at a path, inside the file system or not. Undefined where the host cannot reach it. */
export function folderAt(fileSystem: FileSystem, path: string): FileSystem | undefined {
  const leaves = isAbsolute(path) || /^\.\.(\/|$)/.test(joinPath(path));
  return leaves ? fileSystem.outside?.(path) : subFolder(fileSystem, joinPath(path));
}

function isAbsolute(path: string): boolean {
  return /^(\/|[A-Za-z]:[\\/])/.test(path);
}
