// The literal values that a Gradle build gives to names.
import { folderOf, foldersUpFrom, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { perPath } from "../memo.ts";
import { versionFromCatalog } from "./gradle_catalog.ts";
import { ScriptText } from "./script_text.ts";

const ASSIGNMENT = /\b(\w+)(?:["'][\])]?|: String)? {0,40}(?:=|,|:|by extra\() {0,40}["']([^"'\n]*)["']/g;
const APPLIED = /\bapply[ (]from ?[:=] ?(?:[\w.]{1,40}\()?["']([^"'\n]+)/g;
const COORDINATES = /^[\w.${}-]+:[\w.${}-]+/;

export const scriptAt = perPath((tree, file) => new ScriptText(tree.text(file) ?? "", "//"));

/** The scripts that one applies to the project in a folder. A path may start at the root of the build. */
export function appliedScripts(tree: Tree, file: string, folder: string): string[] {
  return [...scriptAt(tree, file)!.text.matchAll(APPLIED)].flatMap(([, path]) =>
    foldersUpFrom(folder).map((base) => joinPath(base, path!.replace(/^\$[^/]*\//, ""))).find((it) => tree.file(it)) ??
      []
  );
}

/** A folder's build script, the scripts that it applies, and the code of its `buildSrc`. */
function scriptsOf(tree: Tree, folder: string): string[] {
  const own = ["build.gradle", "build.gradle.kts"].map((name) => joinPath(folder, name));
  const applied = own.flatMap((file) => appliedScripts(tree, file, folder));
  const shared = tree.filesBelow(joinPath(folder, "buildSrc/src/main")).map(({ path }) => path);
  return [...shared, ...applied, ...own];
}

/** A library and its version often have the same name in two tables, so the two kinds of value are kept apart. */
const variablesIn = perPath((tree, folder) => {
  const properties = tree.data(joinPath(folder, "gradle.properties")).entries;
  const assignments = scriptsOf(tree, folder).flatMap((file) => [...scriptAt(tree, file)!.text.matchAll(ASSIGNMENT)]);
  const all = [
    ...properties.map(([name, { text = "" }]) => [name, text] as const),
    ...assignments.map(([, name, value]) => [name!, value!] as const),
  ];
  return {
    libraries: new Map(all.filter(([, value]) => COORDINATES.test(value))),
    words: new Map(all.filter(([, value]) => !/[:$]/.test(value))),
  };
});

/** The nearest value of a reference such as `versions.kotlin`, going by its last name. */
export function variableValue(
  tree: Tree,
  file: string,
  reference: string,
  kind: "libraries" | "words",
): string | undefined {
  const name = reference.match(/\w+/g)?.at(-1) ?? "";
  return foldersUpFrom(folderOf(file)).map((folder) => variablesIn(tree, folder)![kind].get(name)).find(Boolean);
}

/** Fills in `$name` and `${name}`. One that has no literal value stays as written. */
export function expand(text: string, tree: Tree, file: string): string {
  return text.replace(
    /\$\{([^{}]*)\}|\$([\w.]+)/g,
    (written, braced, bare) =>
      versionFromCatalog(tree, folderOf(file), braced ?? bare) || variableValue(tree, file, braced ?? bare, "words") ||
      written,
  );
}
