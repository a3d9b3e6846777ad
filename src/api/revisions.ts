import { type FileSystem, ReadError } from "../folder/file_system.ts";
import { commitFolder, isSubmodule } from "../folder/git/commit_folder.ts";
import { Commits } from "../folder/git/commits.ts";
import { cloneNameOf, findAnyRepository } from "../folder/git/layouts.ts";
import { mergeBases } from "../folder/git/merge_base.ts";
import { GitError, type Repository } from "../folder/git/repository.ts";
import { resolveRevision, UNSHALLOW } from "../folder/git/revisions.ts";
import { baseName, foldersUpFrom, joinPath } from "../folder/paths.ts";
import { subFolder } from "../folder/sub_folder.ts";
import { SETTINGS_FILES } from "../folder/settings/read_settings.ts";
import { InputError } from "../inventory/input_error.ts";

/** Thrown for a revision that is unknown, or that the repository cannot give. */
export class RevisionError extends InputError {}

/**
 * A folder as a commit of its git repository has it, read without a checkout. The repository may be bare.
 * Throws an `InputError` for a revision that is unknown or cannot be read.
 *
 * ```ts
 * const inventory = await scan(await openRevision(openFolder("shop.git"), "v1.2~1"));
 * ```
 *
 * @param path A folder below `folder`, which need exist only in the commit.
 */
export function openRevision(folder: FileSystem, revision: string, path = "."): Promise<FileSystem> {
  return inRepositoryOf(folder, async (repository, commits, prefix) => {
    const commit = await resolveRevision(repository, commits, revision);
    const root = await commitFolder(repository, commits.store, commit, cloneNameOf(repository));
    return enter(root, joinPath(prefix, path), revision);
  });
}

/** The hashes of the best common ancestors of two revisions, the one that git compares with first. There is one or more. */
export function mergeBasesOf(folder: FileSystem, one: string, other: string): Promise<string[]> {
  return inRepositoryOf(folder, async (repository, commits) => {
    const resolve = (revision: string) => resolveRevision(repository, commits, revision);
    const bases = await mergeBases(commits, await resolve(one), await resolve(other));
    if (bases.length > 0) return bases.map(({ name }) => name);
    throw commits.isShallow
      ? new GitError(`This shallow clone holds no common ancestor of ${one} and ${other}`, UNSHALLOW)
      : new GitError(`${one} and ${other} have no common ancestor`, "Compare them as two arguments.");
  });
}

async function inRepositoryOf<T>(
  folder: FileSystem,
  action: (repository: Repository, commits: Commits, prefix: string) => Promise<T>,
): Promise<T> {
  const found = await findAnyRepository(folder);
  if (!found) throw new RevisionError(`${folder.name} is in no git repository, so it has no revisions.`);
  try {
    return await action(found.repository, await Commits.open(found.repository), found.prefix);
  } catch (error) {
    throw error instanceof ReadError ? new RevisionError(`${error.message}. ${error.remedy}`) : error;
  }
}

/** A scan cannot start without the folder's listing and its settings, so a failure to read these is no mere gap. */
async function enter(root: FileSystem, path: string, revision: string): Promise<FileSystem> {
  let entries = await root.list(".");
  for (const step of foldersUpFrom(path).reverse().slice(1)) {
    const entry = entries.find(({ name }) => name === baseName(step));
    if (entry?.kind !== "directory") throw new InputError(`The revision ${revision} has no folder ${path}.`);
    if (isSubmodule(entry)) throw new InputError(`${step} is a submodule: its commits are in its own repository.`);
    entries = await root.list(step);
  }
  const folder = subFolder(root, path);
  for (const { name, kind } of entries) if (kind === "file" && SETTINGS_FILES.includes(name)) await folder.read(name);
  return folder;
}
