// Lengths count UTF-16 code units, and a cut never leaves half of a character that takes two.

/** The start of a text, of at most some length. */
export function startOfText(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}

/** The end of a text, of at most some length. */
export function endOfText(text: string, length: number): string {
  return text.slice(-length).replace(/^[\udc00-\udfff]/, "");
}
