// https://www.rfc-editor.org/rfc/rfc1950
import { Unzlib, unzlibSync } from "npm:fflate@0.8.4";

/** Deflate packs at most 1,032 bytes into one, so a piece of this size gives at most some 16 MB. */
const PIECE_BYTES = 2 ** 14;
const ADLER_MODULUS = 65521;
/** So many bytes can be summed before the sums leave the small integers. */
const ADLER_RUN = 2048;

/** More bytes than deflate needs for content of this size. */
export function packedSizeBound(size: number): number {
  return size + Math.floor(size / 8) + 1024;
}

/** The content of the stream that `packed` starts with. Throws when it is damaged. */
export function inflate(packed: Uint8Array, size: number): Uint8Array {
  const content = size === 0 ? new Uint8Array() : unzlibSync(packed, { out: new Uint8Array(size) });
  if (content.length !== size || !holdsChecksumOf(content, packed)) throw new Error("Wrong checksum");
  return content;
}

/** At least the first `wanted` bytes of a stream's content, or all of it. Nothing is verified. */
export function inflateStart(packed: Uint8Array, wanted: number): Uint8Array {
  const pieces: Uint8Array[] = [];
  let length = 0;
  const stream = new Unzlib((piece) => {
    pieces.push(piece);
    length += piece.length;
  });
  for (let at = 0; at < packed.length && length < wanted; at += PIECE_BYTES) {
    stream.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
  }
  if (pieces.length === 1) return pieces[0]!;
  const content = new Uint8Array(length);
  pieces.reduce((at, piece) => (content.set(piece, at), at + piece.length), 0);
  return content;
}

/** The library neither verifies the checksum that ends a stream, nor says where that is. So it is searched for. */
export function holdsChecksumOf(content: Uint8Array, packed: Uint8Array): boolean {
  const [high, low] = adler32(content);
  const [first, second, third, last] = [high >> 8, high & 255, low >> 8, low & 255];
  for (let at = packed.indexOf(last); at >= 0; at = packed.indexOf(last, at + 1)) {
    if (packed[at - 1] === third && packed[at - 2] === second && packed[at - 3] === first) return true;
  }
  return false;
}

function adler32(bytes: Uint8Array): [high: number, low: number] {
  let low = 1;
  let high = 0;
  for (let at = 0; at < bytes.length;) {
    for (const end = Math.min(at + ADLER_RUN, bytes.length); at < end; at++) {
      low = (low + bytes[at]!) | 0;
      high = (high + low) | 0;
    }
    low %= ADLER_MODULUS;
    high %= ADLER_MODULUS;
  }
  return [high, low];
}
