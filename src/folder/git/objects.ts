// https://git-scm.com/docs/gitformat-pack
import { unzlibSync } from "npm:fflate@0.8.4";
import type { FileSystem } from "../file_system.ts";
import { toHex } from "../hex.ts";
import { listOptional, readOptionalText } from "../read_optional.ts";
import { folderAt } from "../sub_folder.ts";
import { readOffsetNumber } from "./index_file.ts";
import { GitError, type Repository } from "./repository.ts";

const OFFSET_DELTA = 6;
const NAMED_DELTA = 7;
const FANOUT_AT = 8;
const NAMES_AT = FANOUT_AT + 256 * 4;
/** Only commits and trees are read, which are far smaller. */
const MAX_OBJECT_BYTES = 16 * 2 ** 20;
const MAX_DELTA_DEPTH = 4096;
const MAX_CACHED_BYTES = 64 * 2 ** 20;

interface Pack {
  folder: FileSystem;
  path: string;
  index: Uint8Array;
  /** Objects by offset. Deltas build on each other, so most are asked for many times. */
  cache: Map<number, Uint8Array>;
}

/** Reads objects, loose or packed, without loading a whole pack. */
export class ObjectStore {
  #cachedBytes = 0;

  private constructor(readonly folders: FileSystem[], readonly packs: Pack[], readonly hashLength: number) {}

  static async open({ common, hashLength }: Repository): Promise<ObjectStore> {
    const objects = folderAt(common, "objects")!;
    const alternates = (await readOptionalText(objects, "info/alternates") ?? "").split("\n").filter(Boolean);
    const folders = [objects, ...alternates.flatMap((path) => folderAt(objects, path) ?? [])];
    const packs: Pack[] = [];
    for (const folder of folders) {
      for (const { name, kind } of await listOptional(folder, "pack")) {
        if (kind !== "file" || !name.endsWith(".idx")) continue;
        const index = await folder.read(`pack/${name}`);
        packs.push({ folder, path: `pack/${name.replace(/idx$/, "pack")}`, index, cache: new Map() });
      }
    }
    return new ObjectStore(folders, packs, hashLength);
  }

  /** An object's content. Throws a `GitError` when it is absent or damaged. */
  async read(name: string, depth = 0): Promise<Uint8Array> {
    try {
      for (const pack of this.packs) {
        const offset = this.#offsetIn(pack, name);
        if (offset !== undefined) return await this.#readPacked(pack, offset, depth);
      }
      return await this.#readLoose(name);
    } catch (error) {
      throw error instanceof GitError ? error : new GitError(`The git object ${name} is damaged`);
    }
  }

  async #readLoose(name: string): Promise<Uint8Array> {
    for (const folder of this.folders) {
      const path = `${name.slice(0, 2)}/${name.slice(2)}`;
      const size = await sizeOf(folder, path);
      if (!size) continue;
      // Deflate packs at most 1,032 bytes into one, and a buffer of fixed size cuts off the rest.
      const out = new Uint8Array(Math.min(size * 1032, MAX_OBJECT_BYTES));
      const object = unzlibSync(await folder.readRange(path, 0, MAX_OBJECT_BYTES), { out });
      return object.slice(object.indexOf(0) + 1);
    }
    throw new GitError(`The git object ${name} is absent`);
  }

  #offsetIn({ index }: Pack, name: string): number | undefined {
    const view = new DataView(index.buffer, index.byteOffset, index.length);
    const first = parseInt(name.slice(0, 2), 16);
    const count = view.getUint32(FANOUT_AT + 255 * 4);
    let low = first === 0 ? 0 : view.getUint32(FANOUT_AT + (first - 1) * 4);
    let high = view.getUint32(FANOUT_AT + first * 4);
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      const at = NAMES_AT + middle * this.hashLength;
      const found = toHex(index.subarray(at, at + this.hashLength));
      if (found < name) low = middle + 1;
      else if (found > name) high = middle;
      else {
        const offsetsAt = NAMES_AT + count * (this.hashLength + 4);
        const offset = view.getUint32(offsetsAt + middle * 4);
        const isLarge = offset >= 2 ** 31;
        return isLarge ? Number(view.getBigUint64(offsetsAt + count * 4 + (offset - 2 ** 31) * 8)) : offset;
      }
    }
  }

  async #readPacked(pack: Pack, offset: number, depth: number): Promise<Uint8Array> {
    const cached = pack.cache.get(offset);
    if (cached) return cached;
    const head = await pack.folder.readRange(pack.path, offset, 64);
    const type = head[0]! >> 4 & 7;
    let [size, at] = head[0]! & 0x80 ? readSize(head, 1) : [0, 1];
    size = size * 16 + (head[0]! & 15);
    if (size > MAX_OBJECT_BYTES || depth > MAX_DELTA_DEPTH) throw new GitError("A git pack is damaged");
    let base: Uint8Array | undefined;
    if (type === OFFSET_DELTA) {
      const [distance, next] = readOffsetNumber(head, at);
      base = await this.#readPacked(pack, offset - distance, depth + 1);
      at = next;
    } else if (type === NAMED_DELTA) {
      base = await this.read(toHex(head.subarray(at, at += this.hashLength)), depth + 1);
    }
    const packed = await pack.folder.readRange(pack.path, offset + at, size + (size >> 3) + 64);
    const content = unzlibSync(packed, { out: new Uint8Array(size) });
    return this.#remember(pack, offset, base ? applyDelta(base, content) : content);
  }

  #remember(pack: Pack, offset: number, object: Uint8Array): Uint8Array {
    if ((this.#cachedBytes += object.length) > MAX_CACHED_BYTES) {
      for (const { cache } of this.packs) cache.clear();
      this.#cachedBytes = 0;
    }
    pack.cache.set(offset, object);
    return object;
  }
}

async function sizeOf(folder: FileSystem, path: string): Promise<number | undefined> {
  try {
    return (await folder.stat(path)).size;
  } catch {
    return undefined;
  }
}

function readSize(bytes: Uint8Array, at: number): [value: number, next: number] {
  let value = 0;
  for (let scale = 1, byte = 0x80; byte & 0x80; scale *= 128) value += ((byte = bytes[at++] ?? 0) & 0x7f) * scale;
  return [value, at];
}

function applyDelta(base: Uint8Array, delta: Uint8Array): Uint8Array {
  let [size, at] = readSize(delta, readSize(delta, 0)[1]);
  if (!(size <= MAX_OBJECT_BYTES)) throw new GitError("A git pack is damaged");
  const result = new Uint8Array(size);
  /** A number whose bytes are present only where `mask` has a bit. */
  const sparseNumber = (mask: number, length: number) => {
    let value = 0;
    for (let index = 0; index < length; index++) if (mask >> index & 1) value += delta[at++]! * 256 ** index;
    return value;
  };
  for (let written = 0; at < delta.length;) {
    const code = delta[at++]!;
    const from = code & 0x80 ? sparseNumber(code, 4) : 0;
    const piece = code & 0x80
      ? base.subarray(from, from + (sparseNumber(code >> 4, 3) || 0x10000))
      : delta.subarray(at, at += code);
    result.set(piece, written);
    written += piece.length;
  }
  return result;
}
