// A saved inventory that the user named.
import { decodeText } from "../folder/decode_text.ts";
import { type Host, parentOf } from "../hosts/host.ts";
import { InputError } from "../inventory/input_error.ts";
import { MergedFile } from "../inventory/merged_file.ts";
import { InventoryError, parseInventory, parseJson } from "../inventory/parse_inventory.ts";
import type { Section } from "../inventory/sections.ts";
import type { Inventory } from "../inventory/types.ts";

/** The longest string of V8, less a little. */
const MAX_TEXT_BYTES = 2 ** 29 - 64;

export function isSavedFile(host: Host, path: string): boolean {
  return host.kindOf(path, { followLinks: true }) === "file";
}

/** Each method throws an `InputError` that names the file. */
export class SavedFile {
  readonly #folder;
  readonly #name: string;

  constructor(private readonly host: Host, readonly path: string) {
    const absolute = host.resolve(path);
    this.#folder = host.openFolder(parentOf(absolute));
    this.#name = absolute.slice(parentOf(absolute).length);
  }

  /** When it was written, in milliseconds. */
  async savedAt(): Promise<number> {
    return (await this.#folder.stat(this.#name)).modified;
  }

  /** Gives what is read of a file that `merge` wrote, by its lines; any other is read whole. */
  read<T>(ofMerged: (file: MergedFile) => Promise<T>, ofWhole: (inventory: Inventory) => T | Promise<T>): Promise<T> {
    return this.naming(async () => {
      const merged = await MergedFile.open((offset, length) => this.#folder.readRange(this.#name, offset, length));
      return merged ? await ofMerged(merged) : await ofWhole(await this.#parse());
    });
  }

  /** Of a merged file, only some sections may be asked for. */
  whole(sections?: Section[]): Promise<Inventory> {
    return this.read((merged) => merged.part(merged.all, sections), (inventory) => inventory);
  }

  /** What was read and checked before. A job may still be replacing the file. */
  again(savedAt: number): Promise<Inventory> {
    return this.naming(async () => {
      const bytes = this.host.readFile(this.path);
      if (await this.savedAt() !== savedAt) throw new InputError(`${this.path} changed while it was read. Run again.`);
      return parseJson(decodeText(bytes)) as Inventory;
    });
  }

  async naming<T>(read: () => Promise<T>): Promise<T> {
    try {
      return await read();
    } catch (error) {
      if (error instanceof InputError) throw error;
      const { message } = error as Error;
      throw new InputError(`${this.path} ${error instanceof InventoryError ? "is" : "cannot be read:"} ${message}.`);
    }
  }

  async #parse(): Promise<Inventory> {
    if ((await this.#folder.stat(this.#name)).size > MAX_TEXT_BYTES) {
      throw new InventoryError(
        "too large to read at once, and not in the lines that merge writes: it was cut or reformatted",
      );
    }
    return await parseInventory(decodeText(this.host.readFile(this.path)));
  }
}
