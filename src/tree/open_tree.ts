import { Data, FormatError } from "../formats/data.ts";
import { parseDocuments } from "../formats/documents.ts";
import { decodeText } from "../fs/decode_text.ts";
import type { FileSystem } from "../fs/file_system.ts";
import { folderOf, joinPath } from "../fs/paths.ts";
import { compareText } from "../inventory/order.ts";
import type { FileEntry, Gap } from "../inventory/types.ts";
import { globMatcher } from "./glob.ts";
import { languageOf } from "./languages.ts";
import { roleOf } from "./roles.ts";
import type { Tree } from "./tree.ts";

/** Walks a folder and classifies its files. */
export async function openTree(fileSystem: FileSystem): Promise<Tree & { gaps: Gap[] }> {
  const files: FileEntry[] = [];
  const folders = ["."];
  for (const folder of folders) {
    for (const { name, kind } of await fileSystem.list(folder)) {
      const path = joinPath(folder, name);
      const language = languageOf(path);
      if (kind === "file") files.push({ path, language, role: roleOf(path, language) });
      if (kind === "directory" && !/^(\.git|node_modules|vendor|dist)$/.test(name)) folders.push(path);
    }
  }
  files.sort((a, b) => compareText(a.path, b.path));
  const byPath = new Map(files.map((file) => [file.path, file]));
  const byFolder = new Map(folders.map((folder): [string, FileEntry[]] => [folder, []]));
  for (const file of files) byFolder.get(folderOf(file.path))!.push(file);
  const texts = new Map<string, string>();
  const gaps: Gap[] = [];
  function text(path: string) {
    if (byPath.has(path) && !texts.has(path)) texts.set(path, decodeText(fileSystem.read(path) as Uint8Array));
    return texts.get(path);
  }
  function documents(path: string) {
    try {
      return byPath.has(path) ? parseDocuments(path, text(path)!) : [];
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      gaps.push({ kind: "syntax", message: error.message, file: path, line: error.line });
      return [];
    }
  }
  return {
    name: fileSystem.name,
    files,
    gaps,
    file: (path) => byPath.get(path),
    filesIn: (folder) => byFolder.get(folder) ?? [],
    glob(pattern) {
      const matches = globMatcher(pattern);
      return files.filter((file) => matches(file.path));
    },
    text,
    data: (path) => documents(path)[0] ?? Data.NONE,
    documents,
    gap: (gap) => void gaps.push(gap),
  };
}
