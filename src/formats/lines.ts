/** Gives the line, counted from 1, of an offset in a text. */
export type LineFinder = (offset: number) => number;

/** Indexes a text's lines on first use, so that each look-up takes logarithmic time. */
export function lineFinder(text: string): LineFinder {
  let starts: number[] | undefined;
  let low = 0;
  return (offset) => {
    starts ??= lineStarts(text);
    // Most offsets are on the line of the one before.
    if (starts[low]! <= offset && low + 1 < starts.length && offset < starts[low + 1]!) return low + 1;
    low = 0;
    let high = starts.length;
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}

function lineStarts(text: string): number[] {
  const starts = [0];
  for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) starts.push(end + 1);
  return starts;
}

/** A piece of a text and the line where it starts. */
export interface Line {
  text: string;
  line: number;
}

/**
 * The trimmed lines of a text, without blank ones and those that `comment` matches.
 * A line that ends in an unescaped `continuation` is joined with the next, by `glue`.
 */
export function logicalLines(text: string, { comment = /^#/, continuation = "\\", glue = " " } = {}): Line[] {
  const lines: Line[] = [];
  let open: Line | undefined;
  text.split("\n").forEach((raw, index) => {
    const piece = raw.trim();
    if (piece === "" || comment.test(piece)) return;
    const continues = piece.endsWith(continuation) && !piece.endsWith(continuation + continuation);
    if (!open) lines.push(open = { text: "", line: index + 1 });
    open.text += continues ? piece.slice(0, -1) + glue : piece;
    if (!continues) open = undefined;
  });
  return lines;
}
