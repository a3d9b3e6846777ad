// JSON may hold these raw, but a terminal would obey them: C1 controls, and marks that reorder or break a line.
const STEERS_A_TERMINAL = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

/** A value as indented JSON, with a final newline. */
export function renderJson(value: unknown): string {
  return `${jsonText(value, 2)}\n`;
}

/** A value as JSON: on one line, unless it is indented. */
export function jsonText(value: unknown, indent?: number): string {
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(STEERS_A_TERMINAL, escape);
}
