import type { FileSystem } from "../folder/file_system.ts";
import { trackedPaths } from "../folder/git/index_file.ts";
import { findRepository, GitError, headCommit, openRepository, remoteOf } from "../folder/git/repository.ts";
import { toHex } from "../folder/hex.ts";
import { sha256 } from "../inventory/content_hash.ts";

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
      return await sha256(`${head}:${(await trackedPaths(repository)).size}:${time}`);
    }
  } catch (error) {
    // The scan has reported the damaged index as a gap.
    if (!(error instanceof GitError)) throw error;
  }
  const content = manifest === undefined ? new Uint8Array() : new Uint8Array(await repositoryRoot.read(manifest));
  return `sha256:${toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", content)))}`;
}

/** The git remote that a folder comes from, with the folder's path in it: the same in every clone. */
export async function remoteAddressOf(folder: FileSystem): Promise<string | undefined> {
  const found = await findRepository(folder);
  const remote = found && remoteOf(found.repository);
  return remote && `${remote.owner}/${remote.name}/${found.prefix}`.toLowerCase();
}
