import { compareText } from "./order.ts";
import type { Dependency } from "./types.ts";

/** A version in any ecosystem's notation: its numbers, and what follows them. */
export interface Version {
  numbers: number[];
  /** Words and numbers, as `rc` and `1` in `2.0.0-rc.1`. A build's label after `+` is left out. */
  suffix: string[];
}

const VERSION = /^v?(\d{1,16}(?:\.\d{1,16}){0,9})([\w.-]{0,100})(?:\+[\w.-]{0,100})?$/i;
/** Any other word marks a version before the release. */
const AFTER_RELEASE = /^(post|p|pl|patch|sp)$/;
const SAME_AS_RELEASE = /^(final|release|ga|stable)$/;
const SHORT_STAGES = new Map([["a", "alpha"], ["b", "beta"], ["c", "rc"], ["dev", ""]]);

/** Undefined for what is no version, such as a branch. */
export function parseVersion(text: string): Version | undefined {
  const [, numbers, rest] = VERSION.exec(text) ?? [];
  if (!numbers) return undefined;
  const words = rest!.toLowerCase().match(/[a-z]+|\d+/g) ?? [];
  const suffix = words.filter((word) => !SAME_AS_RELEASE.test(word)).map((word) => SHORT_STAGES.get(word) ?? word);
  return { numbers: numbers.split(".").map(Number), suffix };
}

/** Compares the first `length` numbers. A missing one counts as zero. */
export function compareNumbers(a: number[], b: number[], length = Math.max(a.length, b.length)): number {
  for (let at = 0; at < length; at++) if ((a[at] ?? 0) !== (b[at] ?? 0)) return (a[at] ?? 0) - (b[at] ?? 0);
  return 0;
}

export function compareVersions(a: Version, b: Version): number {
  const stageOf = ({ suffix }: Version) => suffix.length === 0 ? 0 : AFTER_RELEASE.test(suffix[0]!) ? 1 : -1;
  const sortable = ({ suffix }: Version) => suffix.map((it) => /^\d/.test(it) ? it.padStart(20, "0") : it).join(" ");
  return compareNumbers(a.numbers, b.numbers) || stageOf(a) - stageOf(b) || compareText(sortable(a), sortable(b));
}

/** Oldest first, and what is no version last. */
export function compareVersionTexts(a: string, b: string): number {
  const [one, other] = [parseVersion(a), parseVersion(b)];
  return (one && other ? compareVersions(one, other) : Number(!one) - Number(!other)) || compareText(a, b);
}

/** Each version that lock files hold for a dependency. */
export function lockedVersionsOf({ resolved, resolvedVariants }: Dependency): string[] {
  return resolved ? [resolved] : resolvedVariants ?? [];
}
