import * as fs from "node:fs";
import { basename, resolve } from "node:path";
import process from "node:process";
import { isatty } from "node:tty";
import type { DirectoryEntry, FileSystem } from "../folder/file_system.ts";
import { InputError } from "../inventory/input_error.ts";
import type { Host, Output } from "./host.ts";
import { type Disk, safeWrites } from "./safe_writes.ts";

/** A folder on disk, read with Node's synchronous API. */
export function openFolder(path: string): FileSystem {
  const folder = findFolder(path);
  if (!folder) throw new InputError(`There is no readable folder ${path}.`);
  return folder;
}

function findFolder(path: string): FileSystem | undefined {
  if (!fs.existsSync(path)) return undefined;
  const root = fs.realpathSync(path);
  const at = (relative: string) => `${root}/${relative}`;
  return {
    name: basename(root),
    list: (folder) =>
      fs.readdirSync(at(folder), { withFileTypes: true }).map((entry) => ({ name: entry.name, kind: kindOf(entry) })),
    read: (file) => fs.readFileSync(at(file)),
    readRange: (file, offset, length) => readRange(at(file), offset, length),
    stat(file) {
      const { size, mtimeMs } = fs.statSync(at(file));
      return { size, modified: mtimeMs };
    },
    outside: (other) => findFolder(resolve(root, other)),
  };
}

function readRange(path: string, offset: number, length: number): Uint8Array {
  const descriptor = fs.openSync(path, "r");
  try {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, fs.fstatSync(descriptor).size - offset)));
    return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, offset));
  } finally {
    fs.closeSync(descriptor);
  }
}

function kindOf(entry: Pick<fs.Stats, "isSymbolicLink" | "isFile" | "isDirectory">): DirectoryEntry["kind"] {
  return entry.isSymbolicLink() ? "link" : entry.isFile() ? "file" : entry.isDirectory() ? "directory" : "other";
}

/** The machine as Node sees it. */
export function nodeHost(): Host {
  return {
    stdout: outputTo(1),
    stderr: outputTo(2),
    stdin: { isTerminal: isatty(0), chunks: () => process.stdin },
    env: (name) => process.env[name],
    resolve: (path) => resolve(path),
    openFolder,
    kindOf(path, options) {
      const status = (options?.followLinks ? fs.statSync : fs.lstatSync)(path, { throwIfNoEntry: false });
      return status && kindOf(status);
    },
    readFile: (path) => fs.readFileSync(path),
    ...safeWrites(DISK, (path) => resolve(path)),
  };
}

const DISK: Disk = {
  status(path) {
    const status = fs.lstatSync(path, { throwIfNoEntry: false });
    return status && { kind: kindOf(status), mode: status.mode, modified: status.mtimeMs };
  },
  makeFolders: (path) => void fs.mkdirSync(path, { recursive: true }),
  create(path, chunks, mode) {
    try {
      const descriptor = fs.openSync(path, "wx", mode);
      try {
        for (const chunk of chunks) fs.writeFileSync(descriptor, chunk);
      } finally {
        fs.closeSync(descriptor);
      }
      return true;
    } catch (error) {
      if ((error as { code?: string }).code === "EEXIST") return false;
      throw error;
    }
  },
  setMode: (path, mode) => fs.chmodSync(path, mode),
  rename: (from, to) => fs.renameSync(from, to),
  remove: (path) => fs.rmSync(path, { force: true }),
};

function outputTo(descriptor: number): Output {
  return {
    isTerminal: isatty(descriptor),
    write(text) {
      const bytes = new TextEncoder().encode(text);
      for (let written = 0; written < bytes.length;) {
        try {
          written += fs.writeSync(descriptor, bytes, written);
        } catch (error) {
          // A full pipe asks to be tried again. A closed one has lost its reader.
          const { code } = error as { code?: string };
          if (code === "EPIPE") return;
          if (code !== "EAGAIN") throw error;
        }
      }
    },
  };
}
