// https://git-scm.com/docs/gitrepository-layout
import type { DirectoryEntry, FileSystem } from "../file_system.ts";
import { joinPath } from "../paths.ts";
import { listOptional, readOptionalText } from "../read_optional.ts";
import { findRepository, openRepository, type PlaceInRepository, type Repository, repositoryAt } from "./repository.ts";

/** Whether a folder is git's own store: a bare repository, or a `.git` folder under any name. */
export async function isGitFolder(folder: FileSystem, entries: DirectoryEntry[]): Promise<boolean> {
  const has = (name: string) => entries.some((entry) => entry.name === name);
  // An archive may drop `refs`, which is empty once the refs are packed.
  if (!has("HEAD") || !has("objects") || !(has("refs") || has("packed-refs"))) return false;
  return /^(ref: refs\/|[0-9a-f]{40})/.test(await readOptionalText(folder, "HEAD") ?? "");
}

/** The nearest repository at or above a folder, with a working tree or without. */
export function findAnyRepository(start: FileSystem): Promise<PlaceInRepository | undefined> {
  return findRepository(start, async (folder) => {
    const isStore = await isGitFolder(folder, await listOptional(folder, "."));
    return isStore ? repositoryAt(folder, folder) : openRepository(folder);
  });
}

/** What a checkout of a repository is called: `shop` for `shop`, `shop.git`, `shop/.git` and a bare `shop/repo`. */
export function cloneNameOf({ workTree, own }: Repository): string {
  if (workTree !== own) return workTree.name;
  const isNameless = /^(\.git|\.bare|git|repo(sitory)?(\.git)?)$/.test(own.name);
  return isNameless ? own.outside?.("..")?.name ?? own.name : own.name.replace(/\.git$/, "");
}

/** Whether a repository has no working tree. Its linked worktrees share its config, and do have one. */
export function isBare({ own, common, config }: Repository): boolean {
  return own === common && /^[ \t]*bare ?= ?true/im.test(config);
}

/** Whether a folder is a linked worktree of this repository. */
export async function isWorktreeOf({ common }: Repository, folder: FileSystem): Promise<boolean> {
  const pointer = await readOptionalText(folder, ".git") ?? "";
  const name = /\/worktrees\/([^/\n]{1,255})\/?$/m.exec(pointer)?.[1];
  const registered = name && await readOptionalText(common, `worktrees/${name}/gitdir`);
  if (!registered) return false;
  // Another repository may have a worktree of that name. A browser cannot follow the pointer, and compares folder names.
  const linked = await openRepository(folder);
  return linked
    ? registered === await readOptionalText(linked.own, "gitdir")
    : registered.trimEnd().endsWith(`/${folder.name}/.git`);
}

/** The folders that a folder's `.gitmodules` names. https://git-scm.com/docs/gitmodules */
export async function submodulePaths(folder: FileSystem): Promise<string[]> {
  const text = await readOptionalText(folder, ".gitmodules") ?? "";
  return [...text.matchAll(/^[ \t]{0,20}path[ \t]{0,20}=[ \t]{0,20}(?:"(.{1,1000})"|([^#;\n]{1,1000}))/gim)]
    .map(([, quoted, plain]) => joinPath(quoted ?? plain!.trim()))
    .filter((path) => !/^\.\.?(\/|$)/.test(path));
}
