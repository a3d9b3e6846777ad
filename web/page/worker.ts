// The scanner. It keeps the last scan, to quote its lines and to make its documents.
import { contextFiles } from "../../src/api/context.ts";
import { indexFiles } from "../../src/api/index.ts";
import { sourceLines } from "../../src/api/source_lines.ts";
import { stackFiles } from "../../src/api/stack.ts";
import type { FileSystem } from "../../src/folder/file_system.ts";
import { memoryFileSystem } from "../../src/folder/memory_file_system.ts";
import { openDirectoryHandle, readingFiles } from "../../src/hosts/directory_handle.ts";
import { type Progress, type Scan, scanTree } from "../../src/scan.ts";
import type { Answer, Requests, Source } from "./messages.ts";

const LINES_AROUND = [-1, 0, 1, 2];
const PROGRESS_MILLISECONDS = 80;

const port = globalThis as unknown as { postMessage(answer: Answer): void; onmessage(event: MessageEvent): void };
let last: { scan: Scan; source: Source };

function open(source: Source): FileSystem {
  if ("handle" in source) return openDirectoryHandle(source.handle);
  const names = memoryFileSystem(Object.fromEntries([...source.files.keys()].map((path) => [path, ""])), source.name);
  return { ...names, ...readingFiles((path) => Promise.resolve(source.files.get(path) as File)) };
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
    return files.map(({ path, text, status, notices }) => ({ path, text, status, notices }));
  },
};

port.onmessage = ({ data: { id, name, args } }) => {
  (requests[name as keyof Requests] as (...args: unknown[]) => Promise<unknown>)(...args).then(
    (result) => port.postMessage({ id, result }),
    (error) => port.postMessage({ id, error: error instanceof Error ? error.message : String(error) }),
  );
};
