import type { FileSystem } from "../folder/file_system.ts";
import { readOptionalText } from "../folder/read_optional.ts";
import type { ScanOptions } from "../scan.ts";

/** What a function that makes documents can be told, beside what a scan can. */
export interface DocumentOptions extends ScanOptions {
  /** The date that documents carry. The default is the present. */
  now?: Date;
  /** The text that a document has now. The default reads it from the scanned folder. */
  existing?(path: string): string | undefined | Promise<string | undefined>;
  /** Is told of each value that is withheld. */
  onWarning?(message: string): void;
}

/** The present text of a document. */
export function existingText(
  fileSystem: FileSystem,
  { existing }: DocumentOptions,
  path: string,
): Promise<string | undefined> {
  return existing ? Promise.resolve(existing(path)) : readOptionalText(fileSystem, path);
}
