// A three-way merge of a Markdown body: the record of what we wrote, the text as people left it, and today's text.
import { groupBy } from "../../../inventory/group_by.ts";
import { numbered } from "./checksum.ts";
import { continuesBlock, type Mark, type Piece, piecesOf } from "./pieces.ts";

const SINCE_EDITED = "(a line that was edited since)";

/** A piece of the result: one of today's, or a person's, or both where today's was there before. */
interface Placed {
  piece: Piece;
  /** Its index among the existing pieces. */
  was?: number;
}

/** Today's pieces with people's text in its place. What a person reworded or deleted stays so until its facts change. */
export class BodyMerge {
  readonly #existing: Piece[];
  /** For each existing piece, its index in the record. A person's has none. */
  readonly #recordedAt: (number | undefined)[];
  /** For each recorded piece, its index among today's. A stale one has none. */
  readonly #freshAt: (number | undefined)[];
  /** For each recorded piece that is still in the text, its index there. */
  readonly #existingAt: Map<number | undefined, number>;
  /** For each of today's pieces that is not new, its index in the record. */
  readonly #earlierAt: Map<number | undefined, number>;

  constructor(readonly recorded: Mark[], existing: string, readonly fresh: Piece[]) {
    const inverse = (indexes: (number | undefined)[]) => new Map(indexes.map((to, from) => [to, from]));
    const byFacts = (marks: Mark[]) => addressesOf(marks, ({ facts, wording }) => facts || wording);
    const today = new Map(byFacts(fresh).map((address, index) => [address, index]));
    this.#existing = piecesOf(existing, recorded);
    this.#recordedAt = recognize(this.#existing, recorded);
    this.#freshAt = byFacts(recorded).map((address) => today.get(address));
    this.#existingAt = inverse(this.#recordedAt);
    this.#earlierAt = inverse(this.#freshAt);
  }

  get isEdited(): boolean {
    return this.#existing.length !== this.recorded.length || this.#recordedAt.includes(undefined);
  }

  /** Whether a person reworded or deleted a piece whose facts no longer hold. */
  get hasStaleEdit(): boolean {
    return this.removed.includes(SINCE_EDITED);
  }

  get removed(): string[] {
    return this.recorded.flatMap(({ facts }, index) => {
      const isStale = facts !== "" && this.#freshAt[index] === undefined;
      return isStale ? this.#existing[this.#existingAt.get(index) ?? -1]?.text ?? SINCE_EDITED : [];
    });
  }

  get added(): string[] {
    return this.fresh.filter(({ facts }, index) => facts !== "" && this.#isNew(index)).map(({ text }) => text);
  }

  get text(): string {
    const theirs = this.#theirsByPosition();
    const placed: Placed[] = [];
    for (const [index, piece] of this.fresh.entries()) {
      for (const it of theirs.get(String(index)) ?? []) placed.push(it);
      const was = this.#existingAt.get(this.#earlierAt.get(index) ?? -1);
      if (was === undefined && !this.#isNew(index)) continue;
      const lacksHeader = piece.kind === "row" && continuesBlock(piece) && placed.at(-1)?.piece.kind !== "row";
      if (lacksHeader && was === undefined) placed.push(...this.#tableHeaderAbove(index));
      placed.push({ piece, was });
    }
    return placed.concat(theirs.get(String(this.fresh.length)) ?? [])
      .map((next, index, all) => this.#gapBetween(all[index - 1], next) + next.piece.text).join("");
  }

  #isNew(index: number): boolean {
    return index < this.fresh.length && !this.#earlierAt.has(index);
  }

  #tableHeaderAbove(row: number): Placed[] {
    const start = this.fresh.findLastIndex((piece, index) => index < row && !continuesBlock(piece));
    return this.fresh.slice(start, Math.min(start + 2, row)).map((piece) => ({ piece }));
  }

  #gapBetween(previous: Placed | undefined, { piece, was }: Placed): string {
    if (!previous) return "";
    if (was !== undefined && previous.was === was - 1) return this.#existing[was]!.gap;
    const isSameBlock = continuesBlock(piece) && piece.kind === previous.piece.kind && piece.kind !== "prose";
    return isSameBlock ? "\n" : "\n\n";
  }

  /** People's pieces, by the index of today's piece that they stand before. */
  #theirsByPosition(): Map<string, Placed[]> {
    const theirs: (Placed & { position: number })[] = [];
    let after = -1;
    let position: number | undefined;
    for (const [was, piece] of this.#existing.entries()) {
      const recordedAt = this.#recordedAt[was];
      if (recordedAt !== undefined) {
        [after, position] = [recordedAt, undefined];
        continue;
      }
      if (position === undefined || !continuesBlock(piece) || piece.isHeading) {
        position = Math.max(position ?? 0, this.#positionOf(piece, after));
      }
      theirs.push({ piece, was, position });
    }
    return groupBy(theirs, ({ position }) => String(position));
  }

  /** Where a person's piece goes that followed the recorded piece `after`. */
  #positionOf(piece: Piece, after: number): number {
    if (after < 0) return 0;
    const anchor = this.#freshAt[after];
    if (anchor !== undefined && !piece.isHeading) {
      let position = anchor + 1;
      while (!continuesBlock(piece) && this.#isNew(position) && continuesBlock(this.fresh[position])) position++;
      return position;
    }
    // A heading of theirs ends our section, and text after a stale piece follows what replaced it.
    let position = this.#freshAt.find((at, index) => index > after && at !== undefined) ?? this.fresh.length;
    while (!continuesBlock(piece) && this.#isNew(position - 1) && continuesBlock(this.fresh[position])) position--;
    return position;
  }
}

/** Tells equal pieces apart by their section, then by their number. */
function addressesOf(marks: Mark[], nameOf: (mark: Mark) => string): string[] {
  let section = "";
  return numbered(marks.map((mark) => {
    if (mark.isHeading) section = nameOf(mark);
    return `${section}/${nameOf(mark)}`;
  }));
}

/** The index in the record of each piece that we wrote. It is looked for in its own section, then anywhere. */
function recognize(pieces: Piece[], recorded: Mark[]): (number | undefined)[] {
  const wordingOf = ({ wording }: Mark) => wording;
  const byAddress = new Map(addressesOf(recorded, wordingOf).map((address, index) => [address, index]));
  const inPlace = addressesOf(pieces, wordingOf).map((address) => byAddress.get(address));
  const claimed = new Set(inPlace);
  const unclaimed = groupBy([...recorded.keys()].filter((it) => !claimed.has(it)), (it) => recorded[it]!.wording);
  return pieces.map(({ wording }, index) => inPlace[index] ?? unclaimed.get(wording)?.shift());
}
