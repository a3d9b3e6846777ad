// The part of the library that holds the viewer or serves a browser.
import { contextDocumentsWith } from "../src/api/context.ts";
import type { ContextOptions, DocumentFile, FileSystem } from "../src/api/exports.ts";
import { loadViewer } from "./load_viewer.ts";

export { type DirectoryHandle, openDirectoryHandle } from "../src/hosts/directory_handle.ts";
export { loadViewer };

/** The four files of `docs/context`. Nothing is written. From source, it takes Deno's `--unstable-bundle` flag. */
export async function contextDocuments(fileSystem: FileSystem, options: ContextOptions = {}): Promise<DocumentFile[]> {
  return contextDocumentsWith(await loadViewer(), fileSystem, options);
}
