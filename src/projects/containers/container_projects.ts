import { baseName, folderOf, foldersUpFrom } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { dockerfiles } from "./dockerfile.ts";

/** Folders that hold the recipes for building something else. */
const RECIPE_FOLDER = /(^|\/)(\.[\w-]+|docker|dockerfiles?|build|ci|packaging|contrib|scripts|dev|hack)(\/|$)/i;

/** The folders that have a container build of their own, and no manifest in or below them. */
export function containerProjects(tree: Tree, withManifest: Set<string>): string[] {
  const holdsManifest = new Set([...withManifest].flatMap(foldersUpFrom));
  return dockerfiles(tree)
    .filter(({ file, copies }) => {
      const folder = folderOf(file);
      if (holdsManifest.has(folder) || RECIPE_FOLDER.test(folder)) return false;
      const names = new Set(tree.filesBelow(folder).flatMap(({ path }) => path.split("/")));
      const hasMore = tree.filesBelow(folder).length > 1;
      // A build that copies mostly files from elsewhere belongs to the project that has them.
      const own = copies.filter((source) =>
        source.includes("*") || names.has(baseName(source.replace(/\/$/, ""))) || (hasMore && /^\.\/?$/.test(source))
      );
      return own.length >= copies.length * 0.75;
    })
    .map(({ file }) => folderOf(file));
}
