// Reads a merged inventory by its lines, so that neither the whole text nor all of its facts have to be in memory.
import { checkedInventory, parseJson } from "./parse_inventory.ts";
import { type Header, joinSlices, type Section, SECTIONS, type Slice } from "./sections.ts";
import type { Inventory } from "./types.ts";

/** Gives at most `length` bytes of a file, from `offset` on. */
export type ReadRange = (offset: number, length: number) => Uint8Array | Promise<Uint8Array>;

const CHUNK_BYTES = 2 ** 23;
const NEWLINE = 10;
const START = /^\{"schemaVersion":1,"name":"/;
const OPENING = /^[\]}]?,"(\w+)":[[{]$/;
const decoder = new TextDecoder();

export class MergedFile {
  /** The number of repositories. */
  size = 0;
  #header!: Header;
  /** The line that opens each section. */
  readonly #openings = new Map<string, number>();

  private constructor(private readonly read: ReadRange, private readonly starts: number[]) {}

  /** Undefined for a file that `merge` did not write so, such as one that a formatter went over. */
  static async open(read: ReadRange): Promise<MergedFile | undefined> {
    if (!START.test(decoder.decode(await read(0, 64)))) return undefined;
    const file = new MergedFile(read, await lineStarts(read));
    if (!await file.#findSections()) return undefined;
    file.#header = parseJson(`${await file.#line(0)}}`) as Header;
    await checkedInventory(joinSlices(file.#header, []));
    return file;
  }

  /**
   * An inventory of some repositories, by their numbers. The sections that are not asked for stay empty.
   * `kept` holds what was read, for a caller that asks again for more of the same.
   */
  async part(
    numbers: number[],
    sections: readonly Section[] = SECTIONS,
    kept = new Map<number, Partial<Slice>>(),
  ): Promise<Inventory> {
    for (const number of numbers.filter((it) => !kept.has(it))) {
      kept.set(number, await this.#slice(number, sections));
      await checkedInventory(joinSlices({ ...this.#header, languages: [] }, [kept.get(number)!]));
    }
    return joinSlices(this.#header, numbers.map((it) => kept.get(it)!));
  }

  /** The numbers of all repositories. */
  get all(): number[] {
    return Array.from({ length: this.size }, (_, number) => number);
  }

  async #slice(number: number, sections: readonly Section[]): Promise<Partial<Slice>> {
    const slice: Record<string, unknown> = {};
    for (const section of sections.filter((it) => this.#openings.has(it))) {
      const items = (await this.#line(this.#openings.get(section)! + 1 + number)).replace(/^,/, "");
      slice[section] = parseJson(section === "schemas" ? `{${items}}` : `[${items}]`);
    }
    return slice;
  }

  async #findSections(): Promise<boolean> {
    const last = this.starts.length - 2;
    if (last < 3 || await this.#line(last, 8) !== "]}") return false;
    while (2 + this.size < last && await this.#line(2 + this.size, 1) !== "]") this.size++;
    for (let line = 1; line < last; line += this.size + 1) {
      const section = OPENING.exec(await this.#line(line, 64))?.[1];
      if (!section) return false;
      this.#openings.set(section, line);
    }
    return this.#openings.has("repositories") && this.#openings.size * (this.size + 1) === last - 1;
  }

  async #line(number: number, most = Infinity): Promise<string> {
    const [start, end] = [this.starts[number]!, this.starts[number + 1]!];
    return decoder.decode(await this.read(start, Math.min(end - start, most))).trimEnd();
  }
}

/** The offset of each line, and that of the file's end. */
async function lineStarts(read: ReadRange): Promise<number[]> {
  const starts = [0];
  for (let offset = 0;;) {
    const chunk = await read(offset, CHUNK_BYTES);
    if (chunk.length === 0) return starts.at(-1) === offset ? starts : [...starts, offset];
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) starts.push(offset + at + 1);
    offset += chunk.length;
  }
}
