import type { DirectoryEntry, FileSystem } from "../folder/file_system.ts";

/** Standard output or standard error. */
export interface Output {
  readonly isTerminal: boolean;
  /** Writes all of the text before it returns. Once the reader has gone, the rest is dropped quietly. */
  write(text: string): void;
}

/** Standard input. */
export interface Input {
  readonly isTerminal: boolean;
  /** The bytes as they arrive. Call it once. */
  chunks(): AsyncIterable<Uint8Array>;
}

/**
 * All that a command needs of the machine, so that one command runs on Deno and on Node.
 * A path is absolute, or relative to the folder that the user typed the command in.
 */
export interface Host {
  readonly stdout: Output;
  readonly stderr: Output;
  readonly stdin: Input;
  env(name: string): string | undefined;
  /** The absolute form of a path. */
  resolve(path: string): string;
  openFolder(path: string): FileSystem;
  /** What is at a path; undefined when nothing is. A link is reported as one, unless `followLinks`. */
  kindOf(path: string, options?: { followLinks: boolean }): DirectoryEntry["kind"] | undefined;
  readFile(path: string): Uint8Array;
  /**
   * Makes the folders above the file, then replaces it in one step, so that no reader sees half of it. The file keeps
   * its mode. A failure is an `InputError`, and leaves the file as it was.
   */
  writeFile(path: string, content: string | Uint8Array[]): void;
  /** Runs a short action, such as reading and rewriting a file, while no other run holds the lock of that file. */
  whileLocked(path: string, action: () => void): Promise<void>;
}

const ABSOLUTE_PATH = /^([\\/]|[A-Za-z]:[\\/])/;

/** `path` as seen from the absolute `folder`. Dots are left for the system, which knows where links lead. */
export function resolveFrom(folder: string, path: string): string {
  if (ABSOLUTE_PATH.test(path)) return path;
  return path === "." ? folder : `${folder}/${path}`;
}

/** The folder that holds an absolute path, on any system. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}
