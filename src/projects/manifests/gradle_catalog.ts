// https://docs.gradle.org/current/userguide/version_catalogs.html
import { foldersUpFrom, joinPath } from "../../folder/paths.ts";
import type { Tree } from "../../folder/tree/tree.ts";
import { Data } from "../../formats/data.ts";
import { memoized } from "../../inventory/memoized.ts";
import { perPath } from "../memo.ts";
import { ScriptText } from "./script_text.ts";

const MAX_CATALOGS = 40;
const CATALOG = /\b(?:create|register|named)\(["'](\w+)["']\) ?\{|\b(\w{1,40}) ?\{/g;
const CALL = /(?<![.\w])(version|library|bundle|plugin)\([^()]{1,1000}\)(?:\.version(?:Ref)?\([^()]{1,200}\))?/g;

/** A library as `group:artifact`, or a plugin's id, and its version. */
export interface Coordinates {
  name: string;
  version?: string;
}

/** What an accessor such as `libs.bundles.web` stands for, in the nearest catalog above a folder. */
export function fromCatalog(tree: Tree, folder: string, accessor: string): Coordinates[] {
  const [name, ...path] = accessor.replace(/\.get$/, "").split(".");
  const catalog = catalogAbove(tree, folder, name!);
  const entry = (table: string, alias: string) => entryOf(tree, catalog, table, alias);
  const rest = path.slice(1).join(".");
  const entries = path[0] === "bundles"
    ? entry("bundles", rest).texts.map((alias) => entry("libraries", alias))
    : [path[0] === "plugins" ? entry("plugins", rest) : entry("libraries", path.join("."))];
  return entries.filter(({ exists }) => exists).map((it) => coordinatesOf(it, catalog, path[0] === "plugins" ? 1 : 2));
}

/** What an accessor such as `libs.versions.kotlin.get()` stands for. */
export function versionFromCatalog(tree: Tree, folder: string, accessor: string): string | undefined {
  const [, name, alias] = /^(\w+)\.versions\.([\w.]+?)(?:\.get(?:\(\))?)?$/.exec(accessor) ?? [];
  return name && entryOf(tree, catalogAbove(tree, folder, name), "versions", alias!).text;
}

/** The catalogs of one folder, by name. */
const catalogsIn = perPath((tree, folder) =>
  memoized((name) => {
    const [declared, usual] = [
      declaredCatalogs(tree, folder)!.get(name),
      joinPath(folder, `gradle/${name}.versions.toml`),
    ];
    return declared || tree.file(usual)
      ? merged(tree.data(declared?.file ?? usual), declared?.entries ?? [])
      : undefined;
  })
);

function catalogAbove(tree: Tree, folder: string, name: string): Data {
  for (const above of foldersUpFrom(folder)) {
    const catalog = catalogsIn(tree, above)!(name);
    if (catalog) return catalog;
  }
  return Data.NONE;
}

type CatalogEntry = [table: string, alias: string, value: Data];

/** The catalogs that a folder's settings create: the file that each starts from, and what calls add to it. */
const declaredCatalogs = perPath((tree, folder) => {
  const source = ["settings.gradle", "settings.gradle.kts"].map((name) => tree.text(joinPath(folder, name))).join("\n");
  const script = new ScriptText(source.slice(Math.max(source.indexOf("versionCatalogs"), 0)), "//");
  const heads = source.includes("versionCatalogs") ? [...script.text.matchAll(CATALOG)].slice(0, MAX_CATALOGS) : [];
  return new Map(heads.map(({ 0: head, 1: quoted, 2: bare, index }) => {
    const body = script.text.slice(index, script.closingBracket(index + head.length - 1));
    const file = /\bfrom\(files\(["'](?:\$\w+\/)?([^"'\n]+)/.exec(body)?.[1];
    return [quoted ?? bare!, {
      file: file && joinPath(folder, file),
      entries: [...body.matchAll(CALL)].map(entryOfCall),
    }];
  }));
});

function entryOfCall([call, kind]: RegExpMatchArray): CatalogEntry {
  const [alias = "", ...words] = call.split(/["']/).filter((_, index) => index % 2 === 1);
  const text = (value = "") => new Data(value, 1);
  const map = (key: string, value: Data, rest: [string, Data][] = []) => new Data(new Map([[key, value], ...rest]), 1);
  if (kind === "version") return ["versions", alias, text(words[0])];
  if (kind === "bundle") return ["bundles", alias, new Data(words.map((it) => text(it)), 1)];
  const table = kind === "plugin" ? "plugins" : "libraries";
  if (!call.includes(".versionRef(")) return [table, alias, text(words.join(":"))];
  const version = map("ref", text(words.at(-1)));
  return [table, alias, map("module", text(words.slice(0, -1).join(":")), [["version", version]])];
}

function merged(catalog: Data, added: CatalogEntry[]): Data {
  if (added.length === 0) return catalog;
  const tableOf = (name: string): [string, Data] => {
    const own = added.filter(([table]) => table === name).map(([, alias, value]) => [alias, value] as const);
    return [name, new Data(new Map([...catalog.get(name).entries, ...own]), 1)];
  };
  return new Data(new Map(["versions", "libraries", "bundles", "plugins"].map(tableOf)), 1);
}

/** The entries of a table by their dotted aliases, of which the first stays. */
const aliasIndex = () =>
  memoized(({ entries }: Data) => new Map(entries.toReversed().map(([key, it]) => [dotted(key), it])));

function entryOf(tree: Tree, catalog: Data, table: string, alias: string): Data {
  return tree.once(aliasIndex)(catalog.get(table)).get(dotted(alias)) ?? Data.NONE;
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
