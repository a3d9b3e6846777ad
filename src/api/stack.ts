import type { FileSystem } from "../folder/file_system.ts";
import type { DocumentFile } from "../output/documents/document.ts";
import { STACK_PATH, stackDocument } from "../output/documents/stack/stack_document.ts";
import { type Scan, scanTree } from "../scan.ts";
import { withCorrections } from "./corrections.ts";
import { type DocumentOptions, textToKeep } from "./options.ts";
import { readmeIn } from "./readmes.ts";

/** The stack inventory of a folder, `specs/docs/technology/stack.md`. Nothing is written. */
export async function stackDocuments(fileSystem: FileSystem, options: DocumentOptions = {}): Promise<DocumentFile[]> {
  return stackFiles(await scanTree(fileSystem, { ...options, quick: true }, { isSaved: false }), fileSystem, options);
}

export async function stackFiles(
  scan: Scan,
  fileSystem: FileSystem,
  options: DocumentOptions,
): Promise<DocumentFile[]> {
  const existing = await textToKeep(fileSystem, options, STACK_PATH);
  return [
    stackDocument(await withCorrections(scan, fileSystem, options), {
      now: options.now ?? new Date(),
      readme: readmeIn(scan, ".")?.text,
      existing,
    }),
  ];
}
