// https://git-scm.com/docs/gitformat-index
import { toHex } from "../hex.ts";
import { readOptional } from "../read_optional.ts";
import { GitError, type Repository } from "./repository.ts";
import { readOffsetNumber } from "./varints.ts";

const HEADER_LENGTH = 12;
const MODE_AT = 24;
const STAT_LENGTH = 40;
const HAS_EXTENDED_FLAGS = 0x4000;
const MERGE_STAGE = 0x3000;
const SKIP_WORKTREE = 0x4000;
const SUBMODULE_MODE = 0o160000;
const FOLDER_MODE = 0o040000;
const decoder = new TextDecoder();

/** Something that git tracks. */
export interface IndexEntry {
  path: string;
  isSubmodule: boolean;
  /** Whether git leaves it out of the working tree, as in a sparse checkout. */
  isSkipped: boolean;
  isUnmerged: boolean;
  /** A sparse index names a whole folder, by its tree. */
  tree?: string;
}

interface IndexFile {
  entries: IndexEntry[];
  /** The extension by which a split index names the file that holds most of its entries. */
  link?: Uint8Array;
}

/** The paths in git's index, which are the tracked files. Throws a `GitError`. */
export async function trackedPaths(repository: Repository): Promise<Set<string>> {
  return new Set((await readIndex(repository)).map(({ path }) => path));
}

/** The entries of git's index. Throws a `GitError`. */
export async function readIndex({ own, hashLength }: Repository): Promise<IndexEntry[]> {
  const bytes = await readOptional(own, "index");
  if (!bytes) return [];
  const { entries, link } = parseIndex(bytes, hashLength);
  const shared = link && await readOptional(own, `sharedindex.${toHex(link.subarray(0, hashLength))}`);
  if (!shared) return entries.filter(({ path }) => path !== "");
  return joinSplitIndex(parseIndex(shared, hashLength).entries, entries, link.subarray(hashLength));
}

/** The first of `changes` have no path, and replace the shared entries that the second bitmap marks. */
function joinSplitIndex(shared: IndexEntry[], changes: IndexEntry[], bitmaps: Uint8Array): IndexEntry[] {
  const [deleted, rest] = readBitmap(bitmaps, shared.length);
  const [replaced] = readBitmap(rest, shared.length);
  let used = 0;
  const current = shared.map((entry, at) =>
    replaced.has(at) ? { ...entry, ...changes[used++], path: entry.path } : entry
  );
  return [...current.filter((_, at) => !deleted.has(at)), ...changes.slice(used)];
}

/** The set bits of an EWAH bitmap, and the bytes after it. https://git-scm.com/docs/bitmap-format */
function readBitmap(bytes: Uint8Array, maxBits: number): [bits: Set<number>, rest: Uint8Array] {
  const bits = new Set<number>();
  if (bytes.length < 8) return [bits, bytes];
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const end = 8 + view.getUint32(4) * 8;
  if (end > bytes.length) throw damaged();
  for (let at = 8, bit = 0, literalWords = 0; at < end && bit < maxBits; at += 8) {
    const word = view.getBigUint64(at);
    if (literalWords-- > 0) {
      for (let shift = 0n; shift < 64n; shift++, bit++) if (word >> shift & 1n) bits.add(bit);
      continue;
    }
    const runEnd = Math.min(bit + Number(word >> 1n & 0xffffffffn) * 64, maxBits);
    for (; bit < runEnd; bit++) if (word & 1n) bits.add(bit);
    literalWords = Number(word >> 33n);
  }
  return [bits, bytes.subarray(end + 4)];
}

function parseIndex(bytes: Uint8Array, hashLength: number): IndexFile {
  if (bytes.length < HEADER_LENGTH || decoder.decode(bytes.subarray(0, 4)) !== "DIRC") throw damaged();
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(4);
  if (version < 2 || version > 4) throw new GitError(`Git's index has the unknown version ${version}`);
  const entries: IndexEntry[] = [];
  let offset = HEADER_LENGTH;
  let previous: Uint8Array = new Uint8Array();
  for (let count = view.getUint32(8); count > 0; count--) {
    const flagsAt = offset + STAT_LENGTH + hashLength;
    if (flagsAt + 2 > bytes.length) throw damaged();
    const flags = view.getUint16(flagsAt);
    const isExtended = (flags & HAS_EXTENDED_FLAGS) !== 0;
    let nameAt = flagsAt + (isExtended ? 4 : 2);
    let dropped = 0;
    if (version === 4) [dropped, nameAt] = readOffsetNumber(bytes, nameAt);
    const end = bytes.indexOf(0, nameAt);
    if (end < 0 || dropped > previous.length || previous.length > 4096) throw damaged();
    const name = bytes.subarray(nameAt, end);
    previous = version === 4 ? Uint8Array.of(...previous.subarray(0, previous.length - dropped), ...name) : name;
    const mode = view.getUint32(offset + MODE_AT);
    entries.push({
      path: decoder.decode(previous).replace(/\/$/, ""),
      isSubmodule: mode === SUBMODULE_MODE,
      isSkipped: isExtended && (view.getUint16(flagsAt + 2) & SKIP_WORKTREE) !== 0,
      isUnmerged: (flags & MERGE_STAGE) !== 0,
      tree: mode === FOLDER_MODE ? toHex(bytes.subarray(offset + STAT_LENGTH, flagsAt)) : undefined,
    });
    offset = version === 4 ? end + 1 : offset + ((end - offset + 8) & ~7);
  }
  for (; offset + 8 + hashLength <= bytes.length; offset += 8 + view.getUint32(offset + 4)) {
    if (decoder.decode(bytes.subarray(offset, offset + 4)) !== "link") continue;
    return { entries, link: bytes.subarray(offset + 8, offset + 8 + view.getUint32(offset + 4)) };
  }
  return { entries };
}

function damaged(): GitError {
  return new GitError("Git's index is damaged");
}
