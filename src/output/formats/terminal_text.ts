const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** Text on one line that cannot steer a terminal: control and invisible characters are spelled out, as `\u{1b}`. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** A count with its noun: `1 file`, `2 files`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** `a, b and 3 more`. Only the items that are shown pass through `write`. */
export function firstFew(items: string[], most: number, write = (item: string) => item): string {
  const rest = items.length > most ? ` and ${items.length - most} more` : "";
  return items.slice(0, most).map((item) => write(item)).join(", ") + rest;
}
