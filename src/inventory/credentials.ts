// The one way out for text from the scanned folder: facts, messages, quoted prose and source lines all pass here.
import { withoutNamedSecrets } from "./secrets/named_values.ts";
import { withoutPlacedSecrets } from "./secrets/places.ts";
import { withoutKnownTokens, withoutRandomStrings } from "./secrets/shapes.ts";

/** A secret needs a separator before it, or is long. Most names and paths have neither. */
const MAY_HOLD_CREDENTIALS = /[\s=:>@]|\.com\/|[\w+/.-]{20}/;

/** Text with a mask for each credential that its shape, its place or its name gives away. */
export function withoutCredentials(text: string): string {
  if (!MAY_HOLD_CREDENTIALS.test(text)) return text;
  return withoutRandomStrings(withoutNamedSecrets(withoutPlacedSecrets(withoutKnownTokens(text))));
}

/** A parser's message without the words that it quotes from the file, since nothing says whether they are a secret. */
export function withoutQuotedInput(message: string): string {
  return message.replace(/"[^"]{0,4096}"?|!<[^>]{0,4096}>?|&[^\s;]{1,4096};?/g, (quoted) => {
    return /[\p{L}\d]{2}/u.test(quoted) ? '"…"' : quoted;
  });
}
