import type { FileEntry } from "../../inventory/types.ts";
import { baseName, folderOf } from "../paths.ts";
import type { Tree } from "./tree.ts";

const TEST_MODULE = /^(test_.*|.*_test|conftest|tests)\.py$/;

/** The modules of the Python packages named `test` that hold no tests, and that the package around them imports. */
export function featureModules(tree: Tree): FileEntry[] {
  return tree.files.filter(({ path }) => path.endsWith("/test/__init__.py")).flatMap(({ path }) => {
    const folder = folderOf(path);
    const modules = tree.filesBelow(folder).filter(({ language }) => language === "Python");
    const holdsTests = modules.some(({ path }) => TEST_MODULE.test(baseName(path)));
    return !holdsTests && isImportedWithin(tree, folderOf(folder)) ? modules : [];
  });
}

function isImportedWithin(tree: Tree, parent: string): boolean {
  if (tree.file(`${parent}/__init__.py`)?.role !== "source") return false;
  const imports = new RegExp(`^from (?:[\\w.]{1,200}\\.)?${baseName(parent).replace(/\W/g, "_")}\\.test\\b`, "m");
  return tree.filesBelow(parent).some(({ path, language, role }) =>
    language === "Python" && role === "source" && imports.test(tree.text(path, { quietly: true }) ?? "")
  );
}
