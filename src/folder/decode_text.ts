import { legacyHookDecode } from "npm:@exodus/bytes@1.16.0/encoding-lite.js";

/** Turns a file's bytes into text with `\n` line ends. A byte order mark chooses the encoding; the default is UTF-8. */
export function decodeText(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes);
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}
