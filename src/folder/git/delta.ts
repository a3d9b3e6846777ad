// https://git-scm.com/docs/gitformat-pack#_deltified_representation
import { readSize } from "./varints.ts";

/** The size of what a delta makes. */
export function sizeAfter(delta: Uint8Array): number {
  return readSize(delta, readSize(delta, 0)[1])[0];
}

/** What a delta makes of its base. Throws when the two do not fit. */
export function applyDelta(base: Uint8Array, delta: Uint8Array): Uint8Array {
  const [baseSize, sizeAt] = readSize(delta, 0);
  let [size, at] = readSize(delta, sizeAt);
  const result = new Uint8Array(size);
  /** A number whose bytes are present only where `mask` has a bit. */
  const sparseNumber = (mask: number, length: number) => {
    let value = 0;
    for (let index = 0; index < length; index++) if (mask >> index & 1) value |= delta[at++]! << 8 * index;
    return value >>> 0;
  };
  let written = 0;
  while (at < delta.length) {
    const code = delta[at++]!;
    const from = code & 0x80 ? sparseNumber(code, 4) : 0;
    const piece = code & 0x80
      ? base.subarray(from, from + (sparseNumber(code >> 4, 3) || 0x10000))
      : delta.subarray(at, at += code);
    result.set(piece, written);
    written += piece.length;
  }
  if (baseSize !== base.length || written !== size) throw new Error("The delta does not fit its base");
  return result;
}
