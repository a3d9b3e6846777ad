// The scanner. It keeps the last scan, to quote its lines and to make its documents.
import { contextFiles } from "../../src/api/context.ts";
import { indexFiles } from "../../src/api/index.ts";
import { sourceLines } from "../../src/api/source_lines.ts";
import { stackFiles } from "../../src/api/stack.ts";
import type { FileSystem } from "../../src/folder/file_system.ts";
import { memoryFileSystem } from "../../src/folder/memory_file_system.ts";
import { readOptionalText } from "../../src/folder/read_optional.ts";
import { openDirectoryHandle, readingFiles } from "../../src/hosts/directory_handle.ts";
import { authorshipOf, type DocumentFile } from "../../src/output/documents/document.ts";
import { type Progress, type Scan, scanTree } from "../../src/scan.ts";
import type { Answer, PreparedDocument, Requests, Source } from "./messages.ts";

const LINES_AROUND = [-1, 0, 1, 2];
const PROGRESS_MILLISECONDS = 80;

const port = globalThis as unknown as { postMessage(answer: Answer): void; onmessage(event: MessageEvent): void };
let last: { scan: Scan; source: Source };

function open(source: Source): FileSystem {
  if ("handle" in source) return openDirectoryHandle(source.handle);
  const names = memoryFileSystem(Object.fromEntries([...source.files.keys()].map((path) => [path, ""])), source.name);
  return { ...names, ...readingFiles((path) => Promise.resolve(source.files.get(path) as File)) };
}

async function prepare(file: DocumentFile, fileSystem: FileSystem): Promise<PreparedDocument> {
  const existing = await readOptionalText(fileSystem, file.path);
  const status = existing === file.text
    ? "unchanged"
    : existing === undefined || authorshipOf(file, existing) === "ours"
    ? "written"
    : "kept";
  return { path: file.path, text: file.text, status };
}

const requests: Requests = {
  async scan(source) {
    let reported = 0;
    const onProgress = (progress: Progress) => {
      if (performance.now() - reported < PROGRESS_MILLISECONDS && progress.done > 0) return;
      reported = performance.now();
      port.postMessage({ progress });
    };
    last = { scan: await scanTree(open(source), { onProgress }), source };
    return last.scan.inventory;
  },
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
    return Promise.all(files.map((file) => prepare(file, fileSystem)));
  },
};

port.onmessage = ({ data: { id, name, args } }) => {
  (requests[name as keyof Requests] as (...args: unknown[]) => Promise<unknown>)(...args).then(
    (result) => port.postMessage({ id, result }),
    (error) => port.postMessage({ id, error: error instanceof Error ? error.message : String(error) }),
  );
};
