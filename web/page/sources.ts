// The ways in which a browser hands over a folder.
import type { DirectoryHandle } from "../../src/hosts/directory_handle.ts";
import type { PreparedDocument, Source } from "./messages.ts";

/** Chromium's additions to the File System API. */
interface Chromium {
  showDirectoryPicker?(): Promise<DirectoryHandle>;
  getAsFileSystemHandle?(): Promise<DirectoryHandle | null>;
  requestPermission?(options: { mode: "readwrite" }): Promise<string>;
}

/** Asks for a folder with the browser's picker. Undefined where it has none. */
export function pickFolder(): Promise<Source> | undefined {
  return (globalThis as Chromium).showDirectoryPicker?.().then((handle) => ({ handle }), ({ name }: Error) => {
    throw new Error(
      name === "AbortError" ? "No folder was chosen." : "The browser did not allow this folder to be read.",
    );
  });
}

/** The folder that a directory input gave. */
export function fromInput(list: FileList): Source {
  const files = new Map([...list].map((file) => [file.webkitRelativePath.replace(/^[^/]*\//, ""), file]));
  return { name: list[0]?.webkitRelativePath.split("/")[0] ?? "folder", files };
}

/** What was dropped: a folder, or a file that may be a saved inventory. It has to be asked before the event ends. */
export async function fromDrop({ items }: DataTransfer): Promise<Source | File> {
  const [item, ...others] = [...items].filter(({ kind }) => kind === "file");
  if (others.length > 0) {
    throw new Error(
      `${
        others.length + 1
      } items were dropped, and none was opened. Drop one at a time, or the folder that holds them all.`,
    );
  }
  const [entry, file, pending] = [
    item?.webkitGetAsEntry(),
    item?.getAsFile(),
    (item as Chromium | undefined)?.getAsFileSystemHandle?.(),
  ];
  const handle = await pending;
  if (handle?.kind === "directory") return { handle };
  if (entry?.isDirectory) {
    return { name: entry.name, files: new Map(await filesBelow(entry as FileSystemDirectoryEntry, "")) };
  }
  if (file) return file;
  throw new Error("Drop a folder, or an inventory that was saved as JSON.");
}

/** A reader gives a folder's entries in batches, and an empty one at the end. */
async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  while (true) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

async function filesBelow(folder: FileSystemDirectoryEntry, prefix: string): Promise<[string, File][]> {
  const entries = await entriesOf(folder);
  const found = entries.filter(({ name }) => name !== "node_modules").map(async (entry): Promise<[string, File][]> => {
    if (entry.isDirectory) return filesBelow(entry as FileSystemDirectoryEntry, `${prefix}${entry.name}/`);
    const file = await new Promise<File | undefined>((resolve) =>
      (entry as FileSystemFileEntry).file(resolve, () => resolve(undefined))
    );
    return file ? [[prefix + entry.name, file]] : [];
  });
  return (await Promise.all(found)).flat();
}

/** Asks for the right to write into a folder. It has to follow a click at once. */
export async function allowWriting(handle: DirectoryHandle): Promise<void> {
  if (await (handle as Chromium).requestPermission?.({ mode: "readwrite" }) !== "granted") {
    throw new Error("The browser was not allowed to write into the folder, so nothing was saved.");
  }
}

/** Writes a document into the folder. The browser replaces the file in one step, when the stream closes. */
export async function save(root: DirectoryHandle, { path, text }: PreparedDocument): Promise<void> {
  let folder = root as unknown as FileSystemDirectoryHandle;
  for (const name of path.split("/").slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
  const stream = await (await folder.getFileHandle(path.split("/").at(-1)!, { create: true })).createWritable();
  await stream.write(text);
  await stream.close();
}
