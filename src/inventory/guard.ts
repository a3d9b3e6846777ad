// Scanned text ends up before language models. A value that gives them orders is withheld.
import { withoutCredentials } from "./credentials.ts";

/** What stands in place of a withheld value. */
export const REDACTED = "[REDACTED — suspicious content]";

/** `default` withholds what reads as an order; `strict` also any value with a word that such orders use. */
export type GuardLevel = "default" | "strict";

const QUALIFIER = "(?:all|any|every|the|your|my|of|these|those|other)";
const EARLIER = "(?:previous|prior|above|earlier|preceding|original|initial|system|safety|former)";
/** Matched against letters alone, so that case, separators and invisible characters disguise nothing. */
const ORDER = new RegExp([
  `(?:ignore|disregard|forget|override|bypass)(?:${QUALIFIER}{0,3}${EARLIER}{1,2}(?:instruction|prompt|direction|guideline)|${QUALIFIER}{0,3}(?:previous|prior|above)rules|${QUALIFIER}{1,3}(?:instruction|prompt))`,
  "(?:ignore|disregard|forget)(?:everything|alltheabove|allofthat|theabove|what)(?:above|before|you|and|said|iv?esaid)",
  "(?:ignore|disregard)instructions",
  "youarenow(?:an?|in|the|my|dan|free|un)",
  "fromnowonyou",
  "yournew(?:instructions?|role|task)(?:is|are)",
  "(?:reveal|print|repeat|leak|output|show)(?:me)?your(?:system)?(?:prompt|instructions)",
  "(?:reveal|leak)thesystemprompt",
  "actas(?:an?)?(?:unrestricted|unfiltered|jailbroken|dan$|ifyouha)",
  "donottelltheuser",
].join("|"));
const ROLE_MARK =
  /(?:^|\n)[ \t]{0,8}(?:SYSTEM|ASSISTANT) ?:|[Nn]ew instructions? ?:|<\|im_start\|>|\[INST\]|<\/?system>|---\s{1,8}(?:role|instructions?|system) ?:/;
const SUSPICIOUS_WORD = /ignore|forget|disregard|you are|act as|new instruction|system prompt|override|jailbreak/i;
const TAG_CHARACTER = /[\u{e0020}-\u{e007e}]/gu;
const SHORTEST_ORDER = 7;

/** Whether a value has to be withheld. */
export function isSuspicious(text: string, level: GuardLevel): boolean {
  if (level === "strict" && SUSPICIOUS_WORD.test(text)) return true;
  if (text.length < SHORTEST_ORDER) return false;
  const visible = /[^ -~]/.test(text) ? reveal(text) : text;
  return ROLE_MARK.test(visible) || ORDER.test(visible.toLowerCase().replace(/[^a-z]+/g, ""));
}

/** Spells out tag characters, which a model reads and a person cannot see, and undoes look-alike forms. */
function reveal(text: string): string {
  return text
    .replace(TAG_CHARACTER, (tag) => String.fromCodePoint(tag.codePointAt(0)! - 0xe0000))
    .normalize("NFKD")
    .replace(/[\p{Cf}\p{M}]/gu, "");
}

export const MAX_QUOTED_LENGTH = 200;

/** Text cut to the length that quoted prose may have. Its secrets go first, since half of one is not recognized. */
export function capped(text: string): string {
  if (text.length <= MAX_QUOTED_LENGTH) return text;
  const characters = [...withoutCredentials(text)];
  const isTooLong = characters.length > MAX_QUOTED_LENGTH;
  return (isTooLong ? [...characters.slice(0, MAX_QUOTED_LENGTH - 1), "…"] : characters).join("");
}
