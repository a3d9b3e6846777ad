// Runs a regular expression of the scanned code, if it is too simple to backtrack for long.
const MAX_PATTERN_LENGTH = 200;
const MAX_TEXT_LENGTH = 160;
const MAX_REPEATS = 2;
const MAX_CHOICES = 8;

/** Undefined for a pattern that may be slow. The test gives undefined for a text that is too long. */
export function boundedMatcher(source: string): ((text: string) => boolean | undefined) | undefined {
  if (source.length > MAX_PATTERN_LENGTH || /\\[1-9k]/.test(source)) return undefined;
  const operators = source.replace(/\\.|\(\?[:=!]/g, "_");
  const count = (pattern: RegExp) => operators.match(pattern)?.length ?? 0;
  if (/\)[*+{]/.test(operators) || count(/[*+{]/g) > MAX_REPEATS || count(/[|?]/g) > MAX_CHOICES) return undefined;
  try {
    const pattern = new RegExp(source);
    return (text) => text.length > MAX_TEXT_LENGTH ? undefined : pattern.test(text);
  } catch {
    return undefined;
  }
}
