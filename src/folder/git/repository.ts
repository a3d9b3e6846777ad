// https://git-scm.com/docs/gitrepository-layout
import { type FileSystem, ReadError } from "../file_system.ts";
import { joinPath } from "../paths.ts";
import { listOptional, readOptionalText } from "../read_optional.ts";
import { folderAt } from "../sub_folder.ts";

/** Thrown for git data that is damaged, or in a form that this reader does not know. */
export class GitError extends ReadError {
  constructor(message: string, remedy = "Scan a fresh clone.") {
    super(message, remedy);
  }
}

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
  /** The commit that `workTree` shows, where that is no folder on disk. It stands for HEAD, and there is no index. */
  commit?: string;
}

/** The root folder of a commit. */
export interface CommitFolder extends FileSystem {
  readonly repository: Repository;
}

/** A repository, and a folder's path in its working tree. */
export interface PlaceInRepository {
  repository: Repository;
  prefix: string;
}

const MAX_DEPTH = 64;
const MAX_SYMBOLIC_HOPS = 5;
/** The refs that each worktree has for itself. */
const OWN_REF = /^([A-Z_]{0,40}HEAD$|refs\/(bisect|worktree|rewritten)\/)/;

/** The repository whose working tree is exactly this folder. */
export async function openRepository(workTree: FileSystem): Promise<Repository | undefined> {
  if ("repository" in workTree) return (workTree as CommitFolder).repository;
  const entry = (await listOptional(workTree, ".")).find(({ name }) => name === ".git");
  const pointer = entry?.kind === "file" ? await readOptionalText(workTree, ".git") : undefined;
  const path = entry?.kind === "directory" ? ".git" : /^gitdir: (.+)/.exec(pointer ?? "")?.[1];
  const own = path === undefined ? undefined : folderAt(workTree, path.trim());
  return own && await repositoryAt(own, workTree);
}

/** The repository whose HEAD is in the folder `own`. */
export async function repositoryAt(own: FileSystem, workTree: FileSystem): Promise<Repository | undefined> {
  if (await readOptionalText(own, "HEAD") === undefined) return undefined;
  const commonPath = await readOptionalText(own, "commondir");
  const common = (commonPath && folderAt(own, commonPath.trim())) || own;
  const config = await readOptionalText(common, "config") ?? "";
  return { workTree, own, common, config, hashLength: /objectformat ?= ?sha256/i.test(config) ? 32 : 20 };
}

/** The repository that holds a folder, and the folder's path in its working tree. */
export async function findRepository(
  folder: FileSystem,
  open = openRepository,
): Promise<PlaceInRepository | undefined> {
  let current: FileSystem | undefined = folder;
  let prefix = ".";
  for (let depth = 0; current && depth < MAX_DEPTH; depth++) {
    const repository = await open(current);
    if (repository) return { repository, prefix };
    // The root of a disk has no name, and is its own parent.
    if (current.name === "") break;
    prefix = joinPath(current.name, prefix);
    current = current.outside?.("..");
  }
}

/** The commit that HEAD names; undefined before the first commit. */
export async function headCommit(repository: Repository): Promise<string | undefined> {
  return repository.commit ?? await refTarget(repository, "HEAD");
}

/** The object that a ref of this full name leads to. */
export async function refTarget({ own, common }: Repository, ref: string): Promise<string | undefined> {
  for (let hops = 0; hops <= MAX_SYMBOLIC_HOPS; hops++) {
    const isRefName = ref === joinPath(ref) && (OWN_REF.test(ref) || ref.startsWith("refs/"));
    if (!isRefName) return undefined;
    const value = await readOptionalText(OWN_REF.test(ref) ? own : common, ref) ?? await packedRef(common, ref) ?? "";
    if (!value.startsWith("ref: ")) return /^[0-9a-f]{40,64}\b/.exec(value)?.[0];
    ref = value.slice("ref: ".length).trim();
  }
}

/** Throws a `GitError` for a repository whose refs this reader would not find. */
export function requireRefFiles({ config }: Repository): void {
  if (!/refstorage ?= ?reftable/i.test(config)) return;
  throw new GitError(
    "Git's reftable format is not read",
    "Give a full hash, or run `git refs migrate --ref-format=files`.",
  );
}

async function packedRef(common: FileSystem, ref: string): Promise<string | undefined> {
  const lines = (await readOptionalText(common, "packed-refs"))?.split("\n");
  return lines?.find((line) => line.endsWith(` ${ref}`))?.split(" ")[0];
}

/** The host and the path in the URL of `origin`, else of the first remote: the same over HTTPS and SSH. */
export function remoteAddress({ config }: Repository): string | undefined {
  const remotes = config.split(/^\[/m).filter((section) => section.startsWith("remote "));
  const remote = remotes.find((section) => section.startsWith('remote "origin"')) ?? remotes[0];
  const url = /^[ \t]*url ?= ?"?([^\s"]+)/m.exec(remote ?? "")?.[1];
  // A remote on the same disk has no owner, and its path belongs to this machine.
  if (!url || !/^(?!file:)([\w+]+:\/\/|[\w.@-]{2,}:(?!:))/.test(url)) return undefined;
  const hasScheme = url.includes("://");
  // A password may hold any sign, so all before the last `@` goes.
  const address = url.replace(/^[\w+]+:\/\//, "").replace(/^.*@/, "").split(/[?#]/, 1)[0]!;
  const [, host, path] = (hasScheme ? /^([\w.-]+)(?::\d*)?\/(.*)/ : /^([\w.-]+):\/?(.*)/).exec(address) ?? [];
  return host && `${host.toLowerCase()}/${path!.replace(/\.git\/?$|\/$/, "")}`;
}

/** The owner and the name in the remote's address. */
export function remoteOf(repository: Repository): { owner: string; name: string } | undefined {
  const path = remoteAddress(repository)?.split("/").slice(1) ?? [];
  // Azure DevOps puts `_git` before the name.
  const [owner, name] = path.filter((part) => part !== "_git").slice(-2);
  return owner && name ? { owner, name } : undefined;
}
