// The sizes of boxes and labels. `diagram.css` has the same fonts.
import { printable } from "../../../src/output/formats/terminal_text.ts";
import { shortened } from "../parts/text.ts";
import type { Box } from "./drawing.ts";

const FONTS = { label: "600 13px system-ui, sans-serif", small: "11px system-ui, sans-serif" };
const MAX_CHARACTERS = 36;

export const PADDING = 12;
export const ROW_HEIGHT = 17;

export interface Size {
  width: number;
  height: number;
}

/** Text that fits a box, and that XML can hold. */
export function drawnText(text: string): string {
  return shortened(printable(text), MAX_CHARACTERS);
}

export function headHeight({ detail }: Box): number {
  return detail ? 46 : 32;
}

export class Ruler {
  readonly #context = document.createElement("canvas").getContext("2d")!;

  box(box: Box): Size {
    const { label, detail = "", rows = [] } = box;
    const rowWidths = rows.map(([name, note]) => this.#width(name, "small") + PADDING + this.#width(note, "small"));
    return {
      width: Math.max(this.#width(label, "label"), this.#width(detail, "small"), ...rowWidths) + 2 * PADDING,
      height: headHeight(box) + (rows.length > 0 ? rows.length * ROW_HEIGHT + 10 : 0),
    };
  }

  label(text: string): Size {
    return { width: this.#width(text, "small") + 14, height: 18 };
  }

  #width(text: string, font: keyof typeof FONTS): number {
    this.#context.font = FONTS[font];
    return Math.ceil(this.#context.measureText(drawnText(text)).width);
  }
}
