// What the page and its worker say to each other.
import type { DocumentFile, Evidence, Inventory, Progress } from "../../src/api/exports.ts";
import type { DirectoryHandle } from "../../src/hosts/directory_handle.ts";

/** A folder: a browser's handle, or the files that a directory input or a drop gave, by their paths. */
export type Source = { handle: DirectoryHandle } | { name: string; files: Map<string, Blob> };

/** The specifications that have documents. */
export type DocumentKind = "stack" | "context" | "index";

/** A document, and whether it may replace the file that is there. */
export type PreparedDocument = Pick<DocumentFile, "path" | "text" | "status" | "notices">;

/** What the worker can be asked. */
export interface Requests {
  scan(source: Source): Promise<Inventory>;
  lines(places: Evidence[]): Promise<{ line: number; text: string }[][]>;
  documents(kind: DocumentKind, viewer: string): Promise<PreparedDocument[]>;
}

export type Answer = { progress: Progress } | { id: number; result: unknown } | { id: number; error: string };
