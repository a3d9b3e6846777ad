import type { ScanGap } from "../../inventory/gaps.ts";
import { setting } from "../../inventory/remedies.ts";
import { decodeText } from "../decode_text.ts";
import { type FileSystem, ReadError } from "../file_system.ts";
import { NO_RECALL } from "../recall.ts";

export const DEFAULT_MAX_FILE_BYTES = 2 ** 20;
export const HIGHEST_FILE_LIMIT = 16 * 2 ** 20;
const START_BYTES = 2 ** 17;
const READS_AT_ONCE = 64;
/** https://github.com/git-lfs/git-lfs/blob/main/docs/spec.md */
const LFS_POINTER = /^version https:\/\/(git-lfs|hawser)\.github\.com\/spec\/v1\n(ext-.{1,200}\n){0,10}oid sha256:/;

/** `start` is the first part of a text that is too long. */
export type Outcome = string | Omit<ScanGap, "file"> & { start?: string };

/** The texts of files, each read once. Access is synchronous even where the file system is not. */
export class FileTexts {
  readonly #outcomes = new Map<string, Outcome>();

  constructor(readonly fileSystem: FileSystem, readonly maxBytes: number, readonly recall = NO_RECALL) {}

  /** Reads the files ahead if the file system is asynchronous. A synchronous one is read on demand. */
  async prepare(wanted: string[], checkpoint: (done: number) => void | Promise<void> = () => {}): Promise<void> {
    const paths = wanted.filter((path) => !this.#outcomes.has(path));
    const first = paths[0] === undefined ? undefined : this.#load(paths[0]);
    if (!first) return;
    await first;
    for (let done = 1; done < paths.length; done += READS_AT_ONCE) {
      await checkpoint(done);
      await Promise.all(paths.slice(done, done + READS_AT_ONCE).map((path) => this.#load(path)));
    }
  }

  /** A file's text, or why there is none. */
  get(path: string): Outcome {
    if (!this.#outcomes.has(path)) this.#load(path);
    return this.#outcomes.get(path) ?? UNREADABLE;
  }

  /** The text of a file that was not prepared; undefined when there is none. */
  async peek(path: string): Promise<string | undefined> {
    await this.prepare([path]);
    const outcome = this.get(path);
    return typeof outcome === "string" ? outcome : undefined;
  }

  /** Reads a file again under the highest limit. Gives whether that is enough. */
  async readWhole(path: string): Promise<boolean> {
    await this.#load(path, HIGHEST_FILE_LIMIT);
    return typeof this.get(path) === "string";
  }

  #load(path: string, maxBytes = this.maxBytes): Promise<unknown> | undefined {
    const keep = (bytes: Uint8Array) => void this.#outcomes.set(path, this.#decode(bytes, maxBytes));
    const fail = (error: unknown) => void this.#outcomes.set(path, unreadable(error));
    try {
      const bytes = this.fileSystem.readRange(path, 0, maxBytes + 1);
      return bytes instanceof Uint8Array ? keep(bytes) : bytes.then(keep, fail);
    } catch (error) {
      return fail(error);
    }
  }

  #decode(bytes: Uint8Array, maxBytes: number): Outcome {
    if (bytes.length <= maxBytes) {
      const text = decodeText(bytes);
      // The string of an earlier scan is the one that is quickest to look up.
      return LFS_POINTER.test(text) ? IN_LFS : this.recall.of(text, "itself", () => text);
    }
    const message = `Not read: over ${maxBytes} bytes`;
    const remedy = `Exclude the file, or raise the limit with the setting ${
      setting("maxFileBytes", HIGHEST_FILE_LIMIT)
    }.`;
    return { kind: "limit", message, remedy, start: decodeText(bytes.subarray(0, START_BYTES)) };
  }
}

function unreadable(error: unknown): Outcome {
  return error instanceof ReadError ? { kind: "unreadable", message: error.message, remedy: error.remedy } : UNREADABLE;
}

const UNREADABLE: Outcome = {
  kind: "unreadable",
  message: "This file cannot be read",
  remedy: "Check its permissions.",
};
const IN_LFS: Outcome = {
  kind: "unreadable",
  message: "Not read: this is a Git LFS pointer, in place of the file's content",
  remedy: "Run `git lfs pull`.",
};
