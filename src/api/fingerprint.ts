import type { FileSystem } from "../folder/file_system.ts";
import { trackedPaths } from "../folder/git/index_file.ts";
import { ObjectStore } from "../folder/git/objects.ts";
import {
  findRepository,
  GitError,
  headCommit,
  openRepository,
  remoteOf,
  type Repository,
} from "../folder/git/repository.ts";
import { filesOfTree, treeOfCommit } from "../folder/git/trees.ts";
import { toHex } from "../folder/hex.ts";
import { readOptional } from "../folder/read_optional.ts";
import { sha256 } from "../inventory/content_hash.ts";

const MAX_COUNTED_FILES = 2_000_000;

/**
 * The hash of `<HEAD>:<tracked files>:<the manifest's time in milliseconds>`.
 * Outside git, and before the first commit, it is the hash of the manifest's content.
 */
export async function fingerprintOf(repositoryRoot: FileSystem, manifest: string | undefined): Promise<string> {
  const repository = await openRepository(repositoryRoot);
  const head = repository && await headCommit(repository);
  try {
    if (head) {
      const time = manifest === undefined ? 0 : Math.floor((await repositoryRoot.stat(manifest)).modified);
      return await sha256(`${head}:${await countTracked(repository)}:${time}`);
    }
  } catch (error) {
    // The scan has reported the damaged index as a gap.
    if (!(error instanceof GitError)) throw error;
  }
  const content = new Uint8Array(
    (manifest === undefined ? undefined : await readOptional(repositoryRoot, manifest)) ?? [],
  );
  return `sha256:${toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", content)))}`;
}

async function countTracked(repository: Repository): Promise<number> {
  if (!repository.commit) return (await trackedPaths(repository)).size;
  const store = await ObjectStore.open(repository);
  const files = await filesOfTree(store, await treeOfCommit(store, repository.commit), ".", MAX_COUNTED_FILES);
  return files?.length ?? MAX_COUNTED_FILES;
}

/** The git remote that a folder comes from, with the folder's path in it: the same in every clone. */
export async function remoteAddressOf(folder: FileSystem): Promise<string | undefined> {
  const found = await findRepository(folder);
  const remote = found && remoteOf(found.repository);
  return remote && `${remote.owner}/${remote.name}/${found.prefix}`.toLowerCase();
}
