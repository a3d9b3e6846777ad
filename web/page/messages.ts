// What the page and its worker say to each other.
import type { DocumentFile, Evidence, Progress } from "../../src/api/exports.ts";
import type { DirectoryHandle } from "../../src/hosts/directory_handle.ts";
import type { Piece } from "../viewer/workers/pieces.ts";
import type { Remote } from "../viewer/workers/remote.ts";

/** A folder: a browser's handle, or the files that a directory input or a drop gave, by their paths. */
export type Source = { handle: DirectoryHandle } | { name: string; files: Map<string, Blob>; isExample?: boolean };

/** The specifications that have documents. */
export type DocumentKind = "stack" | "context" | "index";

/** A document, and whether it may replace the file that is there. */
export type PreparedDocument = Pick<DocumentFile, "path" | "text" | "status" | "notices">;

/** What the worker can be asked. */
export interface Requests {
  /**
   * Says whether the folder holds `.git`. Here and after `read`, `nextPiece` gives the Inventory. `script` is the
   * worker's own, for further threads: on a page from disk, a worker may not load the address that it came from.
   */
  scan(source: Source, script: BlobPart): Promise<{ isRepository: boolean }>;
  /** Ends the scan that is under way, and keeps the one before it. */
  abort(): Promise<void>;
  read(saved: File): Promise<void>;
  nextPiece(): Promise<Piece | undefined>;
  lines(places: Evidence[]): Promise<{ line: number; text: string }[][]>;
  documents(kind: DocumentKind, viewer: string): Promise<PreparedDocument[]>;
  /** The documents as one file: a ZIP archive where there are several. */
  download(kind: DocumentKind, viewer: string): Promise<File>;
}

export type Scanner = Remote<Requests, Progress>;
