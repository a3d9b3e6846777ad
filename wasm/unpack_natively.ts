import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";

/** The same as `unpack.ts`, for Deno and Node. */
export function unpack(packed: string, size: number): Uint8Array {
  return inflateSync(Buffer.from(packed, "base64"), { chunkSize: size + 1 });
}
