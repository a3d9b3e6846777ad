// A document of version 1 has one checksum for all of its text. Once it is edited, which lines were ours has to be
// worked out: a guess is right when it has that checksum.
import { continuesBlock, type Piece, piecesOf, unformatted } from "./pieces.ts";

const MAX_WRONG_GUESSES = 3;
const MAX_CHARACTERS_TRIED = 20_000_000;
const FEWEST_CELLS = 3;
const ITEM_NUMBER = /^\d{1,9}\. /;
const OUR_ITEM = /`|^ +- "|^- [A-Z][\w ]{1,40}: |^- \d|^\d/;
const OUR_PROSE =
  /^(?:The repository has |_Extracted on |A skill file that is marked |None identified\.|Not determinable |### `|\w+:(?: \[\])?$)/;

/** The text that was sealed. Where that is not found, the lines that are surely ours, and those that may be. */
export function originalOf(
  body: string,
  isOriginal: (candidate: string) => boolean,
  fresh: string,
): { original: string; doubtful: string[] } {
  const whole = [body, fresh].find(isOriginal);
  if (whole !== undefined) return { original: whole, doubtful: [] };

  const today = piecesOf(fresh);
  const pieces = piecesOf(body, today);
  const asWritten = new Map(today.map(({ wording, text }) => [wording, text]));
  const unknown = pieces.filter(({ wording }) => !asWritten.has(wording));
  const likely = new Set(likelyOurs(pieces, asWritten));
  let budget = MAX_CHARACTERS_TRIED;
  for (const wrong of smallSubsets(unknown)) {
    const isOurs = (piece: Piece) => likely.has(piece) !== wrong.includes(piece);
    const original = textOf(pieces, isOurs, today, asWritten);
    if (isOriginal(original)) return { original, doubtful: [] };
    if ((budget -= body.length) < 0) break;
  }

  const isSurelyOurs = certaintyTest(pieces, today);
  return {
    original: textOf(pieces, isSurelyOurs, [], asWritten),
    doubtful: [...likely].filter((piece) => !isSurelyOurs(piece)).map(({ text }) => text),
  };
}

/** Today's lines, and what has the shape of ours under one of our headings. */
function likelyOurs(pieces: Piece[], asWritten: Map<string, string>): Piece[] {
  let isOurSection = true;
  return pieces.filter(({ wording, kind, text, isHeading }) => {
    const hasOurShape = kind === "row" || kind === "fence" || (kind === "item" ? OUR_ITEM : OUR_PROSE).test(text);
    if (isHeading) isOurSection = asWritten.has(wording) || hasOurShape;
    return asWritten.has(wording) || (isOurSection && hasOurShape);
  });
}

/**
 * Ours without proof: today's line but for its numbers, a row with which one of today's starts, a bare key, and a
 * frontmatter item that a table repeats.
 */
function certaintyTest(pieces: Piece[], today: Piece[]): (piece: Piece) => boolean {
  const shapeOf = (text: string) => unformatted(text).replace(/\d[\d.]*/g, "").replace(/:\[\]$/, ":");
  const shapes = new Set(today.map(({ text }) => shapeOf(text)));
  const cells = new Set(pieces.filter(({ kind }) => kind === "row").flatMap(({ text }) => cellsOf(text)));
  for (const { kind, text } of today) {
    const row = kind === "row" ? cellsOf(text) : [];
    for (let count = FEWEST_CELLS; count < row.length; count++) {
      shapes.add(shapeOf(`|${row.slice(0, count).join("|")}|`));
    }
  }
  return ({ text }) => shapes.has(shapeOf(text)) || cells.has(text.replace(/^ {2}- "(.*)"$/, "`$1`"));
}

function cellsOf(row: string): string[] {
  return row.split(/(?<!\\)\|/).slice(1, -1).map((cell) => cell.trim());
}

function* smallSubsets<T>(items: T[]): Generator<T[]> {
  function* ofSize(size: number, from: number): Generator<T[]> {
    if (size === 0) return yield [];
    for (let at = from; at < items.length; at++) {
      for (const rest of ofSize(size - 1, at + 1)) yield [items[at]!, ...rest];
    }
  }
  for (let size = 0; size <= MAX_WRONG_GUESSES; size++) yield* ofSize(size, 0);
}

/** The chosen pieces as we lay them out. A section that is left empty held the line that opens it in `today`. */
function textOf(
  pieces: Piece[],
  isChosen: (piece: Piece) => boolean,
  today: Piece[],
  asWritten: Map<string, string>,
): string {
  let text = "";
  let previous: Piece | undefined;
  let startsBlock = false;
  const fillSection = () => {
    if (!previous?.isHeading) return;
    const opening = today[today.findIndex(({ wording }) => wording === previous!.wording) + 1];
    if (opening?.kind === "prose") text += `\n\n${opening.text}`;
  };
  for (const piece of pieces) {
    startsBlock ||= !continuesBlock(piece);
    if (!isChosen(piece)) continue;
    if (piece.isHeading) fillSection();
    const line = piece.kind === "row" ? `| ${cellsOf(piece.text).join(" | ")} |` : piece.text;
    text += (startsBlock ? "\n\n" : "\n") + withNumberOf(line, asWritten.get(piece.wording) ?? line);
    [previous, startsBlock] = [piece, false];
  }
  fillSection();
  return text.trimStart();
}

/** Today's list may have an item at another place. */
function withNumberOf(earlier: string, text: string): string {
  const number = ITEM_NUMBER.exec(earlier)?.[0];
  return number ? text.replace(ITEM_NUMBER, number) : text;
}
