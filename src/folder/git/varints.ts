// https://git-scm.com/docs/gitformat-pack

/** Git's variable-length number for sizes. Gives it, and where the next field starts. */
export function readSize(bytes: Uint8Array, at: number): [value: number, next: number] {
  let value = 0;
  for (let scale = 1, byte = 0x80; byte & 0x80; scale *= 128) value += ((byte = bytes[at++] ?? 0) & 0x7f) * scale;
  return [value, at];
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
