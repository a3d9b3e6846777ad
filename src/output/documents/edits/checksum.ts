const SHORT_LENGTH = 6;
const ENCODER = new TextEncoder();

/** FNV-1a. It has to notice an edit, not to withstand a forger. */
function fnv(text: string): number {
  let hash = 0x811c9dc5;
  for (const byte of ENCODER.encode(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return hash >>> 0;
}

/** Six letters or digits, by which a later run knows a text again. */
export function checksum(text: string): string {
  return fnv(text).toString(36).padStart(SHORT_LENGTH, "0").slice(-SHORT_LENGTH);
}

/** The last line of a document of version 1, which has one checksum for all of its text. */
const SEAL = /\n<!-- Written by reposcan, which keeps this file once it is edited\. Checksum: ([0-9a-f]{8}) -->/;

/** A sealed document without its seal, and a test of whether a text is the one that was sealed. */
export function unseal(text: string): { body: string; isOriginal(candidate: string): boolean } | undefined {
  const sealed = SEAL.exec(text)?.[1];
  if (sealed === undefined) return undefined;
  return { body: text.replace(SEAL, ""), isOriginal: (candidate) => fnv(candidate.trimEnd()) === parseInt(sealed, 16) };
}

/** Makes keys distinct: each repeat gets its number. */
export function numbered(keys: string[]): string[] {
  const seen = new Map<string, number>();
  return keys.map((key) => {
    const earlier = seen.get(key) ?? 0;
    seen.set(key, earlier + 1);
    return earlier === 0 ? key : `${key}#${earlier}`;
  });
}
