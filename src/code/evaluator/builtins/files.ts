// What Node's `fs` and `path` tell of the scanned tree, whose root is `/`.
import { baseName, extensionOf, folderOf, joinPath, relativeTo } from "../../../folder/paths.ts";
import type { Machine } from "../machine.ts";
import { listValue, MAX_ITEMS, objectValue, textValue, type Value } from "../values.ts";

const MAX_DEPTH = 8;

function withTexts(texts: Record<string, string>): [string, Value][] {
  return Object.entries(texts).map(([key, text]) => [key, textValue(text)]);
}

export function partsOfPath(path: string): Value {
  const [base, ext] = [baseName(path), extensionOf(path)];
  const dir = path.slice(0, Math.max(0, path.lastIndexOf("/")));
  return objectValue(withTexts({ dir, base, ext, name: base.slice(0, base.length - ext.length) }));
}

/** The way from a folder to what is in it. Undefined for any other path. */
export function pathBelow(folder: string, path: string): string | undefined {
  const [from, to] = [joinPath(folder), joinPath(path)];
  return from === to ? "" : from === "." || to.startsWith(`${from}/`) ? relativeTo(to, from) : undefined;
}

/** A file's status, which also serves as its entry in a folder. */
export function statusOf(m: Machine, given: string): Value {
  const path = joinPath(given);
  const isFolder = m.sources.namesIn(path).length > 0;
  const test = (value: boolean): Value => ({ kind: "native", run: () => ({ kind: "scalar", value }) });
  const parentPath = `/${folderOf(path)}`;
  return objectValue([
    ...withTexts({ name: baseName(path), parentPath, path: parentPath }),
    ["isDirectory", test(isFolder)],
    ["isFile", test(!isFolder)],
  ]);
}

function pathsBelow(m: Machine, folder: string, depth: number): string[] {
  return m.sources.namesIn(folder).filter(Boolean).map((name) => joinPath(folder, name))
    .flatMap((path) => [path, ...depth > 0 ? pathsBelow(m, path, depth - 1) : []]);
}

export function listFolder(m: Machine, given: string, isSet: (option: string) => boolean): Value {
  const folder = joinPath(given);
  const paths = pathsBelow(m, folder, isSet("recursive") ? MAX_DEPTH : 0).slice(0, MAX_ITEMS);
  return listValue(paths.map((it) => isSet("withFileTypes") ? statusOf(m, it) : textValue(relativeTo(it, folder))));
}
