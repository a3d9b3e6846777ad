// https://docs.gradle.org/current/userguide/multi_project_builds.html
import { baseName, folderOf, foldersUpFrom, joinPath, relativeTo } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { perPath } from "../memo.ts";
import { scriptAt } from "./gradle_variables.ts";
import type { ManifestReader } from "./manifest.ts";

const INCLUDE = /\binclude(?: ?\(| )(?:[\s,]{0,80}["'][\w:./-]+["'])+/g;
const MOVED = /\bproject\(["']([\w:./-]+)["']\)\.projectDir ?= ?[^"'\n]{0,60}["'](?:\$[\w{}.]{1,40}\/)?([\w./-]+)["']/g;

/** The included projects of a settings file: each path such as `:cart:api`, and its folder as seen from the file. */
const includesIn = perPath((tree, file) => {
  const script = scriptAt(tree, file)!;
  const absolute = (path: string) => path.replace(/^:?/, ":");
  const moved = new Map([...script.text.matchAll(MOVED)].map(([, path, folder]) => [absolute(path!), folder!]));
  return [...script.text.matchAll(INCLUDE)]
    .flatMap(({ 0: statement, index }) => script.strings(index, index + statement.length))
    .map(({ text, line }) => ({
      path: absolute(text),
      folder: joinPath(moved.get(absolute(text)) ?? text.replaceAll(":", "/")),
      line,
    }));
});

export const settingsGradle: ManifestReader = {
  fileName: /^settings\.gradle(\.kts)?$/,
  onlyGroups: true,
  read(tree, file) {
    const members = includesIn(tree, file)!;
    const patterns = members.map(({ folder }) => folder);
    return { workspace: members[0] && { tool: "Gradle", patterns, line: members[0].line } };
  },
};

/** The settings file of the build that a folder belongs to. */
export function settingsAbove(tree: Tree, folder: string): string | undefined {
  return foldersUpFrom(folder).flatMap((it) => [joinPath(it, "settings.gradle"), joinPath(it, "settings.gradle.kts")])
    .find((path) => tree.file(path));
}

/** The name that the settings give to the project in their own folder. */
export function rootProjectName(tree: Tree, folder: string): string | undefined {
  const settings = settingsAbove(tree, folder);
  if (!settings || folderOf(settings) !== folder) return undefined;
  return scriptAt(tree, settings)!.find(/rootProject\.name ?= ?["']([^"'\n]+)/).text;
}

/** The path by which other projects know the one in a folder. Settings that compute their includes leave its last name. */
export function projectPathOf(tree: Tree, folder: string): string | undefined {
  const settings = settingsAbove(tree, folder);
  const below = settings && relativeTo(folder, folderOf(settings));
  const included = settings ? includesIn(tree, settings)!.find((it) => it.folder === below) : undefined;
  const name = rootProjectName(tree, folder) ?? (folder === "." ? undefined : baseName(folder));
  return included?.path ?? (name && `:${name}`);
}

/** The same for a reference to a project, which is its path or an accessor such as `cart.coreData`. */
export function referencedPath(tree: Tree, folder: string, reference: string): string {
  const settings = settingsAbove(tree, folder);
  const keyOf = (path: string) => path.toLowerCase().replace(/^:|[-_]/g, "").replaceAll(":", ".");
  const included = settings
    ? includesIn(tree, settings)!.find(({ path }) => keyOf(path) === keyOf(reference))
    : undefined;
  return included?.path ?? `:${reference.split(reference.includes(":") ? ":" : ".").at(-1)}`;
}
