// https://git-scm.com/docs/gitformat-pack
import type { FileSystem } from "../file_system.ts";
import { type Steps, waitFor } from "../steps.ts";
import { applyDelta, sizeAfter } from "./delta.ts";
import { inflate, inflateStart, packedSizeBound } from "./inflate.ts";
import type { PackIndex } from "./pack_index.ts";
import { GitError } from "./repository.ts";
import { readOffsetNumber, readSize } from "./varints.ts";

/** An object of git's store. */
export interface GitObject {
  /** `commit`, `tree`, `blob` or `tag`. */
  type: string;
  size: number;
  /** Shorter than `size` where only its start was asked for. */
  content: Uint8Array;
}

const TYPES = [undefined, "commit", "tree", "blob", "tag"];
const OFFSET_DELTA = 6;
const NAMED_DELTA = 7;
const MAX_OBJECT_BYTES = 128 * 2 ** 20;
const MAX_DELTA_DEPTH = 4096;
/** Most entries fit this, so that one read gets both the head and the data. */
const FIRST_READ_BYTES = 2 ** 13;
const MAX_CACHED_BYTES = 64 * 2 ** 20;

/** Throws a `GitError` for a size that is not to be held in memory. */
function checkSize(size: number): void {
  if (size <= MAX_OBJECT_BYTES) return;
  throw new GitError("A git object is damaged, or over 128 MiB", "Scan a checkout, or exclude the file.");
}

/** Objects by pack and offset. Deltas build on each other, so many are asked for more than once. */
export class ObjectCache {
  readonly #objects = new Map<string, GitObject>();
  #bytes = 0;

  get(key: string): GitObject | undefined {
    return this.#objects.get(key);
  }

  keep(key: string, object: GitObject): GitObject {
    if ((this.#bytes += object.size) > MAX_CACHED_BYTES) {
      this.#objects.clear();
      this.#bytes = object.size;
    }
    this.#objects.set(key, object);
    return object;
  }
}

interface Entry {
  offset: number;
  /** Undefined for a delta. */
  type?: string;
  /** The offset of a delta's base. */
  base?: number;
  size: number;
  /** The bytes from `offset` on that were read with the head. */
  start: Uint8Array;
  headLength: number;
}

/** Reads single objects of a pack, without loading all of it. */
export class Pack {
  constructor(
    readonly index: PackIndex,
    private readonly file: { folder: FileSystem; path: string; id: number },
    private readonly hashLength: number,
    private readonly cache: ObjectCache,
  ) {}

  /** The object at an offset, with at least the first `wanted` bytes of its content. Throws when it is damaged. */
  *read(offset: number, wanted: number): Steps<GitObject> {
    const deltas: Entry[] = [];
    let object: GitObject | undefined;
    while (!(object = this.cache.get(this.#keyOf(offset)))) {
      const entry = yield* this.#entryAt(offset);
      const { type, size, base } = entry;
      if (type && deltas.length === 0 && size > wanted) {
        return { type, size, content: inflateStart(yield* this.#packed(entry, wanted), wanted) };
      }
      if (type) {
        object = this.cache.keep(this.#keyOf(offset), { type, size, content: yield* this.#content(entry) });
        break;
      }
      if (base === undefined || deltas.push(entry) > MAX_DELTA_DEPTH) throw new Error("A delta has no base");
      offset = base;
    }
    for (const entry of deltas.reverse()) {
      const delta = yield* this.#content(entry);
      checkSize(sizeAfter(delta));
      const content = applyDelta(object.content, delta);
      object = this.cache.keep(this.#keyOf(entry.offset), { type: object.type, size: content.length, content });
    }
    return object;
  }

  #keyOf(offset: number): string {
    return `${this.file.id} ${offset}`;
  }

  *#entryAt(offset: number): Steps<Entry> {
    const start = yield* waitFor(this.file.folder.readRange(this.file.path, offset, FIRST_READ_BYTES));
    const first = start[0] ?? 0;
    const code = first >> 4 & 7;
    const [sixteens, at] = first & 0x80 ? readSize(start, 1) : [0, 1];
    const entry: Entry = { offset, type: TYPES[code], size: sixteens * 16 + (first & 15), start, headLength: at };
    if (code === OFFSET_DELTA) {
      const [distance, next] = readOffsetNumber(start, at);
      entry.headLength = next;
      if (distance > 0 && distance < offset) entry.base = offset - distance;
    } else if (code === NAMED_DELTA) {
      // A pack on disk holds the bases of all its deltas.
      entry.headLength += this.hashLength;
      entry.base = this.index.offsetOf(start.subarray(at, entry.headLength));
    }
    return entry;
  }

  *#content(entry: Entry): Steps<Uint8Array> {
    checkSize(entry.size);
    return inflate(yield* this.#packed(entry, entry.size), entry.size);
  }

  /** Enough of an entry's data for `size` bytes of content. */
  *#packed({ offset, start, headLength }: Entry, size: number): Steps<Uint8Array> {
    const length = packedSizeBound(size);
    if (headLength + length <= start.length) return start.subarray(headLength);
    return yield* waitFor(this.file.folder.readRange(this.file.path, offset + headLength, length));
  }
}
