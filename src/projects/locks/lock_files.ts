import type { FileSystem } from "../../folder/file_system.ts";
import { folderOf, isInside, joinPath } from "../../folder/paths.ts";
import { FileTexts } from "../../folder/tree/file_texts.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { FormatError } from "../../formats/data.ts";
import { orExclude } from "../../inventory/remedies.ts";
import type { Lock, LockFormat } from "./lock_format.ts";

const MAX_BYTES = 64 * 2 ** 20;
const CONFLICT_MARK = "\n<<<<<<< ";

/** A lock file that could not be read hides the versions of its own project and of its workspace's. */
const UNREAD: Lock = ({ path, isMember }) => path === "." || isMember ? () => [] : undefined;

/** The lock files of a tree, each read when a project first asks. What cannot be read is a gap that hides no other fact. */
export class LockFiles {
  readonly #locks = new Map<string, Lock>();

  constructor(private readonly tree: Tree, private readonly fileSystem: FileSystem) {}

  async open(format: LockFormat, folder: string): Promise<Lock> {
    const file = joinPath(folder, format.fileName);
    if (!this.#locks.has(file)) this.#locks.set(file, await this.#read(format, file));
    return this.#locks.get(file)!;
  }

  /** Frees the files that cannot lock this project. Projects come in order, so few are read again. */
  keepOnlyAbove(project: string): void {
    for (const file of this.#locks.keys()) if (!isInside(project, folderOf(file))) this.#locks.delete(file);
  }

  async #read({ read, command }: LockFormat, file: string): Promise<Lock> {
    const refuse = (kind: string, reason: string, remedy = `Run \`${command}\` to write it anew.`) => {
      this.tree.gap({ kind, message: `${reason}, so its versions are not known`, remedy, affects: [], file });
      return UNREAD;
    };
    if (!read) return refuse("unsupported", "This lock file is binary", `Run \`${command}\`.`);
    const texts = new FileTexts(this.fileSystem, MAX_BYTES);
    await texts.prepare([file]);
    const text = texts.get(file);
    if (typeof text !== "string") {
      const remedy = text.kind === "limit" ? orExclude("Split the workspace", file) : text.remedy;
      return refuse(text.kind, text.message, remedy);
    }
    if (text.includes(CONFLICT_MARK)) return refuse("syntax", "This lock file has a merge conflict");
    try {
      return read(text, { tree: this.tree, folder: folderOf(file) });
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      return refuse("syntax", error.message);
    }
  }
}
