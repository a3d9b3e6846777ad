/** A file's text, with the way back to bytes in which all that was not edited is as it was. */
export interface EditableText {
  /** Without a byte order mark, and with the file's own line ends. */
  text: string;
  encode(text: string): Uint8Array;
}

const BYTE_ORDER_MARK = "\ufeff";
/** In a file that is not UTF-8, each byte above ASCII is held as this code point plus the byte: one of private use. */
const RAW_BYTES = 0xf700;

/** Opens UTF-8, UTF-16 with a byte order mark, and any encoding that agrees with ASCII. */
export function editableText(bytes: Uint8Array): EditableText {
  const isLittleEndian = bytes[0] === 0xff && bytes[1] === 0xfe;
  if (isLittleEndian || (bytes[0] === 0xfe && bytes[1] === 0xff)) return utf16(bytes, isLittleEndian);
  const mark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? BYTE_ORDER_MARK : "";
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return { text, encode: (edited) => new TextEncoder().encode(mark + edited) };
  } catch {
    return byteByByte(bytes.subarray(mark ? 3 : 0), mark);
  }
}

function utf16(bytes: Uint8Array, isLittleEndian: boolean): EditableText {
  return {
    text: new TextDecoder(isLittleEndian ? "utf-16le" : "utf-16be").decode(bytes),
    encode(edited) {
      const units = BYTE_ORDER_MARK + edited;
      const view = new DataView(new ArrayBuffer(2 * units.length));
      for (let at = 0; at < units.length; at++) view.setUint16(2 * at, units.charCodeAt(at), isLittleEndian);
      return new Uint8Array(view.buffer);
    },
  };
}

/** What is added is written as UTF-8, which is how a scan reads such a file. */
function byteByByte(bytes: Uint8Array, mark: string): EditableText {
  const bytesOf = (character: string) => {
    const byte = character.charCodeAt(0) - RAW_BYTES;
    return byte >= 0x80 && byte <= 0xff ? [byte] : [...new TextEncoder().encode(character)];
  };
  return {
    text: Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : RAW_BYTES + byte)).join(""),
    encode: (edited) => Uint8Array.from([...mark + edited].flatMap(bytesOf)),
  };
}
