// The scanner. It keeps the last scan, to quote its lines and to make its documents.
import { zipSync } from "npm:fflate@0.8.4";
import { contextFiles } from "../../src/api/context.ts";
import { indexFiles } from "../../src/api/index.ts";
import { withNotes } from "../../src/api/notes.ts";
import { rescanner } from "../../src/api/rescans.ts";
import { sourceLines } from "../../src/api/source_lines.ts";
import { stackFiles } from "../../src/api/stack.ts";
import type { FileSystem } from "../../src/folder/file_system.ts";
import { memoryFileSystem } from "../../src/folder/memory_file_system.ts";
import { openDirectoryHandle, readingFiles } from "../../src/hosts/directory_handle.ts";
import { isWebWorker, serveJob, webWorkers } from "../../src/hosts/web_workers.ts";
import type { Progress, Scan } from "../../src/scan.ts";
import { readSaved } from "../viewer/saved_inventory.ts";
import { type Piece, piecesOf } from "../viewer/workers/pieces.ts";
import { serve, tell } from "../viewer/workers/remote.ts";
import type { Requests, Source } from "./messages.ts";

const LINES_AROUND = [-1, 0, 1, 2];
const PROGRESS_MILLISECONDS = 80;

let last: { scan: Scan; source: Source };
let pieces: Generator<Piece>;
const cancelling = new AbortController();
const rescan = rescanner();

function open(source: Source): FileSystem {
  if ("handle" in source) return openDirectoryHandle(source.handle);
  const names = memoryFileSystem(Object.fromEntries([...source.files.keys()].map((path) => [path, ""])), source.name);
  return { ...names, ...readingFiles((path) => Promise.resolve(source.files.get(path) as File)) };
}

const requests: Requests = {
  async scan(source, script) {
    let reported = 0;
    const onProgress = (progress: Progress) => {
      if (performance.now() - reported < PROGRESS_MILLISECONDS && progress.done > 0) return;
      reported = performance.now();
      tell(progress);
    };
    const fileSystem = open(source);
    // Another thread would start cold each time, where this one keeps what an edit did not touch.
    const workers = last
      ? undefined
      : webWorkers(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), "classic");
    const { signal } = cancelling;
    // A first scan is cancelled by ending its worker.
    const scan = await rescan(fileSystem, { onProgress, signal: last && signal }, { workers });
    signal.throwIfAborted();
    last = { scan, source };
    pieces = piecesOf(await withNotes(last.scan, fileSystem));
    return { isRepository: (await fileSystem.list(".")).some(({ name }) => name === ".git") };
  },
  abort: () => Promise.resolve(cancelling.abort()),
  async read(saved) {
    pieces = piecesOf(await readSaved(saved));
  },
  nextPiece: () => Promise.resolve(pieces.next().value),
  lines(places) {
    const textAt = sourceLines(last.scan);
    return Promise.resolve(
      places.map(({ file, line: cited }) =>
        LINES_AROUND.map((offset) => cited + offset).flatMap((line) => {
          const text = textAt({ file, line });
          return text === undefined ? [] : { line, text };
        })
      ),
    );
  },
  async documents(kind, viewer) {
    const [{ scan }, fileSystem] = [last, open(last.source)];
    const files = kind === "context"
      ? (await contextFiles(scan, fileSystem, viewer, {})).files
      : await (kind === "stack" ? stackFiles : indexFiles)(scan, fileSystem, {});
    return files.map(({ path, text, status, notices }) => ({ path, text, status, notices }));
  },
  async download(kind, viewer) {
    const files = await requests.documents(kind, viewer);
    if (files.length === 1) return new File([files[0]!.text], files[0]!.path.split("/").at(-1)!);
    const archive = zipSync(Object.fromEntries(files.map(({ path, text }) => [path, new TextEncoder().encode(text)])));
    return new File([archive], `${last.scan.inventory.name}-${kind}.zip`);
  },
};

if (isWebWorker()) serveJob();
else serve(requests);
