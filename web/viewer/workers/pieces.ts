// Copying a large Inventory to or from a worker in one message would freeze the page, so it goes in pieces.
import type { Inventory } from "../../../src/inventory/types.ts";

const PIECE_SIZE = 1000;

export type Piece = [key: string, part: unknown];

export function* piecesOf(inventory: Inventory): Generator<Piece> {
  for (const [key, value] of Object.entries(inventory)) {
    if (!Array.isArray(value) || value.length === 0) yield [key, value];
    else for (let at = 0; at < value.length; at += PIECE_SIZE) yield [key, value.slice(at, at + PIECE_SIZE)];
  }
}

export function joinPieces(pieces: Piece[]): Inventory {
  const whole = new Map<string, unknown>();
  for (const [key, part] of pieces) {
    const list = whole.get(key);
    if (Array.isArray(list)) list.push(...part as unknown[]);
    else whole.set(key, part);
  }
  return Object.fromEntries(whole) as unknown as Inventory;
}
