/** A result that a file system gives at once where it can, and later where it must (a browser). */
export type MaybePromise<T> = T | Promise<T>;

/** One name in a folder. `other` is a device, a socket or a pipe. */
export interface DirectoryEntry {
  name: string;
  kind: "file" | "directory" | "link" | "other";
}

/** What is known of a file without reading it. */
export interface FileStatus {
  size: number;
  /** Milliseconds since 1970. */
  modified: number;
}

/**
 * The folder to scan. Paths are relative to it, with `/`; the folder itself is `.`.
 * A method throws, or rejects, when it cannot do its work.
 */
export interface FileSystem {
  /** The folder's own name. */
  readonly name: string;
  list(folder: string): MaybePromise<DirectoryEntry[]>;
  read(path: string): MaybePromise<Uint8Array>;
  /** Reads at most `length` bytes, from `offset` on. */
  readRange(path: string, offset: number, length: number): MaybePromise<Uint8Array>;
  stat(path: string): MaybePromise<FileStatus>;
  /**
   * Another folder, by a relative or an absolute path, where the host can leave this one; undefined if there is none.
   * A scan reads only git's own files and ignore rules through it.
   */
  outside?(path: string): FileSystem | undefined;
}

/** Thrown by a file system that knows why it cannot read something, and what would help. */
export class ReadError extends Error {
  constructor(message: string, readonly remedy: string) {
    super(message);
  }
}
