// https://git-scm.com/docs/gitformat-index
import { toHex } from "../hex.ts";
import { readOptional } from "../read_optional.ts";
import { GitError, type Repository } from "./repository.ts";

const HEADER_LENGTH = 12;
const STAT_LENGTH = 40;
const HAS_EXTENDED_FLAGS = 0x4000;
const decoder = new TextDecoder();

/**
 * The paths in git's index, which are the tracked files. A sparse index names a whole folder, with a final `/`.
 * Throws a `GitError`.
 */
export async function trackedPaths({ own, hashLength }: Repository): Promise<Set<string>> {
  const bytes = await readOptional(own, "index");
  if (!bytes) return new Set();
  const { paths, sharedIndex } = parseIndex(bytes, hashLength);
  // A split index keeps most entries in a second file. Those deleted since then are no longer on disk either.
  const shared = sharedIndex && await readOptional(own, `sharedindex.${sharedIndex}`);
  return new Set([...paths, ...shared ? parseIndex(shared, hashLength).paths : []].filter(Boolean));
}

function parseIndex(bytes: Uint8Array, hashLength: number): { paths: string[]; sharedIndex?: string } {
  if (bytes.length < HEADER_LENGTH || decoder.decode(bytes.subarray(0, 4)) !== "DIRC") throw damaged();
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(4);
  if (version < 2 || version > 4) throw new GitError(`Git's index has the unknown version ${version}`);
  const paths: string[] = [];
  let offset = HEADER_LENGTH;
  let previous: Uint8Array = new Uint8Array();
  for (let count = view.getUint32(8); count > 0; count--) {
    const flagsAt = offset + STAT_LENGTH + hashLength;
    if (flagsAt + 2 > bytes.length) throw damaged();
    let nameAt = flagsAt + (view.getUint16(flagsAt) & HAS_EXTENDED_FLAGS ? 4 : 2);
    let dropped = 0;
    if (version === 4) [dropped, nameAt] = readOffsetNumber(bytes, nameAt);
    const end = bytes.indexOf(0, nameAt);
    if (end < 0 || dropped > previous.length || previous.length > 4096) throw damaged();
    const name = bytes.subarray(nameAt, end);
    previous = version === 4 ? Uint8Array.of(...previous.subarray(0, previous.length - dropped), ...name) : name;
    paths.push(decoder.decode(previous));
    offset = version === 4 ? end + 1 : offset + ((end - offset + 8) & ~7);
  }
  for (; offset + 8 + hashLength <= bytes.length; offset += 8 + view.getUint32(offset + 4)) {
    if (decoder.decode(bytes.subarray(offset, offset + 4)) !== "link") continue;
    return { paths, sharedIndex: toHex(bytes.subarray(offset + 8, offset + 8 + hashLength)) };
  }
  return { paths };
}

/** Git's variable-length number for offsets. Gives it, and where the next field starts. */
export function readOffsetNumber(bytes: Uint8Array, at: number): [value: number, next: number] {
  let byte = bytes[at++] ?? 0;
  let value = byte & 0x7f;
  while (byte & 0x80) {
    byte = bytes[at++] ?? 0;
    value = (value + 1) * 128 + (byte & 0x7f);
  }
  return [value, at];
}

function damaged(): GitError {
  return new GitError("Git's index is damaged");
}
