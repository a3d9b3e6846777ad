// A tokenizer's tables weigh megabytes, and each model has its own. This estimate cuts text where byte-pair tokenizers
// do, and prices each piece a little above what the common ones charge.

const PIECES = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])| ?\d{1,3}| ?[!-/:-@[-`{-~]+|\n+|[^ ]/gu;
/** Letters that seldom meet in a word mark a name that a tokenizer does not know. */
const AWKWARD_LETTERS = /[^aeiouy]{3}|[aeiou]{3}|[jqxz]|[kvw][^aeiouyhs]/g;

/** About how many tokens a language model needs for the text; seldom too few. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const [piece] of text.matchAll(PIECES)) tokens += priceOf(piece);
  return tokens;
}

function priceOf(piece: string): number {
  const code = piece.codePointAt(piece.length - 1)!;
  if (code > 0x7f) return piece.length > 1 ? 3 : code > 0x7ff ? 1.5 : 0.8;
  if (/\d/.test(piece)) return piece.startsWith(" ") ? 2 : 1;
  if (/[a-z]/.test(piece)) {
    const awkward = piece.toLowerCase().match(AWKWARD_LETTERS)?.length ?? 0;
    return 1 + Math.max(0, piece.length - 7) / 4 + awkward / 2;
  }
  if (/[A-Z]/.test(piece)) return Math.max(1, piece.length / 3.5);
  return Math.max(1, piece.trim().length / 2);
}
