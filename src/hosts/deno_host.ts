import { openFolder } from "./deno_folder.ts";
import { type Host, type Output, resolveFrom } from "./host.ts";
import { type Disk, type FileStatus, safeWrites } from "./safe_writes.ts";

/** The machine as Deno sees it. Uses only what both Deno 1.41 and Deno 2 have. */
export function denoHost(): Host {
  // `deno task` starts in the folder of deno.json and leaves the caller's in INIT_CWD. An installed command
  // must not heed that variable: it may be inherited from a script that has changed folder since.
  const isTask = Deno.env.get("REPOSCAN_TASK") !== undefined;
  const folder = (isTask && Deno.env.get("INIT_CWD")) || Deno.cwd();
  const resolve = (path: string) => resolveFrom(folder, path);
  return {
    stdout: outputTo(Deno.stdout),
    stderr: outputTo(Deno.stderr),
    stdin: { isTerminal: Deno.stdin.isTerminal(), chunks: () => Deno.stdin.readable },
    env: (name) => Deno.env.get(name),
    resolve,
    openFolder: (path) => openFolder(resolve(path)),
    kindOf: (path, options) => statusOf(resolve(path), options?.followLinks)?.kind,
    readFile: (path) => Deno.readFileSync(resolve(path)),
    ...safeWrites(DISK, resolve),
  };
}

function outputTo(stream: Pick<typeof Deno.stdout, "isTerminal" | "writeSync">): Output {
  return {
    isTerminal: stream.isTerminal(),
    write(text) {
      try {
        writeAll(stream, new TextEncoder().encode(text));
      } catch (error) {
        if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
      }
    },
  };
}

function writeAll(stream: Pick<Deno.FsFile, "writeSync">, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length;) written += stream.writeSync(bytes.subarray(written));
}

function statusOf(path: string, followLinks = false): FileStatus | undefined {
  return unless(Deno.errors.NotFound, () => {
    const { isSymlink, isDirectory, isFile, mode, mtime } = followLinks ? Deno.statSync(path) : Deno.lstatSync(path);
    const kind = isSymlink ? "link" : isDirectory ? "directory" : isFile ? "file" : "other";
    return { kind, mode: mode ?? undefined, modified: mtime?.getTime() ?? 0 };
  });
}

/** The result of a call, or undefined when it fails in the way that is expected. */
function unless<T>(expected: new () => Error, call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof expected)) throw error;
  }
}

const DISK: Disk = {
  status: statusOf,
  makeFolders: (path) => Deno.mkdirSync(path, { recursive: true }),
  create: (path, chunks, mode) =>
    unless(Deno.errors.AlreadyExists, () => {
      const file = Deno.openSync(path, { write: true, createNew: true, mode });
      try {
        for (const chunk of chunks) writeAll(file, chunk);
      } finally {
        file.close();
      }
      return true;
    }) ?? false,
  setMode: (path, mode) => Deno.chmodSync(path, mode),
  rename: (from, to) => Deno.renameSync(from, to),
  remove: (path) => unless(Deno.errors.NotFound, () => Deno.removeSync(path)),
};
