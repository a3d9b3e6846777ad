import type { FileSystem } from "../folder/file_system.ts";
import { readOptionalText } from "../folder/read_optional.ts";
import type { ScanOptions } from "../scan.ts";

/** What a function that makes documents can be told, beside what a scan can. */
export interface DocumentOptions extends ScanOptions {
  /** The date that documents carry. The default is the present. */
  now?: Date;
  /** The text that a document has now. The default reads it from the scanned folder. */
  existing?(path: string): string | undefined | Promise<string | undefined>;
  /** Writes anew, without what people wrote. The registry keeps the entries of other repositories. */
  force?: boolean;
  /**
   * The scanned folder's path from the folder that is written to, by which an index tells its repositories apart.
   * `.` stands for documents inside the scanned folder, and is the default unless `existing` is given.
   */
  location?: string;
}

/** The present text of a document, unless it is to be written anew. */
export async function textToKeep(
  fileSystem: FileSystem,
  options: DocumentOptions,
  path: string,
): Promise<string | undefined> {
  return options.force ? undefined : await existingText(fileSystem, options, path);
}

/** The present text of a document, with `\n` line ends. An empty file holds nothing to keep, and counts as absent. */
export async function existingText(
  fileSystem: FileSystem,
  { existing }: DocumentOptions,
  path: string,
): Promise<string | undefined> {
  const text = await (existing ? existing(path) : readOptionalText(fileSystem, path));
  return text?.trim() ? text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n") : undefined;
}
