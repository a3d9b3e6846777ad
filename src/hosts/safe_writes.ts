// Replacing a file in one step, and locking it, the same way on each runtime.
import type { DirectoryEntry } from "../folder/file_system.ts";
import { InputError } from "../inventory/input_error.ts";
import { type Host, parentOf } from "./host.ts";

/** What is at a path. A link is not followed. */
export interface FileStatus {
  kind: DirectoryEntry["kind"];
  /** Absent where the system has no such thing. */
  mode?: number;
  /** In milliseconds. */
  modified: number;
}

/** The calls of a runtime that writing needs. Paths are absolute. */
export interface Disk {
  /** Undefined when nothing is at the path. */
  status(path: string): FileStatus | undefined;
  makeFolders(path: string): void;
  /** False when something is at the path already. */
  create(path: string, chunks: Uint8Array[], mode?: number): boolean;
  setMode(path: string, mode: number): void;
  rename(from: string, to: string): void;
  /** Does nothing when nothing is at the path. */
  remove(path: string): void;
}

const PERMISSION_BITS = 0o7777;
/** A lock is held for milliseconds. One of this age was left by a run that died. */
const STALE_AFTER_MS = 5_000;
const RETRY_MS = 20;

/** The half of a host that writes. */
export function safeWrites(disk: Disk, resolve: (path: string) => string): Pick<Host, "writeFile" | "whileLocked"> {
  return {
    writeFile(path, content) {
      const chunks = typeof content === "string" ? [new TextEncoder().encode(content)] : content;
      if (/[\\/]$/.test(path)) throw new InputError(`Cannot write ${path}: it names a folder.`);
      explainingFailure(path, () => replaceFile(disk, resolve(path), chunks));
    },
    async whileLocked(path, action) {
      const lock = `${parentOf(resolve(path))}.reposcan.lock`;
      while (!explainingFailure(path, () => takeLock(disk, lock))) {
        await new Promise((wake) => setTimeout(wake, RETRY_MS));
      }
      try {
        action();
      } finally {
        disk.remove(lock);
      }
    },
  };
}

function replaceFile(disk: Disk, path: string, chunks: Uint8Array[]): void {
  const existing = disk.status(path);
  if (existing && existing.kind !== "file") throw new Error("it is not a regular file");
  const mode = existing?.mode === undefined ? undefined : existing.mode & PERMISSION_BITS;
  // The target's own name may be as long as a name can be, so it is no part of this one.
  const temporary = `${parentOf(path)}.reposcan-${crypto.randomUUID()}.tmp`;
  disk.makeFolders(parentOf(path));
  try {
    disk.create(temporary, chunks, mode);
    // The umask takes bits away from a new file.
    if (mode !== undefined && disk.status(temporary)?.mode !== existing?.mode) disk.setMode(temporary, mode);
    disk.rename(temporary, path);
  } finally {
    if (disk.status(temporary)) disk.remove(temporary);
  }
}

/** Tries once, and clears a stale lock away for the next try. */
function takeLock(disk: Disk, lock: string): boolean {
  const isStale = (path: string) => Math.abs(Date.now() - (disk.status(path)?.modified ?? Date.now())) > STALE_AFTER_MS;
  if (disk.create(lock, [])) return true;
  if (!isStale(lock)) return false;
  // Only one run may clear it: a second would remove the lock that the first has taken since.
  const turn = `${lock}.clearing`;
  if (disk.create(turn, [])) {
    try {
      if (isStale(lock)) disk.remove(lock);
    } finally {
      disk.remove(turn);
    }
  } else if (isStale(turn)) disk.remove(turn);
  return false;
}

/** Deno says "Is a directory (os error 21): open …", and Node "EISDIR: illegal operation on a directory, open …". */
function explainingFailure<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    const reason = (error as Error).message.replace(/^E[A-Z]{2,20}: /, "").split(/ \(os error|, /, 1)[0]!;
    throw new InputError(`Cannot write ${path}: ${reason.charAt(0).toLowerCase()}${reason.slice(1)}.`);
  }
}
