import type { DirectoryEntry } from "../folder/file_system.ts";
import { openFolder } from "./deno_folder.ts";
import { type Host, type Output, parentOf, resolveFrom, temporaryNameFor } from "./host.ts";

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
    kindOf: (path, options) => kindOf(resolve(path), options?.followLinks ?? false),
    readFile: (path) => Deno.readFileSync(resolve(path)),
    writeFile: (path, text) => writeAtomically(resolve(path), text),
  };
}

function outputTo(stream: Pick<typeof Deno.stdout, "isTerminal" | "writeSync">): Output {
  return {
    isTerminal: stream.isTerminal(),
    write(text) {
      const bytes = new TextEncoder().encode(text);
      try {
        for (let written = 0; written < bytes.length;) written += stream.writeSync(bytes.subarray(written));
      } catch (error) {
        if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
      }
    },
  };
}

function kindOf(path: string, followLinks: boolean): DirectoryEntry["kind"] | undefined {
  try {
    const status = followLinks ? Deno.statSync(path) : Deno.lstatSync(path);
    return status.isSymlink ? "link" : status.isDirectory ? "directory" : status.isFile ? "file" : "other";
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}

function writeAtomically(path: string, text: string): void {
  const temporary = temporaryNameFor(path);
  Deno.mkdirSync(parentOf(path), { recursive: true });
  try {
    Deno.writeTextFileSync(temporary, text, { createNew: true });
    Deno.renameSync(temporary, path);
  } finally {
    if (kindOf(temporary, false)) Deno.removeSync(temporary);
  }
}
