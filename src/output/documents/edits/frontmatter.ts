// Frontmatter is merged key by key: one that a person changed or added stays as they wrote it.
import type { Data } from "../../../formats/data.ts";
import { parseFrontmatter } from "../../../formats/frontmatter.ts";
import { type Drift, driftBetween } from "../document.ts";
import { type Mark, markOf } from "./pieces.ts";

/** A top-level key with all of its lines. What stands before the first key has an empty one. */
export interface Entry {
  key: string;
  text: string;
  value: Data;
  mark: Mark;
}

/** A comment on a line of its own, or after a key, a quoted value, a list or a word. */
const COMMENT = /(?<![^\n])(?:[^"'#\n]|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')*?(?<!\S)(#[^\n]*)/g;

/** Takes out the frontmatter: the block that opens the text, or the one with `name` that a person wrote above. */
export function splitFrontmatter(text: string): { entries: Entry[]; body: string } {
  const opening = /^---[ \t]*\n/.exec(text) ?? /^---[ \t]*\n(?=name:)/m.exec(text);
  const rest = opening ? text.slice(opening.index + opening[0].length) : "";
  const closing = /^---[ \t]*$/m.exec(rest);
  if (!opening || !closing) return { entries: [], body: text };
  return {
    entries: rest.slice(0, closing.index).split(/^(?=[\w-]{1,99}:(?: |$))/m).map(entryOf),
    body: text.slice(0, opening.index) + rest.slice(closing.index + closing[0].length),
  };
}

function entryOf(text: string): Entry {
  const key = /^([\w-]+):/.exec(text)?.[1] ?? "";
  const value = parseFrontmatter(`---\n${text}---\n`).data.get(key);
  return { key, text, value, mark: markOf(JSON.stringify(plain(value))) };
}

function plain(data: Data): unknown {
  if (data.value instanceof Map) return data.entries.map(([key, inner]) => [key, plain(inner)]);
  return Array.isArray(data.value) ? data.value.map(plain) : data.value ?? null;
}

/** The merged block, the entries that are a person's, and the drift of the others. */
export function mergeFrontmatter(
  recorded: Map<string, Mark>,
  existing: Entry[],
  fresh: Entry[],
): { text: string; theirs: Entry[]; drift?: Drift } {
  const today = new Map(fresh.map((entry) => [entry.key, entry]));
  const isOurs = ({ key, mark }: Entry) =>
    [recorded.get(key), today.get(key)?.mark].some((it) => it?.wording === mark.wording);
  const texts = existing.map((entry) => {
    const next = today.get(entry.key);
    if (!isOurs(entry) || next?.mark.wording === entry.mark.wording) return entry.text;
    const comments = [...entry.text.matchAll(COMMENT)].map(([, comment]) => `${comment}\n`);
    return (next?.text ?? "") + comments.join("");
  });
  const missing = fresh.filter(({ key }) => !existing.some((it) => it.key === key)).map(({ text }) => text);
  const stale = existing.filter((it) => isOurs(it) && it.mark.facts !== today.get(it.key)?.mark.facts);
  const linesOf = (entries: (Entry | undefined)[]) =>
    entries.flatMap((it) =>
      it?.text.trim().split("\n").map((line, at) => at ? `${it.key}: ${line.trim()}` : line) ?? []
    );
  return {
    text: fresh.length > 0 ? `---\n${texts.join("")}${missing.join("")}---\n\n` : "",
    theirs: existing.filter((entry) => !isOurs(entry)),
    drift: driftBetween(linesOf(stale), linesOf(stale.map(({ key }) => today.get(key)))),
  };
}
