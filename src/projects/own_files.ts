import { baseName } from "../folder/paths.ts";
import type { Tree } from "../folder/tree/tree.ts";
import type { FileEntry, FileRole } from "../inventory/types.ts";
import { perTree } from "./memo.ts";

const FOREIGN_ROLES: FileRole[] = ["test", "vendored", "generated"];

/** The files that describe the product itself: no tests, copies or build output. */
export const ownFiles: (tree: Tree) => FileEntry[] = perTree((tree) =>
  tree.files.filter(({ role }) => !FOREIGN_ROLES.includes(role))
);

const ownNames = perTree((tree) => ownFiles(tree).map(({ path }) => baseName(path)));

/** The paths of the own files whose name matches. */
export function ownFilesNamed(tree: Tree, name: RegExp): string[] {
  const names = ownNames(tree);
  return ownFiles(tree).filter((_, index) => name.test(names[index]!)).map(({ path }) => path);
}
