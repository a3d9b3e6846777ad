// Regular expressions of the scanned code. Only those are used whose cost is small whatever they are given.
import { wordOf } from "../../ir/text.ts";
import type { Machine } from "../machine.ts";
import { textsOf } from "../operators.ts";
import type { Value } from "../values.ts";

const MAX_SOURCE = 60;
const MAX_CHOICES = 4;
export const MAX_SUBJECT = 160;
const ATOM = /\\.|\[(?:\\.|[^\\\]]){0,60}\]/g;
/** References to groups, escapes that dialects differ on, counted repeats, repeated groups and lookarounds. */
const FOREIGN_ESCAPE = /\\[1-9AGHKRZhkpz]/;
const COSTLY = /\{\d|\)[*+]|\(\?[^:]/;

/** With one repeat of a single character and a few choices, a search is at worst quadratic. */
function isCheap(source: string): boolean {
  if (source.length > MAX_SOURCE || FOREIGN_ESCAPE.test(source)) return false;
  const shape = source.replace(ATOM, "a").replaceAll("(?:", "(");
  const count = (signs: RegExp) => shape.match(signs)?.length ?? 0;
  return !COSTLY.test(shape) && count(/[*+]/g) <= 1 && count(/[?|]/g) <= MAX_CHOICES;
}

function compiled(source: string | undefined, flags: string): RegExp | undefined {
  try {
    return source && isCheap(source) ? new RegExp(source, flags) : undefined;
  } catch {
    return undefined;
  }
}

/** Each pattern that a value may be; undefined unless all can be used. Without flags, one finds every match. */
export function patternsIn(m: Machine, value: Value | undefined): RegExp[] | undefined {
  const known = value && m.force(value);
  if (known?.kind !== "library" || known.call?.name !== "RegExp") return undefined;
  const [sources = [], [flags] = ["g"]] = known.call.args.map((it) => textsOf(m, it.value).map(wordOf));
  const patterns = sources.map((source) => compiled(source, flags?.replace(/[^gi]/g, "") ?? "g"));
  return patterns.length > 0 && patterns.every((it) => it !== undefined) ? patterns : undefined;
}
