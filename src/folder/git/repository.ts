// https://git-scm.com/docs/gitrepository-layout
import type { FileSystem } from "../file_system.ts";
import { joinPath } from "../paths.ts";
import { listOptional, readOptionalText } from "../read_optional.ts";
import { folderAt } from "../sub_folder.ts";

/** Thrown for git data that is damaged, or in a form that this reader does not know. */
export class GitError extends Error {}

/** Git's files for one working tree. */
export interface Repository {
  workTree: FileSystem;
  /** Holds HEAD and the index. */
  own: FileSystem;
  /** Holds objects, refs and the config. It differs from `own` in a linked worktree. */
  common: FileSystem;
  config: string;
  /** Bytes in an object's name: 20 for SHA-1, 32 for SHA-256. */
  hashLength: number;
}

const MAX_DEPTH = 64;

/** The repository whose working tree is exactly this folder. */
export async function openRepository(workTree: FileSystem): Promise<Repository | undefined> {
  const entry = (await listOptional(workTree, ".")).find(({ name }) => name === ".git");
  const pointer = entry?.kind === "file" ? await readOptionalText(workTree, ".git") : undefined;
  const path = entry?.kind === "directory" ? ".git" : /^gitdir: (.+)/.exec(pointer ?? "")?.[1];
  const own = path === undefined ? undefined : folderAt(workTree, path.trim());
  if (!own || await readOptionalText(own, "HEAD") === undefined) return undefined;
  const commonPath = await readOptionalText(own, "commondir");
  const common = (commonPath && folderAt(own, commonPath.trim())) || own;
  const config = await readOptionalText(common, "config") ?? "";
  return { workTree, own, common, config, hashLength: /objectformat ?= ?sha256/i.test(config) ? 32 : 20 };
}

/** The repository that holds a folder, and the folder's path in its working tree. */
export async function findRepository(
  folder: FileSystem,
): Promise<{ repository: Repository; prefix: string } | undefined> {
  let current: FileSystem | undefined = folder;
  let prefix = ".";
  for (let depth = 0; current && depth < MAX_DEPTH; depth++) {
    const repository = await openRepository(current);
    if (repository) return { repository, prefix };
    // The root of a disk has no name, and is its own parent.
    if (current.name === "") break;
    prefix = joinPath(current.name, prefix);
    current = current.outside?.("..");
  }
}

/** The commit that HEAD names; undefined before the first commit. */
export async function headCommit({ own, common }: Repository): Promise<string | undefined> {
  let value = (await readOptionalText(own, "HEAD"))?.trim();
  for (let hops = 0; value?.startsWith("ref: ") && hops < 5; hops++) {
    const ref = joinPath(value.slice("ref: ".length));
    if (!ref.startsWith("refs/")) return undefined;
    value = (await readOptionalText(common, ref))?.trim() ?? await packedRef(common, ref);
  }
  return value && /^[0-9a-f]{40,64}$/.test(value) ? value : undefined;
}

async function packedRef(common: FileSystem, ref: string): Promise<string | undefined> {
  const lines = (await readOptionalText(common, "packed-refs"))?.split("\n");
  return lines?.find((line) => line.endsWith(` ${ref}`))?.split(" ")[0];
}

/** The owner and the name in the URL of `origin`, else of the first remote. */
export function remoteOf({ config }: Repository): { owner: string; name: string } | undefined {
  const remotes = config.split(/^\[/m).filter((section) => section.startsWith("remote "));
  const remote = remotes.find((section) => section.startsWith('remote "origin"')) ?? remotes[0];
  const url = /^[ \t]*url ?= ?"?([^\s"]+)/m.exec(remote ?? "")?.[1];
  // A remote on the same disk has no owner, and its path belongs to this machine.
  if (!url || !/^(?!file:)(\w+:\/\/|[\w.@-]{2,}:)/.test(url)) return undefined;
  const path = url.replace(/^\w+:\/\/[^/]*\/|^[^/]*:/, "").replace(/\.git\/?$|\/$/, "");
  // Azure DevOps puts `_git` before the name.
  const [owner, name] = path.split("/").filter((part) => part !== "_git").slice(-2);
  return owner && name ? { owner, name } : undefined;
}
