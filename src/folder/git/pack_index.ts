// https://git-scm.com/docs/gitformat-pack#_version_2_pack_idx_files_support_packs_larger_than_4_gib_and
import { fromHex, toHex } from "../hex.ts";

const SIGNATURE = "ff744f6300000002";
const FANOUT_AT = 8;
const NAMES_AT = FANOUT_AT + 256 * 4;
const LARGE_OFFSET = 2 ** 31;

/** The sorted names of a pack's objects, and where each starts. */
export class PackIndex {
  readonly #view: DataView;
  readonly #count: number;

  /** Throws for bytes that are no whole index. */
  constructor(private readonly bytes: Uint8Array, private readonly hashLength: number) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#count = this.#view.getUint32(NAMES_AT - 4);
    const isWhole = bytes.length >= NAMES_AT + this.#count * (hashLength + 8);
    if (toHex(bytes.subarray(0, FANOUT_AT)) !== SIGNATURE || !isWhole) throw new Error("Not a pack index");
  }

  offsetOf(name: Uint8Array): number | undefined {
    const position = this.#firstFrom(name);
    if (position === this.#count || this.#compare(position, name) !== 0) return undefined;
    const offsetsAt = NAMES_AT + this.#count * (this.hashLength + 4);
    const offset = this.#view.getUint32(offsetsAt + position * 4);
    if (offset < LARGE_OFFSET) return offset;
    return Number(this.#view.getBigUint64(offsetsAt + this.#count * 4 + (offset - LARGE_OFFSET) * 8));
  }

  namesStartingWith(prefix: string): string[] {
    const names: string[] = [];
    const lowest = fromHex(prefix.padEnd(this.hashLength * 2, "0"));
    for (let position = this.#firstFrom(lowest); position < this.#count; position++) {
      const at = NAMES_AT + position * this.hashLength;
      const name = toHex(this.bytes.subarray(at, at + this.hashLength));
      if (!name.startsWith(prefix)) break;
      names.push(name);
    }
    return names;
  }

  /** The position of the first name that is not below this one. */
  #firstFrom(name: Uint8Array): number {
    let low = 0;
    let high = this.#count;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#compare(middle, name) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #compare(position: number, name: Uint8Array): number {
    const at = NAMES_AT + position * this.hashLength;
    for (let index = 0; index < this.hashLength; index++) {
      const difference = this.bytes[at + index]! - name[index]!;
      if (difference !== 0) return difference;
    }
    return 0;
  }
}
