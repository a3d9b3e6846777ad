// https://docs.gradle.org/current/userguide/version_catalogs.html
import { foldersUpFrom, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { Data } from "../../formats/data.ts";

/** A library as `group:artifact`, or a plugin's id, and its version. */
export interface Coordinates {
  name: string;
  version?: string;
}

/** What an accessor such as `libs.bundles.web` stands for, in the nearest catalog above a folder. */
export function fromCatalog(tree: Tree, folder: string, accessor: string): Coordinates[] {
  const [name, ...path] = accessor.replace(/\.get$/, "").split(".");
  const catalog = catalogAbove(tree, folder, name!);
  const entry = (table: string, alias: string) => entryOf(catalog, table, alias);
  const rest = path.slice(1).join(".");
  const entries = path[0] === "bundles"
    ? entry("bundles", rest).texts.map((alias) => entry("libraries", alias))
    : [path[0] === "plugins" ? entry("plugins", rest) : entry("libraries", path.join("."))];
  return entries.filter(({ exists }) => exists).map((it) => coordinatesOf(it, catalog, path[0] === "plugins" ? 1 : 2));
}

/** What an accessor such as `libs.versions.kotlin.get()` stands for. */
export function versionFromCatalog(tree: Tree, folder: string, accessor: string): string | undefined {
  const [, name, alias] = /^(\w+)\.versions\.([\w.]+?)(?:\.get(?:\(\))?)?$/.exec(accessor) ?? [];
  return name && entryOf(catalogAbove(tree, folder, name), "versions", alias!).text;
}

function catalogAbove(tree: Tree, folder: string, name: string): Data {
  const file = foldersUpFrom(folder).map((it) => joinPath(it, `gradle/${name}.versions.toml`)).find((it) =>
    tree.file(it)
  );
  return file ? tree.data(file) : Data.NONE;
}

function entryOf(catalog: Data, table: string, alias: string): Data {
  return catalog.get(table).entries.find(([key]) => dotted(key) === dotted(alias))?.[1] ?? Data.NONE;
}

function dotted(alias: string): string {
  return alias.replace(/[-_]/g, ".");
}

function coordinatesOf(entry: Data, catalog: Data, nameParts: number): Coordinates {
  const parts = entry.text?.split(":");
  if (parts) return { name: parts.slice(0, nameParts).join(":"), version: parts[nameParts] };
  const reference = entry.get("version", "ref").text;
  const version = reference ? catalog.get("versions", reference) : entry.get("version");
  return {
    name: entry.get("module").text ?? entry.get("id").text ?? `${entry.get("group").text}:${entry.get("name").text}`,
    version: version.text ?? version.get("strictly").text ?? version.get("require").text ?? version.get("prefer").text,
  };
}
