import { unzlibSync } from "npm:fflate@0.8.4";

/** The bytes of WebAssembly that the build has deflated and written in base64. */
export function unpack(packed: string, size: number): Uint8Array {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return unzlibSync(bytes, { out: new Uint8Array(size) });
}
