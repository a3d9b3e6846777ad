// A merged inventory can be longer than a string. So it is JSON with one line for each repository in each list, which is
// written in pieces, and of which `inventory/merged_file.ts` reads the lines that a question needs.
import { type Header, headerOf, type Section, SECTIONS, type Slice, slicesOf } from "../../inventory/sections.ts";
import type { Inventory } from "../../inventory/types.ts";
import { jsonText } from "./json.ts";

/** Collects the lines of a merged inventory, as texts or as bytes. */
export class MergedJson<Piece> {
  readonly #lines = new Map(SECTIONS.map((section): [Section, Piece[]] => [section, []]));
  readonly #begun = new Set<Section>();

  constructor(private readonly header: Header, private readonly toPiece: (text: string) => Piece) {}

  add(slice: Slice): void {
    for (const [section, lines] of this.#lines) {
      const items = jsonText(slice[section]).slice(1, -1);
      lines.push(this.toPiece(`${items && this.#begun.has(section) ? "," : ""}${items}\n`));
      if (items) this.#begun.add(section);
    }
  }

  pieces(): Piece[] {
    let closing = "";
    const sections = [...this.#lines].flatMap(([section, lines]) => {
      if (this.header.quick && (section === "schemas" || section === "calls")) return [];
      const opening = `${closing},"${section}":${section === "schemas" ? "{" : "["}\n`;
      closing = section === "schemas" ? "}" : "]";
      return [this.toPiece(opening), ...lines];
    });
    const start = `${jsonText(headerOf(this.header)).slice(0, -1)}\n`;
    return [this.toPiece(start), ...sections, this.toPiece(`${closing}}\n`)];
  }
}

export function renderMerged(merged: Inventory): string {
  const json = new MergedJson(merged, (text) => text);
  for (const slice of slicesOf(merged)) json.add(slice);
  return json.pieces().join("");
}
